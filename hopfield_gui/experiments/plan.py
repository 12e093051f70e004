"""What an experiment is, and a checked plan to run one. Equal plans give equal numbers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import isqrt
from typing import TYPE_CHECKING, Any

import numpy as np

from hopfield_gui.analysis.captions import option_texts
from hopfield_gui.analysis.task import Cue, RecallTask, task_of
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, check_size, size_text
from hopfield_gui.core.language import tr
from hopfield_gui.core.parameters import Options, Parameter, check_options, defaults_of, option_text
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.seeds import Stream, check_saved_seed, check_seed, random_stream
from hopfield_gui.experiments.lab import check_experiment, default_settings
from hopfield_gui.experiments.options import (
    PARAMETERS,
    SOURCE,
    Levels,
    is_random,
    levels_text,
)
from hopfield_gui.networks.setup import Setup

if TYPE_CHECKING:
    from hopfield_gui.experiments.figures import Figure
    from hopfield_gui.experiments.points import Point
    from hopfield_gui.experiments.results import Result

MAX_RECALLS = 2_000_000
MAX_WORK = 2 * 10**9
"""In neuron updates, counting one sweep for a recall: roughly an hour."""


@dataclass(frozen=True)
class Experiment:
    name: str
    title: str
    question: str
    x_name: str
    """The heading of `Point.x` in CSV."""
    check: Callable[["Plan"], None]
    measure: Callable[["Plan", Progress], Iterator[list["Point"]]]
    """Yields points as they become known. A later point replaces an earlier one in the same place."""
    figures: Callable[["Result"], list["Figure"]]
    varies: str | None = None
    """The network option along the x axis. Networks without it cannot take part."""

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return PARAMETERS[self.name]

    @property
    def networks(self) -> tuple[str, ...]:
        """Those compared by default."""
        return default_settings(self.name).networks

    @property
    def defaults(self) -> dict[str, Any]:
        return defaults_of(self.parameters)

    def takes(self, setup: Setup) -> bool:
        return self.varies is None or self.varies in setup.defaults


@dataclass(frozen=True)
class Draw:
    """Names a set of patterns: `count` random ones, or a random choice of the stored glyphs."""

    count: int
    seed: int


@dataclass(frozen=True)
class Plan:
    """Plain data, so that it can be saved with its result."""

    name: str
    """Of the experiment."""
    values: Mapping[str, Any]
    setups: tuple[Setup, ...]
    """One for each series. A network may appear several times, with different options."""
    given: RecallTask | None
    """The stored glyphs alone, or None for random patterns."""
    seed: int

    def __post_init__(self) -> None:
        parameters = PARAMETERS[check_experiment(self.name)]
        object.__setattr__(self, "values", defaults_of(parameters) | check_options(parameters, self.values))

    @property
    def experiment(self) -> Experiment:
        from hopfield_gui.experiments.catalogue import EXPERIMENTS  # which are written in terms of plans

        return EXPERIMENTS[self.name]

    @cached_property
    def stored(self) -> RecallTask:
        """The patterns of an experiment that stores the same ones throughout."""
        return self.given or self.patterns(Draw(self.count, self.seed))

    def patterns(self, draw: Draw | None) -> RecallTask:
        """Those drawn, or else `stored`."""
        if draw is None:
            return self.stored
        if self.given:
            chosen = random_stream(draw.seed, Stream.TRIAL).permutation(self.count)[: draw.count]
            return replace(self.given, entries=tuple(self.given.entries[k] for k in sorted(chosen)))
        chances = random_stream(draw.seed, Stream.PATTERNS).random((draw.count, *self.shape), np.float32)
        return task_of(Glyphs(chances < float(self.values["ink_share"])))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Examples that share a label are counted together."""
        return tuple(dict.fromkeys(entry.label for entry in self.stored.entries))

    @property
    def count(self) -> int:
        return len(self.given.entries) if self.given else int(self.values["count"])

    @cached_property
    def shape(self) -> tuple[int, int]:
        """Random patterns get the squarest grid that has their number of pixels."""
        if self.given:
            return self.given.shape
        size = self.values["neurons"]
        height = next(side for side in range(isqrt(size), 0, -1) if size % side == 0)
        return height, size // height

    @property
    def size(self) -> int:
        return self.given.cue.drawing.size if self.given else self.shape[0] * self.shape[1]

    def distinctive(self, series: int) -> list[Parameter]:
        """The options that tell a series from the others of its network."""
        setup = self.setups[series]
        alike = [other for other in self.setups if other.name == setup.name]
        return [p for p in setup.network.parameters if len({each.options.get(p.name) for each in alike}) > 1]

    def series_title(self, series: int, *, with_update: bool = True) -> str:
        setup = self.setups[series]
        shown = (p for p in self.distinctive(series) if with_update or p.name != "update")
        return ", ".join([tr(setup.network.title), *(option_text(p, setup.values[p.name]) for p in shown)])

    def setting_texts(self) -> list[str]:
        """The experiment's own settings that are in effect."""
        return [
            f"{tr(p.title)}: {levels_text(self.values[p.name])}"
            if isinstance(p, Levels)
            else option_text(p, self.values[p.name])
            for p in self.experiment.parameters
            if p.relevant(self.values) and p.name != "update"
        ]

    def summary(self) -> str:
        networks = ", ".join(dict.fromkeys(tr(setup.network.title) for setup in self.setups))
        return " · ".join([networks, size_text(self.shape), tr("seed {seed}", seed=self.seed)])

    def caption(self) -> str:
        """All that is needed to repeat it."""
        conventions = (text for setup in self.setups for text in option_texts(setup))
        return " · ".join(dict.fromkeys([self.summary(), *conventions, *self.setting_texts()]))

    def check_load(self, count: int, recalls: int, sweeps_each: float = 1) -> None:
        """Refuse at once if a network cannot store `count` patterns, or `recalls` each would take hours."""
        check_size(count, self.size)
        for network in (setup.network for setup in self.setups):
            if not network.fits(count, self.size):
                raise InputError(
                    "“{network}” takes at most {limit} patterns of this size, and here are {count}.",
                    network=tr(network.title),
                    limit=network.most_glyphs(self.size),
                    count=count,
                )
        recalls *= len(self.setups)
        limit = int(min(MAX_RECALLS, MAX_WORK / self.size / sweeps_each))
        if recalls > limit:
            raise InputError(
                "That makes {count} recalls, and the limit at this size is {limit}. Use fewer trials.",
                count=recalls,
                limit=limit,
            )


def make_plan(
    experiment: Experiment, document: RecallTask | None, setups: Sequence[Setup], options: Options, seed: int
) -> Plan:
    """Check everything that can be known before the first trial. Only the document's glyphs are used."""
    values = experiment.defaults | check_options(experiment.parameters, options)
    values |= {p.name: p.default for p in experiment.parameters if not p.relevant(values)}
    check_saved_seed(check_seed(seed))
    if not setups:
        raise InputError("Choose at least one network.")
    given = None
    if not is_random(values):
        if document is None or not document.stored:
            raise InputError("No glyph is stored. Store some, or choose random patterns.")
        blank = Cue(document.kind.blank(document.shape))
        given = RecallTask(blank, document.stored, layers_swapped=document.layers_swapped)
    variants = tuple(variant for setup in setups for variant in _variants(experiment, setup, values))
    plan = Plan(experiment.name, values, variants, given, int(seed))
    experiment.check(plan)
    return plan


def plan_for_glyphs(
    experiment: Experiment, glyphs: Glyphs | None, setups: Sequence[Setup], options: Options, seed: int
) -> Plan:
    """For commands and programs: random patterns unless glyphs are given, and no setting goes unused."""
    options = {SOURCE.name: "random" if glyphs is None else "glyphs", **options}
    plan = make_plan(experiment, None if glyphs is None else task_of(glyphs), setups, options, seed)
    for parameter in experiment.parameters:
        if parameter.name in options and not parameter.relevant(plan.values):
            raise InputError("{name} has no effect with these patterns and settings.", name=parameter.name)
    return plan


def _variants(experiment: Experiment, setup: Setup, values: Options) -> list[Setup]:
    if not experiment.takes(setup):
        raise InputError(
            "“{network}” has no weights between neurons to heat or cut. Choose another network.",
            network=tr(setup.network.title),
        )
    if experiment.varies:
        setup = setup.with_options(**{experiment.varies: 0})
    if experiment.name in ("capacity", "damage"):
        setup = setup.unfitted()
    if "schedule" in values:
        setup = setup.with_options(schedule=values["schedule"])
    if "update" not in setup.defaults:
        return [setup]
    ways = ("async", "sync") if values["update"] == "both" else (values["update"],)
    return [setup.with_options(update=way) for way in ways]
