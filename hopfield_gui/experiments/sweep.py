"""What is asked: measure *this* against *that*, for each of *those*. It holds every setting that it uses."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import prod
from typing import Any

from hopfield_gui.core.errors import InputError, check_names
from hopfield_gui.core.parameters import Parameter, changed_options, check_options, defaults_of
from hopfield_gui.experiments.measures import ATTRACTORS, CONFUSION, MEASURES, UNHARMED, Needs, find_measure
from hopfield_gui.experiments.options import (
    BY_GLYPH,
    NETWORK,
    NEVER_VARIED,
    OF_CUES,
    PATTERNS,
    RANDOM,
    SETTINGS,
    Setting,
)
from hopfield_gui.experiments.typed_values import MAX_VALUES
from hopfield_gui.networks.catalogue import NETWORKS, find_network
from hopfield_gui.networks.setup import Setup

OWN = "sweep"
"""The name of a sweep that is no preset."""
MAX_SERIES, MAX_POINTS = 200, 5000
_FEW_STEPS = 30
_OWN_SETTINGS = {each.name: each for each in SETTINGS}
_DEFAULTS = defaults_of(SETTINGS)

Chosen = Mapping[str, Setting]
"""One value for each of some variables."""


def variable_parameters(networks: Iterable[str] = NETWORKS) -> dict[str, Parameter]:
    """Everything that can be varied with these networks."""
    found = {each.name: each for each in (NETWORK, *SETTINGS) if each.name not in NEVER_VARIED}
    for parameter in (each for name in networks for each in find_network(name).parameters):
        found.setdefault(parameter.name, parameter)
    return found


@dataclass(frozen=True)
class Variable:
    name: str
    values: tuple[Setting, ...]

    def checked(self, networks: Sequence[str]) -> "Variable":
        known = variable_parameters([*networks, *NETWORKS])
        check_names([self.name], known)
        parameter = known[self.name]
        if not self.values and parameter is NETWORK:
            raise InputError("Choose at least one network.")
        if not 1 <= len(self.values) <= MAX_VALUES:
            raise InputError("Give from 1 to {limit} values.", limit=MAX_VALUES)
        values = (check_options([parameter], {self.name: value})[self.name] for value in self.values)
        return Variable(self.name, tuple(dict.fromkeys(values)))


@dataclass(frozen=True)
class Sweep:
    """Plain data. Whether it can be run on given patterns is for `make_plan` to say."""

    measures: tuple[str, ...]
    vary: tuple[Variable, ...]
    """The x axis, and then those whose combinations are the series."""
    setups: tuple[Setup, ...]
    """Each network with its options. There are several only if the network is varied."""
    options: Mapping[str, Setting] = field(default_factory=dict)
    """Those of `SETTINGS` that differ from their defaults."""
    name: str = OWN
    """Of the preset that it came from."""

    def __post_init__(self) -> None:
        if not self.counts_endings:
            for name in [name for name in self.measures if name != UNHARMED] or [""]:
                find_measure(name)
            if not self.vary:
                raise InputError("Choose a setting to vary.")
        if not self.setups:
            raise InputError("Choose at least one network.")
        if len({each.name for each in self.vary}) < len(self.vary):
            raise InputError("A setting can be varied only once.")
        known = {setup.name: setup for setup in self.setups}
        listed = (each.checked([]).values for each in self.vary if each.name == NETWORK.name)
        networks = [str(name) for name in next(listed, [self.setups[0].name])]
        setups = tuple(known.get(name) or self.setups[0].switched_to(name) for name in networks)
        object.__setattr__(self, "setups", setups)
        object.__setattr__(self, "vary", tuple(each.checked(networks) for each in self.vary))
        object.__setattr__(self, "options", changed_options(SETTINGS, self.options))
        series = prod(len(each.values) for each in self.each)
        if series > MAX_SERIES or series * len(self.xs) > MAX_POINTS:
            raise InputError(
                "A sweep has at most {curves} curves and {points} points. Give fewer values.",
                curves=MAX_SERIES,
                points=MAX_POINTS,
            )

    @property
    def counts_endings(self) -> bool:
        return self.measures in ((ATTRACTORS,), (CONFUSION,))

    @property
    def x(self) -> Variable | None:
        return None if self.counts_endings else self.vary[0]

    @property
    def xs(self) -> Sequence[Setting | None]:
        return self.x.values if self.x else (None,)

    @property
    def each(self) -> tuple[Variable, ...]:
        return self.vary if self.counts_endings else self.vary[1:]

    @cached_property
    def varied(self) -> dict[str, tuple[Setting, ...]]:
        return {each.name: each.values for each in self.vary}

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """Of all that can be varied."""
        found = variable_parameters([*(setup.name for setup in self.setups), *NETWORKS])
        if self.in_beta:
            found["temperature"] = replace(found["temperature"], title="β")
        return found

    @property
    def in_beta(self) -> bool:
        """Whether every temperature is given as its inverse."""
        units = {setup.values.get("temperature_unit") for setup in self.setups} - {None}
        return units == {"beta"} and "temperature_unit" not in self.varied

    @cached_property
    def values(self) -> dict[str, Any]:
        """Every one of `SETTINGS`. To vary the number of stored glyphs is to take the first few."""
        values = _DEFAULTS | dict(self.options)
        if values["pick"] == "all" and self.varied.keys() & {"count", "load"}:
            values["pick"] = "first"
        if "count" in self.varied:
            values["load"] = 0.0
        if self.measures == (ATTRACTORS,):
            values |= {"start": "random", "fresh": False}
        if self.measures == (CONFUSION,):
            values |= {"start": "noisy", "fresh": False, "by_glyph": True}
        return values

    @cached_property
    def series(self) -> tuple[Chosen, ...]:
        """A network that lacks a varied option has one series, not one for each of its values."""
        names = [each.name for each in self.each]
        found = {}
        for combination in product(*(each.values for each in self.each)):
            chosen = dict(zip(names, combination, strict=True))
            if NETWORK.name not in self.varied or NETWORK.name in chosen:
                own = self._setup_of(chosen).network.defaults
                chosen = {k: v for k, v in chosen.items() if not is_network_option(k) or k in own}
            found[tuple(chosen.items())] = chosen
        return tuple(found.values())

    @property
    def set_names(self) -> list[str]:
        """Of the sets of patterns that it needs to be given."""
        names = self.varied.get(PATTERNS.name, [self.values[PATTERNS.name]])
        return [str(name) for name in names if name != RANDOM]

    def settings_at(self, series: int, step: int) -> tuple[Setup, dict[str, Any]]:
        """The network and the `SETTINGS` at one point."""
        chosen = {**self.series[series], **({self.x.name: self.x.values[step]} if self.x else {})}
        setup = self._setup_of(chosen)
        theirs = {k: v for k, v in chosen.items() if is_network_option(k) and k in setup.network.defaults}
        own = {k: v for k, v in chosen.items() if k in _OWN_SETTINGS}
        return setup.with_options(**theirs) if theirs else setup, self.values | own

    @cached_property
    def in_effect(self) -> frozenset[str]:
        """The settings and network options that make a difference at some point."""
        found = {NETWORK.name}
        # Among numbers only 0 ever switches a setting off, so a few steps stand for them all.
        steps = range(len(self.xs)) if len(self.xs) <= _FEW_STEPS else (0, 1, len(self.xs) - 1)
        for series, step in product(range(len(self.series)), steps):
            setup, values = self.settings_at(series, step)
            options = setup.values
            found |= {each.name for each in SETTINGS if each.relevant(values)}
            found |= {each.name for each in setup.network.parameters if each.relevant(options)}
        return frozenset(found - self._beside_the_point())

    @cached_property
    def worth_stating(self) -> frozenset[str]:
        """Those in effect, less the plain ones of a recall where nothing is measured of a recall."""
        if self.counts_endings or any(
            Needs.RECALL in MEASURES[m].needs for m in self.measures if m in MEASURES
        ):
            return self.in_effect
        of_a_recall = {each.name for each in OF_CUES if each is not BY_GLYPH}
        of_a_recall |= {each.name for setup in self.setups for each in setup.network.recalling}
        changed = {*self.options, *(name for setup in self.setups for name in setup.options)}
        return self.in_effect - (of_a_recall - changed)

    def with_setting(self, name: str, value: Any) -> "Sweep":
        """A network option is set for every network that has it."""
        if name == NETWORK.name:
            return replace(self, setups=(self.setups[0].switched_to(value),))
        if name in _OWN_SETTINGS:
            return replace(self, options={**self.options, name: value})
        setups = (s.with_options(**{name: value}) if name in s.defaults else s for s in self.setups)
        return replace(self, setups=tuple(setups))

    def _beside_the_point(self) -> set[str]:
        unused = set() if {"recalled", "recalled_count"} & set(self.measures) else {"criterion"}
        if self.counts_endings:
            unused |= {"start", "fresh", "by_glyph", "target", "crossing", "limit", "independent"}
        return unused

    def _setup_of(self, chosen: Chosen) -> Setup:
        name = chosen.get(NETWORK.name)
        return next((setup for setup in self.setups if setup.name == name), self.setups[0])


def is_network_option(name: str) -> bool:
    return name != NETWORK.name and name not in _OWN_SETTINGS
