"""Typing as small steps of the document's one undo history."""

import os
import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSignalBlocker
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from hopfield_gui.gui.widgets.controls import configured

_PAUSE_SECONDS = 2.0


class Typing(QObject):
    """Watches a text box. A step ends with a word, a pause, a move, a paste, or a turn to deleting."""

    def __init__(self, box: QLineEdit | QPlainTextEdit, typed: Callable[[str, object], object]) -> None:
        """`typed` gets the new text, and a value that stays the same for as long as the step goes on."""
        super().__init__(box)
        self._box, self._typed = box, typed
        self._text, self._run = self._box_text(), object()
        self._next: tuple[bool, int] | None = None
        """Whether the step is of deleting, and where it would go on."""
        self._typed_at = 0.0
        box.installEventFilter(self)
        box.textChanged.connect(self._report)
        if isinstance(box, QPlainTextEdit):
            box.setUndoRedoEnabled(False)

    def show_text(self, text: str) -> None:
        """The cursor goes to the end of what has changed."""
        if text == self._text:
            return
        start, _, added = _difference(self._text, text)
        self._text, self._next = text, None
        position = len(text[: start + len(added)].encode("utf-16-le", "replace")) // 2
        with QSignalBlocker(self._box):
            if isinstance(self._box, QLineEdit):
                configured(self._box, text=text, cursorPosition=position)
            else:
                self._box.setPlainText(text)
                (cursor := self._box.textCursor()).setPosition(
                    min(position, self._box.document().characterCount() - 1)
                )
                self._box.setTextCursor(cursor)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        keys = QKeySequence.StandardKey
        claiming = event.type() == QEvent.Type.ShortcutOverride
        return (
            claiming
            and isinstance(event, QKeyEvent)
            and (event.matches(keys.Undo) or event.matches(keys.Redo))
        )

    def _box_text(self) -> str:
        return self._box.text() if isinstance(self._box, QLineEdit) else self._box.toPlainText()

    def _report(self) -> None:
        before, self._text, now = self._text, self._box_text(), time.monotonic()
        if before == self._text:
            return
        start, removed, added = _difference(before, self._text)
        one_key = len(removed + added) == 1
        goes_on = one_key and self._next in (
            (bool(removed), start),
            (True, start + len(removed)) if removed else None,
        )
        if not (goes_on and self._next and now - self._typed_at < _PAUSE_SECONDS):
            self._run = object()
        ends = len(added) > 1 or (added or removed).isspace() or (len(removed) > 1 and not added)
        self._next, self._typed_at = None if ends else (not added, start + len(added)), now
        self._typed(self._text, self._run)


def _difference(before: str, after: str) -> tuple[int, str, str]:
    """Where they begin to differ, what was removed there, and what was added."""
    start = _shared(before, after)
    end = _shared(before[start:][::-1], after[start:][::-1])
    return start, before[start : len(before) - end], after[start : len(after) - end]


def _shared(first: str, second: str) -> int:
    """The length of their common beginning."""
    return len(os.path.commonprefix([first, second]))  # noqa: RUF071
