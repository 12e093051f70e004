"""Curves with confidence intervals, a legend, landmarks and the theory. It paints on anything."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import cos, pi, sin

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from hopfield_gui.core.numbers import level_text, number_text
from hopfield_gui.experiments.figures import Cell, Column, Figure, Theory
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.axes import Axes, Scale
from hopfield_gui.gui.widgets.writing import LEFT, write, write_upwards

# The corners and the turn of each marker, so that curves differ by more than colour.
_MARKERS = ((16, 0), (4, 1 / 8), (3, 0), (4, 0), (3, 1 / 2), (5, 0), (3, 1 / 4), (3, 3 / 4), (6, 0))
_PLACES_FOR_A_NAME = 12
_ROOM = 0.03
_MOST_FOR_A_LEGEND = 0.3


def paint_curves(painter: QPainter, area: QRectF, figure: Figure) -> dict[Cell, QRectF]:
    """Returns where each point lies."""
    line = painter.fontMetrics().height()
    area = area.adjusted(0, _paint_legend(painter, area, figure), 0, 0)
    axes = Axes(painter, area, *_scales(figure))
    _paint_marks(painter, axes, figure)
    for theory in figure.theory:
        painter.setPen(_theory_pen(line, figure, theory))
        painter.drawPolyline([axes.point(*each) for each in theory.curve if _is_shown(axes, *each)])
    spots: dict[Cell, QRectF] = {}
    count = len(figure.columns)
    # Curves stand a little apart, or one would hide another wherever both are at 0 or 100%.
    # Beside a theory they must not, or they would seem to miss it.
    apart = 0 if figure.theory else min(line / 3, axes.plot.width() / 40 / count)
    if not figure.xs:
        apart = min(line, axes.plot.width() / len(figure.rows) / (count + 1))
    else:  # Nor may they stand so far apart that a point seems to belong to the next x.
        gaps = (axes.x(right) - axes.x(left) for left, right in pairwise(figure.xs) if left < right)
        apart = min([apart, *(gap / 3 / count for gap in gaps)])
    for number, column in enumerate(figure.columns):
        centres = {}
        painter.setPen(QPen(faded(_colour(column), 0.55), line / 14))
        for row, x in enumerate(figure.xs or range(len(figure.rows))):
            point = figure.points.get((row, number))
            if point and point.value is not None and _is_shown(axes, x, point.value):
                across = axes.x(x) + apart * (number - (count - 1) / 2)
                centres[row] = QPointF(across, axes.y(point.value))
                if point.interval:
                    low, high = map(axes.y, point.interval)
                    caps = [QLineF(across - line / 7, end, across + line / 7, end) for end in (low, high)]
                    painter.drawLines([QLineF(across, low, across, high), *caps])
        markers = list(centres.values())
        crowded = len(markers) * line / 2 > axes.plot.width()
        _paint_curve(painter, column, markers if figure.xs else [], [] if crowded else markers)
        reach = QPointF(line, line) / 2
        spots |= {(row, number): QRectF(centre - reach, centre + reach) for row, centre in centres.items()}
    return spots


def _scales(figure: Figure) -> tuple[Scale, Scale]:
    x_text, y_text = (
        level_text if percent else number_text for percent in (figure.x_percent, figure.percent)
    )
    x = Scale.of_names(figure.rows, figure.row_title)
    if figure.xs:
        xs = [0, *figure.xs, *(x for x, _ in figure.marks)]
        whole = all(float(each).is_integer() for each in figure.xs) and not figure.x_percent
        x = replace(_scale(xs, figure.row_title, x_text, log=figure.log_x), whole=whole)
    ys = [*figure.y_range, *(point.value or 0 for point in figure.points.values() if figure.log_y)]
    return x, _scale(ys, figure.column_title, y_text, log=figure.log_y)


def _scale(values: Sequence[float], title: str, text: Callable[[float], str], *, log: bool) -> Scale:
    if log and (positive := [value for value in values if value > 0]):
        low, high = min(positive), max(positive)
        room = max((high / low) ** _ROOM, 1.1)
        return Scale(low / room, high * room, title, text, log=True)
    low, high = min(values), max(values)
    room = (high - low or 1) * _ROOM
    return Scale(low - room, high + room, title, text)


def _is_shown(axes: Axes, x: float, y: float) -> bool:
    """A log scale has no place for 0."""
    return all(not scale.log or value >= scale.low for scale, value in ((axes.x_scale, x), (axes.y_scale, y)))


def _colour(column: Column) -> str:
    return theme().series[column.colour % len(theme().series)]


def _theory_pen(line: float, figure: Figure, theory: Theory) -> QPen:
    """One of several takes the colour of its curve."""
    own = None if theory.column is None or len(figure.theory) == 1 else figure.columns[theory.column]
    return QPen(QColor(_colour(own) if own else theme().text), line / 12, Qt.PenStyle.DashDotLine)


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
        if y > area.top() + area.height() * _MOST_FOR_A_LEGEND:
            write(painter, QRectF(x, y, 2 * line, line), "…", theme().text, LEFT)
            break
        width = min(metrics.horizontalAdvance(title) + 2.4 * line, area.width())
        if x > area.left() and x + width > area.right():
            x, y = area.left(), y + line * 1.1
        start, end = QPointF(x, y + line / 2), QPointF(x + 2 * line, y + line / 2)
        if number < len(figure.columns):
            _paint_curve(painter, figure.columns[number], [start, end], [(start + end) / 2])
        else:
            painter.setPen(_theory_pen(line, figure, figure.theory[number - len(figure.columns)]))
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
        x = figure.xs[row] if figure.xs else row
        if point.interval:
            strokes.append(((x, point.interval[0]), (x, point.interval[1])))
        if figure.xs and (before := figure.points.get((row - 1, column))):
            strokes.append(((figure.xs[row - 1], before.value or 0), (x, point.value or 0)))
    boxes = []
    for stroke in (QLineF(axes.point(*start), axes.point(*end)) for start, end in strokes):
        steps = int(stroke.length() / (2 * room)) + 1
        centres = (stroke.pointAt(step / steps) for step in range(steps + 1))
        boxes += [QRectF(centre.x() - room, centre.y() - room, 2 * room, 2 * room) for centre in centres]
    return boxes
