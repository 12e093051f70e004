"""A small network as a graph: its state, its weighted links, and the votes for one neuron."""

import math
from itertools import combinations

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from hopfield_gui.by_hand.matrices import Graph
from hopfield_gui.by_hand.moments import graph_at, shown_at, sum_at
from hopfield_gui.by_hand.tables import Moment
from hopfield_gui.core.tables import cell_text
from hopfield_gui.gui.base.theme import faded, paper_theme, theme
from hopfield_gui.gui.charts.arrows import box_around, curve, draw_arrow, entry, link_pen, paint_vote
from hopfield_gui.gui.charts.balance import paint_neuron
from hopfield_gui.gui.widgets.writing import scaled_type, write

# Past these, only the chosen neuron's edges are labelled, and then only they are drawn.
_MOST_LABELS = 16
_MOST_EDGES = 400
_MOST_PRODUCTS = 5
_MOST_NOTES = 10
_MOST_RIVALS = 4
_LABEL_PLACES = (0.5, 0.35, 0.65, 0.25, 0.75, 0.42, 0.58, 0.18, 0.82, 0.3, 0.7)


def edges_of(graph: Graph) -> list[tuple[int, int, bool]]:
    """(to, from, one-way). Equal weights both ways are one edge."""
    weights = graph.weights
    mutual = weights == weights.T
    shown = (weights != 0) & (~mutual | np.tri(len(weights), dtype=bool))
    return [(i, j, not mutual[i, j]) for i, j in np.argwhere(shown).tolist()]


def _least_crossed(places: list[QRectF], edges: list[QPainterPath], margin: float) -> QRectF:
    """The first of those that the fewest edges come near."""
    counts = []
    for place in places:
        around = place.adjusted(-margin, -margin, margin, margin)
        counts.append(sum(edge.intersects(around) for edge in edges))
        if not counts[-1]:
            break
    return places[counts.index(min(counts))]


class GraphPainting:
    """It is laid out when made, for text `line` high, and paints on anything."""

    def __init__(
        self, area: QRectF, line: float, graph: Graph, moment: Moment | None, chosen: int | None
    ) -> None:
        self.area, self.line, self.chosen = area, line, chosen
        self.moment = moment = moment or Moment(np.zeros(len(graph.labels), bool))
        self.graph, self.sum = graph_at(graph, moment), sum_at(graph, moment, chosen)
        self.boxes = self._node_boxes()
        self.heads: dict[int, QPointF] = {}
        """Once painted: the middle of each sender's arrowhead."""

    def paint(self, painter: QPainter) -> None:
        """On a dark ground the neurons of paper would look lit, so there it lies on a sheet."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if theme().card == theme().paper:
            self._paint_network(painter)
            return
        sheet = QPainterPath()
        sheet.addRoundedRect(self.area, self.line / 3, self.line / 3)
        painter.fillPath(sheet, QColor(theme().paper))
        with paper_theme(theme().paper):
            self._paint_network(painter)

    def _paint_network(self, painter: QPainter) -> None:
        notes = self._notes(painter) + self._paint_rivals(painter)
        self._paint_labels(painter, self._paint_edges(painter), [*self.boxes, *(box for box, _ in notes)])
        shown = shown_at(self.moment)
        for node, on in enumerate(shown.on.tolist()):
            self._paint_node(painter, node, on)
        for node in shown.waiting.tolist():
            box, on = self.boxes[node], self.moment.on[node]
            rim = QPen(QColor(theme().muted if on == shown.on[node] else theme().flash), self.line / 9)
            corner = box.center() + QPointF(1, -1) * box.width() * 0.38
            paint_neuron(painter, corner, box.width() / 4.4, on, rim)
        for box, text in notes:
            write(painter, box, text, theme().muted, cut=False)

    def _node_boxes(self) -> list[QRectF]:
        """On a ring, clockwise from the top left, or in two rows for two layers."""
        graph, line = self.graph, self.line
        count, first = len(graph.labels), graph.first_layer
        has_outer = graph.thresholds.any() or graph.weights.diagonal().any() or self.moment.levels
        margin = line * (2.3 if has_outer else 1.2)
        area = self.area.adjusted(margin, margin, -margin, -margin)
        if first is None:
            turns = 2 * math.pi * np.arange(count) / count - math.pi / count * (count % 2 == 0)
            xs, ys = np.sin(turns), -np.cos(turns)
            xs, ys = ((v - v.min()) / np.ptp(v) if np.ptp(v) > 1e-9 else v * 0 + 0.5 for v in (xs, ys))
            area = box_around(area.center(), min(area.width(), 1.7 * area.height()), area.height())
            room = 2.6 * min(area.width(), area.height()) / count
        else:
            xs = np.concatenate([(np.arange(n) + 0.5) / n for n in (first, count - first)])
            ys = (np.arange(count) >= first) * 1.0
            area.adjust(-margin, -1.1 * line * bool(self.moment.levels), margin, 0)
            room = 0.95 * area.width() / max(first, count - first)
        side = max(4, min(1.8 * line, room))
        points = zip((xs * area.width()).tolist(), (ys * area.height()).tolist(), strict=True)
        return [box_around(area.topLeft() + QPointF(x, y), side, side) for x, y in points]

    def _outward(self, box: QRectF) -> QPointF:
        away = box.center() - self.area.center()
        if self.graph.first_layer is not None:
            away.setX(0)
        length = math.hypot(away.x(), away.y())
        return away / length if length > 1 else QPointF(0, -1)

    def _path(self, to: int, source: int, one_way: bool) -> QPainterPath:
        start, end, first = self.boxes[source].center(), self.boxes[to].center(), self.graph.first_layer
        if to == source:
            out = self._outward(self.boxes[to]) * (self.boxes[to].width() + self.line) * 0.85
            side = QPointF(out.y(), -out.x()) * 0.9
            path = QPainterPath(end)
            path.cubicTo(end + out * 1.3 + side, end + out * 1.3 - side, end)
            return path
        if first is not None and first <= min(to, source) and len(self.boxes) - first > 2:
            # Links within a row arch over the units between.
            return curve(start, end, float(np.clip((end.x() - start.x()) / 4, -4 * self.line, 4 * self.line)))
        return curve(start, end, self.line * 0.6 * bool(one_way and self.graph.weights[source, to]))

    def _paint_edges(self, painter: QPainter) -> list[tuple[QPainterPath, str]]:
        """Returns the labels that they need."""
        weights, line, chosen, labels = self.graph.weights, self.line, self.chosen, []
        edges, largest = edges_of(self.graph), np.abs(weights).max()
        if chosen is None and len(edges) > _MOST_EDGES:
            chosen = len(self.boxes) - 1
        crowded = chosen is None and len(edges) > 2 * _MOST_LABELS
        for to, source, one_way in edges:
            if chosen == source and not one_way:
                to, source = source, to
            lit, weight = chosen in (None, to), float(weights[to, source])
            if len(edges) > _MOST_EDGES and not lit:
                continue
            pen = link_pen(weight, 1 if crowded or not lit else line / 16 * (1 + 1.2 * abs(weight) / largest))
            pen.setColor(faded(pen.color().name(), 0.18 if not lit else 1 - crowded / 2))
            path = self._path(to, source, one_way)
            if one_way and not (lit and self.sum):
                draw_arrow(painter, path, pen, self.boxes[to], line * 0.6)
            else:
                painter.strokePath(path, pen)
            if lit and (chosen is not None or len(edges) <= _MOST_LABELS):
                labels.append((path, self._label(to, source), source, pen))
        if self.sum and chosen is not None:
            for path, _, source, pen in labels:
                end = entry(path, self.boxes[chosen].adjusted(-1, -1, 1, 1), 0.75 * line)
                paint_vote(painter, end, pen, self.sum.votes[source])
                self.heads[source] = end.pointAt(0.3)
        return [(path, text) for path, text, _, _ in labels]

    def _paint_rivals(self, painter: QPainter) -> list[tuple[QRectF, str]]:
        """A few units before they compete: the links between them, and their bias. Returns its labels."""
        units, line, notes = range(self.graph.first_layer or 0, len(self.boxes)), self.line, []
        if not self.graph.bias or len(units) > _MOST_RIVALS:
            return []
        pen = link_pen(-1, line / 8)
        pen.setColor(faded(pen.color().name(), 1 if self.chosen is None and len(units) == 2 else 0.25))
        for pair in combinations(units, 2):
            painter.strokePath(self._path(*pair, False), pen)
        text = "+" + cell_text(self.graph.bias)
        width = painter.fontMetrics().horizontalAdvance(text) + 4
        for unit in units:
            box = self.boxes[unit]
            way = QPointF(1 if box.center().x() > self.area.center().x() else -1, 0)
            start = box.center() + way * (box.width() / 2 + line)
            label = box_around(start + way * width / 2, width, line - 2)
            if self.area.contains(label) and not any(map(label.intersects, self.boxes)):
                draw_arrow(painter, curve(start, box.center()), link_pen(1, line / 10), box, line / 2)
                notes.append((label, text))
        return notes

    def _label(self, to: int, source: int) -> str:
        """The weight; or, into a deciding neuron, weight × input, or just the vote where there are many."""
        weights = self.graph.weights[to].tolist()
        if self.sum is None or self.moment.heard is None:
            return cell_text(weights[source])
        if np.count_nonzero(weights) > _MOST_PRODUCTS:
            return "+" * bool(self.sum.votes[source] > 0) + cell_text(self.sum.votes[source])
        sent = cell_text(self.moment.heard[source])
        return f"{cell_text(weights[source])}×" + (f"({sent})" if self.moment.heard[source] < 0 else sent)

    def _paint_labels(
        self, painter: QPainter, labels: list[tuple[QPainterPath, str]], taken: list[QRectF]
    ) -> None:
        metrics = painter.fontMetrics()
        # Where edges cross, a label could be any edge's. Many labels are one neuron's, and those never cross.
        edges = [path for path, _ in labels] if len(labels) <= _MOST_LABELS else []
        taken += [box_around(head, self.line / 2, self.line / 2) for head in self.heads.values()]
        for path, text in labels:
            points = [path.pointAtPercent(place) for place in _LABEL_PLACES]
            places = [box_around(p, metrics.horizontalAdvance(text) + 4, self.line - 2) for p in points]
            for each in places:
                each.moveLeft(max(min(each.left(), self.area.right() - each.width()), self.area.left()))
            if free := [each for each in places if not any(map(each.intersects, taken))]:
                box = _least_crossed(free, [edge for edge in edges if edge is not path], self.line / 8)
                taken.append(box.adjusted(-self.line / 8, 0, self.line / 8, 0))
                painter.fillRect(box, QColor(theme().card))
                write(painter, box, text, theme().text)

    def _paint_node(self, painter: QPainter, node: int, on: bool) -> None:
        box, heard = self.boxes[node], self.moment.heard
        rim = QPen(QColor(theme().muted), self.line / 11)
        watched = self.moment.together or (self.sum and node == self.chosen)
        flipped = watched and heard is not None and on != (heard[node] > 0)
        if flipped or node == self.chosen:
            rim = QPen(QColor(theme().flash if flipped else theme().accent), self.line / 4.5)
        paint_neuron(painter, box.center(), box.width() / 2, on, rim)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        text = self.graph.labels[node][:4]
        scale = min(1, 0.85 * box.width() / max(painter.fontMetrics().horizontalAdvance(text), self.line))
        if scale > 0.45:
            with scaled_type(painter, scale):
                write(painter, box, text, theme().paper if on else theme().ink)

    def _notes(self, painter: QPainter) -> list[tuple[QRectF, str]]:
        """Beside the nodes: their thresholds, or the competing units' activations."""
        graph, levels, notes = self.graph, self.moment.levels, []
        texts = dict(enumerate(map(cell_text, levels), len(graph.labels) - len(levels)))
        if graph.thresholds.any():
            texts = {node: "θ=" + cell_text(each) for node, each in enumerate(graph.thresholds.tolist())}
        for node, text in texts.items():
            if node == self.chosen or len(texts) <= _MOST_NOTES:
                box, width = self.boxes[node], painter.fontMetrics().horizontalAdvance(text)
                out = self._outward(box)
                aside = (
                    -math.copysign(1.3 * self.line + width / 2, out.x()) if graph.weights[node, node] else 0
                )
                place = box.center() + QPointF(aside, 1.4 * self.line * (1 if out.y() > 0 else -1))
                notes.append((box_around(place, width, self.line - 2), text))
        return notes
