"""The base of the views that paint themselves."""

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget


class PaintedView(QWidget):
    """It takes all the room that it is given. Subclasses write `paint`."""

    def __init__(self, name: str = "") -> None:
        super().__init__(accessibleName=name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def repaint_on(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(self._repaint)

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter)

    def _repaint(self) -> None:
        self.update()
