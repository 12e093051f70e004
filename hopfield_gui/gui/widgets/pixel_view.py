"""A glyph or a network's state as a grid of square cells."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from hopfield_gui.core.glyphs import Indices, Pixels
from hopfield_gui.gui.base.theme import faded, theme

_SMALLEST_RULED_CELL = 6


def image_of(colours: NDArray[np.uint32]) -> QImage:
    """From (height, width) ARGB values. It is a copy, since a QImage would only point into the array."""
    rows = np.ascontiguousarray(colours, np.uint32)
    return QImage(
        rows.data, rows.shape[1], rows.shape[0], rows.strides[0], QImage.Format.Format_ARGB32
    ).copy()


def grid_rect(area: QRectF, shape: tuple[int, ...]) -> QRectF:
    """The largest grid of square cells in the middle of `area`. Cells are equal where they can be."""
    cell = min(area.width() / shape[1], area.height() / shape[0])
    if cell >= 2 and int(cell) >= 0.85 * cell:
        cell = int(cell)
    width, height = cell * shape[1], cell * shape[0]
    return QRectF(round(area.center().x() - width / 2), round(area.center().y() - height / 2), width, height)


def paint_pixels(painter: QPainter, area: QRectF, pixels: Pixels) -> QRectF:
    """Paint them as large as fits, and return where."""
    rect = grid_rect(area, pixels.shape)
    height, width = pixels.shape
    cell = rect.width() / width
    colours = np.array([QColor(theme().paper).rgba(), QColor(theme().ink).rgba()], np.uint32)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, cell < 1)
    painter.fillRect(
        rect.adjusted(-2, -2, 3, 3), QColor(theme().paper)
    )  # or edge ink would merge with a dark theme
    painter.drawImage(rect, image_of(colours[pixels.view(np.uint8)]))
    if cell >= _SMALLEST_RULED_CELL:
        painter.setPen(QPen(faded(theme().grid, 0.45), 0))
        xs, ys = rect.left() + cell * np.arange(1, width), rect.top() + cell * np.arange(1, height)
        painter.drawLines([QLineF(x, rect.top(), x, rect.bottom()) for x in xs.tolist()])
        painter.drawLines([QLineF(rect.left(), y, rect.right(), y) for y in ys.tolist()])
    painter.setPen(QPen(QColor(theme().grid), 0))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect)
    painter.restore()
    return rect


class PixelView(QWidget):
    hovered = Signal(object)
    """The neuron under the pointer, or None."""
    picked = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name, mouseTracking=True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.pixels: Pixels | None = None
        self.ring: int | None = None
        self.marks: Indices = np.empty(0, np.intp)
        self.subject: tuple[slice, slice] | None = None
        """The rows and columns that matter most. The rest is veiled."""
        self._fading = False
        self._hovered: int | None = None

    def show_pixels(
        self,
        pixels: Pixels | None,
        ring: int | None = None,
        marks: Indices | None = None,
        *,
        fading: bool = False,
    ) -> None:
        """One neuron may be ringed and several marked; `fading` marks grow fainter towards the first."""
        self.pixels = None if pixels is None else np.atleast_2d(pixels)
        self.ring, self._fading = ring, fading
        self.marks = np.empty(0, np.intp) if marks is None else marks
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 40)

    def grid(self) -> QRectF:
        assert self.pixels is not None
        return grid_rect(self._area(), self.pixels.shape)

    def cell_rect(self, row: int, column: int) -> QRectF:
        assert self.pixels is not None
        grid = self.grid()
        side = grid.width() / self.pixels.shape[1]
        return QRectF(grid.left() + column * side, grid.top() + row * side, side, side)

    def cell_at(self, position: QPointF) -> tuple[int, int]:
        """The row and column, which may lie outside the grid."""
        first = self.cell_rect(0, 0)
        offset = position - first.topLeft()
        return int(offset.y() // first.height()), int(offset.x() // first.width())

    def neuron_at(self, position: QPointF) -> int | None:
        if self.pixels is None:
            return None
        (row, column), (height, width) = self.cell_at(position), self.pixels.shape
        return row * width + column if 0 <= row < height and 0 <= column < width else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (neuron := self.neuron_at(event.position())) is not None:
            self.picked.emit(neuron)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.neuron_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.pixels is None:
            return
        with QPainter(self) as painter:
            rect = paint_pixels(painter, self._area(), self.pixels)
            if self.subject:
                self._veil_all_but(painter, rect, *self.subject)
            if len(self.marks):
                self._paint_marks(painter, rect, self.pixels)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.ring is not None and self.ring < self.pixels.size:
                cell = self.cell_rect(*divmod(self.ring, self.pixels.shape[1]))
                paint_ring(painter, cell)

    def _veil_all_but(self, painter: QPainter, rect: QRectF, rows: slice, columns: slice) -> None:
        subject = self.cell_rect(rows.start, columns.start) | self.cell_rect(rows.stop - 1, columns.stop - 1)
        surround = QPainterPath()
        surround.addRect(rect)
        surround.addRect(subject)
        painter.fillPath(surround, faded(theme().paper, 0.72))
        painter.setPen(QPen(QColor(theme().negative), 1.5))
        painter.drawRect(subject)

    def _paint_marks(self, painter: QPainter, rect: QRectF, pixels: Pixels) -> None:
        opacity = np.zeros(pixels.size, np.uint32)
        opacity[self.marks] = np.linspace(40, 235, len(self.marks) + 1)[1:] if self._fading else 150
        paint_flashes(painter, rect, opacity.reshape(pixels.shape))
        if not self._fading and rect.width() / pixels.shape[1] >= _SMALLEST_RULED_CELL:
            # A dot in the opposite colour, so that a mark does not depend on its tint.
            for neuron in self.marks.tolist():
                cell = self.cell_rect(*divmod(neuron, pixels.shape[1]))
                inset = cell.width() / 3
                colour = theme().paper if pixels.flat[neuron] else theme().ink
                painter.fillRect(cell.adjusted(inset, inset, -inset, -inset), QColor(colour))

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(2, 2, -2, -2)

    def _hover(self, neuron: int | None) -> None:
        if neuron != self._hovered:
            self._hovered = neuron
            self.hovered.emit(neuron)


def paint_flashes(painter: QPainter, rect: QRectF, opacity: NDArray[np.uint32]) -> None:
    """Tint each cell of a grid, by an opacity from 0 to 255."""
    painter.drawImage(
        rect, image_of((opacity << 24 | QColor(theme().flash).rgb() & 0xFFFFFF).astype(np.uint32))
    )


def paint_ring(painter: QPainter, cell: QRectF) -> None:
    """A ring that shows on ink, paper and heat map alike."""
    radius = max(cell.width() * 0.62, 5)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, width in (("#ffffff", 4.5), (theme().negative, 2.5)):
        painter.setPen(QPen(QColor(colour), width))
        painter.drawEllipse(cell.center(), radius, radius)
