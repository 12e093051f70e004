"""Measuring, thinning and thickening pen strokes."""

from functools import cache

import numpy as np

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.formats.images.geometry import TOUCHING, ink_box

# A neighbour's bit in a pixel's code, anticlockwise from the east.
_NEIGHBOUR_BITS = np.array([[8, 4, 2], [16, 0, 1], [32, 64, 128]], np.uint8)


def outline_length(ink: Pixels) -> int:
    framed = np.pad(ink, 1)
    return int(np.count_nonzero(np.diff(framed, axis=0)) + np.count_nonzero(np.diff(framed, axis=1)))


def pen_width(ink: Pixels) -> float:
    """2 × area / outline: the width of a long stroke."""
    return 2 * np.count_nonzero(ink) / outline_length(ink)


def tangle(ink: Pixels) -> float:
    """The ink's outline over its box's: 1 for I, about 2 for B or W, 3 or more for a scrawl."""
    return outline_length(ink) / (2 * sum(ink[ink_box(ink)].shape)) if ink.any() else 0.0


def solidity(ink: Pixels) -> float:
    """The pen's width over the ink's longer side: about 0.1 for writing, 0.4 for a blot."""
    return pen_width(ink) / max(ink[ink_box(ink)].shape)


def thickest(ink: Pixels) -> float:
    """The widest disc inside the ink, over its longer side: about 0.15 for writing, 0.3 for a clot."""
    from scipy import ndimage

    return float(2 * ndimage.distance_transform_edt(np.pad(ink, 1)).max() / max(ink[ink_box(ink)].shape))


def hairlines(ink: Pixels) -> float:
    """The share of the ink that is only one pixel wide."""
    from scipy import ndimage

    return 1 - np.count_nonzero(ndimage.binary_opening(ink, np.ones((2, 2)))) / np.count_nonzero(ink)


def junctions(ink: Pixels) -> int:
    """The places where centre lines meet or cross: none in C, two in A."""
    from scipy import ndimage

    lines = centre_lines(ink)
    forks = lines & (ndimage.correlate(lines.astype(np.uint8), TOUCHING, mode="constant") > 3)
    return int(ndimage.label(forks, TOUCHING)[1])


def centre_lines(ink: Pixels) -> Pixels:
    """The strokes peeled to one pixel (the two-pass thinning of Guo and Hall)."""
    from scipy import ndimage

    lines, before = ink.copy(), -1
    while before != (before := int(np.count_nonzero(lines))):
        for removable in _peeling_tables():
            lines &= ~removable[ndimage.correlate(lines.astype(np.uint8), _NEIGHBOUR_BITS, mode="constant")]
    return lines


@cache
def _peeling_tables() -> Pixels:
    """(2, 256): whether each pass may remove a pixel, by the code of its eight neighbours."""
    bits = (np.arange(256) >> np.arange(8)[:, None] & 1).astype(bool)
    sides, corners = bits[::2], bits[1::2]
    next_sides = np.roll(sides, -1, axis=0)
    joins_nothing = (~sides & (corners | next_sides)).sum(axis=0) == 1
    thickness = np.minimum((sides | corners).sum(axis=0), (corners | next_sides).sum(axis=0))
    facing = [~((bits[k + 1] | bits[k + 2] | ~bits[k - 1]) & bits[k]) for k in (0, 4)]
    return joins_nothing & (thickness >= 2) & (thickness <= 3) & np.array(facing)


def thickened(ink: Pixels, radius: int) -> Pixels:
    """Every stroke widened to at least 2 × radius + 1. Wider ones stay: thinning them loses their shape."""
    from scipy import ndimage

    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return ink | ndimage.binary_dilation(centre_lines(ink), x * x + y * y <= radius * radius)
