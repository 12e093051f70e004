"""A list shown as a grid of tiles, as large as their number allows."""

import math

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.keys import with_ends
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.widgets.layouts import width_unit

Index = QModelIndex | QPersistentModelIndex
SMALLEST_TILE = 3.7
"""Its width, in lines of text."""


class TileView(QListView):
    """Subclasses write `tile_height` and `paint_tile`."""

    def __init__(self, name: str, model: QAbstractListModel) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.setModel(model)
        self.setItemDelegate(_Tile(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        model.modelReset.connect(self._fit_tiles)

    def tile_height(self, width: int) -> int:
        raise NotImplementedError

    def paint_tile(self, painter: QPainter, tile: QRectF, row: int) -> None:
        raise NotImplementedError

    def name_rect(self, tile: QRect) -> QRect:
        """Where a name is typed."""
        return tile.adjusted(0, tile.height() - self.fontMetrics().height(), 0, 0)

    def tile_size(self, room: QSize) -> QSize:
        """The fewest columns that show them all, or else the smallest tiles."""
        for columns in range(1, max(int(room.width() / SMALLEST_TILE / width_unit(self)), 1) + 1):
            width = room.width() // columns
            height = min(self.tile_height(width), room.height())
            if math.ceil(self.model().rowCount() / columns) * height <= room.height():
                break
        return QSize(width, height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(pressed := with_ends(event))
        event.setAccepted(pressed.isAccepted())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tiles()
        super().resizeEvent(event)

    def _fit_tiles(self) -> None:
        # Qt keeps room for a scroll bar, shown or not.
        room = self.contentsRect().size() - QSize(self.verticalScrollBar().sizeHint().width() + 2, 2)
        self.setGridSize(self.tile_size(room.expandedTo(QSize(1, 1))))


class _Tile(QStyledItemDelegate):
    def __init__(self, view: TileView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.gridSize()

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Once only. Qt asks again whenever a tile's mark arrives, which would undo the typing."""
        if not editor.property("filled"):
            editor.setProperty("filled", True)
            super().setEditorData(editor, index)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setAccessibleName(tr("Name"))
        name = self._view.name_rect(option.rect)
        rise = max(editor.sizeHint().height() - name.height(), 0) // 2
        editor.setFixedWidth(name.width())  # or it would follow its text
        editor.setGeometry(name.adjusted(0, -rise, 0, rise))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus):
            painter.setPen(QPen(QColor(theme().accent), 2))
            painter.drawRoundedRect(QRectF(option.rect).adjusted(1, 1, -1, -1), 5, 5)
        self._view.paint_tile(painter, QRectF(option.rect), index.row())
        painter.restore()
