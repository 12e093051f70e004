"""Curved arrows between boxes, for graphs."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF


def curve(start: QPointF, end: QPointF, bend: float = 0) -> QPainterPath:
    """Its middle is pulled `bend` pixels to the left, so that the two ways between two points part."""
    normal = QLineF(start, end).normalVector().unitVector()
    path = QPainterPath(start)
    path.quadTo((start + end) / 2 + QPointF(normal.dx(), normal.dy()) * 2 * bend, end)
    return path


def draw_arrow(painter: QPainter, path: QPainterPath, pen: QPen, target: QRectF, head: float) -> None:
    """The head stands where the path enters `target`."""
    painter.strokePath(path, pen)
    outside, inside = 0.0, 1.0
    for _ in range(10):
        middle = (outside + inside) / 2
        outside, inside = (
            (outside, middle) if target.contains(path.pointAtPercent(middle)) else (middle, inside)
        )
    tip, angle = path.pointAtPercent(outside), math.radians(path.angleAtPercent(outside))
    barbs = [tip - QPointF(math.cos(angle + turn), -math.sin(angle + turn)) * head for turn in (-0.4, 0.4)]
    point = QPainterPath()
    point.addPolygon(QPolygonF([tip, *barbs]))
    painter.fillPath(point, pen.color())


def box_around(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
