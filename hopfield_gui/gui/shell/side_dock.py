"""A pane beside the pages where the window has room for it, and else in a window of its own."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QFrame, QMainWindow, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.widgets.controls import action, tool
from hopfield_gui.gui.widgets.layouts import row, width_unit
from hopfield_gui.gui.widgets.text import label

if TYPE_CHECKING:
    from hopfield_gui.gui.shell.page_stack import PageStack

_WIDTH_LINES = 25


class SideDock(QDockWidget):
    def __init__(self, title: str, window: QMainWindow, pages: "PageStack") -> None:
        super().__init__(title, window)
        self._window, self._pages = window, pages
        self.setAllowedAreas(Qt.DockWidgetArea.LeftDockWidgetArea | Qt.DockWidgetArea.RightDockWidgetArea)
        self.hide()
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)

    def furnish(self, view: QWidget, most_lines: int = _WIDTH_LINES) -> None:
        """It is as wide as `most_lines` of text if the pages can spare that."""
        self.setTitleBarWidget(self._title_bar())
        self.setWidget(view)
        line, spare = width_unit(self), self._window.width() - self._pages.width_needed()
        self._place(
            max(_WIDTH_LINES * line, view.minimumSizeHint().width(), min(most_lines * line, spare // 2))
        )

    def open(self) -> None:
        was_hidden = self.isHidden()
        self.show()
        docks = [d for d in self._window.findChildren(SideDock) if not (d.isHidden() or d.isFloating())]
        if was_hidden and len(docks) > 1:
            self._window.resizeDocks(docks, [self._window.height()] * len(docks), Qt.Orientation.Vertical)
        self.raise_()
        self.activateWindow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():  # It has no frame, and would merge with the page.
            with QPainter(self) as painter:
                painter.setPen(QColor(theme().accent))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def hideEvent(self, event: QHideEvent) -> None:
        if self._window.isVisible() and not event.spontaneous() and self.isHidden():
            self._window.activateWindow()
            self._pages.current_page.first_focus.setFocus()

    def _title_bar(self) -> QFrame:
        """Qt's own has dark icons in every theme."""
        bar, close = QFrame(), tool(action(self, tr("Close"), self.hide, icon="close"))
        bar.setProperty("role", "banner")
        bar.setLayout(row((label(self.windowTitle(), "title"), 1), close))
        bar.setContentsMargins(8, 1, 2, 1)
        return bar

    def _place(self, width: int) -> None:
        window = self._window
        if window.width() - width >= self._pages.width_needed():
            window.resizeDocks([self], [width], Qt.Orientation.Horizontal)
            return
        # Under the top bar, so that the pages' tabs and the button that closes it stay in reach.
        top = self._pages.stage.mapToGlobal(QPoint(0, 2 * self.fontMetrics().height())).y()
        frame, screen = window.geometry(), window.screen().availableGeometry()
        left = max(min(frame.right() + 1, screen.right() + 1 - width), frame.right() + 1 - width)
        self.setFloating(True)
        self.setGeometry(
            QRect(QPoint(left, top), QSize(width, frame.bottom() - top - window.statusBar().height()))
        )
