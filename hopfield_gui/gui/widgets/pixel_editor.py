"""The canvas: the left button draws, the right erases, and the keyboard does both."""

import numpy as np
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.language import tr
from hopfield_gui.core.painting import GridCell, brush_box, stroked
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.widgets.pixel_view import PixelView

ARROWS: dict[int, GridCell] = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class PixelEditor(PixelView):
    drawn = Signal(object)
    """The whole drawing, once after each stroke that changed it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAccessibleDescription(
            tr("Arrow keys move the pen, Enter flips a pixel, and Shift with an arrow key draws.")
        )
        self.brush = 1
        self.erasing = False
        self._pen: GridCell = (0, 0)
        self._pen_shown = False
        self._ink = True
        self._before_stroke: Pixels | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.pixels is None or event.button() not in (
            Qt.MouseButton.LeftButton,
            Qt.MouseButton.RightButton,
        ):
            return
        self._pen = self.cell_at(event.position())
        self._begin_stroke(event.button() == Qt.MouseButton.LeftButton and not self.erasing)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self.pixels is not None:
            self._move_pen(self.cell_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._before_stroke is not None:
            self._move_pen(self.cell_at(event.position()))
            self._end_stroke()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._pen_shown = False
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.pixels is None or event.key() not in (*ARROWS, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        self._pen = self._inside(*self._pen)
        down, right = ARROWS.get(event.key(), (0, 0))
        if event.key() not in ARROWS:
            self._begin_stroke(not self.pixels[self._pen])
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._begin_stroke(not self.erasing)
        self._move_pen(self._inside(self._pen[0] + down, self._pen[1] + right))
        self._end_stroke()
        self.hovered.emit(self._pen[0] * self.pixels.shape[1] + self._pen[1])

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._move_pen(self._inside(*self._pen))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end_stroke()
        self.leaveEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._pen_shown and self.pixels is not None and self._inside(*self._pen) == self._pen:
            rows, columns = brush_box(self._pen, self.brush)
            box = self.cell_rect(rows.start, columns.start) | self.cell_rect(rows.stop - 1, columns.stop - 1)
            with QPainter(self) as painter:
                painter.setPen(QPen(QColor(theme().flash), 2))
                painter.drawRect(box & self.grid())

    def _inside(self, row: int, column: int) -> GridCell:
        assert self.pixels is not None
        height, width = self.pixels.shape
        return min(max(row, 0), height - 1), min(max(column, 0), width - 1)

    def _begin_stroke(self, ink: bool) -> None:
        if self._before_stroke is None:
            self._before_stroke = self.pixels
        self._ink = ink
        self._move_pen(self._pen)

    def _move_pen(self, cell: GridCell) -> None:
        if self._before_stroke is not None and self.pixels is not None:
            self.pixels = stroked(self.pixels, self._pen, cell, self.brush, self._ink)
        self._pen, self._pen_shown = cell, True
        self.update()

    def _end_stroke(self) -> None:
        before, self._before_stroke = self._before_stroke, None
        if before is not None and self.pixels is not None and not np.array_equal(before, self.pixels):
            self.drawn.emit(self.pixels)
