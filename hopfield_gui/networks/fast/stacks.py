"""The weights of many recalls that run together: one matrix for all of them, or Hebb's own for each.

As in `updaters`, states and fields are divided by the span between off and on.
"""

from functools import cached_property
from typing import Protocol

import numpy as np

from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.networks.weight_matrix import WeightMatrix


class Stack(Protocol):
    def select(self, rows: Indices) -> "Stack":
        """The weights of just these recalls."""

    def fields(self, values: Floats) -> Floats:
        """W·s for `values` (recalls, N)."""

    def changes(self, neurons: Indices, signs: Indices) -> Floats:
        """(recalls, N): what it adds to the fields if one neuron of each turns on (1), off (-1) or stays."""


class OneMatrix:
    def __init__(self, weight_matrix: WeightMatrix) -> None:
        self._matrix, columns = weight_matrix, weight_matrix.columns
        self._changes = np.concatenate([np.zeros_like(columns[:1]), columns, -columns[::-1]])

    def select(self, rows: Indices) -> "OneMatrix":
        return self

    def fields(self, values: Floats) -> Floats:
        return self._matrix.fields(values)

    def changes(self, neurons: Indices, signs: Indices) -> Floats:
        return self._changes.take((neurons + 1) * signs, axis=0)


class HebbStack:
    """W = XᵀX, never formed. Sums of whole numbers are exact, so the order of adding makes no difference."""

    def __init__(self, spins: Floats, removed_diagonal: float) -> None:
        """`spins` is (recalls, N, P): for each neuron, its pixel in every pattern."""
        self.spins, self.removed_diagonal = spins, removed_diagonal

    def select(self, rows: Indices) -> "HebbStack":
        return self if len(rows) == len(self.spins) else HebbStack(self.spins[rows], self.removed_diagonal)

    def fields(self, values: Floats) -> Floats:
        values = values.astype(np.float32)
        return np.matvec(self.spins, np.vecmat(values, self.spins)) - self.removed_diagonal * values

    def pattern_fields(self, values: Floats) -> Floats:
        """W·s for several states of each network: `values` and the result are (recalls, N, states)."""
        _, size, count = self.spins.shape
        turned = np.ascontiguousarray(self.spins.swapaxes(1, 2))
        fields = self.spins @ (turned @ values) if count < size else (self.spins @ turned) @ values
        fields -= self.removed_diagonal * values
        return fields

    def changes(self, neurons: Indices, signs: Indices) -> Floats:
        pixels = self.spins[self._rows, neurons] * signs.astype(np.float32)[:, None]
        changes = np.matvec(self.spins, pixels)
        changes[self._rows, neurons] -= self.removed_diagonal * signs
        return changes

    def in_step(self, values: Floats, on: Pixels, orders: Indices, cutoffs: Floats) -> Pixels:
        """One sweep of every recall, a neuron at a time, keeping only the P overlaps of each.

        All are (recalls, N). It costs the same however many neurons flip. Returns the new states.
        """
        places = (orders + on.shape[1] * self._rows[:, None]).T
        pixels = self.spins.reshape(on.size, -1).take(places, axis=0)
        needed = np.add(cutoffs, self.removed_diagonal * values, dtype=float).take(places)
        before = on.take(places).astype(np.float32)
        after = np.empty(places.shape, bool)
        overlaps = np.vecmat(values.astype(np.float32), self.spins)
        for own, least, was, now in zip(pixels, needed, before, after, strict=True):
            np.greater_equal(np.vecdot(own, overlaps), least, out=now)
            own *= (now - was)[:, None]
            overlaps += own
        states = np.empty(on.shape, bool)
        states.put(places, after)
        return states

    @cached_property
    def _rows(self) -> Indices:
        return np.arange(len(self.spins))
