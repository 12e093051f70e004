"""The chosen experiment and the results so far. Its settings are in the document."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

from PySide6.QtCore import QObject, Signal

from hopfield_gui.analysis.task import RecallTask
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.parameters import check_options
from hopfield_gui.document.document import Document, document_for
from hopfield_gui.experiments.catalogue import EXPERIMENTS, find_experiment
from hopfield_gui.experiments.lab import ExperimentSettings
from hopfield_gui.experiments.plan import Experiment, Plan, make_plan
from hopfield_gui.experiments.results import Point, Result, run_plan
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.state.workspace import Workspace

PAGE = "experiments"
_SECONDS_BETWEEN_UPDATES = 0.2


@dataclass(frozen=True)
class _Replay:
    """A trial on loan, and what it has pushed aside."""

    trial: Document
    document: Document
    loan: str | None


class ExperimentState(QObject):
    """Get it by `workspace.part(ExperimentState)`. Each experiment keeps its own result."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.experiment: Experiment = next(iter(EXPERIMENTS.values()))
        self.figure = 0
        """Which of the result's figures is shown."""
        self.as_table = False
        self.results: dict[str, Result] = {}
        """The last of each experiment. It may be unfinished or out of date: ask `is_current`."""
        self.job = Job(self)
        self.mistyped: dict[str, object] = {}
        """An option as it stands in the form, if the document cannot take it."""
        self._running: tuple[Plan, list[Point]] | None = None
        self._failure: tuple[Plan, InputError] | None = None
        self._replay: _Replay | None = None
        self._shown_at, self._shown_count = 0.0, 0
        self._untouched = True
        self.job.changed.connect(self._collect)
        self.job.cancelled.connect(self._stop)
        workspace.store.changed.connect(self._follow)
        workspace.store.loan_changed.connect(self._follow_loan)
        workspace.store.opened.connect(self._start_afresh)
        workspace.page_changed.connect(self._follow_page)

    @property
    def document(self) -> Document:
        """Whose glyphs and settings are used: the one shown, unless that is a replayed trial."""
        return self._replay.document if self._replay else self._workspace.store.document

    @property
    def settings(self) -> ExperimentSettings:
        return self.document.lab.settings(self.experiment.name)

    @property
    def result(self) -> Result | None:
        return self.results.get(self.experiment.name)

    @property
    def being_run(self) -> Experiment | None:
        return self._running[0].experiment if self._running else None

    @property
    def running(self) -> bool:
        """Whether the chosen experiment is the one being run."""
        return self.being_run is self.experiment

    @property
    def problem(self) -> InputError | None:
        """Why the chosen experiment cannot run as it is set."""
        try:
            check_options(self.experiment.parameters, self.mistyped)
            plan = self.plan()
        except InputError as error:
            return error
        return self._failure[1] if self._failure and self._failure[0] == plan else None

    def plan(self, experiment: Experiment | None = None) -> Plan:
        experiment = experiment or self.experiment
        document = self.document
        settings = document.lab.settings(experiment.name)
        setups = [document.setup.switched_to(name) for name in settings.networks]
        return make_plan(experiment, document, setups, settings.options, settings.seed)

    def is_current(self, result: Result) -> bool:
        """Whether running its experiment now would give the same numbers."""
        try:
            return result.plan == self.plan(result.plan.experiment)
        except InputError:
            return False

    def finished_result(self, name: str) -> Result | None:
        """The experiment's result, if running it again would add nothing."""
        result = self.results.get(name)
        return result if result and result.complete and self.is_current(result) else None

    def adopt(self, result: Result) -> None:
        """Keep a result that was measured elsewhere."""
        self._untouched = self._untouched and result.plan.experiment is not self.experiment
        self._keep(result)

    def welcome(self) -> None:
        """Run the experiment when the page first shows a project, unless something has set it up already."""
        if self._untouched:
            self.run()

    def choose(self, name: str) -> None:
        self._untouched = False
        if name != self.experiment.name:
            self.experiment, self.figure, self.mistyped = find_experiment(name), 0, {}
            self.changed.emit()

    def configure(self, name: str, networks: Sequence[str] = (), seed: int = 0, **options: Any) -> None:
        """Choose an experiment and set it up afresh: whatever is not given has its default."""
        self.choose(name)
        settings = ExperimentSettings(name, tuple(networks) or self.experiment.networks, options, seed)
        self._set(tr("Defaults"), settings)

    def set_option(self, name: str, value: Any) -> None:
        try:
            settings = replace(self.settings, options={**self.settings.options, name: value})
        except InputError:
            self.mistyped = {name: value}
            self.changed.emit()
        else:
            title = next(each.title for each in self.experiment.parameters if each.name == name)
            self._set(tr(title), settings, merge=True)

    def set_networks(self, names: Sequence[str]) -> None:
        self._set(tr("Networks"), replace(self.settings, networks=tuple(names)))

    def set_seed(self, seed: int) -> None:
        self._set(tr("Seed"), replace(self.settings, seed=seed), merge=True)

    def show_figure(self, index: int, *, as_table: bool = False) -> None:
        self.figure, self.as_table = index, as_table
        self.changed.emit()

    def run(self) -> None:
        """Start the chosen experiment, in place of any that is running. If it cannot, `problem` says why."""
        self._failure, self._untouched = None, False
        if not self.problem:
            self.job.cancel()
            plan = self.plan()
            points: list[Point] = []  # the job's thread only ever adds to it
            self._running, self._shown_count = (plan, points), 0
            self.results[plan.experiment.name] = Result(plan)
            self.job.start(lambda progress: run_plan(plan, progress, points.extend), self._finish, self._fail)
        self.changed.emit()

    def forget_result(self) -> None:
        self.job.cancel()
        self.results.pop(self.experiment.name, None)
        self.changed.emit()

    def set_aside(self) -> Callable[[], None]:
        """For a lesson. The function puts the user's own results back."""
        self.job.cancel()
        own = self.experiment, self.figure, self.as_table, self.results
        self.results = {}

        def put_back() -> None:
            self.job.cancel()
            self.experiment, self.figure, self.as_table, self.results = own
            self.changed.emit()

        return put_back

    def replay(self, trial: RecallTask, words: str) -> None:
        """Play the trial on the Recall page. Coming back to this page ends the loan."""
        store, document = self._workspace.store, document_for(trial)
        self._replay = _Replay(document, self.document, self._replay.loan if self._replay else store.loan)
        store.lend(document, words)
        self._workspace.show_page("recall")
        self._workspace.play()

    def _set(self, what: str, settings: ExperimentSettings, *, merge: bool = False) -> None:
        store, self._untouched = self._workspace.store, False
        if settings == self.settings:
            self._follow()  # which drops what was mistyped
        else:
            document = replace(store.document, lab=store.document.lab.with_settings(settings))
            store.edit(f"{tr(self.experiment.title)} · {what}", document, merge=merge)

    def _start_afresh(self) -> None:
        self.job.cancel()
        self.results, self._untouched = {}, True
        if self._workspace.page == PAGE:
            self.welcome()
        self.changed.emit()

    def _follow(self) -> None:
        store, self.mistyped = self._workspace.store, {}
        if self._replay and self._replay.loan is None and store.loan is not None:
            # The report may be written while a trial is shown.
            self._replay = replace(self._replay, document=store.own_document)
        if self._running and not self.is_current(Result(self._running[0])):
            self.job.cancel()
        self.changed.emit()

    def _follow_loan(self) -> None:
        store, replay = self._workspace.store, self._replay
        if replay and store.document is not replay.trial:
            self._replay = None
            self._follow()
            if store.document is replay.document:
                self._workspace.show_page(PAGE)

    def _follow_page(self) -> None:
        store, replay = self._workspace.store, self._replay
        if replay and self._workspace.page == PAGE:
            if replay.loan is None:
                store.end_loan()
            else:
                store.lend(replay.document, replay.loan)

    def _collect(self) -> None:
        if self._running and self.job.busy and monotonic() - self._shown_at > _SECONDS_BETWEEN_UPDATES:
            plan, points = self._running
            if len(points) > self._shown_count:
                self._shown_count = len(points)
                self._keep(Result(plan, points[:]))

    def _stop(self) -> None:
        if running := self._running:
            self._running = None
            self._keep(Result(running[0], running[1][:]))

    def _finish(self, result: Result) -> None:
        self._running = None
        self._keep(result)

    def _fail(self, error: InputError) -> None:
        if self._running:
            self._failure = self._running[0], error
        self._stop()

    def _keep(self, result: Result) -> None:
        self.results[result.plan.experiment.name] = result
        self.changed.emit()
        self._shown_at = monotonic()
