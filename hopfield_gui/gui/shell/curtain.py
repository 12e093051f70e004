"""The black screen that a clicker's blank button asks for."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.widgets.painted import PaintedView

_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class Curtain(PaintedView):
    """It covers the window. Any key or click takes it away, and does nothing else."""

    drawn = Signal(bool)

    def __init__(self, window: QWidget) -> None:
        super().__init__(tr("Blank the screen"))
        self.setParent(window)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()

    def draw(self) -> None:
        self.setGeometry(self.window().rect())
        self.raise_()
        self._set_drawn(True)

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._set_drawn(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Of the whole program, since the keyboard may be with the speaker's notes."""
        if event.type() == QEvent.Type.Resize and watched is self.window():
            self.setGeometry(self.window().rect())
        if not isinstance(event, QKeyEvent) or QApplication.activeModalWidget():
            return False
        if event.type() == QEvent.Type.KeyPress and not (event.isAutoRepeat() or event.key() in _MODIFIERS):
            self._set_drawn(False)
        event.accept()  # which also keeps it from every shortcut
        return True

    def _set_drawn(self, drawn: bool) -> None:
        application = QApplication.instance()
        assert application
        (application.installEventFilter if drawn else application.removeEventFilter)(self)
        self.setVisible(drawn)
        self.drawn.emit(drawn)
