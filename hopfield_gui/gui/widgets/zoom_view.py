"""Zooming and panning, by wheel, drag and keys. Views that share a `Viewport` move together."""

from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QApplication

from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.gui.widgets.pixel_editor import ARROWS

ZOOM_STEP = 1.5
_ZOOM_KEYS: dict[int, float] = {
    Qt.Key.Key_Plus: ZOOM_STEP,
    Qt.Key.Key_Equal: ZOOM_STEP,
    Qt.Key.Key_Minus: 1 / ZOOM_STEP,
    Qt.Key.Key_0: 0,
}


class Viewport(QObject):
    """`zoom` is 1 for the whole, and `centre` is in shares of its width and height."""

    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.zoom, self.centre = 1.0, QPointF(0.5, 0.5)

    def move(self, zoom: float = 1.0, centre: QPointF | None = None) -> None:
        self.zoom, self.centre = zoom, QPointF(0.5, 0.5) if centre is None else centre
        self.moved.emit()


class ZoomView(PaintedView):
    """Its content is a grid of cells: the pixels of a picture, or the numbers of a matrix."""

    def __init__(self, name: str, viewport: Viewport | None = None) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport = viewport or Viewport(self)
        self.cells = QSizeF(1, 1)
        """How many there are, across and down."""
        self._pressed_at: QPointF | None = None
        self._dragging = False
        self.repaint_on(self.viewport.moved)

    def plot(self) -> QRectF:
        """The part of the widget that the content may fill."""
        raise NotImplementedError

    def size_at(self, zoom: float) -> QSizeF:
        """Of the whole content, on the screen."""
        raise NotImplementedError

    def most_zoom(self) -> float:
        raise NotImplementedError

    def clicked_at(self, position: QPointF) -> None:
        """A press and release that was no drag."""

    def frame(self) -> QRectF:
        """Where the whole content lies in the widget. It leaves no gap at an edge that it could cover."""
        plot, size, centre = self.plot(), self.size_at(self.viewport.zoom), self.viewport.centre
        left = _start(plot.width(), size.width(), centre.x())
        return QRectF(plot.topLeft() + QPointF(left, _start(plot.height(), size.height(), centre.y())), size)

    def to_widget(self) -> QTransform:
        frame = self.frame()
        across, down = frame.width() / self.cells.width(), frame.height() / self.cells.height()
        return QTransform(across, 0, 0, down, frame.left(), frame.top())

    def to_cells(self) -> QTransform:
        return self.to_widget().inverted()[0]

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """The point `about` stays where it is. A factor of 0 shows the whole."""
        about = self.plot().center() if about is None else about
        self._move(about, about, max(min(self.viewport.zoom * factor, self.most_zoom()), 1))

    def bring_into_view(self, cells: QRectF) -> None:
        shown = self.to_widget().mapRect(cells)
        if not QRectF(self.rect()).contains(shown):
            self._move(shown.center(), self.plot().center(), self.viewport.zoom)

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
            self._move(self._pressed_at, event.position(), self.viewport.zoom)
            self._pressed_at = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = None
        self.unsetCursor()
        if not self._dragging and event.button() == Qt.MouseButton.LeftButton:
            self.clicked_at(event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[event.key()])
        elif event.key() in ARROWS:
            (down, right), plot = ARROWS[event.key()], self.plot()
            step = QPointF(right, down) * (min(plot.width(), plot.height()) / 3)
            self._move(plot.center() + step, plot.center(), self.viewport.zoom)
        else:
            super().keyPressEvent(event)

    def _move(self, source: QPointF, target: QPointF, zoom: float) -> None:
        """What lies at `source` now is to lie at `target`."""
        frame, size = self.frame(), self.size_at(zoom)
        inside, off_centre = source - frame.topLeft(), target - self.plot().center()
        across = inside.x() / frame.width() - off_centre.x() / size.width()
        down = inside.y() / frame.height() - off_centre.y() / size.height()
        self.viewport.move(zoom, QPointF(across, down))


def _start(room: float, length: float, centre: float) -> float:
    spare = room - length
    return spare / 2 if spare >= 0 else min(max(room / 2 - centre * length, spare), 0)
