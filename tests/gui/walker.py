"""A user who does anything at all: it finds the controls that are on show, and works one at random."""

import random
import time

from PySide6 import QtWidgets as W
from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, QTimer, QUrl
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest

from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.widgets.popover import Popover
from tests.gui.user import LEFT, RIGHT

TEXTS = (
    "",
    "A",
    "0",
    "1010",
    "1 -1 1 -1",
    "A = 110\nB = 011",
    "0.5",
    "-3",
    "=1+1",
    "<b>",
    "../x",
    "ąЖ",
    "{x}",
)
KEYS = ("Space", "Left", "Right", "Up", "Down", "Home", "End", "Del", "Esc", "Tab", "Return", "Ctrl+A", "F2")
KEYS += ("Ctrl+Z", "Ctrl+Y", "Ctrl+C", "Ctrl+V")
LARGEST_NUMBER = 24  # Grids and trials of any size have tests of their own.
PATIENCE_SECONDS = 0.3  # Past this it acts while a job runs, as people do.
MOST_ACTIONS_IN_A_DIALOG = 6


class Walker:
    def __init__(self, window, seed, files, folder):
        """It opens and pastes `files`, and saves only into `folder`."""
        self.window, self.random, self.files, self.folder = window, random.Random(seed), files, folder
        self.log, self.failures = [], []
        self._answering = []
        self._timer = QTimer(interval=2)
        # Queued, because a timer does not fire again while its own slot is inside a further dialog.
        self._timer.timeout.connect(lambda: QTimer.singleShot(0, self._answer))

    def __enter__(self):
        self._timer.start()
        return self

    def __exit__(self, *_):
        self._timer.stop()
        W.QApplication.clipboard().clear()

    def step(self):
        chance = self.random.random()
        if chance < 0.12:
            self._press()
        elif chance < 0.2:
            self.log.append("menu bar")
            self._choose(self._submenu(self.random.choice(self.window.menuBar().actions())))
        else:
            self._act_in(self.window)
        self.settle()

    def settle(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        W.QApplication.processEvents()
        while any(job.busy for job in self.window.findChildren(Job)) and time.monotonic() < deadline:
            time.sleep(0.003)
            W.QApplication.processEvents()
        self._close_popup()
        if not self._answering:
            W.QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _close_popup(self):
        if popup := W.QApplication.activePopupWidget():
            popup.close()

    def _act_in(self, root):
        moves = [
            (move, widget)
            for widget in root.findChildren(W.QWidget)
            if (move := self._move_for(widget, root))
            if not isinstance(widget.parent(), W.QDialogButtonBox)
        ]
        if moves:
            move, widget = self.random.choice(moves)
            name = widget.accessibleName() or getattr(widget, "text", str)()
            self.log.append(f"{self.window.workspace.page}: {type(widget).__name__} {name!r}")
            move(widget)

    def _move_for(self, widget, root):
        if not (widget.isVisible() and widget.isEnabled() and widget.window() is root):
            return None
        if isinstance(widget.parent(), W.QAbstractSpinBox | W.QComboBox | W.QTabBar):
            return None
        for kind, move in (
            (W.QAbstractButton, self._click),
            (W.QTabBar, self._switch_tab),
            (W.QSlider, self._drag),
            (W.QComboBox, self._pick),
            (W.QSpinBox | W.QDoubleSpinBox, self._type_number),
            (W.QLineEdit | W.QPlainTextEdit | W.QTextEdit, self._type_text),
            (W.QAbstractItemView, self._use_list),
        ):
            if isinstance(widget, kind):
                return move
        own_classes = [kind for kind in type(widget).__mro__ if kind.__module__.startswith("hopfield_gui")]
        is_canvas = any(name.startswith("mouse") for kind in own_classes for name in vars(kind))
        return self._drag if is_canvas else None

    def _point(self, widget):
        return QPoint(*(self.random.randrange(max(side, 1)) for side in widget.size().toTuple()))

    def _click(self, button):
        if menu := getattr(button, "menu", lambda: None)():
            self._choose(menu)
        else:
            QTest.mouseClick(button, LEFT, pos=QPoint(min(8, button.width() // 2), button.height() // 2))
            if isinstance(popover := W.QApplication.activePopupWidget(), Popover):
                self._act_in(popover)

    def _submenu(self, item):
        """Not `item.menu()`, with which PySide 6.8 deletes the menu once the item's wrapper is gone."""
        return next((menu for menu in self.window.findChildren(W.QMenu) if menu.menuAction() is item), None)

    def _choose(self, menu):
        menu.aboutToShow.emit()
        items = [item for item in menu.actions() if item.isEnabled() and item.isVisible() and item.text()]
        items = [item for item in items if item.shortcut() != QKeySequence("Ctrl+Q")]
        if not items:
            return
        item = self.random.choice(items)
        self.log[-1] += f" > {item.text()}"
        if self._submenu(item):
            self._choose(self._submenu(item))
        else:
            item.trigger()

    def _switch_tab(self, tabs):
        QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(self.random.randrange(max(tabs.count(), 1))).center())

    def _drag(self, widget):
        button = RIGHT if self.random.random() < 0.2 else LEFT
        points = [self._point(widget) for _ in range(self.random.randint(1, 3))]
        QTest.mouseMove(widget, points[0])
        QTest.mousePress(widget, button, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
        QTest.mouseRelease(widget, button, pos=points[-1])

    def _pick(self, picker):
        picker.showPopup()  # It may finish the typing in another box, and so change its own list.
        if picker.count():
            picker.view().setCurrentIndex(picker.model().index(self.random.randrange(picker.count()), 0))
            QTest.keyClick(picker.view(), Qt.Key.Key_Return)

    def _type_number(self, box):
        low, high = max(box.minimum(), -LARGEST_NUMBER), min(box.maximum(), box.minimum() + LARGEST_NUMBER)
        value = self.random.choice([low, high, self.random.uniform(low, high)])
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, box.textFromValue(value if isinstance(box, W.QDoubleSpinBox) else int(value)))
        QTest.keyClick(box, Qt.Key.Key_Tab)

    def _type_text(self, box):
        box.setFocus()
        box.selectAll()
        W.QApplication.clipboard().setText(text := self.random.choice(TEXTS))
        self.log[-1] += f" {text!r}"
        QTest.keySequence(box, QKeySequence("Ctrl+V" if text else "Del"))
        if isinstance(box, W.QLineEdit):
            QTest.keyClick(box, Qt.Key.Key_Tab)

    def _use_list(self, view):
        point, chance = self._point(view.viewport()), self.random.random()
        QTest.mouseClick(view.viewport(), LEFT, pos=point)
        if chance < 0.15 and view.isVisible():
            QTest.mouseDClick(view.viewport(), LEFT, pos=point)
        elif chance < 0.5 and view.contextMenuPolicy() == Qt.ContextMenuPolicy.CustomContextMenu:
            view.customContextMenuRequested.emit(point)
            if isinstance(menu := W.QApplication.activePopupWidget(), W.QMenu):
                menu.close()
                self._choose(menu)

    def _press(self):
        shortcuts = {item.shortcut().toString() for item in self.window.findChildren(QAction)}
        keys = self.random.choice(sorted(shortcuts.union(KEYS) - {"", "Ctrl+Q"}))
        self.log.append(f"{self.window.workspace.page}: key {keys}")
        if keys == "Ctrl+V":
            data = QMimeData()
            data.setUrls([QUrl.fromLocalFile(str(self.random.choice(self.files)))])
            W.QApplication.clipboard().setMimeData(data)
        self.window.activateWindow()
        W.QApplication.processEvents()
        QTimer.singleShot(0, self._close_popup)  # A context menu waits in a loop of its own.
        QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(keys))

    def _answer(self):
        dialog = W.QApplication.activeModalWidget()
        if dialog is None or any(dialog is other for other in self._answering):
            return
        self._answering.append(dialog)
        try:
            self.log.append(f"dialog {type(dialog).__name__} {dialog.windowTitle()!r}")
            self._fill_in(dialog)
        except Exception as failure:
            self.failures.append(failure)
        finally:
            self._answering.pop()
            if dialog.isVisible():
                dialog.reject()

    def _fill_in(self, dialog):
        if isinstance(dialog, W.QFileDialog):
            if dialog.acceptMode() == W.QFileDialog.AcceptMode.AcceptSave:
                path = self.folder / f"saved{len(self.log)}"
            elif dialog.fileMode() == W.QFileDialog.FileMode.Directory:
                path = self.folder
            else:
                path = self.random.choice(self.files)
            dialog.findChild(W.QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()
            return
        for _ in range(self.random.randint(0, MOST_ACTIONS_IN_A_DIALOG)):
            if dialog.isVisible() and not isinstance(dialog, W.QMessageBox):
                self._act_in(dialog)
                self.settle()
        boxes = dialog.findChildren(W.QDialogButtonBox)
        buttons = [each for box in boxes for each in box.buttons() if each.isEnabled() and each.isVisible()]
        if buttons:
            QTest.mouseClick(self.random.choice([buttons[0], *buttons]), LEFT)
