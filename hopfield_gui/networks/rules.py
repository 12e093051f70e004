"""Learning rules that compute their weights directly. Each gives W as L·Rᵀ.

Throughout, X is (count, neurons) and bipolar, and x is one of its rows.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.parameters import Options
from hopfield_gui.core.progress import Progress, held_at, ignore_progress, part_of
from hopfield_gui.networks.bands import bands, converted, product
from hopfield_gui.networks.memory import spins_of
from hopfield_gui.networks.options import TABLE

# The eigenvectors of a matrix of this side take about a tenth of a second.
_RANK_AT_ONCE = 640
# For each pixel of the patterns: what is left of a band may be this large and still be only rounding.
_ROUNDING = 1e-14


@dataclass(frozen=True, eq=False)
class Learned:
    """W = leftᵀ·right, each factor (rank, neurons)."""

    left: Floats
    right: Floats
    symmetric: bool = True
    thresholds: Floats | float | None = 0.0
    """For bipolar states. None where the rule has zero thresholds in either coding."""


Rule = Callable[[Pixels, Options, Progress], Learned]


def symmetric_product(first: Floats, second: Floats, thresholds: Floats | float = 0.0) -> Learned:
    """W = AᵀB + BᵀA."""
    return Learned(np.concatenate([first, second]), np.concatenate([second, first]), thresholds=thresholds)


def _spins(patterns: Pixels, progress: Progress, dtype: type[np.floating] = np.float64) -> Floats:
    return converted(patterns, partial(spins_of, dtype=dtype), held_at(progress, 0))


def orthonormal_basis(spins: Floats, progress: Progress) -> Floats:
    """(rank, neurons): orthonormal rows that span the patterns.

    Many are taken a band at a time, by Gram and Schmidt's method, since an eigensolver cannot be stopped.
    """
    count, size = spins.shape
    progress(0)
    if min(count, size) <= _RANK_AT_ONCE:
        return _spanning(spins, progress)
    basis, rank = np.empty((min(count, size), size)), 0
    for band in bands(count, size, 4 * basis.size, progress):
        rows = spins[band]
        for noise in (_ROUNDING * spins.size, 0.25):  # The second pass takes out the first one's rounding.
            rows = _spanning(rows - (rows @ basis[:rank].T) @ basis[:rank], ignore_progress, noise)
        basis[rank : rank + len(rows)] = rows
        if (rank := rank + len(rows)) == size:
            break
    return basis[:rank]


def _spanning(rows: Floats, progress: Progress, noise: float = 0) -> Floats:
    """Orthonormal rows, with no direction in which the sum of the squares of `rows` is mere `noise`."""
    few = len(rows) < rows.shape[1]
    wide = rows if few else rows.T
    parts = bands(wide.shape[1], 1, len(wide) ** 2, part_of(progress, 0, 2))
    values, vectors = np.linalg.eigh(sum(wide[:, part] @ wide[:, part].T for part in parts))
    progress(0.5)
    real = values > max(values.max(initial=0) * 1e-11, noise)
    if not few:
        return vectors[:, real].T
    # Each neuron's numbers lie together, as recall wants them.
    return product(rows.T, vectors[:, real] / np.sqrt(values[real]), part_of(progress, 1, 2)).T


def projection(patterns: Pixels, options: Options, progress: Progress) -> Learned:
    """W = X⁺X, the projection onto the span of the patterns."""
    basis = orthonormal_basis(_spins(patterns, progress), progress)
    if len(basis) == basis.shape[1]:
        basis = np.eye(len(basis))  # so that the weights are exactly zero, not rounding noise
    return Learned(basis, basis)


def local(patterns: Pixels, options: Options, progress: Progress) -> Learned:
    """w_ij = Σ table[x_i, x_j] over the patterns, as 0/1 pixels. The sums are not scaled."""
    table = options["table"]
    # Whole numbers stay exact in float32 below 2²⁴, so ties are exact at twice the speed.
    exact = all(map(float.is_integer, table)) and patterns.size * max(map(abs, table)) < 2**22
    dtype = np.float32 if exact else np.float64
    if table == TABLE.default:
        spins = _spins(patterns, progress, dtype)
        return Learned(spins, spins, thresholds=None)
    # The first half of each factor is for a neuron that is off, and the second for one that is on.
    places = np.concatenate([patterns.view(np.uint8), patterns.view(np.uint8) + 2])
    outputs, inputs = (
        converted(places, partial(np.take, np.array(values, dtype)), held_at(progress, 0))
        for values in ((1, 0, 0, 1), table)
    )
    return Learned(outputs, inputs, table[1] == table[2], thresholds=None)


def covariance(patterns: Pixels, options: Options, progress: Progress) -> Learned:
    """W = Σ (x - m)(x - m)ᵀ, with m the mean of all pixels.

    The thresholds lie halfway between the fields that ink and paper expect. From pixels of 0 and 1,
    each x - m is half as large.
    """
    mean = (2 * np.count_nonzero(patterns) - patterns.size) / patterns.size
    centred = _spins(patterns, progress)
    centred -= mean
    progress(0.5)
    row_sums = centred.sum(axis=1) @ centred
    if options["diagonal"] == "zero":
        row_sums -= np.einsum("ij,ij->j", centred, centred)
    thresholds = mean * (row_sums - patterns.shape[1] * (1 - mean**2))
    if options["pixels"] == "binary":
        centred /= 2
        thresholds /= 4
    return Learned(centred, centred, thresholds=thresholds)


def oja(patterns: Pixels, options: Options, progress: Progress) -> Learned:
    """Δw_ij = η x_i (x_j - x_i w_ij), with each neuron held at its pixel: W ← (1 - η) W + η x xᵀ."""
    rate = options["forgetting"]
    if options["learning"] == "iterated":
        return _iterated_oja(_spins(patterns, progress), rate, options["passes"], progress)
    ages = np.arange(len(patterns))[::-1, None]
    faded = _spins(patterns, progress)
    faded *= np.sqrt(rate * (1 - rate) ** ages)
    return Learned(faded, faded)


def _iterated_oja(spins: Floats, rate: float, passes: int, progress: Progress) -> Learned:
    """From W = XᵀX / (P √N), for each pattern in turn: y = W x, and Δw_ij = (η / N) y_i (x_j - y_i w_ij).

    Every row stays in the span of the patterns, so W is kept as AᵀB with B an orthonormal basis of that.
    """
    count, size = spins.shape
    basis = orthonormal_basis(spins, held_at(progress, 0))
    in_basis = product(spins, basis.T, held_at(progress, 0))
    rows = product(in_basis.T, spins, held_at(progress, 0)) / (count * np.sqrt(size))
    for step in range(passes * count):
        progress(step / (passes * count))
        outputs = in_basis[step % count] @ rows
        rows *= 1 - rate / size * outputs**2
        rows += np.outer(in_basis[step % count], rate / size * outputs)
    return Learned(rows, basis, symmetric=False)


def storkey(patterns: Pixels, options: Options, progress: Progress) -> Learned:
    """Δw_ij = (x_i x_j - x_i h_ji - h_ij x_j) / N, with h_ij = Σ w_ik x_k over k other than i and j.

    Off the diagonal that is W ← (1 + 2/N) W + x vᵀ + v xᵀ, with v = (x/2 - W x) / N.
    """
    spins = spins_of(patterns)
    count, size = spins.shape
    growth = 1 + 2 / size
    if count > 2 * size:  # the factors below would cancel to rounding noise, and the matrix is smaller
        weights = np.zeros((size, size))
        for k, x in enumerate(spins):
            progress(k / count)
            pair = np.array([x, (x / 2 - weights @ x) / size])
            weights *= growth
            weights += pair.T @ pair[::-1]
            np.fill_diagonal(weights, 0)
        return Learned(weights, np.eye(size))
    # W is kept divided by growth**k, so that earlier rows never need scaling.
    partners = np.empty_like(spins)
    diagonal = np.zeros(size)
    for k, x in enumerate(spins):
        progress(k / count)
        fields = (spins[:k] @ x) @ partners[:k] + (partners[:k] @ x) @ spins[:k] - diagonal * x
        partners[k] = (x / (2 * growth**k) - fields) / (size * growth)
        diagonal += 2 * x * partners[k]
    partners *= growth**count
    learned = symmetric_product(spins, partners)
    progress(1)  # At the limits, joining the factors takes long enough for Cancel to be felt.
    return learned
