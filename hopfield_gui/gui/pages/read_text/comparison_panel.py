"""The typed sentence as Hebb's rule, the projection rule and the dense network each read it."""

from hopfield_gui.core.language import tr
from hopfield_gui.gui.charts.comparison_view import ComparisonView
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.read_text.alphabet_help import AlphabetHelp
from hopfield_gui.gui.pages.read_text.comparison_state import ComparisonState
from hopfield_gui.gui.pages.read_text.selection import Selection
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.job_bar import JobBar
from hopfield_gui.gui.widgets.layouts import column
from hopfield_gui.report.notebook import Block


class ComparisonPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Three networks: click a character"))
        self.figure_title = tr("One sentence, read by several networks")
        self.about = tr(
            "Each network stores the same glyphs and recalls every noisy character of the sentence. "
            "Its final states are shown as they are, and the wrong ones are underlined."
        )
        self._state, self._selection = workspace.part(ComparisonState), workspace.part(Selection)
        self.view = ComparisonView()
        self.view.clicked.connect(self._choose)
        self.job_bar = JobBar(self._state.job)
        self.add_to_header(self.job_bar)
        self.help = AlphabetHelp(workspace)
        self.set_body(column((self.view, 1), self.help), self.view)
        self._state.changed.connect(self._refresh)
        self._selection.changed.connect(self._refresh)
        self._refresh()

    def report_blocks(self) -> list[Block]:
        return super().report_blocks() if self.view.comparison and not self._state.job.busy else []

    def _refresh(self) -> None:
        state, index = self._state, self._selection.index
        self.view.show_comparison(state.comparison, self.help.explain(state.problem) or self._message())
        self.view.show_chosen(None if index is None else (state.network, index))

    def _message(self) -> str:
        state = self._state
        if state.problem:
            return state.problem.cause
        if state.request is None:
            return tr("Type a sentence above.")
        if state.job.busy:
            return tr("Reading…")
        if state.comparison is None:
            return tr("Cancelled")
        return tr("No text was found. Try less noise, or a longer sentence.")

    def _choose(self, network: int, index: int) -> None:
        self._state.choose_network(network)
        self._selection.choose(index)
