"""Saving projects and lessons, with a question before anything is lost: the user's, or the file's."""

import re
from functools import partial
from pathlib import Path
from typing import Any, cast

from PySide6.QtCore import QObject

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import listed, short_label
from hopfield_gui.core.progress import Progress
from hopfield_gui.document import edits
from hopfield_gui.document.codec import FileChanged, Stamp
from hopfield_gui.document.project_file import SUFFIX, is_project
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.files.saving import choose_path
from hopfield_gui.gui.state.open_file import OpenFile, Project
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import ask, show_error
from hopfield_gui.lessons import library

_RECENT_FILES = 8
_MOST_KEYS_NAMED = 5


class ProjectFiles(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.job = Job(self)
        self._workspace, self._store = workspace, workspace.store

    def new(self) -> None:
        self.open(Project(edits.blank_document(), page=self._store.project.page))

    def open(self, project: Project) -> bool:
        """Put it in the place of the user's own project, unless the user decides otherwise."""
        if not self.may_discard(self._store.own):
            return False
        self._store.open(project)
        if project.path:
            self.remember(project.path)
        return True

    def save(self, file: OpenFile[Any] | None = None) -> None:
        """Begin to save it, or else the project on show."""
        file = file or self._store.project
        self.job.wait()
        if file.path:
            self._write(file, file.path)
        else:
            self.save_as(file)

    def save_as(self, file: OpenFile[Any] | None = None) -> None:
        file = file or self._store.project
        suffix = SUFFIX if isinstance(file, Project) else library.SUFFIX
        name = file.path or " ".join(re.findall(r"[\w-]+", file.name))[:60] + suffix
        self.job.wait()
        if path := choose_path(window_of(self._workspace), tr("Save as"), name, [suffix]):
            self._write(file, path.resolve(), chosen=True)

    def save_quietly(self, file: OpenFile[Any]) -> None:
        """It asks nothing. Whatever stands in the way becomes the file's `problem`."""
        self.job.wait()
        if file.stamp and file.stamp.unknown:
            self._note(file, _unknown_parts(file.stamp))
        elif file.path and file.has_work:
            work = partial(_write, file, file.value, file.path, file.stamp)
            self.job.start(
                work, partial(self._mark_saved, file, file.value, file.path), partial(self._note, file)
            )

    def save_all(self) -> None:
        for file in self._store.unsaved():
            self.save(file)

    def may_discard(self, *files: OpenFile[Any] | None) -> bool:
        """Whether all their work is saved or given up."""
        for file in files:
            if file and file.saves_itself and file.has_work:
                self.save_quietly(file)
        self.job.wait()
        unsaved = [file for file in files if file and file.has_work]
        for file in unsaved:
            answers = {"save": tr("Save"), "discard": tr("Don't save")}
            detail = tr("Otherwise they will be lost.")
            if others := unsaved[unsaved.index(file) + 1 :]:
                answers["none"] = tr("Don't save any")
                detail += "\n" + tr("Also unsaved: {names}.", names=listed(each.name for each in others))
            answer = ask(
                window_of(self._workspace),
                tr("Save your changes to “{name}” first?", name=file.name),
                answers | {"cancel": tr("Cancel")},
                f"{file.problem.cause} {detail}" if file.problem else detail,
            )
            if answer == "save":
                (self.save_as if file.problem else self.save)(file)
                self.job.wait()
            if answer == "none":
                break
            if answer != "discard" and file.has_work:
                return False
        return True

    def recent(self) -> list[str]:
        return cast(list[str], self._workspace.settings.value("recent", [], list))

    def last_project(self) -> Path | None:
        return next((path for path in map(Path, self.recent()) if is_project(path)), None)

    def remember(self, path: Path) -> None:
        names = dict.fromkeys([str(path.resolve()), *self.recent()])
        self._workspace.settings.setValue("recent", list(names)[:_RECENT_FILES])

    def _write(self, file: OpenFile[Any], path: Path, *, chosen: bool = False) -> None:
        over = file.stamp if path == file.path and (path.exists() or not chosen) else None
        if (
            over
            and over.unknown
            and not self._may_replace(file, _unknown_parts(over), tr("Save without them"))
        ):
            return
        self._start(file, path, over)

    def _start(self, file: OpenFile[Any], path: Path, over: Stamp | None) -> None:
        value, left_out = file.value, file.stamp if file.stamp and file.stamp.unknown else None

        def done(stamp: Stamp) -> None:
            self._mark_saved(file, value, path, stamp)
            self.remember(path)
            news = tr("Saved {name}.", name=path.name)
            self._workspace.notice.emit(f"{news} {_unknown_parts(left_out).cause}" if left_out else news)

        def failed(error: InputError) -> None:
            if not isinstance(error, FileChanged):
                self._note(file, error)
                show_error(
                    window_of(self._workspace), tr("It was not saved. Try Save as, to another place."), error
                )
            elif self._may_replace(
                file, error, tr("Replace it") if path.exists() else tr("Save it there again")
            ):
                self._start(file, path, None)

        self.job.start(partial(_write, file, value, path, over), done, failed)

    def _may_replace(self, file: OpenFile[Any], reason: InputError, go_on: str) -> bool:
        answers = {"elsewhere": tr("Save as…"), "replace": go_on, "cancel": tr("Cancel")}
        answer = ask(window_of(self._workspace), file.name, answers, reason.cause)
        if answer == "elsewhere":
            self.save_as(file)
        return answer == "replace"

    def _mark_saved(self, file: OpenFile[Any], value: object, path: Path, stamp: Stamp) -> None:
        file.saved, file.path, file.stamp = value, path, stamp
        self._note(file, None)

    def _note(self, file: OpenFile[Any], problem: InputError | None) -> None:
        file.problem = problem
        self._store.files_changed.emit()


def _write(file: OpenFile[Any], value: object, path: Path, over: Stamp | None, progress: Progress) -> Stamp:
    return file.file_format.save(value, path, over)


def _unknown_parts(stamp: Stamp) -> InputError:
    return InputError(
        "The opened file has parts that this version does not know, and that saving leaves out: {keys}.",
        keys=", ".join(map(short_label, stamp.unknown[:_MOST_KEYS_NAMED])),
    )
