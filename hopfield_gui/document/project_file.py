"""The project file, which holds one document, and the recovery copy of unsaved work."""

from dataclasses import dataclass
from pathlib import Path

from hopfield_gui.core.atomic import write_atomically
from hopfield_gui.core.language import translatable
from hopfield_gui.document.codec import FileFormat
from hopfield_gui.document.document import Document
from hopfield_gui.document.migrations import document_1_to_2

SUFFIX = ".hopfield"
PROJECT = FileFormat(
    "hopfield-lab-project", Document, translatable("This is not a Hopfield Lab project."), (document_1_to_2,)
)


@dataclass(frozen=True)
class UnsavedWork:
    document: Document
    path: str | None = None
    """The project file that it was last saved to."""


RECOVERY = FileFormat(
    "hopfield-lab-recovery",
    UnsavedWork,
    translatable("This is not a recovery copy."),
    (lambda fields: document_1_to_2(fields["document"]),),
)


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save_project(document: Document, path: Path) -> None:
    write_atomically(path, PROJECT.encode(document))


def load_project(path: Path) -> Document:
    return PROJECT.open(path)[0]
