"""Storing the built-in photographs and clips, and going back to letters."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.kinds import INK, SOUND
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.document import edits
from hopfield_gui.document.document import Document
from hopfield_gui.document.kind_edits import demonstration, replace_memory
from hopfield_gui.formats.builtin import BUNDLED_SETS, builtin_glyphs
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.importing import news_of
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import ask, show_error


class OtherKinds(QObject):
    def __init__(self, workspace: Workspace, panel: QWidget) -> None:
        super().__init__(panel)
        self._workspace, self._store, self._panel = workspace, workspace.store, panel
        self.job = Job(self)
        self._store.changed.connect(self.job.drop)

    def store(self, key: str, *, asking: bool = False) -> None:
        """A built-in set joins patterns of its own kind, or replaces others. Its first becomes the cue."""
        document, kind = self._store.document, BUNDLED_SETS[key].kind if key in BUNDLED_SETS else INK
        joins = kind is document.kind and bool(document.entries or document.test_cues)
        if asking and not joins and (document.entries or document.test_cues):
            question = tr(
                "The memory holds {own}, and {other} cannot be mixed with them.",
                own=tr(document.kind.plural),
                other=tr(kind.plural),
            )
            if ask(self._panel, question, {"yes": tr("Replace"), "no": tr("Cancel")}) == "no":
                return

        def work(progress: Progress) -> Document:
            if not joins:
                return replace_memory(document, builtin_glyphs(key))
            glyphs = builtin_glyphs(key, None if kind is SOUND else document.shape)
            added = edits.add_glyphs(document, glyphs)
            return replace(added, cue=demonstration(glyphs.on_grid(added.shape)).cue)

        self._workspace.notice.emit(tr("Working…"))
        self.job.start(work, partial(self._show, joins), self._fail)

    def _show(self, joined: bool, document: Document) -> None:
        before = self._store.document
        self._store.edit(tr("Add glyphs") if joined else tr("Replace the memory"), document)
        self._workspace.notice.emit(news_of(before, document))

    def _fail(self, error: InputError) -> None:
        show_error(self._panel, tr("The glyphs were not added."), error)
