"""The histogram of the network's weights."""

from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from hopfield_gui.analysis.study import Trained
from hopfield_gui.analysis.weight_histogram import WeightHistogram, describe_histogram, weight_histogram
from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.charts.histogram import paint_histogram
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.layouts import column
from hopfield_gui.gui.widgets.live import LiveWidget
from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.gui.widgets.text import Paragraph


class HistogramChart(PaintedView):
    def __init__(self) -> None:
        super().__init__(tr("Histogram of the weights"))
        self.histogram: WeightHistogram | None = None
        self.bars: list[QRectF] = []

    def show_histogram(self, histogram: WeightHistogram | None) -> None:
        self.histogram = histogram
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 6 * self.fontMetrics().height())

    def paint(self, painter: QPainter) -> None:
        self.bars = paint_histogram(painter, QRectF(self.rect()), self.histogram) if self.histogram else []


class HistogramView(LiveWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._simulation = workspace.simulation
        self._shown: Trained | None = None
        self.job = Job(self)
        self.about = tr(
            "Each bar is the share of the weights that have that value: green if it is positive, and purple "
            "if it is negative. Under Hebb's rule, unlike glyphs give a bell around 0, and like ones skew it."
        )
        self.chart = HistogramChart()
        self.note = Paragraph(lines=2, role="muted")
        self.setLayout(column((self.chart, 1), self.note, spacing=2))
        self.follow(self._simulation.changed)

    def refresh(self) -> None:
        trained = self._simulation.trained
        if trained is self._shown:
            return
        self._shown = trained
        self._show(None)
        if trained:
            self.job.start(partial(weight_histogram, trained.memory), self._show, lambda _: None)
        else:
            self.job.drop()

    def _show(self, histogram: WeightHistogram | None) -> None:
        self.chart.show_histogram(histogram)
        self.note.setText(describe_histogram(histogram) if histogram else "")
        self.chart.setAccessibleDescription(self.note.text())
