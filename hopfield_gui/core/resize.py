"""Moving a glyph or a picture to another grid."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.glyphs import Floats, Pixels


def resize_pixels(pixels: Pixels, shape: tuple[int, int]) -> Pixels:
    """Stretch (..., height, width) to `shape`. A new pixel is ink if ink covers about half of it."""
    if pixels.shape[-2:] == shape:
        return pixels
    coverage = _overlaps(shape[0], pixels.shape[-2]) @ pixels @ _overlaps(shape[1], pixels.shape[-1]).T
    # Measured against each glyph's darkest cell, so that shrinking never wipes out a thin drawing.
    return coverage > 0.45 * coverage.max(axis=(-2, -1), keepdims=True)


def cropped_to_fill(levels: NDArray[Any], shape: tuple[int, int]) -> Floats:
    """The largest middle part of (..., height, width) that has the proportions of `shape`, scaled to it."""
    height, width = levels.shape[-2:]
    scale = min(height / shape[0], width / shape[1])
    down, across = (
        _overlaps(new, old, (old - new * scale) / 2) for new, old in ((shape[0], height), (shape[1], width))
    )
    return down @ levels @ across.T


def recentre(pixels: Pixels, shape: tuple[int, ...]) -> Pixels:
    """Put (..., height, width) in the middle of a grid of `shape`, adding or cutting margins."""
    moved = np.zeros(pixels.shape[:-2] + shape, bool)
    height, width = np.minimum(pixels.shape[-2:], shape)

    def middle(array: Pixels) -> Pixels:
        top, left = (array.shape[-2] - height) // 2, (array.shape[-1] - width) // 2
        return array[..., top : top + height, left : left + width]

    middle(moved)[...] = middle(pixels)
    return moved


def _overlaps(new: int, old: int, margin: float = 0) -> Floats:
    """(new, old): the share of each new cell that each old cell covers, with a `margin` cut off each end."""
    edges = np.linspace(margin, old - margin, new + 1, dtype=np.float32)[:, None]
    return np.diff(np.clip(edges - np.arange(old, dtype=np.float32), 0, 1), axis=0) * (
        new / (old - 2 * margin)
    )
