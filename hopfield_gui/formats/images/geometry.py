"""The edge, the inked box and the scaling of a picture, for glyphs and pages alike."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.glyphs import Pixels

TOUCHING = np.ones((3, 3), bool)
"""Pixels that meet at a side or a corner are one piece of ink."""


def rim(picture: NDArray[Any]) -> NDArray[Any]:
    """The pixels along the four sides, which are most often paper."""
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def ink_box(ink: Pixels) -> tuple[slice, slice]:
    """The smallest box around the ink, of which there must be some."""
    rows, columns = (np.flatnonzero(ink.any(axis=axis)).tolist() for axis in (1, 0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def resized(
    picture: NDArray[Any], shape: tuple[int, ...], how: Literal["NEAREST", "BOX", "BILINEAR", "BICUBIC"]
) -> NDArray[Any]:
    """Grey levels, uint8 or float32, scaled to (height, width)."""
    from PIL import Image

    size = max(shape[1], 1), max(shape[0], 1)
    return np.array(Image.fromarray(picture).resize(size, Image.Resampling[how]))
