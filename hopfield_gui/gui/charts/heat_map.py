"""A zoomable heat map. It asks only for the part of its matrix that is in view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import QToolTip

from hopfield_gui.core.glyphs import Floats, Indices
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.theme import Theme, theme
from hopfield_gui.gui.charts.heat_colours import colour_limit, heat_colours, paint_colour_scale
from hopfield_gui.gui.charts.heat_labels import cell_names, paint_cell_names, paint_cross, paint_numbers
from hopfield_gui.gui.widgets.pixels import Colours, paint_colours
from hopfield_gui.gui.widgets.text import plain_tip
from hopfield_gui.gui.widgets.zoom_view import ZoomView

_MOST_SAMPLES = 384
_FEWEST_CELLS = 4


@dataclass(frozen=True, eq=False)
class Matrix:
    shape: tuple[int, ...]
    block: Callable[[Indices, Indices], Floats]
    row_names: Sequence[str] | None = None
    """Without names, rows and columns are numbered from 1."""
    column_names: Sequence[str] | None = None


class HeatMap(ZoomView):
    picked = Signal(int, int)
    """The row and the column that were clicked."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.matrix: Matrix | None = None
        self.crossed: set[tuple[int, int]] = set()
        self.lit_row: int | None = None
        self.lit_column: int | None = None
        self._sampled: tuple[tuple[QRectF, Theme], Floats, Colours] | None = None
        self._limit, self._signed, self._clipped = 1.0, True, False

    def show_matrix(self, matrix: Matrix | None) -> None:
        self.matrix, self._sampled = matrix, None
        if matrix:
            if (cells := QSizeF(*matrix.shape[::-1])) != self.cells:
                self.cells = cells
                self.viewport.move()
            overview = self._sample(QRectF(QPointF(), cells))
            self._limit = colour_limit(overview)
            self._signed, self._clipped = (
                bool(overview.min() <= 0),
                bool(np.abs(overview).max() > self._limit),
            )
        self.update()

    def light(self, row: int | None, column: int | None = None) -> None:
        if (row, column) != (self.lit_row, self.lit_column):
            self.lit_row, self.lit_column = row, column
            self.update()

    def cross_out(self, cells: set[tuple[int, int]]) -> None:
        if cells != self.crossed:
            self.crossed = cells
            self.update()

    def clicked_at(self, position: QPointF) -> None:
        if self.matrix and self.plot().contains(position):
            self.picked.emit(*self._cell_at(position).tolist())

    def _cell_at(self, position: QPointF) -> Indices:
        assert self.matrix
        place = self.to_cells().map(position)
        return np.minimum((int(place.y()), int(place.x())), np.subtract(self.matrix.shape, 1))

    @property
    def view(self) -> QRectF:
        """The columns (x) and rows (y) in view."""
        return self.to_cells().mapRect(self.plot())

    def size_at(self, zoom: float) -> QSizeF:
        """A wide matrix keeps all its rows in view until its cells are square."""
        plot, columns, rows = self.plot(), self.cells.width(), self.cells.height()
        across = max(columns / zoom, min(_FEWEST_CELLS, columns))
        down = min(max(columns, rows) / zoom, rows)
        return QSizeF(plot.width() * columns / across, plot.height() * rows / down)

    def most_zoom(self) -> float:
        return max(self.cells.width(), self.cells.height()) / _FEWEST_CELLS

    def minimumSizeHint(self) -> QSize:
        return QSize(110, 90)

    def plot(self) -> QRectF:
        """Where the cells are: square if the matrix is."""
        metrics = self.fontMetrics()
        line = metrics.height()
        names = (self.matrix and self.matrix.row_names) or [f"{self.cells.height():.0f}"]
        left = min(metrics.horizontalAdvance(max(names, key=len)) + 6, 4 * line)
        plot = QRectF(left, line, max(self.width() - left - 2, 1), max(self.height() - 2 * line - 4, 1))
        if self.cells.width() == self.cells.height():
            side = min(plot.width(), plot.height())
            return QRectF(
                plot.left() + (plot.width() - side) // 2, plot.top() + (plot.height() - side) // 2, side, side
            )
        return plot

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom_by(0)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.matrix and self.plot().contains(event.pos()):
            QToolTip.showText(event.globalPos(), plain_tip(self.describe(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def describe(self, position: QPointF) -> str:
        assert self.matrix
        row, column = self._cell_at(position)[:, None]
        return tr(
            "Row {row}, column {column}: {value}",
            row=cell_names(self.matrix.row_names, row)[0],
            column=cell_names(self.matrix.column_names, column)[0],
            value=number_text(float(self.matrix.block(row, column)[0, 0])),
        )

    def paint(self, painter: QPainter) -> None:
        if not self.matrix:
            return
        plot, view, to_widget = self.plot(), self.view, self.to_widget()
        cells = QRectF(view.adjusted(1e-6, 1e-6, -1e-6, -1e-6).toAlignedRect())
        if not self._sampled or self._sampled[0] != (cells, theme()):
            values = self._sample(cells)
            self._sampled = (cells, theme()), values, heat_colours(values, self._limit)
        _, values, colours = self._sampled
        paint_cell_names(painter, plot, view, self.matrix.row_names, self.matrix.column_names)
        scale = QRectF(plot.left(), plot.bottom() + 4, plot.width(), self.fontMetrics().height())
        paint_colour_scale(painter, scale, self._limit, signed=self._signed, clipped=self._clipped)
        painter.setClipRect(plot.adjusted(-1, -1, 1, 1))
        paint_colours(painter, to_widget.mapRect(cells), colours)
        if values.shape == (cells.height(), cells.width()):
            paint_numbers(painter, to_widget.mapRect(cells), values, self._limit)
        for down, across in self.crossed:
            paint_cross(painter, to_widget.mapRect(QRectF(across, down, 1, 1)))
        painter.setPen(QColor(theme().text if self.hasFocus() else theme().grid))
        painter.drawRect(plot)
        painter.setPen(QPen(QColor(theme().pointer), 1.5))
        if self.lit_row is not None:
            row = QRectF(cells.left(), self.lit_row, cells.width(), 1)
            painter.drawRect(to_widget.mapRect(row).adjusted(0, -1, 0, 1))
        if self.lit_column is not None:
            column = QRectF(self.lit_column, cells.top(), 1, cells.height())
            painter.drawRect(to_widget.mapRect(column).adjusted(-1, 0, 1, 0))

    def _sample(self, cells: QRectF) -> Floats:
        assert self.matrix
        rows, columns = (
            np.linspace(first, first + count - 1, min(int(count), _MOST_SAMPLES)).round().astype(np.intp)
            for first, count in ((cells.top(), cells.height()), (cells.left(), cells.width()))
        )
        return self.matrix.block(rows, columns)
