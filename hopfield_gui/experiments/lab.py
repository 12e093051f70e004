"""The user's lab work: how each experiment is set, the runs that were kept, and the sets of glyphs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TYPE_CHECKING

from hopfield_gui.analysis.task import RecallTask
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.parameters import changed_options
from hopfield_gui.core.seeds import check_saved_seed
from hopfield_gui.experiments.kept import KeptRun, pack_points
from hopfield_gui.experiments.options import GLYPHS, PATTERNS, Setting
from hopfield_gui.experiments.presets import find_experiment
from hopfield_gui.experiments.sweep import Sweep
from hopfield_gui.networks.catalogue import find_network
from hopfield_gui.networks.setup import Setup

if TYPE_CHECKING:
    from hopfield_gui.experiments.plan import Plan
    from hopfield_gui.experiments.results import Result

MAX_RUNS = 500


@dataclass(frozen=True)
class ExperimentSettings:
    """A preset with its own options, as a lesson writes it, or the sweep that the page has made of it."""

    name: str
    networks: tuple[str, ...] = ()
    """If there are none, the preset's."""
    options: Mapping[str, Setting] = field(default_factory=dict)
    """Only what differs from the preset's defaults."""
    seed: int = 0
    setups: tuple[Setup, ...] = ()
    """The options of those networks that have any."""
    sweep: Sweep | None = None
    """It stands in for all of the above but the name."""

    def __post_init__(self) -> None:
        preset = find_experiment(self.name)
        object.__setattr__(self, "options", changed_options(preset.parameters, self.options))
        object.__setattr__(self, "networks", tuple(dict.fromkeys(self.networks)) or preset.networks)
        for network in self.networks:
            find_network(network)
        check_saved_seed(self.seed)
        if self.sweep and self.sweep.name != self.name:
            object.__setattr__(self, "sweep", replace(self.sweep, name=self.name))

    def written_out(self, stored: RecallTask | None) -> Sweep:
        if self.sweep:
            return self.sweep
        known = {setup.name: setup for setup in self.setups}
        setups = [known.get(name) or Setup(name) for name in self.networks]
        sizes = (len(stored.stored), stored.cue.drawing.size) if stored else (0, 1)
        return find_experiment(self.name).sweep(setups, self.options, self.seed, sizes)


@dataclass(frozen=True)
class Lab:
    experiments: tuple[ExperimentSettings, ...] = ()
    """Only those that differ from their defaults."""
    runs: tuple[KeptRun, ...] = ()
    named_sets: Mapping[str, str] = field(default_factory=dict)
    """Sets of glyphs to compare. Each name leads to a key of `sets`."""
    sets: Mapping[str, RecallTask] = field(default_factory=dict)
    """Each is saved once, however many runs stored it."""

    def __post_init__(self) -> None:
        latest = {each.name: each for each in self.experiments}
        changed = (latest[name] for name in sorted(latest) if latest[name] != ExperimentSettings(name))
        object.__setattr__(self, "experiments", tuple(changed))
        if len(self.runs) > MAX_RUNS:
            raise InputError("A project keeps at most {limit} runs. Delete some.", limit=MAX_RUNS)
        used = {*self.named_sets.values(), *(key for run in self.runs for key in run.sets.values())}
        for key in used:
            if key not in self.sets or not self.sets[key].entries:
                raise InputError("There is no set of patterns named “{name}”.", name=key)
        object.__setattr__(self, "sets", {key: each for key, each in self.sets.items() if key in used})
        for run in self.runs:
            find_experiment(run.sweep.name)

    def settings(self, name: str, leader: str = "") -> ExperimentSettings:
        """An experiment that nobody has set begins with the network `leader`."""
        own = next((each for each in self.experiments if each.name == name), None)
        return own or ExperimentSettings(name, find_experiment(name).led_by(leader))

    def with_settings(self, settings: ExperimentSettings) -> "Lab":
        return replace(self, experiments=(*self.experiments, settings))

    def plan(self, name: str, stored: RecallTask, leader: str = "") -> "Plan":
        """Of an experiment as it is set. Of `stored` it takes the glyphs, and nothing else."""
        from hopfield_gui.experiments.plan import make_plan  # The launch must not load the engine.

        return make_plan(self.settings(name, leader).written_out(stored), self.glyph_sets(stored))

    def glyph_sets(self, stored: RecallTask) -> dict[str, RecallTask]:
        """All that a sweep can name."""
        return {**{name: self.sets[key] for name, key in self.named_sets.items()}, GLYPHS: stored}

    def result(self, run: KeptRun) -> "Result":
        from hopfield_gui.experiments.plan import Plan
        from hopfield_gui.experiments.results import Result

        plan = Plan(run.sweep, {name: self.sets[key] for name, key in run.sets.items()})
        return Result(plan, run.unpacked, complete=run.complete)

    def with_result(self, result: "Result") -> "Lab":
        """Kept as the last run."""
        sets = dict(self.sets)
        keys = {name: _key_in(sets, each) for name, each in result.plan.sets.items()}
        number = max((run.number for run in self.runs), default=0) + 1
        run = KeptRun(number, "", result.plan.sweep, keys, result.complete, pack_points(result.measured))
        return replace(self, runs=(*self.runs, run), sets=sets)

    def with_set(self, name: str, glyphs: RecallTask) -> "Lab":
        """Under that name or, if another set has it, under the name with a number."""
        sets = dict(self.sets)
        key = _key_in(sets, glyphs)
        names = (name if k == 1 else f"{name} ({k})" for k in count(1))
        free = next(
            n for n in names if n and n not in PATTERNS.choices and self.named_sets.get(n, key) == key
        )
        others = {each: theirs for each, theirs in self.named_sets.items() if each != free}
        return replace(self, named_sets={**others, free: key}, sets=sets)


def _key_in(sets: dict[str, RecallTask], glyphs: RecallTask) -> str:
    """It adds them if they are new."""
    known = (key for key, each in sets.items() if each == glyphs)
    key = next(known, None) or next(key for key in map(str, count(1)) if key not in sets)
    sets.setdefault(key, glyphs)
    return key
