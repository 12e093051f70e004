"""A memory being built a glyph at a time. Each stage is the network really trained on the first glyphs."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import cast

import numpy as np

from hopfield_gui.analysis.study import Trained
from hopfield_gui.core.glyphs import Floats, Indices
from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import quoted
from hopfield_gui.core.progress import Progress, ignore_progress, part_of
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.memory import Axis, Memory, spins_of

MOST_SHOWN = 256
"""Rows, and columns. Of a larger matrix, evenly spaced ones are taken, and the whole is never formed."""
_KEPT_STAGES = 100
"""At most 50 MB of them."""
_ROUNDING = 1e-6


class Contribution(Enum):
    """What a glyph did to the weights. It is found from the numbers, so it is true under any options."""

    ROW = auto()
    PRODUCT = auto()
    """x·xᵀ, or x·yᵀ with a partner y."""
    FIRST = auto()
    OWN = auto()
    """The weights that the glyph would give alone."""
    DIFFERENCE = auto()
    NOTHING = auto()


@dataclass(frozen=True, eq=False)
class LearningStep:
    """Storing pattern number `count`, from 1. `before` and `after` are W at these `rows` and `columns`."""

    trained: Trained
    count: int
    rows: Indices
    columns: Indices
    before: Floats
    after: Floats
    contribution: Contribution

    @property
    def added(self) -> Floats:
        return self.after - self.before

    @property
    def label(self) -> str:
        return self.trained.labels[self.count - 1]


class LearningReplay:
    """Use it from one thread at a time. `swapped` says that a bidirectional memory is entered from behind."""

    def __init__(self, trained: Trained, *, swapped: bool = False) -> None:
        self.trained, self._swapped = trained, swapped
        self.steps = len(trained.memory.patterns)
        self._rows, self._columns = map(_spaced, trained.memory.weights_shape)
        self._stages: dict[tuple[int, int], Floats] = {}

    def step(self, count: int, progress: Progress = ignore_progress) -> LearningStep:
        """From the first `count - 1` patterns to the first `count`."""
        if self.trained.memory.axes[0] == Axis.GLYPH:
            return self._new_row(count)
        before = self._weights(0, count - 1, part_of(progress, 0, 3))
        after = self._weights(0, count, part_of(progress, 1, 3))
        contribution = self._contribution(count, after - before, part_of(progress, 2, 3))
        return LearningStep(self.trained, count, self._rows, self._columns, before, after, contribution)

    def _new_row(self, count: int) -> LearningStep:
        """Rows do not depend on each other. The new one is the last, and is 0 in `before`."""
        rows = _spaced(count)
        after = self.trained.memory.weight_block(rows, self._columns)
        before = after * (rows < count - 1)[:, None]
        return LearningStep(self.trained, count, rows, self._columns, before, after, Contribution.ROW)

    def _weights(self, first: int, end: int, progress: Progress) -> Floats:
        """Of the network that stores just the patterns from `first` up to `end`."""
        if not self.trained.setup.network.learns:
            return self.trained.memory.weight_block(self._rows, self._columns)
        if first == end:
            return np.zeros((len(self._rows), len(self._columns)))
        block = self._stages.pop((first, end), None)
        if block is None:
            whole = end - first == self.steps
            memory = self.trained.memory if whole else self._train(slice(first, end), progress)
            block = memory.weight_block(self._rows, self._columns)
        self._stages[first, end] = block
        if len(self._stages) > _KEPT_STAGES:
            del self._stages[next(iter(self._stages))]
        return block

    def _train(self, part: slice, progress: Progress) -> Memory:
        memory, setup, seed = self.trained.memory, self.trained.setup, self.trained.seed
        patterns = memory.patterns[part].reshape(-1, *memory.shape)
        if not isinstance(memory, BidirectionalMemory):
            return setup.train(patterns, seed, progress=progress)
        # With the partners that they have now: codes made afresh would change what each column stands for.
        partners = memory.partners[part]
        if self._swapped:
            return cast(BidirectionalMemory, setup.train(partners, seed, list(patterns), progress)).reverse
        return setup.train(patterns, seed, list(partners), progress)

    def _contribution(self, count: int, added: Floats, progress: Progress) -> Contribution:
        memory = self.trained.memory
        two_layers = isinstance(memory, BidirectionalMemory)
        own = spins_of(memory.patterns[count - 1])
        other = (
            spins_of(memory.partners[count - 1].ravel()) if isinstance(memory, BidirectionalMemory) else own
        )
        links = (self._rows[:, None] != self._columns) | two_layers
        if np.abs(added).max() <= _ROUNDING * np.abs(self._weights(0, count, progress)).max():
            return Contribution.NOTHING
        if _same(added[links], np.outer(own[self._rows], other[self._columns])[links]):
            return Contribution.PRODUCT
        if count == 1:
            return Contribution.FIRST
        alone = self._weights(count - 1, count, progress)
        return Contribution.OWN if _same(added, alone) else Contribution.DIFFERENCE


def newly_stored(before: Trained, after: Trained) -> int | None:
    """The place of the one pattern that `after` stores besides those of `before`, if that is all it adds."""
    old, new = before.memory.patterns, after.memory.patterns
    if new.shape != (len(old) + 1, old.shape[1]):
        return None
    place = int(np.append((old != new[:-1]).any(axis=1), True).argmax())
    return place if np.array_equal(old[place:], new[place + 1 :]) else None


def describe_step(step: LearningStep) -> str:
    memory, glyph = step.trained.memory, quoted(step.label)
    product = (
        tr(
            "{glyph} adds +1 where its pixel agrees with its partner's, and −1 where they differ.",
            glyph=glyph,
        )
        if memory.axes[1] == Axis.PARTNER
        else tr("{glyph} adds +1 where two of its pixels agree, and −1 where they differ.", glyph=glyph)
    )
    text = {
        Contribution.PRODUCT: product,
        Contribution.ROW: tr("{glyph} becomes a new row. No other weight changes.", glyph=glyph),
        Contribution.FIRST: tr("The weights start at 0, so the first glyph gives them all."),
        Contribution.OWN: tr("{glyph} adds just the weights that it would give alone.", glyph=glyph),
        Contribution.DIFFERENCE: tr("This rule is no plain sum: the middle picture is after minus before."),
        Contribution.NOTHING: tr("{glyph} changes none of these weights.", glyph=glyph),
    }[step.contribution]
    rows, columns = memory.weights_shape
    rows = step.count if step.contribution == Contribution.ROW else rows
    if step.after.shape == (rows, columns):
        return text
    shown, whole = "{}×{}".format(*step.after.shape), f"{rows}×{columns}"
    return text + " " + tr("Shown: {shown} of the {whole} weights.", shown=shown, whole=whole)


def _spaced(count: int) -> Indices:
    return np.linspace(0, count - 1, min(count, MOST_SHOWN)).round().astype(np.intp)


def _same(first: Floats, second: Floats) -> bool:
    return bool(first.size and np.abs(first - second).max() <= _ROUNDING * np.abs(second).max())
