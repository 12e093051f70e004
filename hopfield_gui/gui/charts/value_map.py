"""A heat map of a measure against two settings, with its colour scale and theory. It paints on anything."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hopfield_gui.core.glyphs import Floats
from hopfield_gui.experiments.figures import Cell, Figure
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.axes import Axes, Scale
from hopfield_gui.gui.widgets.writing import LEFT, RIGHT, write

_SHADES = 40
_BAR_LINES = 7
_DEEPEST = 0.85


def paint_map(painter: QPainter, area: QRectF, figure: Figure) -> dict[Cell, QRectF]:
    """Each value tried gets a cell of one size, however the values are spaced. Returns where each lies."""
    line = painter.fontMetrics().height()
    _paint_legend(painter, QRectF(area.left(), area.top(), area.width(), line), figure)
    across = Scale.of_names([name.partition(" (")[0] for name in figure.rows], figure.row_title)
    up = Scale.of_names([column.title for column in figure.columns], figure.column_title)
    axes = Axes(painter, area.adjusted(0, 1.2 * line, 0, 0), across, up)
    spots = {}
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for (row, column), point in figure.points.items():
        box = spots[row, column] = QRectF(
            axes.point(row - 0.5, column + 0.5), axes.point(row + 0.5, column - 0.5)
        )
        painter.fillRect(box, QColor(theme().card))
        painter.fillRect(box, _shade(figure, point.value or 0))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setClipRect(axes.plot)
    painter.setPen(_theory_pen(line))
    for theory in figure.theory if len(figure.xs) > 1 < len(figure.ys) else ():
        xs, ys = np.transpose(theory.curve)
        painter.drawPolyline(axes.polyline(_places(xs, figure.xs), _places(ys, figure.ys)))
    painter.restore()
    return spots


def _places(values: Floats, tried: Sequence[float]) -> Floats:
    """In cells, going on evenly past both ends."""
    far = len(tried)
    known = [tried[0] - far * (tried[1] - tried[0]), *tried, tried[-1] + far * (tried[-1] - tried[-2])]
    return np.interp(values, known, [-far, *range(far), 2 * far - 1])


def _shade(figure: Figure, value: float) -> QColor:
    strength = min(abs(value) / max(map(abs, figure.y_range)), 1)
    return faded(theme().accent if value >= 0 else theme().negative, 0.03 + _DEEPEST * strength)


def _theory_pen(line: float) -> QPen:
    return QPen(QColor(theme().text), line / 8, Qt.PenStyle.DashLine)


def _paint_legend(painter: QPainter, area: QRectF, figure: Figure) -> None:
    line, advance = area.height(), painter.fontMetrics().horizontalAdvance
    low, high = figure.y_range
    ends = figure.value_text(low), figure.value_text(high)
    whole = QRectF(area.left(), area.top(), (_BAR_LINES + 1) * line + sum(map(advance, ends)), line)
    write(painter, whole, ends[0], theme().text, LEFT)
    write(painter, whole, ends[1], theme().text, RIGHT)
    width = _BAR_LINES * line / _SHADES
    for k, value in enumerate(np.linspace(low, high, _SHADES).tolist()):
        left = whole.left() + advance(ends[0]) + line / 2 + k * width
        painter.fillRect(QRectF(left, area.top() + line / 5, width, 0.6 * line), _shade(figure, value))
    for theory in figure.theory[:1]:
        left, middle = whole.right() + line, area.center().y()
        painter.setPen(_theory_pen(line))
        painter.drawLine(QLineF(left, middle, left + 2 * line, middle))
        write(
            painter, area.adjusted(left + 2.3 * line - area.left(), 0, 0, 0), theory.title, theme().text, LEFT
        )
