"""New, save and recent files, with a question before any work is lost."""

from pathlib import Path
from typing import cast

from PySide6.QtCore import QObject

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.document import edits
from hopfield_gui.document.project_file import SUFFIX, save_project
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import ask, choose_save_path, show_error

_RECENT_FILES = 8


class ProjectFiles(QObject):
    """It saves the user's own work, even while a lesson or a trial is shown in its place."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._store = workspace, workspace.store

    def new(self) -> None:
        if self.may_discard():
            self._store.open(edits.blank_document())

    def save(self) -> bool:
        return self._write(self._store.path) if self._store.path else self.save_as()

    def save_as(self) -> bool:
        name = self._store.path or tr("Untitled") + SUFFIX
        kinds = {SUFFIX: tr("Hopfield Lab project")}
        path = choose_save_path(window_of(self._workspace), tr("Save as"), name, kinds)
        return path is not None and self._write(path)

    def may_discard(self) -> bool:
        self._store.settle_loan()
        if not self._store.modified:
            return True
        answers = {"save": tr("Save"), "discard": tr("Don't save"), "cancel": tr("Cancel")}
        question, detail = tr("Save your changes first?"), tr("Otherwise they will be lost.")
        answer = ask(window_of(self._workspace), question, answers, detail)
        return answer == "discard" or (answer == "save" and self.save())

    def recent(self) -> list[str]:
        return cast(list[str], self._workspace.settings.value("recent", [], list))

    def remember(self, path: Path) -> None:
        names = dict.fromkeys([str(path.resolve()), *self.recent()])
        self._workspace.settings.setValue("recent", list(names)[:_RECENT_FILES])

    def _write(self, path: Path) -> bool:
        try:
            save_project(self._store.own_document, path)
        except InputError as error:
            what_failed = tr("The project was not saved. Try Save as, to another place.")
            show_error(window_of(self._workspace), what_failed, error)
            return False
        self._store.mark_saved(path)
        self.remember(path)
        if self._store.loan is None:
            self._workspace.notice.emit(tr("Saved {name}.", name=path.name))
        else:
            self._workspace.notice.emit(
                tr("Saved your own work as {name}, not the lesson or trial shown here.", name=path.name)
            )
        return True
