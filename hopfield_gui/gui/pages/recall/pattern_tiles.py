"""Captioned patterns as tiles, for the small dialogs that make or choose some."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, QStringListModel
from PySide6.QtGui import QPainter

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.widgets.pixels import paint_pixels
from hopfield_gui.gui.widgets.tile_view import TileView
from hopfield_gui.gui.widgets.writing import BOTTOM, CENTRE, write

_MARGIN = 4


class PatternTiles(TileView):
    def __init__(self, name: str) -> None:
        self.captions = QStringListModel()
        super().__init__(name, self.captions)
        self.captions.setParent(self)
        self.setSelectionMode(TileView.SelectionMode.NoSelection)
        self.pictures: Sequence[Pixels] = ()
        self.faded: set[int] = set()

    def show_pictures(self, pictures: Sequence[Pixels], captions: Sequence[str]) -> None:
        self.pictures = pictures
        self.captions.setStringList(captions)

    def sizeHint(self) -> QSize:
        return QSize(26, 11) * self.fontMetrics().height()

    def tile_height(self, width: int) -> int:
        return width + self.fontMetrics().height()

    def paint_tile(self, painter: QPainter, tile: QRectF, row: int) -> None:
        inside = tile.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN / 2)
        write(painter, inside, self.captions.index(row).data(), theme().text, CENTRE | BOTTOM)
        painter.setOpacity(0.3 if row in self.faded else 1)
        paint_pixels(painter, inside.adjusted(0, 0, 0, -self.fontMetrics().height()), self.pictures[row])
