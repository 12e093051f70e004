"""A square weight matrix, held whole or as a product of two thin ones."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Indices

MAX_MATRIX_NEURONS = 10_000


class Coupling(ABC):
    """W, where `W[i, j]` is the weight from neuron j to neuron i."""

    size: int
    symmetric: bool
    diagonal: Floats
    scale: float
    """No weight is larger than this."""

    @property
    @abstractmethod
    def matrix(self) -> Floats: ...

    @abstractmethod
    def fields(self, values: Floats) -> Floats:
        """W·s for each s in the last axis."""

    @abstractmethod
    def block(self, rows: Indices, columns: Indices) -> Floats: ...

    @cached_property
    def columns(self) -> Floats:
        """Wᵀ, laid out so that what one flip adds to every field is one contiguous row."""
        return self.matrix if self.symmetric else np.ascontiguousarray(self.matrix.T)

    def symmetric_fields(self, values: Floats) -> Floats:
        """½(W + Wᵀ)·s, the part of the weights that the energy sees."""
        fields = self.fields(values)
        return fields if self.symmetric else (fields + self._transposed_fields(values)) / 2

    @abstractmethod
    def _transposed_fields(self, values: Floats) -> Floats: ...


class WholeCoupling(Coupling):
    def __init__(self, matrix: Floats) -> None:
        matrix.flags.writeable = False
        self._matrix = matrix
        self.size = len(matrix)
        self.symmetric = np.array_equal(matrix, matrix.T)
        self.diagonal = matrix.diagonal().astype(float)
        self.scale = float(max(matrix.max(), -matrix.min()))

    @property
    def matrix(self) -> Floats:
        return self._matrix

    def fields(self, values: Floats) -> Floats:
        return values.astype(self._matrix.dtype, copy=False) @ self._matrix.T

    def _transposed_fields(self, values: Floats) -> Floats:
        return values.astype(self._matrix.dtype, copy=False) @ self._matrix

    def block(self, rows: Indices, columns: Indices) -> Floats:
        return self._matrix[np.ix_(rows, columns)]


class FactoredCoupling(Coupling):
    """W = L·Rᵀ, less its diagonal unless that is kept. L and R are (neurons, rank)."""

    def __init__(self, left: Floats, right: Floats, *, symmetric: bool, keep_diagonal: bool) -> None:
        self.left = np.ascontiguousarray(left)
        self.right = self.left if right is left else np.ascontiguousarray(right)
        self.size = len(left)
        self.symmetric = symmetric
        self._keep_diagonal = keep_diagonal
        product_diagonal = np.einsum("ij,ij->i", self.left, self.right)
        self.removed_diagonal = product_diagonal * (not keep_diagonal)
        self.diagonal = (product_diagonal - self.removed_diagonal).astype(float)
        longest = [np.einsum("ij,ij->i", factor, factor).max() for factor in (self.left, self.right)]
        self.scale = float(np.sqrt(longest, dtype=float).prod())

    @cached_property
    def matrix(self) -> Floats:
        if self.size > MAX_MATRIX_NEURONS:
            raise InputError(
                "The whole weight matrix is formed for at most {limit} neurons, and here are {size}.",
                limit=MAX_MATRIX_NEURONS,
                size=self.size,
            )
        # With a copy numpy takes the general product, which is faster than its symmetric one.
        matrix = self.left @ np.ascontiguousarray(self.right.T)
        if not self._keep_diagonal:
            np.fill_diagonal(matrix, 0)
        matrix.flags.writeable = False
        return matrix

    def fields(self, values: Floats) -> Floats:
        return self._through(values, self.right, self.left)

    def _transposed_fields(self, values: Floats) -> Floats:
        return self._through(values, self.left, self.right)

    def _through(self, values: Floats, first: Floats, second: Floats) -> Floats:
        values = values.astype(first.dtype, copy=False)
        return (values @ first) @ second.T - values * self.removed_diagonal

    def block(self, rows: Indices, columns: Indices) -> Floats:
        block = self.left[rows] @ self.right[columns].T
        if not self._keep_diagonal:
            block[rows[:, None] == columns] = 0
        return block


def damaged(coupling: Coupling, cut: float, asymmetry: float, seed: int) -> WholeCoupling:
    """Cut a share of the connections both ways, and another share in one direction."""
    rng = np.random.default_rng(seed)
    size = coupling.size
    upper = ~np.tri(size, dtype=bool)
    both_ways = upper & (rng.random((size, size), np.float32) < cut)
    draws = rng.random((size, size), np.float32)
    forward = upper & (draws < asymmetry / 2)
    backward = upper & (draws >= 1 - asymmetry / 2)
    matrix = coupling.matrix
    if coupling.symmetric:
        matrix = (matrix + matrix.T) / 2  # symmetric to the last bit
    return WholeCoupling(np.where(both_ways | forward | (both_ways | backward).T, 0, matrix))
