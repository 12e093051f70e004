"""A4 pages that fill from the top: plain text, tables and rows of glyphs, all as vectors."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPdfWriter, QPen, QTextLayout, QTextOption

from hopfield_gui.core.tables import Table
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.widgets.pixels import paint_pixels
from hopfield_gui.gui.widgets.writing import write
from hopfield_gui.report.blocks import Tile

_ALIGN = Qt.AlignmentFlag
_WRAPPED = Qt.TextFlag.TextWordWrap
_ROWS_KEPT_TOGETHER, _MOST_COLUMNS = 20, 5
BODY, SMALL, HEADING, TITLE = 10, 8, 13, 18


class Sheet:
    def __init__(
        self, writer: QPdfWriter, painter: QPainter, font: QFont, keep_alive: Callable[[], None]
    ) -> None:
        self._writer, self.painter, self._font, self._keep_alive = writer, painter, font, keep_alive
        self.line = self.use_type(BODY)
        self.width, self.height = writer.width(), writer.height() - 2 * self.line
        self._top, self._page = 0.0, 1
        self._number_page()

    def use_type(self, points: float, *, bold: bool = False, colour: str = "") -> float:
        """Returns the height of a line."""
        font = QFont(self._font)
        font.setPointSizeF(points)
        font.setBold(bold)
        self.painter.setFont(font)
        self.painter.setPen(QColor(colour or theme().text))
        return self.painter.fontMetrics().height()

    def keep_together(self, height: float) -> bool:
        """Turn the page unless this much fits on it. Returns whether it was turned."""
        self._keep_alive()
        if not self._top or self._top + height <= self.height:
            return False
        self._writer.newPage()
        self._top, self._page = 0, self._page + 1
        self._number_page()
        return True

    def take(self, height: float, gap: float = 0) -> QRectF:
        self.keep_together(height)
        self._top += height + gap
        return QRectF(0, self._top - height - gap, self.width, height)

    def resume_at(self, top: float) -> None:
        """Give back the part of what was taken that went unused."""
        self._top = top + self.line / 2

    def text(self, text: str, points: float = BODY, *, bold: bool = False, muted: bool = False) -> None:
        if text:
            self.use_type(points, bold=bold, colour=theme().muted if muted else "")
            height = self._height_of(text, self.width)
            self.painter.drawText(self.take(height, 0.4 * self.line), _WRAPPED, text)

    def text_height(self, text: str, points: float = BODY, *, bold: bool = False) -> float:
        """With the gap after it."""
        self.use_type(points, bold=bold)
        return self._height_of(text, self.width) + 0.4 * self.line

    def prose(self, text: str) -> None:
        """Plain text of any length, which runs on from page to page."""
        self.use_type(BODY)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        for paragraph in text.splitlines():
            layout = QTextLayout(paragraph, self.painter.font(), self._writer)
            layout.setTextOption(option)
            layout.setCacheEnabled(True)
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(self.width)
            layout.endLayout()
            for line in map(layout.lineAt, range(layout.lineCount())):
                line.draw(self.painter, QPointF(0, self.take(line.height()).top()))

    def tiles(self, tiles: Sequence[Tile], across: int, caption: str = "") -> None:
        width, gap = self.width / across, self.line / 2.5
        for start in range(0, len(tiles), across):
            some = tiles[start : start + across]
            self.use_type(SMALL)
            above = max(self._height_of(tile.above, width - gap) for tile in some)
            below = max(self._height_of(tile.below, width - gap) for tile in some)
            rows, columns = some[0].pictures[0].shape
            side = min(width - 2 * gap, 3.6 * self.line, (width - 2 * gap) * rows / columns) + gap
            pictures = side * len(some[0].pictures)
            if caption and not start:
                self._caption(caption, above + pictures + below)
            strip = self.take(above + pictures + below, self.line / 2)
            for place, tile in enumerate(some):
                box = QRectF(place * width + gap / 2, strip.top(), width - gap, strip.height())
                for k, pixels in enumerate(tile.pictures):
                    area = QRectF(box.left(), box.top() + above + k * side + gap / 2, box.width(), side - gap)
                    paint_pixels(self.painter, area, pixels)
                self.use_type(SMALL)
                self.painter.drawText(box, _ALIGN.AlignHCenter | _WRAPPED, tile.above)
                self.painter.drawText(
                    box.adjusted(0, above + pictures, 0, 0), _ALIGN.AlignHCenter | _WRAPPED, tile.below
                )

    def table(self, table: Table) -> None:
        """A wide table is cut into several, each with the first column. No part is without the caption."""
        caption, rows = table.title, table.texts()
        for start in range(1, len(table.header), _MOST_COLUMNS):
            headings, *body = ([row[0], *row[start : start + _MOST_COLUMNS]] for row in rows)
            width = self.width / max(len(headings), 4)
            line = self.use_type(SMALL) * 1.2
            self._table_head(caption, headings, width, line * min(len(body), _ROWS_KEPT_TOGETHER))
            for row in body:
                if self.keep_together(line):
                    self._table_head(caption, headings, width, line)
                self.use_type(SMALL)
                box = self.take(line)
                for k, text in enumerate(row):
                    write(self.painter, QRectF(k * width, box.top(), width, line), text)
                self._rule(width * len(row), theme().line)
            self._top += self.line

    def _caption(self, text: str, height_below: float) -> None:
        self.keep_together(self.text_height(text, SMALL, bold=True) + height_below + 1)
        self.text(text, SMALL, bold=True)

    def _table_head(self, caption: str, headings: Sequence[str], width: float, height_below: float) -> None:
        self.use_type(SMALL, bold=True)
        height = max(self._height_of(text, width) for text in headings) + self.line / 4
        self._caption(caption, height + height_below)
        box = self.take(height)
        for k, text in enumerate(headings):
            self.painter.drawText(
                QRectF(k * width, box.top(), width, box.height()), _ALIGN.AlignCenter | _WRAPPED, text
            )
        self._rule(width * len(headings), theme().text)

    def _rule(self, width: float, colour: str) -> None:
        self.painter.setPen(QPen(QColor(colour), 1))
        self.painter.drawLine(QLineF(0, self._top, width, self._top))

    def _height_of(self, text: str, width: float) -> float:
        return self.painter.boundingRect(QRectF(0, 0, width, 0), _WRAPPED, text).height() if text else 0

    def _number_page(self) -> None:
        self.painter.save()
        self.use_type(SMALL, colour=theme().muted)
        write(self.painter, QRectF(0, self.height + self.line, self.width, self.line), str(self._page))
        self.painter.restore()
