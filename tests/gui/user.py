"""Clicks and keys on the real widgets."""

import warnings
from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QListView, QMenu

from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.widgets.popover import Popover

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PATIENCE = 30_000


class User:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot

    def wait(self):
        """Until no job is running."""
        QApplication.processEvents()
        while busy := [job for job in self.window.findChildren(Job) if job.busy]:
            self.qtbot.waitSignal(busy[0].changed, timeout=PATIENCE).wait()

    def click(self, widget, position=None, button=LEFT):
        with self.unfolded(widget):
            assert widget.isVisible() and widget.isEnabled()
            QTest.mouseClick(widget, button, pos=position or widget.rect().center())
        self.wait()

    @contextmanager
    def unfolded(self, widget):
        """Open the popover that it is in, if any, and close it afterwards."""
        popover = widget.window()
        if folded := isinstance(popover, Popover) and not popover.isVisible():
            self.click(popover.button)
        yield
        if folded and popover.isVisible():
            QTest.keyClick(popover, Qt.Key.Key_Escape)
            assert not popover.isVisible()

    def press(self, keys):
        """A shortcut or a key, sent where the focus is."""
        if QApplication.activeWindow() is None:
            with self.qtbot.waitActive(self.window):
                self.window.activateWindow()
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
        self.wait()

    def type(self, widget, text):
        """Replace the widget's text, and press Enter."""
        with self.unfolded(widget):
            widget.setFocus()
            widget.selectAll()
            if text.isascii():
                QTest.keyClicks(widget, text)
            else:
                (widget.findChild(QLineEdit) or widget).insert(text)
            QTest.keyClick(widget, Qt.Key.Key_Return)
        self.wait()

    def pick(self, picker, title):
        with self.unfolded(picker):
            assert picker.isVisible()
            picker.showPopup()
            view = picker.view()
            view.setCurrentIndex(picker.model().index(picker.findText(title), 0))
            assert view.currentIndex().isValid(), title
            QTest.keyClick(view, Qt.Key.Key_Return)
        self.wait()

    def choose(self, menu, title):
        """From the menu, or else from one of its submenus."""
        menu.aboutToShow.emit()
        nested = (item for each in menu.findChildren(QMenu) for item in each.actions())
        [item] = [item for item in menu.actions() if item.text() == title] or [
            item for item in nested if item.text() == title
        ]
        assert item.isEnabled()
        item.trigger()
        self.wait()

    def drag(self, view, *cells, button=LEFT):
        """Through the (row, column) cells of a pixel view, with no events between them."""
        points = [view.cell_rect(*cell).center().toPoint() for cell in cells]
        QTest.mousePress(view, button, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(view, point)
        QTest.mouseRelease(view, button, pos=points[-1])
        self.wait()

    @contextmanager
    def answering(self, *answers):
        """Answer each modal dialog that opens inside the block. Yields the texts of the message boxes.

        An answer is a button's text, a path for a file chooser, or a function of the dialog.
        """
        waiting, texts, failures = list(answers), [], []

        def answer_next():
            dialog = QApplication.activeModalWidget()
            if dialog is None:
                return
            try:
                assert waiting, f"an unexpected dialog: {getattr(dialog, 'text', dialog.windowTitle)()}"
                if hasattr(dialog, "text"):
                    texts.append(dialog.text())
                self._answer(dialog, waiting.pop(0))
            except Exception as failure:
                failures.append(failure)
                dialog.reject()

        # Queued, because a timer does not fire again while its own slot is inside a further dialog.
        timer = QTimer(interval=5)
        timer.timeout.connect(lambda: QTimer.singleShot(0, answer_once))
        seen = []

        def answer_once():
            dialog = QApplication.activeModalWidget()
            # A call that is still queued when the block ends must leave the next block's dialog alone.
            if timer.isActive() and dialog is not None and not any(dialog is other for other in seen):
                seen.append(dialog)
                answer_next()

        timer.start()
        try:
            yield texts
            self.wait()
        finally:
            timer.stop()
        if failures:
            raise failures[0]
        assert not waiting, "a dialog did not open"

    def _answer(self, dialog, answer):
        if callable(answer):
            answer(dialog)
        elif isinstance(answer, str):
            QTest.mouseClick(find_button(dialog, answer), LEFT)
        else:
            # A suggested file that exists gets selected in the list, and would win over the text.
            dialog.findChild(QListView, "listView").clearSelection()
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
            dialog.accept()
            assert not dialog.isVisible(), f"the file chooser did not take {answer}"


def drag_enter_event(place, *details):
    """PySide 6.8 takes only a whole point, which 6.12 deprecates."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return QDragEnterEvent(place.toPoint(), *details)


def find_button(parent, text):
    buttons = parent.findChildren(QAbstractButton)
    [found] = [button for button in buttons if button.isVisible() and button.text().replace("&", "") == text]
    return found
