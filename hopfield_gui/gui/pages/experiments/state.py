"""The chosen experiment, the run that is going on, and the runs on show. Kept runs are in the document."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from hopfield_gui.analysis.task import RecallTask
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.document.document import Document, document_for
from hopfield_gui.experiments.kept import KeptRun
from hopfield_gui.experiments.lab import ExperimentSettings, Lab
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.points import Point
from hopfield_gui.experiments.presets import PRESETS, Preset, find_experiment
from hopfield_gui.experiments.results import Result, run_plan
from hopfield_gui.experiments.sweep import Sweep
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.state.open_file import Place, Project, Step
from hopfield_gui.gui.state.workspace import Workspace

PAGE = "experiments"
_SECONDS_BETWEEN_UPDATES = 0.2


@dataclass
class ExperimentsView:
    """Each project has its own."""

    experiment: str = next(iter(PRESETS))
    run: int | None = None
    """The number of the kept run that was chosen. With None, the experiment's newest is shown."""
    overlaid: set[int] = field(default_factory=set)
    figure: int = 0
    """Which of the result's figures is shown."""
    as_table: bool = False
    log_x: bool = False
    log_y: bool = False
    results: dict[str, Result] = field(default_factory=dict)
    """For each experiment, a run that is not kept: one under way, stopped, or that nobody asked for."""
    unpacked: dict[int, tuple[KeptRun, Result]] = field(default_factory=dict)
    untouched: bool = True


def leader_in(project: Project) -> str:
    """The Recall page's network, which leads the experiments. A lesson's scene keeps those that it showed."""
    return "" if project.is_scene else project.value.setup.name


class _Running(NamedTuple):
    project: Project
    plan: Plan
    points: list[Point]
    """The job's thread only ever adds to it."""
    keep: bool


class ExperimentState(QObject):
    """Get it by `workspace.part(ExperimentState)`."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._store = workspace, workspace.store
        self.job = Job(self)
        self.refusal: InputError | None = None
        """Why the last change of the settings could not be made."""
        self._running: _Running | None = None
        self._failure: tuple[Plan, InputError] | None = None
        self._checked: dict[str, tuple[object, Plan | InputError]] = {}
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
    def experiment(self) -> Preset:
        return PRESETS[self.view.experiment]

    @property
    def sweep(self) -> Sweep:
        """The chosen experiment, as it is set."""
        settings = self.document.lab.settings(self.view.experiment, leader_in(self._store.project))
        return settings.written_out(self.document)

    @property
    def kept(self) -> KeptRun | None:
        """The run on show, if it is a kept one."""
        view, runs = self.view, self.document.lab.runs
        if chosen := next((run for run in runs if run.number == view.run), None):
            return chosen
        own = (run for run in reversed(runs) if run.sweep.name == view.experiment)
        return None if view.experiment in view.results else next(own, None)

    @property
    def result(self) -> Result | None:
        """The run on show."""
        return self.result_of(run) if (run := self.kept) else self.view.results.get(self.view.experiment)

    def result_of(self, run: KeptRun) -> Result:
        known = self.view.unpacked.get(run.number)
        if not known or known[0] is not run:
            known = self.view.unpacked[run.number] = run, self.document.lab.result(run)
        return known[1]

    @property
    def being_run(self) -> Preset | None:
        running = self._running
        return running.plan.experiment if running and running.project is self._store.project else None

    @property
    def running(self) -> bool:
        """Whether the run on show is the one under way."""
        return self.being_run is self.experiment and not self.kept

    @property
    def problem(self) -> InputError | None:
        """Why the chosen experiment cannot run as it is set."""
        try:
            plan = self.plan()
        except InputError as error:
            return self.refusal or error
        return self.refusal or (self._failure[1] if self._failure and self._failure[0] == plan else None)

    def plan(self, experiment: Preset | None = None) -> Plan:
        document, name = self.document, (experiment or self.experiment).name
        lab, leader = document.lab, leader_in(self._store.project)
        # Most edits, such as a stroke of the pen, leave all of this as it was.
        inputs = (
            lab.settings(name, leader),
            lab.named_sets,
            lab.sets,
            document.entries,
            document.layers_swapped,
        )
        if name not in self._checked or self._checked[name][0] != inputs:
            try:
                self._checked[name] = inputs, lab.plan(name, document, leader)
            except InputError as error:
                self._checked[name] = inputs, error
        if isinstance(plan := self._checked[name][1], InputError):
            raise plan.with_traceback(None)
        return plan

    def is_current(self, result: Result) -> bool:
        """Whether running its experiment now would give the same numbers."""
        try:
            return result.plan == self.plan(result.plan.experiment)
        except InputError:
            return False

    def measured(self, name: str) -> list[Result]:
        """The experiment's whole runs as they were measured, whatever has been set since."""
        runs = (run for run in self.document.lab.runs if run.sweep.name == name and run.complete)
        draft = self.view.results.get(name)
        return list(map(self.result_of, runs)) or ([draft] if draft and draft.complete else [])

    def welcome(self) -> None:
        """When the page first shows a project: its last run, or else a new one, which is not kept."""
        if self.view.untouched:
            if runs := self.document.lab.runs:
                self.show_run(runs[-1])
            else:
                self.run(keep=False)

    def choose(self, name: str) -> None:
        view = self.view
        view.untouched = False
        if name != view.experiment:
            view.experiment, view.run, view.figure, self.refusal = find_experiment(name).name, None, 0, None
            self.changed.emit()

    def show_run(self, run: KeptRun | None) -> None:
        """None is the one that is not kept."""
        self.choose(run.sweep.name if run else self.view.experiment)
        self.set_view(run=run.number if run else None)

    def set_view(self, **fields: Any) -> None:
        for name, value in fields.items():
            setattr(self.view, name, value)
        self.changed.emit()

    def configure(self, name: str, networks: Sequence[str] = (), seed: int = 0, **options: Any) -> None:
        """Choose an experiment and set it up afresh: whatever is not given has its default."""
        self.choose(name)
        self._set(tr("Defaults"), ExperimentSettings(name, tuple(networks), options, seed), self.document.lab)

    def change(
        self, what: str, edit: Callable[[Sweep], Sweep], *, run: Hashable = None, lab: Lab | None = None
    ) -> None:
        """Edit the sweep, which may make it another experiment. `lab` brings sets of glyphs that it needs."""
        try:
            sweep = edit(before := self.sweep)
        except InputError as error:
            self.refusal = error
            self.changed.emit()
            return
        lab = lab or self.document.lab
        settings = (
            lab.settings(sweep.name) if sweep == before else ExperimentSettings(sweep.name, sweep=sweep)
        )
        self.choose(sweep.name)
        if _question_of(sweep) != _question_of(before):
            self.view.figure = 0  # Its figures are others, and the first is the answer.
        self._set(what, settings, lab, run)

    def edit_lab(self, title: str, lab: Lab) -> None:
        self._store.edit(title, replace(self.document, lab=lab), part=self.view.experiment)

    def run(self, *, keep: bool = True) -> None:
        """Start the chosen experiment, in place of any that is running. If it cannot, `problem` says why."""
        self._failure, self.view.untouched = None, False
        if not self.problem:
            self.job.cancel()
            plan = self.plan()
            same = (r for r in self.document.lab.runs if r.complete and r.sweep == plan.sweep)
            if known := next((run for run in same if self.result_of(run).plan == plan), None):
                self._workspace.notice.emit(tr("Run {number} has these very settings.", number=known.number))
                self.view.run = known.number
            else:
                self._start(_Running(self._store.project, plan, [], keep))
        self.changed.emit()

    def keep(self) -> None:
        """Put the run on show into the project."""
        if not (self.kept or self.running) and (result := self.result):
            self._keep(self._store.project, result)

    def replay(self, trial: RecallTask, title: str) -> None:
        """Play the trial on the Recall page, as a project of its own."""
        self._store.visit(Project(document_for(trial), title=title))
        self._workspace.play()

    def _start(self, running: _Running) -> None:
        self._running, self._shown_count, self.view.run = running, 0, None
        self.view.results[running.plan.name] = Result(running.plan)
        self.job.start(
            lambda report: run_plan(running.plan, report, running.points.extend), self._stop, self._fail
        )

    def _set(self, what: str, settings: ExperimentSettings, lab: Lab, run: Hashable = None) -> None:
        self.view.untouched = False
        document = replace(self.document, lab=lab.with_settings(settings))
        if document == self.document:
            self._follow()  # which drops what was mistyped
        else:
            self._store.edit(f"{tr(self.experiment.title)} · {what}", document, run=run, part=settings.name)

    def _show_step(self, step: Step[Any]) -> None:
        if step.place.page == PAGE and step.place.part in PRESETS:
            self.choose(step.place.part)

    def _follow(self) -> None:
        """A run goes on whatever is edited, since it has its own settings, and while a trial is replayed."""
        self.refusal, store, running = None, self._store, self._running
        if running and running.project not in (store.project, store.scene or store.own):
            self.job.cancel()
        if self._workspace.page == PAGE:
            self.welcome()
        self.changed.emit()

    def _collect(self) -> None:
        running, due = self._running, monotonic() - self._shown_at > _SECONDS_BETWEEN_UPDATES
        if running and self.job.busy and due and len(running.points) > self._shown_count:
            self._shown_count = len(running.points)
            self._show(running, Result(running.plan, running.points[:]))

    def _stop(self, result: Result | None = None) -> None:
        if running := self._running:
            self._running = None
            if result and running.keep and self._keep(running.project, result):
                return
            self._show(running, result or Result(running.plan, running.points[:]))

    def _fail(self, error: InputError) -> None:
        if self._running:
            self._failure = self._running.plan, error
        self._stop()

    def _show(self, running: _Running, result: Result) -> None:
        running.project.part(ExperimentsView).results[running.plan.name] = result
        self.changed.emit()
        self._shown_at = monotonic()

    def _keep(self, project: Project, result: Result) -> bool:
        """The project need not be the one on show: a trial may be playing."""
        try:
            lab = project.value.lab.with_result(result)
        except InputError as error:
            self._workspace.notice.emit(error.cause)
            return False
        view, run = project.part(ExperimentsView), lab.runs[-1]
        view.results.pop(result.plan.name, None)
        view.overlaid.discard(run.number)
        view.unpacked[run.number] = run, result
        title = tr("Run {number}", number=run.number)
        self._store.edit_project(
            project, title, replace(project.value, lab=lab), Place(PAGE, result.plan.name)
        )
        return True


def _question_of(sweep: Sweep) -> object:
    return sweep.measures, tuple(sweep.varied), sweep.values["crossing"]
