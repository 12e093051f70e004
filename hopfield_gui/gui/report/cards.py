"""One block of the notebook on screen."""

from collections.abc import Callable, Hashable

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QSizePolicy, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.icons import paint_icon
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.report.preview import Preview
from hopfield_gui.gui.widgets.controls import configured
from hopfield_gui.gui.widgets.layouts import column, row
from hopfield_gui.gui.widgets.text import label
from hopfield_gui.gui.widgets.typing_steps import Typing
from hopfield_gui.report.notebook import Block, FrozenEquations, Heading, Text

_GRIP = 20


class GrowingText(QPlainTextEdit):
    """As tall as its text, so that the notebook is all that scrolls."""

    def __init__(self, name: str, hint: str, role: str = "", fewest_lines: int = 1) -> None:
        """A text with a `role` is a heading or a caption, in which Enter makes no new line."""
        super().__init__(tabChangesFocus=True, placeholderText=hint)
        configured(self, accessibleName=name, verticalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setProperty("role", role or "paragraph")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._one_line, self._fewest_lines = bool(role), fewest_lines
        self.document().documentLayout().documentSizeChanged.connect(self._grow)

    def sizeHint(self) -> QSize:
        document, heights = self.document(), 0.0
        block = document.begin()
        while block.isValid():
            heights += document.documentLayout().blockBoundingRect(block).height()
            block = block.next()
        least = self._fewest_lines * self.fontMetrics().lineSpacing() + document.documentMargin()
        return QSize(100, round(max(heights, least) + document.documentMargin()) + 2 * self.frameWidth() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self._one_line and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def _grow(self) -> None:
        self.updateGeometry()


class Card(QWidget):
    """It is dragged by anything but its text."""

    dragged = Signal(QPoint)
    """To this place on the screen."""
    dropped = Signal()

    def __init__(self, block: Block, typed: Callable[["Card", str, Hashable], object]) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.block, self.chosen = block, False
        self._pressed_at: QPoint | None = None
        self._dragging = False
        self.number = label(role="title")
        if isinstance(block, Heading | Text):
            name = tr("Heading") if isinstance(block, Heading) else tr("Text")
            self.editor = GrowingText(name, name, block.level if isinstance(block, Heading) else "")
            layout = column(self.editor)
        else:
            self.editor = GrowingText(tr("Caption"), tr("Caption"), "caption")
            layout = column(row(self.number, (self.editor, 1), spacing=0), Preview(block), spacing=2)
            if not isinstance(block, FrozenEquations) and block.note:
                note = label(block.note, "note", wrap=True)
                note.setMinimumWidth(1)  # or a long word would widen the notebook
                layout.addWidget(note)
        layout.setContentsMargins(_GRIP, 4, 6, 4)
        self.setLayout(layout)
        self.typing = Typing(self.editor, lambda text, run: typed(self, text, run))

    def can_show(self, block: Block) -> bool:
        return replace(self.block, text=block.text) == block

    def show_block(self, block: Block, number: str) -> None:
        self.block = block
        self.typing.show_text(block.text)
        self.editor.updateGeometry()
        self.number.setText(f"{number}." if number else "")
        self.setAccessibleName(f"{number or self.editor.accessibleName()}. {block.text[:80]}")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = theme().accent if self.chosen else theme().line
            painter.setPen(QPen(QColor(edge), 2 if self.hasFocus() else 1))
            painter.setBrush(QColor(theme().card))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 5, 5)
            paint_icon(painter, QRectF(2, 9, _GRIP - 2, _GRIP - 2), "grip", theme().muted)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        left = event.button() == Qt.MouseButton.LeftButton
        self._pressed_at = event.globalPosition().toPoint() if left else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = event.globalPosition().toPoint()
        if self._pressed_at is not None:
            self._dragging |= (place - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if self._dragging:
            self.dragged.emit(place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragging, self._dragging, self._pressed_at = self._dragging, False, None
        if dragging:
            self.dropped.emit()
