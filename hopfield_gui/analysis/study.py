"""What follows from a document: the trained network, and the recall of the cue."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from hopfield_gui.analysis.outcome import Outcome, explain_outcome
from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.document.document import Document, Entry
from hopfield_gui.document.edits import for_other_neurons
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.memory import Memory
from hopfield_gui.networks.setup import Setup
from hopfield_gui.networks.trace import Trace
from hopfield_gui.ocr.handwriting.answer import Answer
from hopfield_gui.ocr.handwriting.shelf import FittedShelf, fit_to_shelf
from hopfield_gui.ocr.handwriting.triage import MIN_SIDE, is_freehand

_READING_NETWORK = "dense"
_MOST_INK_IN_A_DRAWING = 0.6
# A stored glyph that is drawn again in its place, with a few wrong pixels on purpose, is a damaged glyph.
_FLAWS_IN_A_COPY = 0.4


@dataclass(frozen=True, eq=False)
class Trained:
    """A network trained on the glyphs that are switched on. Pattern k stands for `entries[k]`."""

    entries: tuple[Entry, ...]
    setup: Setup
    seed: int
    memory: Memory
    flipping: Pixels
    """(count, neurons): where each stored pattern is not stable."""
    levels: Floats | None
    """The energy of each stored pattern."""

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(entry.label for entry in self.entries)

    @cached_property
    def flip_counts(self) -> list[int]:
        return np.count_nonzero(self.flipping, axis=1).tolist()

    def serves(self, document: Document) -> bool:
        """Whether training on the document's shelf would give this same network."""
        setup = shelf_setup(document)
        return (
            (setup.name, setup.training_options) == (self.setup.name, self.setup.training_options)
            and (document.seed == self.seed or not setup.is_damaged)
            and document.stored == self.entries
        )


@dataclass(frozen=True, eq=False)
class Task:
    """What a network is given: the shelf and the cue as they are, or both fitted if the cue is freehand."""

    document: Document
    freehand: bool
    fitted: FittedShelf | None

    @property
    def cue(self) -> Pixels:
        return self.fitted.cue.pixels if self.fitted else self.document.damaged_cue()

    @cached_property
    def blank(self) -> bool:
        """Nothing is drawn, on a grid for drawing: wherever a network goes from there, it read nothing."""
        document = self.document
        unstored = min(document.shape) >= MIN_SIDE and document.index_of(document.cue.drawing) is None
        return unstored and not (document.cue.generated or document.cue.drawing.any() or self.cue.any())

    def train(self, setup: Setup, progress: Progress) -> Trained:
        if self.fitted:
            return _train(self.document, self.fitted.patterns.pixels, for_other_neurons(setup), progress)
        return _train(self.document, self.document.glyphs().pixels, setup, progress)

    def run(self, setup: Setup, progress: Progress, trained: Trained | None = None) -> "Run":
        trained = trained or self.train(setup, progress)
        trace = setup.recall(trained.memory, self.cue, self.document.seed, progress)
        _ = trace.energies  # worked out here, not while the window paints
        source = self.document.index_of(self.document.cue.origin)
        answer = self.fitted.answer(trace.verdict) if self.fitted else None
        return Run(
            self, trained, setup, trace, explain_outcome(trace, None if self.freehand else source), answer
        )


@dataclass(frozen=True, eq=False)
class Run:
    task: Task
    trained: Trained
    setup: Setup
    trace: Trace
    outcome: Outcome
    answer: Answer | None
    """For a fitted drawing."""


def shelf_setup(document: Document) -> Setup:
    """Pairwise networks blur the examples of a label together, so those go to the dense one by default."""
    labels = [entry.label for entry in document.stored]
    return _reading_setup(document) if len(set(labels)) < len(labels) else document.setup


def train_shelf(document: Document, progress: Progress = ignore_progress) -> Trained:
    return _train(document, document.glyphs().pixels, shelf_setup(document), progress)


def run_document(
    document: Document, shelf: Trained | None = None, progress: Progress = ignore_progress
) -> Run:
    """Recall the document's cue. `shelf` is `train_shelf(document)`, if that is known already."""
    if not _is_drawing(document):
        return Task(document, False, None).run(shelf_setup(document), progress, shelf)
    fitted = None
    if document.fit_drawings:
        fitted = fit_to_shelf(document.damaged_cue(), document.glyphs(), progress=progress)
    return Task(document, True, fitted).run(_reading_setup(document), progress)


def _is_drawing(document: Document) -> bool:
    """Whether the cue is a new drawing, to be read, and not a stored glyph with some damage."""
    cue = document.cue
    if cue.generated or min(document.shape) < MIN_SIDE or document.index_of(cue.drawing) is not None:
        return False
    if not cue.drawing.any():
        return False
    glyphs = document.glyphs()
    if cue.by_pen and cue.drawing.mean() < _MOST_INK_IN_A_DRAWING:
        nearest = np.count_nonzero(glyphs.pixels != cue.drawing, axis=(1, 2)).min()
        return bool(nearest > _FLAWS_IN_A_COPY * cue.drawing.sum())
    return is_freehand(cue.drawing, glyphs)


def _reading_setup(document: Document) -> Setup:
    return document.setup if document.network_chosen else document.setup.switched_to(_READING_NETWORK)


def train_memory(document: Document, patterns: Pixels, setup: Setup, seed: int, progress: Progress) -> Memory:
    """Store `patterns`, which stand for the document's glyphs, with those glyphs' partners."""
    entries = document.stored
    partners = [entry.partner.pixels if entry.partner else None for entry in entries]
    if document.layers_swapped and setup.network.takes_partners and all(entry.partner for entry in entries):
        # Trained the original way round, so that both directions use one and the same matrix.
        forward = setup.train(np.array(partners), seed, list(patterns), progress)
        return cast(BidirectionalMemory, forward).reverse
    return setup.train(patterns, seed, partners, progress)


def _train(document: Document, patterns: Pixels, setup: Setup, progress: Progress) -> Trained:
    entries, memory = document.stored, train_memory(document, patterns, setup, document.seed, progress)
    flat = memory.patterns
    return Trained(entries, setup, document.seed, memory, memory.unstable(flat), memory.energy(flat))
