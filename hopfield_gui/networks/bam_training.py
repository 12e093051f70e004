"""Training a bidirectional memory: codes for glyphs without a partner, and a matrix that holds every pair."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Pixels, as_pixels
from hopfield_gui.core.parameters import Options
from hopfield_gui.core.progress import Progress, held_at
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.bands import product
from hopfield_gui.networks.memory import spins_of

MAX_BAM_WEIGHTS = 16_000_000
MAX_LAYER_PIXELS = 1_000_000
"""Of all the patterns of one layer together."""

_SHORT_CODE, _LONG_CODE = (8, 8), (16, 16)
_CODE_CANDIDATES = 32
# With fewer partner neurons for each pair, A-Z no longer comes back from 20% noise, whatever the codes.
_NEURONS_FOR_A_PAIR = 2.4
_FEWEST_ROUNDS, _MOST_ROUNDS = 60, 400
_BACKWARD_WEIGHT = 2
_DECAY = 0.2
_SAFE_MARGIN = 0.02
_LARGEST_WEIGHT = 999


def train_bam(patterns: Pixels, options: Options, progress: Progress) -> BidirectionalMemory:
    """W = Σ x yᵀ, unless that loses a pair and correction is on."""
    given = _given_partners(options["partners"], patterns)
    partners = _with_unlike_codes(given, len(patterns))
    x, y = _flat_spins(patterns), _flat_spins(partners)
    memory = BidirectionalMemory(patterns, partners, product(x.T, y, held_at(progress, 0)), options)
    progress(0)
    if options["correction"] == "off" or memory.holds_every_pair():
        return memory
    if not given:
        fits = x.shape[1] * np.prod(_LONG_CODE) <= MAX_BAM_WEIGHTS
        partners = _resembling_codes(x, _LONG_CODE if fits else _SHORT_CODE, given)
    elif len(given) < len(patterns):
        given = _roomy(given, patterns)
        partners = _resembling_codes(x, next(iter(given.values())).shape, given)
    return BidirectionalMemory(patterns, partners, _fitted(x, _flat_spins(partners), progress), options)


def _flat_spins(layer: Pixels) -> Floats:
    return spins_of(layer.reshape(len(layer), -1))


def _given_partners(partners: Sequence[ArrayLike | None] | None, patterns: Pixels) -> dict[int, Pixels]:
    if partners is None:
        return {}
    if not np.iterable(partners):
        raise InputError("The partners must be patterns of one size.")
    partners = list(partners)
    if len(partners) != len(patterns):
        raise InputError(
            "Partners: {partners}, but patterns: {count}.", partners=len(partners), count=len(patterns)
        )
    given = {k: as_pixels(partner) for k, partner in enumerate(partners) if partner is not None}
    shapes = {pixels.shape for pixels in given.values()}
    if len(shapes) > 1 or any(len(shape) not in (1, 2, 3) or 0 in shape for shape in shapes):
        raise InputError("The partners must be patterns of one size.")
    limit = _most_partner_pixels(patterns)
    if any(pixels.size > limit for pixels in given.values()):
        raise InputError("With these glyphs, a partner can have at most {limit} pixels.", limit=limit)
    return given


def _with_unlike_codes(given: dict[int, Pixels], count: int) -> Pixels:
    """Each missing partner is a random code, as nearly orthogonal to the others as a few draws find."""
    shape = next(iter(given.values())).shape if given else _SHORT_CODE if count <= 32 else _LONG_CODE
    spins = np.zeros((count, int(np.prod(shape))), np.float32)
    for k, pixels in given.items():
        spins[k] = spins_of(pixels.ravel())
    rng = np.random.default_rng(0)
    for k in sorted(set(range(count)) - given.keys()):
        candidates = spins_of(rng.random((_CODE_CANDIDATES, spins.shape[1])) < 0.5, np.float32)
        spins[k] = candidates[np.abs(candidates @ spins.T).max(axis=1).argmin()]
    return (spins > 0).reshape(count, *shape)


def _most_partner_pixels(patterns: Pixels) -> int:
    return min(MAX_BAM_WEIGHTS // patterns[0].size, MAX_LAYER_PIXELS // len(patterns))


def _roomy(given: dict[int, Pixels], patterns: Pixels) -> dict[int, Pixels]:
    """Partners too small to leave room for the others' codes are enlarged: each pixel becomes a block."""
    first = next(iter(given.values()))
    wanted = min(int(np.prod(_LONG_CODE)), _most_partner_pixels(patterns))
    if first.size >= _NEURONS_FOR_A_PAIR * len(patterns):
        return given
    block = np.ones((max(int((wanted / first.size) ** (1 / first.ndim)), 1),) * first.ndim, bool)
    return {k: np.kron(pixels, block) for k, pixels in given.items()}


def _resembling_codes(x: Floats, shape: tuple[int, ...], given: dict[int, Pixels]) -> Pixels:
    """The signs of random projections, Z = K^½ R with K = X·Xᵀ, so that like glyphs get like codes.

    To give like glyphs unlike codes, a matrix must lean on the few pixels that differ, and noise ruins that.
    So the rows g of `given` partners y take their signs, and the others follow as far as their glyphs are
    alike: Z += K[:, g] K[g, g]⁺ (|Z[g]| y - Z[g]).
    """
    gram = x @ x.T
    values, vectors = np.linalg.eigh(gram)
    root = (vectors * np.sqrt(np.where(values > 1e-6, values, 0))) @ vectors.T
    projections = root @ np.random.default_rng(0).standard_normal((len(x), int(np.prod(shape))))
    if rows := list(given):
        signs = _flat_spins(np.array(list(given.values())))
        change = np.abs(projections[rows]) * signs - projections[rows]
        projections += gram[:, rows] @ np.linalg.lstsq(gram[np.ix_(rows, rows)], change)[0]
        projections[rows] = signs
    return projections.reshape(len(x), *shape) > 0


def _fitted(x: Floats, y: Floats, progress: Progress) -> Floats:
    """Small whole weights that give each neuron of both layers a margin, for x (P, N) and y (P, M).

    Nesterov's descent on Σ max(0, target - margin)² with weight decay. The targets start at 1 and rise
    where a neuron stays weak. W is kept as AᵀY + XᵀB, so a round costs P²(N + M).
    """
    x, y = x.astype(np.float32), y.astype(np.float32)
    gram_x, gram_y = x @ x.T / x.shape[1], y @ y.T / y.shape[1]
    curvature = float(np.linalg.eigvalsh(gram_x)[-1] + _BACKWARD_WEIGHT * np.linalg.eigvalsh(gram_y)[-1])
    rate = 1 / (curvature + _DECAY)
    momentum = 2 / (1 + (rate * _DECAY) ** 0.5) - 1
    a = last_a = np.zeros_like(x)
    b = last_b = np.zeros_like(y)
    target_x, target_y = np.ones_like(x), np.ones_like(y)
    for done in range(_MOST_ROUNDS):
        progress(done / _MOST_ROUNDS)
        margin_x = x * (gram_y @ a + (y @ b.T / y.shape[1]) @ x)
        margin_y = y * (gram_x @ b + (x @ a.T / x.shape[1]) @ y)
        if done >= _FEWEST_ROUNDS and min(margin_x.min(), margin_y.min()) > _SAFE_MARGIN:
            break
        if done > _FEWEST_ROUNDS / 2:
            target_x += np.maximum(0, 5 * _SAFE_MARGIN - margin_x) / 2
            target_y += np.maximum(0, 5 * _SAFE_MARGIN - margin_y) / 2
        next_a = a + rate * (_BACKWARD_WEIGHT * x * np.maximum(0, target_x - margin_x) - _DECAY * a)
        next_b = b + rate * (y * np.maximum(0, target_y - margin_y) - _DECAY * b)
        a, last_a = next_a + momentum * (next_a - last_a), next_a
        b, last_b = next_b + momentum * (next_b - last_b), next_b
    weights = (a.T @ y + x.T @ b).astype(float)
    return np.round(weights * (_LARGEST_WEIGHT / (np.abs(weights).max() or 1)))
