"""The mean energy of a blend of states. All that the landscape knows of the kinds of network is here.

A blend of the states A (K, N) has the shares w (K,), with Σw ≤ 1 and the rest pure noise. With A as ±1 and
μ = wA, each pixel is ink with probability (1 + μ_i)/2, independently of the others.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import combinations

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.language import translatable
from hopfield_gui.core.seeds import Stream, random_stream
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.bands import dot_products
from hopfield_gui.networks.continuous import ContinuousMemory
from hopfield_gui.networks.dense import DenseMemory
from hopfield_gui.networks.memory import Memory, spins_of
from hopfield_gui.networks.pairwise import PairwiseMemory
from hopfield_gui.networks.polynomial import PolynomialMemory
from hopfield_gui.networks.trace import Trace

_ONE_WAY = translatable("These weights are not symmetric, so the energy may rise.")
_TWO_LAYERS = translatable("Heights are measured once the other layer has answered.")
# Sums over so few neurons are far from normal, and every state can be listed.
_FEW_NEURONS = 10
# A height's error falls as 1/√(neurons × draws), and this many in all keeps it near 1% of the depth.
_NEURON_DRAWS = 8192
_NUMBERS_AT_ONCE = 200_000
_MOST_CLIMBING_STEPS = 300


class Relief(ABC):
    note = ""
    """What a reader of this network's map must know, to be translated."""
    state_cost: int
    """About how many multiplications it takes to update one state."""
    height_cost = 1
    """About how many numbers are worked on for one height."""

    def __init__(self, states: Pixels) -> None:
        self.spins = spins_of(states, np.float32)

    @abstractmethod
    def heights(self, shares: Floats) -> Floats:
        """The mean energy of each of the blends (n, K)."""

    def upland(self) -> Floats:
        """The blend (K,) from which the way to each of the states leads down."""
        return np.zeros(len(self.spins))

    def energies_of(self, trace: Trace) -> Floats:
        """The ball's height at each step."""
        return np.asarray(trace.energies, float)


def relief_of(memory: Memory, states: Pixels) -> Relief:
    if isinstance(memory, PairwiseMemory):
        return _Pairwise(memory, states)
    if isinstance(memory, DenseMemory):
        return _Projected(memory, states, memory.lean_weights, lambda sums: _soft_minimum(sums, memory.beta))
    if isinstance(memory, PolynomialMemory):
        return _Projected(memory, states, memory.lean_weights, memory.energy_of)
    if isinstance(memory, BidirectionalMemory):
        return _Bidirectional(memory, states)
    if isinstance(memory, ContinuousMemory):
        raise InputError("This network's states are real numbers, and the landscape maps only binary ones.")
    raise InputError(
        "This network has no energy, so it has no landscape. Its glyphs compete instead. "
        "Choose Projection to see one."
    )


class _Pairwise(Relief):
    """Exact. With the mean values v = mid + half·μ, it is θ·v - ½ vᵀWv - ½ half² Σ w_ii (1 - μ_i²)."""

    def __init__(self, memory: PairwiseMemory, states: Pixels) -> None:
        super().__init__(states)
        matrix, spins = memory.weight_matrix, spins_of(states)
        self.note = "" if matrix.symmetric else _ONE_WAY
        self.state_cost = matrix.cost
        half = (1 - memory.off_value) / 2
        mid = np.full(memory.size, 1 - half)
        pull = matrix.symmetric_fields(mid)
        thresholds, converted = memory.raw_thresholds, memory.in_energy_units
        self._constant = converted((thresholds - pull / 2) @ mid - half**2 * matrix.diagonal.sum() / 2)
        self._linear = converted(half * (spins @ (thresholds - pull)))
        products = -matrix.between(spins)
        if matrix.diagonal.any():
            products += spins * matrix.diagonal @ spins.T
        self._square = converted(half**2 * (products + products.T) / 4)

    def heights(self, shares: Floats) -> Floats:
        return self._constant + np.einsum("nk,nk->n", shares @ self._square + self._linear, shares)

    def upland(self) -> Floats:
        """Thresholds tilt pure noise, which could then lie in a pit. So climb, a pair of shares at a time."""
        square, linear = np.pad(self._square, (0, 1)), np.append(self._linear, 0)
        shares = np.append(super().upland(), 1)
        for _ in range(_MOST_CLIMBING_STEPS):
            slopes = linear + 2 * square @ shares
            up, down = slopes.argmax(), np.where(shares > 0, slopes, np.inf).argmin()
            gain = slopes[up] - slopes[down]
            if gain <= 1e-6 * np.abs(square).max():
                break
            bend = 2 * (2 * square[up, down] - square[up, up] - square[down, down])
            shares[[up, down]] += np.array([1, -1]) * min(shares[down], gain / bend if bend > 0 else 1)
        return shares[:-1]


class _Projected(Relief):
    """For an energy that is a function of the sums X·s, with X as `rows` (P, N).

    The sums are drawn with their true mean and covariance, by fixed ±1 vectors and their negatives. A pixel's
    variance is 1 - (Σw)² + Σ w_k w_l (a_k - a_l)² over the pairs, so each term has a table of its own.
    """

    def __init__(
        self, memory: Memory, states: Pixels, rows: Floats, energy_of: Callable[[Floats], Floats]
    ) -> None:
        """`energy_of` takes sums (..., P), which it may overwrite."""
        super().__init__(states)
        self._memory, self._rows, self._energy_of = memory, rows, energy_of
        draws = int(np.clip(min(_NEURON_DRAWS // memory.size, _NEURON_DRAWS // len(rows)) // 2, 2, 64))
        self._signs = spins_of(
            random_stream(0, Stream.LANDSCAPE).random((draws, memory.size)) < 0.5, np.float32
        )
        self._means = dot_products(self.spins, rows)
        self._tables = {(0, 0): dot_products(self._signs, rows)}
        self.state_cost, self.height_cost = 2 * rows.size, 2 * draws * len(rows)

    def heights(self, shares: Floats) -> Floats:
        if self._memory.size <= _FEW_NEURONS:
            return self._by_every_state(shares)
        heights = np.full(len(shares), self._by_draws(np.zeros((1, shares.shape[1])))[0])
        leaders = np.column_stack([np.zeros(len(shares)), shares]).argmax(axis=1)
        for leader in np.unique(leaders[leaders > 0]):
            heights[leaders == leader] = self._by_draws(shares[leaders == leader])
        return heights

    def _by_draws(self, shares: Floats) -> Floats:
        """For blends of a few states only."""
        used = np.flatnonzero(shares.any(axis=0)).tolist()
        pairs = [(j, k) for j, k in combinations(used, 2) if shares[:, j] @ shares[:, k]]
        variances = [
            np.maximum(1 - shares.sum(axis=1) ** 2, 0),
            *(shares[:, j] * shares[:, k] for j, k in pairs),
        ]
        tables = np.stack([self._table(*pair) for pair in [(0, 0), *pairs]])
        means = np.broadcast_to(self._means[used, None], (len(used), *tables.shape[1:]))
        terms = np.hstack([np.vstack([means, tables]), np.vstack([means, -tables])])
        amounts = np.column_stack([shares[:, used], *np.sqrt(variances)]).astype(np.float32)
        heights = []
        for part in np.array_split(
            amounts, min(len(amounts), len(amounts) * self.height_cost // _NUMBERS_AT_ONCE + 1)
        ):
            sums = (part @ terms.reshape(len(terms), -1)).reshape(len(part), *terms.shape[1:])
            heights.append(self._energy_of(sums).mean(axis=1, dtype=float))
        return np.concatenate(heights)

    def _table(self, first: int, second: int) -> Floats:
        if (first, second) not in self._tables:
            signs = np.random.default_rng([first, second]).permuted(self._signs, axis=1)
            differences = signs * (self.spins[first] - self.spins[second])
            self._tables[first, second] = dot_products(differences, self._rows)
        return self._tables[first, second]

    def _by_every_state(self, shares: Floats) -> Floats:
        size = self._memory.size
        states = np.arange(2**size)[:, None] >> np.arange(size) & 1 == 1
        table = np.asarray(self._memory.energy(states), np.float32)[:, None]
        for ink in ((1 + shares @ self.spins) / 2).T.astype(np.float32):
            table = table[::2] + ink * (table[1::2] - table[::2])
        return table[0].astype(float)


def _soft_minimum(sums: Floats, beta: float) -> Floats:
    best = sums.max(axis=-1)
    sums -= best[..., None]
    sums *= beta
    np.maximum(sums, -30, out=sums)  # Smaller terms add nothing, and are slow.
    return -best - np.log(np.einsum("...p->...", np.exp(sums, out=sums)), dtype=float) / beta


class _Bidirectional(_Projected):
    """With the other layer at its answer, E = mid² ΣW - half² Σ|s·W|, where a value is mid ± half."""

    note = _TWO_LAYERS

    def __init__(self, memory: BidirectionalMemory, states: Pixels) -> None:
        half = (1 - memory.off_value) / 2
        offset = (1 - half) ** 2 * memory.weights.sum()
        super().__init__(
            memory,
            states,
            memory.weights.T.astype(np.float32),
            lambda sums: offset - half**2 * np.abs(sums, out=sums).sum(axis=-1).astype(float),
        )

    def energies_of(self, trace: Trace) -> Floats:
        energies = super().energies_of(trace)
        return np.append(energies[1], energies[1:])  # At step 0 the other layer has not answered yet.
