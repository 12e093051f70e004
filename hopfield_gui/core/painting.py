"""What the pixel editor's tools do to a drawing."""

import numpy as np

from hopfield_gui.core.glyphs import Indices, Pixels

GridCell = tuple[int, int]


def brush_box(cell: GridCell, size: int) -> tuple[slice, slice]:
    """The square under the brush, cut off at the grid's top and left."""
    top, left = (place - (size - 1) // 2 for place in cell)
    return slice(max(top, 0), max(top + size, 0)), slice(max(left, 0), max(left + size, 0))


def stroked(pixels: Pixels, start: GridCell, end: GridCell, size: int, ink: bool) -> Pixels:
    """A line with no gaps, however far apart its ends are. They may lie outside the grid."""
    result = pixels.copy()
    for row, column in _line(start, end).tolist():
        result[brush_box((row, column), size)] = ink
    return result


def penned(pixels: Pixels, start: GridCell, end: GridCell, size: int, ink: bool) -> Pixels:
    """Like `stroked`, with a round nib of an odd `size`."""
    result, offsets = pixels.copy(), np.argwhere(np.ones((size, size))) - size // 2
    cells = (_line(start, end)[:, None] + offsets[np.hypot(*offsets.T) <= size / 2]).reshape(-1, 2)
    result[tuple(cells[((cells >= 0) & (cells < pixels.shape)).all(axis=1)].T)] = ink
    return result


def _line(start: GridCell, end: GridCell) -> Indices:
    length = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    return np.rint(np.linspace(start, end, length + 1)).astype(np.intp)


def shifted(pixels: Pixels, down: int, right: int) -> Pixels:
    """What leaves one edge comes back at the other, so that shifting back loses nothing."""
    return np.roll(pixels, (down, right), axis=(0, 1))
