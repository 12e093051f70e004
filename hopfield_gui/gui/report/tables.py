"""Measuring a frozen table, cutting it to the page's width, and painting its rows."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.report.lettering import SMALL, print_font, text_height
from hopfield_gui.gui.widgets.drawings import paint_drawing
from hopfield_gui.gui.widgets.writing import write_wrapped
from hopfield_gui.report.drawing import PAGE_HEIGHT, PAGE_WIDTH, Drawing
from hopfield_gui.report.notebook import FrozenTable
from hopfield_gui.report.printed import TablePart, column_parts

_PADDING = 7
_WIDEST_COLUMN, _WIDEST_HEADING = 0.45 * PAGE_WIDTH, 105
"""Longer texts wrap."""
_NARROWEST_COLUMN = 26


def table_parts(table: FrozenTable) -> list[TablePart]:
    """A long word is never broken, so that a state or a number reads as one."""
    metrics = QFontMetricsF(print_font(SMALL, bold=True))

    def width(cell: str | Drawing, wrap_at: float) -> float:
        if isinstance(cell, Drawing):
            return min(cell.width, wrap_at)
        longest_word = max(map(metrics.horizontalAdvance, cell.split()), default=0)
        whole = max(map(metrics.horizontalAdvance, cell.splitlines()), default=0)
        return max(min(whole, wrap_at), min(longest_word, PAGE_WIDTH - _WIDEST_COLUMN))

    def widths(wrap_at: float) -> list[float]:
        return [
            max(
                _NARROWEST_COLUMN,
                2 * _PADDING
                + max(
                    [
                        width(title, min(_WIDEST_HEADING, wrap_at)),
                        *(width(cell, wrap_at) for cell in set(cells)),
                    ]
                ),
            )
            for title, *cells in zip(*table.rows, strict=True)
        ]

    # Wrapping more is better than cutting the table, but only if that is enough.
    tries = map(widths, (PAGE_WIDTH, _WIDEST_COLUMN, _WIDEST_COLUMN / 2, _WIDEST_COLUMN / 4))
    chosen = next((each for each in tries if sum(each) <= PAGE_WIDTH), None) or widths(_WIDEST_COLUMN)
    return [
        TablePart([[row[k] for k in columns] for row in table.rows], [chosen[k] for k in columns])
        for columns in column_parts(chosen, PAGE_WIDTH)
    ]


def row_height(row: Sequence[str | Drawing], widths: Sequence[float]) -> float:
    font = print_font(SMALL, bold=True)
    heights = (
        cell.fit(width)[1] if isinstance(cell, Drawing) else text_height(cell or " ", font, width - _PADDING)
        for cell, width in zip(row, widths, strict=True)
    )
    return min(max(heights) + 4, PAGE_HEIGHT)


def paint_row(painter: QPainter, corner: QPointF, part: TablePart, place: int, *, bold: bool) -> None:
    """Row 0 is the header."""
    row, left = part.rows[place], corner.x()
    height = row_height(row, part.widths)
    painter.setFont(print_font(SMALL, bold=bold or not place))
    for cell, width in zip(row, part.widths, strict=True):
        box = QRectF(left, corner.y(), width, height)
        if isinstance(cell, Drawing):
            picture = QRectF(0, 0, *cell.fit(width, height))
            picture.moveCenter(box.center())
            paint_drawing(painter, picture, cell)
        else:
            write_wrapped(painter, box.adjusted(_PADDING / 2, 0, -_PADDING / 2, 0), cell, theme().text)
        left += width
    painter.setPen(QPen(QColor(theme().line if place else theme().text), 0.7))
    painter.drawLine(QLineF(corner.x(), corner.y() + height, left, corner.y() + height))
