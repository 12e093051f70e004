"""The weights of many recalls that run together: one matrix for all of them, or Hebb's own for each.

As in `updaters`, states and fields are divided by the span between off and on.
"""

from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.networks.memory import spins_of
from hopfield_gui.networks.weight_matrix import WeightMatrix

# Work on this many stored pixels at a time stays in the processor's cache.
_PIXELS_IN_CACHE = 60_000
_WORD = 32


class Stack(Protocol):
    """`rows` says which of its recalls are meant."""

    def fields(self, rows: Indices, values: Floats) -> Floats:
        """W·s for `values` (rows, N)."""

    def changes(self, rows: Indices, neurons: Indices, signs: Indices) -> Floats:
        """(rows, N): what it adds to the fields if one neuron of each turns on (1), off (-1) or stays."""


class OneMatrix:
    def __init__(self, weight_matrix: WeightMatrix) -> None:
        self._matrix, columns = weight_matrix, weight_matrix.columns
        self._changes = np.concatenate([np.zeros_like(columns[:1]), columns, -columns[::-1]])

    def fields(self, rows: Indices, values: Floats) -> Floats:
        return self._matrix.fields(values)

    def changes(self, rows: Indices, neurons: Indices, signs: Indices) -> Floats:
        return self._changes.take((neurons + 1) * signs, axis=0)


class HebbStack:
    """W = XᵀX, never formed. Sums of whole numbers are exact, so the order of adding makes no difference."""

    def __init__(self, patterns: Pixels, *, keep_diagonal: bool) -> None:
        """`patterns` is (recalls, P, N)."""
        self._patterns = patterns
        _, self._count, self._size = patterns.shape
        self._removed = 0 if keep_diagonal else self._count
        self._at_once = max(_PIXELS_IN_CACHE // (self._count * self._size), 1)

    def fields(self, rows: Indices, values: Floats) -> Floats:
        fields = values * np.float32(-self._removed)
        for start in range(0, len(rows), self._at_once):
            part = slice(start, start + self._at_once)
            spins = spins_of(self._patterns[rows[part]], np.float32)
            fields[part] += np.vecmat(np.matvec(spins, values[part]), spins)
        return fields

    def unstable_counts(self, off: float, when_off: Floats, when_on: Floats) -> Indices:
        """(recalls, P): the pixels of each pattern on the wrong side of their cutoffs. `off` is its value."""
        counts = []
        for start in range(0, len(self._patterns), self._at_once):
            on = self._patterns[start : start + self._at_once]
            spins, values = spins_of(on, np.float32), on + np.float32(off)
            turned = spins.swapaxes(1, 2)
            few = self._count < self._size
            fields = (values @ turned) @ spins if few else values @ (turned @ spins.copy())
            values *= self._removed
            fields -= values
            wrong = (on & (fields < when_on)) | (~on & (fields >= when_off))
            counts.append(np.bitwise_count(np.packbits(wrong, axis=2)).sum(axis=2, dtype=np.intp))
        return np.concatenate(counts)

    def changes(self, rows: Indices, neurons: Indices, signs: Indices) -> Floats:
        """w_ij is P less twice the number of patterns in which the pixels i and j differ."""
        places, changes = np.arange(len(rows)), np.zeros((len(rows), self._size), np.float32)
        for words in self._words:
            own = words.take(rows, axis=0)
            own ^= own[places, neurons][:, None]
            changes += np.bitwise_count(own)
        changes[places, neurons] = self._removed / 2
        changes -= self._count / 2
        changes *= (-2 * signs).astype(np.float32)[:, None]
        return changes

    def in_step(self, rows: Indices, on: Pixels, off: float, orders: Indices, cutoffs: Floats) -> Floats:
        """One sweep of each recall, a neuron at a time, keeping only the P overlaps of each.

        `on` and `orders` are (rows, N), and `cutoffs` is (2, rows, N): at each step, for a neuron that is
        off and one that is on. It costs the same however many flip. Returns each step's change: 1, -1 or 0.
        """
        pixels = self._by_neuron.reshape(-1, self._count).take(orders.T + self._size * rows, axis=0)
        spins = self._by_neuron if len(rows) == len(self._patterns) else self._by_neuron[rows]
        overlaps = np.vecmat(on + np.float32(off), spins)
        when_off = np.add(cutoffs[0].T, self._removed * off, dtype=float, order="C")
        when_on = np.add(cutoffs[1].T, self._removed * (1 + off), dtype=float, order="C")
        state, places = on.flatten(), np.ascontiguousarray(orders.T + self._size * np.arange(len(rows)))
        changes = np.empty(places.shape, np.float32)
        for own, place, if_off, if_on, change in zip(pixels, places, when_off, when_on, changes, strict=True):
            was = state[place]
            state[place] = now = np.vecdot(own, overlaps) >= np.where(was, if_on, if_off)
            own *= np.subtract(now, was, out=change, dtype=np.float32)[:, None]
            overlaps += own
        return changes.T

    @cached_property
    def _by_neuron(self) -> Floats:
        """(recalls, N, P) of spins."""
        return spins_of(np.ascontiguousarray(self._patterns.swapaxes(1, 2)), np.float32)

    @cached_property
    def _words(self) -> list[NDArray[np.uint32]]:
        """Each is (recalls, N), with a neuron's pixels in 32 of the patterns as its bits."""
        words = []
        for start in range(0, self._count, _WORD):
            word = np.zeros((len(self._patterns), self._size), np.uint32)
            for pattern in self._patterns[:, start : start + _WORD].swapaxes(0, 1):
                word <<= 1
                word |= pattern
            words.append(word)
        return words
