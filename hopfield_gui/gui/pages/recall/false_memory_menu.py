"""One click to a negative, a mixture or a cycle of the current memory."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from hopfield_gui.analysis.false_memories import find_false_memory
from hopfield_gui.analysis.task import Cue
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.pages.recall.to_order_actions import ToOrderActions
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button
from hopfield_gui.gui.widgets.dialogs import ask
from hopfield_gui.networks.setup import Setup
from hopfield_gui.networks.verdict import Kind


class FalseMemoryMenu(QMenu):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.job = Job(self)
        workspace.store.changed.connect(self.job.drop)
        purpose = tr("Find a cue that ends in a false memory")
        self.addAction(purpose).setEnabled(False)
        for kind, title, missing in (
            (Kind.NEGATIVE, tr("A negative"), tr("No stable negative was found in this memory.")),
            (Kind.MIXTURE, tr("A mixture"), tr("No stable mixture was found in this memory.")),
            (Kind.CYCLE, tr("A cycle"), tr("No cycle was found in this memory.")),
        ):
            self.addAction(action(self, title, partial(self._find, kind, title, missing)))
        self.addActions([self.addSeparator(), ToOrderActions(workspace, parent).majority])
        self.button = button(tr("Make it fail"), self, purpose)
        workspace.simulation.changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        self.button.setEnabled(self._workspace.simulation.run is not None)

    def _find(self, kind: Kind, title: str, missing: str) -> None:
        trained, document = self._workspace.simulation.trained, self._workspace.store.document
        if trained:
            work = partial(find_false_memory, trained.memory, document.setup, kind, document.seed)
            self.job.start(work, partial(self._show, title, missing), self._fail)

    def _show(self, title: str, missing: str, found: tuple[Pixels, Setup] | None) -> None:
        store = self._workspace.store
        if found is None:
            hint = tr("Hebb's rule with three unlike glyphs usually has all three kinds.")
            ask(self.parentWidget(), missing, {"ok": tr("OK")}, hint, warning=False)
            return
        cue, setup = found
        store.edit(title, replace(store.document, setup=setup, cue=Cue(cue)))
        self._workspace.play()

    def _fail(self, error: InputError) -> None:
        self._workspace.notice.emit(error.cause)
