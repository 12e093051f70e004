"""The network as dots and wires: one neuron, its strongest links, and the balance that their votes tip."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPen

from hopfield_gui.analysis.study import Trained
from hopfield_gui.analysis.votes import Update
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import percent_text
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.arrows import box_around, link_pen, paint_vote
from hopfield_gui.gui.charts.balance import paint_balance, paint_neuron
from hopfield_gui.gui.charts.dots import RADIUS, DotGrid
from hopfield_gui.gui.charts.spacing import spread
from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.gui.widgets.pixels import drawn_shape, paint_pixels
from hopfield_gui.gui.widgets.writing import scaled_type, type_scale, write, write_fitted, write_wrapped
from hopfield_gui.networks.continuous import ContinuousMemory
from hopfield_gui.networks.memory import Axis

# Sizes are in lines of text.
_USUAL_SIZE = 28, 14
_BALANCE_WIDTH, _VOTERS_WIDTH, _LARGEST_CELL = 12, 4.5, 3.5
_MARGIN, _HEAD, _LENS = 0.9, 0.7, 9.5
_LEAST_ENLARGEMENT = 1.8
# On a fine grid, wires and heads are sized as for smaller type, or they would bury the dots.
_LINE_IN_CELLS, _SMALLEST_LINE = 1.4, 14
# In radians: the wires fan out as they arrive, so that every head can be seen.
_BETWEEN_HEADS = 0.44


class Wire(NamedTuple):
    voter: int
    path: QPainterPath
    head: QPointF
    """The middle of its arrowhead."""


class Wiring(NamedTuple):
    """Where things were painted."""

    grid: DotGrid
    wires: list[Wire]
    beam: QLineF


def paint_wires(
    painter: QPainter,
    area: QRectF,
    trained: Trained,
    update: Update,
    *,
    weighed: bool = True,
    balance: bool = True,
) -> Wiring:
    """It paints on anything, and its type grows with the area. Until `weighed`, the `balance` is a “?”."""
    with scaled_type(painter, type_scale(painter, area, *_USUAL_SIZE)):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        line, (height, width) = painter.fontMetrics().height(), drawn_shape(update.state.shape)
        beside = 0 if update.voters == Axis.NEURON else _VOTERS_WIDTH * line
        scales = min(_BALANCE_WIDTH * line, (0.36 if beside else 0.44) * area.width()) * balance
        margin, gap = _MARGIN * line, 0.7 * line * balance
        wanted = beside + 2 * margin + (area.height() - 2 * margin) * max(width / height, 0.6)
        area = box_around(area.center(), min(area.width(), wanted + gap + scales), area.height())
        sheet = area.adjusted(1, 1, -scales - gap, -1)
        tallest = max(sheet.width() * max(height / width, 0.6), 16 * line * bool(beside))
        sheet = box_around(sheet.center(), sheet.width(), min(sheet.height(), tallest))
        painter.setPen(QColor(theme().grid))
        painter.setBrush(QColor(theme().paper))
        painter.drawRoundedRect(sheet, line / 3, line / 3)
        inside = sheet.adjusted(beside + margin, margin, -margin, -margin)
        grid = DotGrid.fitted(inside, update.state.shape, _LARGEST_CELL * line)
        grid.paint(painter, update.state)
        column = QRectF(sheet.left() + line / 3, sheet.top() + line / 3, beside, sheet.height() - line / 1.5)
        painter.save()
        painter.setClipRect(sheet, Qt.ClipOperation.IntersectClip)
        near = _paint_lens(painter, sheet, grid, update) or grid
        wires = _paint_network(painter, near, column, trained, update)
        painter.restore()
        right = area.adjusted(area.width() - scales, 0, 0, 0)
        sides = (tr("paper"), tr("ink")) if grid.depth == 1 else (tr("off"), tr("on"))
        if not balance:
            return Wiring(grid, wires, QLineF())
        if not weighed:
            with scaled_type(painter, 5, bold=True):
                write(painter, right, "?", theme().accent)
            return Wiring(grid, wires, QLineF())
        return Wiring(grid, wires, paint_balance(painter, right, update.tally, sides))


class WiresView(PaintedView):
    hovered = Signal(object)
    """The neuron under the pointer, or None."""
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("The neurons and their weights"))
        self.setMouseTracking(True)
        self.wiring: Wiring | None = None
        """As last painted."""
        self.shown: Update | None = None
        self._trained: Trained | None = None
        self._hovered: int | None = None

    def show_update(self, trained: Trained | None, update: Update | None) -> None:
        """A network with no `update` is one whose pixels have no wires."""
        self._trained, self.shown = trained, update
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 7 * self.fontMetrics().height())

    def paint(self, painter: QPainter) -> None:
        area, self.wiring = QRectF(self.rect()), None
        if self._trained and self.shown:
            self.wiring = paint_wires(painter, area, self._trained, self.shown)
        elif self._trained:
            reason = tr(
                "This network has a unit for each glyph, not for each pixel, so no wires lead into a pixel. "
                "The units compete, and the winner's glyph is written out whole."
            )
            if isinstance(self._trained.memory, ContinuousMemory):
                reason = tr(
                    "In this network no pixel takes a vote. Each moves towards the average of the stored "
                    "patterns, weighted by the shares of attention that the Memory panel shows."
                )
            with scaled_type(painter, type_scale(painter, area, *_USUAL_SIZE)):
                write_wrapped(painter, area, reason, theme().muted)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (neuron := self._neuron_at(event)) is not None:
            self.picked.emit(neuron)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._neuron_at(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _neuron_at(self, event: QMouseEvent) -> int | None:
        return self.wiring.grid.neuron_at(event.position()) if self.wiring else None

    def _hover(self, neuron: int | None) -> None:
        if neuron != self._hovered:
            self._hovered = neuron
            self.hovered.emit(neuron)


def _paint_lens(painter: QPainter, sheet: QRectF, grid: DotGrid, update: Update) -> DotGrid | None:
    """On a fine grid, wires from close by would be a knot. Returns the whole grid as the lens enlarges it."""
    if update.voters != Axis.NEURON or grid.depth > 1:
        return None
    width, centre = grid.shape[1], grid.centre(update.neuron)
    places = np.array(np.divmod(np.append(update.tally.wires, update.neuron), width))
    span = max(int(np.ptp(places, axis=1).max()) + 3, 5)
    top, left = ((places.min(axis=1) + places.max(axis=1) + 1 - span) // 2).tolist()
    side = min(_LENS * painter.fontMetrics().height(), 0.7 * sheet.width(), 0.7 * sheet.height())
    cell = side // span
    if cell < _LEAST_ENLARGEMENT * grid.cell or cell < 1:
        return None
    side = cell * span
    x = min(max(centre.x() - side / 2, sheet.left() + 2), sheet.right() - side - 2)
    y = min(max(centre.y() - side / 2, sheet.top() + 2), sheet.bottom() - side - 2)
    lens = QRectF(round(x), round(y), side, side)
    corner = lens.topLeft() - QPointF(left, top) * cell
    enlarged = DotGrid(QRectF(corner, QSizeF(width, grid.shape[0]) * cell), grid.shape)
    seen = update.state[max(top, 0) : top + span, max(left, 0) : left + span]
    painter.setPen(QPen(QColor(theme().pointer), 1.5))
    painter.setBrush(QColor(theme().paper))
    painter.drawRoundedRect(lens.adjusted(-1, -1, 1, 1), 4, 4)
    DotGrid(lens & enlarged.rect, seen.shape).paint(painter, seen)
    return enlarged


def _paint_network(
    painter: QPainter, grid: DotGrid, column: QRectF, trained: Trained, update: Update
) -> list[Wire]:
    """Voters that are not in the `grid` stand in the `column` beside it."""
    line, tally, work = painter.fontMetrics().height(), update.tally, update.tally.work
    voters, layer = tally.wires.tolist(), grid
    if update.voters == Axis.GLYPH:
        starts = _paint_glyphs(painter, column, trained, voters, work.inputs[voters].tolist())
    else:
        if update.voters == Axis.PARTNER:
            layer = DotGrid.fitted(column.adjusted(0, line, 0, -line), work.inputs.shape, line)
            layer.paint(painter, work.inputs > 0)
            caption = QRectF(column.left(), layer.rect.bottom() + line / 4, column.width(), line)
            write_fitted(painter, caption, tr("other layer"), theme().ink)
        starts = [layer.centre(voter) for voter in voters]
    line = min(line, max(round(_LINE_IN_CELLS * grid.cell), _SMALLEST_LINE))
    target, radius = grid.centre(update.neuron), max(RADIUS * grid.cell, 0.45 * line)
    ring = radius + 0.2 * line
    weights, votes = work.weights.ravel()[voters].tolist(), tally.votes[voters].tolist()
    sizes = np.abs(votes if update.voters == Axis.GLYPH else weights)
    wires, pens = [], []
    for voter, start, way, weight, size in zip(
        voters, starts, _arrivals(target, starts, grid.rect.center()), weights, sizes, strict=True
    ):
        path = _route(start, target, way, ring + _HEAD * line)
        pens.append(link_pen(weight, line * (0.07 + 0.08 * size / (sizes.max() or 1)), on_paper=True))
        painter.strokePath(path, QPen(faded(theme().paper, 0.85), pens[-1].widthF() + line / 7))
        painter.strokePath(path, pens[-1])
        wires.append(Wire(voter, path, target + way * (ring + 0.68 * _HEAD * line)))
    for start, voter, pen in zip(starts, voters, pens, strict=True):
        if update.voters != Axis.GLYPH:
            rim, on = QPen(pen.color(), line / 9), work.inputs.flat[voter] > 0
            paint_neuron(painter, start, max(RADIUS * layer.cell, 0.25 * line), on, rim)
    for wire, pen, vote in zip(wires, pens, votes, strict=True):
        end = wire.path.currentPosition()
        tip = target + (end - target) * (ring / (ring + _HEAD * line))
        paint_vote(painter, QLineF(end, tip), pen, vote)
    paint_neuron(painter, target, ring, False, QPen(QColor(theme().pointer), line / 6))
    flipped = tally.happened and tally.outcome != work.before
    rim = QPen(QColor(theme().flash), line / 9) if flipped else QPen(QColor(theme().grid), 1)
    paint_neuron(painter, target, radius - line / 14, bool(update.state.flat[update.neuron]), rim)
    return wires


def _paint_glyphs(
    painter: QPainter, column: QRectF, trained: Trained, glyphs: Sequence[int], shares: Sequence[float]
) -> list[QPointF]:
    """Each over its share of the vote. Returns where their wires start."""
    line, memory, starts = painter.fontMetrics().height(), trained.memory, []
    height = min(column.height() / len(glyphs), 4.5 * line)
    top = column.center().y() - height * len(glyphs) / 2
    for place, (glyph, share) in enumerate(zip(glyphs, shares, strict=True)):
        cell = QRectF(column.left(), top + place * height, column.width(), height)
        pixels = memory.patterns[glyph].reshape(memory.shape)
        picture = paint_pixels(painter, cell.adjusted(line / 2, 3, -line / 2, -line - 2), pixels)
        caption = f"{trained.labels[glyph]} {percent_text(round(share, 3))}"
        write_fitted(painter, cell.adjusted(0, height - line, 0, 0), caption, theme().ink)
        starts.append(QPointF(picture.right(), picture.center().y()))
    return starts


def _arrivals(target: QPointF, starts: Sequence[QPointF], middle: QPointF) -> list[QPointF]:
    """The direction from the target in which each wire ends. They fan out about the way to the middle."""
    pulls = [start - target for start in starts]
    mean = sum((each / (math.hypot(each.x(), each.y()) or 1) for each in pulls), (middle - target) / 1e4)
    ahead = math.atan2(mean.y(), mean.x())
    turns = np.array([math.atan2(p.y(), p.x()) - ahead if not p.isNull() else 1.3 for p in pulls])
    limit = math.pi - _BETWEEN_HEADS / 2
    angles = ahead + spread((turns + math.pi) % math.tau - math.pi, _BETWEEN_HEADS, -limit, limit)
    return [QPointF(math.cos(angle), math.sin(angle)) for angle in angles.tolist()]


def _route(start: QPointF, target: QPointF, way: QPointF, reach: float) -> QPainterPath:
    """It arrives head on, `reach` from the target. From a close neighbour, or itself, it loops out first."""
    distance, path = QLineF(start, target).length(), QPainterPath(start)
    end, swing = target + way * reach, target + way * max(1.9 * reach, 0.4 * distance)
    if distance < 1.5 * reach:
        side = QPointF(way.y(), -way.x()) * reach
        side *= -1 if QPointF.dotProduct(side, start - target) < 0 else 1
        path.cubicTo(start + way * reach + side, swing + way * reach / 2, end)
    else:
        path.quadTo(swing, end)
    return path
