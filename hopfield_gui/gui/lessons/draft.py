"""The lesson that a teacher is making. Every change goes straight to its file, so none can be lost."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from hopfield_gui.core.atomic import write_atomically
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.lessons.staging import capture_stage
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import show_error
from hopfield_gui.lessons.lesson import LESSON, Lesson, Scene, load_lesson

_TYPING_PAUSE_MILLISECONDS = 400


class Draft(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.path = Path()
        self.title = ""
        self.scenes: list[Scene] = []
        self.place = 0
        self.problem: InputError | None = None
        """Why the last change is not in the file."""
        self._workspace = workspace
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.save)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.flush)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.place]

    def begin(self, path: Path) -> None:
        """A new lesson, whose first scene is what is on the screen."""
        self._take(path, Lesson(path.stem, (Scene("", capture_stage(self._workspace)),)))
        self.save()

    def open(self, path: Path) -> None:
        self.flush()
        try:
            self._take(path, load_lesson(path))
        except InputError as error:
            show_error(window_of(self._workspace), tr("The lesson cannot be shown."), error)

    def add_scene(self) -> None:
        self.place += 1
        self.scenes.insert(self.place, Scene("", capture_stage(self._workspace)))
        self.save()

    def remove_scene(self) -> None:
        del self.scenes[self.place]
        self.place = min(self.place, len(self.scenes) - 1)
        self.save()

    def move_scene(self, step: int) -> None:
        scene = self.scenes.pop(self.place)
        self.place += step
        self.scenes.insert(self.place, scene)
        self.save()

    def select(self, place: int) -> None:
        self.place = place
        self.changed.emit()

    def change_scene(self, **changes: Any) -> None:
        self.scenes[self.place] = replace(self.scene, **changes)
        self._pause.start()
        self.changed.emit()

    def set_title(self, title: str) -> None:
        self.title = title
        self._pause.start()

    def flush(self) -> None:
        if self._pause.isActive() or self.problem:
            self.save()

    def save(self) -> None:
        self._pause.stop()
        try:
            write_atomically(self.path, LESSON.encode(Lesson(self.title, tuple(self.scenes))))
            self.problem = None
        except InputError as error:
            self.problem = error
        self.changed.emit()

    def _take(self, path: Path, lesson: Lesson) -> None:
        self.flush()
        self.path, self.title, self.scenes, self.place = path, lesson.title, list(lesson.scenes), 0
        if self._workspace.side == "lesson":
            self._workspace.store.end_loan()
        self._workspace.show_side("editor")
        self.changed.emit()
