"""The run on show: its figures and their tables, with other runs laid over it, and its settings."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.spreadsheet import csv_bytes
from hopfield_gui.core.tables import csv_rows
from hopfield_gui.experiments.figures import Cell, Figure, PlotKind
from hopfield_gui.experiments.overlay import counterpart, differences, joined_caption, joined_rows, overlaid
from hopfield_gui.experiments.results import Result
from hopfield_gui.experiments.rows import rows_table
from hopfield_gui.gui.charts.figure_view import FigureView
from hopfield_gui.gui.files.saving import save_file
from hopfield_gui.gui.pages.common.page import page_of
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.common.reporting import frozen_blocks
from hopfield_gui.gui.pages.experiments.runs_bar import RunsBar
from hopfield_gui.gui.pages.experiments.sentence import WordPicker
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.widgets.controls import action, button, configured, tab_bar
from hopfield_gui.gui.widgets.layouts import boxed, column, row
from hopfield_gui.gui.widgets.table_view import TableView
from hopfield_gui.gui.widgets.text import Line, Paragraph, label, set_tone
from hopfield_gui.report.notebook import Block


class _Layer(NamedTuple):
    """One run in the plot."""

    result: Result
    figure: Figure
    name: str
    """As the user gave it."""
    number: int | None


class ResultsPanel(Panel):
    def __init__(self, state: ExperimentState) -> None:
        self._state = state
        self.picker = WordPicker(tr("Figure"), lambda index: state.set_view(figure=int(index)))
        self.tabs = tab_bar(tr("Show as"), (tr("Plot"), tr("Table")))
        self.tabs.setCurrentIndex(state.view.as_table)
        self.tabs.currentChanged.connect(self._switch_form)
        self.axes_menu = QMenu()
        self.axes_button = button(tr("Axes"), self.axes_menu)
        super().__init__(tr("Results"), boxed(row((self.picker, 1), self.axes_button, self.tabs)))
        self.axes_menu.setParent(self, self.axes_menu.windowFlags())
        self._log_x = action(
            self, tr("Logarithmic x axis"), lambda: state.set_view(log_x=not state.view.log_x)
        )
        self._log_y = action(
            self, tr("Logarithmic y axis"), lambda: state.set_view(log_y=not state.view.log_y)
        )
        self.axes_menu.addActions([configured(each, checkable=True) for each in (self._log_x, self._log_y)])
        self.runs = RunsBar(state)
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
        self.readout, self.note = Line(), Paragraph(2, "muted")
        self._footnote = label()
        """The note without any warning, which has no place in a report."""
        self.remarks = [self._footnote]
        footer = row((self.runs, 1), self.csv_button)
        self.set_body(column((self._stack, 1), self.readout, self.note, footer, spacing=3), self._stack)
        self.caption = self.status = ""
        """The settings that made what is shown, which may no longer be those in the form."""
        self._figures: dict[int, tuple[Result, list[Figure]]] = {}
        self._layers: list[_Layer] = []
        self._figure: Figure | None = None

    @property
    def front(self) -> QWidget:
        return self.table if self._stack.currentIndex() else self.view

    def report_blocks(self) -> list[Block]:
        """Empty axes are no result. A table has its own note."""
        if self.view.veil or not self._figure:
            return []
        note = "" if self.front is self.table else self._figure.footnote
        return frozen_blocks(self.figure, self._figure.title, f"{note}\n{self.caption}".strip())

    def refresh(self) -> None:
        state, view = self._state, self._state.view
        result, veil = self._result_and_veil()
        known, self._figures = self._figures, {}
        figures = self._figures_of(result, known) if result else []
        index = min(view.figure, len(figures) - 1)
        self.picker.show_words({str(k): each.title for k, each in enumerate(figures)}, str(index))
        self.runs.figure = figure = figures[index] if figures else None
        self._layers = []
        if result and figure:
            kept = state.kept
            self._layers = [_Layer(result, figure, kept.name if kept else "", kept.number if kept else None)]
            figure = self._with_others(figure, known) if not veil else figure
        has_axes = bool(figure and figure.form == PlotKind.CURVES)
        self._figure = figure = (
            replace(figure, log_x=view.log_x, log_y=view.log_y) if figure and has_axes else figure
        )
        self.title.setText(figure.title if figure else "")
        self.view.show_figure(figure, veil)
        as_table = view.as_table and not veil
        self.table.show_table(figure.table if figure and as_table else None)
        self._stack.setCurrentIndex(as_table)
        self.tabs.setCurrentIndex(view.as_table)
        self.axes_button.setEnabled(has_axes and not as_table)
        self._log_x.setChecked(view.log_x)
        self._log_y.setChecked(view.log_y)
        self.csv_button.setEnabled(bool(result and result.points and not state.running))
        self.runs.refresh()
        self._show_words(result, veil)
        self._describe(None if as_table else self.view.chosen)

    def _result_and_veil(self) -> tuple[Result | None, str]:
        """With nothing measured, the empty axes of what would be, and words across them."""
        state = self._state
        if (result := state.result) and (result.points or state.running):
            return result, ""
        veil = tr("Press Run, or the space bar.")
        if other := state.being_run:
            veil = tr(
                "“{experiment}” is still running. Press Run to stop it and start this one.",
                experiment=tr(other.title),
            )
        problem = state.problem
        return (None, problem.cause) if problem else (Result(state.plan()), veil)

    def _figures_of(self, result: Result, known: dict[int, tuple[Result, list[Figure]]]) -> list[Figure]:
        self._figures[id(result)] = known.get(id(result)) or (result, result.figures())
        return self._figures[id(result)][1]

    def _with_others(self, figure: Figure, known: dict[int, tuple[Result, list[Figure]]]) -> Figure:
        state = self._state
        for run in state.document.lab.runs:
            if run.number in state.view.overlaid and run is not state.kept:
                result = state.result_of(run)
                if other := counterpart(figure, self._figures_of(result, known)):
                    self._layers.append(_Layer(result, other, run.name, run.number))
        if len(self._layers) == 1:
            return figure
        self._layers.sort(key=lambda layer: (layer.number is None, layer.number))
        return overlaid([layer.figure for layer in self._layers], self._names())

    def _names(self) -> list[str]:
        own = differences([layer.result.plan for layer in self._layers])
        numbers = [
            tr("Run {number}", number=each.number) if each.number else tr("Not kept") for each in self._layers
        ]
        apart = len(set(own)) == len(own)
        return [
            layer.name or (words if apart and words else number)
            for layer, words, number in zip(self._layers, own, numbers, strict=True)
        ]

    def _show_words(self, result: Result | None, veil: str) -> None:
        state, warning = self._state, ""
        plans = [layer.result.plan.shown_in(layer.figure) for layer in self._layers]
        names = self._names() if result else []
        self.caption = joined_caption(plans, names) if plans else ""
        self.status = result.plan.summary() if result else ""
        if any(each.result.points and not each.result.complete for each in self._layers):
            self.caption, self.status = (
                f"{tr('Unfinished')} · {text}" for text in (self.caption, self.status)
            )
        if result and not veil and not state.running:
            if not result.complete:
                warning = tr("Stopped early. Press Run to measure it all.")
            elif not state.is_current(result):
                warning = tr(
                    "This run has other glyphs or settings than are now chosen. Press Run for a new one."
                )
        figure = None if veil else self._figure
        self._footnote.setText(
            (figure.table_note if state.view.as_table else figure.footnote) if figure else ""
        )
        self.note.setText(warning or self._footnote.text())
        set_tone(self.note, "warning" if warning else "muted")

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
            self._state.set_view(as_table=bool(index))

    def _replay(self, cell: Cell, untypical: bool) -> None:
        figure = self._figure
        if not (figure and cell in figure.points):
            return
        if not (examples := figure.points[cell].examples):
            self.readout.setText(tr("No trial ended this way, so there is none to replay."))
            return
        words = tr("One trial from “{figure}”. {place}", figure=figure.title, place=figure.cell_name(cell))
        plan, trial = self._layers[figure.columns[cell[1]].run].result.plan, examples[-1 if untypical else 0]
        if plan.values["criterion"] == "close" and "criterion" in plan.sweep.in_effect:
            words += " · " + tr("An overlap above 0.9 counts as success.")
        try:
            self._state.replay(trial.task(plan), words)
        except InputError as error:
            self.readout.setText(error.cause)

    def _save_csv(self) -> None:
        results, names = [layer.result for layer in self._layers], self._names()

        def encode(progress: object) -> bytes:
            rows = joined_rows(results, names) if len(results) > 1 else results[0].rows
            return csv_bytes(csv_rows([rows_table("", rows)]))

        save_file(page_of(self).workspace, tr("Save CSV"), results[0].plan.name, {".csv": encode})
