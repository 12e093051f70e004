"""What a lab report says, in order. Every recall pictured in it is run here, by the network named."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import TypeVar

import numpy as np

from hopfield_gui.analysis.captions import option_texts, run_settings, settings_line
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.study import Run, run_document, train_stored
from hopfield_gui.analysis.task import Cue, RecallTask
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import level_text
from hopfield_gui.core.phrases import quoted, short_label
from hopfield_gui.core.progress import Progress, between, ignore_progress
from hopfield_gui.core.tables import Table
from hopfield_gui.experiments.confusion import CONFUSION
from hopfield_gui.experiments.figures import Figure, PlotKind
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.results import Result
from hopfield_gui.experiments.trials import Trial
from hopfield_gui.report.blocks import Block, Chart, Heading, Text, Tile, Tiles
from hopfield_gui.report.condense import flat_columns, short_table, sole_reading, throughout, varied_trials
from hopfield_gui.report.options import Report

T = TypeVar("T")

_MOST_GLYPHS = 130
_EXAMPLES = 7
_USUAL_NOISE = 0.2
_NARROW_MATRIX, _SMALL_MATRIX = 5, 15


def report_blocks(report: Report, progress: Progress = ignore_progress) -> list[Block]:
    blocks: list[Block] = [
        Heading(report.title, "title"),
        Text(report.author),
        Text(f"{report.date} · Hopfield Lab", "muted"),
    ]
    parts = 1 + len(report.results)
    if report.task.stored:
        blocks += [Heading(tr("Stored glyphs")), *_glyphs(report.task)]
        blocks += _recalls(report.task, _open_to_cancelling(progress, 0))
    for done, result in enumerate(report.results, 1):
        blocks += _experiment(result, _open_to_cancelling(progress, done / parts))
    if report.conclusions:
        blocks += [Heading(tr("Conclusions")), Text(report.conclusions, "prose")]
    return list(_numbered(blocks))


def _open_to_cancelling(progress: Progress, share: float) -> Progress:
    """For a section's many short recalls, during which the progress stands still."""
    return between(progress, share, share)


def _numbered(blocks: Iterable[Block]) -> Iterator[Block]:
    figures, tables = count(1), count(1)
    for block in blocks:
        if isinstance(block, Chart):
            yield replace(
                block, caption=tr("Figure {number}. {title}", number=next(figures), title=block.caption)
            )
        elif isinstance(block, Table):
            yield replace(block, title=tr("Table {number}. {title}", number=next(tables), title=block.title))
        else:
            yield block


def _spread(items: Sequence[T]) -> list[T]:
    """One row's worth, from the first to the last."""
    return [items[k] for k in np.linspace(0, len(items) - 1, min(len(items), _EXAMPLES)).round().astype(int)]


def _glyphs(task: RecallTask) -> Iterator[Block]:
    entries = task.stored
    yield Tiles([Tile([entry.pixels], below=short_label(entry.label)) for entry in entries[:_MOST_GLYPHS]])
    if len(entries) > _MOST_GLYPHS:
        yield Text(
            tr("The first {shown} of {count} are shown.", shown=_MOST_GLYPHS, count=len(entries)), "muted"
        )


def _recalls(task: RecallTask, progress: Progress) -> Iterator[Block]:
    trained, noise = train_stored(task, progress), task.cue.noise or _USUAL_NOISE
    yield Heading(tr("Example recalls"))
    yield Text(settings_line(trained.setup, task.shape, task.seed, None, trained.random_count), "muted")
    yield Text(
        tr("Above, a glyph with {noise} noise. Below, where the network ended.", noise=level_text(noise))
    )
    tiles = []
    for entry in _spread(task.stored):
        cue = Cue(entry.pixels, noise, origin=entry.pixels)
        tiles.append(_tile(quoted(entry.label), run_document(replace(task, cue=cue), trained, progress)))
    yield Tiles(tiles)
    if task.cue.drawing.any():
        run = run_document(task, trained, progress)
        summary = describe(run)
        yield Heading(tr("The cue on the Recall page"), "part")
        if run.setup != trained.setup:
            yield Text(run_settings(run), "muted")
        yield Tiles(
            [Tile([task.damaged_cue()], below=tr("Cue")), Tile([run.trace.state], below=tr("Result"))]
        )
        yield Text(f"{summary.headline}. {summary.detail}")


def _experiment(result: Result, progress: Progress) -> Iterator[Block]:
    plan = result.plan
    yield Heading(tr("Experiment: {title}", title=tr(plan.experiment.title)))
    yield Text(tr(plan.experiment.question))
    yield Text(" · ".join([*plan.setting_texts(), tr("seed {seed}", seed=plan.seed)]), "small")
    yield Text("\n".join(" · ".join([tr(s.network.title), *option_texts(s)]) for s in plan.setups), "small")
    if not plan.given and "count" in plan.values:
        yield from _glyphs(plan.stored)
    for number, figure in enumerate(result.figures()):
        if number and (reading := sole_reading(figure)):
            yield Text(f"{throughout([figure.title], reading)} {figure.note}")
            continue
        yield from _figure(figure)
        if figure.form == PlotKind.CURVES and number == 0:
            yield from _curve_trials(plan, figure, progress)
        elif plan.experiment is CONFUSION:
            yield from _mistaken_trials(plan, figure, progress)


def _figure(figure: Figure) -> Iterator[Block]:
    # Cells and galleries carry their own numbers, but only a narrow matrix has room for the intervals.
    narrow = figure.form == PlotKind.CELLS and len(figure.columns) <= _NARROW_MATRIX
    small = figure.form == PlotKind.CELLS and max(len(figure.columns), len(figure.rows)) <= _SMALL_MATRIX
    tabled = figure.form == PlotKind.CURVES or (small and not narrow)
    table, left_out = short_table(figure) if tabled else (None, "")
    yield Chart(
        figure.title, figure, f"{figure.footnote if tabled or narrow else figure.note} {left_out}".strip()
    )
    if table:
        yield table


def _curve_trials(plan: Plan, figure: Figure, progress: Progress) -> Iterator[Tiles]:
    """A flat curve has no story to tell, so it is pictured only if all are flat."""
    flat, rows = flat_columns(figure), _spread(range(len(figure.rows)))
    for column in [k for k in range(len(figure.columns)) if k not in flat] or [0]:
        title = tr("Typical trials: {network}", network=figure.columns[column].title)
        trials = varied_trials(figure.points[row, column] for row in rows)
        yield _replayed(plan, title, zip((figure.rows[row] for row in rows), trials, strict=True), progress)


def _mistaken_trials(plan: Plan, figure: Figure, progress: Progress) -> Iterator[Tiles]:
    """One glyph taken for another comes before the endings that are no glyph."""
    mistakes = [cell for cell in figure.points if cell[0] != cell[1]]
    mistakes.sort(key=lambda cell: (cell[1] >= len(figure.rows), -(figure.points[cell].value or 0)))
    if named := [(quoted(figure.rows[c[0]]), figure.points[c].examples[0]) for c in mistakes[:_EXAMPLES]]:
        yield _replayed(plan, tr("Some of the mistakes"), named, progress)


def _replayed(plan: Plan, title: str, named: Iterable[tuple[str, Trial]], progress: Progress) -> Tiles:
    tiles, trained = [], None
    for name, trial in named:
        trained = (run := run_document(trial.task(plan), trained, progress)).trained
        tiles.append(_tile(name, run))
    return Tiles(tiles, f"{title} ({tr('cue above, result below')})")


def _tile(name: str, run: Run) -> Tile:
    return Tile([run.trace.cue, run.trace.state], name, describe(run).headline)
