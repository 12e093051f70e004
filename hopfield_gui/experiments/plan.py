"""A sweep with the glyphs that it stores. Equal plans give equal numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from hopfield_gui.analysis.task import Cue, RecallTask
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.parameters import Options
from hopfield_gui.experiments import captions
from hopfield_gui.experiments.case import Case
from hopfield_gui.experiments.checks import check_plan
from hopfield_gui.experiments.figures import Figure
from hopfield_gui.experiments.options import CROSSING, GLYPHS, LIMIT
from hopfield_gui.experiments.presets import Preset, find_experiment
from hopfield_gui.experiments.sweep import Sweep, Variable
from hopfield_gui.networks.setup import Setup


@dataclass(frozen=True)
class Plan:
    """Plain data."""

    sweep: Sweep
    sets: Mapping[str, RecallTask]
    """The glyphs alone, of each set that the sweep names."""

    def __post_init__(self) -> None:
        for name in self.sweep.set_names:
            if name != GLYPHS and name not in self.sets:
                raise InputError("There is no set of patterns named “{name}”.", name=name)
            if name not in self.sets or not self.sets[name].entries:
                raise InputError("No glyph is stored. Store some, or choose random patterns.")

    @property
    def name(self) -> str:
        return self.sweep.name

    @property
    def experiment(self) -> Preset:
        return find_experiment(self.name)

    @property
    def values(self) -> Options:
        return self.sweep.values

    @property
    def seed(self) -> int:
        return int(self.values["seed"])

    @property
    def setups(self) -> tuple[Setup, ...]:
        return self.sweep.setups

    @cached_property
    def cases(self) -> dict[tuple[int, int], Case]:
        """By series and step, in the order of measuring. A set that is too small for a point has none."""
        sweep = self.sweep
        every = (self.case(s, step) for step, s in product(range(len(sweep.xs)), range(len(sweep.series))))
        return {(case.series, case.step): case for case in every if case.is_possible}

    @property
    def first(self) -> Case:
        return next(iter(self.cases.values()), None) or self.case(0, 0)

    def case(self, series: int, step: int) -> Case:
        setup, values = self.sweep.settings_at(series, step)
        return Case(series, step, self.sweep.xs[step], setup, values, self.sets.get(values["patterns"]))

    def curve(self, series: int) -> list[Case]:
        return [case for step in range(len(self.sweep.xs)) if (case := self.cases.get((series, step)))]

    def labels(self, series: int) -> tuple[str, ...]:
        """Of the glyphs that have results of their own. Examples that share a label count together."""
        cases = (case for case in self.curve(series) if case.by_glyph)
        return tuple(dict.fromkeys(label for case in cases for label in case.labels))

    @property
    def shared_random(self) -> RecallTask | None:
        """The random patterns, if every trial of every point stores the same."""
        first = self.first
        varies = self.sweep.varied.keys() & {"seed", *captions.OF_A_SET}
        return None if first.given or first.draws or varies else first.stored(self.seed)

    def shown_in(self, figure: Figure) -> "Plan":
        """The part of it that made this figure, for the figure's caption."""
        sweep = self.sweep
        vary = [sweep.x] if sweep.x else []
        shown = [sweep.series[k] for k in figure.series] or sweep.series
        for each in sweep.each:
            if values := tuple(dict.fromkeys(chosen[each.name] for chosen in shown if each.name in chosen)):
                vary.append(Variable(each.name, values))
        crosses = figure.of_crossings or LIMIT.name in sweep.varied
        options = sweep.options if crosses else {**sweep.options, CROSSING.name: CROSSING.default}
        return replace(self, sweep=replace(sweep, vary=tuple(vary), options=options))

    def summary(self) -> str:
        return captions.summary(self)

    def caption(self) -> str:
        """All that is needed to repeat it."""
        return " · ".join(captions.setting_texts(self))


def glyphs_alone(task: RecallTask) -> RecallTask:
    """The glyphs that are switched on, with nothing else of the Recall page."""
    return RecallTask(Cue(task.kind.blank(task.shape)), task.stored, layers_swapped=task.layers_swapped)


def make_plan(sweep: Sweep, sets: Mapping[str, RecallTask]) -> Plan:
    """Check everything that can be known before the first trial."""
    plan = Plan(sweep, {name: glyphs_alone(sets[name]) for name in sweep.set_names if name in sets})
    check_plan(plan)
    return plan
