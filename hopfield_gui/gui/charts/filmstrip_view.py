"""A recall's frames in rows: as far as they have been played on screen, and all of them in a picture."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QResizeEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar, QWidget

from hopfield_gui.analysis.filmstrip import Filmstrip, Frame, Interval, filmstrip
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.playback import Playback
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.charts.arrows import box_around
from hopfield_gui.gui.widgets.layouts import STRETCH, column
from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.gui.widgets.pixels import drawn_shape, grid_rect, paint_pixels
from hopfield_gui.gui.widgets.writing import scaled_type, type_scale, write_fitted
from hopfield_gui.networks.trace import Trace

# In lines of text.
_SMALLEST_CELL = 5.2, 5.2
_USUAL_CELL = 8, 9
_CAPTION_LINES = 2.1
_COLUMNS_IN_A_PICTURE = 8


class FilmSheet(NamedTuple):
    columns: int
    rows: int

    @classmethod
    def fitted(cls, size: QSizeF, line: float, frames: Sequence[Frame]) -> "FilmSheet":
        """The rows that make the frames largest, or else as many legible cells as there is room for."""
        count, (height, width) = len(frames), drawn_shape(frames[0].pixels.shape)
        most_columns, most_rows = (
            max(int(room / (least * line)), 1)
            for room, least in zip((size.width(), size.height()), _SMALLEST_CELL, strict=True)
        )

        def pixel_side(sheet: FilmSheet) -> float:
            across, down = size.width() / sheet.columns, size.height() / sheet.rows
            return min((across - line) / width, (down - (_CAPTION_LINES + 0.5) * line) / height)

        whole = (cls(math.ceil(count / rows), rows) for rows in range(1, most_rows + 1))
        fitting = [sheet for sheet in whole if sheet.columns <= most_columns]
        return max(fitting, key=pixel_side, default=cls(most_columns, most_rows))


def paint_filmstrip(
    painter: QPainter,
    area: QRectF,
    strip: Filmstrip,
    sheet: FilmSheet,
    step: int | None = None,
    first: int = 0,
) -> dict[int, QRectF]:
    """The frames from `first` on, and where each went. Those after `step` are left empty."""
    frames, line = strip.frames, painter.fontMetrics().height()
    if strip.thinning > 1:
        area = area.adjusted(0, 0, 0, -line)
        note = tr("That would be too many frames, so one in {n} is shown.", n=strip.thinning)
        write_fitted(painter, QRectF(area.left(), area.bottom(), area.width(), line), note, theme().muted)
    cell, pictures = QRectF(0, 0, area.width() / sheet.columns, area.height() / sheet.rows), {}
    current = None if step is None else max(_frame_at(frames, step), 0)
    with scaled_type(painter, type_scale(painter, cell, *_USUAL_CELL, least=1)):
        line, (height, width) = painter.fontMetrics().height(), drawn_shape(frames[0].pixels.shape)
        # The frames stay together, however much room there is.
        below = (_CAPTION_LINES + 1) * line
        cell.setHeight(min(cell.height(), (cell.width() - line) * height / width + below))
        cell.setWidth(min(cell.width(), max((cell.height() - below) * width / height + 2 * line, 7 * line)))
        corner = box_around(area.center(), cell.width() * sheet.columns, cell.height() * sheet.rows).topLeft()
        for place, index in enumerate(range(first, min(first + sheet.columns * sheet.rows, len(frames)))):
            row, across = divmod(place, sheet.columns)
            box = cell.translated(corner).translated(across * cell.width(), row * cell.height())
            inside = box.adjusted(line / 2, 5, -line / 2, -_CAPTION_LINES * line - 4)
            pictures[index] = picture = grid_rect(inside, frames[index].pixels.shape)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if current is not None and index > current:
                painter.setPen(QPen(QColor(theme().line), 1, Qt.PenStyle.DashLine))
                painter.drawRect(picture)
                continue
            paint_pixels(painter, inside, frames[index].pixels, frames[index].unknown)
            if index == current:
                painter.setPen(QPen(QColor(theme().accent), 2, j=Qt.PenJoinStyle.MiterJoin))
                painter.drawRect(picture.adjusted(-3, -3, 4, 4))
            caption = QRectF(box.left() + 1, picture.bottom() + 5, box.width() - 2, line)
            title, energy = captions(frames, index)
            write_fitted(painter, caption, title, theme().text)
            write_fitted(painter, caption.translated(0, line), energy, theme().muted)
    return pictures


def captions(frames: Sequence[Frame], index: int) -> tuple[str, str]:
    frame = frames[index]
    energy = "" if frame.energy is None else f"E = {number_text(frame.energy, 4)}"
    if frame.unknown is not None:
        return tr("cue"), ""
    if index == 0:
        return tr("cue, step 0"), energy
    if index == len(frames) - 1:
        return tr("end, step {step}", step=frame.step), energy
    return tr("step {step}", step=frame.step) if frame.step else tr("filled, step 0"), energy


class FilmstripView(PaintedView):
    def __init__(self, playback: Playback) -> None:
        super().__init__(tr("Filmstrip"))
        self.setToolTip(tr("Click a frame to go to its step"))
        self.pictures: dict[int, QRectF] = {}
        """Where each frame was last painted."""
        self.scroll_bar = QScrollBar(Qt.Orientation.Horizontal)
        self.scroll_bar.setAccessibleName(tr("Filmstrip"))
        self.scroll_bar.hide()
        self.setLayout(column(STRETCH, self.scroll_bar))
        self._playback, self._interval = playback, Interval()
        self._made: tuple[Trace, Interval, Filmstrip] | None = None
        self.repaint_on(self.scroll_bar.valueChanged)
        playback.moved.connect(self._follow)

    @property
    def strip(self) -> Filmstrip | None:
        trace = self._playback.trace
        if trace is None:
            self._made = None
        elif self._made is None or self._made[:2] != (trace, self._interval):
            self._made = trace, self._interval, filmstrip(trace, self._interval)
        return self._made[2] if self._made else None

    def show_interval(self, interval: Interval) -> None:
        self._interval = interval
        self._follow()

    def whole(self) -> QWidget:
        """A widget, never shown, that has every frame, for a saved picture."""
        return _WholeStrip(self.strip, self) if self.strip else self

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 5 * self.fontMetrics().height())

    def paint(self, painter: QPainter) -> None:
        self.pictures = {}
        if strip := self.strip:
            area, sheet = self._arrangement(strip)
            first = self.scroll_bar.value()
            step = -1 if self._playback.unfilled else self._playback.step
            self.pictures = paint_filmstrip(painter, area, strip, sheet, step, first)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        line = self.fontMetrics().height()
        for index, picture in self.pictures.items():
            if self.strip and picture.adjusted(-4, -4, 4, _CAPTION_LINES * line).contains(event.position()):
                self._playback.seek(self.strip.frames[index].step)
                return

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self.scroll_bar, event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _arrangement(self, strip: Filmstrip) -> tuple[QRectF, FilmSheet]:
        area, line = QRectF(self.rect()), self.fontMetrics().height()
        sheet = FilmSheet.fitted(area.size(), line, strip.frames)
        if sheet.columns * sheet.rows < len(strip.frames):
            area.adjust(0, 0, 0, -self.scroll_bar.sizeHint().height())
        return area, sheet

    def _follow(self) -> None:
        """Scroll so that the frame being played is in sight."""
        if not self.isVisible():
            return
        bar, hidden = self.scroll_bar, 0
        if strip := self.strip:
            room = math.prod(self._arrangement(strip)[1])
            hidden, current = max(len(strip.frames) - room, 0), _frame_at(strip.frames, self._playback.step)
            bar.setPageStep(room)
            bar.setMaximum(hidden)
            # At step 0 there may be two frames, the cue and its filling.
            bar.setValue(max(min(bar.value(), current if self._playback.step else 0), current - room + 1))
        bar.setVisible(hidden > 0)
        self.update()


class _WholeStrip(PaintedView):
    def __init__(self, strip: Filmstrip, like: QWidget) -> None:
        super().__init__()
        self.setFont(like.font())
        count, line = len(strip.frames), like.fontMetrics().height()
        rows = math.ceil(count / max(_COLUMNS_IN_A_PICTURE, math.isqrt(count)))
        self._strip, self._sheet = strip, FilmSheet(math.ceil(count / rows), rows)
        (height, width), across = drawn_shape(strip.frames[0].pixels.shape), _USUAL_CELL[0]
        down = (across - 1) * min(height / width, 1.5) + _CAPTION_LINES + 1
        lines = down * rows + (strip.thinning > 1)
        self.resize(across * line * self._sheet.columns, math.ceil(lines * line))

    def paint(self, painter: QPainter) -> None:
        paint_filmstrip(painter, QRectF(self.rect()), self._strip, self._sheet)


def _frame_at(frames: Sequence[Frame], step: int) -> int:
    """The last that has been reached."""
    return bisect_right(frames, step, key=lambda frame: frame.step) - 1
