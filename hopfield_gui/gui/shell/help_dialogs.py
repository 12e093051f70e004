"""The shortcut sheet and the About box."""

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.keys import shortcuts
from hopfield_gui.gui.widgets.controls import button, configured
from hopfield_gui.gui.widgets.dialogs import ask
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row, width_unit
from hopfield_gui.gui.widgets.scrolling import scrolled
from hopfield_gui.gui.widgets.text import label

_WIDTH_LINES = 60


class ShortcutSheet(QDialog):
    """Made from the window's own actions, so that it cannot fall out of date."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Keyboard shortcuts"))
        native = QKeySequence.SequenceFormat.NativeText
        self.shortcuts = {
            each.text().rstrip("…").partition(": ")[0]: ", ".join(
                keys.toString(native) for keys in _worth_listing(each)
            )
            for each in window.findChildren(QAction)
            if not each.shortcut().isEmpty()
        }
        grid = configured(QGridLayout(), horizontalSpacing=14, verticalSpacing=3)
        for words in (1, 3):
            grid.setColumnStretch(words, 1)
        rows = -(-len(self.shortcuts) // 2)
        for place, (text, keys) in enumerate(self.shortcuts.items()):
            half, line = divmod(place, rows)
            grid.addWidget(label(keys, "title"), line, 2 * half)
            grid.addWidget(label(text, wrap=True), line, 2 * half + 1)
        notes = (
            tr("Tab moves between the controls."),
            tr("In a lesson, the arrow keys or the Page keys go on and back."),
            tr("Arrow keys move the pen, Enter flips a pixel, and Shift with an arrow key draws."),
            tr("In the memory, Enter makes the glyph the cue."),
        )
        close = row(STRETCH, button(tr("Close"), self.accept))
        sheet = boxed(column(grid, label(" ".join(notes), "muted", wrap=True), spacing=10))
        layout = column((scrolled(sheet, across=False), 1), close, spacing=10)
        layout.setContentsMargins(14, 14, 14, 14)
        self.setLayout(layout)
        self.resize(_WIDTH_LINES * width_unit(self), min(self.sizeHint().height(), 9 * window.height() // 10))


def _worth_listing(command: QAction) -> list[QKeySequence]:
    """The first keys, with their twin if a laptop lacks them."""
    first = command.shortcut()
    return [each for each in shortcuts([first.toString()]) if each in command.shortcuts()]


def show_about(window: QWidget) -> None:
    from importlib.metadata import version  # slow to import, and wanted only here

    about = tr("Draw glyphs, store them, damage them, and watch an associative memory restore them.")
    ask(window, f"Hopfield Lab {version('hopfield-lab')}", {"ok": tr("OK")}, about, warning=False)
