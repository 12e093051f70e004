"""The shelf's thumbnails, each with its switch, its name and its stability."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.icons import paint_icon
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.pages.recall.memory_model import Index, MemoryModel
from hopfield_gui.gui.widgets.pixel_view import paint_pixels

_TILE_LINES = 3.7


class MemoryView(QListView):
    chosen = Signal(int)
    switched = Signal(int)

    def __init__(self, model: MemoryModel) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(tr("Stored glyphs"))
        self.shelf = model
        self.setModel(model)
        self.setItemDelegate(_Tile(self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QListView.Shape.NoFrame)

    def selected_rows(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes())

    def switch_rect(self, tile: QRect) -> QRect:
        line = self.fontMetrics().height()
        return QRect(tile.left() + 3, tile.bottom() - line - 2, line, line)

    def minimumSizeHint(self) -> QSize:
        return QSize(round(2.35 * _TILE_LINES * self.fontMetrics().height()), 80)

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = self.fontMetrics().height()
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2
        side = room // max(1, int(room / (_TILE_LINES * line)))
        self.setGridSize(QSize(side, side + line))
        super().resizeEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._switch_under(event):
            return
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
            self.chosen.emit(index.row())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._switch_under(event):
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entered and self.currentIndex().isValid() and self.state() != QListView.State.EditingState:
            self.chosen.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.shelf.entries:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme().muted))
                hint = tr("Nothing is stored yet.\n\nDraw a glyph and press Store, or add a built-in set.")
                painter.drawText(
                    self.viewport().rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, hint
                )

    def _switch_under(self, event: QMouseEvent) -> bool:
        position = event.position().toPoint()
        index = self.indexAt(position)
        hit = index.isValid() and self.switch_rect(self.visualRect(index)).contains(position)
        if hit and event.button() == Qt.MouseButton.LeftButton:
            self.switched.emit(index.row())
            return True
        return False


class _Tile(QStyledItemDelegate):
    def __init__(self, view: MemoryView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.gridSize()

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setAccessibleName(tr("Name"))
        editor.setGeometry(option.rect.adjusted(0, option.rect.height() - editor.sizeHint().height(), 0, 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, flips = self._view.shelf.entries[index.row()], self._view.shelf.flip_count(index.row())
        tile, switch = QRectF(option.rect), QRectF(self._view.switch_rect(option.rect))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus):
            painter.setPen(QColor(theme().accent))
            painter.setBrush(QColor(theme().hover))
            painter.drawRoundedRect(tile.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        self._paint_switch(painter, switch, entry.enabled)
        painter.setOpacity(1 if entry.enabled else 0.35)
        side = switch.top() - tile.top() - switch.height() / 2
        picture = QRectF(tile.left() + 5, switch.top() - side - 1, side, side)
        if entry.partner:
            paint_pixels(painter, picture.adjusted(0, 0, -0.35 * side, -0.35 * side), entry.pixels)
            paint_pixels(
                painter, picture.adjusted(0.62 * side, 0.5 * side, 0.12 * side, 0), entry.partner.pixels
            )
        else:
            paint_pixels(painter, picture, entry.pixels)
        name = QRectF(switch.right() + 1, switch.top(), tile.right() - switch.right() - 4, switch.height())
        painter.setPen(QColor(theme().text))
        elided = option.fontMetrics.elidedText(entry.label, Qt.TextElideMode.ElideRight, int(name.width()))
        painter.drawText(name, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, elided)
        if flips is not None:
            self._paint_badge(painter, tile, flips)
        painter.restore()

    def _paint_switch(self, painter: QPainter, rect: QRectF, on: bool) -> None:
        inset = rect.height() * 0.18
        box = rect.adjusted(inset, inset, -inset, -inset)
        painter.setPen(QPen(QColor(theme().muted), 1))
        painter.setBrush(QColor(theme().card))
        painter.drawRoundedRect(box, 2, 2)
        if on:
            paint_icon(painter, box, "tick", theme().text)

    def _paint_badge(self, painter: QPainter, tile: QRectF, flips: int) -> None:
        font = painter.font()
        font.setPointSizeF(font.pointSizeF() * 0.76)
        font.setBold(True)
        painter.setFont(font)
        text = f"! {flips}" if flips else tr("ok")
        width, height = painter.fontMetrics().horizontalAdvance(text) + 7, painter.fontMetrics().height()
        badge = QRectF(tile.right() - width - 1, tile.top(), width, height)
        painter.setPen(QColor(theme().card))
        painter.setBrush(QColor(theme().warning if flips else theme().good))
        painter.drawRoundedRect(badge, height / 2, height / 2)
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)
