"""The lesson being played: its place, the clock of its views, and what the class has answered or tried."""

import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.document.document import Document
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.base.keys import key_text
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.lessons.menu import APP_KEY, END_KEY
from hopfield_gui.gui.lessons.own_lessons import remember_lesson
from hopfield_gui.gui.lessons.slide import Heading, Slide
from hopfield_gui.gui.lessons.staging import open_in_the_app
from hopfield_gui.gui.lessons.views import film_of, prepare, share_at
from hopfield_gui.gui.lessons.views.frame import Frame
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import show_error
from hopfield_gui.lessons.lesson import BeatKind, Lesson, Scene, load_lesson
from hopfield_gui.lessons.library import builtin_paths, course_paths, numbered_title
from hopfield_gui.lessons.material import Material
from hopfield_gui.lessons.script import Shot, shots_of

_FRAME_MILLISECONDS, _REMARK_MILLISECONDS = 16, 8000
_ARRIVAL_SECONDS = 0.9
_SLOWEST_STOP, _LONGEST_PART = 1.0, 6.0
"""In seconds. A play that pauses after a few flips gives each its time."""


class _Following(NamedTuple):
    """The next lesson of the course, with its first scene worked out."""

    path: Path
    lesson: Lesson
    shots: list[Shot]


class LessonPlayer(QObject):
    """The stage never touches the user's own work. The full app gets each scene as a project of its own."""

    changed = Signal()
    """The place, or the lesson."""
    moved = Signal()
    """Anything that is painted."""
    remarked = Signal()
    """The remark, or the class's answer."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.lesson: Lesson | None = None
        self.path, self.title = Path(), ""
        self.place = self.click = 0
        """The scene, and the shot in it."""
        self.shots: list[Shot] = []
        self.guess: int | None = None
        self.remark = ""
        """For the lecturer, on why a key did not do what it usually does. It passes by itself."""
        self.held = False
        """A play waits while the screen is blank."""
        self.job, self._ahead = Job(self), Job(self)
        self._workspace = workspace
        self._scripts: dict[int, list[Shot]] = {}
        self._following: _Following | None = None
        self._shown: Material | None = None
        self._tried: Material | None = None
        """What a live control has made of the shot's material. It is shown once it is worked out."""
        self._right: list[int] | None = None
        self._share, self._stop, self._speed = 0.0, 0.0, 0.0
        self._arrived = self._last_tick = 0.0
        self._timer = QTimer(self, interval=_FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._remark_timer = QTimer(self, singleShot=True, interval=_REMARK_MILLISECONDS)
        self._remark_timer.timeout.connect(self._say)
        self._switching = False
        workspace.store.switched.connect(self._follow_switch)

    @property
    def scene(self) -> Scene:
        assert self.lesson
        return self.lesson.scenes[self.place]

    @property
    def shot(self) -> Shot:
        return self.shots[self.click]

    @property
    def material(self) -> Material:
        """As the controls are set."""
        return self._tried or self.shot.material

    @property
    def playing(self) -> bool:
        return self._share < self._stop

    @property
    def at_the_end(self) -> bool:
        assert self.lesson
        last = self.place + 1 == len(self.lesson.scenes) and self.click + 1 == len(self.shots)
        return last and not self._neighbour(1)

    def slide(self) -> Slide:
        assert self.lesson
        shot, shown = self.shot, self._shown or self.shot.material
        arrival = min((time.monotonic() - self._arrived) / _ARRIVAL_SECONDS, 1)
        frame = Frame(shown, self._share, self.playing, shot.secret, shot.highlight, shot.controls, arrival)
        # The result waits for the play, so that the network is seen to give it.
        right = None if shot.is_before_play or self.playing else self._right
        return Slide(Heading(self.title, self.scene.title), self.shots, shot, frame, self.guess, right)

    def open(self, path: Path, place: int = 0) -> None:
        """A `place` of -1 is the end of the last scene."""
        self.job.start(lambda _: load_lesson(path), partial(self.begin, path=path, place=place), self._refuse)

    def begin(self, lesson: Lesson, path: Path, place: int) -> None:
        ready, self._following = self._following, None
        self.lesson, self.path, self.title = lesson, path, numbered_title(lesson.title, path)
        self._scripts = {0: ready.shots} if ready and ready.lesson is lesson else {}
        if path.is_file() and path not in builtin_paths():
            remember_lesson(self._workspace.settings, path, lesson.title)
        self.go_to(place % len(lesson.scenes), min(place, 0))

    def reword(self) -> None:
        """For another language."""
        if self.lesson:
            self.lesson = load_lesson(self.path) if self.path in builtin_paths() else self.lesson
            self.title = numbered_title(self.lesson.title, self.path)
            self._ahead.drop()
            self._scripts, self._following = {}, None
            self.shots = self._script(self.place)
            self._show(min(self.click, len(self.shots) - 1))

    def go_to(self, place: int, click: int = 0) -> None:
        self._scripts = {k: shots for k, shots in self._scripts.items() if abs(k - place) <= 1}
        self.place, self.shots, self.guess = place, self._script(place), None
        self._show(click % len(self.shots))
        self.return_to_stage()

    def forward(self) -> None:
        """A click during a play ends it, so that its result is never skipped. The last slide holds."""
        assert self.lesson
        if self._workspace.side == "lesson":
            self.return_to_stage()
        elif self.playing:
            self._share = self._stop
            self.moved.emit()
        elif self.job.busy and not self._tried and self.shot.kind == BeatKind.PLAY:
            return
        elif self.click + 1 < len(self.shots):
            self._show(self.click + 1)
        elif self.place + 1 < len(self.lesson.scenes):
            self.go_to(self.place + 1)
        elif self._following:
            self.begin(self._following.lesson, self._following.path, 0)
        elif following := self._neighbour(1):
            self.open(following)
        else:
            self._say(tr("This is the end. To leave, click Finish or press {key}.", key=key_text(END_KEY)))

    def back(self) -> None:
        """To the last text, from which a play can be seen again."""
        texts = [k for k, shot in enumerate(self.shots[: self.click]) if shot.kind != BeatKind.PLAY]
        if self._workspace.side == "lesson":
            self.return_to_stage()
        elif texts:
            self._show(texts[-1])
        elif self.place:
            self.go_to(self.place - 1, -1)
            self._settle()
        elif earlier := self._neighbour(-1):
            self.open(earlier, -1)

    def answer(self, guess: int, *, go_on: bool = False) -> None:
        question = self.shot.question
        if question and self.shot.is_before_play and guess < len(question.answers):
            self.guess = guess
            self._say()
            if go_on:
                self._show(self.click + 1)

    def replay(self) -> None:
        """Never while a question is open."""
        if not (self.shot.secret or self.job.busy):
            self._play(0, 1 if self.shot.is_before_play or self._tried else self._stop)

    def try_document(self, document: Document) -> None:
        """For a live control. Work that is under way is left to finish, or a drag would show nothing."""
        if document != self.material.document:
            self._tried = (self._shown or self.shot.material).with_document(document)
            if not self.job.busy:
                self._work()
            self.moved.emit()

    def open_app(self) -> None:
        """Its tables, bars and axes tell how a recall ends, so while that is asked it warns first."""
        assert self.lesson
        warning = tr("The full app may give the answer away. Press {key} again to open it.", key=APP_KEY)
        if self.shot.secret and self.remark != warning:
            self._say(warning)
            return
        self.remark = ""
        self._settle()
        title = tr("{lesson}, scene {number}", lesson=self.lesson.title, number=self.place + 1)
        self._switching = True
        open_in_the_app(self._workspace, self.material, title, ended=self._share >= 1)
        self._switching = False
        self._workspace.show_side("lesson")

    def return_to_stage(self) -> None:
        """The scene is as it was. What was made in the app meanwhile is kept under Unsaved."""
        if self._workspace.store.scene or self._workspace.store.visited:
            self._switching = True
            self._workspace.store.show_scene(None)
            self._switching = False
        self._workspace.playback.pause()
        self._workspace.show_side("stage")

    def end(self) -> None:
        self.job.drop()
        self._ahead.drop()
        self._timer.stop()
        self.lesson, self.shots, self._scripts = None, [], {}
        self._shown = self._tried = self._following = None
        if self._workspace.store.scene:
            self._workspace.store.show_scene(None)
        if self._workspace.side in ("stage", "lesson"):
            self._workspace.show_side("editor" if self._workspace.store.lesson else None)

    def _say(self, remark: str = "") -> None:
        self.remark = remark
        if remark:
            self._remark_timer.start()
        self.remarked.emit()

    def _script(self, place: int) -> list[Shot]:
        assert self.lesson
        if place not in self._scripts:
            self._scripts[place] = shots_of(self.lesson.scenes[place])
        return self._scripts[place]

    def _neighbour(self, step: int) -> Path | None:
        """The built-in lesson before or after this one."""
        paths = course_paths(self.path.parent.name) if self.path in builtin_paths() else []
        place = paths.index(self.path) + step if paths else -1
        return paths[place] if 0 <= place < len(paths) else None

    def _show(self, click: int) -> None:
        """What was tried with the controls lasts only into a play, since any words are about the scene."""
        goes_on = click == self.click + 1 and self.shots[click].material is self.shots[click - 1].material
        turns_page = goes_on and self.shots[click].beat == self.shots[click - 1].beat
        self.click, self._right, self.remark = click, None, ""
        if not (goes_on and self.shot.kind == BeatKind.PLAY and not self.shot.question):
            self._tried = None
        if (self.shot.kind == BeatKind.PREDICT and not turns_page) or not self.shot.question:
            self.guess = None
        if self._shown is not self.material:
            self._shown = None
        self._share = self._stop = share_at(film_of(self.material, self.shot.views), self.shot.start)
        self._work(starting=True)
        self.changed.emit()

    def _work(self, *, starting: bool = False) -> None:
        material, shot = self.material, self.shot
        self.job.start(
            partial(_prepare, material, shot), partial(self._ready, material, starting), self._refuse
        )
        self.moved.emit()

    def _ready(self, material: Material, starting: bool, right: list[int] | None) -> None:
        shot, film = self.shot, film_of(material, self.shot.views)
        if material is not self._shown:
            self._shown, self._arrived = material, 0 if self._tried else time.monotonic()
        if self._tried and material.earlier:
            material.earlier.forget_earlier()  # or a long drag would keep every network that it passed
        self._right = right
        if starting:
            self._play(share_at(film, shot.start), share_at(film, shot.stop))
            self._look_ahead()
        if material is not self.material:
            self._work()
        self.moved.emit()

    def _play(self, start: float, stop: float) -> None:
        film, shot = film_of(self.material, self.shot.views), self.shot
        seconds = film.seconds * (stop - start) if film else 0
        if film and shot.stop is not None:
            seconds = max(seconds, min((shot.stop - (shot.start or 0)) * _SLOWEST_STOP, _LONGEST_PART))
        self._share, self._stop = start if seconds > 0 else stop, stop
        self._speed, self._last_tick = (stop - start) / (seconds or 1), time.monotonic()
        self._timer.start()

    def _settle(self) -> None:
        self._share, self._arrived = self._stop, 0
        self.moved.emit()

    def _tick(self) -> None:
        now = time.monotonic()
        if not self.held:
            self._share = min(self._share + (now - self._last_tick) * self._speed, self._stop)
        self._last_tick = now
        if not self.playing and now > self._arrived + _ARRIVAL_SECONDS:
            self._timer.stop()
        self.moved.emit()

    def _look_ahead(self) -> None:
        """While the class reads, this scene and the next are worked out, even across lessons."""
        assert self.lesson
        coming, following = self.shots[self.click + 1 :], None
        if self.place + 1 < len(self.lesson.scenes):
            coming = [*coming, *self._script(self.place + 1)]
        elif self._following is None:
            following = self._neighbour(1)
        if not self._ahead.busy:
            self._ahead.start(partial(_prepare_all, coming, following), self._keep_following, lambda _: None)

    def _keep_following(self, following: _Following | None) -> None:
        if following and following.path == self._neighbour(1):
            self._following = following

    def _refuse(self, error: InputError) -> None:
        show_error(window_of(self._workspace), tr("The lesson cannot be shown."), error)

    def _follow_switch(self) -> None:
        """Opening a project, or closing the scene's, ends the lesson."""
        if self.lesson and not self._switching and self._workspace.store.scene is None:
            self.end()


def _prepare(material: Material, shot: Shot, progress: Progress) -> list[int] | None:
    """Gives the right answers, if they are due."""
    prepare(material, shot.views, progress)
    return shot.answers_due(progress)


def _prepare_all(shots: list[Shot], following: Path | None, progress: Progress) -> _Following | None:
    for shot in shots:
        prepare(shot.material, shot.views, progress)
    if following is None:
        return None
    lesson = load_lesson(following)
    opening = shots_of(lesson.scenes[0])
    _prepare_all(opening, None, progress)
    return _Following(following, lesson, opening)
