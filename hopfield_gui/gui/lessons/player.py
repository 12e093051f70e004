"""The lesson being played: its scene, and the prediction made in it."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.lessons.staging import set_stage
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import show_error
from hopfield_gui.lessons.lesson import Lesson, Scene, load_lesson
from hopfield_gui.lessons.library import builtin_paths
from hopfield_gui.lessons.stage import Stage


class LessonPlayer(QObject):
    """Every scene is a project of its own, so the user's own work is never touched."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.lesson: Lesson | None = None
        self.place = 0
        self.checking = False
        self.guess: int | None = None
        self.right: list[int] | None = None
        """The answers that the network bore out, once that is known."""
        self.job = Job(self)
        self._workspace = workspace
        self._path = Path()
        workspace.store.switched.connect(self._follow_switch)
        workspace.playback.moved.connect(self._follow_playback)

    @property
    def scene(self) -> Scene:
        assert self.lesson
        return self.lesson.scenes[self.place]

    @property
    def awaits_prediction(self) -> bool:
        return self.scene.prediction is not None and not self.checking

    def neighbour(self, step: int) -> Path | None:
        """The built-in lesson before or after this one."""
        paths = builtin_paths()
        place = paths.index(self._path) + step if self._path in paths else -1
        return paths[place] if 0 <= place < len(paths) else None

    def open(self, path: Path, place: int = 0) -> None:
        """A `place` of -1 is the last scene."""

        self.job.start(
            lambda _: load_lesson(path), lambda lesson: self.begin(lesson, path, place), self._refuse
        )

    def begin(self, lesson: Lesson, path: Path, place: int) -> None:
        self.lesson, self._path = lesson, path
        self.go_to(place % len(lesson.scenes))
        self._workspace.show_side("lesson")

    def reword(self) -> None:
        """For another language."""
        if self._path in builtin_paths():
            self.lesson = load_lesson(self._path)

    def go_to(self, place: int) -> None:
        self.job.drop()
        self.place, self.checking, self.guess, self.right = place, False, None, None
        self._workspace.playback.pause()
        self._show(self.scene.stage, play=self.scene.stage.play and not self.awaits_prediction)

    def forward(self) -> None:
        """An open question is settled first, so that a clicker alone can give the whole lesson."""
        assert self.lesson
        if self.awaits_prediction:
            self.predict(None)
        elif self.checking and self._workspace.playback.playing:
            self._workspace.playback.to_end()  # or the answer would never be seen
        elif self.place + 1 < len(self.lesson.scenes):
            self.go_to(self.place + 1)
        elif following := self.neighbour(1):
            self.open(following)
        else:
            self.end()

    @property
    def at_the_end(self) -> bool:
        assert self.lesson
        return self.place + 1 == len(self.lesson.scenes) and not (self.awaits_prediction or self.neighbour(1))

    def back(self) -> None:
        if self.place:
            self.go_to(self.place - 1)
        elif earlier := self.neighbour(-1):
            self.open(earlier, -1)

    def predict(self, guess: int | None) -> None:
        self.checking, self.guess = True, guess
        self._show(self.scene.outcome_stage, play=True)
        self.job.start(self.scene.right_answers, self._mark, self._refuse)

    def end(self) -> None:
        self._workspace.store.show_scene(None)

    def _show(self, stage: Stage, *, play: bool) -> None:
        assert self.lesson
        title = tr("{lesson}, scene {number}", lesson=self.lesson.title, number=self.place + 1)
        asking = self.awaits_prediction and stage is self.scene.outcome_stage
        set_stage(self._workspace, stage, title, play=play, asking=asking)
        self.changed.emit()

    def _follow_playback(self) -> None:
        """Pressing Recall on the very scene that the question is about checks it too."""
        unanswered = self._workspace.playback.playing and self.lesson and self.awaits_prediction
        if unanswered and self._workspace.store.document is self.scene.outcome_stage.document:
            self.predict(None)

    def _mark(self, right: list[int]) -> None:
        self.right = right
        self.changed.emit()

    def _refuse(self, error: InputError) -> None:
        show_error(window_of(self._workspace), tr("The lesson cannot be shown."), error)

    def _follow_switch(self) -> None:
        store = self._workspace.store
        if self.lesson and store.scene is None:
            self.job.drop()
            self.lesson = None
            self._workspace.show_side("editor" if store.lesson else None)
