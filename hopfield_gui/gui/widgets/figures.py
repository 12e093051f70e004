"""A widget as a sharp picture for a report, with its title and the settings that made it."""

from PySide6.QtCore import QBuffer, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion
from PySide6.QtWidgets import QToolButton, QWidget

from hopfield_gui.gui.base.theme import theme

_SHARPNESS = 3
_MARGIN = 8


def figure_image(widget: QWidget, title: str, caption: str, sharpness: float = _SHARPNESS) -> QImage:
    metrics, wrapped = widget.fontMetrics(), Qt.TextFlag.TextWordWrap
    heights = [
        metrics.boundingRect(0, 0, widget.width(), 0, wrapped, text).height() for text in (title, caption)
    ]
    size = QSize(widget.width() + 2 * _MARGIN, widget.height() + sum(heights) + 4 * _MARGIN)
    image = QImage(size * sharpness, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(sharpness)
    image.fill(QColor(theme().card))
    with QPainter(image) as painter:
        painter.setFont(widget.font())
        painter.setPen(QColor(theme().text))
        painter.drawText(QRect(_MARGIN, _MARGIN, widget.width(), heights[0]), wrapped, title)
        top = heights[0] + 2 * _MARGIN
        painter.setPen(QColor(theme().muted))
        painter.drawText(
            QRect(_MARGIN, top + widget.height() + _MARGIN, widget.width(), heights[1]), wrapped, caption
        )
        widget.render(painter, QPoint(_MARGIN, top), QRegion(), QWidget.RenderFlag.DrawChildren)
        for control in widget.findChildren(QToolButton):
            if control.isVisible():  # Zoom buttons and the like have no place in a report.
                corner = control.mapTo(widget, QPoint(_MARGIN, top))
                painter.fillRect(QRect(corner, control.size()), QColor(theme().card))
    image.setDevicePixelRatio(1)
    return image


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
