"""Asking for the report's words and experiments, running those that have no result, and writing it."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit, QPlainTextEdit

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress, part_of
from hopfield_gui.experiments.catalogue import EXPERIMENTS
from hopfield_gui.experiments.results import Result, run_plan
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.files.saving import choose_path, write_encoded
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.report.pdf import report_pdf
from hopfield_gui.gui.state.open_file import Step
from hopfield_gui.gui.state.undo_actions import UndoActions
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import configured
from hopfield_gui.gui.widgets.dialogs import dialog_buttons, show_error
from hopfield_gui.gui.widgets.job_bar import JobBar
from hopfield_gui.gui.widgets.layouts import boxed, column
from hopfield_gui.gui.widgets.text import label
from hopfield_gui.gui.widgets.typing_steps import Typing
from hopfield_gui.report.options import MAX_TITLE, Report


class _Author:
    """Remembered only while the program runs: in a lab, the next student uses the same machine."""

    def __init__(self, workspace: Workspace) -> None:
        self.name = ""


class ReportDialog(QDialog):
    """What is typed goes at once into the project, so that a crash cannot take it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(window_of(workspace))
        self.setWindowTitle(tr("Lab report"))
        self._workspace, self._store = workspace, workspace.store
        self._state = workspace.part(ExperimentState)
        lab, usual_title = self._store.document.notebook, tr("Associative memory: lab report")
        self.title = QLineEdit(lab.title, placeholderText=usual_title)
        self.author = QLineEdit(workspace.part(_Author).name)
        form = QFormLayout()
        for name, box in ((tr("Title"), self.title), (tr("Your name"), self.author)):
            form.addRow(name, configured(box, accessibleName=name, maxLength=MAX_TITLE))
        self.boxes = {name: QCheckBox() for name in EXPERIMENTS}
        self.conclusions = configured(
            QPlainTextEdit(lab.conclusions),
            accessibleName=tr("Conclusions"),
            placeholderText=tr("Optional. They are printed at the end, and saved in the project."),
            tabChangesFocus=True,
        )
        advice = label(
            tr("The report has the stored glyphs, example recalls, and these experiments:"), wrap=True
        )
        self._fields = boxed(
            column(form, advice, *self.boxes.values(), label(tr("Conclusions")), (self.conclusions, 1))
        )
        self._job = Job(self)
        self.buttons = dialog_buttons(self, tr("Save PDF…"))
        layout = column((self._fields, 1), JobBar(self._job), self.buttons)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
        self.setMinimumWidth(32 * self.fontMetrics().height())
        self.author.setFocus()
        self._list_experiments()
        self._show_ticks()
        for tick in self.boxes.values():
            tick.clicked.connect(self._keep_ticks)
        self._typing = {
            "title": Typing(self.title, partial(self._keep_words, "title", tr("Typing the report's title"))),
            "conclusions": Typing(
                self.conclusions, partial(self._keep_words, "conclusions", tr("Typing the conclusions"))
            ),
        }
        UndoActions(self, self._store)
        self._store.stepped.connect(self._show_step)
        self._job.changed.connect(self._follow_job)
        self._state.changed.connect(self._list_experiments)  # one may still be running

    def accept(self) -> None:
        if self._job.busy:
            return
        name = tr("lab report")
        if not (path := choose_path(self, tr("Save the lab report"), name, [".pdf"])):
            return
        self._keep_ticks()
        state = self._state
        ticked = [EXPERIMENTS[name] for name, box in self.boxes.items() if box.isChecked()]
        if state.being_run in ticked:
            state.job.cancel()
        report = Report(
            self.title.text().strip() or self.title.placeholderText(),
            self.author.text().strip(),
            QDate.currentDate().toString(Qt.DateFormat.ISODate),
            state.document,
            [state.finished_result(each.name) or Result(state.plan(each)) for each in ticked],
            self.conclusions.toPlainText().strip(),
        )
        self._job.start(partial(_finish, report, self.font(), path), partial(self._done, path), self._fail)

    def done(self, result: int) -> None:
        self._job.drop()
        self._workspace.part(_Author).name = self.author.text()
        super().done(result)

    def _is_wanted(self, name: str) -> bool:
        """As it was last time, or else if the experiment has been set up or run."""
        lab = self._state.document.lab
        used = name in self._state.view.results or any(each.name == name for each in lab.experiments)
        return self._store.document.notebook.reported.get(name, used)

    def _list_experiments(self) -> None:
        for name, box in self.boxes.items():
            text = title = tr(EXPERIMENTS[name].title)
            try:
                self._state.plan(EXPERIMENTS[name])
            except InputError as error:
                text = tr("{experiment}: cannot run as it is set", experiment=title)
                configured(box, enabled=False, accessibleDescription=error.cause)
            else:
                if not self._state.finished_result(name):
                    text = tr("{experiment}: will be run first, if ticked", experiment=title)
            box.setText(text)

    def _show_ticks(self) -> None:
        for name, tick in self.boxes.items():
            tick.setChecked(tick.isEnabled() and self._is_wanted(name))

    def _show_words(self) -> None:
        for name, typing in self._typing.items():
            typing.show_text(getattr(self._store.document.notebook, name))

    def _show_step(self, step: Step[Any]) -> None:
        if step.place.part == "report":
            self._show_words()
            self._show_ticks()
        else:
            self.reject()  # to show the page where that was

    def _keep_ticks(self) -> None:
        self._keep(tr("The report's experiments"), None)

    def _keep_words(self, name: str, title: str, text: str, run: Hashable) -> None:
        try:
            self._keep(title, run, **{name: text})
        except InputError as error:
            show_error(self, tr("The text is too long."), error)
            self._show_words()

    def _keep(self, what: str, run: Hashable, /, **words: Any) -> None:
        """The ticks go with the words, which are about those experiments."""
        document = self._store.document
        ticks = {
            name: box.isChecked()
            for name, box in self.boxes.items()
            if box.isEnabled() and (box.isChecked() or self._is_wanted(name))
        }
        notebook = replace(document.notebook, reported={**document.notebook.reported, **ticks}, **words)
        self._store.edit(what, replace(document, notebook=notebook), run=run, part="report")

    def _follow_job(self) -> None:
        self._fields.setEnabled(not self._job.busy)

    def _done(self, path: Path, results: list[Result]) -> None:
        for result in results:
            self._state.adopt(result)
        self._workspace.notice.emit(tr("The report is saved as {name}.", name=path.name))
        super().accept()

    def _fail(self, error: InputError) -> None:
        show_error(self, tr("The report was not saved."), error)


def _finish(report: Report, font: QFont, path: Path, progress: Progress) -> list[Result]:
    """Run what has no result yet, and write the PDF. Each takes an equal part of the progress."""
    missing = [result for result in report.results if not result.complete]
    parts = (part_of(progress, part, len(missing) + 1) for part in count())
    results = [result if result.complete else run_plan(result.plan, next(parts)) for result in report.results]
    write_encoded(path, partial(report_pdf, replace(report, results=results), font), next(parts))
    return results
