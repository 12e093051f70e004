"""The neurons as a graph with weighted edges."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from hopfield_gui.by_hand.matrices import Graph
from hopfield_gui.by_hand.tables import Moment
from hopfield_gui.core.language import tr
from hopfield_gui.core.tables import cell_text
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.arrows import box_around, curve, draw_arrow
from hopfield_gui.gui.widgets.writing import scaled_type, write

# Past these, only the chosen neuron's edges are labelled, and then only they are drawn.
_MOST_LABELS = 16
_MOST_EDGES = 400
_LABEL_PLACES = (0.5, 0.35, 0.65, 0.25, 0.75, 0.42, 0.58, 0.18, 0.82)


class GraphView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The neurons and their weights"))
        self.setToolTip(tr("Solid edges are positive, dashed ones negative."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.graph: Graph | None = None
        self.moment: Moment | None = None
        self.chosen: int | None = None

    def show_graph(self, graph: Graph | None, moment: Moment | None) -> None:
        self.graph, self.moment, self.chosen = graph, moment, moment.node if moment else None
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(9, 7) * self.fontMetrics().height()

    def edges(self) -> list[tuple[int, int, bool]]:
        """(to, from, one-way). Equal weights both ways are one edge."""
        assert self.graph
        weights = self.graph.weights
        mutual = weights == weights.T
        shown = (weights != 0) & (~mutual | np.tri(len(weights), dtype=bool))
        return [(i, j, not mutual[i, j]) for i, j in np.argwhere(shown).tolist()]

    def node_boxes(self) -> list[QRectF]:
        """On a ring, clockwise from the top left, or in two rows for two layers."""
        assert self.graph
        count, first, line = len(self.graph.labels), self.graph.first_layer, self.fontMetrics().height()
        has_outer = self.graph.thresholds.any() or self.graph.weights.diagonal().any()
        margin = line * (2.3 if has_outer else 1.1)
        area = QRectF(self.rect()).adjusted(margin, margin, -margin, -margin)
        if first is None:
            turns = 2 * math.pi * np.arange(count) / count - math.pi / count * (count % 2 == 0)
            xs, ys = np.sin(turns), -np.cos(turns)
            xs, ys = ((v - v.min()) / np.ptp(v) if np.ptp(v) > 1e-9 else v * 0 + 0.5 for v in (xs, ys))
            area = box_around(area.center(), min(area.width(), 1.5 * area.height()), area.height())
            room = 2.6 * min(area.width(), area.height()) / count
        else:
            xs = np.concatenate([(np.arange(n) + 0.5) / n for n in (first, count - first)])
            ys = (np.arange(count) >= first) * 1.0
            area.adjust(-margin, 0, margin, 0)
            room = 0.95 * area.width() / max(first, count - first)
        side = max(4, min(1.8 * line, room))
        points = zip((xs * area.width()).tolist(), (ys * area.height()).tolist(), strict=True)
        return [box_around(area.topLeft() + QPointF(x, y), side, side) for x, y in points]

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.graph is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.35)
            boxes = self.node_boxes()
            self._paint_edges(painter, self.graph, boxes)
            for node, box in enumerate(boxes):
                self._paint_node(painter, self.graph, node, box)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.graph:
            hits = (k for k, box in enumerate(self.node_boxes()) if box.contains(event.position()))
            self.chosen = next(hits, None)
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {int(Qt.Key.Key_Right): 1, int(Qt.Key.Key_Left): -1}.get(event.key())
        if step and self.graph:
            ring = [None, *range(len(self.graph.labels))]
            self.chosen = ring[(ring.index(self.chosen) + step) % len(ring)]
            self.update()
        else:
            super().keyPressEvent(event)

    def _outward(self, box: QRectF) -> QPointF:
        away = box.center() - QRectF(self.rect()).center()
        if self.graph and self.graph.first_layer is not None:
            away.setX(0)
        length = math.hypot(away.x(), away.y())
        return away / length if length > 1 else QPointF(0, -1)

    def _paint_edges(self, painter: QPainter, graph: Graph, boxes: list[QRectF]) -> None:
        edges, line, largest = self.edges(), self.fontMetrics().height(), np.abs(graph.weights).max()
        labels: list[tuple[QPainterPath, str]] = []
        chosen = self.chosen
        if chosen is None and len(edges) > _MOST_EDGES:
            chosen = len(boxes) - 1
        for to, source, one_way in edges:
            lit = chosen in (None, to) or (chosen == source and not one_way)
            if len(edges) > _MOST_EDGES and not lit:
                continue
            weight = float(graph.weights[to, source])
            crowded = chosen is None and len(edges) > 2 * _MOST_LABELS
            colour = faded(
                theme().positive if weight > 0 else theme().negative, 0.12 if not lit else 1 - crowded / 2
            )
            style = Qt.PenStyle.SolidLine if weight > 0 else Qt.PenStyle.DashLine
            pen = QPen(
                colour, 1 if crowded or not lit else line / 16 * (1 + 1.2 * abs(weight) / largest), style
            )
            start, end = boxes[source].center(), boxes[to].center()
            if to == source:
                out = self._outward(boxes[to]) * (boxes[to].width() + line) * 0.85
                side = QPointF(out.y(), -out.x()) * 0.9
                path = QPainterPath(end)
                path.cubicTo(end + out * 1.3 + side, end + out * 1.3 - side, end)
            else:
                path = curve(start, end, line * 0.6 * bool(one_way and graph.weights[source, to]))
            if one_way:
                draw_arrow(painter, path, pen, boxes[to], line * 0.6)
            else:
                painter.strokePath(path, pen)
            if lit and (chosen is not None or len(edges) <= _MOST_LABELS):
                labels.append((path, cell_text(weight)))
        self._paint_labels(painter, labels, list(boxes))

    def _paint_labels(
        self, painter: QPainter, labels: list[tuple[QPainterPath, str]], taken: list[QRectF]
    ) -> None:
        metrics, middle = self.fontMetrics(), QRectF(self.rect()).center()
        for path, text in labels:
            points = [path.pointAtPercent(place) for place in _LABEL_PLACES]
            # Edges cross in the middle of the ring, where a label could be any edge's.
            points.sort(key=lambda point: QLineF(point, middle).length() < metrics.height())
            places = [
                box_around(p, metrics.horizontalAdvance(text) + 4, metrics.height() - 2) for p in points
            ]
            if box := next((each for each in places if not any(map(each.intersects, taken))), None):
                taken.append(box)
                painter.fillRect(box, QColor(theme().card))
                write(painter, box, text, theme().text)

    def _paint_node(self, painter: QPainter, graph: Graph, node: int, box: QRectF) -> None:
        on, chosen = bool(self.moment and self.moment.on[node]), node == self.chosen
        painter.setPen(QPen(QColor(theme().flash if chosen else theme().muted), 3.5 if chosen else 1.5))
        painter.setBrush(QColor(theme().ink if on else theme().paper))
        painter.drawEllipse(box)
        text, metrics = graph.labels[node][:4], self.fontMetrics()
        scale = min(1, 0.85 * box.width() / max(metrics.horizontalAdvance(text), metrics.height()))
        if scale > 0.45:
            with scaled_type(painter, scale):
                write(painter, box, text, theme().paper if on else theme().ink)
        if graph.thresholds.any() and (chosen or len(graph.labels) <= 10):
            down = 1 if self._outward(box).y() > 0 else -1
            inward = -math.copysign(2.2, self._outward(box).x()) if graph.weights[node, node] else 0
            shift = QPointF(inward, 1.4 * down) * metrics.height()
            threshold = "θ=" + cell_text(graph.thresholds[node])
            write(painter, box.translated(shift), threshold, theme().muted, cut=False)
