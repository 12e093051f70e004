"""Laying a report's blocks out on A4 pages."""

from collections.abc import Sequence
from itertools import takewhile
from math import ceil

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPainter, QPdfWriter

from hopfield_gui.core.progress import Progress, ignore_progress, part_of
from hopfield_gui.core.tables import Table
from hopfield_gui.experiments.figures import Figure, PlotKind
from hopfield_gui.gui.base.theme import paper_theme
from hopfield_gui.gui.charts.figure_view import paint_figure
from hopfield_gui.gui.report.sheet import BODY, HEADING, SMALL, TITLE, Sheet
from hopfield_gui.report.blocks import Block, Chart, Heading, Text, Tiles
from hopfield_gui.report.contents import report_blocks
from hopfield_gui.report.options import Report

_DOTS_PER_INCH = 150
_MARGINS_MM = QMarginsF(20, 18, 18, 12)
_FEWEST_ACROSS, _MOST_ACROSS = 7, 13
_LINES_OF_PROSE, _LINES_OF_A_PART, _LINES_OF_A_SECTION = 6, 10, 12
"""How much has to fit on a page, from a heading down."""
_LINES_AROUND_A_CHART = 9
"""A heading, a chart's caption and note, and the gaps."""


def report_pdf(report: Report, font: QFont, progress: Progress = ignore_progress) -> bytes:
    """It touches no widget, so it may run in a job."""
    return blocks_pdf(
        report.title, report_blocks(report, part_of(progress, 0, 2)), font, part_of(progress, 1, 2)
    )


def blocks_pdf(title: str, blocks: Sequence[Block], font: QFont, progress: Progress) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Hopfield Lab")
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(_MARGINS_MM, QPageLayout.Unit.Millimeter)
    font = QFont(font)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    with paper_theme(), QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        done = 0
        sheet = Sheet(writer, painter, font, lambda: progress(done / len(blocks)))
        for done, block in enumerate(blocks):
            _lay_out(sheet, block, blocks[done + 1 :])
    return bytes(buffer.data().data())


def _lay_out(sheet: Sheet, block: Block, following: Sequence[Block]) -> None:
    match block:
        case Heading(text, "title"):
            sheet.text(text, TITLE, bold=True)
        case Heading(text, "section"):
            if not sheet.keep_together(_lines_kept(following) * sheet.line):
                sheet.take(sheet.line)
            sheet.text(text, HEADING, bold=True)
        case Heading(text):
            sheet.keep_together(_LINES_OF_A_PART * sheet.line)
            sheet.text(text, bold=True)
        case Text(text, "prose"):
            sheet.prose(text)
        case Text(text, style):
            sheet.text(text, SMALL if style == "small" else BODY, muted=style != "body")
        case Tiles(tiles, caption):
            sheet.tiles(tiles, min(max(len(tiles), _FEWEST_ACROSS), _MOST_ACROSS), caption)
        case Chart():
            _chart(sheet, block)
        case Table():
            sheet.table(block)


def _lines_kept(following: Sequence[Block]) -> float:
    """A section's heading never stands alone at the foot of a page, nor apart from its first chart."""
    words = 0
    for block in takewhile(lambda block: not isinstance(block, Heading), following):
        if isinstance(block, Chart):
            return _LINES_AROUND_A_CHART + words + _lines_for(block.figure)
        if isinstance(block, Text):
            if block.style == "prose":
                return _LINES_OF_PROSE
            words += len(block.text.splitlines())
    return _LINES_OF_A_SECTION


def _lines_for(figure: Figure) -> float:
    """Its height, in lines of text."""
    rows = len(figure.rows)
    return {
        PlotKind.CURVES: 17 if figure.marks else 14,
        PlotKind.MAP: 17,
        PlotKind.CELLS: min(4 + rows * (1.6 if rows < 10 else 0.75), 40),
        PlotKind.GALLERY: 5.5 * ceil(rows / 8),
    }[figure.form]


def _chart(sheet: Sheet, chart: Chart) -> None:
    lines = _lines_for(chart.figure)
    words = sheet.text_height(chart.caption, bold=True) + sheet.text_height(chart.note, SMALL)
    sheet.keep_together((lines + 0.5) * sheet.line + words)
    sheet.text(chart.caption, bold=True)
    area = sheet.take(lines * sheet.line, sheet.line / 3)
    sheet.use_type(SMALL)
    spots = paint_figure(sheet.painter, area, chart.figure)
    if chart.figure.form != PlotKind.CURVES:
        sheet.resume_at(max(spot.bottom() for spot in spots.values()))
    sheet.text(chart.note, SMALL, muted=True)
