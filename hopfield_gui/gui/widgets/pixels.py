"""Painting grids of square cells. In SVG and PDF they become shapes, which no viewer can blur."""

import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPainterPath, QPen

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.gui.base.theme import faded, theme

Colours = NDArray[np.uint32]
"""(height, width) ARGB values."""

SMALLEST_RULED_CELL = 6
# More shapes would make a slow and heavy file, so such a grid goes in as an image, enlarged to stay sharp.
_MOST_SHAPES, _ENLARGED_SIDE = 10_000, 1500
_HATCH_GAP = 7


def is_vector(painter: QPainter) -> bool:
    return painter.paintEngine().type() != QPaintEngine.Type.Raster


def grid_rect(area: QRectF, shape: tuple[int, ...]) -> QRectF:
    """The largest grid of square cells in the middle of `area`. Cells are equal where they can be."""
    cell = min(area.width() / shape[1], area.height() / shape[0])
    if cell >= 2 and int(cell) >= 0.85 * cell:
        cell = int(cell)
    width, height = cell * shape[1], cell * shape[0]
    return QRectF(round(area.center().x() - width / 2), round(area.center().y() - height / 2), width, height)


def paint_colours(painter: QPainter, rect: QRectF, colours: Colours, *, smooth: bool = True) -> None:
    """Fill `rect` with a cell for each colour. Cells smaller than a pixel are blended if `smooth`."""
    if is_vector(painter):
        shown = colours >> 24 > 0
        if np.count_nonzero(shown & (np.diff(colours, prepend=0) != 0)) <= _MOST_SHAPES:
            for colour in np.unique(colours[shown]).tolist():
                painter.fillPath(_outline(rect, colours == colour), QColor.fromRgba(colour))
            return
        down, across = (math.ceil(_ENLARGED_SIDE / side) for side in colours.shape)
        colours = colours.repeat(down, 0).repeat(across, 1)
    rows = np.ascontiguousarray(colours, np.uint32)
    image = QImage(rows.data, rows.shape[1], rows.shape[0], rows.strides[0], QImage.Format.Format_ARGB32)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth and rect.width() < image.width())
    painter.drawImage(rect, image)
    painter.restore()


def paint_pixels(
    painter: QPainter, area: QRectF, pixels: Pixels, unknown: Pixels | None = None, *, ruled: bool = False
) -> QRectF:
    """Paint them as large as fits, and return where. The `unknown` ones are hatched, whatever they hold."""
    rect, (height, width) = grid_rect(area, pixels.shape), pixels.shape
    cell, ink = rect.width() / width, pixels if unknown is None else pixels & ~unknown
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    # With a border, or ink at the edge would merge with a dark theme.
    painter.fillRect(rect.adjusted(-2, -2, 3, 3), QColor(theme().paper))
    paint_colours(painter, rect, ink * np.uint32(QColor(theme().ink).rgba()))
    if unknown is not None and unknown.any():
        _paint_hatching(painter, rect, unknown)
    if ruled and cell >= SMALLEST_RULED_CELL:
        painter.setPen(QPen(faded(theme().grid, 0.45), 0.6))
        xs, ys = rect.left() + cell * np.arange(1, width), rect.top() + cell * np.arange(1, height)
        painter.drawLines([QLineF(x, rect.top(), x, rect.bottom()) for x in xs.tolist()])
        painter.drawLines([QLineF(rect.left(), y, rect.right(), y) for y in ys.tolist()])
    painter.setPen(QColor(theme().grid))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect)
    painter.restore()
    return rect


def paint_flashes(painter: QPainter, rect: QRectF, opacity: NDArray[np.uint32]) -> None:
    """Tint each cell of a grid, by an opacity from 0 to 255."""
    paint_colours(painter, rect, (opacity << 24 | QColor(theme().flash).rgb() & 0xFFFFFF).astype(np.uint32))


def paint_ring(painter: QPainter, cell: QRectF) -> None:
    """A ring that shows on ink, paper and heat map alike."""
    radius = max(cell.width() * 0.62, 5)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, width in (("#ffffff", 4.5), (theme().pointer, 2.5)):
        painter.setPen(QPen(QColor(colour), width))
        painter.drawEllipse(cell.center(), radius, radius)


def _paint_hatching(painter: QPainter, rect: QRectF, mask: Pixels) -> None:
    """The stripes are cut to each run of cells by hand, since some SVG readers ignore clipping."""
    paint_colours(painter, rect, mask * np.uint32(QColor(theme().unknown).rgba()))
    stripes = []
    for run in _runs(rect, mask):
        # Along a stripe, x + y is constant.
        first = math.ceil((run.left() + run.top()) / _HATCH_GAP) * _HATCH_GAP
        for total in range(first, math.ceil(run.right() + run.bottom()), _HATCH_GAP):
            left, right = max(run.left(), total - run.bottom()), min(run.right(), total - run.top())
            stripes.append(QLineF(left, total - left, right, total - right))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(theme().unknown).darker(170), 1.2, c=Qt.PenCapStyle.FlatCap))
    painter.drawLines(stripes)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def _outline(rect: QRectF, mask: Pixels) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for run in _runs(rect, mask):
        # Runs overlap by a hair, or viewers would show seams between them.
        path.addRect(run.adjusted(0, 0, run.height() * 0.03, run.height() * 0.03) & rect)
    return path


def _runs(rect: QRectF, mask: Pixels) -> list[QRectF]:
    """A rectangle for each unbroken stretch of true cells in a row."""
    across, down = rect.width() / mask.shape[1], rect.height() / mask.shape[0]
    rows, edges = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return [
        QRectF(rect.left() + start * across, rect.top() + row * down, (end - start) * across, down)
        for row, start, end in zip(rows[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True)
    ]
