"""A zoomable heat map. It asks only for the part of its matrix that is in view."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from hopfield_gui.core.glyphs import Floats, Indices
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.charts.heat_colours import colour_limit, heat_image, paint_colour_scale
from hopfield_gui.gui.charts.heat_labels import cell_names, paint_cell_names, paint_numbers
from hopfield_gui.gui.widgets.pixel_editor import ARROWS
from hopfield_gui.gui.widgets.text import plain_tip

_MOST_SAMPLES = 384
_FEWEST_CELLS = 4


@dataclass(frozen=True, eq=False)
class Matrix:
    shape: tuple[int, ...]
    block: Callable[[Indices, Indices], Floats]
    row_names: Sequence[str] | None = None
    """Without names, rows and columns are numbered from 1."""
    column_names: Sequence[str] | None = None


class HeatMap(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.matrix: Matrix | None = None
        self.lit_row: int | None = None
        self.lit_column: int | None = None
        self.view = QRectF()
        """The columns (x) and rows (y) in view."""
        self._sampled: tuple[QRectF, Floats, QImage] | None = None
        self._limit, self._signed, self._clipped = 1.0, True, False
        self._grabbed = QPointF()

    def show_matrix(self, matrix: Matrix | None) -> None:
        same_shape = matrix and self.matrix and matrix.shape == self.matrix.shape
        self.matrix, self._sampled = matrix, None
        if matrix:
            whole = QRectF(0, 0, matrix.shape[1], matrix.shape[0])
            overview = self._sample(whole)
            self._limit = colour_limit(overview)
            self._signed, self._clipped = (
                bool(overview.min() <= 0),
                bool(np.abs(overview).max() > self._limit),
            )
            self.view = self.view if same_shape else whole
        self.update()

    def light(self, row: int | None, column: int | None = None) -> None:
        if (row, column) != (self.lit_row, self.lit_column):
            self.lit_row, self.lit_column = row, column
            self.update()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """`about` is the place in the matrix that stays where it is. A factor of 0 shows everything."""
        if not self.matrix:
            return
        about = self.view.center() if about is None else about
        height, width = self.matrix.shape
        across = min(max(self.view.width() / max(factor, 1e-9), _FEWEST_CELLS), width)
        down = min(max(across if width >= height else across * height / width, _FEWEST_CELLS), height)
        left = about.x() - (about.x() - self.view.left()) * across / self.view.width()
        top = about.y() - (about.y() - self.view.top()) * down / self.view.height()
        self._look_at(QRectF(left, top, across, down))

    def minimumSizeHint(self) -> QSize:
        return QSize(110, 90)

    def plot(self) -> QRectF:
        """Where the cells are: square if the matrix is."""
        assert self.matrix
        metrics = self.fontMetrics()
        line = metrics.height()
        names = self.matrix.row_names or [str(self.matrix.shape[0])]
        left = min(metrics.horizontalAdvance(max(names, key=len)) + 6, 4 * line)
        plot = QRectF(self.rect()).adjusted(left, line, -2, -line - 4)
        if self.matrix.shape[0] == self.matrix.shape[1]:
            side = min(plot.width(), plot.height())
            return QRectF(
                plot.left() + (plot.width() - side) // 2, plot.top() + (plot.height() - side) // 2, side, side
            )
        return plot

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.matrix:
            self.zoom(1.5 ** (event.angleDelta().y() / 120), self._place(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.matrix:
            self._grabbed = self._place(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.matrix:
            self._look_at(self.view.translated(self._grabbed - self._place(event.position())))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.matrix and event.key() in ARROWS:
            down, right = ARROWS[event.key()]
            self._look_at(self.view.translated(right * self.view.width() / 4, down * self.view.height() / 4))
        elif event.text() in ("+", "=", "-"):
            self.zoom(0.5 if event.text() == "-" else 2)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.matrix and self.plot().contains(event.pos()):
            QToolTip.showText(event.globalPos(), plain_tip(self.describe(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def describe(self, position: QPointF) -> str:
        assert self.matrix
        place = self._place(position)
        row, column = np.minimum((int(place.y()), int(place.x())), np.subtract(self.matrix.shape, 1))[:, None]
        return tr(
            "Row {row}, column {column}: {value}",
            row=cell_names(self.matrix.row_names, row)[0],
            column=cell_names(self.matrix.column_names, column)[0],
            value=number_text(float(self.matrix.block(row, column)[0, 0])),
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.matrix:
            return
        plot, view = self.plot(), self.view
        left, top = math.floor(view.left()), math.floor(view.top())
        cells = QRectF(
            left, top, math.ceil(view.right() - 1e-9) - left, math.ceil(view.bottom() - 1e-9) - top
        )
        if not self._sampled or self._sampled[0] != cells:
            values = self._sample(cells)
            self._sampled = cells, values, heat_image(values, self._limit)
        _, values, image = self._sampled
        target = self._on_screen(cells)
        with QPainter(self) as painter:
            paint_cell_names(painter, plot, view, self.matrix.row_names, self.matrix.column_names)
            line = self.fontMetrics().height()
            scale = QRectF(plot.left(), plot.bottom() + 4, plot.width(), line)
            paint_colour_scale(painter, scale, self._limit, signed=self._signed, clipped=self._clipped)
            painter.setClipRect(plot.adjusted(-1, -1, 1, 1))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, target.width() < image.width())
            painter.drawImage(target, image)
            if values.shape == (cells.height(), cells.width()):
                paint_numbers(painter, target, values, self._limit)
            painter.setPen(QColor(theme().text if self.hasFocus() else theme().grid))
            painter.drawRect(plot)
            painter.setPen(QPen(QColor(theme().ink), 1.5))
            if self.lit_row is not None:
                painter.drawRect(
                    self._on_screen(QRectF(left, self.lit_row, cells.width(), 1)).adjusted(0, -1, 0, 1)
                )
            if self.lit_column is not None:
                painter.drawRect(
                    self._on_screen(QRectF(self.lit_column, top, 1, cells.height())).adjusted(-1, 0, 1, 0)
                )

    def _sample(self, cells: QRectF) -> Floats:
        assert self.matrix
        rows, columns = (
            np.linspace(first, first + count - 1, min(int(count), _MOST_SAMPLES)).round().astype(np.intp)
            for first, count in ((cells.top(), cells.height()), (cells.left(), cells.width()))
        )
        return self.matrix.block(rows, columns)

    def _look_at(self, view: QRectF) -> None:
        assert self.matrix
        height, width = self.matrix.shape
        view.moveTo(
            min(max(view.left(), 0), width - view.width()), min(max(view.top(), 0), height - view.height())
        )
        self.view = view
        self.update()

    def _place(self, position: QPointF) -> QPointF:
        plot, view = self.plot(), self.view
        offset = position - plot.topLeft()
        return view.topLeft() + QPointF(
            offset.x() * view.width() / plot.width(), offset.y() * view.height() / plot.height()
        )

    def _on_screen(self, cells: QRectF) -> QRectF:
        plot, view = self.plot(), self.view
        across, down = plot.width() / view.width(), plot.height() / view.height()
        return QRectF(
            plot.left() + (cells.left() - view.left()) * across,
            plot.top() + (cells.top() - view.top()) * down,
            cells.width() * across,
            cells.height() * down,
        )
