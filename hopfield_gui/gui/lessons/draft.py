"""The lesson that a teacher is making. Every change can be undone, and goes straight to its file."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from hopfield_gui.core.language import tr
from hopfield_gui.document.codec import Stamp
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.files.project_files import ProjectFiles
from hopfield_gui.gui.lessons.staging import capture_stage
from hopfield_gui.gui.state.open_file import OpenLesson, Step
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import show_error
from hopfield_gui.lessons.lesson import Lesson, Scene, open_lesson

_TYPING_PAUSE_MILLISECONDS = 400


class Draft(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._store, self._files = workspace, workspace.store, workspace.part(ProjectFiles)
        self._place = 0
        self._opening = Job(self)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.save)
        self._store.lesson_changed.connect(self._pause.start)
        self._store.files_changed.connect(self.changed)
        self._store.stepped.connect(self._show_step)

    @property
    def file(self) -> OpenLesson:
        assert self._store.lesson
        return self._store.lesson

    @property
    def scenes(self) -> list[Scene]:
        return list(self.file.value.scenes)

    @property
    def place(self) -> int:
        return min(self._place, len(self.scenes) - 1)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.place]

    def begin(self, path: Path) -> None:
        """A new lesson, whose first scene is what is on the screen."""
        lesson = Lesson(path.stem, (Scene("", capture_stage(self._workspace)),))
        self._take(OpenLesson(lesson, path.resolve(), unsaved=True))

    def open(self, path: Path) -> None:
        def take(opened: tuple[Lesson, Stamp]) -> None:
            self._take(OpenLesson(opened[0], path.resolve(), opened[1]))

        self.save()
        self._files.job.wait()  # it may be this very file
        refuse = partial(show_error, window_of(self._workspace), tr("The lesson cannot be shown."))
        self._opening.start(lambda _: open_lesson(path), take, refuse)

    def finish(self) -> None:
        if self._files.may_discard(self.file):
            self._workspace.edit_lesson(None)

    def save(self) -> None:
        if self._store.lesson and self.file.has_work:
            self._files.save_quietly(self.file)

    def add_scene(self) -> None:
        scenes, place = self.scenes, self.place + 1
        scenes.insert(place, Scene("", capture_stage(self._workspace)))
        self._edit(tr("Add a scene"), scenes, place)

    def remove_scene(self) -> None:
        scenes = self.scenes
        del scenes[self.place]
        self._edit(tr("Remove the scene"), scenes, self.place)

    def move_scene(self, step: int) -> None:
        scenes = self.scenes
        scenes.insert(self.place + step, scenes.pop(self.place))
        self._edit(tr("Move the scene"), scenes, self.place + step)

    def select(self, place: int) -> None:
        self._place = place
        self.changed.emit()

    def change_scene(self, title: str, run: Hashable = None, **changes: Any) -> None:
        scenes = self.scenes
        scenes[self.place] = replace(self.scene, **changes)
        self._edit(title, scenes, self.place, run)

    def set_title(self, title: str, run: Hashable) -> None:
        self._store.edit_lesson(
            tr("Typing the lesson's title"), replace(self.file.value, title=title), self.place, run
        )

    def _edit(self, title: str, scenes: list[Scene], place: int, run: Hashable = None) -> None:
        self._place = place
        self._store.edit_lesson(title, replace(self.file.value, scenes=tuple(scenes)), place, run)

    def _show_step(self, step: Step[Any]) -> None:
        if isinstance(step.after, Lesson):
            self.select(int(step.place.part))

    def _take(self, lesson: OpenLesson) -> None:
        if self._files.may_discard(self._store.lesson):
            self._place = 0
            self._workspace.edit_lesson(lesson)
            self.save()
