"""A recall step by step: its energy or, where it has none, its competing units. Dragging rewinds."""

from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from hopfield_gui.analysis.study import Run
from hopfield_gui.core.glyphs import Floats, Indices
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.playback import Playback
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.axes import Axes, Scale
from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.gui.widgets.writing import BOTTOM, LEFT, RIGHT, write
from hopfield_gui.networks.trace import Trace
from hopfield_gui.networks.verdict import Kind

_TEMPERATURE_POINTS = 400
_MOST_SWEEP_MARKS = 12
_MARGIN_LINES = 5
_MOST_NAMES = 12
# The axis stretches to a stored glyph's level only if it is within this share of the curve's own range.
_REACH = 0.2


def timeline_title(trace: Trace, step: int) -> str:
    return tr(trace.curves.title, value=number_text(trace.curves.values[step, 0], 6))


def paint_timeline(
    painter: QPainter,
    area: QRectF,
    run: Run,
    step: int,
    margin_lines: float = _MARGIN_LINES,
    *,
    names: bool = True,
    y_title: str = "",
) -> Axes:
    """The curves as far as `step`, among the stored glyphs' levels and their `names`."""
    trace, curves, levels = run.trace, run.trace.curves, run.trained.levels
    end, line = last_eventful_step(trace), painter.fontMetrics().height()
    low, high = curves.values.min(), curves.values.max()
    near = levels[np.abs(levels - levels.clip(low, high)) <= _REACH * (high - low)]
    area = area.adjusted(0, 0.8 * line * bool(trace.temperatures), 0, 0)  # for the temperature's key
    axes = step_axes(painter, area, trace, Scale.around([low, high, *near], y_title), margin_lines * line)
    own, random = np.split(levels, [run.trained.glyph_count])
    _paint_levels(axes, random, theme().line)
    _paint_levels(axes, own, theme().good)
    _paint_temperature(axes, run, step)
    shown = min(step, end)
    painter.setPen(QColor(theme().text))
    painter.drawLine(QLineF(axes.x(shown), axes.plot.top(), axes.x(shown), axes.plot.bottom()))
    for values, colour in reversed(list(zip(curves.values.T, theme().series, strict=False))):
        axes.paint_until(values[: end + 1], shown, colour)
    recalled = trace.verdict.index if step == trace.steps and trace.verdict.kind == Kind.RECALLED else None
    alive = np.flatnonzero(curves.values[step, : len(curves.glyphs)] > 0)
    # Of the random memories, only one that was recalled is named.
    places = np.arange(len(levels))
    named = places[(places < run.trained.glyph_count) | (places == recalled)]
    for heights, glyphs, colour in (
        (levels[named], named, theme().good),
        (curves.values[step, alive], np.array(curves.glyphs, np.intp)[alive], theme().text),
    ):
        for y, text in _name_lines(axes, heights, glyphs, run.trained.labels, recalled) if names else ():
            box = QRectF(axes.plot.right() + 8, y - line / 2, area.right() - axes.plot.right() - 8, line)
            write(painter, box, text, colour, LEFT)
    return axes


class Timeline(PaintedView):
    def __init__(self, playback: Playback) -> None:
        super().__init__(tr("Energy by step"))
        self.setToolTip(tr("Drag to rewind"))
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.axes: Axes | None = None
        """As last painted."""
        self._playback = playback
        self._run: Run | None = None
        self.repaint_on(playback.moved)

    def show_run(self, run: Run | None) -> None:
        self._run = run
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 5 * self.fontMetrics().height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._run and self.axes and self.axes.plot.width() > 0:
            plot, end = self.axes.plot, self.axes.x_scale.high
            step = round((event.position().x() - plot.left()) / plot.width() * end)
            self._playback.seek(step if step < end else self._run.trace.steps)

    def paint(self, painter: QPainter) -> None:
        if self._playback.unfilled:  # Step 0 is the filled cue, which is often the answer already.
            write(painter, QRectF(self.rect()), tr("The unknown pixels are filled in first"), theme().muted)
        elif self._run:
            self.axes = self.paint_run(painter, self._run, self._playback.step)

    def paint_run(self, painter: QPainter, run: Run, step: int) -> Axes:
        y_title = tr("Scores") if run.trace.curves.glyphs else tr("Energy")
        return paint_timeline(painter, QRectF(self.rect()), run, step, y_title=y_title)


def step_axes(painter: QPainter, area: QRectF, trace: Trace, y: Scale, right_margin: float) -> Axes:
    """The frame of any chart against the step, with its sweeps."""
    end = last_eventful_step(trace)
    axes = Axes(painter, area, Scale(0, end, whole=True), y, right_margin)
    write(painter, area, tr("step"), theme().muted, RIGHT | BOTTOM)
    _paint_sweeps(axes, trace.sweep_ends[trace.sweep_ends <= end])
    return axes


def last_eventful_step(trace: Trace) -> int:
    """The end of the run, less the sweeps that only confirm the result. The first cold one is kept."""
    ends, values = trace.sweep_ends, trace.curves.values
    last = len(ends) - 1
    while (
        last > len(trace.temperatures)
        and not len(trace.changed_at(trace.steps, ends[last - 1]))
        and np.array_equal(values[ends[last - 1]], values[-1])
    ):
        last -= 1
    return int(ends[last])


def _paint_sweeps(axes: Axes, ends: Indices) -> None:
    """Every other sweep is shaded."""
    if len(ends) <= min(_MOST_SWEEP_MARKS, ends[-1] - 1):
        for start, end in zip(ends[::2], ends[1::2], strict=False):
            band = QRectF(QPointF(axes.x(start), axes.plot.top()), QPointF(axes.x(end), axes.plot.bottom()))
            axes.painter.fillRect(band, faded(theme().muted, 0.07))


def _paint_levels(axes: Axes, levels: Floats, colour: str) -> None:
    levels = levels[(axes.y_scale.low <= levels) & (levels <= axes.y_scale.high)]
    heights = set((np.rint(axes.y(levels) / 2) * 2).tolist())  # np.unique would load numpy.ma at launch.
    axes.painter.setPen(QPen(faded(colour, 0.8 if len(heights) < 8 else 0.35), 1, Qt.PenStyle.DashLine))
    axes.painter.drawLines([QLineF(axes.plot.left(), y, axes.plot.right(), y) for y in heights])


def _paint_temperature(axes: Axes, run: Run, step: int) -> None:
    """Its key stands over the plot, where the curve begins and nothing crosses it."""
    trace, scale, line = run.trace, axes.y_scale, axes.painter.fontMetrics().height()
    if not trace.temperatures:
        return
    hottest, steps = max(trace.temperatures), np.linspace(0, axes.x_scale.high, _TEMPERATURE_POINTS)
    shares = np.array([trace.temperature_at(each) for each in steps]) / hottest
    axes.painter.setPen(QPen(QColor(theme().warning), max(line / 12, 1), Qt.PenStyle.DashLine))
    axes.painter.drawPolyline(axes.polyline(steps, scale.low + (scale.high - scale.low) * shares))
    # In the unit that the user chose, not in energy units.
    now = number_text(trace.temperature_at(step) / hottest * trace.start_temperature)
    start = number_text(trace.start_temperature)
    key = QRectF(axes.plot.left(), axes.plot.top() - 1.1 * line, axes.plot.width(), line)
    axes.painter.drawLine(QLineF(key.left(), key.center().y(), key.left() + 1.2 * line, key.center().y()))
    text = tr("temperature {value}", value=now if now == start else f"{start} → {now}")
    write(axes.painter, key.adjusted(1.5 * line, 0, 0, 0), text, align=LEFT, cut=False)


def _name_lines(
    axes: Axes, values: Floats, glyphs: Indices, labels: Sequence[str], first: int | None
) -> Iterator[tuple[float, str]]:
    """The height and text of each line of names. Glyphs too close to be told apart share a line.

    The glyph `first` leads its line. Those beyond the axis stand at its ends, with an arrow.
    """
    order = np.argsort(-values.round(6), kind="stable")
    true_ys, glyphs, plot = axes.y(values[order]), glyphs[order], axes.plot
    ys = true_ys.clip(plot.top(), plot.bottom())
    arrows = np.select([true_ys < ys, true_ys > ys], ["↑", "↓"], "")
    line, start = axes.painter.fontMetrics().height(), 0
    while start < len(ys):
        stop = int(np.searchsorted(ys, ys[start] + 0.85 * line))
        places = start + np.argsort(glyphs[start:stop] != first, kind="stable")[:_MOST_NAMES]
        y = min(ys[start], plot.bottom() - line / 3)  # clear of the axis's title
        yield y, " ".join(labels[glyphs[k]] + arrows[k] for k in places)
        start = stop
