"""Large work on matrices, a band of rows at a time, so that it takes little memory and can be stopped."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.glyphs import Floats
from hopfield_gui.core.progress import Progress

# About a twentieth of a second, and 16 MB for each array of the band.
MULTIPLICATIONS_AT_ONCE, _NUMBERS_AT_ONCE = 1_500_000_000, 2_000_000
_NUMBERS_IN_CACHE = 250_000
# With fewer, a product would spend its time on fetching the states again.
_FEWEST_ROWS = 16


def bands(rows: int, width: int, cost: int, progress: Progress) -> Iterator[slice]:
    """Of `rows` that each hold `width` numbers and take `cost` multiplications."""
    height = max(min(_NUMBERS_AT_ONCE // max(width, 1), MULTIPLICATIONS_AT_ONCE // max(cost, 1)), 1)
    for top in range(0, rows, height):
        progress(top / rows)
        yield slice(top, min(top + height, rows))


def product(first: Floats, second: Floats, progress: Progress) -> Floats:
    """`first @ second`."""
    numbers = max(first.size, len(first) * second.shape[1])
    if len(first) * second.size <= MULTIPLICATIONS_AT_ONCE and numbers <= _NUMBERS_AT_ONCE:
        return first @ second
    result = np.empty((len(first), second.shape[1]), np.result_type(first, second))
    for band in bands(len(first), second.shape[1], second.size, progress):
        np.matmul(first[band], second, out=result[band])
    return result


def is_large(matrix: NDArray[Any]) -> bool:
    """Whether it is more than one band."""
    return matrix.size > _NUMBERS_AT_ONCE


def converted(rows: NDArray[Any], convert: Callable[[NDArray[Any]], Floats], progress: Progress) -> Floats:
    """`convert(rows)`, for a function that treats each row alone."""
    if not is_large(rows):
        return convert(rows)
    first = convert(rows[:1])
    result = np.empty((len(rows), first.shape[1]), first.dtype)
    for band in bands(len(rows), rows.shape[1], 0, progress):
        result[band] = convert(rows[band])
    return result


def by_columns(matrix: Floats, progress: Progress) -> Floats:
    """The same matrix with each column's numbers together."""
    return matrix if matrix.flags.f_contiguous else converted(matrix.T, np.asarray, progress).T


def dot_products(states: Floats, rows: NDArray[Any]) -> Floats:
    """`states @ rows.T`. Rows of bytes become float32 a few at a time."""
    if rows.dtype != np.int8:
        return states @ rows.T
    result = np.empty((len(rows), *states.shape[:-1]), np.float32)
    height = max(_NUMBERS_IN_CACHE // rows.shape[1], _FEWEST_ROWS)
    for top in range(0, len(rows), height):
        np.matmul(rows[top : top + height].astype(np.float32), states.T, out=result[top : top + height])
    return result.T


def weighted_sums(shares: Floats, spins: NDArray[Any]) -> Floats:
    """`shares @ spins` in float64, for `spins` (patterns, neurons) of any type.

    A large one is never copied whole, and its patterns that have no share are passed over.
    """
    if not is_large(spins):
        return shares @ spins
    sums = np.zeros((*shares.shape[:-1], spins.shape[1]))
    heard = np.flatnonzero(np.atleast_2d(shares).any(axis=0))
    if spins.dtype == sums.dtype and 4 * len(heard) > len(spins):
        return shares @ spins
    pieces = len(heard) * spins.shape[1] // _NUMBERS_IN_CACHE + 1
    if len(heard) > spins.shape[1]:
        for rows in np.array_split(heard, pieces):
            sums += shares[..., rows] @ spins[rows].astype(float)
    else:
        shares, width = shares[..., heard], spins.shape[1] // pieces + 1
        for left in range(0, spins.shape[1], width):
            sums[..., left : left + width] = shares @ spins[heard, left : left + width].astype(float)
    return sums
