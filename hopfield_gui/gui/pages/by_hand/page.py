"""The By hand page's layout."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from hopfield_gui.by_hand.examples import EXAMPLES
from hopfield_gui.by_hand.working import conventions_line
from hopfield_gui.by_hand.worksheet import NETWORK, TEXTS
from hopfield_gui.core.language import tr
from hopfield_gui.gui.pages.by_hand.graph_view import GraphView
from hopfield_gui.gui.pages.by_hand.input_panel import InputPanel
from hopfield_gui.gui.pages.by_hand.model import ByHandModel
from hopfield_gui.gui.pages.by_hand.player import PlayerButtons
from hopfield_gui.gui.pages.by_hand.results_panel import WorkingPanel
from hopfield_gui.gui.pages.by_hand.table_set import TableSet
from hopfield_gui.gui.pages.common.page import Page
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import Picker, action, button
from hopfield_gui.gui.widgets.layouts import boxed, column, row, split
from hopfield_gui.gui.widgets.text import label

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class ByHandPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.model = model = workspace.part(ByHandModel)
        model.reword()
        self.examples = QMenu(self)
        for key, example in EXAMPLES.items():
            self.examples.addAction(
                action(self.examples, tr(example.title), partial(model.open_example, key))
            )
        titles = {name: tr(title) for name, title in NETWORK.choices.items()}
        self.picker = Picker(tr(NETWORK.title), titles, lambda name: model.change(network=name))
        self.corner = boxed(row(button(tr("Examples"), self.examples), label(tr("Network:")), self.picker))
        self.inputs, self.results = InputPanel(model, workspace.store), WorkingPanel(model)
        self.matrices, self.graph = TableSet(notes_first=False), GraphView()
        weights, graph = Panel(tr("Weights")), Panel(tr("Graph"))
        weights.set_body(self.matrices)
        weights.add_to_header(self.matrices.copy_button)
        self.matrices.add_exports_to(weights.menu)
        self.controls = PlayerButtons(model.player, self)
        graph.set_body(column((self.graph, 1), self.controls, spacing=2), self.graph)
        graph.about = tr(
            "A dark neuron is on, a solid green link is positive, and a dashed purple one is negative. "
            "The ringed neuron adds up the votes that reach it, weight × input, with a dark arrowhead for "
            "a vote to be on and a light one for off, and compares the sum with its threshold θ."
        )
        stage = split(_DOWN, (split(_ACROSS, (weights, 62), (graph, 38)), 52), (self.results, 48))
        self.setLayout(column(split(_ACROSS, (self.inputs, 22), (stage, 78))))
        self.first_focus = self.results.tabs
        model.changed.connect(self._show_working)
        model.player.moved.connect(self._show_graph)
        self._show_working()

    def caption(self) -> str:
        sheet = self.model.sheet
        return conventions_line(
            sheet, compared=self.model.view == "noise" and "vectors" in TEXTS[sheet.network]
        )

    def _show_working(self) -> None:
        model = self.model
        self.picker.show_value(model.sheet.network)
        tables = model.working.matrices() if model.working else []
        self.matrices.show_tables(tables, len(tables) - 1)
        for widget in (self.matrices, self.graph):
            widget.setEnabled(not model.stale)
        self._show_graph()
        self.caption_changed.emit()

    def _show_graph(self) -> None:
        working, player = self.model.working, self.model.player
        stop = player.stop
        self.graph.show_graph(working.graph if working else None, stop.moment if stop else None)
