"""A balance that weighs a neuron's votes for off against those for on, with the numbers."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from hopfield_gui.analysis.votes import Side, Tally, comparison
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.icons import paint_icon
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.arrows import box_around
from hopfield_gui.gui.widgets.writing import LEFT, scaled_type, write, write_fitted

# In radians. The narrowest win still tips the beam visibly.
_LEAST_TILT, _MOST_TILT = 0.05, 0.2
_TALLEST_LINES = 16


def paint_balance(painter: QPainter, area: QRectF, tally: Tally, names: tuple[str, str]) -> QLineF:
    """`names` are of the left side, off, and of the right, on. Returns the beam."""
    line, sides = painter.fontMetrics().height(), (tally.side(-1), tally.side(1))
    area = box_around(area.center(), area.width(), min(area.height(), _TALLEST_LINES * line))
    load = max(side.total for side in sides)
    rows = [(trn("{n} wire", "{n} wires", len(tally.wires)), [float(side.wires.sum()) for side in sides])]
    if tally.others:
        rows.append((trn("{n} other", "{n} others", tally.others), [side.others for side in sides]))
    if _text(tally.work.threshold, load) != "0":
        rows.append((tr("threshold"), [side.threshold for side in sides]))
    table = QRectF(area.left(), area.bottom() - (len(rows) + 3.9) * line, area.width(), line)
    pan = 0.27 * area.width()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    beam = _paint_scales(painter, QRectF(area.topLeft(), table.topRight()), pan, tally, sides)
    _write_row(painter, table, pan, names[0], "", names[1], theme().text)
    for title, (off, on) in rows:
        table.translate(0, line)
        _write_row(painter, table, pan, _text(off, load), title, _text(on, load), theme().muted)
    table.translate(0, 1.1 * line)
    painter.setPen(QColor(theme().line))
    painter.drawLine(QLineF(table.topLeft(), table.topRight()))
    off_text, on_text = (_text(side.total, load) for side in sides)
    with scaled_type(painter, 1, bold=True):
        _write_row(painter, table, pan, off_text, comparison(tally.work, "<=>"), on_text, theme().text)
    _paint_outcome(painter, QRectF(area.left(), area.bottom() - 1.6 * line, area.width(), 1.6 * line), tally)
    painter.restore()
    return beam


def outcome_text(tally: Tally) -> str:
    if tally.outcome != tally.work.after:
        return tr("heat: on, by chance") if tally.outcome else tr("heat: off, by chance")
    if tally.happened:
        texts = (tr("stays off"), tr("turns on")), (tr("turns off"), tr("stays on"))
    else:
        texts = (tr("would stay off"), tr("would turn on")), (tr("would turn off"), tr("would stay on"))
    return texts[tally.work.before][tally.outcome]


def paint_neuron(painter: QPainter, centre: QPointF, radius: float, on: bool, rim: QPen) -> None:
    painter.setPen(rim)
    painter.setBrush(QColor(theme().ink if on else theme().paper))
    painter.drawEllipse(centre, radius, radius)


def _text(value: float, load: float) -> str:
    """To the same decimal place throughout, so that a column can be added up."""
    power = math.floor(math.log10(load)) if load > 1e-12 else 0
    return number_text(round(value, max(3 - power, 0) if power >= 0 else 2 - power), 4)


def _write_row(
    painter: QPainter, row: QRectF, pan: float, left: str, title: str, right: str, colour: str
) -> None:
    write_fitted(painter, row.adjusted(0, 0, pan - row.width(), 0), left, colour)
    write_fitted(painter, row.adjusted(pan, 0, -pan, 0), title, colour)
    write_fitted(painter, row.adjusted(row.width() - pan, 0, 0, 0), right, colour)


def _paint_scales(
    painter: QPainter, area: QRectF, pan: float, tally: Tally, sides: tuple[Side, Side]
) -> QLineF:
    line, load = painter.fontMetrics().height(), max(side.total for side in sides) or 1
    lead = abs(sides[1].total - sides[0].total) / load
    tilt = 0 if tally.work.tied else _LEAST_TILT + (_MOST_TILT - _LEAST_TILT) * lead
    arm = (area.width() - pan) / 2
    most_drop = min(arm * math.tan(_MOST_TILT), area.height() / 4)
    drop = most_drop * tilt / _MOST_TILT * (1 if tally.work.after else -1)
    pivot = QPointF(area.center().x(), area.bottom() - most_drop - 0.3 * line)
    beam = QLineF(pivot - QPointF(arm, drop), pivot + QPointF(arm, drop))
    feet = [QPointF(pivot.x() + side * 0.6 * line, area.bottom()) for side in (-1, 1)]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme().muted))
    painter.drawPolygon(QPolygonF([pivot, *feet]))
    scale = max(pivot.y() - area.top() - 0.8 * line, 0) / load
    for side, end, on in zip(sides, (beam.p1(), beam.p2()), (False, True), strict=True):
        floor = end - QPointF(0, 0.4 * line)
        _paint_pile(painter, floor, 0.72 * pan, scale, tally, side, on)
        painter.setPen(QPen(QColor(theme().text), line / 8, c=Qt.PenCapStyle.RoundCap))
        reach = QPointF(0.45 * pan, 0)
        painter.drawLines([QLineF(end, floor), QLineF(floor - reach, floor + reach)])
    painter.setPen(QPen(QColor(theme().text), line / 5, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(beam)
    return beam


def _paint_pile(
    painter: QPainter, floor: QPointF, width: float, scale: float, tally: Tally, side: Side, on: bool
) -> None:
    """From the pan up: the threshold, the links that are not drawn, and a slab for each wire."""
    weights = tally.work.weights.ravel()[tally.wires].tolist()
    slabs = [
        (side.threshold, faded(theme().muted, 0.45), "θ"),
        (side.others, QColor(theme().ink if on else theme().paper), ""),
        *((vote, QColor(theme().sign(w)), "") for vote, w in zip(side.wires.tolist(), weights, strict=True)),
    ]
    top = floor.y()
    for vote, colour, name in slabs:
        slab = QRectF(floor.x() - width / 2, top - vote * scale, width, vote * scale)
        painter.fillRect(slab, colour)
        if slab.height() > 3 and top < floor.y():
            painter.setPen(QPen(QColor(theme().card), 0.8))
            painter.drawLine(QLineF(slab.bottomLeft(), slab.bottomRight()))
        if slab.height() > 0.8 * painter.fontMetrics().height():
            write(painter, slab, name, theme().text)
        top = slab.top()
    painter.setPen(QPen(QColor(theme().muted), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(QRectF(floor.x() - width / 2, top, width, floor.y() - top))


def _paint_outcome(painter: QPainter, row: QRectF, tally: Tally) -> None:
    """The neuron before and after, and the same in words."""
    line, text = painter.fontMetrics().height(), outcome_text(tally)
    flips, marks = tally.outcome != tally.work.before, 3.4 * line
    with scaled_type(painter, 1, bold=flips):
        width = min(marks + painter.fontMetrics().horizontalAdvance(text), row.width())
        row = box_around(row.center(), width, row.height())
        write_fitted(painter, row.adjusted(marks, 0, 0, 0), text, theme().text, LEFT)
    before, arrow, after = (QPointF(row.left() + x * line, row.center().y()) for x in (0.5, 1.45, 2.45))
    plain = QPen(QColor(theme().muted), line / 12)
    paint_neuron(painter, before, 0.42 * line, tally.work.before, plain)
    paint_icon(painter, box_around(arrow, line, line), "forward", theme().muted)
    rim = QPen(QColor(theme().flash), line / 6) if flips else plain
    paint_neuron(painter, after, 0.52 * line, tally.outcome, rim)
