"""Patterns made to order.

`shape` is (count, neurons), or (sets, count, neurons) for many independent sets at once. The generator is
usually `random_stream(seed, Stream.PATTERNS)`.
"""

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.hadamard import hadamard, has_hadamard

SetShape = tuple[int, ...]


def random_patterns(rng: np.random.Generator, shape: SetShape, ink_share: float = 0.5) -> Pixels:
    """Each pixel is ink by itself, with the chance `ink_share`."""
    if _check_share(ink_share) == 0.5:  # One random bit a pixel is many times quicker.
        return rng.integers(0, 2, shape, dtype=bool)
    return rng.random(shape, np.float32) < ink_share


def sparse_patterns(rng: np.random.Generator, shape: SetShape, ink: int) -> Pixels:
    """Each pattern has exactly `ink` pixels of ink, anywhere."""
    if not 0 <= ink <= shape[-1]:
        raise InputError(
            "A pattern of {size} pixels cannot have {ink} pixels of ink.", size=shape[-1], ink=ink
        )
    return rng.permuted(np.broadcast_to(np.arange(shape[-1]) < ink, shape), axis=-1)


def correlated_patterns(
    rng: np.random.Generator, shape: SetShape, likeness: float, ink_share: float = 0.5
) -> Pixels:
    """Any two patterns of a set have the expected correlation `likeness`; at half ink, that is x·y / N.

    Each pixel is copied from the set's hidden prototype with the chance √likeness, and is otherwise fresh.
    """
    fresh = random_patterns(rng, shape, ink_share)
    if not _check_share(likeness):
        return fresh
    prototypes = random_patterns(rng, (*shape[:-2], 1, shape[-1]), ink_share)
    return np.where(random_patterns(rng, shape, likeness**0.5), prototypes, fresh)


def orthogonal_patterns(rng: np.random.Generator, shape: SetShape) -> Pixels:
    """Any two patterns of a set differ in exactly half of their pixels, so x·y = 0.

    They are random rows of Hadamard matrices laid side by side, with random signs and shuffled columns.
    """
    *leading, count, size = shape
    sets = int(np.prod(leading))
    if count < 2:
        return random_patterns(rng, shape)
    orders = _block_orders(count, size)
    if not orders:
        raise _no_orthogonal_set(count, size)
    blocks = []
    for order, repeats in zip(*np.unique(orders, return_counts=True), strict=True):
        rows = rng.permuted(np.broadcast_to(np.arange(order), (sets, repeats, order)), axis=-1)[..., :count]
        chosen = (hadamard(int(order))[rows] > 0) ^ random_patterns(rng, (*rows.shape, 1))
        blocks.append(chosen.swapaxes(1, 2).reshape(sets, count, -1))
    columns = rng.permuted(np.broadcast_to(np.arange(size), (sets, 1, size)), axis=-1)
    shuffled = np.take_along_axis(np.concatenate(blocks, axis=-1), columns, axis=-1)
    return (shuffled ^ random_patterns(rng, columns.shape)).reshape(shape)


def most_orthogonal_patterns(size: int) -> int:
    """The largest count that `orthogonal_patterns` makes of `size` pixels."""
    if size % 4:
        return 1 if size % 2 else 2
    return next(count for count in range(size, 0, -4) if _block_orders(count, size))


def checkerboard(grid: tuple[int, int], square: int = 1) -> Pixels:
    """(height, width), of squares `square` pixels wide, with ink at the top left."""
    rows, columns = np.indices(grid) // square
    return (rows + columns) % 2 == 0


def _check_share(share: float) -> float:
    if not 0 <= share <= 1:
        raise InputError("A share is from 0 to 1 (0.2 for 20%), not {share}.", share=share)
    return share


def _block_orders(count: int, size: int) -> list[int]:
    """Small orders of Hadamard matrices, each at least `count`, that add up to `size`. Empty if none do."""
    step = 2 if count <= 2 else 4
    if size % step or count > size:
        return []
    least = next(
        order for order in range(-(-count // step) * step, 2 * count + 1, step) if has_hadamard(order)
    )
    for repeats in range(size // least - 1, -1, -1):
        rest = size - repeats * least
        if has_hadamard(rest):
            return [least] * repeats + [rest]
        for first in range(least, rest // 2 + 1, step):
            if has_hadamard(first) and has_hadamard(rest - first):
                return [least] * repeats + [first, rest - first]
    return []


def _no_orthogonal_set(count: int, size: int) -> InputError:
    if size % 4:
        return InputError(
            "{count} patterns of {size} pixels cannot be orthogonal. Two need an even number of pixels, "
            "and more need a multiple of 4.",
            count=count,
            size=size,
        )
    return InputError(
        "At most {limit} orthogonal patterns of {size} pixels can be made here.",
        limit=most_orthogonal_patterns(size),
        size=size,
    )
