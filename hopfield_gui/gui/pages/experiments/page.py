"""The Experiments page's layout."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from hopfield_gui.core.language import tr
from hopfield_gui.experiments.presets import PRESETS
from hopfield_gui.gui.pages.common.page import Page
from hopfield_gui.gui.pages.experiments.results_panel import ResultsPanel
from hopfield_gui.gui.pages.experiments.settings_card import SettingsCard
from hopfield_gui.gui.pages.experiments.state import PAGE, ExperimentState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import tab_bar
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.space_key import space_action


class ExperimentsPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.state = workspace.part(ExperimentState)
        self.tabs = tab_bar(tr("Experiments"), (tr(each.title) for each in PRESETS.values()))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.currentChanged.connect(self._choose)
        self.settings = SettingsCard(self.state, self._run)
        self.results = ResultsPanel(self.state)
        space_action(self, tr("Run the experiment"), self._run)
        heading = boxed(row(self.tabs, STRETCH))
        self.setLayout(column(heading, (row(self.settings, (self.results, 1)), 1), spacing=4))
        self.first_focus = self.results.view
        self.state.changed.connect(self._refresh)

    def caption(self) -> str:
        return self.results.caption

    def status(self) -> str:
        return self.results.status

    def showEvent(self, event: QShowEvent) -> None:
        self.state.welcome()
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() and self.workspace.page == PAGE:
            experiment = self.state.experiment
            self.tabs.setCurrentIndex(list(PRESETS).index(experiment.name))
            self.settings.refresh()
            self.results.refresh()
            self.first_focus = self.results.front
            self.caption_changed.emit()

    def _choose(self, index: int) -> None:
        name = list(PRESETS)[index]
        if name != self.state.experiment.name and not self.tabs.hasFocus():
            self.first_focus.setFocus()  # what was being typed belongs to the experiment that is being left
        self.state.choose(name)

    def _run(self) -> None:
        self.first_focus.setFocus()  # which finishes a number that is still being typed
        self.state.run()
