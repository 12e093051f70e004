"""Space starts the page's main job, except for someone who has tabbed to a button or a list."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QWidget

from hopfield_gui.gui.widgets.controls import action

_TABBING = "tabbing"


class TabWatcher(QObject):
    """The focus also lands on buttons by itself, when its owner is hidden. That must not count."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        window.winId()  # makes the native window, which sees every key and click first
        window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._window.setProperty(_TABBING, False)
        elif isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._window.setProperty(_TABBING, True)
        return False


def space_action(parent: QWidget, text: str, run: Callable[[], object]) -> QAction:
    def press() -> None:
        focus = QApplication.focusWidget() if parent.window().property(_TABBING) else None
        if isinstance(focus, QAbstractButton):
            focus.click()
        elif isinstance(focus, QComboBox):
            focus.showPopup()
        else:
            run()

    return action(parent, text, press, "Space")
