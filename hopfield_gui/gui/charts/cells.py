"""A matrix of shaded cells that show their numbers, and a gallery of states. Both paint on anything."""

from math import ceil

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from hopfield_gui.experiments.figures import Cell, Figure
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.widgets.pixels import drawn_shape, paint_pixels
from hopfield_gui.gui.widgets.writing import (
    BOTTOM,
    CENTRE,
    LEFT,
    RIGHT,
    scaled,
    scaled_type,
    write,
    write_upwards,
    write_wrapped,
)

_SMALLEST_TYPE, _KEY_TYPE = 0.55, 0.9
_LONGEST_NAME = 9
"""In lines of text, as are the sizes below."""
_WIDEST_CELL, _TALLEST_CELL = 12, 3.5
_KEY_LINES = 1.3


def paint_cells(painter: QPainter, area: QRectF, figure: Figure) -> dict[Cell, QRectF]:
    """Returns where each point lies."""
    painter.save()
    line = painter.fontMetrics().height()
    room = min(
        area.height() / (len(figure.rows) + 5) / line, area.width() / (len(figure.columns) + 4) / line / 1.7
    )
    painter.setFont(scaled(painter.font(), min(max(room, _SMALLEST_TYPE), 1)))
    metrics, key = painter.fontMetrics(), figure.brackets_key
    key_height = _KEY_LINES * metrics.height() if key else 0
    grid = _paint_headings(painter, area.adjusted(0, 0, 0, -key_height), figure)
    width, height = grid.width() / len(figure.columns), grid.height() / len(figure.rows)
    roomy = width > metrics.horizontalAdvance("100% (88.8–100)")
    legible = height > 0.8 * metrics.height() and width > metrics.horizontalAdvance("100")
    bare = width < metrics.horizontalAdvance("100% ")
    spots = {}
    for cell, point in figure.points.items():
        box = spots[cell] = QRectF(
            grid.left() + cell[1] * width, grid.top() + cell[0] * height, width, height
        )
        if point.value:
            # Kept pale under text; and even one trial in a hundred leaves a trace.
            strength = min(abs(point.value) / max(map(abs, figure.y_range)), 1)
            painter.fillRect(box, faded(theme().accent, 0.06 + (0.42 if legible else 0.9) * strength))
        if legible:
            text = figure.cell_text(cell) if roomy else figure.value_text(point.value)
            colour = theme().text if point.value else theme().muted
            write(painter, box, text.removesuffix("%") if bare else text, colour, cut=False)
    painter.setPen(QPen(QColor(theme().line), 0.6))
    if min(width, height) > 5:
        xs = [grid.left() + k * width for k in range(len(figure.columns))]
        ys = [grid.top() + k * height for k in range(len(figure.rows))]
        painter.drawLines([QLineF(x, grid.top(), x, grid.bottom()) for x in xs])
        painter.drawLines([QLineF(grid.left(), y, grid.right(), y) for y in ys])
    painter.drawRect(grid)
    if roomy and legible:
        with scaled_type(painter, _KEY_TYPE):
            write(painter, QRectF(area.left(), grid.bottom(), area.width(), key_height), key, theme().muted)
    painter.restore()
    return spots


def _paint_headings(painter: QPainter, area: QRectF, figure: Figure) -> QRectF:
    """Returns the room for the cells. Where not all names fit, every second or tenth is written."""
    metrics = painter.fontMetrics()
    line, titles = metrics.height(), [column.title for column in figure.columns]
    names = min(max(map(metrics.horizontalAdvance, figure.rows)), _LONGEST_NAME * line)
    left = names + 1.9 * line
    width = min((area.width() - left - 1) / len(titles), _WIDEST_CELL * line)
    widest = max(map(metrics.horizontalAdvance, titles))
    widest_word = max(metrics.horizontalAdvance(word) for title in titles for word in title.split(" "))
    upright = widest_word < width and widest < 1.8 * width
    heading = line * (1 if widest < width else 2) if upright else min(widest, _LONGEST_NAME * line / 1.5)
    top = heading + line * (1.5 if figure.column_title else 0.3)
    height = min((area.height() - top - 1) / len(figure.rows), _TALLEST_CELL * line)
    grid = QRectF(area.left() + left, area.top() + top, width * len(titles), height * len(figure.rows))
    grid.translate((area.right() - 1 - grid.right()) / 2, 0)
    for k in range(0, len(figure.rows), ceil(0.8 * line / height)):
        box = QRectF(grid.left() - names - 0.4 * line, grid.top() + k * height, names, height)
        write(painter, box, figure.rows[k], theme().text, RIGHT)
    for k in range(0, len(titles), ceil(0.8 * line / width)):
        box = QRectF(grid.left() + k * width, grid.top() - heading - 0.2 * line, width, heading)
        if upright or metrics.horizontalAdvance(titles[k]) < width:
            write_wrapped(painter, box, titles[k], theme().text, CENTRE | BOTTOM)
        else:
            write_upwards(painter, box, titles[k], theme().text, LEFT)
    write(painter, QRectF(grid.left(), area.top(), grid.width(), line), figure.column_title, theme().muted)
    side = QRectF(grid.left() - left, grid.center().y() - area.height() / 2, line, area.height())
    write_upwards(painter, side, figure.row_title, theme().muted)
    return grid


def paint_gallery(painter: QPainter, area: QRectF, figure: Figure) -> dict[Cell, QRectF]:
    """Each state with what it is and the share of starts that ended in it. Returns where each lies."""
    if not figure.points:
        return {}
    line, count = painter.fontMetrics().height(), len(figure.points)
    shape = drawn_shape(
        next(point.picture.shape for point in figure.points.values() if point.picture is not None)
    )

    def pixel_side(across: int) -> float:
        width, height = area.width() / across, area.height() / ceil(count / across)
        return min((width - line) / shape[1], (height - 2.6 * line) / shape[0])

    across = max(range(1, min(count, max(int(area.width() / line / 5.5), 1)) + 1), key=pixel_side)
    side = min(max(pixel_side(across), line / max(shape)), 12 * line / max(shape))
    width, height = area.width() / across, side * shape[0] + 2.6 * line
    longest = max(painter.fontMetrics().horizontalAdvance(figure.cell_text(c)) for c in figure.points)
    spots = {}
    for cell, point in figure.points.items():
        assert point.picture is not None
        row, column = divmod(cell[0], across)
        box = spots[cell] = QRectF(area.left() + column * width, area.top() + row * height, width, height)
        paint_pixels(painter, box.adjusted(line / 2, 0.3 * line, -line / 2, -2.3 * line), point.picture)
        words = QRectF(box.left(), box.bottom() - 2.2 * line, width, line)
        write(painter, words, figure.rows[cell[0]], theme().text)
        with scaled_type(painter, min((width - line / 2) / longest, 1)):
            write(painter, words.translated(0, line), figure.cell_text(cell), theme().muted, cut=False)
    return spots
