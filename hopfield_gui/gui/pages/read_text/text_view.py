"""The text that was read. Doubtful characters are underlined, and wrong ones struck through."""

from itertools import groupby

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QLabel, QPlainTextEdit

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.pages.read_text.selection import Selection
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.text import label
from hopfield_gui.ocr.result import Reading
from hopfield_gui.ocr.scan import Errors

_MOST_LINES = 60
"""More than these fit on no screen, so they need not be measured."""


class TextView(QPlainTextEdit):
    resized = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName(tr("The text that was read"))
        self.setProperty("role", "reading")
        self.setFrameShape(QFrame.Shape.NoFrame)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setAcceptDrops(False)
        self._large, self._usual = label(role="headline"), label()
        """Never shown: they have the two sizes of type, as the theme sets them."""
        for sample in (self._large, self._usual):
            sample.setParent(self)
            sample.hide()
        self._state, self._selection = workspace.part(ReadingState), workspace.part(Selection)
        self._reading: Reading | None = None
        self._marks: list[tuple[bool, bool]] = []
        """For each place in the text: whether it is doubtful, and whether it is wrong."""
        self._written = ""
        self._state.changed.connect(self._write)
        self._state.revealed.connect(self._write)
        self._selection.changed.connect(self._repaint)
        self._selection.chosen.connect(self._show_chosen)
        self._write()

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), 2 * self._usual.fontMetrics().lineSpacing())

    def fit_within(self, most: int) -> int:
        """As `TextPanel.fit_within`. It measures the whole text, so that nothing moves as that appears."""
        text = (self._reading.text if self._reading else "") or self.placeholderText()
        if not text:  # between two readings
            return self.height()
        large = self._height_of(text, self._large)
        role = "reading" if large <= most else ""
        if self.property("role") != role:
            self.setProperty("role", role)
            self.style().unpolish(self)
            self.style().polish(self)
        return large if role else min(self._height_of(text, self._usual), most)

    def _height_of(self, text: str, sample: QLabel) -> int:
        sample.ensurePolished()
        metrics, margins = sample.fontMetrics(), round(2 * self.document().documentMargin()) + 2
        start = "\n".join(text.splitlines()[:_MOST_LINES])
        box = metrics.boundingRect(QRect(0, 0, self.width() - margins, 0), Qt.TextFlag.TextWordWrap, start)
        return round(box.height() / metrics.height()) * (metrics.lineSpacing() + 1) + margins

    def cursor_at(self, position: int) -> QTextCursor:
        """Qt counts an emoji as two."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(len(self._written[:position].encode("utf-16-le")) // 2)
        return cursor

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._selection.move_by_key(event):
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        places = self._selection.places
        if places and event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self._selection.choose(places.at_position(self._position_at(event.position().toPoint())))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        character = self._selection.character
        if character and character.position < len(self._written):
            box = self.cursorRect(self.cursor_at(character.position))
            box.setWidth(self.fontMetrics().horizontalAdvance(character.label))
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme().accent))
                painter.setBrush(faded(theme().accent, 0.15))
                painter.drawRect(box.adjusted(-1, 0, 0, -1))

    def _position_at(self, point: QPoint) -> int:
        """Of the character under the point; Qt gives the nearest gap between two."""
        cursor = self.cursorForPosition(point)
        gap = len(self._written.encode("utf-16-le")[: 2 * cursor.position()].decode("utf-16-le"))
        return gap - (point.x() < self.cursorRect(cursor).left() and not cursor.atBlockStart())

    def _write(self) -> None:
        result, reading, shown = self._state.result, self._state.reading, self._state.shown
        scrolled = self.verticalScrollBar().value()
        text = reading.text if reading else ""
        if reading and shown < len(reading.characters):
            text = text[: reading.characters[shown].position]
        if reading is not self._reading or len(text) < len(self._written):
            self._reading, self._written = reading, ""
            self._marks = _marks_of(reading, result.errors if result else None) if reading else []
            self.clear()
        start = len(self._written)
        cursor = self.cursor_at(start)
        cursor.beginEditBlock()
        for marks, run in groupby(self._marks[start : len(text)]):
            stop = start + len(list(run))
            cursor.insertText(text[start:stop], _format(*marks))
            start = stop
        cursor.endEditBlock()
        self._written = text
        self.verticalScrollBar().setValue(scrolled)

    def _show_chosen(self) -> None:
        if character := self._selection.character:
            self.setTextCursor(self.cursor_at(character.position))

    def _repaint(self) -> None:
        self.viewport().update()


def _marks_of(reading: Reading, errors: Errors | None) -> list[tuple[bool, bool]]:
    wrong = errors.wrong if errors else frozenset()
    doubts = (character for character in reading.characters if character.doubtful)
    doubtful = {each.position + offset for each in doubts for offset in range(len(each.label))}
    return [(place in doubtful, place in wrong) for place in range(len(reading.text))]


def _format(doubtful: bool, wrong: bool) -> QTextCharFormat:
    """Its tints suit every theme, so the text need not be set again when that changes."""
    style = QTextCharFormat()
    style.setFontUnderline(doubtful)
    style.setFontStrikeOut(wrong)
    if wrong or doubtful:
        style.setBackground(faded("#e0245e" if wrong else theme().flash, 0.3))
    return style
