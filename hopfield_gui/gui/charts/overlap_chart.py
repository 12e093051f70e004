"""The state's overlap with each stored glyph, step by step."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform

from hopfield_gui.analysis.overlaps import OverlapCurves
from hopfield_gui.analysis.study import Run
from hopfield_gui.core.glyphs import Floats
from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.playback import Playback
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.axes import Axes, Scale
from hopfield_gui.gui.charts.bars import match_text
from hopfield_gui.gui.charts.spacing import spread
from hopfield_gui.gui.charts.timeline import Timeline, last_eventful_step, step_axes
from hopfield_gui.gui.widgets.writing import LEFT, scaled_type, type_scale, write

_MOST_NAMED = 4
# Past this many, a band shows where all the other curves lie.
_MOST_FAINT = 40
_USUAL_SIZE, _MARGIN = (45, 16), 7
"""In lines of text."""
_FLOOR_STEP = 0.25


class OverlapChart:
    """Of one run. It paints on anything, and uses nothing from beyond the step that it is asked for."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.curves = OverlapCurves(run.trace, last_eventful_step(run.trace))
        self.named: dict[int, QPointF] = {}
        """The glyphs that were last named, and where their curves ended."""

    def paint(self, painter: QPainter, area: QRectF, step: int) -> Axes:
        curves, now = self.curves, self.curves.at(step)
        shown = min(step, int(curves.steps[-1]))
        past = int(np.searchsorted(curves.steps, shown))
        lowest = min(curves.lowest[:past].min(initial=0), now.min())
        scale = Scale(math.floor(lowest / _FLOOR_STEP) * _FLOOR_STEP, 1.04)
        with scaled_type(painter, type_scale(painter, area, *_USUAL_SIZE, least=1)):
            line = painter.fontMetrics().height()
            axes = step_axes(painter, area, self.run.trace, scale, _MARGIN * line)
            painter.setPen(QColor(theme().muted))
            painter.drawLine(QLineF(axes.x(shown), axes.plot.top(), axes.x(shown), axes.plot.bottom()))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_faint(axes, past, shown, now)
            glyphs = curves.leaders(now, int(np.clip(axes.plot.height() / line, 1, _MOST_NAMED)))
            colours, steps = self._colours(glyphs), np.append(curves.steps[:past], shown)
            for glyph in reversed(glyphs):
                values = np.append(curves.values[:past, glyph], now[glyph])
                axes.paint_curve(steps, values, colours[glyph], max(line / 8, 2))
            self.named = {glyph: axes.point(shown, now[glyph]) for glyph in glyphs}
            self._paint_names(axes, area, now, colours)
        return axes

    @cached_property
    def _faint_curves(self) -> dict[int, QPolygonF]:
        """In the data's own units, made once, since a frame has no time to make them."""
        curves = self.curves
        return {k: self._polygon(curves.values[:, k]) for k in curves.ranking[:_MOST_FAINT].tolist()}

    @cached_property
    def _band(self) -> list[list[QPointF]]:
        return [self._polygon(edge).toList() for edge in (self.curves.highest, self.curves.lowest)]

    def _polygon(self, values: Floats) -> QPolygonF:
        return QPolygonF([QPointF(*p) for p in zip(self.curves.steps.tolist(), values.tolist(), strict=True)])

    def _paint_faint(self, axes: Axes, past: int, step: int, now: Floats) -> None:
        painter, origin = axes.painter, axes.point(0, 0)
        unit = axes.point(1, 1) - origin
        onto_plot = QTransform(unit.x(), 0, 0, unit.y(), origin.x(), origin.y())
        if len(now) > _MOST_FAINT:
            top, bottom = self._band
            ends = QPointF(step, now.max()), QPointF(step, now.min())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(theme().muted, 0.13))
            painter.drawPolygon(onto_plot.map(QPolygonF([*top[:past], *ends, *bottom[:past][::-1]])))
        painter.setPen(QPen(faded(theme().muted, 0.45 if len(now) < 10 else 0.25), 1))
        for glyph, curve in self._faint_curves.items():
            so_far = QPolygonF(curve)
            so_far.resize(past)
            so_far.append(QPointF(step, now[glyph]))
            painter.drawPolyline(onto_plot.map(so_far))

    def _colours(self, glyphs: Sequence[int]) -> dict[int, str]:
        """By a glyph's rank at the cue, so that it keeps its colour as others come and go."""
        series, ranks = theme().series, np.flatnonzero(np.isin(self.curves.ranking, glyphs))
        colours: dict[int, str] = {}
        for rank in ranks.tolist():
            turn = rank % len(series)
            free = (each for each in series[turn:] + series[:turn] if each not in colours.values())
            colours[int(self.curves.ranking[rank])] = next(free)
        return colours

    def _paint_names(self, axes: Axes, area: QRectF, now: Floats, colours: dict[int, str]) -> None:
        painter, metrics = axes.painter, axes.painter.fontMetrics()
        line, heights = metrics.height(), np.array([end.y() for end in self.named.values()])
        ys = spread(heights, 0.92 * line, area.top() + line / 2, axes.plot.bottom() - line / 3)
        for (glyph, end), y in zip(self.named.items(), ys.tolist(), strict=True):
            box = QRectF(QPointF(end.x() + line, y - line / 2), QPointF(area.right(), y + line / 2))
            figure = ": " + match_text(now[glyph])
            room = int(box.width()) - metrics.horizontalAdvance(figure)
            name = metrics.elidedText(self.run.trained.labels[glyph], Qt.TextElideMode.ElideRight, room)
            painter.setPen(QPen(QColor(colours[glyph]), 1))
            painter.drawLine(QLineF(end, QPointF(box.left() - 2, y)))
            write(painter, box, name + figure, colours[glyph], LEFT)


class OverlapView(Timeline):
    def __init__(self, playback: Playback) -> None:
        super().__init__(playback)
        self.setAccessibleName(tr("Overlap with each glyph"))
        self.chart: OverlapChart | None = None
        """Made when a run is first painted."""

    def paint_run(self, painter: QPainter, run: Run, step: int) -> Axes:
        if self.chart is None or self.chart.run is not run:
            self.chart = OverlapChart(run)
        return self.chart.paint(painter, QRectF(self.rect()), step)
