"""Signed numbers as shades from the negative colour through white to the positive."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from hopfield_gui.core.glyphs import Floats
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.widgets.pixels import Colours, paint_colours
from hopfield_gui.gui.widgets.writing import LEFT, RIGHT, write

_SHADES = 127
# In a larger matrix a few outliers would leave all the rest white.
_SMALL_MATRIX = 1000


def colour_limit(values: Floats) -> float:
    sizes = np.abs(values).ravel()
    sample = np.sort(sizes[:: sizes.size // 20_000 + 1])  # `np.quantile` would load numpy.ma at the launch.
    usual = sample[int(0.99 * len(sample))] if sizes.size > _SMALL_MATRIX else 0
    if usual and usual == sizes.min():
        return 2 * float(usual)  # a matrix of just ±1 would glare at full strength
    limit = float(usual if usual > 1e-9 else sizes.max())
    return limit if limit > 1e-9 else 1.0


def heat_colours(values: Floats, limit: float) -> Colours:
    shades = np.rint(np.clip(values / limit, -1, 1) * _SHADES).astype(np.intp) + _SHADES
    return _ramp(theme().negative, theme().positive)[shades]


def paint_colour_scale(painter: QPainter, area: QRectF, limit: float, *, signed: bool, clipped: bool) -> None:
    """A bar with its ends named. `clipped` says that some values lie beyond them."""
    low = ("≤" * clipped + number_text(-limit)) if signed else "0"
    high = "≥" * clipped + number_text(limit)
    left, right = (painter.fontMetrics().horizontalAdvance(text) + 5 for text in (low, high))
    if signed and left + right + area.height() > area.width():  # The high end then gives the size for both.
        low, left = "−", painter.fontMetrics().horizontalAdvance("−") + 5
    bar = area.adjusted(left, area.height() * 0.25, -right, -area.height() * 0.25)
    paint_colours(painter, bar, heat_colours(np.linspace(-1 if signed else 0, 1, 101)[None], 1))
    write(painter, area, low, theme().muted, LEFT)
    write(painter, area, high, theme().muted, RIGHT)


@cache
def _ramp(negative: str, positive: str) -> NDArray[np.uint32]:
    stops = [QColor(colour).rgb() for colour in (negative, "#ffffff", positive)]
    ramp = np.full(2 * _SHADES + 1, 0xFF000000, np.uint32)
    for shift in (0, 8, 16):
        channel = np.interp(np.linspace(0, 2, len(ramp)), (0, 1, 2), [stop >> shift & 255 for stop in stops])
        ramp |= np.rint(channel).astype(np.uint32) << shift
    return ramp
