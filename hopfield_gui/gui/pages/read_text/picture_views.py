"""The picture with a box on each character, and the picture as the memory restored it."""

import numpy as np
from PIL import Image
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPen, QRegion, QTransform

from hopfield_gui.core.language import tr
from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.pages.read_text.selection import Selection
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.figures import SHARPNESS
from hopfield_gui.gui.widgets.pixels import is_vector
from hopfield_gui.gui.widgets.writing import write_wrapped
from hopfield_gui.gui.widgets.zoom_view import Viewport, ZoomView
from hopfield_gui.ocr.character_map import CharacterMap
from hopfield_gui.ocr.result import Reading

_REACH = 8
"""How far from a box, on the screen, a click still counts."""
_ROOM = QMarginsF(3, 3, 3, 3)
_LARGEST_FITTED_PIXEL, _LARGEST_PIXEL = 4, 24


class Layers:
    """A picture and its halvings: Qt shrinks smoothly only by a little, and thin strokes would vanish."""

    def __init__(self, grey: Grey) -> None:
        self.grey = grey
        self._levels = [np.ascontiguousarray(grey)]

    def paint(self, painter: QPainter, view: ZoomView) -> None:
        target = view.frame()
        sharpness = SHARPNESS if is_vector(painter) else painter.device().devicePixelRatioF()
        shrink = self.grey.shape[1] / (target.width() * sharpness)
        level = max(0, int(np.log2(shrink) + 0.3))
        while len(self._levels) <= level:
            self._levels.append(np.array(Image.fromarray(self._levels[-1]).reduce(2)))
        rows = self._levels[level]
        height, width = rows.shape
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, shrink > 0.4)
        image = QImage(rows.data, width, height, width, QImage.Format.Format_Grayscale8)
        if is_vector(painter):  # or the file would hold all of a large scan to show a corner of it
            placed = QTransform(
                target.width() / width, 0, 0, target.height() / height, target.x(), target.y()
            )
            seen = placed.inverted()[0].mapRect(QRectF(view.rect())).toAlignedRect() & image.rect()
            image, target = image.copy(seen), placed.mapRect(QRectF(seen))
        painter.drawImage(target, image)


class ReadingView(ZoomView):
    """A picture in which a character can be chosen."""

    def __init__(self, name: str, workspace: Workspace) -> None:
        super().__init__(name, workspace.part(Viewport))
        self.setAccessibleDescription(
            tr("Arrow keys choose a character, Shift with an arrow key pans, and + and − zoom.")
        )
        self.setMouseTracking(True)
        self.layers: Layers | None = None
        self._state, self._selection = workspace.part(ReadingState), workspace.part(Selection)
        self._state.changed.connect(self._follow)
        self.repaint_on(self._state.revealed, self._selection.changed)
        self._follow()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 3 * self.fontMetrics().height())

    def plot(self) -> QRectF:
        return QRectF(self.rect()) - _ROOM

    def size_at(self, zoom: float) -> QSizeF:
        room = self.plot().size().boundedTo(self.cells * _LARGEST_FITTED_PIXEL).expandedTo(QSizeF(1, 1))
        return self.cells.scaled(room, Qt.AspectRatioMode.KeepAspectRatio) * zoom

    def most_zoom(self) -> float:
        return _LARGEST_PIXEL * self.cells.width() / self.size_at(1).width()

    def box(self, index: int) -> QRectF:
        """In the widget."""
        assert self._state.places
        return self.to_widget().mapRect(QRectF(*self._state.places.boxes[index].tolist()))

    def paint_picture(self, painter: QPainter, layers: Layers) -> None:
        raise NotImplementedError

    def empty_text(self) -> str:
        return ""

    def clicked_at(self, position: QPointF) -> None:
        if (index := self._index_at(position)) is not None:
            self._selection.choose(index)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._index_at(event.position()) is None:
            self.unsetCursor()
        else:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._selection.move_by_key(event):
            super().keyPressEvent(event)

    def paint(self, painter: QPainter) -> None:
        if self.layers is None:
            write_wrapped(painter, QRectF(self.rect()), self.empty_text(), theme().muted)
            return
        self.paint_picture(painter, self.layers)
        painter.setPen(QColor(theme().grid))
        painter.drawRect(self.frame())
        index = self._selection.index
        if index is not None and index < self._state.shown:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, width in (("#ffffff", 5), (theme().pointer, 3 if self.hasFocus() else 2)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawRoundedRect(self.box(index) + _ROOM, 3, 3)

    def _index_at(self, position: QPointF) -> int | None:
        if not (places := self._state.places):
            return None
        point = self.to_cells().map(position)
        index, gap = places.nearest(point.x(), point.y())
        return index if gap * self.to_widget().m11() <= _REACH else None

    def _follow(self) -> None:
        reading, picture = self._state.reading, self._state.picture
        grey = reading.picture if reading else picture.preview if picture else None
        self.layers = _layers_of(grey, self.layers)
        if grey is not None:
            self.cells = QSizeF(*grey.shape[::-1])
        self.update()


class BoxedView(ReadingView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("The picture, with a box on each character"), workspace)
        self._boxed: Reading | None = None
        self._boxes: list[tuple[QRectF, bool]] = []
        self._selection.chosen.connect(self._show_chosen)

    def empty_text(self) -> str:
        if self._state.source.typed or self._state.source.scan:
            return ""
        return tr("Drop a scan or a photo here, or press Open or Paste.")

    def paint_picture(self, painter: QPainter, layers: Layers) -> None:
        layers.paint(painter, self)
        if (reading := self._state.reading) is not self._boxed:
            characters = reading.characters if reading else ()
            self._boxed, self._boxes = reading, [(QRectF(*each.box), each.doubtful) for each in characters]
        shown = self._boxes[: self._state.shown]
        painter.save()
        painter.setTransform(self.to_widget(), combine=True)
        # A hairline is lost among speckles, but a thicker one would hide small print.
        thick = bool(reading and reading.noise > 0.05 and self.to_widget().m11() > 0.7)
        sure = QPen(QColor(theme().pointer), 2) if thick else QPen(faded(theme().pointer, 0.7), 1)
        doubt = QPen(QColor(theme().flash).darker(115), 2, Qt.PenStyle.DotLine)
        for doubtful, pen in ((False, sure), (True, doubt)):
            pen.setCosmetic(True)
            painter.setPen(pen)
            painter.setBrush(faded(theme().flash, 0.3) if doubtful else Qt.BrushStyle.NoBrush)
            painter.drawRects([box for box, kind in shown if kind == doubtful])
        painter.restore()

    def _show_chosen(self) -> None:
        if character := self._selection.character:
            self.bring_into_view(QRectF(*character.box))


class RestoredView(ReadingView):
    """The recalled glyphs wipe a pale copy of the picture away as they appear."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("The restored picture"), workspace)
        self._restored: Layers | None = None

    def paint_picture(self, painter: QPainter, layers: Layers) -> None:
        state = self._state
        painter.save()
        if state.result is None or state.revealing:
            layers.paint(painter, self)
            painter.fillRect(self.frame(), faded("#ffffff", 0.6))
            painter.setClipRegion(self._wiped())
        self._restored = _layers_of(state.reading.restored if state.reading else None, self._restored)
        if self._restored:
            self._restored.paint(painter, self)
        painter.restore()

    def _wiped(self) -> QRegion:
        region, so_far, to_widget = QRegion(), self._state.so_far, self.to_widget()
        places = CharacterMap(so_far) if so_far else self._state.places
        for left, top, width, height in places.line_boxes(self._state.shown).tolist() if places else ():
            line = QRectF(left, top, width, height).adjusted(-height / 6, -height / 8, 0, height / 8)
            region += to_widget.mapRect(line).toAlignedRect()
        return region


def _layers_of(grey: Grey | None, known: Layers | None) -> Layers | None:
    if grey is None:
        return None
    return known if known and known.grey is grey else Layers(grey)
