"""The stored glyphs' tiles, each with its switch, its name, its stability and its match to the state."""

import math
from bisect import bisect_left
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegion,
)
from PySide6.QtWidgets import QListView

from hopfield_gui.analysis.survival import Survival
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.kinds import INK, kind_of
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import level_text, percent_text
from hopfield_gui.gui.base.icons import paint_icon
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.charts.bars import paint_bar
from hopfield_gui.gui.pages.recall.memory_model import MemoryModel
from hopfield_gui.gui.widgets.clipboard import copy_drawing
from hopfield_gui.gui.widgets.layouts import width_unit
from hopfield_gui.gui.widgets.pixels import paint_pixels
from hopfield_gui.gui.widgets.tile_view import SMALLEST_TILE, TileView
from hopfield_gui.gui.widgets.writing import BOTTOM, CENTRE, LEFT, scaled, scaled_type, write, write_wrapped

# In lines of text. While rows of this height show every glyph, each has a row to itself.
_LOWEST_ROW, _HIGHEST_ROW = 3.6, 9
_MARK_TYPE = 0.8
_PAD, _MOST_SQUEEZE = 5, 0.8


class _Parts(NamedTuple):
    picture: QRect
    name: QRect
    """It begins with the switch."""
    mark: QRect
    match: QRect
    """The bar, with the number under it if that is a share of attention. Nothing else may lie here."""


class MemoryView(TileView):
    chosen = Signal(int)
    switched = Signal(int)
    cut_out = Signal()
    """The selected glyphs are on the clipboard, and are to be deleted."""
    rearranged = Signal()

    def __init__(self, model: MemoryModel) -> None:
        super().__init__(tr("Stored glyphs"), model)
        self.glyphs = model
        self._in_rows = False
        self.on_paper = False
        """It then has no switches, and no bars but those of attention."""
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setFrameShape(QListView.Shape.NoFrame)
        model.matches_changed.connect(self._update_matches)
        model.dataChanged.connect(self._fit_tiles)

    def selected_rows(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes())

    def copy(self) -> bool:
        """Whether all that is selected went: any number of glyphs with their names, or one photograph."""
        from hopfield_gui.formats.export import glyphs_text

        entries = [self.glyphs.entries[row] for row in self.selected_rows()]
        if entries and kind_of(entries[0].pixels) is INK:
            glyphs = Glyphs([each.pixels for each in entries], [each.label for each in entries])
            QGuiApplication.clipboard().setText(glyphs_text(glyphs))
            return True
        return bool(entries) and copy_drawing(entries[0].pixels) and len(entries) == 1

    def cut(self) -> None:
        if self.copy():
            self.cut_out.emit()

    def parts(self, tile: QRect) -> _Parts:
        line, inner = self.fontMetrics().height(), tile.adjusted(_PAD, _PAD, -_PAD, -_PAD)
        if self._in_rows:
            side = min(inner.height(), inner.width() * 9 // 20)
            picture = QRect(inner.left(), inner.top(), side, inner.height())
            left = picture.right() + 2 * _PAD
            name = QRect(left, tile.center().y() - 3 * line // 2, inner.right() - left, line)
            height = line - 6 + line * self.glyphs.shows_attention
            match = QRect(left, name.bottom() + 4, name.width(), height)
            return _Parts(picture, name, QRect(left, match.bottom() + 3, name.width(), line), match)
        name = QRect(inner.left() - 2, tile.bottom() - line - 2, inner.width() + 4, line)
        height = line // 2 + line * self.glyphs.shows_attention
        match = QRect(inner.left(), name.top() - height, inner.width(), height - 1)
        mark = QRect(inner.left(), tile.top() + 3, inner.width(), round(_MARK_TYPE * line))
        picture = QRect(mark.bottomLeft() + QPoint(0, 1), match.topRight() - QPoint(0, 3))
        return _Parts(picture, name, mark, match)

    @property
    def marks_in_words(self) -> bool:
        """Whether each percentage says what it is, and so needs no key."""
        room = self.parts(QRect(QPoint(), self.gridSize())).mark.width()
        return QFontMetrics(scaled(self.font(), _MARK_TYPE)).horizontalAdvance(_noise_words(0.45)) <= room

    def name_rect(self, tile: QRect) -> QRect:
        name = self.parts(tile).name
        return name.adjusted(name.height() * self._in_rows, 0, 0, 0)

    def switch_rect(self, tile: QRect) -> QRect:
        name = self.parts(tile).name
        return QRect(name.topLeft(), QSize(name.height(), name.height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(round(2.35 * SMALLEST_TILE * width_unit(self)), 80)

    def tile_height(self, width: int) -> int:
        return width + 7 * self.fontMetrics().height() // 4

    def tile_size(self, room: QSize) -> QSize:
        line, height = self.fontMetrics().height(), room.height() // max(self.glyphs.rowCount(), 1)
        stacked = super().tile_size(room)
        # Very few glyphs are larger still with their bars under them.
        self._in_rows = height >= _LOWEST_ROW * line and stacked.width() < room.width()
        row = QSize(room.width(), min(height, room.width() // 2, _HIGHEST_ROW * line))
        if (
            self.glyphs.shows_attention
        ):  # The shares are read together, so a near miss is squeezed into sight.
            rows = math.ceil(self.glyphs.rowCount() / max(room.width() // max(stacked.width(), 1), 1))
            if (squeezed := room.height() // max(rows, 1)) >= _MOST_SQUEEZE * stacked.height():
                stacked.setHeight(min(stacked.height(), squeezed))
        return row if self._in_rows else stacked

    def setGridSize(self, size: QSize) -> None:
        super().setGridSize(size)
        self.rearranged.emit()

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
        """A frame of playback paints only the bars."""
        boxes, region = self._matches_in_view()
        if not (event.region() - region).isEmpty():
            super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for row, box in boxes.items():
                self._paint_match(painter, QRectF(box), row)
            if not self.glyphs.entries:
                hint = tr("Nothing is stored yet.\n\nDraw a glyph and press Store, or add a built-in set.")
                write_wrapped(painter, QRectF(self.viewport().rect()), hint, theme().muted)

    def paint_tile(self, painter: QPainter, tile: QRectF, row: int) -> None:
        entry, parts = self.glyphs.entries[row], self.parts(tile.toRect())
        switch, picture = QRectF(self.switch_rect(tile.toRect())), QRectF(parts.picture)
        if not self.on_paper:
            _paint_switch(painter, switch, entry.enabled)
        painter.setOpacity(1 if entry.enabled else 0.35)
        if entry.partner:
            width, height = picture.width(), picture.height()
            paint_pixels(painter, picture.adjusted(0, 0, -0.4 * width, -0.4 * height), entry.pixels)
            paint_pixels(painter, picture.adjusted(0.55 * width, 0.55 * height, 0, 0), entry.partner.pixels)
        else:
            paint_pixels(painter, picture, entry.pixels)
        survival = self.glyphs.survival_of(row)
        # Beside shares of attention, another percentage or a count would be taken for one.
        if survival and (survival.flipping or survival.noise is not None) and not self.glyphs.shows_attention:
            self._paint_mark(painter, QRectF(parts.mark), survival)
        if self.on_paper:
            name = QRectF(parts.name)
            if not (self._in_rows or self.glyphs.shows_attention):
                name.moveTop(parts.match.top())
            write(painter, name, entry.label, theme().text, LEFT if self._in_rows else CENTRE)
        else:
            name = QRectF(parts.name).adjusted(switch.width() + 1, 0, 0, 0)
            write(painter, name, entry.label, theme().text, LEFT)

    def _paint_mark(self, painter: QPainter, box: QRectF, survival: Survival) -> None:
        """Never green, which is the bar's colour."""
        noise_text = _noise_words if self.marks_in_words else level_text
        text = f"! {survival.flipping}" if survival.flipping else noise_text(survival.noise or 0)
        colour = theme().warning if survival.is_fragile else theme().muted
        with scaled_type(painter, _MARK_TYPE, bold=bool(survival.flipping)):
            write(painter, box, text, colour, LEFT if self._in_rows else CENTRE)

    def _paint_match(self, painter: QPainter, box: QRectF, row: int) -> None:
        if (match := self.glyphs.match_of(row)) and (self.glyphs.shows_attention or not self.on_paper):
            value, share = match
            if self.glyphs.shows_attention:
                write(painter, box, percent_text(round(value, 2)), theme().muted, CENTRE | BOTTOM)
                box.setHeight(box.height() - self.fontMetrics().height())
            paint_bar(painter, box.adjusted(0, 0, 0, -1), share)

    def _matches_in_view(self) -> tuple[dict[int, QRect], QRegion]:
        """Each tile's room for its match, and all of those together."""
        rows = range(self.glyphs.rowCount())

        def tile(row: int) -> QRect:
            return self.visualRect(self.glyphs.index(row))

        first = bisect_left(rows, 0, key=lambda row: tile(row).bottom())
        stop = bisect_left(rows, self.viewport().height(), key=lambda row: tile(row).top())
        match = self.parts(QRect(QPoint(), self.gridSize())).match
        boxes = {row: match.translated(tile(row).topLeft()) for row in rows[first:stop]}
        return boxes, sum(map(QRegion, boxes.values()), QRegion())

    def _update_matches(self) -> None:
        self.viewport().update(self._matches_in_view()[1])

    def _switch_under(self, event: QMouseEvent) -> bool:
        position = event.position().toPoint()
        index = self.indexAt(position)
        hit = index.isValid() and self.switch_rect(self.visualRect(index)).contains(position)
        if hit and event.button() == Qt.MouseButton.LeftButton:
            self.switched.emit(index.row())
            return True
        return False


def _paint_switch(painter: QPainter, rect: QRectF, on: bool) -> None:
    inset = rect.height() * 0.18
    box = rect.adjusted(inset, inset, -inset, -inset)
    painter.setPen(QColor(theme().muted))
    painter.drawRoundedRect(box, 2, 2)
    if on:
        paint_icon(painter, box, "tick", theme().text)


def _noise_words(share: float) -> str:
    return tr("noise ≤ {share}", share=level_text(share))
