"""The landscape as a widget. It moves smoothly between moments, and shows the state pointed at."""

import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from hopfield_gui.analysis.landscape import Landscape
from hopfield_gui.analysis.landscape.ball import hops_in
from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.keys import COMMANDS
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts import landscape_symbols as symbols
from hopfield_gui.gui.charts.landscape import Canvas, map_area, paint_scene
from hopfield_gui.gui.charts.landscape_scene import (
    LandscapeScene,
    at_station,
    blended,
    scene_at,
    scene_before_filling,
)
from hopfield_gui.gui.widgets.pixels import paint_pixels, paint_ring
from hopfield_gui.gui.widgets.writing import scaled_type, write, write_wrapped

_FRAME_MILLISECONDS = 16
# For the ground or the view to change; and for the ball to get to a new cue, to hop, and to catch up.
_RESHAPING_SECONDS = 0.7
_MOVING_SECONDS, _HOPPING_SECONDS, _ROLLING_SECONDS = 0.15, 0.35, 0.07
_STRIDE = 0.1
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_PAGES = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Probe(NamedTuple):
    """A real state from one place, with its own energy."""

    position: Floats
    state: Pixels
    energy: float


class LandscapeView(QWidget):
    picked = Signal(object)
    """A `Probe`."""

    def __init__(self) -> None:
        super().__init__(
            accessibleName=tr("Energy landscape"), mouseTracking=True, focusPolicy=Qt.FocusPolicy.TabFocus
        )
        self.setAccessibleDescription(
            tr("The arrow keys choose a place, or with Shift a valley, and Enter makes it the cue.")
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.scene: LandscapeScene | None = None
        self.probe: Probe | None = None
        self.message = ""
        """Shown where there is no map."""
        self.pickable = True
        self.veiled = False
        """The map is out of date, and its successor is slow to come."""
        self._canvas = Canvas()
        self._moment: tuple[Landscape, int, bool, bool] | None = None
        self._goal: LandscapeScene | None = None
        self._origin: LandscapeScene | None = None
        self._began = self._ends = self._last_tick = 0.0
        self._timer = QTimer(self, interval=_FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def moving(self) -> bool:
        return self._timer.isActive()

    def show_moment(
        self, land: Landscape | None, step: int = 0, *, whole: bool = False, unfilled: bool = False
    ) -> None:
        """`whole` keeps all the map in view, however small the trail."""
        moment = (land, step, whole, unfilled) if land else None
        if moment != self._moment:
            self._moment = moment
            self._head_for(self._scene_for_moment())
        if not self.moving:
            self.update()

    def settle(self) -> None:
        """Finish any movement at once."""
        self._timer.stop()
        self.scene, self._origin, self._canvas.in_motion = self._goal, None, False
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 4 * self.fontMetrics().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._goal, now = self._scene_for_moment(), time.monotonic()
        if self.scene and self._goal and self._origin and now < self._ends:
            self.scene = replace(self.scene, area=self._goal.area)
        else:
            self.settle()
            if self.scene and self.isVisible():  # A splitter that is being dragged sends many of these.
                self._canvas.in_motion, self._ends = True, now + _MOVING_SECONDS
                self._timer.start()

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() in (*_ARROWS, *_PAGES, *_ENTER)
            and not event.modifiers() & COMMANDS
        ):
            event.accept()
        elif event.type() == QEvent.Type.FontChange and self._moment:
            self._goal = self._scene_for_moment()
            self.settle()
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_map = self.scene is not None and self.scene.area.contains(event.position())
        self._point_at(event.position() if on_map else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.mouseMoveEvent(event)
            self._pick()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.scene and event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        ):
            self._point_at(self.scene.area.center())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, scene = Qt.Key(event.key()), self.scene
        if scene is None or key not in (*_ARROWS, *_PAGES, *_ENTER):
            super().keyPressEvent(event)
            return
        here = scene.point(self.probe.position) if self.probe else scene.area.center()
        floors = [box.center() for box, _ in self._canvas.boxes if scene.area.contains(box.center())]
        if key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            key = Qt.Key.Key_PageDown if sum(_ARROWS[key]) > 0 else Qt.Key.Key_PageUp
        if key in _ARROWS:
            there = here + QPointF(*_ARROWS[key]) * _STRIDE * scene.camera.scale
            self._point_at(there if scene.area.contains(there) else here, snap=False)
        elif key in _PAGES and floors:
            now = next((k for k, floor in enumerate(floors) if (floor - here).manhattanLength() < 1), -1)
            self._point_at(floors[(now + _PAGES[key]) % len(floors)])
        elif key in _ENTER:
            self._pick()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.scene is None:
                write_wrapped(
                    painter, QRectF(self.rect()).adjusted(12, 0, -12, 0), self.message, theme().muted
                )
                return
            paint_scene(painter, self.scene, self._canvas)
            if self.veiled:
                painter.fillRect(self.rect(), faded(theme().card, 0.7))
            elif self.probe:
                self._paint_probe(painter, self.scene, self.probe)

    def _scene_for_moment(self) -> LandscapeScene | None:
        line = self.fontMetrics().height()
        area = map_area(QRectF(self.rect()), line)
        if self._moment is None or area.isEmpty():
            return None
        land, step, whole, unfilled = self._moment
        return scene_before_filling(land, area) if unfilled else scene_at(land, step, area, line, whole=whole)

    def _head_for(self, goal: LandscapeScene | None) -> None:
        before, self._goal, now = self._goal, goal, time.monotonic()
        if goal is None or before is None or goal.land is not before.land:
            self.probe = None
        if goal is None or before is None or not self.isVisible():
            self.settle()
            return
        reshaped = goal.land.terrain is not before.land.terrain or goal.camera != before.camera
        if reshaped or (goal.station is None and goal.land is not before.land):
            # A change that is under way keeps its pace.
            ends = now + _RESHAPING_SECONDS if reshaped else max(now + _MOVING_SECONDS, self._ends)
            self._origin, self._began, self._ends = self.scene, now, ends
            if reshaped and goal.station is not None and self.scene:
                self._origin = replace(self.scene, ball=None)  # It is rolling, and must not be held back.
        if not self.moving:
            self._last_tick = now
            self._timer.start()

    def _tick(self) -> None:
        scene, goal, now = self.scene, self._goal, time.monotonic()
        if scene is None or goal is None:
            self.settle()
            return
        behind = 0.0
        if goal.station is not None:
            same_run = scene.land.ball is goal.land.ball
            behind = ((scene.station or 0) if same_run else 0) - goal.station
            behind *= np.exp((self._last_tick - now) / _ROLLING_SECONDS)
            goal = at_station(goal, goal.station + behind)
        self._last_tick = now
        if (
            now >= self._ends
            and scene.ball is not None
            and goal.ball is not None
            and hops_in(np.array([scene.ball, goal.ball]))[0]
        ):
            self._origin, self._began, self._ends = scene, now, now + _HOPPING_SECONDS
        changing = now < self._ends
        if not changing and abs(behind) < 0.02:
            self.settle()
            return
        if changing and self._origin:
            goal = blended(self._origin, goal, (now - self._began) / (self._ends - self._began))
        self.scene, self._canvas.in_motion = goal, changing
        self.update()

    def _point_at(self, point: QPointF | None, *, snap: bool = True) -> None:
        """On a picture it is that very state. Elsewhere one seed serves, so the state changes gradually."""
        self.probe = None
        if point is not None and self.scene and self._goal and not self.veiled:
            land = self._goal.land  # What is painted may still be, in part, the map of another network.
            pictured = (
                valley
                for box, valley in reversed(self._canvas.boxes)
                if snap and box.contains(point) and valley in (*land.valleys, *land.marks)
            )
            if valley := next(pictured, None):
                self.probe = Probe(np.array(valley.position), valley.state, valley.energy)
            else:
                position = self.scene.position(point)
                state = land.sample(position, land.seed)
                energy = np.asarray(land.terrain.memory.energy(state.reshape(1, -1)))
                self.probe = Probe(position, state, float(energy[0]))
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if self.probe and self.pickable else Qt.CursorShape.ArrowCursor
        )
        self.update()

    def _pick(self) -> None:
        if self.probe and self.pickable:
            self.picked.emit(self.probe)

    def _paint_probe(self, painter: QPainter, scene: LandscapeScene, probe: Probe) -> None:
        line, place = self.fontMetrics().height(), scene.point(probe.position)
        side = float(np.clip(0.27 * scene.area.height(), 2.5 * line, 9 * line))
        with scaled_type(painter, 0.86):
            text = tr("Energy: {value}", value=number_text(probe.energy))
            card = QRectF(
                0, 0, max(side, painter.fontMetrics().horizontalAdvance(text)) + 0.8 * line, side + 1.6 * line
            )
            fits_right = place.x() + line + card.width() < self.width()
            card.moveLeft(place.x() + line if fits_right else max(place.x() - line - card.width(), 1))
            card.moveTop(max(min(place.y() - card.height() / 2, self.height() - card.height() - 2), 1))
            paint_ring(painter, symbols.picture_box(place, 0.4 * line, (1, 1)))
            painter.setPen(QPen(QColor(theme().muted), 1))
            painter.setBrush(QColor(theme().card))
            painter.drawRoundedRect(card, 0.35 * line, 0.35 * line)
            picture = QRectF(card.center().x() - side / 2, card.top() + 0.4 * line, side, side)
            paint_pixels(painter, picture, np.atleast_2d(probe.state))
            write(
                painter,
                QRectF(card.left(), picture.bottom() + 0.15 * line, card.width(), line),
                text,
                theme().text,
            )
