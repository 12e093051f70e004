"""Running a project's test cues, and marking each as right or wrong by its name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from hopfield_gui.analysis.cue_names import CueNames
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.study import Run, Trained, train_stored
from hopfield_gui.analysis.task import Cue, NamedCue, RecallTask
from hopfield_gui.core.glyphs import Glyph, Pixels
from hopfield_gui.core.kinds import kind_of
from hopfield_gui.core.language import tr, translatable, trn
from hopfield_gui.core.progress import Progress, ignore_progress, part_of
from hopfield_gui.core.tables import RowMark, Table
from hopfield_gui.formats.load import LoadedGlyphs
from hopfield_gui.networks.verdict import Kind, Verdict


class CueMark(StrEnum):
    """Each value is its title, to be translated."""

    RIGHT = translatable("right")
    WRONG = translatable("wrong")
    UNNAMED = translatable("no named glyph")


_MARKS = {CueMark.RIGHT: RowMark.GOOD, CueMark.WRONG: RowMark.BAD}


@dataclass(frozen=True, eq=False)
class CueRow:
    title: str
    cue: Cue
    """As the task's cue, it repeats this run."""
    expected: str | None
    """The label that the cue's name points to."""
    state: Pixels
    verdict: Verdict
    headline: str
    energy: float | None
    cue_energy: float | None
    """At step 0, when any unknown pixels have been filled in."""
    mark: CueMark
    in_glyph: bool
    """It ended in a stored glyph, and not just in a random memory."""


def named_cues(loaded: LoadedGlyphs) -> tuple[NamedCue, ...]:
    """Cues as they were read from files. One that was only numbered gets no label, and so points nowhere."""
    each = zip(loaded.glyphs.labels, loaded.glyphs.pixels, loaded.known, loaded.named, strict=True)
    return tuple(
        NamedCue(label if named else "", pixels, None if known.all() else ~known)
        for label, pixels, known, named in each
    )


def prepared_cues(task: RecallTask) -> Iterator[tuple[str, Cue, str | None]]:
    """For each test cue: its title, the cue to load, and the label that its name points to."""
    names = CueNames(entry.label for entry in task.entries)
    pictures: dict[str | None, list[Pixels]] = {}
    for entry in task.stored:
        pictures.setdefault(entry.label, []).append(entry.pixels)
    for number, named in enumerate(task.test_cues, 1):
        task.kind.check_same(kind_of(named.pixels))
        named.check_grid(task.shape)
        cue, label = Cue(named.pixels, unknown=named.unknown), names.label_for(named.label)
        if examples := pictures.get(label):
            differing = (np.array(examples) != named.pixels) & task.kind.spread(cue.known())
            distances = np.count_nonzero(differing.reshape(len(examples), -1), axis=1)
            cue = replace(cue, origin=examples[distances.argmin()])
        yield named.label or tr("Cue {number}", number=number), cue, label


def row_of(title: str, run: Run, expected: str | None) -> CueRow:
    """A cue is right only if it ends in a glyph with the `expected` label."""
    trace, mark = run.trace, CueMark.UNNAMED
    if expected is not None:
        reached = {run.trained.labels[k] for k in run.reached}
        mark = CueMark.RIGHT if expected in reached else CueMark.WRONG
    energies = trace.final_energy, trace.first_energy
    in_glyph = trace.verdict.kind == Kind.RECALLED and (trace.verdict.index or 0) < run.trained.glyph_count
    return CueRow(
        title,
        run.cue,
        expected,
        trace.state,
        trace.verdict,
        describe(run).headline,
        *energies,
        mark,
        in_glyph,
    )


def run_test_cues(
    task: RecallTask, trained: Trained | None = None, progress: Progress = ignore_progress
) -> list[CueRow]:
    """Each with the task's network and seed. `trained` is used if it still serves."""
    parts = len(task.test_cues) + 1
    if not (trained and trained.serves(task)):
        trained = train_stored(task, part_of(progress, 0, parts))
    rows = []
    for done, (title, cue, expected) in enumerate(prepared_cues(task), 1):
        progress(done / parts)
        rows.append(
            row_of(title, trained.run(cue, task.setup, task.seed, part_of(progress, done, parts)), expected)
        )
    return rows


def score_text(rows: Sequence[CueRow]) -> str:
    """Such as "2 of 3 right.", where only the cues that name a glyph are counted."""
    marks = [row.mark for row in rows]
    unnamed = marks.count(CueMark.UNNAMED)
    if unnamed == len(rows):
        recalled = sum(row.in_glyph for row in rows)
        sentences = [tr("{count} of {total} ended in a stored glyph.", count=recalled, total=len(rows))]
    else:
        sentences = [
            tr("{count} of {total} right.", count=marks.count(CueMark.RIGHT), total=len(rows) - unnamed)
        ]
        if unnamed:
            sentences.append(
                trn("{n} more cue has no expected answer.", "{n} more cues have no expected answer.", unnamed)
            )
    if end_in_one_state(rows):
        sentences.append(tr("All the cues end in one state."))
    return " ".join(sentences)


def cue_table(rows: Sequence[CueRow]) -> Table:
    cells = [
        (
            NamedCue("", each.cue.drawing, each.cue.unknown),
            each.title,
            Glyph("", each.state),
            each.headline,
            each.cue_energy,
            each.energy,
            tr(each.mark.value) if each.mark in _MARKS else "–",
        )
        for each in rows
    ]
    marks = {place: _MARKS[each.mark] for place, each in enumerate(rows) if each.mark in _MARKS}
    header = (
        tr("Cue"),
        tr("Name"),
        tr("Result"),
        tr("Verdict"),
        tr("Cue's energy"),
        tr("Final energy"),
        tr("Mark"),
    )
    return Table(tr("Test cues"), header, cells, score_text(rows), marks=marks)


def end_in_one_state(rows: Sequence[CueRow]) -> bool:
    return len(rows) > 1 and all(np.array_equal(row.state, rows[0].state) for row in rows)
