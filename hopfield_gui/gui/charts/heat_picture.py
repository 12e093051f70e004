"""Signed numbers in the shape of a glyph, with a caption."""

import math

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from hopfield_gui.core.glyphs import Floats
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.charts.heat_colours import colour_limit, heat_colours
from hopfield_gui.gui.charts.heat_labels import paint_cross, paint_numbers
from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.gui.widgets.pixels import grid_rect, paint_colours, paint_pixels, paint_ring
from hopfield_gui.gui.widgets.writing import write


class HeatPicture(PaintedView):
    picked = Signal(int)
    """The flat index of the value that was clicked."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.values: Floats | None = None
        self.crossed: list[int] = []
        self._ring: int | None = None
        self._caption = ""
        self._as_ink = False
        self._depth, self._bit, self._size = 1, 0, 0
        self.states_limit = False
        """For a picture beside a colour scale that is not its own."""

    def show_values(
        self, values: Floats | None, ring: int | None = None, caption: str = "", *, as_ink: bool = False
    ) -> None:
        """A flat list is wrapped into a square. `as_ink` is for a state, which should look like its glyph.

        Where a pixel has several neurons, it shows those that are the same bit as the ringed one.
        """
        self._as_ink = as_ink
        self._depth = values.shape[2] if values is not None and values.ndim == 3 else 1
        pixel, bit = divmod(ring or 0, self._depth)
        self._bit, self._size = bit, 0 if values is None else values.size
        if values is not None and values.ndim == 3:
            values, ring = values[0, :, bit] if len(values) == 1 else values[..., bit], ring and pixel
        if values is not None and values.ndim == 1:
            side = math.ceil(math.sqrt(len(values)))
            values = np.pad(values, (0, -len(values) % side)).reshape(-1, side)
        self.values, self._ring, self._caption = values, ring, caption
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(50, 50)

    def grid(self) -> QRectF:
        assert self.values is not None
        below = (1 + self.states_limit) * self.fontMetrics().height() * bool(self._caption)
        return grid_rect(QRectF(self.rect()).adjusted(1, 1, -1, -1 - below), self.values.shape)

    def cell_rect(self, index: int) -> QRectF:
        assert self.values is not None
        rect, (row, column) = self.grid(), divmod(index, self.values.shape[1])
        side = rect.width() / self.values.shape[1]
        return QRectF(rect.left() + column * side, rect.top() + row * side, side, side)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.values is not None and event.button() == Qt.MouseButton.LeftButton:
            first, (height, width) = self.cell_rect(0), self.values.shape
            place = (event.position() - first.topLeft()) / (first.width() or 1)
            index = (int(place.y()) * width + int(place.x())) * self._depth + self._bit
            if 0 <= place.x() < width and 0 <= place.y() < height and index < self._size:
                self.picked.emit(index)
        super().mousePressEvent(event)

    def paint(self, painter: QPainter) -> None:
        if self.values is None:
            return
        line = self.fontMetrics().height() if self._caption else 0
        rect = self.grid()
        limit = colour_limit(self.values)
        if self._as_ink:
            paint_pixels(painter, rect, self.values > 0, ruled=True)
        else:
            paint_colours(painter, rect, heat_colours(self.values, limit))
        paint_numbers(painter, rect, self.values, limit, self.values > 0 if self._as_ink else None)
        painter.setPen(QColor(theme().grid))
        painter.drawRect(rect)
        below = QRectF(0, rect.bottom() + 1, self.width(), line)
        write(painter, below, self._caption, theme().muted)
        if self.states_limit:
            write(painter, below.translated(0, line), f"±{number_text(limit)}", theme().muted)
        for index in self.crossed:
            if index % self._depth == self._bit:
                paint_cross(painter, self.cell_rect(index // self._depth))
        if self._ring is not None:
            paint_ring(painter, self.cell_rect(self._ring))
