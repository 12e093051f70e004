"""The recovery copy's content: every open file with unsaved work, each in its own format."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from hopfield_gui.core.language import translatable
from hopfield_gui.document.codec import Fields, FileFormat, Stamp
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.gui.state.open_file import OpenFile, OpenLesson, Project


@dataclass(frozen=True)
class UnsavedFile:
    content: dict[str, Any]
    path: str | None = None
    stamp: Stamp | None = None
    title: str = ""
    """Of a scene, an example or a trial."""
    page: str = "recall"


@dataclass(frozen=True)
class UnsavedWork:
    files: tuple[UnsavedFile, ...]


def _copy_1_to_2(fields: Fields) -> None:
    content = {"format": PROJECT.name, "version": 1, **fields.pop("document")}
    # Nothing is known of the file as it was, so saving over it asks first.
    fields["files"] = [{"content": content, "path": fields.pop("path", None), "stamp": [""]}]


RECOVERY = FileFormat(
    "hopfield-lab-recovery", UnsavedWork, translatable("This is not a recovery copy."), (_copy_1_to_2,)
)


def unsaved_work(files: Iterable[OpenFile[Any]]) -> UnsavedWork:
    def kept(file: OpenFile[Any]) -> UnsavedFile:
        where = (file.title, file.page) if isinstance(file, Project) else ()
        return UnsavedFile(
            file.file_format.fields(file.value), str(file.path) if file.path else None, file.stamp, *where
        )

    return UnsavedWork(tuple(map(kept, files)))


def recovered_files(copy: Path) -> list[Project | OpenLesson]:
    def reopened(file: UnsavedFile) -> Project | OpenLesson:
        path = Path(file.path) if file.path else None
        if file.content.get("format") != PROJECT.name:
            return OpenLesson(LESSON.from_fields(file.content)[0], path, file.stamp, unsaved=True)
        page = file.page if file.page in get_args(PageKey) else "recall"
        return Project(
            PROJECT.from_fields(file.content)[0], path, file.stamp, unsaved=True, title=file.title, page=page
        )

    from hopfield_gui.lessons.lesson import LESSON  # It loads the whole engine, which the launch must not.
    from hopfield_gui.lessons.stage import PageKey

    return list(map(reopened, RECOVERY.open(copy)[0].files))
