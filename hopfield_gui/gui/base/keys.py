"""Keys for every keyboard. Qt's Ctrl is a Mac's Command, and its Alt is Option."""

import sys
from collections.abc import Iterable

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

Keys = str | QKeySequence.StandardKey
ON_A_MAC = sys.platform == "darwin"
# A MacBook has none of the keys on the left, or only with fn. Their twins work on every system.
_TWINS = {
    "Del": "Backspace",
    "F1": "Ctrl+?",
    "F2": "Ctrl+E",
    "F3": "Ctrl+J",
    "F5": "Ctrl+Shift+F",
    "Ctrl+Home": "Ctrl+Shift+Left",
    "Ctrl+End": "Ctrl+Shift+Right",
    "PgDown": "Ctrl+]",
    "PgUp": "Ctrl+[",
}
_ENDS: dict[int, Qt.Key] = {Qt.Key.Key_Up: Qt.Key.Key_Home, Qt.Key.Key_Down: Qt.Key.Key_End}
_LATIN = dict(zip(map(ord, "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬЮ"), b"QWERTYUIOPASDFGHJKLZXCVBNM.", strict=True))
"""What is on the same key of a Russian keyboard."""
COMMANDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def shortcuts(keys: Iterable[Keys]) -> list[QKeySequence]:
    """With their twins. Menus and tips show the first, which on a Mac is the twin."""
    given = [
        sequence
        for each in keys
        for sequence in ([QKeySequence(each)] if isinstance(each, str) else QKeySequence.keyBindings(each))
    ]
    twins = [QKeySequence(_TWINS[each.toString()]) for each in given if each.toString() in _TWINS]
    return list(dict.fromkeys(twins + given if ON_A_MAC else given + twins))


def key_text(keys: Keys) -> str:
    """As this system writes it: Ctrl+B, or ⌘B."""
    return shortcuts([keys])[0].toString(QKeySequence.SequenceFormat.NativeText)


def press_in_latin(window: QWidget, event: QKeyEvent) -> bool:
    """Runs the window's command for a Cyrillic key that nothing took, and says whether there was one.

    Qt does so itself where a Latin layout is installed too, and would find a second shortcut ambiguous.
    """
    if event.key() not in _LATIN or event.isAutoRepeat():
        return False
    keys = QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(_LATIN[event.key()])))
    for owner in (window, *window.findChildren(QWidget)):
        if owner.isVisible() and owner.isEnabled() and owner.window() is window:
            for command in filter(QAction.isEnabled, owner.actions()):
                if (
                    keys in command.shortcuts()
                    and command.shortcutContext() == Qt.ShortcutContext.WindowShortcut
                ):
                    command.trigger()
                    return True
    return False


def with_ends(event: QKeyEvent) -> QKeyEvent:
    """For lists: Ctrl+Up is Home and Ctrl+Down is End, as on a Mac."""
    if event.key() in _ENDS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        others = event.modifiers() & ~Qt.KeyboardModifier.ControlModifier
        return QKeyEvent(event.type(), _ENDS[event.key()], others)
    return event
