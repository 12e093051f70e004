"""The graph at one moment of a recall, over the deciding neuron's sum. A click shows another's links."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from hopfield_gui.analysis.votes import Tally, strongest_links
from hopfield_gui.by_hand.matrices import Graph
from hopfield_gui.by_hand.moments import Sum
from hopfield_gui.by_hand.tables import Moment
from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.charts.balance import paint_balance
from hopfield_gui.gui.pages.by_hand.graph_painting import GraphPainting, edges_of
from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.gui.widgets.pixels import is_vector
from hopfield_gui.gui.widgets.writing import scaled_type, type_scale, write_fitted

# In lines of text.
_USUAL_SIZE = 34, 18
_BALANCE_WIDTH = 12


class GraphView(PaintedView):
    def __init__(self) -> None:
        super().__init__(tr("The neurons and their weights"))
        self.setToolTip(tr("Solid edges are positive, dashed ones negative."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.graph: Graph | None = None
        self.moment: Moment | None = None
        self.chosen: int | None = None
        self.painting: GraphPainting | None = None
        """As last painted."""

    def show_graph(self, graph: Graph | None, moment: Moment | None) -> None:
        if graph and moment and len(moment.on) != len(graph.labels):
            moment = None
        self.graph, self.moment, self.chosen = graph, moment, moment.node if moment else None
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(9, 7) * self.fontMetrics().height()

    def edges(self) -> list[tuple[int, int, bool]]:
        return edges_of(self.graph) if self.graph else []

    def node_boxes(self) -> list[QRectF]:
        return self.painting.boxes if self.painting else []

    def paint(self, painter: QPainter) -> None:
        area, moment, self.painting = QRectF(self.rect()), self.moment, None
        if self.graph is None:
            return
        painter.setOpacity(1 if self.isEnabled() else 0.35)
        with scaled_type(painter, type_scale(painter, area, *_USUAL_SIZE, least=1)):
            line = painter.fontMetrics().height()
            # Shown large, it has room for the balance too.
            weighs = area.width() > 0.95 * _USUAL_SIZE[0] * line and not (moment and moment.levels)
            area.adjust(0, 0, -weighs * _BALANCE_WIDTH * line, -1.3 * line)
            self.painting = painting = GraphPainting(area, line, self.graph, moment, self.chosen)
            painting.paint(painter)
            self._paint_sum(painter, QRectF(0, area.bottom(), area.width(), 1.3 * line), painting.sum)
            if weighs and painting.sum and moment and (work := moment.work):
                tally = Tally(work, strongest_links(work.weights, most=work.weights.size), work.after)
                beside = QRectF(area.right(), 0, _BALANCE_WIDTH * line, self.height())
                paint_balance(painter, beside, tally, (tr("off"), tr("on")))

    def mousePressEvent(self, event: QMouseEvent) -> None:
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

    def _paint_sum(self, painter: QPainter, box: QRectF, total: Sum | None) -> None:
        if total is None:
            if not is_vector(painter):  # On paper there is nothing to click.
                write_fitted(painter, box, tr("Click a neuron to see its weights."), theme().muted)
        else:
            fits = painter.fontMetrics().horizontalAdvance(total.text) < 1.1 * box.width()
            write_fitted(painter, box, total.text if fits else total.short, theme().text)
