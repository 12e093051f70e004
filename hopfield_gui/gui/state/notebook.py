"""The report's notebook, which is that of the user's own project whichever is shown."""

from collections.abc import Callable, Hashable, Sequence

from PySide6.QtCore import QObject, Signal

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import listed
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import show_error
from hopfield_gui.report.notebook import Block, Notebook
from hopfield_gui.report.printed import labels

_MOST_NAMED = 4


class NotebookState(QObject):
    changed = Signal()
    pointed = Signal(int)
    """The block that has just been added or moved."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._store = workspace, workspace.store
        self._seen = self.notebook
        self.author = ""
        """Remembered only while the program runs: in a lab, the next student uses the same machine."""
        self._store.files_changed.connect(self._follow)

    @property
    def notebook(self) -> Notebook:
        return self._store.own.value.notebook

    def edit(self, title: str, make: Callable[[], Notebook], part: int | str, run: Hashable = None) -> bool:
        """Whether it was within the limits. `part` is a block's place or a field's name, for Undo to show."""
        try:
            notebook = make()
        except InputError as error:
            self.changed.emit()  # to take back what was typed
            show_error(self._workspace.parent(), tr("The report was not changed."), error)  # type: ignore[arg-type]
            return False
        self._store.edit_notebook(title, notebook, str(part), run)
        return True

    def add(self, blocks: Sequence[Block], place: int | None = None) -> None:
        """At the end, unless given a place."""
        notebook = self.notebook
        start = len(notebook.blocks) if place is None else min(place, len(notebook.blocks))
        if not self.edit(tr("Add to report"), lambda: notebook.spliced(start, start, blocks), start):
            return
        self.pointed.emit(
            start + max(len(blocks) - 1, 0)
        )  # The last, so that what is written follows them all.
        names = list(filter(None, list(labels(self.notebook.blocks))[start : start + len(blocks)]))
        if names:
            self._tell(listed(names) if len(names) <= _MOST_NAMED else f"{names[0]} … {names[-1]}")

    def _tell(self, names: str) -> None:
        own = self._store.own
        self._workspace.notice.emit(
            tr("Added to the report: {names}.", names=names)
            if self._store.project is own
            else tr(
                "Added to the report of your own project, “{project}”: {names}.",
                project=own.name,
                names=names,
            )
        )

    def _follow(self) -> None:
        if self.notebook is not self._seen:
            self._seen = self.notebook
            self.changed.emit()
