"""The open document, its file and its undo history."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoGroup, QUndoStack

from hopfield_gui.document.document import Document


@dataclass
class _Sheet:
    document: Document
    history: QUndoStack


class Store(QObject):
    """Lessons and replayed trials are shown on loan: the user's own work waits, with its history."""

    changed = Signal()
    file_changed = Signal()
    """The path, or whether there is unsaved work."""
    loan_changed = Signal()
    opened = Signal()
    """Other work has replaced the user's, so what was worked out from the old is of no more use."""
    loan_settling = Signal(object, object)
    """The document as it was lent and as it is now, just before it may be dropped."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.path: Path | None = None
        self.loan: str | None = None
        """What is on loan, in words for the user."""
        self.histories = QUndoGroup(self)
        self._own = _Sheet(document, QUndoStack(self.histories))
        self._lent = _Sheet(document, QUndoStack(self.histories))
        self._as_lent = document
        self._own.history.setActive()
        self._own.history.cleanChanged.connect(self.file_changed)

    @property
    def document(self) -> Document:
        return self._shown.document

    @property
    def own_document(self) -> Document:
        return self._own.document

    @property
    def modified(self) -> bool:
        return not self._own.history.isClean()

    def edit(self, title: str, document: Document, *, merge: bool = False) -> None:
        """One undo step. With `merge`, a run of edits with one title, such as a slider's drag, is one."""
        self._change(self._shown, title, document, merge)

    def edit_own(self, title: str, document: Document, *, merge: bool = False) -> None:
        """Change the user's own work, even while it waits."""
        self._change(self._own, title, document, merge)

    def open(self, document: Document, path: Path | None = None, *, unsaved: bool = False) -> None:
        """Replace the user's work, with a fresh history."""
        self._own.document, self.path = document, path
        self._own.history.clear()
        if unsaved:
            self._own.history.resetClean()
        self._show(None)
        self.file_changed.emit()
        self.opened.emit()

    def mark_saved(self, path: Path) -> None:
        self.path = path
        self._own.history.setClean()
        self.file_changed.emit()

    def lend(self, document: Document, what: str) -> None:
        self.settle_loan()
        self._lent.document = self._as_lent = document
        self._show(what)

    def settle_loan(self) -> None:
        lent, self._as_lent = self._as_lent, self._lent.document
        if self.loan is not None and lent is not self._lent.document:
            self.loan_settling.emit(lent, self._lent.document)

    def end_loan(self) -> None:
        if self.loan is not None:
            self.settle_loan()
            self._show(None)

    @property
    def _shown(self) -> _Sheet:
        return self._own if self.loan is None else self._lent

    def _change(self, sheet: _Sheet, title: str, document: Document, merge: bool) -> None:
        if document != sheet.document:
            sheet.history.push(_Change(self, sheet, title, document, merge))

    def _show(self, loan: str | None) -> None:
        self.loan = loan
        self._lent.history.clear()
        self._shown.history.setActive()
        self.changed.emit()
        self.loan_changed.emit()


class _Change(QUndoCommand):
    def __init__(self, store: Store, sheet: _Sheet, title: str, after: Document, merge: bool) -> None:
        super().__init__(title)
        self._changed, self._sheet, self._merge = store.changed, sheet, merge
        self._before, self.after = sheet.document, after

    def id(self) -> int:
        return 1 if self._merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Change) or other.text() != self.text():
            return False
        self.after = other.after
        return True

    def redo(self) -> None:
        self._sheet.document = self.after
        self._changed.emit()

    def undo(self) -> None:
        self._sheet.document = self._before
        self._changed.emit()
