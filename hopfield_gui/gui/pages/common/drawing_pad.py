"""The canvas with its tools."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.painting import shifted
from hopfield_gui.document import edits
from hopfield_gui.gui.state.store import Store
from hopfield_gui.gui.widgets.controls import action, add_choices, tool
from hopfield_gui.gui.widgets.layouts import STRETCH, column, row
from hopfield_gui.gui.widgets.pixel_editor import PixelEditor, Tool

_BRUSHES = (1, 2, 3, 5, 9, 15)


class DrawingPad(QWidget):
    """It edits the cue of the store's document."""

    def __init__(self, name: str, store: Store, history: Sequence[QAction]) -> None:
        super().__init__()
        self._store = store
        self.editor = PixelEditor(name)
        self.editor.drawn.connect(self._draw)
        pen = action(
            self, tr("Pen: the left button draws, the right erases"), lambda: self._erase(False), "P", "pen"
        )
        eraser = action(self, tr("Eraser"), lambda: self._erase(True), "E", "eraser")
        modes = QActionGroup(self)
        for mode in (pen, eraser):
            mode.setCheckable(True)
            modes.addAction(mode)
        pen.setChecked(True)
        self.clear_action = action(self, tr("Clear"), self._clear, "C", "clear")
        self.invert_action = action(
            self, tr("Invert"), partial(self._transform, tr("Invert"), np.invert), "I", "invert"
        )
        self.clear_button = tool(self.clear_action)
        self.brush_menu = self._brush_menu()
        tools = (
            tool(pen),
            tool(eraser),
            tool(self.brush_menu, "brush"),
            self.clear_button,
            tool(self.invert_action),
            tool(self._shift_menu(), "shift"),
            *map(tool, history),
        )
        self.setLayout(row(column(STRETCH, *tools, STRETCH, spacing=0), (self.editor, 1), spacing=2))
        store.changed.connect(self._show_cue)
        self._show_cue()

    def _show_cue(self) -> None:
        self.editor.show_pixels(self._store.document.damaged_cue())

    def _brush_menu(self) -> QMenu:
        menu = QMenu(tr("Brush size"), self)
        titles = {str(size): trn("{n} pixel", "{n} pixels", size) for size in _BRUSHES}
        add_choices(menu, titles, "1", lambda size: setattr(self.editor, "brush", int(size)))
        return menu

    def _shift_menu(self) -> QMenu:
        menu = QMenu(tr("Shift"), self)
        for title, keys, down, right in (
            (tr("Shift left"), "Alt+Left", 0, -1),
            (tr("Shift right"), "Alt+Right", 0, 1),
            (tr("Shift up"), "Alt+Up", -1, 0),
            (tr("Shift down"), "Alt+Down", 1, 0),
        ):
            move = partial(self._transform, title, partial(shifted, down=down, right=right))
            menu.addAction(action(self, title, move, keys))
        return menu

    def _erase(self, erasing: bool) -> None:
        self.editor.tool = Tool.ERASER if erasing else Tool.PEN

    def _draw(self, pixels: Pixels) -> None:
        self._store.edit(tr("Draw"), edits.stroke_cue(self._store.document, pixels))

    def _clear(self) -> None:
        document = self._store.document
        self._store.edit(tr("Clear"), edits.draw_cue(document, np.zeros(document.shape, bool)))

    def _transform(self, title: str, change: Callable[[Pixels], Pixels]) -> None:
        self._store.edit(title, edits.transform_cue(self._store.document, change))
