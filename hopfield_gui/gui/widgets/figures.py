"""A widget as a PNG, SVG or PDF picture, with its title and the settings that made it."""

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter, QPicture, QRegion
from PySide6.QtWidgets import QSlider, QToolButton, QWidget

from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.widgets.drawings import svg_of
from hopfield_gui.gui.widgets.writing import BOTTOM, TOP, WRAPPED, write_wrapped

SHARPNESS = 3
"""An image has this many pixels for each of the screen's."""
_MARGIN = 8


class WidgetPicture:
    """Each method paints the widget as it is at that moment."""

    def __init__(self, widget: QWidget, title: str, caption: str) -> None:
        self.widget, self.title, self.caption = widget, title, caption
        above, below = (
            widget.fontMetrics().boundingRect(0, 0, widget.width(), 0, WRAPPED, text).height() + _MARGIN
            if text
            else 0
            for text in (title, caption)
        )
        self._body = widget.rect().translated(_MARGIN, _MARGIN + above)
        self._page = self._body.adjusted(-_MARGIN, -_MARGIN - above, _MARGIN, _MARGIN + below)

    def image(self) -> QImage:
        image = QImage(self._page.size() * SHARPNESS, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(SHARPNESS)
        self._paint(image)
        image.setDevicePixelRatio(1)
        return image

    def svg(self) -> bytes:
        recording = QPicture()
        self._paint(recording)
        return svg_of(recording, self._page, self.title, self.caption or self.title)

    def pdf(self) -> bytes:
        buffer, dots = QBuffer(), self.widget.logicalDpiY()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(self.title)
        writer.setCreator("Hopfield Lab")
        writer.setResolution(dots)
        inches = QSizeF(self._page.size()) / dots
        writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
        writer.setPageMargins(QMarginsF())
        self._paint(writer)
        return bytes(buffer.data().data())

    def _paint(self, device: QPaintDevice) -> None:
        widget, body, card = self.widget, self._body, QColor(theme().card)
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            painter.fillRect(self._page.adjusted(0, 0, 1, 1), card)
            painter.setFont(widget.font())
            words = QRectF(self._page).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
            write_wrapped(painter, words, self.title, theme().text, TOP)
            write_wrapped(painter, words, self.caption, theme().muted, BOTTOM)
            painter.setClipRect(body)
            widget.render(painter, body.topLeft(), QRegion(), QWidget.RenderFlag.DrawChildren)
            for control in (*widget.findChildren(QToolButton), *widget.findChildren(QSlider)):
                if control.isVisible():  # Zoom buttons and the like have no place in a report.
                    place = QRect(control.mapTo(widget, body.topLeft()), control.size())
                    painter.fillRect(place.adjusted(-1, -1, 1, 1), card)  # A border overhangs in a PDF.


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
