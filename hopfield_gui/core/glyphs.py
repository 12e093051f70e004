"""Named pixel patterns on one grid, and the check that turns any array into pixels."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hopfield_gui.core.errors import InputError

Pixels = NDArray[np.bool_]
Floats = NDArray[np.floating]
Indices = NDArray[np.intp]

MAX_GRID_PIXELS = 250_000
MAX_GLYPHS = 10_000
MAX_TOTAL_PIXELS = 20_000_000


def check_size(count: int, pixels_each: int) -> None:
    """Refuse a set of glyphs past the stated limits. Call it before allocating them."""
    if pixels_each > MAX_GRID_PIXELS:
        raise InputError(
            "A glyph of {size} pixels is past the limit of {limit}.", size=pixels_each, limit=MAX_GRID_PIXELS
        )
    if count > MAX_GLYPHS:
        raise InputError("{count} glyphs are past the limit of {limit}.", count=count, limit=MAX_GLYPHS)
    if count * pixels_each > MAX_TOTAL_PIXELS:
        raise InputError(
            "The glyphs have {size} pixels in all, past the limit of {limit}.",
            size=count * pixels_each,
            limit=MAX_TOTAL_PIXELS,
        )


def as_pixels(values: ArrayLike) -> Pixels:
    """A new bool array from bool, 0/1 or -1/+1 values of any numeric type."""
    try:
        # In one memory order, since the order of a sum decides its rounding.
        array = np.asarray(values, order="C")
        if array.dtype == object:  # As a table of mixed columns gives them.
            array = np.asarray(array.tolist())
    except ValueError as error:
        raise InputError("The patterns or their rows differ in size.") from error
    if array.dtype == bool:
        return array.copy()
    if array.dtype.kind not in "iuf":
        raise InputError("Pixels must be numbers: 0 and 1, or -1 and +1.")
    ink = array == 1
    paper = array.size - np.count_nonzero(ink)
    if np.count_nonzero(array == -1) == paper or np.count_nonzero(array == 0) == paper:
        return ink
    if np.isnan(array).any():
        raise InputError("A pixel is NaN (not a number).")
    strays = array[~np.isin(array, (-1, 0, 1))]
    if strays.size:
        raise InputError("A pixel is {value}; use 0 and 1, or -1 and +1.", value=f"{strays[0]:g}")
    raise InputError("The pixels mix -1, 0 and 1; use 0 and 1, or -1 and +1.")


def read_only(pixels: Pixels) -> Pixels:
    pixels.flags.writeable = False
    return pixels


def size_text(shape: tuple[int, ...]) -> str:
    """An array's (height, width) as people write it: width×height."""
    return "×".join(str(side) for side in reversed(shape))


@dataclass(frozen=True, eq=False, init=False)
class Glyphs:
    """`pixels` is read-only bool, (count, height, width), True for ink. Labels may repeat."""

    pixels: Pixels
    labels: tuple[str, ...]

    def __init__(self, pixels: ArrayLike, labels: Iterable[object] | None = None) -> None:
        """Without labels, the glyphs are numbered from 1."""
        checked = as_pixels(pixels)
        if checked.ndim != 3 or 0 in checked.shape[1:]:
            raise InputError("Glyphs must have the shape (count, height, width).")
        check_size(len(checked), checked.shape[1] * checked.shape[2])
        names = tuple(map(str, range(1, len(checked) + 1) if labels is None else labels))
        if len(names) != len(checked):
            raise InputError("Labels: {labels}, but glyphs: {count}.", labels=len(names), count=len(checked))
        object.__setattr__(self, "pixels", read_only(checked))
        object.__setattr__(self, "labels", names)

    @property
    def shape(self) -> tuple[int, int]:
        """The grid, as (height, width)."""
        return self.pixels.shape[1], self.pixels.shape[2]

    def __len__(self) -> int:
        return len(self.labels)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Glyphs)
            and self.labels == other.labels
            and np.array_equal(self.pixels, other.pixels)
        )


class ComparedByValue:
    """Equality for dataclasses that hold arrays."""

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        pairs = ((getattr(self, f.name), getattr(other, f.name)) for f in fields(self))  # type: ignore[arg-type]
        return all(
            a is b or (np.array_equal(a, b) if np.ndarray in (type(a), type(b)) else a == b) for a, b in pairs
        )


@dataclass(frozen=True, eq=False)
class Glyph(ComparedByValue):
    label: str
    pixels: Pixels
