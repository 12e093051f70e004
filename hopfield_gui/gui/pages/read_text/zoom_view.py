"""A grey picture that can be zoomed and dragged. Views that share a `Viewport` move together."""

import numpy as np
from PIL import Image
from PySide6.QtCore import QObject, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QTransform, QWheelEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from hopfield_gui.formats.images.decoding import Grey

ZOOM_STEP = 1.5
_LARGEST_FITTED_PIXEL = 4
_LARGEST_PIXEL = 24
_MARGIN = 3
_PAN_KEYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_ZOOM_KEYS: dict[int, float] = {
    Qt.Key.Key_Plus: ZOOM_STEP,
    Qt.Key.Key_Equal: ZOOM_STEP,
    Qt.Key.Key_Minus: 1 / ZOOM_STEP,
    Qt.Key.Key_0: 0,
}


class Viewport(QObject):
    """`zoom` is 1 for the whole picture, and `centre` is in shares of its width and height."""

    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.zoom, self.centre = 1.0, QPointF(0.5, 0.5)

    def move(self, zoom: float = 1.0, centre: QPointF | None = None) -> None:
        self.zoom, self.centre = zoom, QPointF(0.5, 0.5) if centre is None else centre
        self.moved.emit()


class Layers:
    """A picture and its halvings: Qt shrinks smoothly only by a little, and thin strokes would vanish."""

    def __init__(self, grey: Grey) -> None:
        self.grey = grey
        self._levels = [np.ascontiguousarray(grey)]

    def paint(self, painter: QPainter, target: QRectF) -> None:
        shrink = self.grey.shape[1] / (target.width() * painter.device().devicePixelRatioF())
        level = max(0, int(np.log2(shrink) + 0.3))
        while len(self._levels) <= level:
            self._levels.append(np.array(Image.fromarray(self._levels[-1]).reduce(2)))
        rows = self._levels[level]
        height, width = rows.shape
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, shrink > 0.4)
        painter.drawImage(target, QImage(rows.data, width, height, width, QImage.Format.Format_Grayscale8))


class ZoomView(QWidget):
    def __init__(self, name: str, viewport: Viewport) -> None:
        super().__init__(accessibleName=name, mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.viewport = viewport
        self.layers: Layers | None = None
        self._pressed_at: QPointF | None = None
        self._dragging = False
        viewport.moved.connect(self._repaint)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 3 * self.fontMetrics().height())

    def clicked_at(self, position: QPointF) -> None:
        """A press and release that was no drag."""

    def frame(self) -> QRectF:
        """Where the whole picture lies in the widget. It leaves no gap at an edge that it could cover."""
        size, centre = self._size() * self._fitting() * self.viewport.zoom, self.viewport.centre
        left = _start(self.width(), size.width(), centre.x())
        return QRectF(QPointF(left, _start(self.height(), size.height(), centre.y())), size)

    def to_widget(self) -> QTransform:
        frame = self.frame()
        scale = frame.width() / self._size().width()
        return QTransform(scale, 0, 0, scale, frame.left(), frame.top())

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """The point `about` stays where it is. A factor of 0 shows the whole."""
        about = self._middle() if about is None else about
        zoom = float(np.clip(self.viewport.zoom * factor, 1, _LARGEST_PIXEL / self._fitting()))
        self._centre_on(about + (self._middle() - about) * (self.viewport.zoom / zoom), zoom)

    def bring_into_view(self, area: QRectF) -> None:
        shown = self.to_widget().mapRect(area)
        if not QRectF(self.rect()).contains(shown):
            self._centre_on(shown.center(), self.viewport.zoom)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, self._dragging = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        moved = event.position() - self._pressed_at
        self._dragging |= moved.manhattanLength() >= QApplication.startDragDistance()
        if self._dragging:
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self._pressed_at = event.position()
            self._centre_on(self._middle() - moved, self.viewport.zoom)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = None
        self.unsetCursor()
        if not self._dragging and event.button() == Qt.MouseButton.LeftButton:
            self.clicked_at(event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[event.key()])
        elif event.key() in _PAN_KEYS:
            step = QPointF(*_PAN_KEYS[event.key()]) * (min(self.width(), self.height()) / 3)
            self._centre_on(self._middle() - step, self.viewport.zoom)
        else:
            super().keyPressEvent(event)

    def _centre_on(self, point: QPointF, zoom: float) -> None:
        frame = self.frame()
        offset = point - frame.topLeft()
        self.viewport.move(zoom, QPointF(offset.x() / frame.width(), offset.y() / frame.height()))

    def _middle(self) -> QPointF:
        return QRectF(self.rect()).center()

    def _size(self) -> QSizeF:
        return QSizeF(*self.layers.grey.shape[::-1]) if self.layers else QSizeF(1, 1)

    def _fitting(self) -> float:
        size = self._size()
        across, down = (max(side - 2 * _MARGIN, 1) for side in (self.width(), self.height()))
        return min(across / size.width(), down / size.height(), _LARGEST_FITTED_PIXEL)

    def _repaint(self) -> None:
        self.update()


def _start(room: int, length: float, centre: float) -> float:
    spare = room - length
    if spare >= 2 * _MARGIN:
        return spare / 2
    return min(max(room / 2 - centre * length, spare - _MARGIN), _MARGIN)
