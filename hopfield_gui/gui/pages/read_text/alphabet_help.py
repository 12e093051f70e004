"""Why the user's own glyphs could not read a text, and the ways out."""

from PySide6.QtWidgets import QWidget

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.kinds import INK
from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import listed, quoted
from hopfield_gui.document.reading import missing_characters, store_characters
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import button
from hopfield_gui.gui.widgets.dialogs import show_error
from hopfield_gui.gui.widgets.layouts import STRETCH, row

_SMALLEST_SIDE = 5
"""On a smaller grid, several capitals are the same pixels."""


class AlphabetHelp(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._store, self._state = workspace.store, workspace.part(ReadingState)
        self.builtin_button = button(tr("Use the built-in alphabet"), self._use_builtin, primary=True)
        self.store_button = button(
            tr("Store the missing ones"), self._store_missing, tr("Add them to the Recall page's memory")
        )
        self.setLayout(row(self.builtin_button, self.store_button, STRETCH))
        self.hide()

    def explain(self, problem: InputError | None, unread: bool = False) -> str:
        """Show the ways out if the glyphs are to blame, and give the cause. `unread` is of a picture."""
        document, cause, missing = self._store.document, "", []
        if document.reading.own_alphabet and (problem or unread):
            usable = document.kind is INK and any(entry.enabled for entry in document.entries)
            missing = missing_characters(document) if usable and document.reading.typed else []
            if missing:
                cause = tr(
                    "The sentence is set in your stored glyphs, which lack these characters: {characters}",
                    characters=listed(map(quoted, missing)),
                )
            elif problem:
                cause = problem.cause
            else:
                cause = tr(
                    "Nothing here looks like your stored glyphs: {labels}",
                    labels=listed(map(quoted, dict.fromkeys(document.glyphs().labels))),
                )
        self.store_button.setVisible(bool(missing) and min(document.shape) >= _SMALLEST_SIDE)
        self.setVisible(bool(cause))
        return cause

    def _use_builtin(self) -> None:
        self._state.change(tr("Alphabet"), own_alphabet=False)

    def _store_missing(self) -> None:
        document = self._store.document
        try:
            self._store.edit(tr("Add glyphs"), store_characters(document, missing_characters(document)))
        except InputError as error:
            show_error(self, tr("The glyphs were not added."), error)
