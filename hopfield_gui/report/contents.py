"""The standard report and its parts. Every recall pictured in it is run here, by the network named."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from hopfield_gui.analysis.captions import recall_caption, task_settings
from hopfield_gui.analysis.cue_set import cue_table, run_test_cues
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.study import Run, Trained, run_document, train_stored
from hopfield_gui.analysis.task import Cue, Entry, RecallTask
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import level_text
from hopfield_gui.core.phrases import quoted, short_label
from hopfield_gui.core.progress import Progress, between, ignore_progress
from hopfield_gui.experiments.captions import question_text
from hopfield_gui.experiments.figures import Figure, PlotKind
from hopfield_gui.experiments.measures import CONFUSION
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.points import Trial
from hopfield_gui.experiments.results import Result
from hopfield_gui.experiments.sweep import OWN
from hopfield_gui.networks.equations import equations_of
from hopfield_gui.networks.topology import topology_of
from hopfield_gui.report.blocks import Chart, Diagram, EquationsBlock, ReportDraft, Tile, Tiles
from hopfield_gui.report.condense import flat_columns, short_table, sole_reading, throughout, varied_trials
from hopfield_gui.report.notebook import Heading, Text

T = TypeVar("T")

_MOST_GLYPHS = 130
_EXAMPLES, _CURVES_PICTURED = 7, 4
_USUAL_NOISE = 0.2
_NARROW_MATRIX, _SMALL_MATRIX = 5, 15


def standard_report(
    task: RecallTask, runs: Sequence[tuple[str, Result]], progress: Progress = ignore_progress
) -> list[ReportDraft]:
    """Each run comes after its name, which may be empty."""
    drafts: list[ReportDraft] = []
    if task.stored:
        waiting = _open_to_cancelling(progress, 0)
        trained = train_stored(task, waiting)
        drafts += [Heading(tr("Stored glyphs")), *stored_glyphs(task)]
        drafts += [Heading(tr("The network")), _diagram(trained), *network_equations(task)]
        drafts += [Heading(tr("Example recalls")), *_recalls(task, trained, waiting)]
        if task.test_cues:
            table = cue_table(run_test_cues(task, trained, waiting)).without(6)  # ✓ and ✗ say that
            note = f"{table.note}\n{task_settings(task)}"
            drafts += [Heading(tr("Test cues")), replace(table, note=note)]
    for done, (name, result) in enumerate(runs, 1):
        drafts += _experiment(name, result, _open_to_cancelling(progress, done / (1 + len(runs))))
    return drafts


def stored_glyphs(task: RecallTask, progress: Progress = ignore_progress) -> Iterator[ReportDraft]:
    entries = _stored(task)
    tiles = [Tile([entry.pixels], below=short_label(entry.label)) for entry in entries[:_MOST_GLYPHS]]
    cut = tr("The first {shown} of {count} are shown.", shown=len(tiles), count=len(entries))
    caption = f"{tr('Stored glyphs')}, {task.kind.size_text(task.shape)}"
    yield Tiles(tiles, caption, cut if len(tiles) < len(entries) else "")


def network_diagram(task: RecallTask, progress: Progress) -> Iterator[ReportDraft]:
    _stored(task)
    yield _diagram(train_stored(task, progress))


def network_equations(task: RecallTask, progress: Progress = ignore_progress) -> Iterator[ReportDraft]:
    setup = task.setup
    yield EquationsBlock(tr("Equations: {network}", network=tr(setup.network.title)), equations_of(setup))


def example_recalls(task: RecallTask, progress: Progress) -> Iterator[ReportDraft]:
    _stored(task)
    yield from _recalls(task, train_stored(task, progress), _open_to_cancelling(progress, 1))


def _stored(task: RecallTask) -> tuple[Entry, ...]:
    if not task.stored:
        raise InputError("Store a glyph in the memory, or switch one on.")
    return task.stored


def _diagram(trained: Trained) -> Diagram:
    topology = topology_of(trained.memory)
    notes = [tr("Dots stand for the units that are not drawn.")] if topology.is_abridged else []
    if len(topology.layers) > 1 and topology.layers[-1].lateral:
        notes.append(tr("The dashed links inhibit."))
    if trained.setup.is_damaged:
        notes.append(tr("The links are drawn as they were before some were cut."))
    return Diagram(tr("Network: {name}", name=tr(trained.setup.network.title)), topology, " ".join(notes))


def _open_to_cancelling(progress: Progress, share: float) -> Progress:
    """For a section's many short recalls, during which the progress stands still."""
    return between(progress, share, share)


def _spread(items: Sequence[T]) -> list[T]:
    """One row's worth, from the first to the last."""
    return [items[k] for k in np.linspace(0, len(items) - 1, min(len(items), _EXAMPLES)).round().astype(int)]


def _recalls(task: RecallTask, trained: Trained, progress: Progress) -> Iterator[ReportDraft]:
    noise, tiles = task.cue.noise or _USUAL_NOISE, []
    for entry in _spread(task.stored):
        cue = Cue(entry.pixels, noise, origin=entry.pixels)
        tiles.append(_tile(quoted(entry.label), run_document(replace(task, cue=cue), trained, progress)))
    caption = tr(
        "Above, a glyph with {noise} noise. Below, where the network ended.", noise=level_text(noise)
    )
    yield Tiles(tiles, caption, task_settings(task))
    if task.cue.drawing.any():
        run = run_document(task, trained, progress)
        summary = describe(run)
        yield Tiles(
            [Tile([task.damaged_cue()], below=tr("Cue")), Tile([run.trace.state], below=tr("Result"))],
            tr("The cue on the Recall page"),
            f"{summary.headline}. {summary.detail}\n{recall_caption(run)}",
        )


def _experiment(name: str, result: Result, progress: Progress) -> Iterator[ReportDraft]:
    plan = result.plan
    yield Heading(tr("Experiment: {title}", title=name or question_text(plan.sweep)))
    if plan.name != OWN:
        yield Text(tr(plan.experiment.question))
    yield Text(plan.caption() if result.complete else f"{tr('Unfinished')} · {plan.caption()}", "small")
    if shared := plan.shared_random:
        yield from stored_glyphs(shared)
    for number, figure in enumerate(result.figures()):
        if number and (reading := sole_reading(figure)):
            yield Text(f"{throughout([figure.title], reading)} {figure.note}")
            continue
        yield from _figure(figure)
        if figure.form == PlotKind.CURVES and number == 0:
            yield from _curve_trials(plan, figure, progress)
        elif plan.name == CONFUSION:
            yield from _mistaken_trials(plan, figure, progress)


def _figure(figure: Figure) -> Iterator[ReportDraft]:
    # Cells and galleries carry their own numbers, but only a narrow matrix has room for the intervals.
    narrow = figure.form == PlotKind.CELLS and len(figure.columns) <= _NARROW_MATRIX
    small = figure.form == PlotKind.CELLS and max(len(figure.columns), len(figure.rows)) <= _SMALL_MATRIX
    tabled = figure.form == PlotKind.CURVES or (small and not narrow)
    table, left_out = short_table(figure) if tabled else (None, "")
    yield Chart(figure.title, figure, f"{figure.footnote} {left_out}".strip())
    if table:
        yield table


def _curve_trials(plan: Plan, figure: Figure, progress: Progress) -> Iterator[Tiles]:
    """A flat curve has no story to tell, so it is pictured only if all are flat."""
    flat, rows = flat_columns(figure), _spread(range(len(figure.rows)))
    for column in [k for k in range(len(figure.columns)) if k not in flat][:_CURVES_PICTURED] or [0]:
        title = tr("Typical trials: {network}", network=figure.columns[column].title)
        measured = [row for row in rows if (point := figure.points.get((row, column))) and point.examples]
        if not measured:
            continue
        trials = varied_trials(figure.points[row, column] for row in measured)
        yield _replayed(
            plan, title, zip((figure.rows[row] for row in measured), trials, strict=True), progress
        )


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
