"""Repeatable damage to a cue."""

from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import GREY_SHARE, Pixels, as_pixels
from hopfield_gui.core.kinds import COLOUR, GREY, SOUND, PatternKind, Values, find_kind, kind_of
from hopfield_gui.core.scalars import plain
from hopfield_gui.core.seeds import Stream, random_stream


class Part(StrEnum):
    """The part of a cue that is hidden."""

    NONE = "none"
    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"
    MIDDLE = "middle"


def check_noise(share: float) -> float:
    share = plain(share)
    if not isinstance(share, int | float) or not 0 <= share <= 1:
        raise InputError("Noise is a share from 0 to 1 (0.2 for 20%), not {share}.", share=share)
    return share


def flip_count(share: float, pixel_count: int) -> int:
    return round(share * pixel_count)


def add_noise(pixels: ArrayLike, share: float, seed: int = 0, *, kind: str | None = None) -> Values:
    """A copy with exactly round(share × size) different neurons flipped.

    With the same seed, a larger share flips the same ones and more. A photograph's levels or a clip's samples
    come back as such, with the neurons that code them flipped. `kind` settles any doubt about the array.
    """
    if own := (_plain_kind(pixels) if kind is None else find_kind(kind)):
        return own.decode(add_noise(own.encode(pixels), share, seed))
    share, noisy = check_noise(share), as_pixels(pixels)
    order = random_stream(seed, Stream.NOISE).permutation(noisy.size)
    noisy.flat[order[: flip_count(share, noisy.size)]] ^= True
    return noisy


def _plain_kind(values: ArrayLike) -> PatternKind | None:
    """Of one of a set's `values`, unless it is ink."""
    if not isinstance(values, np.ndarray) or values.dtype == bool:
        return None
    if values.dtype == np.uint8 and values.ndim in (2, 3) and (values > 1).mean() > GREY_SHARE:
        return COLOUR if values.shape[2:] == (3,) else GREY
    is_row = values.dtype.kind == "f" and values.ndim == 1 and np.isfinite(values).all()
    return SOUND if is_row and (values % 1 != 0).mean() > GREY_SHARE else None


def cover_part(pixels: Pixels, part: Part, seed: int) -> Pixels:
    """Cover the part with random pixels, which the network cannot tell from real ones."""
    static = random_stream(seed, Stream.HIDING).random(pixels.shape) < 0.5
    mask = part_mask((pixels.shape[0], pixels.shape[1]), part)
    return np.where(kind_of(pixels).spread(mask), static, pixels)


def part_mask(shape: tuple[int, int], part: Part) -> Pixels:
    """True over half of the grid, or over the middle quarter."""
    height, width = shape
    regions = {
        Part.NONE: np.s_[:0, :0],
        Part.TOP: np.s_[: height // 2, :],
        Part.BOTTOM: np.s_[height - height // 2 :, :],
        Part.LEFT: np.s_[:, : width // 2],
        Part.RIGHT: np.s_[:, width - width // 2 :],
        Part.MIDDLE: np.s_[height // 4 : height - height // 4, width // 4 : width - width // 4],
    }
    mask = np.zeros(shape, bool)
    mask[regions[part]] = True
    return mask
