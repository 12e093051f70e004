"""The lesson that a teacher is making. Every change can be undone, and goes straight to its file."""

from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.document.codec import Stamp
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.files.project_files import ProjectFiles
from hopfield_gui.gui.lessons.own_lessons import remember_lesson
from hopfield_gui.gui.lessons.staging import capture_stage
from hopfield_gui.gui.state.open_file import OpenLesson, Step
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import show_error
from hopfield_gui.lessons.lesson import Beat, BeatKind, Lesson, Scene, load_lesson, open_lesson
from hopfield_gui.lessons.script import Shot, shots_of
from hopfield_gui.lessons.views import View, usual_views, views_for

_TYPING_PAUSE_MILLISECONDS = 400


class Draft(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._store, self._files = workspace, workspace.store, workspace.part(ProjectFiles)
        self._place = self._beat = 0
        self._opening = Job(self)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.save)
        self._store.lesson_changed.connect(self._pause.start)
        self._store.files_changed.connect(self._follow_files)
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

    @property
    def beat_place(self) -> int:
        return min(self._beat, len(self.scene.beats) - 1)

    @property
    def beat(self) -> Beat:
        return self.scene.beats[self.beat_place]

    @property
    def shot(self) -> Shot:
        """All that is in force at the chosen beat."""
        return next(each for each in shots_of(self.scene) if each.beat == self.beat_place)

    def begin(self, path: Path) -> None:
        """A new lesson, whose first scene is what is on the screen."""
        lesson = Lesson(path.stem, (self._captured_scene(),))
        self._take(OpenLesson(lesson, path.resolve(), unsaved=True))

    def copy(self, original: Path, path: Path) -> None:
        """A built-in lesson is copied in the current language. The copy's title is the name of its file."""

        def take(lesson: Lesson) -> None:
            self._take(OpenLesson(replace(lesson, title=path.stem), path.resolve(), unsaved=True))

        self._opening.start(lambda _: load_lesson(original), take, self._refuse)

    def open(self, path: Path) -> None:
        def take(opened: tuple[Lesson, Stamp]) -> None:
            self._take(OpenLesson(opened[0], path.resolve(), opened[1]))

        self.save()
        self._files.job.wait()  # it may be this very file
        self._opening.start(lambda _: open_lesson(path), take, self._refuse)

    def finish(self) -> None:
        if self._files.may_discard(self.file):
            self._workspace.edit_lesson(None)

    def save(self) -> None:
        if self._store.lesson and self.file.has_work:
            self._files.save_quietly(self.file)

    def add_scene(self) -> None:
        scenes, place = self.scenes, self.place + 1
        scenes.insert(place, self._captured_scene())
        self._beat = 0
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
        self._place, self._beat = place, self._beat * (place == self.place)
        self.changed.emit()

    def retake_scene(self) -> None:
        """What it claimed, and any later stage, belonged to the network that it replaces."""
        stage, scene = capture_stage(self._workspace), self.scene
        beats = [replace(beat, claims=(), stage=None) for beat in scene.beats]
        views = scene.views
        if views_for(stage) != views_for(scene.stage):
            views, beats = None, [replace(beat, views=None) for beat in beats]
        self.change_scene(tr("Replace the scene"), stage=stage, views=views, beats=tuple(beats))

    def select_beat(self, place: int) -> None:
        self._beat = place
        self.changed.emit()

    def add_beat(self, kind: BeatKind) -> None:
        beats, place = list(self.scene.beats), self.beat_place + 1
        beats.insert(place, Beat(kind))
        self._edit_beats(tr("Add a beat"), beats, place)

    def add_screen_as_beat(self) -> None:
        stage, last = capture_stage(self._workspace), shots_of(self.scene)[-1]
        views = None if views_for(stage) == views_for(last.material.stage) else usual_views(stage)
        beats = [*self.scene.beats, Beat(BeatKind.PLAY, stage=stage, views=views)]
        self._edit_beats(tr("Add a beat"), beats, len(beats) - 1)

    def remove_beat(self) -> None:
        beats = list(self.scene.beats)
        del beats[self.beat_place]
        self._edit_beats(tr("Remove the beat"), beats, self.beat_place)

    def move_beat(self, step: int) -> None:
        beats = list(self.scene.beats)
        beats.insert(self.beat_place + step, beats.pop(self.beat_place))
        self._edit_beats(tr("Move the beat"), beats, self.beat_place + step)

    def change_beat(self, title: str, run: Hashable = None, **changes: Any) -> None:
        beats = list(self.scene.beats)
        beats[self.beat_place] = replace(self.beat, **changes)
        self._edit_beats(title, beats, self.beat_place, run and (self.beat_place, run))

    def change_from_here(self, title: str, **changes: Any) -> None:
        """The views or the controls. At the first beat they are the scene's own, and outlast that beat."""
        if self.beat_place:
            self.change_beat(title, **changes)
        else:
            first = replace(self.beat, **dict.fromkeys(changes))  # type: ignore[arg-type]
            self.change_scene(title, beats=(first, *self.scene.beats[1:]), **changes)

    def change_scene(self, title: str, run: Hashable = None, /, **changes: Any) -> None:
        scenes = self.scenes
        scenes[self.place] = replace(self.scene, **changes)
        self._edit(title, scenes, self.place, run)

    def set_title(self, title: str, run: Hashable) -> None:
        self._store.edit_lesson(
            tr("Typing the lesson's title"), replace(self.file.value, title=title), self.place, run
        )

    def _captured_scene(self) -> Scene:
        stage = capture_stage(self._workspace)
        views = usual_views(stage)
        plain = (View.RECALL, View.MEMORY) if View.RECALL in views else views  # One idea at a time.
        return Scene(stage, (Beat(BeatKind.SHOW), Beat(BeatKind.PLAY)), views=plain)

    def _edit_beats(self, title: str, beats: list[Beat], place: int, run: Hashable = None) -> None:
        self._beat = place
        self.change_scene(title, run, beats=tuple(beats))

    def _follow_files(self) -> None:
        if (file := self._store.lesson) is None:
            return
        if file.path and file.stamp and not file.has_work:
            remember_lesson(self._workspace.settings, file.path, file.value.title)
        self.changed.emit()

    def _refuse(self, error: InputError) -> None:
        show_error(window_of(self._workspace), tr("The lesson cannot be shown."), error)

    def _edit(self, title: str, scenes: list[Scene], place: int, run: Hashable = None) -> None:
        self._place = place
        self._store.edit_lesson(title, replace(self.file.value, scenes=tuple(scenes)), place, run)

    def _show_step(self, step: Step[Any]) -> None:
        if isinstance(step.after, Lesson):
            self.select(int(step.place.part))

    def _take(self, lesson: OpenLesson) -> None:
        if self._files.may_discard(self._store.lesson):
            self._place = self._beat = 0
            self._workspace.edit_lesson(lesson)
            self.save()
