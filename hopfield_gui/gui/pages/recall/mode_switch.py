"""The switch between Restore and Recognise."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.core.language import tr
from hopfield_gui.document.recognition_edits import set_mode
from hopfield_gui.gui.state.store import Store
from hopfield_gui.gui.widgets.controls import action, button
from hopfield_gui.gui.widgets.layouts import row


class ModeSwitch(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        modes = {
            Mode.RESTORE: (tr("Restore"), tr("Mend a damaged glyph: the network gets just the pixels shown")),
            Mode.RECOGNISE: (tr("Recognise"), tr("Read a character that you draw freehand")),
        }
        self.buttons = {
            mode: button(title, partial(self._choose, mode), tip) for mode, (title, tip) in modes.items()
        }
        for each in self.buttons.values():
            each.setCheckable(True)
            each.setProperty("role", "mode")
        action(self, tr("Switch between Restore and Recognise"), self._toggle, "Ctrl+R")
        self._row = row(*self.buttons.values(), spacing=0)
        self.setLayout(self._row)
        store.changed.connect(self._refresh)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        widest = max(each.sizeHint().width() for each in self.buttons.values())
        return QSize(widest, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow column the two stand one above the other."""
        fits = sum(each.sizeHint().width() for each in self.buttons.values()) <= self.width()
        self._row.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)

    def _refresh(self) -> None:
        for mode, each in self.buttons.items():
            each.setChecked(mode == self._store.document.mode)

    def _choose(self, mode: Mode) -> None:
        self._store.edit(self.buttons[mode].text(), set_mode(self._store.document, mode))
        self._refresh()

    def _toggle(self) -> None:
        self._choose(next(mode for mode in Mode if mode != self._store.document.mode))
