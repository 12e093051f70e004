"""A square weight matrix, held whole or as a product of two thin ones."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.networks.bands import MULTIPLICATIONS_AT_ONCE, product

MAX_MATRIX_NEURONS = 10_000
# Up to here a whole matrix is quick to form and makes recall fastest.
_WHOLE_MATRIX_BYTES = 2**26


class WeightMatrix(ABC):
    """W, where `W[i, j]` is the weight from neuron j to neuron i."""

    size: int
    symmetric: bool

    @property
    @abstractmethod
    def diagonal(self) -> Floats: ...

    @property
    @abstractmethod
    def scale(self) -> float:
        """No weight is larger than this."""

    @property
    @abstractmethod
    def matrix(self) -> Floats: ...

    @abstractmethod
    def fields(self, values: Floats) -> Floats:
        """W·s for each s in the last axis."""

    @abstractmethod
    def block(self, rows: Indices, columns: Indices) -> Floats: ...

    def between(self, values: Floats) -> Floats:
        """(K, K): a·W·b, with a column for each a and a row for each b of the `values` (K, N)."""
        return self.fields(values) @ values.T

    def within(self, values: Floats) -> Floats:
        """s·W·s for each s in the last axis."""
        return np.vecdot(values, self.fields(values))

    @property
    def cost(self) -> int:
        """The multiplications in the `fields` of one state."""
        return self.size**2

    def prepare(self, progress: Progress) -> None:  # noqa: B027
        """Do now, open to cancelling, what the first recall would otherwise do."""

    @cached_property
    def columns(self) -> Floats:
        """Wᵀ, laid out so that what one flip adds to every field is one contiguous row."""
        return self.matrix if self.symmetric else np.ascontiguousarray(self.matrix.T)

    def symmetric_fields(self, values: Floats) -> Floats:
        """½(W + Wᵀ)·s, the part of the weights that the energy sees."""
        fields = self.fields(values)
        return fields if self.symmetric else (fields + self._transposed_fields(values)) / 2

    def follower(self, values: Floats) -> Callable[[Indices], Floats]:
        """A function that gives the `symmetric_fields` of some neurons, while `values` change in place.

        Between two calls, only the neurons of the first may change.
        """
        return lambda neurons: self.symmetric_fields(values)[neurons]

    @abstractmethod
    def _transposed_fields(self, values: Floats) -> Floats: ...


class WholeMatrix(WeightMatrix):
    def __init__(self, matrix: Floats) -> None:
        matrix.flags.writeable = False
        self._matrix = matrix
        self.size = len(matrix)
        self.symmetric = np.array_equal(matrix, matrix.T)

    @cached_property
    def diagonal(self) -> Floats:
        return self._matrix.diagonal().astype(float)

    @cached_property
    def scale(self) -> float:
        return float(max(self._matrix.max(), -self._matrix.min()))

    @property
    def matrix(self) -> Floats:
        return self._matrix

    def fields(self, values: Floats) -> Floats:
        return values.astype(self._matrix.dtype, copy=False) @ self._matrix.T

    def _transposed_fields(self, values: Floats) -> Floats:
        return values.astype(self._matrix.dtype, copy=False) @ self._matrix

    def block(self, rows: Indices, columns: Indices) -> Floats:
        return self._matrix[np.ix_(rows, columns)]


class FactoredMatrix(WeightMatrix):
    """W = L·Rᵀ, less its diagonal unless that is kept. It is made from Lᵀ and Rᵀ, each (rank, neurons)."""

    def __init__(self, left: Floats, right: Floats, *, symmetric: bool, keep_diagonal: bool) -> None:
        self._given = left, right
        self.size = left.shape[1]
        self.symmetric = symmetric
        self._keep_diagonal = keep_diagonal
        self._matrix: Floats | None = None
        self.is_small = self.size**2 * left.itemsize <= _WHOLE_MATRIX_BYTES
        """Whether recall uses the whole matrix."""
        self.is_thin = len(left) <= self.size or not self.is_small
        """Whether `fields` go through the factors."""

    @property
    def cost(self) -> int:
        return 2 * self._given[0].size if self.is_thin else super().cost

    def prepare(self, progress: Progress) -> None:
        if self.is_small and self._matrix is None:
            self.form(progress)

    @cached_property
    def left(self) -> Floats:
        """L, with each neuron's row contiguous."""
        return np.ascontiguousarray(self._given[0].T)

    @cached_property
    def right(self) -> Floats:
        return self.left if self._given[0] is self._given[1] else np.ascontiguousarray(self._given[1].T)

    @cached_property
    def removed_diagonal(self) -> Floats:
        return np.einsum("ij,ij->i", self.left, self.right) * (not self._keep_diagonal)

    @cached_property
    def diagonal(self) -> Floats:
        if not self._keep_diagonal:
            return np.zeros(self.size)
        return np.einsum("ij,ij->i", self.left, self.right).astype(float)

    @cached_property
    def lengths(self) -> tuple[Floats, Floats]:
        """Of each neuron's row of L, and of R."""
        left = _row_lengths(self.left)
        return left, left if self.right is self.left else _row_lengths(self.right)

    @cached_property
    def scale(self) -> float:
        return float(self.lengths[0].max() * self.lengths[1].max())

    @property
    def matrix(self) -> Floats:
        return self.form(ignore_progress)

    def form(self, progress: Progress) -> Floats:
        """The whole matrix, which is then kept."""
        if self._matrix is not None:
            return self._matrix
        if self.size > MAX_MATRIX_NEURONS:
            raise InputError(
                "The whole weight matrix is formed for at most {limit} neurons, and here are {size}.",
                limit=MAX_MATRIX_NEURONS,
                size=self.size,
            )
        left, right = self._given
        if self.size * right.size <= MULTIPLICATIONS_AT_ONCE:
            # With a copy numpy takes the general product, which is faster than its symmetric one.
            matrix: Floats = left.T @ right.copy("K")
        else:
            matrix = product(left.T, right, progress)
        if not self._keep_diagonal:
            matrix.ravel()[:: self.size + 1] = 0
        matrix.flags.writeable = False
        self._matrix = matrix
        return matrix

    def fields(self, values: Floats) -> Floats:
        if not self.is_thin:
            return values.astype(self.matrix.dtype, copy=False) @ self.matrix.T
        return self._through(values, self.right, self.left)

    def _transposed_fields(self, values: Floats) -> Floats:
        return self._through(values, self.left, self.right)

    def between(self, values: Floats) -> Floats:
        if self.is_small:
            return super().between(values)
        by_left, by_right = self._projected(values)
        return by_right @ by_left.T - values * self.removed_diagonal @ values.T

    def within(self, values: Floats) -> Floats:
        if self.is_small:
            return super().within(values)
        return np.vecdot(*self._projected(values)) - np.square(values) @ self.removed_diagonal.astype(float)

    def _projected(self, values: Floats) -> tuple[Floats, Floats]:
        """Lᵀ·s and Rᵀ·s. Their product needs no field, which on a large grid is most of the work."""
        values = values.astype(self.left.dtype, copy=False)
        by_left = (values @ self.left).astype(float)
        return by_left, by_left if self.right is self.left else (values @ self.right).astype(float)

    def follower(self, values: Floats) -> Callable[[Indices], Floats]:
        """On a large grid it keeps Rᵀ·s and Lᵀ·s up to date, and so never visits all the neurons again."""
        if self.size <= MAX_MATRIX_NEURONS:
            return super().follower(values)
        ways = [(self.right, self.left), (self.left, self.right)][: 1 if self.symmetric else 2]
        sums = [(values.astype(first.dtype) @ first).astype(float) for first, _ in ways]
        seen, last = values.copy(), np.arange(0)

        def fields(neurons: Indices) -> Floats:
            nonlocal last
            total = np.zeros(len(neurons))
            for (first, second), hidden in zip(ways, sums, strict=True):
                hidden += (values[last] - seen[last]) @ first[last]
                total += second[neurons] @ hidden
            seen[last], last = values[last], np.unique(neurons)
            return total / len(ways) - self.removed_diagonal[neurons] * values[neurons]

        return fields

    def _through(self, values: Floats, first: Floats, second: Floats) -> Floats:
        values = values.astype(first.dtype, copy=False)
        fields = (values @ first) @ second.T
        fields -= values * self.removed_diagonal
        return fields

    def block(self, rows: Indices, columns: Indices) -> Floats:
        if len(columns) >= self.size:  # Picking all the rows of R would copy it.
            block = (self.left[rows] @ self.right.T)[:, columns]
        else:
            block = self.left[rows] @ self.right[columns].T
        if not self._keep_diagonal:
            block[rows[:, None] == columns] = 0
        return block


def _row_lengths(factor: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->i", factor, factor), dtype=float)


def damaged(weight_matrix: WeightMatrix, cut: float, asymmetry: float, seed: int) -> WholeMatrix:
    """Cut a share of the connections both ways, and another share in one direction."""
    rng = np.random.default_rng(seed)
    size = weight_matrix.size
    upper = ~np.tri(size, dtype=bool)
    both_ways = upper & (rng.random((size, size), np.float32) < cut)
    draws = rng.random((size, size), np.float32)
    forward = upper & (draws < asymmetry / 2)
    backward = upper & (draws >= 1 - asymmetry / 2)
    return _without(weight_matrix, both_ways | forward | (both_ways | backward).T)


def without_links(weight_matrix: WeightMatrix, links: Indices) -> WholeMatrix:
    """Cut each of the links (count, 2) both ways."""
    size = weight_matrix.size
    if links.max() >= size:
        raise InputError(
            "There is no neuron {neuron}: the grid has {size}.", neuron=links.max() + 1, size=size
        )
    cut = np.zeros((size, size), bool)
    cut[links, links[:, ::-1]] = True
    return _without(weight_matrix, cut)


def _without(weight_matrix: WeightMatrix, cut: Pixels) -> WholeMatrix:
    matrix = weight_matrix.matrix
    if weight_matrix.symmetric:
        matrix = (matrix + matrix.T) / 2  # symmetric to the last bit
    return WholeMatrix(np.where(cut, 0, matrix))
