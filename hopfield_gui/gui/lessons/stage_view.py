"""The stage: a lesson's slide, with the keys and the mouse that drive it."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QHelpEvent,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import QMenu, QToolTip

from hopfield_gui.analysis.task import Entry
from hopfield_gui.core.language import tr, trc
from hopfield_gui.document import edits
from hopfield_gui.gui.base.keys import key_text
from hopfield_gui.gui.base.speech import announce
from hopfield_gui.gui.lessons.menu import APP_KEY, END_KEY, fill_contents
from hopfield_gui.gui.lessons.notes_window import NotesWindow
from hopfield_gui.gui.lessons.pen import Stroke
from hopfield_gui.gui.lessons.player import LessonPlayer
from hopfield_gui.gui.lessons.slide import in_slide_units, paint_slide, scale_of
from hopfield_gui.gui.lessons.slide_controls import Chrome, paint_controls, value_at
from hopfield_gui.gui.lessons.views.frame import Spot, caption
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action
from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.lessons.controls import Control, Knob, knobs_of
from hopfield_gui.lessons.lesson import MAX_ANSWERS, BeatKind
from hopfield_gui.lessons.markup import plain_text

_IDLE_MILLISECONDS = 2500


class StageView(PaintedView):
    presentation_toggled = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Lesson"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.player = player = workspace.part(LessonPlayer)
        self.spots: dict[Spot, QRectF] = {}
        """In the slide's units, as last painted."""
        self.notes = NotesWindow(player, self)
        self.contents = QMenu(self)
        self._workspace = workspace
        self._views = QRectF()
        self._hovered: Spot | None = None
        self._held: Spot | None = None
        self._stroke: Stroke | None = None
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MILLISECONDS)
        self._idle.timeout.connect(self._hide_pointer)
        self._commands = {
            "forward": self._command(
                tr("Next"), player.forward, "PgDown", "Right", "Down", "Space", "Return"
            ),
            "back": self._command(tr("Back"), player.back, "PgUp", "Left", "Up", "Backspace"),
            "app": self._command(tr("Open the full app on this scene"), player.open_app, APP_KEY),
            "contents": self._command(tr("Contents"), self._show_contents, "C"),
            "present": action(
                self, f"{tr('Presentation mode')} ({key_text('F5')})", self.presentation_toggled.emit
            ),
            "end": self._command(tr("End the lesson, and go back to my work"), player.end, END_KEY),
        }
        self._extras = [
            self._command(tr("Play it again"), player.replay, "R"),
            self._command(tr("Speaker's notes"), self._toggle_notes, "N"),
        ]
        self._command(tr("Turn the slider up"), partial(self._nudge, 1), "+", "=")
        self._command(tr("Turn the slider down"), partial(self._nudge, -1), "-")
        for place in range(MAX_ANSWERS):
            self._command(
                tr("Choose answer {number}", number=place + 1), partial(player.answer, place), str(place + 1)
            )
        self.notes.addActions(self.actions())
        self.repaint_on(player.moved, player.job.changed)
        player.changed.connect(self._announce)
        player.remarked.connect(self._announce_remark)
        self._announce()

    def minimumSizeHint(self) -> QSize:
        return QSize(480, 360)

    def point_of(self, *spot: object) -> QPoint:
        return (self.spots[spot].center() * scale_of(QSizeF(self.size()))).toPoint()

    def knobs(self) -> list[Knob]:
        return knobs_of(self.player.shot.controls, self.player.material.stage)

    def hold(self, held: bool) -> None:
        """While the screen is blank."""
        self.player.held = held
        if self.notes.is_seen_by_the_class():
            self.notes.hide()

    def paint(self, painter: QPainter) -> None:
        player = self.player
        with in_slide_units(painter, QSizeF(self.size())) as page:
            if player.lesson is None:
                return
            slide = player.slide()
            places = paint_slide(painter, page, slide)
            self._views = places.views
            if player.job.busy and slide.frame.material is player.material:
                caption(painter, places.views, tr("Working…"))
            if self._stroke:
                self._stroke.paint(painter)
            done = (player.place + (player.click + 1) / len(player.shots)) / len(player.lesson.scenes)
            clickable = {spot[0] for spot in slide.frame.spots}
            hints = [
                each for each, name in ((Control.CUE, "glyph"), (Control.PEN, "pen")) if name in clickable
            ]
            chrome = Chrome(self._forward_text(), done, self.knobs(), hints, self._hovered, player.remark)
            self.spots = slide.frame.spots | paint_controls(painter, page, places, chrome)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            spot = self._spot_at(QPointF(event.pos()))
            command = self._commands.get(str(spot[0])) if spot else None
            QToolTip.showText(event.globalPos(), command.toolTip() if command else "", self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        player, spot = self.player, self._spot_at(event.position())
        match spot if event.button() == Qt.MouseButton.LeftButton or spot == ("pen",) else None:
            case ("answer", int(place)):
                player.answer(place, go_on=True)
            case ("forward",) if player.at_the_end and not player.playing:
                player.end()
            case ("glyph", int(place)):
                document = player.material.document
                player.try_document(edits.use_as_cue(document, _entry_number(document.entries, place)))
            case ("choice", control, value):
                self._set(control, lambda _: value)
            case ("slider", _):
                self._held = spot
                self.mouseMoveEvent(event)
            case ("pen",):
                erasing = event.button() != Qt.MouseButton.LeftButton
                self._stroke = Stroke(player.material.document, self.spots["pen",], erasing=erasing)
                self.mouseMoveEvent(event)
            case (str(name),):
                self._commands[name].trigger()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second of two hasty clicks neither skips the play that the first has started, nor finishes."""
        hasty = self.player.lesson and (self.player.playing or self.player.at_the_end)
        if not (hasty and self._spot_at(event.position()) == ("forward",)):
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position() / scale_of(QSizeF(self.size()))
        if self._stroke:
            self._stroke.reach(point)
        elif self._held and (track := self.spots.get(self._held)):
            self._set(self._held[1], lambda knob: value_at(knob, track, point.x()))
        hovered = self._spot_at(event.position())
        shape = Qt.CursorShape.CrossCursor if hovered == ("pen",) else Qt.CursorShape.PointingHandCursor
        self.setCursor(shape if hovered else Qt.CursorShape.ArrowCursor)
        self._idle.start()
        if hovered != self._hovered or self._stroke:
            self._hovered = hovered
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        stroke, self._stroke, self._held = self._stroke, None, None
        if stroke:
            self.player.try_document(stroke.drawn())
            self.update()

    def _command(self, title: str, run: Callable[[], object], *keys: str) -> QAction:
        result = action(self, title, run, keys)
        result.setAutoRepeat(keys[0] in "+-")  # A held clicker would run through the lecture.
        return result

    def _spot_at(self, position: QPointF) -> Spot | None:
        point = position / scale_of(QSizeF(self.size()))
        return next((spot for spot, box in self.spots.items() if box.contains(point)), None)

    def _set(self, control: object, choose: Callable[[Knob], object]) -> None:
        for knob in self.knobs():
            if knob.control == control:
                self.player.try_document(knob.put(choose(knob)))

    def _nudge(self, step: int) -> None:
        for knob in self.knobs()[:1]:
            place = int(np.clip(knob.place + step, 0, len(knob.values) - 1))
            self.player.try_document(knob.put(knob.values[place]))

    def _forward_text(self) -> str:
        player = self.player
        coming = player.shots[player.click + 1 :]
        if player.playing:
            return trc("play", "Skip")
        if coming and coming[0].kind == BeatKind.PLAY:
            return tr("Play")
        return tr("Finish") if player.at_the_end else tr("Next")

    def _show_contents(self) -> None:
        for submenu in self.contents.findChildren(QMenu):
            submenu.deleteLater()
        self.contents.clear()
        fill_contents(self.contents, self._workspace, [self._commands["app"], *self._extras])
        self.contents.popup(self.mapToGlobal(self.point_of("contents")))

    def _toggle_notes(self) -> None:
        scale, views = scale_of(QSizeF(self.size())), self._views
        corner = self.mapToGlobal((views.topLeft() * scale).toPoint())
        self.notes.toggle(QRect(corner, (views.size() * scale).toSize()))

    def _announce_remark(self) -> None:
        if self.player.remark:
            announce(self, self.player.remark)
        self.update()

    def _hide_pointer(self) -> None:
        if self.window().isFullScreen() and self._hovered is None:
            self.setCursor(Qt.CursorShape.BlankCursor)

    def _announce(self) -> None:
        self._stroke = self._held = None
        if self.player.lesson:
            shot = self.player.shot
            answers = shot.question.answers if shot.question and shot.is_before_play else ()
            words = " ".join(
                [plain_text(shot.words), *(f"{k}. {each.text}" for k, each in enumerate(answers, 1))]
            )
            if words != self.accessibleDescription():
                self.setAccessibleDescription(words)
                announce(self, words)
        self.update()


def _entry_number(entries: Sequence[Entry], stored: int) -> int:
    return [number for number, entry in enumerate(entries) if entry.enabled][stored]
