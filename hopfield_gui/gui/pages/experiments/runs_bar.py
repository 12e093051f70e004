"""The project's runs: choosing one, laying others over it, and keeping, naming or deleting it."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.experiments.captions import question_text
from hopfield_gui.experiments.figures import Figure
from hopfield_gui.experiments.kept import KeptRun
from hopfield_gui.experiments.options import GLYPHS
from hopfield_gui.experiments.overlay import counterpart, differences
from hopfield_gui.gui.pages.experiments.naming import ask_name
from hopfield_gui.gui.pages.experiments.sentence import WordPicker
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.widgets.controls import action, button, configured
from hopfield_gui.gui.widgets.layouts import row
from hopfield_gui.gui.widgets.text import menu_text

_NOT_KEPT = ""


class RunsBar(QWidget):
    def __init__(self, state: ExperimentState) -> None:
        super().__init__()
        self._state = state
        self._listed: tuple[tuple[KeptRun, ...], dict[str, str]] = (), {}
        self.figure: Figure | None = None
        """The one on show, without any other laid over it."""
        self.picker = WordPicker(tr("Runs"), self._choose)
        self.keep_button = button(tr("Keep"), state.keep, tr("Put this run into the project."))
        self.overlay_menu, self.run_menu = QMenu(self), QMenu(self)
        self.overlay_menu.aboutToShow.connect(self._list_others)
        self.overlay_button = button(tr("Overlay"), self.overlay_menu, tr("Draw other runs into this plot."))
        for title, command in (
            (tr("Rename…"), self._rename),
            (tr("Use its settings"), self._reuse),
            (tr("Delete"), self._delete),
        ):
            self.run_menu.addAction(action(self, title, command))
        self.run_button = button(tr("This run"), self.run_menu)
        self.setLayout(row((self.picker, 1), self.keep_button, self.run_button, self.overlay_button))

    def refresh(self) -> None:
        state = self._state
        kept, result, runs = state.kept, state.result, state.document.lab.runs
        titles = dict(self._titles())
        if state.experiment.name in state.view.results or not kept:
            titles[_NOT_KEPT] = tr("Not run yet")
            if state.experiment.name in state.view.results:
                titles[_NOT_KEPT] = tr("Running…") if state.being_run is state.experiment else tr("Not kept")
        self.picker.show_words(titles, str(kept.number) if kept else _NOT_KEPT)
        self.keep_button.setVisible(bool(result and result.points and not (kept or state.running)))
        self.run_button.setVisible(bool(kept))
        self.overlay_button.setVisible(bool(result) and len(runs) > bool(kept))

    def _titles(self) -> dict[str, str]:
        """A run with no name goes by its question, and by what tells it from others that ask the same."""
        state = self._state
        runs = state.document.lab.runs
        if runs is not self._listed[0]:
            titles = {}
            for question in {question_text(run.sweep) for run in runs}:
                alike = [run for run in runs if question_text(run.sweep) == question]
                for run, own in zip(
                    alike, differences([state.result_of(r).plan for r in alike]), strict=True
                ):
                    titles[run.number] = run.name or " · ".join(filter(None, [question, own]))
            self._listed = runs, {str(run.number): f"{run.number}. {titles[run.number]}" for run in runs}
        return self._listed[1]

    def _choose(self, key: str) -> None:
        self._state.show_run(
            next((run for run in self._state.document.lab.runs if str(run.number) == key), None)
        )

    def _list_others(self) -> None:
        state, menu = self._state, self.overlay_menu
        menu.clear()
        for run in state.document.lab.runs:
            if run is not state.kept:
                item = action(
                    menu, menu_text(self._titles()[str(run.number)]), partial(self._toggle, run.number)
                )
                fits = bool(self.figure and counterpart(self.figure, state.result_of(run).figures()))
                ticked = fits and run.number in state.view.overlaid
                menu.addAction(configured(item, checkable=True, checked=ticked, enabled=fits))

    def _toggle(self, number: int) -> None:
        self._state.set_view(overlaid=self._state.view.overlaid ^ {number})

    def _rename(self) -> None:
        if (run := self._state.kept) and (name := ask_name(self, tr("Rename the run"), run.name)) is not None:
            self._replace(tr("Rename the run"), run, replace(run, name=name))

    def _delete(self) -> None:
        if run := self._state.kept:
            self._replace(tr("Delete the run"), run)

    def _replace(self, title: str, old: KeptRun, *new: KeptRun) -> None:
        lab = self._state.document.lab
        runs = tuple(each for run in lab.runs for each in (new if run is old else [run]))
        self._state.edit_lab(title, replace(lab, runs=runs))

    def _reuse(self) -> None:
        if run := self._state.kept:
            lab = self._state.document.lab
            forgotten = {name: key for name, key in run.sets.items() if name != GLYPHS}
            lab = replace(lab, named_sets={**forgotten, **lab.named_sets})
            self._state.change(tr("Use its settings"), lambda _: run.sweep, lab=lab)
