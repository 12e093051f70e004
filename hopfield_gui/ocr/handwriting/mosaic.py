"""A fitted drawing as one binary pattern: its ink in the middle, and around it its edges by direction.

Two hands seldom put ink on the same pixels, but they do put like edges in like places. Each of the eight
outer tiles is a blurred map of the edges that face its way. It is halftoned, so that the count of pixels
in which two patterns differ, which is all that a network sees, measures how much their maps differ.
"""

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.language import translatable
from hopfield_gui.ocr.handwriting.fitting import SIDE

MAX_EXAMPLES = 5_000
TILE = 20
SHAPE = (3 * TILE, 3 * TILE)
MIDDLE = np.s_[TILE : 2 * TILE, TILE : 2 * TILE]
CAPTION = translatable(
    "The fitted drawing is in the middle; each tile around it shows the edges facing that way."
)


def _blur(size: int, sigma: float) -> Floats:
    """(size, SIDE) Gaussian weights that also resample to `size`."""
    centres = (np.arange(size)[:, None] + 0.5) * SIDE / size - 0.5
    weights = np.exp(-0.5 * ((centres - np.arange(SIDE)) / sigma) ** 2)
    return (weights / weights.sum(axis=1).max()).astype(np.float32)


_SMOOTH, _SPREAD, _SHRINK = _blur(SIDE, 1.3), _blur(TILE, 3.8), _blur(TILE, 0.8)
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])
_HALFTONE = 0.3 + 1.9 * (np.tile(_BAYER, (TILE // 4, TILE // 4)) + 0.5) / 16
# The way that each outer tile faces, in reading order, in eighths of a turn clockwise from the east.
_FACING = np.array([5, 6, 7, 4, 0, 3, 2, 1], np.float32)[:, None, None]


def check_examples(count: int) -> None:
    if count > MAX_EXAMPLES:
        raise InputError(
            "{count} examples of handwriting are past the limit of {limit}.", count=count, limit=MAX_EXAMPLES
        )


def mosaic(ink: Floats) -> Pixels:
    """The SHAPE pattern of a fitted drawing, which is (SIDE, SIDE) from 0 to 1."""
    if not ink.any():
        return np.zeros(SHAPE, bool)
    smooth = np.pad(_SMOOTH @ ink @ _SMOOTH.T, 1)
    down, across = smooth[2:, 1:-1] - smooth[:-2, 1:-1], smooth[1:-1, 2:] - smooth[1:-1, :-2]
    facing = np.arctan2(-down, -across) * (4 / np.pi)
    share = np.maximum(0, 1 - np.abs((facing - _FACING + 4) % 8 - 4) / 0.9)
    edges = _SPREAD @ (np.hypot(down, across) * share) @ _SPREAD.T
    # The root lets a short stroke, such as the tail of Q, count beside the long ones.
    outer = np.sqrt(edges / edges.mean()) > _HALFTONE
    tiles = np.insert(outer, 4, _SHRINK @ ink @ _SHRINK.T > 0.5, axis=0)
    return tiles.reshape(3, 3, TILE, TILE).swapaxes(1, 2).reshape(SHAPE)


def likeness(patterns: Pixels, cue: Pixels) -> Floats:
    """For each of (count, *SHAPE) patterns, 2 × ink in common / (its ink + the cue's), from 0 to 1."""
    theirs, mine = np.packbits(patterns.reshape(len(patterns), -1), axis=1), np.packbits(cue)
    total = np.bitwise_count(theirs).sum(axis=1) + np.count_nonzero(cue)
    return 2 * np.bitwise_count(theirs & mine).sum(axis=1) / np.maximum(total, 1)
