"""Curved arrows between boxes, and the wires of a network."""

import math
from contextlib import nullcontext

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from hopfield_gui.gui.base.theme import paper_theme, theme


def curve(start: QPointF, end: QPointF, bend: float = 0) -> QPainterPath:
    """Its middle is pulled `bend` pixels to the left, so that the two ways between two points part."""
    normal = QLineF(start, end).normalVector().unitVector()
    path = QPainterPath(start)
    path.quadTo((start + end) / 2 + QPointF(normal.dx(), normal.dy()) * 2 * bend, end)
    return path


def draw_arrow(painter: QPainter, path: QPainterPath, pen: QPen, target: QRectF, head: float) -> None:
    """The head stands where the path enters `target`."""
    painter.strokePath(path, pen)
    point = QPainterPath()
    point.addPolygon(_barbed(entry(path, target, head)))
    painter.fillPath(point, pen.color())


def entry(path: QPainterPath, target: QRectF, length: float) -> QLineF:
    """The last stretch of the path before it enters `target`."""
    outside, inside = 0.0, 1.0
    for _ in range(10):
        middle = (outside + inside) / 2
        outside, inside = (
            (outside, middle) if target.contains(path.pointAtPercent(middle)) else (middle, inside)
        )
    tip, angle = path.pointAtPercent(outside), math.radians(path.angleAtPercent(outside))
    return QLineF(tip - QPointF(math.cos(angle), -math.sin(angle)) * length, tip)


def link_pen(weight: float, width: float, *, on_paper: bool = False) -> QPen:
    """Solid for a positive weight and dashed for a negative one, so that colour is not the only sign."""
    with paper_theme() if on_paper else nullcontext():
        pen = QPen(QColor(theme().sign(weight)), width)
    if weight < 0:
        pen.setStyle(Qt.PenStyle.DashLine)
    return pen


def paint_vote(painter: QPainter, end: QLineF, pen: QPen, vote: float) -> None:
    """A wire's last stretch: an arrowhead of ink or of paper, or a bare line if it carries no vote."""
    painter.setPen(QPen(pen.color(), end.length() / 9))
    painter.setBrush(QColor(theme().ink if vote > 0 else theme().paper))
    if vote:
        painter.drawPolygon(_barbed(end))
    else:
        painter.drawLine(end)


def _barbed(shaft: QLineF) -> QPolygonF:
    barb = QPointF(shaft.dy(), -shaft.dx()) * 0.4
    return QPolygonF([shaft.p2(), shaft.p1() + barb, shaft.p1() - barb])


def box_around(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
