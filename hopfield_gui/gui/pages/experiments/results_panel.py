"""The result of the chosen experiment: its figures, their tables, and what state it is in."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.core.spreadsheet import csv_bytes
from hopfield_gui.core.tables import csv_rows
from hopfield_gui.experiments.figures import Cell, Figure
from hopfield_gui.experiments.results import Result
from hopfield_gui.gui.charts.figure_view import FigureView
from hopfield_gui.gui.files.saving import save_file
from hopfield_gui.gui.pages.common.page import page_of
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.widgets.controls import Picker, button, configured, tab_bar
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.table_view import TableView
from hopfield_gui.gui.widgets.text import Line, Paragraph


class ResultsPanel(Panel):
    def __init__(self, state: ExperimentState) -> None:
        self._state = state
        self.picker = Picker(
            tr("Figure"), {}, lambda index: state.show_figure(int(index), as_table=state.view.as_table)
        )
        self.picker.setSizeAdjustPolicy(Picker.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.picker.setMinimumContentsLength(16)
        self.tabs = tab_bar(tr("Show as"), (tr("Plot"), tr("Table")))
        self.tabs.setCurrentIndex(state.view.as_table)
        self.tabs.currentChanged.connect(self._switch_form)
        super().__init__(tr("Results"), boxed(row((self.picker, 2), self.tabs, STRETCH)))
        self.view, self.table = FigureView(), TableView(whole_rows=False)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.view)
        self._stack.addWidget(configured(self.table, alternatingRowColors=True))
        self.view.picked.connect(self._replay)
        self.view.chosen_changed.connect(self._describe)
        # The table's first column names the rows.
        self.table.picked.connect(lambda row, column, shift: self._replay((row, column - 1), shift))
        self.table.chosen.connect(lambda row, column: self._describe((row, column - 1)))
        self.csv_button = button(tr("Save CSV…"), self._save_csv, tr("Every number of this experiment."))
        self.picture_button = button(tr("Save picture…"), self.save_picture)
        self.readout, self.note = Line(), Paragraph(2, "muted")
        footer = row((self.note, 1), self.csv_button, self.picture_button)
        self.set_body(column((self._stack, 1), self.readout, footer, spacing=3), self._stack)
        self.caption = self.status = ""
        """The settings that made what is shown, which may no longer be those in the form."""
        self._shown: Result | None = None
        self._figures: list[Figure] = []
        self._figure: Figure | None = None

    @property
    def front(self) -> QWidget:
        return self.table if self._stack.currentIndex() else self.view

    def refresh(self) -> None:
        state = self._state
        result, problem = state.result, state.problem
        current = bool(result and state.is_current(result))
        veil = ""
        if problem:
            veil = problem.cause
        elif result and not current:
            veil = tr("Out of date: the glyphs or the settings have changed. Press Run.")
        elif not (result and (result.points or state.running)):
            veil = tr("Press Run, or the space bar.")
            if other := state.being_run:
                veil = tr(
                    "“{experiment}” is still running. Press Run to stop it and start this one.",
                    experiment=tr(other.title),
                )
            result = Result(state.plan())
        if result is not self._shown:
            self._shown, self._figures = result, result.figures() if result else []
        index = min(state.view.figure, len(self._figures) - 1)
        self._figure = figure = self._figures[index] if self._figures else None
        self._list_figures(index)
        self.title.setText(figure.title if figure else "")
        self.view.show_figure(figure, veil)
        as_table = state.view.as_table and not veil  # old numbers in a table would look as good as new ones
        self.table.show_table(figure.table if figure and as_table else None)
        self._stack.setCurrentIndex(as_table)
        self.tabs.setCurrentIndex(state.view.as_table)
        self.csv_button.setEnabled(bool(result and result.complete and not veil))
        self.picture_button.setEnabled(not veil)
        self.caption, self.status = self._captions(result, current) if result else ("", "")
        self.note.setText(self._note() if not veil else "")
        self._describe(None if as_table else self.view.chosen)

    def _list_figures(self, index: int) -> None:
        titles = [figure.title for figure in self._figures]
        if titles != [self.picker.itemText(k) for k in range(self.picker.count())]:
            self.picker.clear()
            for number, title in enumerate(titles):
                self.picker.addItem(title, str(number))
        self.picker.setCurrentIndex(index)

    def _captions(self, result: Result, current: bool) -> tuple[str, str]:
        """In full, and in short."""
        warning = ""
        if result.points and not (result.complete and current):
            warning = (tr("Unfinished") if current else tr("Out of date")) + " · "
        return warning + result.plan.caption(), warning + result.plan.summary()

    def _note(self) -> str:
        assert self._figure and self._shown
        stopped = not self._shown.complete and not self._state.running
        return tr("Stopped early. Press Run to measure it all.") if stopped else self._figure.footnote

    def _describe(self, cell: Cell | None) -> None:
        text = ""
        if self._figure and cell in self._figure.points:
            text = self._figure.describe(cell)
        elif not self.view.veil:
            text = tr("Click a result to replay a typical trial, or Shift+click for an untypical one.")
        self.readout.setText(text)
        self.view.setAccessibleDescription(text)

    def _switch_form(self, index: int) -> None:
        if bool(index) != self._state.view.as_table:
            self._state.show_figure(self._state.view.figure, as_table=bool(index))

    def _replay(self, cell: Cell, untypical: bool) -> None:
        if not (self._shown and self._figure and cell in self._figure.points):
            return
        if not (examples := self._figure.points[cell].examples):
            self.readout.setText(tr("No trial ended this way, so there is none to replay."))
            return
        words = tr(
            "One trial from “{figure}”. {place}",
            figure=self._figure.title,
            place=self._figure.cell_name(cell),
        )
        plan = self._shown.plan
        if plan.values.get("criterion") == "close":
            words += " · " + tr("An overlap above 0.9 counts as success.")
        self._state.replay(examples[-1 if untypical else 0].task(plan), words)

    def _save_csv(self) -> None:
        result = self._shown
        assert result
        encoders = {".csv": lambda _: csv_bytes(csv_rows([result.table()]))}
        save_file(page_of(self).workspace, tr("Save CSV"), result.plan.name, encoders)
