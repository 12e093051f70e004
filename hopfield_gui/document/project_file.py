"""The project file, which holds one document."""

from pathlib import Path

from hopfield_gui.core.language import translatable
from hopfield_gui.document.codec import FileFormat
from hopfield_gui.document.document import Document
from hopfield_gui.document.migrations import document_1_to_2

SUFFIX = ".hopfield"
PROJECT = FileFormat(
    "hopfield-lab-project", Document, translatable("This is not a Hopfield Lab project."), (document_1_to_2,)
)


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def load_project(path: Path) -> Document:
    return PROJECT.open(path)[0]
