"""The grid that all print is brought to, and its half-size, blurred twin.

Pictures here are (columns, rows), so that a window of a line is one run of memory.
The fine grid holds what is stored and shown. The search runs on the coarse one, which is quicker and
forgives small differences of shape.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

GreyLevels = NDArray[np.floating]
"""Ink as a grey level: 0 is paper and 1 is ink."""

Level = TypeVar("Level", bound=np.generic)

ROWS = 60
COLUMNS = 72
BASELINE = 46
X_HEIGHT = 24
CAP_HEIGHT = 33

COARSE_ROWS = ROWS // 2
COARSE_COLUMNS = COLUMNS // 2
BLUR = 1.7
BLUR_DOWN = 1.25
"""In fine pixels. Faces differ most sideways, while dots and bars need detail up and down."""


def sampling(centres: ArrayLike, size: int, blur: float = BLUR) -> GreyLevels:
    """(centres, size): Gaussian weights that sample a row of pixels, pixel i being centred on i + ½."""
    distances = np.asarray(centres)[:, None] - (np.arange(size) + 0.5)
    weights = np.exp(-0.5 * (distances / blur) ** 2) / (blur * np.sqrt(2 * np.pi))
    return np.where(weights > 1e-4, weights, 0).astype(np.float32)


HALVE_ROWS = sampling(2 * np.arange(COARSE_ROWS) + 1, ROWS, BLUR_DOWN).T


def blurred(strip: GreyLevels) -> GreyLevels:
    """A line of (columns, ROWS) as (columns, COARSE_ROWS). Every second column is the coarse grid."""
    taps = sampling([6], 12)[0]
    padded = np.pad(strip @ HALVE_ROWS, ((5, 6), (0, 0)))
    return np.lib.stride_tricks.sliding_window_view(padded, len(taps), axis=0) @ taps


def windows(strip: NDArray[Level], starts: ArrayLike, width: int) -> NDArray[Level]:
    """(starts, width, rows): pieces of a line, with paper beyond its ends."""
    columns = np.asarray(starts, int)[:, None] + np.arange(width)
    inside = (columns >= 0) & (columns < len(strip))
    pieces = strip.take(columns, axis=0, mode="clip")
    pieces[~inside] = 0
    return pieces


def sampled(levels: GreyLevels, xs: GreyLevels, ys: GreyLevels) -> GreyLevels:
    """(columns, rows): the (height, width) `levels` at xs[column], ys[column, row], with paper around them.

    It is bilinear. A column has one x, so this is several times quicker than a general resampling.
    """
    height, width = levels.shape
    roomy = np.zeros((width + 3, height + 3), np.float32)
    roomy[1:-2, 1:-2] = levels.T
    across, down = (xs + 1).clip(0, width + 1), (ys + 1).astype(np.float32).clip(0, height + 1)
    column, row = across.astype(np.intp), down.astype(np.int32)
    left = roomy[column]
    columns = (left + (roomy[column + 1] - left) * (across - column).astype(np.float32)[:, None]).ravel()
    places = row + (height + 3) * np.arange(len(xs))[:, None]
    upper = columns.take(places)
    return upper + (columns[1:].take(places) - upper) * (down - row.astype(np.float32))
