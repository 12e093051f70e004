"""The Recall page's layout."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from hopfield_gui.analysis.captions import recall_caption, settings_line
from hopfield_gui.gui.pages.common.page import STAYS, Page
from hopfield_gui.gui.pages.recall.cue_panel import CuePanel
from hopfield_gui.gui.pages.recall.energy_panel import EnergyPanel
from hopfield_gui.gui.pages.recall.inspector import Inspector
from hopfield_gui.gui.pages.recall.memory_panel import MemoryPanel
from hopfield_gui.gui.pages.recall.network_panel import NetworkPanel
from hopfield_gui.gui.pages.recall.network_picker import NetworkPicker
from hopfield_gui.gui.pages.recall.verdict_bar import VerdictBar
from hopfield_gui.gui.state.undo_actions import UndoActions
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.layouts import boxed, column, row, split
from hopfield_gui.gui.widgets.transport import Transport

_ACROSS = Qt.Orientation.Horizontal


class RecallPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.corner = self.picker = NetworkPicker(workspace)
        self.shelf = MemoryPanel(workspace)
        self.cue = CuePanel(workspace, UndoActions(self, workspace.store, with_keys=False).both)
        self.network = NetworkPanel(workspace)
        self.inspector = Inspector(workspace)
        self.transport = Transport(workspace.playback, workspace.play)
        self.verdict = VerdictBar(workspace)
        self.energy = EnergyPanel(workspace)
        bar = QFrame()
        bar.setProperty("role", "card")
        bar.setProperty(STAYS, True)
        controls = row((self.transport, 2), (self.verdict, 4), spacing=14)
        controls.setContentsMargins(8, 4, 8, 4)
        bar.setLayout(controls)
        top = split(_ACROSS, (self.cue, 36), (self.network, 33), (self.inspector, 42))
        stage = boxed(column((top, 7), bar, (self.energy, 3)))
        self.setLayout(column(split(_ACROSS, (self.shelf, 17), (stage, 83))))
        self.first_focus = self.cue.pad.editor
        workspace.simulation.changed.connect(self.caption_changed)

    def caption(self) -> str:
        simulation = self.workspace.simulation
        if simulation.run:
            return recall_caption(simulation.run)
        return settings_line(
            simulation.setup, self.workspace.store.document.shape, self.workspace.store.document.seed
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Equal footers keep the cue and the network's state level with each other.
        self.network.footer.setMinimumHeight(self.cue.footer.sizeHint().height())
