"""A layer of neurons as a grid of dots."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QTransform

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.widgets.pixels import (
    cell_rect,
    drawn_shape,
    grid_rect,
    is_vector,
    paint_colours,
    paint_pixels,
)

RADIUS = 0.38
"""Of a dot, in cells."""
# Smaller cells are left square, since no dot could be made out.
_SMALLEST_DOTTED_CELL = 4
# The dots are pale, so that wires show against them.
_INK_OPACITY = 0.55


@dataclass(frozen=True)
class DotGrid:
    rect: QRectF
    shape: tuple[int, ...]

    @classmethod
    def fitted(cls, area: QRectF, shape: tuple[int, ...], largest_cell: float) -> "DotGrid":
        """A layer with no shape of its own is wrapped into a square."""
        if len(shape) == 1:
            width = math.ceil(math.sqrt(shape[0]))
            shape = math.ceil(shape[0] / width), width
        rows, columns = drawn_shape(shape)
        room = QRectF(
            0, 0, min(area.width(), largest_cell * columns), min(area.height(), largest_cell * rows)
        )
        room.moveCenter(area.center())
        return cls(grid_rect(room, shape), shape)

    @property
    def cell(self) -> float:
        return self.rect.width() / self.shape[1]

    @property
    def depth(self) -> int:
        """The neurons of one pixel."""
        return math.prod(self.shape[2:])

    def centre(self, neuron: int) -> QPointF:
        """The neurons of a pixel share its place. Those of a sample stand one under another."""
        pixel, bit = divmod(neuron, self.depth)
        cell = cell_rect(self.rect, self.shape, *divmod(pixel, self.shape[1]))
        down = (bit + 0.5) / self.depth if self.shape[0] == 1 else 0.5
        return QPointF(cell.center().x(), cell.top() + down * cell.height())

    def neuron_at(self, position: QPointF) -> int | None:
        if self.cell <= 0:
            return None
        offset, (height, width) = position - self.rect.topLeft(), self.shape[:2]
        down, column = offset.y() * height / self.rect.height(), math.floor(offset.x() / self.cell)
        if not (0 <= down < height and 0 <= column < width):
            return None
        return (int(down) * width + column) * self.depth + (int(down * self.depth) if height == 1 else 0)

    def paint(self, painter: QPainter, state: Pixels) -> None:
        """On a ground of paper, which the caller has painted."""
        if state.ndim == 3:
            paint_pixels(painter, self.rect, state)
            painter.fillRect(self.rect, faded(theme().paper, 1 - _INK_OPACITY))
            return
        ink, dotted = faded(theme().ink, _INK_OPACITY), self.cell >= _SMALLEST_DOTTED_CELL
        if dotted and is_vector(painter):
            painter.setPen(self._rim(self.cell))
            for neuron, on in enumerate(state.ravel().tolist()):
                painter.setBrush(QBrush(ink) if on else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(self.centre(neuron), RADIUS * self.cell, RADIUS * self.cell)
            return
        spare = math.prod(self.shape) - state.size
        cells = np.pad(state.ravel(), (0, spare)).reshape(self.shape)
        paint_colours(painter, self.rect, cells * np.uint32(ink.rgba()))
        if dotted:
            # Thousands of circles are too slow for playback, so square cells are seen through a stencil.
            painter.fillRect(self.rect, self._stencil(painter.deviceTransform().m11()))
        if spare:
            corner = self.rect.bottomRight() - QPointF(spare, 1) * self.cell
            painter.fillRect(QRectF(corner, self.rect.bottomRight()), QColor(theme().paper))

    def _stencil(self, sharpness: float) -> QBrush:
        side = max(round(self.cell * sharpness), 1)
        tile = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
        tile.fill(QColor(theme().paper))
        middle = QPointF(side, side) / 2
        with QPainter(tile) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.setBrush(Qt.GlobalColor.transparent)
            painter.setPen(self._rim(side))
            painter.drawEllipse(middle, RADIUS * side, RADIUS * side)
        brush, scale = QBrush(tile), self.cell / side
        brush.setTransform(QTransform(scale, 0, 0, scale, self.rect.left(), self.rect.top()))
        return brush

    @staticmethod
    def _rim(cell: float) -> QPen:
        return QPen(QColor(theme().grid), cell / 14)
