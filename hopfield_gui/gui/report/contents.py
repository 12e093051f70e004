"""What a lab report says, in order. Every recall pictured in it is run here, by the network named."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPainter, QPdfWriter

from hopfield_gui.analysis.captions import option_texts, settings_line
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.study import run_document, stored_setup, train_stored
from hopfield_gui.analysis.task import Cue, RecallTask
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import level_text
from hopfield_gui.core.phrases import quoted, short_label
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.document.document import Document
from hopfield_gui.experiments.condense import (
    flat_columns,
    short_table,
    sole_reading,
    throughout,
    varied_trials,
)
from hopfield_gui.experiments.confusion import CONFUSION
from hopfield_gui.experiments.figures import Figure, PlotKind
from hopfield_gui.experiments.results import Result
from hopfield_gui.experiments.trials import Trial
from hopfield_gui.gui.base.theme import paper_theme
from hopfield_gui.gui.charts.figure_view import paint_figure
from hopfield_gui.gui.report.sheet import SMALL, TITLE, Sheet, Tile, paint_sharp_pixels

T = TypeVar("T")

_DOTS_PER_INCH = 150
_MARGINS_MM = QMarginsF(20, 18, 18, 12)
_GLYPHS_ACROSS, _MOST_GLYPHS = 13, 130
_EXAMPLES = 7
_WORDS_AROUND_A_FIGURE = 11
"""In lines: an experiment's heading and settings, and its first figure's title and note."""
_USUAL_NOISE = 0.2
_NARROW_MATRIX, _SMALL_MATRIX = 5, 15


@dataclass(frozen=True)
class Report:
    title: str
    author: str
    date: str
    document: Document
    results: Sequence[Result]
    conclusions: str = ""


def report_pdf(report: Report, font: QFont, progress: Progress = ignore_progress) -> bytes:
    """It touches no widget, so it may run in a job."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(report.title)
    writer.setCreator("Hopfield Lab")
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(_MARGINS_MM, QPageLayout.Unit.Millimeter)
    font = QFont(font)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    with paper_theme(), QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        _Author(writer, painter, font, progress).write(report)
    return bytes(buffer.data().data())


def _spread(items: Sequence[T]) -> list[T]:
    """One row's worth, from the first to the last."""
    return [items[k] for k in np.linspace(0, len(items) - 1, min(len(items), _EXAMPLES)).round().astype(int)]


def _lines_for(figure: Figure) -> float:
    """Its height, in lines of text."""
    rows = len(figure.rows)
    return {
        PlotKind.CURVES: 17 if figure.marks else 14,
        PlotKind.CELLS: min(4 + rows * (1.6 if rows < 10 else 0.75), 40),
        PlotKind.GALLERY: 5.5 * ceil(rows / 8),
    }[figure.form]


class _Author:
    def __init__(self, writer: QPdfWriter, painter: QPainter, font: QFont, progress: Progress) -> None:
        self._progress, self._share, self._figures, self._tables = progress, 0.0, 0, 0
        self._sheet = Sheet(writer, painter, font, self._keep_alive)

    def write(self, report: Report) -> None:
        sheet = self._sheet
        sheet.text(report.title, TITLE, bold=True)
        sheet.text(report.author)
        sheet.text(f"{report.date} · Hopfield Lab", muted=True)
        if report.document.stored:
            sheet.heading(tr("Stored glyphs"))
            self._glyphs(report.document)
            self._recalls(report.document)
        for done, result in enumerate(report.results, 1):
            self._share = done / (len(report.results) + 1)
            self._experiment(result)
        if report.conclusions:
            sheet.heading(tr("Conclusions"), lines_kept=6)
            sheet.prose(report.conclusions)

    def _keep_alive(self, share: float = 0) -> None:
        self._progress(self._share)

    def _glyphs(self, document: RecallTask) -> None:
        entries = document.stored
        tiles = [Tile([entry.pixels], below=short_label(entry.label)) for entry in entries[:_MOST_GLYPHS]]
        self._sheet.tiles(tiles, min(max(len(tiles), _EXAMPLES), _GLYPHS_ACROSS))
        if len(entries) > len(tiles):
            self._sheet.text(
                tr("The first {shown} of {count} are shown.", shown=len(tiles), count=len(entries)),
                muted=True,
            )

    def _recalls(self, document: Document) -> None:
        sheet, shelf = self._sheet, train_stored(document, self._keep_alive)
        noise = document.cue.noise or _USUAL_NOISE
        sheet.heading(tr("Example recalls"))
        sheet.text(settings_line(stored_setup(document), document.shape, document.seed), muted=True)
        sheet.text(
            tr("Above, a glyph with {noise} noise. Below, where the network ended.", noise=level_text(noise))
        )
        tiles = []
        for entry in _spread(document.stored):
            cue = Cue(entry.pixels, noise, origin=entry.pixels, generated=True)
            run = run_document(replace(document, cue=cue), shelf, self._keep_alive)
            tiles.append(Tile([run.trace.cue, run.trace.state], quoted(entry.label), describe(run).headline))
        sheet.tiles(tiles, _EXAMPLES)
        if document.cue.drawing.any():
            run = run_document(document, shelf, self._keep_alive)
            summary = describe(run)
            sheet.keep_together(10 * sheet.line)
            sheet.text(tr("The cue on the Recall page"), bold=True)
            if run.setup != shelf.setup:
                sheet.text(settings_line(run.setup, document.shape, document.seed), muted=True)
            sheet.tiles(
                [
                    Tile([document.damaged_cue()], below=tr("Cue")),
                    Tile([run.trace.state], below=tr("Result")),
                ],
                _EXAMPLES,
            )
            sheet.text(f"{summary.headline}. {summary.detail}")

    def _experiment(self, result: Result) -> None:
        sheet, plan, figures = self._sheet, result.plan, result.figures()
        lines_kept = _WORDS_AROUND_A_FIGURE + len(plan.setups) + _lines_for(figures[0])
        sheet.heading(tr("Experiment: {title}", title=tr(plan.experiment.title)), lines_kept)
        sheet.text(tr(plan.experiment.question))
        sheet.text(" · ".join([*plan.setting_texts(), tr("seed {seed}", seed=plan.seed)]), SMALL, muted=True)
        lines = (" · ".join([tr(setup.network.title), *option_texts(setup)]) for setup in plan.setups)
        sheet.text("\n".join(lines), SMALL, muted=True)
        if not plan.given and "count" in plan.values:
            self._glyphs(plan.shelf)
        for number, figure in enumerate(figures):
            if number and (reading := sole_reading(figure)):
                sheet.text(f"{throughout([figure.title], reading)} {figure.note}")
                continue
            self._figure(figure)
            if figure.form == PlotKind.CURVES and number == 0:
                self._curve_trials(figure)
            elif plan.experiment is CONFUSION:
                self._mistaken_trials(figure)

    def _figure(self, figure: Figure) -> None:
        sheet, lines = self._sheet, _lines_for(figure)
        # Cells and galleries carry their own numbers, but only a narrow matrix has room for the intervals.
        narrow = figure.form == PlotKind.CELLS and len(figure.columns) <= _NARROW_MATRIX
        small = figure.form == PlotKind.CELLS and max(len(figure.columns), len(figure.rows)) <= _SMALL_MATRIX
        tabled = figure.form == PlotKind.CURVES or (small and not narrow)
        table, left_out = short_table(figure) if tabled else ([], "")
        note = f"{figure.footnote if tabled or narrow else figure.note} {left_out}".strip()
        title = tr("Figure {number}. {title}", number=self._figures + 1, title=figure.title)
        words = sheet.text_height(title, bold=True) + sheet.text_height(note, SMALL)
        sheet.keep_together((lines + 0.5) * sheet.line + words)
        self._figures += 1
        sheet.text(title, bold=True)
        area = sheet.take(lines * sheet.line, sheet.line / 3)
        sheet.use_type(SMALL)
        spots = paint_figure(sheet.painter, area, figure, paint_sharp_pixels)
        if figure.form != PlotKind.CURVES:
            sheet.resume_at(max(spot.bottom() for spot in spots.values()))
        sheet.text(note, SMALL, muted=True)
        if table:
            self._tables += 1
            sheet.table(tr("Table {number}. {title}", number=self._tables, title=figure.title), table)

    def _curve_trials(self, figure: Figure) -> None:
        """A flat curve has no story to tell, so it is pictured only if all are flat."""
        flat, rows = flat_columns(figure), _spread(range(len(figure.rows)))
        for column in [k for k in range(len(figure.columns)) if k not in flat] or [0]:
            title = tr("Typical trials: {network}", network=figure.columns[column].title)
            trials = varied_trials(figure.points[row, column] for row in rows)
            self._trials(title, [figure.rows[row] for row in rows], trials)

    def _mistaken_trials(self, figure: Figure) -> None:
        """One glyph taken for another comes before the endings that are no glyph."""
        mistakes = [cell for cell in figure.points if cell[0] != cell[1]]
        mistakes.sort(key=lambda cell: (cell[1] >= len(figure.rows), -(figure.points[cell].value or 0)))
        if cells := mistakes[:_EXAMPLES]:
            names = [quoted(figure.rows[row]) for row, _ in cells]
            self._trials(
                tr("Some of the mistakes"), names, [figure.points[cell].examples[0] for cell in cells]
            )

    def _trials(self, title: str, names: Sequence[str], trials: Sequence[Trial]) -> None:
        tiles, shelf = [], None
        for name, trial in zip(names, trials, strict=True):
            document = trial.task()
            shelf = (run := run_document(document, shelf, self._keep_alive)).trained
            tiles.append(Tile([run.trace.cue, run.trace.state], name, describe(run).headline))
        self._sheet.tiles(tiles, _EXAMPLES, f"{title} ({tr('cue above, result below')})")
