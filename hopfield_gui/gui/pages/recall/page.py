"""The Recall page's layout."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from hopfield_gui.analysis.captions import option_texts, recall_caption, settings_line
from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.core.language import tr
from hopfield_gui.gui.files.importing import Importer
from hopfield_gui.gui.files.use import Use
from hopfield_gui.gui.pages.common.page import STAYS, Page
from hopfield_gui.gui.pages.recall.arrangement import Arrangement, room_in
from hopfield_gui.gui.pages.recall.cue_panel import CuePanel
from hopfield_gui.gui.pages.recall.energy_panel import EnergyPanel
from hopfield_gui.gui.pages.recall.false_memory_menu import FalseMemoryMenu
from hopfield_gui.gui.pages.recall.inspector import Inspector
from hopfield_gui.gui.pages.recall.landscape_panel import LandscapePanel
from hopfield_gui.gui.pages.recall.memory_panel import MemoryPanel
from hopfield_gui.gui.pages.recall.mode_switch import ModeSwitch
from hopfield_gui.gui.pages.recall.network_panel import NetworkPanel
from hopfield_gui.gui.pages.recall.network_picker import NetworkPicker
from hopfield_gui.gui.pages.recall.verdict_bar import VerdictBar
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.undo_actions import UndoActions
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import button
from hopfield_gui.gui.widgets.late import add_late
from hopfield_gui.gui.widgets.layouts import boxed, column, row, split, width_unit
from hopfield_gui.gui.widgets.transport import Transport
from hopfield_gui.networks.setup import Setup

if TYPE_CHECKING:
    from hopfield_gui.gui.pages.recall.cue_set_panel import CueSetPanel
    from hopfield_gui.gui.pages.recall.recognise.stage import RecogniseStage

_ACROSS = Qt.Orientation.Horizontal
_LINES_FOR_A_WORDY_PICKER = 72


class RecallPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._view_state = workspace.part(RecallViewState)
        self._mode, self._explained = Mode.RESTORE, self._view_state.view
        self._recognise: RecogniseStage | None = None
        self.mode_switch = ModeSwitch(workspace.store)
        self.picker = NetworkPicker(workspace)
        self.memory = MemoryPanel(workspace)
        self.tests_button = button("", self._toggle_test_cues, tr("Run a set of cues into a table"))
        self.tests_button.setCheckable(True)
        self.cue = CuePanel(workspace, UndoActions(self, workspace.store, with_keys=False).both)
        self.network = NetworkPanel(workspace)
        self.transport = Transport(workspace.playback, workspace.play)
        self.false_memories = FalseMemoryMenu(workspace, self)
        self.verdict = VerdictBar(workspace)
        self.energy = EnergyPanel(workspace)
        self.inspector = Inspector(workspace)
        self.landscape = LandscapePanel(workspace)

        bar = QFrame()
        bar.setProperty("role", "card")
        bar.setProperty(STAYS, True)
        controls = column(row((self.transport, 1), self.false_memories.button), self.verdict, spacing=2)
        controls.setContentsMargins(8, 6, 8, 2)
        bar.setLayout(controls)
        memory = boxed(column((self.memory, 1), self.tests_button))
        pair = split(_ACROSS, (self.cue, 52), (self.network, 48))
        self._tests_place = column()
        stage = self.arrangement = Arrangement(
            pair, bar, self.inspector, self.landscape, self.energy, boxed(self._tests_place)
        )
        # Each mode has a widget in the top bar, one in the left column and one on the stage.
        self._parts: dict[Mode, tuple[QWidget, ...]] = {Mode.RESTORE: (self.picker, memory, stage)}
        self._places = row(self.picker), column(self.mode_switch, (memory, 1)), column((stage, 1))
        self.corner, left, stages = map(boxed, self._places)
        self.setLayout(column(split(_ACROSS, (left, 16), (stages, 84))))
        self.first_focus = self.cue.pad.editor
        workspace.simulation.changed.connect(self.caption_changed)
        workspace.store.changed.connect(self._count_test_cues)
        workspace.store.changed.connect(self._level_footers)
        workspace.part(Importer).test_cues_added.connect(self._open_test_cues)
        self._view_state.view_changed.connect(self._show_right_side)
        self._count_test_cues()
        self._show_right_side()
        workspace.store.changed.connect(self._follow_mode)
        self._follow_mode()

    @property
    def recognise(self) -> "RecogniseStage":
        """Made on first use, which keeps the handwriting and scipy out of the launch."""
        if self._recognise is None:
            from hopfield_gui.gui.pages.recall.recognise.stage import RecogniseStage

            stage = self._recognise = RecogniseStage(self.workspace)
            parts = self._parts[Mode.RECOGNISE] = stage.corner, stage.memory, stage
            for place, part in zip(self._places, parts, strict=True):
                part.hide()
                place.addWidget(part, 1)
            stage.state.changed.connect(self.caption_changed)
        return self._recognise

    @cached_property
    def test_cues(self) -> "CueSetPanel":
        from hopfield_gui.gui.pages.recall.cue_set_panel import CueSetPanel

        return add_late(self._tests_place, CueSetPanel(self.workspace))

    def take(self, data: QMimeData) -> bool:
        if self._mode == Mode.RECOGNISE:
            self.workspace.part(Importer).receive(data, Use.CUE)
        return self._mode == Mode.RECOGNISE

    def caption(self) -> str:
        if self._mode == Mode.RECOGNISE:
            return self.recognise.caption()
        simulation, document = self.workspace.simulation, self.workspace.store.document
        if simulation.run:
            return recall_caption(simulation.run)
        return settings_line(
            simulation.setup, document.cue.drawing.shape, document.seed, None, document.random_memories
        )

    def status(self) -> str:
        """Of the conventions, only those that the user has changed."""
        setup = self.workspace.simulation.setup
        usual = set(option_texts(Setup(setup.name))) if self._mode == Mode.RESTORE else set()
        return " · ".join(part for part in self.caption().split(" · ") if part not in usual)

    def fit(self, room: QSize) -> None:
        wanted, alone = room_in(room, width_unit(self), self.fontMetrics().height()), self.alone
        self.picker.shorten(room.width() < _LINES_FOR_A_WORDY_PICKER * width_unit(self))
        if wanted != self.arrangement.room:
            self.show_all_panels()
            self.arrangement.arrange(wanted)
            if alone:
                self.arrangement.bring(alone)
                self.toggle_alone(alone)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._level_footers()

    def _level_footers(self) -> None:
        """Equal footers keep the cue and the network's state level with each other."""
        self.network.footer.setMinimumHeight(self.cue.footer.sizeHint().height())

    def _follow_mode(self) -> None:
        mode = self.workspace.store.document.mode
        if mode == self._mode:
            return
        self.show_all_panels()
        self.workspace.playback.pause()
        self.first_focus = self.recognise.drawing.pad if mode == Mode.RECOGNISE else self.cue.pad.editor
        # The old ones go first, or the window would grow to hold both.
        for part in self._parts[self._mode]:
            part.hide()
        self._mode = mode
        for part in self._parts[mode]:
            part.show()
        if self.isVisible():
            self.first_focus.setFocus()
        self.caption_changed.emit()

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
        if tests:
            self.test_cues.show()
        self.arrangement.show_tests(tests)
        if self._view_state.view != self._explained:
            self._explained = self._view_state.view
            self.arrangement.bring(self.inspector)
