"""The open projects: which one is shown, and every edit of it."""

from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from hopfield_gui.document.document import Document
from hopfield_gui.document.work import is_only_a_look
from hopfield_gui.gui.state.open_file import REPORT, OpenFile, OpenLesson, Place, Project, Step, next_serial
from hopfield_gui.report.notebook import Notebook

if TYPE_CHECKING:
    from hopfield_gui.lessons.lesson import Lesson


class Store(QObject):
    """A scene is shown in place of the user's own project, and an example or a trial in place of either.

    One that is left with work in it stays open, so that leaving neither loses the work nor has to ask.
    """

    changed = Signal()
    """The document on show, apart from its notebook."""
    switched = Signal()
    """Another project is shown. It comes after `changed`, when all that follows the document is in step."""
    files_changed = Signal()
    """Which files are open, their paths, their histories or whether they are saved."""
    set_aside = Signal(object)
    """The `Project` that was left with work in it."""
    lesson_changed = Signal()
    stepped = Signal(object, bool)
    """A `Step`, and whether it was undone or else redone."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.own = Project(document)
        self.scene: Project | None = None
        self.visited: Project | None = None
        self.aside: list[Project] = []
        self.lesson: OpenLesson | None = None
        """The one being made."""
        self._left_own_at = 0

    @property
    def project(self) -> Project:
        return self.visited or self.scene or self.own

    @property
    def document(self) -> Document:
        return self.project.value

    @property
    def projects(self) -> list[Project]:
        return [each for each in (self.own, self.scene, self.visited, *self.aside) if each]

    def unsaved(self) -> list[OpenFile[Any]]:
        return [each for each in (*self.projects, self.lesson) if each and each.has_work]

    def owner_of(self, page: str) -> Project:
        """The project that going to this page would show."""
        shown = self.project
        return self.scene or self.own if shown.keeps_to_its_page and page != shown.page else shown

    def edit(self, title: str, document: Document, *, run: Hashable = None, part: str = "") -> None:
        """One undo step, unless it only turns to another tab.

        `run` joins it to the last if that had the same; `part` is its place on the page.
        """
        if document.notebook is not self.document.notebook:  # made anew, or before the last word was typed
            document = replace(document, notebook=self.document.notebook)
        if document == self.document:
            return
        if document.reading.tab is not self.document.reading.tab and is_only_a_look(self.document, document):
            self.project.look(document)
            self._announce(self.project)
        else:
            self.edit_project(self.project, title, document, Place(self.project.page, part), run)

    def edit_project(
        self, project: Project, title: str, document: Document, place: Place, run: Hashable = None
    ) -> None:
        """For work that may finish while another project or page is shown."""
        project.edit(title, document, place, run and (title, run))
        self._announce(project)

    def edit_notebook(self, title: str, notebook: Notebook, part: str, run: Hashable = None) -> None:
        """That of the user's own project, whichever is shown. No other edit changes a notebook."""
        if notebook != self.own.value.notebook:
            document = replace(self.own.value, notebook=notebook)
            self.own.edit(title, document, Place(REPORT, part), run and (title, run))
            self.files_changed.emit()

    def edit_lesson(self, title: str, lesson: "Lesson", scene: int, run: Hashable = None) -> None:
        if self.lesson and lesson != self.lesson.value:
            self.lesson.edit(title, lesson, Place("", str(scene)), run and (title, scene, run))
            self._announce(self.lesson)

    def to_undo(self) -> OpenFile[Any] | None:
        """Of the project on show, and the lesson and the notebook beside it, the one that was edited last."""
        edited = (each for each in self._in_sight(self.own.done) if each.done)
        return max(edited, key=lambda each: each.done[-1].serial, default=None)

    def to_redo(self) -> OpenFile[Any] | None:
        undone = (each for each in self._in_sight(self.own.undone) if each.undone)
        return min(undone, key=lambda each: each.undone[-1].serial, default=None)

    def undo(self) -> None:
        if file := self.to_undo():
            step = file.undo()
            self._announce_step(file, step, True)

    def redo(self) -> None:
        if file := self.to_redo():
            step = file.redo()
            self._announce_step(file, step, False)

    def open(self, project: Project) -> None:
        """Replace the user's own project."""
        self.own = project
        self._show(None, None)

    def open_lesson(self, lesson: OpenLesson | None) -> None:
        self.lesson = lesson
        self.files_changed.emit()

    def show_scene(self, scene: Project | None) -> None:
        """None ends the lesson."""
        self._show(scene, None)

    def visit(self, project: Project) -> None:
        """Show an example, a trial, or a project that was set aside."""
        project.keeps_to_its_page = project.keeps_to_its_page or not project.is_scene
        self.aside = [each for each in self.aside if each is not project]
        self._show(self.scene, project)

    def go_back(self, *, keep: bool = True) -> None:
        """End the visit."""
        if not keep:
            self.visited = None
        self._show(self.scene, None)

    def _in_sight(self, own_steps: list[Step[Document]]) -> list[OpenFile[Any]]:
        """While a lesson plays, its panel covers the editor.

        Of the user's own project, when it is not shown, only what its notebook has got since is in reach.
        """
        files: list[OpenFile[Any]] = [self.project]
        if self.lesson and not self.scene:
            files.append(self.lesson)
        step = own_steps[-1] if own_steps and self.project is not self.own else None
        if step and step.place.page == REPORT and step.serial > self._left_own_at:
            files.append(self.own)
        return files

    def _show(self, scene: Project | None, visited: Project | None) -> None:
        left = [
            each
            for each in (self.scene, self.visited)
            if each and each not in (scene, visited) and each.has_work
        ]
        if self.project is self.own:
            self._left_own_at = next_serial()
        self.scene, self.visited = scene, visited
        self.aside += left
        self._announce(self.project)
        self.switched.emit()
        for project in left:
            self.set_aside.emit(project)

    def _announce_step(self, file: OpenFile[Any], step: Step[Any], undone: bool) -> None:
        if step.place.page == REPORT:
            self.files_changed.emit()
        else:
            self._announce(file)
        self.stepped.emit(step, undone)

    def _announce(self, file: OpenFile[Any]) -> None:
        (self.lesson_changed if file is self.lesson else self.changed).emit()
        self.files_changed.emit()
