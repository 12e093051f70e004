"""The ways from the project on show to the others."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.files.importing import Importer
from hopfield_gui.gui.files.project_files import ProjectFiles
from hopfield_gui.gui.files.use import Use
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button
from hopfield_gui.gui.widgets.layouts import row
from hopfield_gui.gui.widgets.text import Line, menu_text, plain_tip

_LONGEST_NAME_LINES = 8


class VisitBanner(QFrame):
    """Over an example, a trial or a project that was set aside: what it is, and how to keep or leave it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._store, self._files = workspace.store, workspace.part(ProjectFiles)
        self.title = Line()
        self.save_button = button(tr("Save as a project…"), self._files.save_as)
        self.close_button = button(tr("Close it"), self._close)
        self.back_button = button("", self._store.go_back)
        self.setLayout(row((self.title, 1), self.save_button, self.close_button, self.back_button))
        self.setContentsMargins(8, 2, 2, 2)
        self._store.files_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        visited = self._store.visited
        if self.parent() or not visited:  # with no parent yet, showing it would open a window
            self.setVisible(visited is not None)
        if visited:
            self.title.setText(visited.title)
            self.close_button.setVisible(visited.has_work)
            self.back_button.setText(tr("Back to the lesson") if self._store.scene else tr("Back to my work"))

    def _close(self) -> None:
        if self._files.may_discard(self._store.visited):
            self._store.go_back(keep=False)


class OtherWork(QWidget):
    """At the start, the last project; later, whatever was left with unsaved work in it."""

    offered = Signal(bool)
    """Whether `reopen_button` has a project to reopen. The top bar shows it, if there is room."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._store = workspace, workspace.store
        self.last: Path | None = None
        self.reopen_button = button("", self._reopen)
        self.unsaved_menu = QMenu(self)
        self.unsaved_menu.aboutToShow.connect(self._list_unsaved)
        self.unsaved_button = button(
            "", self.unsaved_menu, tr("Examples, trials and scenes that you changed and left")
        )
        self.setLayout(row(self.unsaved_button))
        self._store.files_changed.connect(self._refresh)
        self._store.set_aside.connect(self._tell)
        self._refresh()

    def _refresh(self) -> None:
        store = self._store
        own = store.own
        untouched = store.project is own and not (
            own.path or own.done or own.has_work or store.aside or store.lesson
        )
        self._offer(self._workspace.part(ProjectFiles).last_project() if untouched else None)
        self.unsaved_button.setText(tr("Unsaved: {count}", count=len(self._waiting())))
        self.unsaved_button.setVisible(bool(self._waiting()))

    def _offer(self, last: Path | None) -> None:
        self.last = last
        if last:
            metrics = self.fontMetrics()
            room = _LONGEST_NAME_LINES * metrics.height()
            name = metrics.elidedText(last.stem, Qt.TextElideMode.ElideMiddle, room)
            self.reopen_button.setText(menu_text(tr("Reopen “{name}”", name=name)))
            self.reopen_button.setToolTip(plain_tip(str(last)))
        self.offered.emit(last is not None)

    def _waiting(self) -> list[Project]:
        return [project for project in self._store.aside if project.has_work]

    def _tell(self, project: Project) -> None:
        self._workspace.notice.emit(
            tr("Your changes to “{name}” are kept under Unsaved, at the top.", name=project.name)
        )

    def _list_unsaved(self) -> None:
        menu = self.unsaved_menu
        menu.clear()
        for project in self._waiting():
            menu.addAction(action(menu, menu_text(project.name), partial(self._store.visit, project)))

    def _reopen(self) -> None:
        if self.last:
            self._workspace.part(Importer).bring([self.last], Use.OPEN)
