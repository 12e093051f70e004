"""Undo and Redo for a store."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.widgets.controls import action

if TYPE_CHECKING:
    from hopfield_gui.gui.state.store import Store


def history_actions(parent: QWidget, store: "Store", *, with_keys: bool = True) -> tuple[QAction, QAction]:
    """Only one pair in a window may have the keys."""
    histories = store.histories
    undo = action(parent, tr("Undo"), histories.undo, QKeySequence.StandardKey.Undo, "undo")
    redo = action(parent, tr("Redo"), histories.redo, "Ctrl+Shift+Z", "redo")
    redo.setShortcuts([redo.shortcut(), QKeySequence("Ctrl+Y")])
    if not with_keys:
        undo.setShortcuts([])
        redo.setShortcuts([])
    undo.setEnabled(histories.canUndo())
    redo.setEnabled(histories.canRedo())
    histories.canUndoChanged.connect(undo.setEnabled)
    histories.canRedoChanged.connect(redo.setEnabled)
    return undo, redo
