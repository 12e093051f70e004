"""A recall step by step: its energy or, where it has none, its competing units. Dragging rewinds."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from hopfield_gui.core.glyphs import Floats, Indices
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.playback import Playback
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.axes import Axes, Scale
from hopfield_gui.networks.trace import Curves, Trace

_TEMPERATURE_POINTS = 400
_MOST_SWEEP_MARKS = 12
_MARGIN_LINES = 5


class Timeline(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__(accessibleName=tr("Energy by step"), toolTip=tr("Drag to rewind"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.plot = QRectF()
        self._playback = playback
        self._labels: Sequence[str] = ()
        self._first_temperature = 1.0
        self._levels: Floats = np.empty(0)
        playback.moved.connect(self._repaint)

    def show_temperatures_from(self, first: float) -> None:
        """The first sweep's temperature in the unit that the user chose, which the label then follows."""
        self._first_temperature = first

    def show_glyphs(self, labels: Sequence[str], levels: Floats | None) -> None:
        """The stored glyphs' names, and their energies."""
        self._labels, self._levels = labels, np.empty(0) if levels is None else levels
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 5 * self.fontMetrics().height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._playback.trace and self.plot.width() > 0:
            share = (event.position().x() - self.plot.left()) / self.plot.width()
            self._playback.seek(round(share * self._playback.trace.steps))

    def paintEvent(self, event: QPaintEvent) -> None:
        trace, step = self._playback.trace, self._playback.step
        if trace is None:
            return
        curves = trace.curves
        values = np.append(self._levels, [curves.values.min(), curves.values.max()])
        with QPainter(self) as painter:
            steps = Scale(0, trace.steps, whole=True)
            margin = _MARGIN_LINES * self.fontMetrics().height()
            axes = Axes(painter, QRectF(self.rect()), steps, Scale.around(values), margin)
            self.plot = axes.plot
            painter.setPen(QColor(theme().muted))
            painter.drawText(
                self.rect(), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, tr("step")
            )
            self._paint_sweeps(axes, trace)
            painter.setPen(QPen(QColor(theme().muted), 1))
            painter.drawLine(QLineF(axes.x(step), axes.plot.top(), axes.x(step), axes.plot.bottom()))
            self._paint_levels(axes)
            self._paint_temperature(axes, trace)
            self._paint_curves(axes, curves, step)

    def _repaint(self) -> None:
        self.update()

    def _paint_sweeps(self, axes: Axes, trace: Trace) -> None:
        """Every other sweep is shaded."""
        if len(trace.sweep_ends) <= min(_MOST_SWEEP_MARKS, trace.steps - 1):
            for start, end in zip(trace.sweep_ends[::2], trace.sweep_ends[1::2], strict=False):
                band = QRectF(
                    QPointF(axes.x(start), axes.plot.top()), QPointF(axes.x(end), axes.plot.bottom())
                )
                axes.painter.fillRect(band, faded(theme().muted, 0.07))

    def _paint_levels(self, axes: Axes) -> None:
        heights = np.unique(np.rint(axes.y(self._levels) / 2) * 2).tolist()
        axes.painter.setPen(
            QPen(faded(theme().good, 0.8 if len(heights) < 8 else 0.35), 1, Qt.PenStyle.DashLine)
        )
        axes.painter.drawLines([QLineF(axes.plot.left(), y, axes.plot.right(), y) for y in heights])
        self._name(axes, self._levels, np.arange(len(self._levels)), theme().good)

    def _paint_curves(self, axes: Axes, curves: Curves, step: int) -> None:
        for values, colour in reversed(list(zip(curves.values.T, theme().series, strict=False))):
            axes.paint_until(values, step, colour)
        alive = np.flatnonzero(curves.values[step, : len(curves.glyphs)] > 0)
        self._name(axes, curves.values[step, alive], np.array(curves.glyphs, np.intp)[alive], theme().text)

    def _paint_temperature(self, axes: Axes, trace: Trace) -> None:
        if not trace.temperatures:
            return
        scale, hottest = axes.y_scale, max(trace.temperatures)
        steps = np.linspace(0, trace.steps, _TEMPERATURE_POINTS)
        temperatures = np.array([trace.temperature_at(step) for step in steps])
        axes.painter.setPen(QPen(QColor(theme().warning), 1, Qt.PenStyle.DashLine))
        axes.painter.drawPolyline(
            axes.polyline(steps, scale.low + (scale.high - scale.low) * temperatures / hottest)
        )
        now = number_text(trace.temperature_at(self._playback.step) / hottest * self._first_temperature)
        # A network that stays hot keeps its curve at the top.
        height = Qt.AlignmentFlag.AlignVCenter if temperatures[-1] > 0 else Qt.AlignmentFlag.AlignTop
        corner = Qt.AlignmentFlag.AlignRight | height
        axes.painter.drawText(axes.plot.adjusted(0, 2, -4, 0), corner, tr("temperature {value}", value=now))

    def _name(self, axes: Axes, values: Floats, glyphs: Indices, colour: str) -> None:
        """Write the glyphs' names at their heights; those too close to be told apart share a line."""
        metrics = self.fontMetrics()
        lines: list[tuple[float, list[str]]] = []
        for place in np.argsort(-values.round(6), kind="stable"):
            y = float(axes.y(values[place]))
            if not lines or y - lines[-1][0] >= 0.85 * metrics.height():
                lines.append((y, []))
            lines[-1][1].append(self._labels[glyphs[place]])
        axes.painter.setPen(QColor(colour))
        width = self.width() - axes.plot.right() - 6
        for y, names in lines:
            text = metrics.elidedText(" ".join(names[:20]), Qt.TextElideMode.ElideRight, int(width))
            box = QRectF(axes.plot.right() + 6, y - metrics.height() / 2, width, metrics.height())
            axes.painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)
