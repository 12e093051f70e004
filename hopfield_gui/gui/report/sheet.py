"""Pages that fill from the top with plain text, drawings and tables, all as vectors."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QTextLayout, QTextOption

from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.report.lettering import BODY, CAPTION, NOTE, print_font, text_height
from hopfield_gui.gui.report.tables import paint_row, row_height
from hopfield_gui.gui.widgets.drawings import paint_drawing
from hopfield_gui.gui.widgets.writing import CENTRE, LEFT, RIGHT, write
from hopfield_gui.report.drawing import PAGE_WIDTH, Drawing
from hopfield_gui.report.notebook import Statement
from hopfield_gui.report.printed import TablePart

GAP = 7
_ROWS_KEPT_TOGETHER = 20


class Sheet:
    def __init__(self, painter: QPainter, height: float, turn_page: Callable[[], object]) -> None:
        self._painter, self._height, self._turn_page = painter, height, turn_page
        self.top = 0.0

    def keep_together(self, height: float) -> bool:
        """Turn the page unless this much fits on it. Returns whether it is at the top of a page."""
        if self.top and self.top + height > self._height:
            self._turn_page()
            self.top = 0
        return not self.top

    def take(self, height: float, gap: float = 0) -> QRectF:
        self.keep_together(height)
        self.top += height + gap
        return QRectF(0, self.top - height - gap, PAGE_WIDTH, height)

    def text(self, text: str, font: QFont, colour: str = "", align: Qt.AlignmentFlag = LEFT) -> None:
        """Plain text of any length, which runs on from page to page."""
        option = QTextOption(align)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        for paragraph in text.splitlines():
            layout = QTextLayout(paragraph, font, self._painter.device())
            layout.setTextOption(option)
            layout.setCacheEnabled(True)
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(PAGE_WIDTH)
            layout.endLayout()
            for line in map(layout.lineAt, range(layout.lineCount())):
                corner = self.take(line.height(), 1).topLeft()
                self._painter.setPen(QColor(colour or theme().text))
                line.draw(self._painter, corner)
        self.top += GAP if text else 0

    def caption(self, text: str) -> None:
        self.text(text, print_font(CAPTION, bold=True), align=CENTRE)
        self.top -= GAP / 2

    def note(self, text: str) -> None:
        self.text(text, print_font(NOTE), theme().muted, CENTRE)
        self.top += GAP

    def drawing(self, drawing: Drawing) -> QRectF:
        """Returns the strip that it lies in."""
        width, height = drawing.fit()
        strip = self.take(height, GAP)
        paint_drawing(self._painter, QRectF((PAGE_WIDTH - width) / 2, strip.top(), width, height), drawing)
        return strip

    def step(self, step: Statement, number: int) -> None:
        self.keep_together(step_height(step))
        self.text(step.words, print_font(BODY))
        if step.drawing:
            strip = self.drawing(step.drawing)
            self._painter.setFont(print_font(BODY))
            write(self._painter, strip, f"({number})" if number else "", theme().text, RIGHT)
            self.top += GAP / 2

    def table(self, part: TablePart, bold_rows: Sequence[int], caption: str, height_after: float = 0) -> None:
        """The caption and the header are repeated on each page. `height_after` stays with the last row."""
        left, last = (PAGE_WIDTH - sum(part.widths)) / 2, len(part.rows) - 1

        def paint(place: int) -> None:
            top = self.take(row_height(part.rows[place], part.widths)).top()
            paint_row(self._painter, QPointF(left, top), part, place, bold=place in bold_rows)

        self.keep_together(table_start_height(part, caption) + (last <= _ROWS_KEPT_TOGETHER) * height_after)
        for place, row in enumerate(part.rows):
            needed = row_height(row, part.widths) + (place == last) * height_after
            if not place or self.keep_together(needed):
                self.caption(caption)
                paint(0)
            if place:
                paint(place)
        self.top += GAP


def words_height(text: str, size: int) -> float:
    """No less than the text takes, with the gap after it."""
    return 1.1 * text_height(text, print_font(size, bold=size == CAPTION), PAGE_WIDTH) + GAP


def step_height(step: Statement) -> float:
    return words_height(step.words, BODY) + (step.drawing.fit()[1] if step.drawing else 0)


def table_start_height(part: TablePart, caption: str) -> float:
    """A short table is kept whole, and a long one does not begin with just a row or two."""
    rows = part.rows if len(part.rows) <= _ROWS_KEPT_TOGETHER + 1 else part.rows[:6]
    return words_height(caption, CAPTION) + sum(row_height(row, part.widths) for row in rows)
