"""The offer of work that a crash left unsaved. It is a bar, so it never stands in a lecture's way."""

from functools import partial

from PySide6.QtCore import QFileInfo
from PySide6.QtWidgets import QFrame, QLabel, QToolBar

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.project_files import ProjectFiles
from hopfield_gui.gui.files.recovery import Copy, Recovery
from hopfield_gui.gui.files.recovery_file import recovered_files
from hopfield_gui.gui.state.open_file import OpenLesson, Project
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import button
from hopfield_gui.gui.widgets.dialogs import ask, show_error
from hopfield_gui.gui.widgets.layouts import row
from hopfield_gui.gui.widgets.text import Line, plain_tip, set_tone


class RecoveryBar(QToolBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(movable=False)
        self.toggleViewAction().setVisible(False)
        self._workspace = workspace
        self._recovery = workspace.part(Recovery)
        self._job = Job(self)
        self._copy: Copy | None = None
        self.text = Line()
        self.restore_button = button("", self._restore, primary=True)
        self.delete_button = button("", self._delete)
        self.later_button = button("", self.put_off)
        banner = QFrame()
        banner.setProperty("role", "banner")
        banner.setLayout(row((self.text, 1), self.restore_button, self.delete_button, self.later_button))
        banner.setContentsMargins(8, 2, 2, 2)
        self.addWidget(banner)
        self.hide()

    def offer(self) -> None:
        """Show the newest abandoned copy, if there is one."""
        self._copy = self._copy or self._recovery.claim_abandoned()
        self.setVisible(self._copy is not None)
        self.retranslate()

    def retranslate(self) -> None:
        if self._copy is None:
            return
        moment = QFileInfo(self._copy.path).lastModified()
        time = moment.toString("yyyy-MM-dd HH:mm")
        self.text.setText(tr("Hopfield Lab stopped with unsaved work, last changed {time}.", time=time))
        self.restore_button.setText(tr("Restore the work"))
        self.delete_button.setText(tr("Delete it"))
        self.later_button.setText(tr("Ask me next time"))

    def put_off(self) -> None:
        self._job.drop()
        if self._copy:
            self._copy.lock.unlock()
        self._copy = None
        self.hide()

    def _restore(self) -> None:
        if copy := self._copy:
            self._job.start(lambda _: recovered_files(copy.path), partial(self._open, copy), self._refuse)

    def _open(self, copy: Copy, files: list[Project | OpenLesson]) -> None:
        workspace, store = self._workspace, self._workspace.store
        projects = [file for file in files if isinstance(file, Project)]
        own = next((project for project in projects if not project.title), None)
        lesson = next((file for file in files if isinstance(file, OpenLesson)), None)
        if not workspace.part(ProjectFiles).may_discard(own and store.own, lesson and store.lesson):
            return
        store.aside += [project for project in projects if project is not own]
        if own:
            store.open(own)
        elif projects:
            store.visit(projects[0])
        if lesson:
            workspace.edit_lesson(lesson)
        self._recovery.adopt(copy)
        workspace.notice.emit(tr("The work is restored. It is not saved yet."))
        self._copy = None
        self.offer()

    def _refuse(self, error: InputError) -> None:
        show_error(self, tr("The work was not restored."), error)

    def _delete(self) -> None:
        answers = {"delete": tr("Delete"), "cancel": tr("Cancel")}
        if self._copy and ask(self, tr("Delete the unsaved work for good?"), answers) == "delete":
            self._job.drop()
            self._copy.delete()
            self._copy = None
            self.offer()


class RecoveryWarning(QLabel):
    """It stays in the status bar for as long as the work has no copy."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("No recovery copy can be kept, so save your work often."))
        set_tone(self, "warning")
        self._recovery = workspace.part(Recovery)
        self._recovery.problem_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        problem = self._recovery.problem
        self.setToolTip(plain_tip(str(problem)))
        if self.parent() or not problem:
            self.setVisible(problem is not None)
