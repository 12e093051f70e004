"""Painting text: a line in a box, upright or turned, a wrapped paragraph, and type of another size."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
TOP, BOTTOM, CENTRED = Qt.AlignmentFlag.AlignTop, Qt.AlignmentFlag.AlignBottom, Qt.AlignmentFlag.AlignCenter
WRAPPED = Qt.TextFlag.TextWordWrap
_ONE_LINE = Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str = "",
    align: Qt.AlignmentFlag = CENTRE,
    *,
    cut: bool = True,
) -> None:
    """One line, in the pen's colour unless given one. If too long it is `cut` with …, or else sticks out."""
    if colour:
        painter.setPen(QColor(colour))
    if cut:
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, ceil(box.width()) + 1)
    if not align & (TOP | BOTTOM):
        align |= Qt.AlignmentFlag.AlignVCenter
    painter.drawText(box, align | _ONE_LINE, text)


def write_upwards(
    painter: QPainter, box: QRectF, text: str, colour: str, align: Qt.AlignmentFlag = CENTRE
) -> None:
    painter.save()
    painter.translate(box.bottomLeft())
    painter.rotate(-90)
    write(painter, QRectF(0, 0, box.height(), box.width()), text, colour, align)
    painter.restore()


def write_wrapped(
    painter: QPainter, box: QRectF, text: str, colour: str, align: Qt.AlignmentFlag = CENTRED
) -> None:
    painter.setPen(QColor(colour))
    painter.drawText(box, align | WRAPPED, text)


def scaled(font: QFont, scale: float, *, bold: bool = False) -> QFont:
    result = QFont(font)
    if font.pixelSize() > 0:
        result.setPixelSize(round(font.pixelSize() * scale))
    else:
        result.setPointSizeF(font.pointSizeF() * scale)
    if bold:
        result.setBold(True)
    return result


@contextmanager
def scaled_type(painter: QPainter, scale: float, *, bold: bool = False) -> Iterator[None]:
    font = QFont(painter.font())
    painter.setFont(scaled(font, scale, bold=bold))
    try:
        yield
    finally:
        painter.setFont(font)
