"""What the live stage adds to a slide: the buttons, the knobs and the mark of progress."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.icons import paint_icon
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.arrows import box_around
from hopfield_gui.gui.lessons.rich_text import stage_font
from hopfield_gui.gui.lessons.slide import BESIDE_THE_FOOT, BESIDE_THE_TITLE, Places
from hopfield_gui.gui.lessons.slide_answers import ROW_HEIGHT
from hopfield_gui.gui.lessons.views.frame import SMALL, USUAL, Spot, caption, columns, paragraph
from hopfield_gui.gui.widgets.writing import LEFT, write_fitted
from hopfield_gui.lessons.controls import MAX_KNOBS, TITLES, Control, Knob

CORNER_BUTTONS = {"contents": "list", "app": "options", "present": "fit", "end": "close"}
"""With their icons."""
_HANDLE, _REMARK_HEIGHT = 9, 36


class Chrome(NamedTuple):
    forward: str
    """What the next click does."""
    progress: float
    knobs: Sequence[Knob]
    hints: Sequence[Control]
    """What the mouse can do in the views."""
    hovered: Spot | None
    remark: str


def paint_controls(painter: QPainter, page: QRectF, places: Places, chrome: Chrome) -> dict[Spot, QRectF]:
    spots: dict[Spot, QRectF] = {}
    painter.fillRect(QRectF(0, page.bottom() - 3, page.width() * chrome.progress, 3), QColor(theme().accent))
    corner = QRectF(places.title.right(), places.title.top() + 4, BESIDE_THE_TITLE, 28)
    for (name, icon), box in zip(CORNER_BUTTONS.items(), columns(corner, [1] * 4, 0), strict=True):
        spots[name,] = _icon_button(painter, box, icon, lit=chrome.hovered == (name,))
    foot = _last_row(places)
    back, forward = columns(foot.adjusted(foot.width() - BESIDE_THE_FOOT + 4, 0, 0, 0), [1, 3], 2)
    spots["back",] = _icon_button(painter, back, "back", lit=chrome.hovered == ("back",))
    spots["forward",] = _choice(painter, forward, chrome.forward, chosen=True)
    if chrome.remark:
        box = places.views.adjusted(0, places.views.height() - _REMARK_HEIGHT, 0, 0)
        painter.setPen(QPen(QColor(theme().accent), 1))
        painter.setBrush(QColor(theme().hover))
        painter.drawRoundedRect(box, 8, 8)
        paragraph(painter, box.adjusted(6, 0, -6, 0), chrome.remark, theme().text)
    return spots | paint_knobs(painter, places, chrome.knobs, chrome.hints)


def paint_knobs(
    painter: QPainter, places: Places, knobs: Sequence[Knob], by_mouse: Sequence[Control] = ()
) -> dict[Spot, QRectF]:
    spots: dict[Spot, QRectF] = {}
    hints = [tr(TITLES[each]) for each in by_mouse][: MAX_KNOBS - len(knobs)]
    shares = [1.6] * len(knobs) + [1.0] * len(hints)
    boxes = columns(_last_row(places).adjusted(0, 0, -BESIDE_THE_FOOT - 4, 0), shares, 12) if shares else []
    for knob, box in zip(knobs, boxes, strict=False):
        spots |= (_choices if knob.is_choice else _slider)(painter, box, knob)
    for hint, box in zip(hints, boxes[len(knobs) :], strict=True):
        paragraph(painter, box, hint)
    return spots


def value_at(knob: Knob, track: QRectF, x: float) -> object:
    share = (x - track.left() - _HANDLE) / max(track.width() - 2 * _HANDLE, 1)
    return knob.values[round(min(max(share, 0), 1) * (len(knob.values) - 1))]


def _last_row(places: Places) -> QRectF:
    return places.foot.adjusted(0, places.foot.height() - ROW_HEIGHT + 4, 0, -2)


def _icon_button(painter: QPainter, box: QRectF, icon: str, *, lit: bool) -> QRectF:
    if lit:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme().hover))
        painter.drawRoundedRect(box, 6, 6)
    paint_icon(painter, box_around(box.center(), 17, 17), icon, theme().text if lit else theme().muted)
    return box


def _choice(painter: QPainter, box: QRectF, text: str, *, chosen: bool) -> QRectF:
    painter.setPen(QPen(QColor(theme().accent), 1))
    painter.setBrush(QColor(theme().accent if chosen else theme().card))
    painter.drawRoundedRect(box, 8, 8)
    caption(
        painter, box.adjusted(2, 0, -2, 0), text, theme().on_accent if chosen else theme().text, bold=chosen
    )
    return box


def _choices(painter: QPainter, area: QRectF, knob: Knob) -> dict[Spot, QRectF]:
    boxes = columns(area, [8.0 + len(knob.text(value)) for value in knob.values], 4)
    return {
        ("choice", knob.control, value): _choice(painter, box, knob.text(value), chosen=value == knob.value)
        for value, box in zip(knob.values, boxes, strict=True)
    }


def _slider(painter: QPainter, area: QRectF, knob: Knob) -> dict[Spot, QRectF]:
    """Its name and value stand before it, or over it where it is short."""
    title = tr(TITLES[knob.control])
    painter.setFont(stage_font(USUAL, bold=True))
    widest = max(
        painter.fontMetrics().horizontalAdvance(f"{title}: {knob.text(each)}")
        for each in (*knob.values, knob.value)
    )
    words, track = QRectF(area.topLeft(), area.size()), area.adjusted(widest + 8, 0, 0, 0)
    if widest > area.width() / 2:
        painter.setFont(stage_font(SMALL, bold=True))
        words, track = area.adjusted(0, -3, 0, -area.height() / 2), area.adjusted(0, area.height() / 2, 0, 0)
    write_fitted(painter, words, f"{title}: {knob.text(knob.value)}", theme().text, LEFT)
    rail = QLineF(track.left() + _HANDLE, track.center().y(), track.right() - _HANDLE, track.center().y())
    handle: QPointF = rail.pointAt(knob.place / max(len(knob.values) - 1, 1))
    for line, colour in (
        (rail, faded(theme().muted, 0.3)),
        (QLineF(rail.p1(), handle), QColor(theme().accent)),
    ):
        painter.setPen(QPen(colour, 5, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(line)
    painter.setPen(QPen(QColor(theme().card), 2))
    painter.setBrush(QColor(theme().accent))
    painter.drawEllipse(handle, _HANDLE, _HANDLE)
    return {("slider", knob.control): track}
