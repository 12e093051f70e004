"""A frozen value that is being edited, with its undo history and its file: a project, or a lesson."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.document.codec import FileFormat, Stamp
from hopfield_gui.document.document import Document
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.document.work import adds_work, is_only_a_look

if TYPE_CHECKING:
    from hopfield_gui.lessons.lesson import Lesson

T = TypeVar("T")
V = TypeVar("V")

REPORT = "report"
"""In the place of a page, for an edit of the notebook."""

_serials = count()


def next_serial() -> int:
    """Every later step has a higher one."""
    return next(_serials)


class Place(NamedTuple):
    """Where an edit was made, so that undoing it can show it."""

    page: str
    """Empty for what belongs to no page."""
    part: str = ""


@dataclass(frozen=True, eq=False)
class Step(Generic[T]):
    title: str
    place: Place
    before: T
    after: T
    run: Hashable = None
    """Edits in a row with the same run, such as a slider's drag, are one step."""
    serial: int = field(default_factory=next_serial)


class OpenFile(Generic[T]):
    saves_itself = False
    """Whether every change goes to the file unasked."""

    def __init__(
        self, value: T, path: Path | None = None, stamp: Stamp | None = None, *, unsaved: bool = False
    ) -> None:
        self.value, self.path, self.stamp = value, path, stamp
        self.saved: T | None = None if unsaved else value
        """What the file holds or, with no file, what could be had again for nothing."""
        self.problem: InputError | None = None
        """Why the last save failed."""
        self.done: list[Step[T]] = []
        self.undone: list[Step[T]] = []

    @property
    def file_format(self) -> FileFormat[T]:
        raise NotImplementedError

    @property
    def name(self) -> str:
        return self.path.name if self.path else tr("Untitled")

    @property
    def has_work(self) -> bool:
        """Whether dropping it would lose something."""
        return self.value is not self.saved and self.value != self.saved

    def edit(self, title: str, value: T, place: Place, run: Hashable = None) -> None:
        last = self.done[-1] if self.done else None
        # Undo always stops at what was saved, and at the place from which it was last redone.
        goes_on = last and run and last.run == run and self.value is not self.saved and not self.undone
        before = self.done.pop().before if goes_on else self.value
        self.done.append(Step(title, place, before, value, run))
        self.value, self.undone = value, []

    def undo(self) -> Step[T]:
        self.undone.append(step := self.done.pop())
        self.value = step.before
        return step

    def redo(self) -> Step[T]:
        self.done.append(step := self.undone.pop())
        self.value = step.after
        return step


class Project(OpenFile[Document]):
    """The user's own work, a lesson's scene, an example or a replayed trial."""

    def __init__(
        self,
        value: Document,
        path: Path | None = None,
        stamp: Stamp | None = None,
        *,
        unsaved: bool = False,
        title: str = "",
        page: str = "recall",
        remark: str = "",
    ) -> None:
        super().__init__(value, path, stamp, unsaved=unsaved)
        self.title, self.page = title, page
        self.remark = remark
        """What was decided for the user when it was made. It is shown until the first edit."""
        self.is_scene = self.keeps_to_its_page = False
        self._parts: dict[object, Any] = {}

    @property
    def file_format(self) -> FileFormat[Document]:
        return PROJECT

    @property
    def name(self) -> str:
        return self.title if self.title and not self.path else super().name

    @property
    def has_work(self) -> bool:
        """In a lesson, trying a slider or another network is part of watching it."""
        if self.is_scene and self.saved and not self.path:
            return adds_work(self.saved, self.value)
        return super().has_work and not (self.saved and is_only_a_look(self.saved, self.value))

    def look(self, value: Document) -> None:
        """Show it another way, with no undo step. The next save keeps that too."""
        if self.value is self.saved:
            self.saved = value
        self.value = value

    def part(self, make: Callable[[], V]) -> V:
        """This project's own results or view state of one kind, made on first use."""
        if make not in self._parts:
            self._parts[make] = make()
        return self._parts[make]


class OpenLesson(OpenFile["Lesson"]):
    saves_itself = True

    @property
    def file_format(self) -> FileFormat["Lesson"]:
        from hopfield_gui.lessons.lesson import (
            LESSON,  # It loads the whole engine, which the launch must not.
        )

        return LESSON
