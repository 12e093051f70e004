"""New, open, save and recent files, with a question before any work is lost."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.document import edits
from hopfield_gui.document.document import Document
from hopfield_gui.document.project_file import SUFFIX, is_project, load_project, save_project
from hopfield_gui.formats.load import load_files
from hopfield_gui.formats.options import ReadOptions
from hopfield_gui.gui.state.jobs import Job
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, menu_text
from hopfield_gui.gui.widgets.dialogs import ask, choose_files, choose_save_path, show_error

_RECENT_FILES = 8
_KEYS = QKeySequence.StandardKey


class ProjectFiles(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self.job = Job(self)
        self._workspace, self._store, self._window = workspace, workspace.store, window

    def fill_menu(self, menu: QMenu) -> None:
        menu.addAction(action(menu, tr("New"), self.new, _KEYS.New))
        menu.addAction(action(menu, tr("Open…"), self.choose_and_open, _KEYS.Open))
        recent = menu.addMenu(tr("Recent files"))
        menu.aboutToShow.connect(partial(self._list_recent, recent))
        menu.addSeparator()
        menu.addAction(action(menu, tr("Save"), self.save, _KEYS.Save))
        menu.addAction(action(menu, tr("Save as…"), self.save_as, "Ctrl+Shift+S"))

    def new(self) -> None:
        if self.may_discard():
            self._store.open(edits.blank_document())

    def choose_and_open(self) -> None:
        filters = [tr("Projects, patterns and images") + f" (*{SUFFIX} *.csv)"]
        if paths := choose_files(self._window, tr("Open"), filters):
            self.open(paths)

    def open(self, paths: Sequence[Path]) -> None:
        """The files are read first, so that a bad one leaves the open work alone."""
        self.job.start(partial(_read, paths), partial(self._show, paths), self._refuse)

    def save(self) -> bool:
        return self._write(self._store.path) if self._store.path else self.save_as()

    def save_as(self) -> bool:
        name = self._store.path or tr("Untitled") + SUFFIX
        path = choose_save_path(self._window, tr("Save as"), name, {SUFFIX: tr("Hopfield Lab project")})
        return path is not None and self._write(path)

    def may_discard(self) -> bool:
        if not self._store.modified:
            return True
        answers = {"save": tr("Save"), "discard": tr("Don't save"), "cancel": tr("Cancel")}
        answer = ask(
            self._window, tr("Save your changes first?"), answers, tr("Otherwise they will be lost.")
        )
        return answer == "discard" or (answer == "save" and self.save())

    def _show(self, paths: Sequence[Path], document: Document) -> None:
        if self.may_discard():
            self._store.open(document, paths[0] if is_project(paths[0]) else None)
            self._workspace.show_page("recall")
            if len(paths) == 1:
                self._remember(paths[0])

    def _refuse(self, error: InputError) -> None:
        show_error(self._window, tr("The file was not opened."), error)

    def _write(self, path: Path) -> bool:
        try:
            save_project(self._store.own_document, path)
        except InputError as error:
            show_error(self._window, tr("The project was not saved."), error)
            return False
        self._store.mark_saved(path)
        self._remember(path)
        self._workspace.notice.emit(tr("Saved {name}.", name=path.name))
        return True

    def _recent(self) -> list[str]:
        return cast(list[str], self._workspace.settings.value("recent", [], list))

    def _remember(self, path: Path) -> None:
        names = dict.fromkeys([str(path.resolve()), *self._recent()])
        self._workspace.settings.setValue("recent", list(names)[:_RECENT_FILES])

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for name in self._recent():
            menu.addAction(action(menu, menu_text(name), partial(self.open, [Path(name)])))
        menu.setEnabled(not menu.isEmpty())


def _read(paths: Sequence[Path], progress: Progress) -> Document:
    if any(map(is_project, paths)):
        if len(paths) > 1:
            raise InputError("A project is opened alone, not together with other files.")
        return load_project(paths[0])
    return edits.document_of(load_files(paths, ReadOptions(), progress=progress))
