"""Recognise mode: a memory of handwriting that never depends on the drawing, and its reading of one.

Importing this loads scipy, so the launch must not.
"""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from hopfield_gui.analysis.recognition_task import Examples, Mode
from hopfield_gui.analysis.task import Entry, RecallTask
from hopfield_gui.core.glyphs import Glyphs, check_ink
from hopfield_gui.core.kinds import INK
from hopfield_gui.core.progress import Progress, held_at, ignore_progress, part_of
from hopfield_gui.ocr.handwriting.builtin import ALPHABETS, handwriting
from hopfield_gui.ocr.handwriting.missing import Missing, missing_character
from hopfield_gui.ocr.handwriting.mosaic import SHAPE
from hopfield_gui.ocr.handwriting.own_glyphs import glyph_examples
from hopfield_gui.ocr.handwriting.recognizer import Recognition, Recognizer

Task = TypeVar("Task", bound=RecallTask)


@dataclass(frozen=True, eq=False)
class HandwritingMemory:
    source: tuple[tuple[Entry, ...], Examples]
    """All that it was made from."""
    recognizer: Recognizer | None
    """None if there is not one example."""
    lent: tuple[str, ...]
    """The labels of the stored glyphs that were lent built-in handwriting."""

    @property
    def patterns(self) -> Glyphs:
        return self.recognizer.patterns if self.recognizer else Glyphs(np.empty((0, *SHAPE), bool))


@dataclass(frozen=True, eq=False)
class RecognitionRun:
    memory: HandwritingMemory
    found: Recognition | None
    """None if the pad or the memory is empty."""
    missing: Missing | None = None
    """A character that the drawing is clearly more like than any in the memory."""

    @property
    def sure_label(self) -> str | None:
        return self.found.label if self.found and not (self.found.doubtful or self.missing) else None


def run_recognition(
    task: RecallTask, memory: HandwritingMemory | None = None, progress: Progress = ignore_progress
) -> RecognitionRun:
    """Read the drawing on the pad. `memory` is one from earlier, which is used if it still serves."""
    if memory is None or memory.source != _source(task):
        memory = _remember(task, part_of(progress, 0, 2))
    drawing = task.recognition.drawing
    if drawing is None or not drawing.any():
        return RecognitionRun(memory, None)
    found = memory.recognizer.recognize(drawing) if memory.recognizer else None
    progress(0.5)
    return RecognitionRun(memory, found, missing_character(drawing, memory.patterns, found))


def with_cue_on_pad(task: Task) -> Task:
    """Take the cue, as it is shown, to Recognise mode and the user's own glyphs."""
    check_ink(task.glyphs())
    recognition = replace(task.recognition.with_drawing(task.damaged_cue()), uses_own=True)
    return replace(task, mode=Mode.RECOGNISE, recognition=recognition)


def recognise_cue(task: Task, progress: Progress = ignore_progress) -> tuple[Task, str] | None:
    """`with_cue_on_pad`, really run: that task and its answer, or None if it has no sure one.

    If the cue is a character that the glyphs lack, the task also has that character's built-in set.
    """
    if task.kind is not INK:
        return None
    task = with_cue_on_pad(task)
    run = run_recognition(task, progress=progress)
    if run.missing:
        task = replace(task, recognition=task.recognition.with_set(run.missing.alphabet))
        run = run_recognition(task, progress=held_at(progress, 0.5))
    return None if run.sure_label is None else (task, run.sure_label)


def _source(task: RecallTask) -> tuple[tuple[Entry, ...], Examples]:
    return task.stored if task.recognition.uses_own else (), task.recognition.examples


def _remember(task: RecallTask, progress: Progress) -> HandwritingMemory:
    stored, examples = source = _source(task)
    parts = [handwriting(name) for name in ALPHABETS if name in examples.sets]
    lent: tuple[str, ...] = ()
    if stored:
        own, lent = glyph_examples(check_ink(task.glyphs()), part_of(progress, 0, 2))
        parts.append(own)
    if taught := examples.taught:
        drawings, labels = [each.pixels for each in taught], [each.label for each in taught]
        parts.append(Recognizer(drawings, labels, part_of(progress, 1, 2)).patterns)
    return HandwritingMemory(source, Recognizer.of_mosaics(parts) if any(parts) else None, lent)
