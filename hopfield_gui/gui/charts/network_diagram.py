"""A network's diagram: a few units of each layer, with all their links."""

from itertools import combinations, pairwise, product
from math import cos, pi, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.widgets.formula import paint_formula
from hopfield_gui.gui.widgets.writing import BOTTOM, CENTRE, write, write_wrapped
from hopfield_gui.networks.topology import Layer, Topology

_RADIUS = 1.05
"""Of a unit, in lines of text."""


def paint_diagram(painter: QPainter, area: QRectF, topology: Topology) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    line, layers = painter.fontMetrics().height(), topology.layers
    radius, width, ring = _RADIUS * line, area.width() / len(layers), len(layers) == 1
    boxes = [QRectF(area.left() + k * width, area.top(), width, area.height()) for k in range(len(layers))]
    margin = (2.1 if topology.self_links else 1.05) * radius
    places = [
        (_ring if ring else _column)(
            box.adjusted(0, margin, 0, -margin - 1.5 * line), layer, topology.most_drawn
        )
        for box, layer in zip(boxes, layers, strict=True)
    ]
    units = [[place for number, place in layer if number] for layer in places]
    painter.setPen(QPen(QColor(theme().muted), 0.8))
    for before, after in pairwise(units):
        for start, end in product(before, after):
            _link(painter, QLineF(start, end), radius, both_ways=topology.both_ways)
    for layer, centres, box in zip(layers, units, boxes, strict=True):
        for first, second in combinations(centres, 2) if layer.lateral else ():
            if ring:
                _link(painter, QLineF(first, second), radius, both_ways=True)
            else:
                _arc(painter, first, second, radius)
        for centre in centres if topology.self_links else ():
            outwards = QLineF(centre, centre + (centre - box.center() + QPointF(0, 0.75 * line)))
            outwards.setLength(1.35 * radius)
            painter.drawEllipse(outwards.p2(), 0.7 * radius, 0.7 * radius)
    for layer, layer_places, box in zip(layers, places, boxes, strict=True):
        write_wrapped(painter, box, layer.title, theme().text, CENTRE | BOTTOM)
        for number, centre in layer_places:
            _unit(painter, centre, radius, f"{layer.symbol}_{{{number}}}" if number else "")


def _numbers(layer: Layer, most: int) -> list[int]:
    """0 stands for the units that are left out."""
    return list(range(1, layer.size + 1)) if layer.size <= most else [*range(1, most - 1), 0, layer.size]


def _ring(box: QRectF, layer: Layer, most: int) -> list[tuple[int, QPointF]]:
    numbers = _numbers(layer, most)
    angles = (2 * pi * k / len(numbers) for k in range(len(numbers)))
    ways = (QPointF(1.3 * sin(angle), -cos(angle)) * (box.height() / 2) for angle in angles)
    return [(number, box.center() + way) for number, way in zip(numbers, ways, strict=True)]


def _column(box: QRectF, layer: Layer, most: int) -> list[tuple[int, QPointF]]:
    numbers, step = _numbers(layer, most), box.height() / (most - 1)
    return [
        (n, box.center() + QPointF(0, step * (k - (len(numbers) - 1) / 2))) for k, n in enumerate(numbers)
    ]


def _link(painter: QPainter, line: QLineF, radius: float, *, both_ways: bool) -> None:
    inset = radius / line.length()
    start, end = line.pointAt(inset), line.pointAt(1 - inset)
    painter.drawLine(start, end)
    for tip, tail in ((end, start), (start, end))[: 1 + both_ways]:
        for turn in (-16, 16):
            barb = QLineF(tip, tail)
            barb.setLength(0.4 * radius)
            barb.setAngle(barb.angle() + turn)
            painter.drawLine(barb)


def _arc(painter: QPainter, upper: QPointF, lower: QPointF, radius: float) -> None:
    """Dashed, as links that inhibit."""
    height = lower.y() - upper.y()
    bulge = radius + 0.22 * height
    painter.save()
    painter.setPen(QPen(QColor(theme().negative), 0.9, Qt.PenStyle.DashLine, Qt.PenCapStyle.FlatCap))
    painter.drawArc(QRectF(upper.x() - bulge, upper.y(), 2 * bulge, height), -90 * 16, 180 * 16)
    painter.restore()


def _unit(painter: QPainter, centre: QPointF, radius: float, symbol: str) -> None:
    disc = QRectF(centre, centre).adjusted(-radius, -radius, radius, radius)
    if not symbol:
        write(painter, disc, "· · ·", theme().text, cut=False)
        return
    painter.setPen(QPen(QColor(theme().text), 1.2))
    painter.setBrush(QColor(theme().hover))
    painter.drawEllipse(disc)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    paint_formula(painter, disc.adjusted(3, 3, -3, -3), symbol, 0.95 * radius, theme().text)
