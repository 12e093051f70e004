"""Asking for the report's title, author and experiments, and writing it."""

from pathlib import Path

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit

from hopfield_gui.analysis.experiments.catalogue import EXPERIMENTS
from hopfield_gui.analysis.experiments.plan import Experiment
from hopfield_gui.core.atomic import write_atomically
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.report.contents import Report, report_pdf
from hopfield_gui.gui.state.jobs import Job
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import column, configured, label
from hopfield_gui.gui.widgets.dialogs import choose_save_path, dialog_buttons, show_error
from hopfield_gui.gui.widgets.job_bar import JobBar

_LONGEST_LINE = 300


class _Typed:
    """Remembered only while the program runs: in a lab, the next student uses the same machine."""

    def __init__(self, workspace: Workspace) -> None:
        self.title = self.author = ""


class ReportDialog(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(window_of(workspace))
        self.setWindowTitle(tr("Lab report"))
        self._workspace, self._state = workspace, workspace.part(ExperimentState)
        typed = workspace.part(_Typed)
        self.title = QLineEdit(typed.title or tr("Associative memory: lab report"))
        self.author = QLineEdit(typed.author)
        form = QFormLayout()
        for name, box in ((tr("Title"), self.title), (tr("Your name"), self.author)):
            form.addRow(name, configured(box, accessibleName=name, maxLength=_LONGEST_LINE))
        self.boxes = {name: QCheckBox() for name in EXPERIMENTS}
        self._job = Job(self)
        self.buttons = dialog_buttons(self, tr("Save PDF…"))
        advice = label(
            tr("The report has the stored glyphs, example recalls, and these experiments:"), wrap=True
        )
        layout = column(form, advice, *self.boxes.values(), JobBar(self._job), self.buttons)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
        self.setMinimumWidth(28 * self.fontMetrics().height())
        self.author.setFocus()
        self._state.changed.connect(self._list_experiments)  # one may still be running
        self._list_experiments()

    def accept(self) -> None:
        if self._job.busy:
            return
        name = tr("lab report")
        if not (
            path := choose_save_path(self, tr("Save the lab report"), name, {".pdf": tr("PDF document")})
        ):
            return
        results = [self._state.results[name] for name, box in self.boxes.items() if box.isChecked()]
        today = QDate.currentDate().toString(Qt.DateFormat.ISODate)
        report = Report(
            self.title.text().strip(), self.author.text().strip(), today, self._state.document, results
        )
        font = self.font()
        self._job.start(
            lambda progress: report_pdf(report, font, progress), lambda pdf: self._save(path, pdf), self._fail
        )

    def done(self, result: int) -> None:
        self._job.drop()
        typed = self._workspace.part(_Typed)
        typed.title, typed.author = self.title.text(), self.author.text()
        super().done(result)

    def _list_experiments(self) -> None:
        for name, box in self.boxes.items():
            obstacle = self._obstacle(EXPERIMENTS[name])
            if not box.text() or box.isEnabled() == bool(obstacle):
                box.setChecked(not obstacle)
            box.setEnabled(not obstacle)
            box.setText(obstacle or tr(EXPERIMENTS[name].title))

    def _obstacle(self, experiment: Experiment) -> str:
        result, title = self._state.results.get(experiment.name), tr(experiment.title)
        if result is None:
            return tr("{experiment}: not run", experiment=title)
        if not self._state.is_current(result):
            return tr("{experiment}: out of date, run it again", experiment=title)
        return "" if result.complete else tr("{experiment}: not finished", experiment=title)

    def _save(self, path: Path, pdf: bytes) -> None:
        try:
            write_atomically(path, pdf)
        except InputError as error:
            self._fail(error)
        else:
            self._workspace.notice.emit(tr("The report is saved as {name}.", name=path.name))
            super().accept()

    def _fail(self, error: InputError) -> None:
        show_error(self, tr("The report was not saved."), error)
