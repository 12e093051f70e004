"""Painting drafts into blocks. It touches no widget, so it may run in a job."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter

from hopfield_gui.core.progress import Progress, reporting
from hopfield_gui.core.tables import Table
from hopfield_gui.experiments.figures import Figure, PlotKind
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.charts.figure_view import paint_figure
from hopfield_gui.gui.charts.network_diagram import paint_diagram
from hopfield_gui.gui.report.lettering import CAPTION, SMALL, print_font, text_height
from hopfield_gui.gui.widgets.drawings import record
from hopfield_gui.gui.widgets.formula import formula_size, paint_formula
from hopfield_gui.gui.widgets.pixels import drawn_shape, paint_pixels
from hopfield_gui.gui.widgets.table_view import cell_drawing
from hopfield_gui.gui.widgets.writing import BOTTOM, CENTRE, TOP, write_wrapped
from hopfield_gui.report.blocks import Chart, Diagram, EquationsBlock, ReportDraft, Tile, Tiles
from hopfield_gui.report.drawing import PAGE_HEIGHT, PAGE_WIDTH, Drawing
from hopfield_gui.report.notebook import Block, FrozenEquations, FrozenFigure, Statement, frozen_table

_FEWEST_ACROSS, _MOST_ACROSS = 7, 13
_TILE_GAP, _LARGEST_TILE = 6, 64
_DIAGRAM = QSizeF(560, 260)
_FORMULA_EM, _WIDEST_FORMULA = 15, 560


def frozen_drafts(drafts: Sequence[ReportDraft], progress: Progress) -> list[Block]:
    return [_frozen(draft) for draft in reporting(drafts, progress)]


def _frozen(draft: ReportDraft) -> Block:
    match draft:
        case Table():
            return frozen_table(draft, "", cell_drawing)
        case EquationsBlock():
            steps = (
                Statement(e.words, e.formula, _formula(e.formula) if e.formula else None)
                for e in draft.equations
            )
            return FrozenEquations(draft.caption, tuple(steps))
        case Tiles():
            drawing = _drawn(QSizeF(PAGE_WIDTH, 2 * PAGE_HEIGHT), partial(_paint_tiles, tiles=draft.tiles))
        case Chart():
            drawing = _drawn(_chart_size(draft.figure), partial(paint_figure, figure=draft.figure))
        case Diagram():
            drawing = _drawn(_DIAGRAM, partial(paint_diagram, topology=draft.topology), CAPTION)
        case _:
            return draft
    return FrozenFigure(draft.caption, drawing, draft.note)


def _drawn(size: QSizeF, paint: Callable[[QPainter, QRectF], object], type_size: int = SMALL) -> Drawing:
    def paint_inside(painter: QPainter) -> None:
        painter.setFont(print_font(type_size))
        paint(painter, QRectF(2, 2, size.width() - 4, size.height() - 4))

    drawing = record(QSize(ceil(size.width()), ceil(size.height())), paint_inside)
    assert drawing
    return drawing


def _formula(formula: str) -> Drawing:
    size = formula_size(formula, _FORMULA_EM) + QSizeF(4, 4)
    return _drawn(
        size.boundedTo(QSizeF(_WIDEST_FORMULA, PAGE_HEIGHT)),
        lambda painter, area: paint_formula(painter, area, formula, _FORMULA_EM, theme().text),
    )


def _chart_size(figure: Figure) -> QSizeF:
    rows = len(figure.rows)
    heights = {
        PlotKind.CURVES: 290 if figure.marks else 250,
        PlotKind.MAP: 320,
        PlotKind.CELLS: min(85 + rows * (28 if rows < 10 else 13), 680),
        PlotKind.GALLERY: 92 * max(ceil(rows / 8), 1),
    }
    return QSizeF(PAGE_WIDTH, heights[figure.form])


def _paint_tiles(painter: QPainter, area: QRectF, tiles: Sequence[Tile]) -> None:
    across = min(max(len(tiles), _FEWEST_ACROSS), _MOST_ACROSS)
    pitch, top = area.width() / across, area.top()
    width = pitch - _TILE_GAP
    for start in range(0, len(tiles), across):
        some = tiles[start : start + across]
        above = max(text_height(tile.above, painter.font(), width) for tile in some)
        below = max(text_height(tile.below, painter.font(), width) for tile in some)
        rows, columns = drawn_shape(some[0].pictures[0].shape)
        side = min((width - _TILE_GAP) * min(rows / columns, 1), _LARGEST_TILE) + _TILE_GAP
        pictures = side * max(len(tile.pictures) for tile in some)
        for place, tile in enumerate(some):
            left = area.left() + place * pitch
            for k, pixels in enumerate(tile.pictures):
                box = QRectF(left, top + above + k * side + _TILE_GAP / 2, width, side - _TILE_GAP)
                paint_pixels(painter, box, pixels)
            write_wrapped(painter, QRectF(left, top, width, above), tile.above, theme().text, CENTRE | BOTTOM)
            words = QRectF(left, top + above + pictures, width, below)
            write_wrapped(painter, words, tile.below, theme().text, CENTRE | TOP)
        top += above + pictures + below + _TILE_GAP
