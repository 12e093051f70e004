"""A row of small captioned pictures."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.gui.base.icons import paint_icon
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.widgets.pixels import paint_pixels
from hopfield_gui.gui.widgets.writing import BOTTOM, CENTRE, write


class PictureStrip(QWidget):
    def __init__(self, name: str, *, arrows: bool = True) -> None:
        super().__init__(accessibleName=name, toolTip=name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.pictures: Sequence[tuple[str, Pixels]] = ()
        self._arrows = arrows

    def show_pictures(self, pictures: Sequence[tuple[str, Pixels]]) -> None:
        self.pictures = pictures
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, 4 * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        line, width = self.fontMetrics().height(), self.width() / max(len(self.pictures), 1)
        gap = line / 2 if self._arrows else 3
        with QPainter(self) as painter:
            for place, (caption, pixels) in enumerate(self.pictures):
                cell = QRectF(place * width, 1, width, self.height() - 1)
                picture = paint_pixels(painter, cell.adjusted(gap, 0, -gap, -line), pixels)
                write(painter, cell, caption, theme().muted, CENTRE | BOTTOM)
                if place and self._arrows:
                    arrow = QRectF(cell.left() - line / 2, picture.center().y() - line / 2, line, line)
                    paint_icon(painter, arrow, "forward", theme().muted)
