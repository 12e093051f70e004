"""The one way to save a file: ask where, write it off the window's thread, and say how it went."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.atomic import write_atomically
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.progress import Progress
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import ask, choose_save_path, show_error

Encoder = Callable[[Progress], bytes]

_KINDS = {
    ".csv": translatable("CSV table"),
    ".gif": translatable("Animated GIF"),
    ".hopfield": translatable("Hopfield Lab project"),
    ".hopfield-lesson": translatable("Hopfield Lab lesson"),
    ".npy": translatable("NumPy array"),
    ".odt": translatable("OpenDocument text"),
    ".pdf": translatable("PDF document"),
    ".png": translatable("PNG picture"),
    ".svg": translatable("SVG drawing"),
    ".txt": translatable("Text file"),
    ".wav": translatable("WAV sound"),
}


def choose_path(parent: QWidget, title: str, name: str | Path, suffixes: Iterable[str]) -> Path | None:
    return choose_save_path(parent, title, name, {suffix: tr(_KINDS[suffix]) for suffix in suffixes})


def save_file(workspace: Workspace, title: str, name: str, encoders: Mapping[str, Encoder]) -> None:
    """`encoders` has one for each suffix on offer, the default first. It runs in a job."""
    saver = workspace.part(Saver)
    if saver.may_stop() and (path := choose_path(window_of(workspace), title, name, encoders)):
        saver.start(partial(write_encoded, path, encoders[path.suffix.lower()]))


def write_encoded(path: Path, encode: Encoder, progress: Progress) -> Path:
    content = encode(progress)
    progress(1)  # the last chance to cancel
    write_atomically(path, content)
    return path


class Saver(QObject):
    """Writes what is taken out of the program. Projects and lessons are `ProjectFiles`' business."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.job = Job(self)
        self._workspace = workspace

    def start(self, write: Callable[[Progress], Path]) -> None:
        self.job.start(write, self._announce, self.refuse)

    def may_stop(self) -> bool:
        answers = {"wait": tr("Let it finish"), "stop": tr("Stop it")}
        question = tr("An export is still being written.")
        return not self.job.busy or ask(window_of(self._workspace), question, answers) == "stop"

    def refuse(self, error: InputError) -> None:
        show_error(window_of(self._workspace), tr("Nothing was exported."), error)

    def _announce(self, path: Path) -> None:
        self._workspace.notice.emit(tr("Saved {name}.", name=path))
