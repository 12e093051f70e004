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
from hopfield_gui.gui.widgets.controls import action, add_choices, configured, tool
from hopfield_gui.gui.widgets.layouts import STRETCH, column, row
from hopfield_gui.gui.widgets.pixel_editor import PixelEditor, Tool

_BRUSHES = (1, 2, 3, 5, 9, 15)
# Thinner drawings share so much blank background that Hebb's rule cannot hold even three of them.
_PENS_TO_A_SIDE = 5


class DrawingPad(QWidget):
    """It edits the cue of the store's document."""

    def __init__(
        self, name: str, store: Store, history: Sequence[QAction], *, with_unknown: bool = False
    ) -> None:
        super().__init__()
        self._store = store
        self._brush = 0
        """0 follows the grid."""
        self.editor = PixelEditor(name)
        self.editor.drawn.connect(self._draw)
        kinds = [
            (Tool.PEN, tr("Pen: the left button draws, the right erases"), "P", "pen"),
            (Tool.ERASER, tr("Eraser"), "E", "eraser"),
            (Tool.UNKNOWN, tr("Paint pixels as unknown, for the network to fill in"), "U", "unknown"),
        ]
        modes = QActionGroup(self)
        for kind, title, key, icon in kinds[: 2 + with_unknown]:
            mode = action(self, title, partial(setattr, self.editor, "tool", kind), key, icon)
            modes.addAction(configured(mode, checkable=True, checked=kind == Tool.PEN))
        self.clear_action = action(self, tr("Clear"), self._clear, "C", "clear")
        self.invert_action = action(
            self, tr("Invert"), partial(self._transform, tr("Invert"), np.invert), "I", "invert"
        )
        self.clear_button = tool(self.clear_action)
        self.brush_menu = self._brush_menu()
        tools = (
            *map(tool, modes.actions()),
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
        document = self._store.document
        self.editor.show_pixels(document.damaged_cue(), unknown=document.cue.lost())
        self.editor.brush = self._brush or max(round(min(document.shape) / _PENS_TO_A_SIDE), 1)

    def _set_brush(self, size: str) -> None:
        self._brush = int(size)
        self._show_cue()

    def _brush_menu(self) -> QMenu:
        menu = QMenu(tr("Brush size"), self)
        titles = {str(size): trn("{n} pixel", "{n} pixels", size) for size in _BRUSHES}
        add_choices(menu, {"0": tr("To suit the grid"), **titles}, "0", self._set_brush)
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

    def _draw(self, pixels: Pixels, unknown: Pixels | None) -> None:
        self._store.edit(tr("Draw"), edits.draw_cue(self._store.document, pixels, unknown))

    def _clear(self) -> None:
        document = self._store.document
        self._store.edit(tr("Clear"), edits.draw_cue(document, np.zeros(document.shape, bool)))

    def _transform(self, title: str, change: Callable[[Pixels], Pixels]) -> None:
        self._store.edit(title, edits.transform_cue(self._store.document, change))
