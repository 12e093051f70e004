"""Glyphs with their names, as large as their number allows."""

import math
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.widgets.pixel_view import paint_pixels

Index = QModelIndex | QPersistentModelIndex
_SMALLEST_TILE_LINES = 4


class _Names(QAbstractListModel):
    glyphs: Glyphs | None = None

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.glyphs or ())

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return (
            self.glyphs.labels[index.row()] if self.glyphs and role == Qt.ItemDataRole.DisplayRole else None
        )


class Gallery(QListView):
    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(tr("Preview"))
        self._names = _Names(self)
        self.setModel(self._names)
        self.setItemDelegate(_Tile(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def glyphs(self) -> Glyphs | None:
        return self._names.glyphs

    @property
    def chosen(self) -> int:
        return max(self.currentIndex().row(), 0)

    def show_glyphs(self, glyphs: Glyphs | None, *, choose_one: bool = False) -> None:
        chosen, modes = self.chosen, QListView.SelectionMode
        self._names.beginResetModel()
        self._names.glyphs = glyphs
        self._names.endResetModel()
        self.setSelectionMode(modes.SingleSelection if choose_one else modes.NoSelection)
        self._size_tiles()
        if glyphs and choose_one:
            self.setCurrentIndex(self._names.index(min(chosen, len(glyphs) - 1)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_tiles()
        super().resizeEvent(event)

    def _size_tiles(self) -> None:
        """The fewest columns that show them all, or else the smallest tiles."""
        if not self.glyphs:
            return
        line, (height, width) = self.fontMetrics().height(), self.glyphs.shape
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 6
        for columns in range(1, max(room // (_SMALLEST_TILE_LINES * line), 1) + 1):
            side = room // columns
            tile = QSize(side, min(round(side * min(height / width, 2)) + line + 8, self.height() - 6))
            if math.ceil(len(self.glyphs) / columns) * tile.height() <= self.height() - 4:
                break
        self.setGridSize(tile)


class _Tile(QStyledItemDelegate):
    def __init__(self, gallery: Gallery) -> None:
        super().__init__(gallery)
        self._gallery = gallery

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._gallery.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        glyphs, tile, line = self._gallery.glyphs, QRectF(option.rect), option.fontMetrics.height()
        assert glyphs
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(QColor(theme().accent), 2))
            painter.setBrush(QColor(theme().hover))
            painter.drawRect(tile.adjusted(1, 1, -1, -1))
        paint_pixels(painter, tile.adjusted(5, 5, -5, -line - 4), glyphs.pixels[index.row()])
        name = option.fontMetrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, int(tile.width()) - 6)
        painter.setPen(QColor(theme().text))
        below = QRectF(tile.left(), tile.bottom() - line - 3, tile.width(), line)
        painter.drawText(below, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, name)
        painter.restore()
