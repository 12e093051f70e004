"""The layout of Recognise mode's stage."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hopfield_gui.analysis.describe_recognition import recognition_caption
from hopfield_gui.core.language import tr
from hopfield_gui.gui.pages.recall.recognise.answer_panels import AnswerPanel, RivalsPanel
from hopfield_gui.gui.pages.recall.recognise.drawing_panels import FittingPanel, PadPanel
from hopfield_gui.gui.pages.recall.recognise.memory_panel import HandwritingPanel
from hopfield_gui.gui.pages.recall.recognise.network_panels import MosaicPanel, WorkingsPanel
from hopfield_gui.gui.pages.recall.recognise.state import SETUP, RecognitionState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import button
from hopfield_gui.gui.widgets.layouts import boxed, column, row, split
from hopfield_gui.gui.widgets.space_key import space_action
from hopfield_gui.gui.widgets.text import label


class RecogniseStage(QWidget):
    """The page puts `memory` in its left column and `corner` in the top bar."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._store, self.state = workspace.store, workspace.part(RecognitionState)
        self.memory = HandwritingPanel(workspace)
        self.statement = label(tr("Network: {name}", name=tr(SETUP.network.title)), "title")
        self.statement.setToolTip(tr("Recognise always runs this network, since it holds so many examples."))
        self.network_button = button(tr("Show the network"), self._toggle_network)
        self.network_button.setCheckable(True)
        self.corner = boxed(row(self.statement, self.network_button, spacing=12))
        self.drawing, self.fitting = PadPanel(workspace), FittingPanel(workspace)
        self.answer, self.rivals = AnswerPanel(workspace), RivalsPanel(workspace)
        self.mosaic, self.workings = MosaicPanel(workspace), WorkingsPanel(workspace)
        self._network = boxed(column((self.mosaic, 8), (self.workings, 5)))
        drawing = boxed(column((self.drawing, 1), self.fitting))
        answer = boxed(column((self.answer, 2), (self.rivals, 1)))
        self.setLayout(
            column(split(Qt.Orientation.Horizontal, (drawing, 1), (answer, 1), (self._network, 1)))
        )
        self._space = space_action(self, tr("Show the network"), self._play)
        self._store.switched.connect(self._show_network)
        self._show_network()

    def caption(self) -> str:
        return recognition_caption(self._store.document.recognition, self.state.memory)

    def _toggle_network(self) -> None:
        self.state.view.network_open = self.network_button.isChecked()
        self.state.playback.pause()
        self._show_network()

    def _play(self) -> None:
        self.state.view.network_open = True
        self._show_network()
        self.state.play()

    def _show_network(self) -> None:
        shown = self.state.view.network_open
        self.network_button.setChecked(shown)
        self._network.setVisible(shown)
        self._space.setEnabled(not shown)  # then it is the transport's
