"""Asking for the report's words and experiments, running those that have no result, and writing it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit, QPlainTextEdit

from hopfield_gui.core.atomic import write_atomically
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.experiments.catalogue import EXPERIMENTS
from hopfield_gui.experiments.results import Result, run_plan
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.report.pdf import report_pdf
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import configured
from hopfield_gui.gui.widgets.dialogs import choose_save_path, dialog_buttons, show_error
from hopfield_gui.gui.widgets.job_bar import JobBar
from hopfield_gui.gui.widgets.layouts import boxed, column
from hopfield_gui.gui.widgets.text import label
from hopfield_gui.report.options import MAX_TITLE, Report


class _Author:
    """Remembered only while the program runs: in a lab, the next student uses the same machine."""

    def __init__(self, workspace: Workspace) -> None:
        self.name = ""


class ReportDialog(QDialog):
    """What is typed goes at once into the user's own work, so neither a crash nor a loan can take it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(window_of(workspace))
        self.setWindowTitle(tr("Lab report"))
        self._workspace, self._store = workspace, workspace.store
        self._state = workspace.part(ExperimentState)
        self._about_own_work = self._state.document is self._store.own_document
        lab, usual_title = self._store.own_document.lab, tr("Associative memory: lab report")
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
        for name, tick in self.boxes.items():
            tick.setChecked(tick.isEnabled() and self._is_wanted(name))
            tick.clicked.connect(self._keep_ticks)
        self.title.textChanged.connect(self._keep_words)
        self.conclusions.textChanged.connect(self._keep_words)
        self._job.changed.connect(self._follow_job)
        self._state.changed.connect(self._list_experiments)  # one may still be running

    def accept(self) -> None:
        if self._job.busy:
            return
        name = tr("lab report")
        if not (
            path := choose_save_path(self, tr("Save the lab report"), name, {".pdf": tr("PDF document")})
        ):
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
        self._job.start(partial(_finish, report, self.font()), partial(self._save, path), self._fail)

    def done(self, result: int) -> None:
        self._job.drop()
        self._workspace.part(_Author).name = self.author.text()
        super().done(result)

    def _is_wanted(self, name: str) -> bool:
        """As it was last time, or else if the experiment has been set up or run."""
        lab = self._state.document.lab
        used = name in self._state.results or any(each.name == name for each in lab.experiments)
        return lab.reported.get(name, used)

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

    def _keep_ticks(self) -> None:
        if self._about_own_work:
            ticks = {
                name: box.isChecked()
                for name, box in self.boxes.items()
                if box.isEnabled() and (box.isChecked() or self._is_wanted(name))
            }
            self._keep(reported={**self._store.own_document.lab.reported, **ticks})

    def _keep_words(self) -> None:
        try:
            self._keep(title=self.title.text(), conclusions=self.conclusions.toPlainText())
            self._keep_ticks()  # the words are about these
        except InputError as error:
            show_error(self, tr("The text is too long."), error)
            self.conclusions.setPlainText(self._store.own_document.lab.conclusions)

    def _keep(self, **changes: Any) -> None:
        own = self._store.own_document
        self._store.edit_own(tr("Lab report"), replace(own, lab=replace(own.lab, **changes)), merge=True)

    def _follow_job(self) -> None:
        self._fields.setEnabled(not self._job.busy)

    def _save(self, path: Path, finished: tuple[list[Result], bytes]) -> None:
        results, pdf = finished
        for result in results:
            self._state.adopt(result)
        try:
            write_atomically(path, pdf)
        except InputError as error:
            self._fail(error)
        else:
            self._workspace.notice.emit(tr("The report is saved as {name}.", name=path.name))
            super().accept()

    def _fail(self, error: InputError) -> None:
        show_error(self, tr("The report was not saved."), error)


def _finish(report: Report, font: QFont, progress: Progress) -> tuple[list[Result], bytes]:
    """Run what has no result yet, and write the PDF. Each takes an equal part of the progress."""
    done, steps = 0, 1 + sum(not result.complete for result in report.results)

    def step_progress(share: float) -> None:
        progress((done + share) / steps)

    results = []
    for result in report.results:
        results.append(result if result.complete else run_plan(result.plan, step_progress))
        done += not result.complete
    return results, report_pdf(replace(report, results=results), font, step_progress)
