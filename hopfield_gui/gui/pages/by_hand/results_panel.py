"""What the network does: the steps, every state, the transitions, and the noise that it survives."""

from typing import cast

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QApplication, QStackedWidget

from hopfield_gui.by_hand.states import MAX_DRAWN_NEURONS, StateSpace, state_number
from hopfield_gui.by_hand.tables import CueTable, StepTable
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.tables import Table
from hopfield_gui.gui.pages.by_hand.model import VIEWS, ByHandModel
from hopfield_gui.gui.pages.by_hand.table_set import TableSet
from hopfield_gui.gui.pages.by_hand.transitions_view import TransitionsView
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.widgets.controls import button, tab_bar
from hopfield_gui.gui.widgets.job_bar import JobBar
from hopfield_gui.gui.widgets.layouts import boxed, column
from hopfield_gui.gui.widgets.text import Line, label


class WorkingPanel(Panel):
    def __init__(self, board: ByHandModel) -> None:
        tabs = tab_bar(tr("Results"), (tr("Steps"), tr("Every state"), tr("Transitions"), tr("Noise")))
        super().__init__(tr("Results"), tabs)
        self.tabs, self._board, self._view = tabs, board, board.view
        self.tables, self.transitions = TableSet(notes_first=True), TransitionsView()
        self.message, self.hint = label(role="muted", wrap=True), Line(role="muted")
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedWidget()
        for widget in (self.tables, self.transitions, self.message):
            self._stack.addWidget(widget)
        self.job_bar = JobBar(board.survey_job)
        self.set_body(boxed(column((self._stack, 1), self.hint, self.job_bar, spacing=2)), self._stack)
        self.save_button = button(tr("Save as CSV…"), self.tables.export.save)
        self.add_to_header(self.tables.copy_button, self.save_button)
        tabs.currentChanged.connect(self._choose_tab)
        tabs.tabBarClicked.connect(self._choose_tab)
        self.tables.row_chosen.connect(self._point_at)
        self.tables.row_opened.connect(self._run_row)
        self.transitions.state_chosen.connect(lambda text: board.change(cue=text))
        board.changed.connect(self._refresh)
        board.player.moved.connect(self._follow_player)
        self._refresh()

    def _choose_tab(self, index: int) -> None:
        if index >= 0 and (VIEWS[index] != self._board.view or self._stack.currentWidget() is self.message):
            self._board.show_view(VIEWS[index])

    def _refresh(self) -> None:
        board = self._board
        if self._stack.isAncestorOf(QApplication.focusWidget() or self) and board.view != self._view:
            self.tabs.setFocus()  # or it would jump to another panel when its widget is hidden
        self._view = board.view
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(VIEWS.index(board.view))
        self.title.setText(self.tabs.tabText(self.tabs.currentIndex()))
        content = self._content()
        tables = content if isinstance(content, list) else []
        self.tables.show_tables(tables)
        self.save_button.setEnabled(bool(tables))
        self.hint.clear()
        if isinstance(content, str):
            self.message.setText(content)
            self._stack.setCurrentWidget(self.message)
        elif isinstance(content, StateSpace):
            self.transitions.show_space(content, self._path())
            self._stack.setCurrentWidget(self.transitions)
            self.hint.setText(
                tr("Arrows are steps, bands are basins, filled states are fixed. Click one for its path.")
            )
        else:
            self._stack.setCurrentWidget(self.tables)
            self.hint.setText(
                tr("Select a row to see it on the graph, where a dark neuron is on.")
                if board.view == "steps"
                else tr("Double-click a state or a lost cue to see its steps.")
            )
            self._follow_player()

    def _follow_player(self) -> None:
        stop = self._board.player.stop
        if stop and self.tables.tables is self._board.steps:
            with QSignalBlocker(self.tables):
                self.tables.show_row(stop.table, stop.row)

    def _content(self) -> list[Table] | StateSpace | str:
        """Tables, transitions, or why there are none."""
        board = self._board
        survey = board.survey
        if board.problem and (board.stale or board.view == "steps"):
            return board.problem.cause
        if board.view == "steps":
            return board.steps
        if survey is None:
            return tr("Working…")
        if isinstance(survey, InputError):
            return survey.cause
        if not isinstance(survey, StateSpace):
            return survey
        if board.view == "states":
            return survey.tables
        if survey.moves is None:
            return tr(
                "Transitions are drawn for a Hopfield network of up to {limit} neurons. See “Every state”.",
                limit=MAX_DRAWN_NEURONS,
            )
        return survey

    def _path(self) -> list[int]:
        working = self._board.working
        if self._board.problem or not (working and working.model):
            return []
        moments = cast(StepTable, self._board.steps[0]).moments
        states = [working.model.cue(), *(moment.on for moment in moments)]
        return [int(state_number(state)) for state in states]

    def _point_at(self, table: Table, row: int) -> None:
        if isinstance(table, StepTable):
            index = next(k for k, each in enumerate(self._board.steps) if each is table)
            self._board.player.go_to_row(index, row)

    def _run_row(self, table: Table, row: int) -> None:
        if isinstance(table, CueTable):
            self._board.show_view("steps")
            self._board.change(**{name: str(value) for name, value in table.trials[row].items()})
