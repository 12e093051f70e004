"""Curves with confidence intervals, a legend, landmarks and the theory. It paints on anything."""

from itertools import pairwise
from math import cos, pi, sin

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from hopfield_gui.core.numbers import level_text, number_text
from hopfield_gui.experiments.figures import Cell, Column, Figure
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.axes import Axes, Scale
from hopfield_gui.gui.widgets.writing import LEFT, write, write_upwards

# The corners and the turn of each marker, so that curves differ by more than colour.
_MARKERS = ((16, 0), (4, 1 / 8), (3, 0), (4, 0), (3, 1 / 2), (5, 0), (3, 1 / 4), (3, 3 / 4), (6, 0))
_PLACES_FOR_A_NAME = 12


def paint_curves(painter: QPainter, area: QRectF, figure: Figure) -> dict[Cell, QRectF]:
    """Returns where each point lies."""
    line = painter.fontMetrics().height()
    area = area.adjusted(0, _paint_legend(painter, area, figure), 0, 0)
    axes = Axes(painter, area, *_scales(figure))
    _paint_marks(painter, axes, figure)
    for theory in figure.theory:
        painter.setPen(_theory_pen(line))
        painter.drawPolyline(axes.polyline(*zip(*theory.curve, strict=True)))
    spots: dict[Cell, QRectF] = {}
    count = len(figure.columns)
    # Curves stand a little apart, or one would hide another wherever both are at 0 or 100%.
    # Beside a theory they must not, or they would seem to miss it.
    apart = 0 if figure.theory else min(line / 3, axes.plot.width() / 40 / count)
    for number, column in enumerate(figure.columns):
        centres = {}
        painter.setPen(QPen(faded(_colour(column), 0.55), line / 14))
        for row, x in enumerate(figure.xs):
            if point := figure.points.get((row, number)):
                across = axes.x(x) + apart * (number - (count - 1) / 2)
                centres[row] = QPointF(across, axes.y(point.value))
                if point.interval:
                    low, high = map(axes.y, point.interval)
                    caps = [QLineF(across - line / 7, end, across + line / 7, end) for end in (low, high)]
                    painter.drawLines([QLineF(across, low, across, high), *caps])
        _paint_curve(painter, column, list(centres.values()), list(centres.values()))
        reach = QPointF(line, line) / 2
        spots |= {(row, number): QRectF(centre - reach, centre + reach) for row, centre in centres.items()}
    return spots


def _scales(figure: Figure) -> tuple[Scale, Scale]:
    xs = [0, *figure.xs, *(x for x, _ in figure.marks)]
    width = max(xs) or 1
    low, high = figure.y_range
    room = (high - low) * 0.03
    return (
        Scale(-0.03 * width, 1.03 * width, figure.row_title, level_text if figure.x_percent else number_text),
        Scale(low - room, high + room, figure.column_title, level_text if figure.percent else number_text),
    )


def _colour(column: Column) -> str:
    return theme().series[column.colour % len(theme().series)]


def _theory_pen(line: float) -> QPen:
    return QPen(QColor(theme().text), line / 12, Qt.PenStyle.DashDotLine)


def _paint_curve(painter: QPainter, column: Column, path: list[QPointF], markers: list[QPointF]) -> None:
    line, colour = painter.fontMetrics().height(), QColor(_colour(column))
    painter.setPen(QPen(colour, line / 9, Qt.PenStyle.DashLine if column.dashed else Qt.PenStyle.SolidLine))
    painter.drawPolyline(QPolygonF(path))
    corners, turn = _MARKERS[column.colour % len(_MARKERS)]
    radius = line * (0.2 + 0.25 / corners)
    angles = [2 * pi * (turn + k / corners) for k in range(corners)]
    shape = QPolygonF([QPointF(radius * sin(angle), -radius * cos(angle)) for angle in angles])
    painter.setPen(QPen(colour, line / 12))
    painter.setBrush(QColor(theme().card) if column.dashed else colour)
    for centre in markers:
        painter.drawPolygon(shape.translated(centre))
    painter.setBrush(Qt.BrushStyle.NoBrush)


def _paint_legend(painter: QPainter, area: QRectF, figure: Figure) -> float:
    """Above the plot, where it hides no data. Returns its height."""
    metrics = painter.fontMetrics()
    line, x, y = metrics.height(), area.left(), area.top()
    titles = [column.title for column in figure.columns] + [theory.title for theory in figure.theory]
    for number, title in enumerate(titles):
        width = min(metrics.horizontalAdvance(title) + 2.4 * line, area.width())
        if x > area.left() and x + width > area.right():
            x, y = area.left(), y + line * 1.1
        start, end = QPointF(x, y + line / 2), QPointF(x + 2 * line, y + line / 2)
        if number < len(figure.columns):
            _paint_curve(painter, figure.columns[number], [start, end], [(start + end) / 2])
        else:
            painter.setPen(_theory_pen(line))
            painter.drawLine(start, end)
        write(painter, QRectF(x + 2.3 * line, y, width - 2.3 * line, line), title, theme().text, LEFT)
        x += width + line
    return y + line * 1.2 - area.top()


def _paint_marks(painter: QPainter, axes: Axes, figure: Figure) -> None:
    """Names stand left and right of their lines in turn, since two marks lie very close."""
    metrics, plot = painter.fontMetrics(), axes.plot
    line, data = metrics.height(), _data_boxes(axes, figure, metrics.height() / 3) if figure.marks else []
    for number, (x, name) in enumerate(figure.marks):
        painter.setPen(QPen(QColor(theme().muted), 1, Qt.PenStyle.DotLine))
        painter.drawLine(QLineF(axes.x(x), plot.top(), axes.x(x), plot.bottom()))
        left, length = axes.x(x) + (1 if number % 2 else -line - 1), metrics.horizontalAdvance(name)
        # Each slides along its line to where it covers the least.
        tops = np.linspace(plot.bottom() - length - line / 2, plot.top(), _PLACES_FOR_A_NAME).tolist()
        boxes = (QRectF(left, top, line, length) for top in tops)
        near = [*filter(QRectF(left, plot.top(), line, plot.height()).intersects, data)]
        box = min(boxes, key=lambda box: sum(map(box.intersects, near)))
        write_upwards(painter, box, name, theme().muted, LEFT)


def _data_boxes(axes: Axes, figure: Figure, room: float) -> list[QRectF]:
    """Small boxes along every bar and curve."""
    strokes = [stroke for theory in figure.theory for stroke in pairwise(theory.curve)]
    for (row, column), point in figure.points.items():
        x = figure.xs[row]
        if point.interval:
            strokes.append(((x, point.interval[0]), (x, point.interval[1])))
        if before := figure.points.get((row - 1, column)):
            strokes.append(((figure.xs[row - 1], before.value or 0), (x, point.value or 0)))
    boxes = []
    for stroke in (QLineF(axes.point(*start), axes.point(*end)) for start, end in strokes):
        steps = int(stroke.length() / (2 * room)) + 1
        centres = (stroke.pointAt(step / steps) for step in range(steps + 1))
        boxes += [QRectF(centre.x() - room, centre.y() - room, 2 * room, 2 * room) for centre in centres]
    return boxes
