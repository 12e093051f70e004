"""What the pixel editor's tools do to a drawing."""

import numpy as np

from hopfield_gui.core.glyphs import Pixels

GridCell = tuple[int, int]


def brush_box(cell: GridCell, size: int) -> tuple[slice, slice]:
    """The square under the brush, cut off at the grid's top and left."""
    top, left = (place - (size - 1) // 2 for place in cell)
    return slice(max(top, 0), max(top + size, 0)), slice(max(left, 0), max(left + size, 0))


def stroked(pixels: Pixels, start: GridCell, end: GridCell, size: int, ink: bool) -> Pixels:
    """A line with no gaps, however far apart its ends are. They may lie outside the grid."""
    result = pixels.copy()
    length = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    for row, column in np.rint(np.linspace(start, end, length + 1)).astype(int).tolist():
        result[brush_box((row, column), size)] = ink
    return result


def shifted(pixels: Pixels, down: int, right: int) -> Pixels:
    """What leaves one edge comes back at the other, so that shifting back loses nothing."""
    return np.roll(pixels, (down, right), axis=(0, 1))
