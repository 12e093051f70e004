"""The Recall page's layout."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from hopfield_gui.analysis.captions import recall_caption, settings_line
from hopfield_gui.core.language import tr
from hopfield_gui.gui.files.importing import Importer
from hopfield_gui.gui.pages.common.page import STAYS, Page
from hopfield_gui.gui.pages.recall.cue_panel import CuePanel
from hopfield_gui.gui.pages.recall.cue_set_panel import CueSetPanel
from hopfield_gui.gui.pages.recall.energy_panel import EnergyPanel
from hopfield_gui.gui.pages.recall.inspector import Inspector
from hopfield_gui.gui.pages.recall.landscape_panel import LandscapePanel
from hopfield_gui.gui.pages.recall.memory_panel import MemoryPanel
from hopfield_gui.gui.pages.recall.network_panel import NetworkPanel
from hopfield_gui.gui.pages.recall.network_picker import NetworkPicker
from hopfield_gui.gui.pages.recall.verdict_bar import VerdictBar
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.undo_actions import UndoActions
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import button
from hopfield_gui.gui.widgets.layouts import boxed, column, split
from hopfield_gui.gui.widgets.transport import Transport

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class RecallPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._view_state = workspace.part(RecallViewState)
        self.corner = self.picker = NetworkPicker(workspace)
        self.shelf = MemoryPanel(workspace)
        self.tests_button = button("", self._toggle_test_cues, tr("Run a set of cues into a table"))
        self.tests_button.setCheckable(True)
        self.cue = CuePanel(workspace, UndoActions(self, workspace.store, with_keys=False).both)
        self.network = NetworkPanel(workspace)
        self.transport = Transport(workspace.playback, workspace.play, one_row=True)
        self.verdict = VerdictBar(workspace)
        self.energy = EnergyPanel(workspace)
        self.inspector = Inspector(workspace)
        self.landscape = LandscapePanel(workspace)
        self.test_cues = CueSetPanel(workspace)

        bar = QFrame()
        bar.setProperty("role", "card")
        bar.setProperty(STAYS, True)
        controls = column(self.transport, self.verdict, spacing=2)
        controls.setContentsMargins(8, 6, 8, 2)
        bar.setLayout(controls)
        left = boxed(column((self.shelf, 1), self.tests_button))
        middle = boxed(column((split(_ACROSS, (self.cue, 53), (self.network, 47)), 7), bar, (self.energy, 3)))
        self._explanations = split(_DOWN, (self.inspector, 52), (self.landscape, 48))
        right = boxed(column(self._explanations, self.test_cues))
        self.setLayout(column(split(_ACROSS, (left, 15), (middle, 52), (right, 33))))
        self.first_focus = self.cue.pad.editor
        workspace.simulation.changed.connect(self.caption_changed)
        workspace.store.changed.connect(self._count_test_cues)
        workspace.part(Importer).test_cues_added.connect(self._open_test_cues)
        self._view_state.view_changed.connect(self._show_right_side)
        self._count_test_cues()
        self._show_right_side()

    def caption(self) -> str:
        simulation, document = self.workspace.simulation, self.workspace.store.document
        if simulation.run:
            return recall_caption(simulation.run)
        return settings_line(simulation.setup, document.shape, document.seed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Equal footers keep the cue and the network's state level with each other.
        self.network.footer.setMinimumHeight(self.cue.footer.sizeHint().height())

    def _count_test_cues(self) -> None:
        count = len(self.workspace.store.document.test_cues)
        self.tests_button.setText(tr("Test cues: {count}", count=count) if count else tr("Test cues"))

    def _toggle_test_cues(self) -> None:
        self.show_all_panels()
        self._view_state.show_test_cues(not self._view_state.kept.test_cues)

    def _open_test_cues(self) -> None:
        self.show_all_panels()
        self._view_state.show_test_cues(True)

    def _show_right_side(self) -> None:
        tests = self._view_state.kept.test_cues
        self.tests_button.setChecked(tests)
        self._explanations.setVisible(not tests)
        self.test_cues.setVisible(tests)
