"""Glyphs that were stored during a lesson or a replayed trial are offered to the user's own work."""

from dataclasses import replace

from PySide6.QtCore import QObject

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import listed, quoted
from hopfield_gui.document import edits
from hopfield_gui.document.document import Document
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import ask, show_error


class LoanKeeper(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        workspace.store.loan_settling.connect(self._offer)

    def _offer(self, lent: Document, now: Document) -> None:
        drawn = edits.new_entries(lent, now)
        taught = tuple(glyph for glyph in now.taught if glyph not in lent.taught)
        if not drawn and not taught:
            return
        window, store = window_of(self._workspace), self._workspace.store
        question = tr(
            "Keep {glyphs} in your own work?", glyphs=listed(quoted(each.label) for each in (*drawn, *taught))
        )
        detail = tr("What you store in a lesson or a replayed trial is otherwise dropped.")
        if (
            ask(window, question, {"keep": tr("Keep"), "drop": tr("Don't keep")}, detail, warning=False)
            != "keep"
        ):
            return
        own = replace(store.own_document, taught=store.own_document.taught + taught)
        try:
            if drawn:
                own = edits.add_glyphs(own, Glyphs([e.pixels for e in drawn], [e.label for e in drawn]))
        except InputError as error:
            show_error(window, tr("The glyphs were not added."), error)
        store.edit_own(tr("Add glyphs"), own)
