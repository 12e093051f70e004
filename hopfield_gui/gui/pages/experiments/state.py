"""The chosen experiment and the results so far. Its settings are in the document."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from hopfield_gui.analysis.task import RecallTask
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.parameters import check_options
from hopfield_gui.document.document import Document, document_for
from hopfield_gui.experiments.catalogue import EXPERIMENTS, find_experiment
from hopfield_gui.experiments.lab import ExperimentSettings
from hopfield_gui.experiments.plan import Experiment, Plan, make_plan
from hopfield_gui.experiments.points import Point
from hopfield_gui.experiments.results import Result, run_plan
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.state.open_file import Project, Step
from hopfield_gui.gui.state.workspace import Workspace

PAGE = "experiments"
_SECONDS_BETWEEN_UPDATES = 0.2


@dataclass
class ExperimentsView:
    """Each project has its own."""

    experiment: str = next(iter(EXPERIMENTS))
    figure: int = 0
    """Which of the result's figures is shown."""
    as_table: bool = False
    results: dict[str, Result] = field(default_factory=dict)
    """The last of each experiment. It may be unfinished or out of date: ask `is_current`."""
    untouched: bool = True


class _Running(NamedTuple):
    project: Project
    name: str
    plan: Plan
    points: list[Point]
    """The job's thread only ever adds to it."""


class ExperimentState(QObject):
    """Get it by `workspace.part(ExperimentState)`. Each experiment keeps its own result."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._store = workspace, workspace.store
        self.job = Job(self)
        self.mistyped: dict[str, object] = {}
        """An option as it stands in the form, if the document cannot take it."""
        self._running: _Running | None = None
        self._failure: tuple[Plan, InputError] | None = None
        self._shown_at, self._shown_count = 0.0, 0
        self.job.changed.connect(self._collect)
        self.job.cancelled.connect(self._stop)
        self._store.changed.connect(self._follow)
        self._store.stepped.connect(self._show_step)

    @property
    def view(self) -> ExperimentsView:
        return self._store.project.part(ExperimentsView)

    @property
    def document(self) -> Document:
        return self._store.document

    @property
    def experiment(self) -> Experiment:
        return EXPERIMENTS[self.view.experiment]

    @property
    def settings(self) -> ExperimentSettings:
        return self.document.lab.settings(self.experiment.name)

    @property
    def result(self) -> Result | None:
        return self.view.results.get(self.experiment.name)

    @property
    def being_run(self) -> Experiment | None:
        running = self._running
        return EXPERIMENTS[running.name] if running and running.project is self._store.project else None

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
        result = self.view.results.get(name)
        return result if result and result.complete and self.is_current(result) else None

    def adopt(self, result: Result) -> None:
        """Keep a result that was measured elsewhere."""
        self.view.untouched &= result.plan.experiment is not self.experiment
        self.view.results[result.plan.experiment.name] = result
        self.changed.emit()

    def welcome(self) -> None:
        """Run the experiment when the page first shows a project, unless something has set it up already."""
        if self.view.untouched:
            self.run()

    def choose(self, name: str) -> None:
        self.view.untouched = False
        if name != self.experiment.name:
            self.view.experiment, self.view.figure, self.mistyped = find_experiment(name).name, 0, {}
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
            self._set(tr(title), settings, run=True)

    def set_networks(self, names: Sequence[str]) -> None:
        self._set(tr("Networks"), replace(self.settings, networks=tuple(names)))

    def set_seed(self, seed: int) -> None:
        self._set(tr("Seed"), replace(self.settings, seed=seed), run=True)

    def show_figure(self, index: int, *, as_table: bool = False) -> None:
        self.view.figure, self.view.as_table = index, as_table
        self.changed.emit()

    def run(self) -> None:
        """Start the chosen experiment, in place of any that is running. If it cannot, `problem` says why."""
        self._failure, self.view.untouched = None, False
        if not self.problem:
            self.job.cancel()
            plan = self.plan()
            running = self._running = _Running(self._store.project, self.experiment.name, plan, [])
            self._shown_count = 0
            self.view.results[plan.experiment.name] = Result(plan)
            self.job.start(
                lambda progress: run_plan(plan, progress, running.points.extend), self._stop, self._fail
            )
        self.changed.emit()

    def replay(self, trial: RecallTask, title: str) -> None:
        """Play the trial on the Recall page, as a project of its own."""
        self._store.visit(Project(document_for(trial), title=title))
        self._workspace.play()

    def _set(self, what: str, settings: ExperimentSettings, *, run: bool = False) -> None:
        self.view.untouched = False
        if settings == self.settings:
            self._follow()  # which drops what was mistyped
        else:
            document = replace(self.document, lab=self.document.lab.with_settings(settings))
            self._store.edit(f"{tr(self.experiment.title)} · {what}", document, run=run, part=settings.name)

    def _show_step(self, step: Step[Any]) -> None:
        if step.place.page == PAGE and step.place.part in EXPERIMENTS:
            self.choose(step.place.part)

    def _follow(self) -> None:
        """A run goes on while one of its trials is replayed."""
        self.mistyped, store, running = {}, self._store, self._running
        if running and running.project is store.project:
            if not self.is_current(Result(running.plan)):
                self.job.cancel()
        elif running and running.project is not (store.scene or store.own):
            self.job.cancel()
        if self._workspace.page == PAGE:
            self.welcome()
        self.changed.emit()

    def _collect(self) -> None:
        running, due = self._running, monotonic() - self._shown_at > _SECONDS_BETWEEN_UPDATES
        if running and self.job.busy and due and len(running.points) > self._shown_count:
            self._shown_count = len(running.points)
            self._keep(running, Result(running.plan, running.points[:]))

    def _stop(self, result: Result | None = None) -> None:
        if running := self._running:
            self._running = None
            self._keep(running, result or Result(running.plan, running.points[:]))

    def _fail(self, error: InputError) -> None:
        if self._running:
            self._failure = self._running.plan, error
        self._stop()

    def _keep(self, running: _Running, result: Result) -> None:
        running.project.part(ExperimentsView).results[running.name] = result
        self.changed.emit()
        self._shown_at = monotonic()
