"""The named experiments. Each has a few options of its own, from which it writes out a sweep."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import translatable
from hopfield_gui.core.parameters import Choice, Number, Options, Parameter, defaults_of
from hopfield_gui.experiments import options as setting
from hopfield_gui.experiments.measures import ATTRACTORS, CONFUSION, UNHARMED
from hopfield_gui.experiments.options import GLYPHS, RANDOM, SETTINGS
from hopfield_gui.experiments.sweep import OWN, Sweep, Variable
from hopfield_gui.experiments.typed_values import parse_levels
from hopfield_gui.networks import options as option
from hopfield_gui.networks.catalogue import DEFAULT_NETWORK, NETWORKS
from hopfield_gui.networks.setup import Setup

_MAX_LEVELS = 101


@dataclass(frozen=True)
class Levels(Parameter):
    """Shares from 0 to 1, kept in rising order. They may be given as text."""

    def check(self, value: Any) -> tuple[float, ...]:
        value = parse_levels(value) if isinstance(value, str) else value
        try:
            shares = np.unique(np.asarray(value, float).clip(-1, 2).round(10))
        except (TypeError, ValueError):
            shares = np.array([np.nan])
        if not 1 <= len(shares) <= _MAX_LEVELS:
            raise InputError("Give from 1 to {limit} levels.", limit=_MAX_LEVELS)
        if not ((shares >= 0) & (shares <= 1)).all():
            raise InputError("Each level must be from 0% to 100% (as a share, from 0 to 1).")
        return tuple(shares.tolist())


@dataclass(frozen=True)
class _Outline:
    """What tells one preset's sweep from another's."""

    measures: tuple[str, ...]
    vary: tuple[Variable, ...] = ()
    settings: tuple[tuple[str, Any], ...] = ()


@dataclass(frozen=True)
class Preset:
    name: str
    title: str
    question: str
    parameters: tuple[Parameter, ...]
    outline: Callable[[Options, tuple[int, int]], _Outline]
    networks: tuple[str, ...] = ("projection", "hebb")
    """Those compared by default."""
    varies: str | None = None
    """The network option that it sets itself."""

    @property
    def defaults(self) -> dict[str, Any]:
        return defaults_of(self.parameters)

    def led_by(self, network: str) -> tuple[str, ...]:
        """Its networks with this one first, if it can take part.

        The default network leads the comparisons already, and joins no experiment that is Hebb's alone.
        """
        known = NETWORKS.get(network)
        if not known or (self.varies and self.varies not in known.defaults) or network == DEFAULT_NETWORK:
            return self.networks
        return tuple(dict.fromkeys((network, *self.networks)))

    def sweep(self, setups: Sequence[Setup], options: Options, seed: int, stored: tuple[int, int]) -> Sweep:
        """`stored` is the number of stored glyphs, and of the pixels in each."""
        values = self.defaults | dict(options)
        values |= {p.name: p.default for p in self.parameters if not p.relevant(values)}
        outline = self.outline(values, stored)
        vary = [*outline.vary, Variable("network", tuple(setup.name for setup in setups))]
        theirs: dict[str, Any] = {name: values[name] for name in ("update", "schedule") if name in values}
        if theirs.get("update") == "both":
            theirs["update"] = option.UPDATE.default
            if any("update" in setup.defaults for setup in setups):
                vary.append(Variable("update", tuple(option.UPDATE.choices)))
        if len(vary[-1].values) == 1:
            vary.pop()
        if self.varies:
            theirs[self.varies] = 0
        settings = {p.name: values[p.name] for p in SETTINGS if p.name in values}
        return Sweep(
            outline.measures,
            tuple(vary),
            tuple(s.with_options(**{k: v for k, v in theirs.items() if k in s.defaults}) for s in setups),
            {**settings, "patterns": values["source"], "seed": seed, **dict(outline.settings)},
            self.name,
        )


def _is_random(values: Options) -> bool:
    return bool(values["source"] == RANDOM)


SOURCE = Choice("source", setting.PATTERNS.title, setting.PATTERNS.help, GLYPHS, setting.PATTERNS.choices)
_RANDOM_SOURCE = replace(SOURCE, default=RANDOM)
_COUNT, _NEURONS, _INK, _FRESH = (
    replace(each, relevant=_is_random)
    for each in (setting.COUNT, setting.NEURONS, setting.INK_SHARE, setting.FRESH)
)
_PATTERNS = (SOURCE, _COUNT, _NEURONS, _INK)
_NOISE = replace(setting.NOISE, relevant=lambda values: values.get("start", "noisy") == "noisy")
_TRIALS_EACH = replace(
    setting.TRIALS,
    title=translatable("Trials per glyph"),
    help=translatable("Independent trials of each glyph. More of them narrow the confidence intervals."),
)
_UPDATE = replace(option.UPDATE, choices={**option.UPDATE.choices, "both": translatable("both ways")})
# These are seen only at the command line. The page shows the sweep that they make.
_POINTS = Number("points", "Points", "How many evenly spaced values are tried.", 15, 2, _MAX_LEVELS)
_NOISE_LEVELS = Levels(
    "levels",
    "Noise, %",
    "The shares of pixels to flip, such as 10, 20, 35.",
    (0.0, 0.1, 0.2, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0),
)
_CUT_LEVELS = Levels(
    "levels",
    "Weights cut, %",
    "The shares of connections to cut, such as 20, 50, 90.",
    (0.0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0),
)
_SURVIVAL = Number(
    "survival",
    "Pass mark",
    "A glyph survives a level if this share of its trials succeed, there and at every lower level.",
    0.9,
    0.01,
    1,
    percent=True,
)
_MAX_LOAD = Number(
    "max_load",
    "Highest load",
    "Patterns for each neuron at the end of the range. At 1 there are as many as neurons.",
    0.3,
    0.01,
    10,
    relevant=_is_random,
)
_HOTTEST = Number(
    "max_temperature",
    "Hottest",
    "The temperature at the end of the range. Memories melt near 1.",
    1.6,
    0.01,
    1e6,
)
_SCHEDULE = replace(option.SCHEDULE, relevant=lambda values: True)
_PHASE_TEMPERATURES = 12


def _noise(values: Options, stored: tuple[int, int]) -> _Outline:
    settings = ("by_glyph", True), ("crossing", "last"), ("limit", values["survival"])
    return _Outline(("recalled", "negative"), (Variable("noise", values["levels"]),), settings)


def _loads(values: Options, stored: tuple[int, int]) -> Variable:
    """Round loads where they can be had, one for each different number of patterns."""
    size = values["neurons"] if _is_random(values) else stored[1]
    most = values["max_load"] * size if _is_random(values) else stored[0]
    loads = {}
    for step in range(1, values["points"] + 1):
        count = max(1, round(most * step / values["points"]))
        load = round(values["max_load"] * step / values["points"], 10)
        loads[count] = load if _is_random(values) and max(1, round(load * size)) == count else count / size
    return Variable("load", tuple(loads.values()))


def _capacity(values: Options, stored: tuple[int, int]) -> _Outline:
    settings = ("pick", "random"), ("target", "any"), ("independent", True)
    return _Outline(("recalled", "one_step_error"), (_loads(values, stored),), settings)


def _temperature(values: Options, stored: tuple[int, int]) -> _Outline:
    xs = np.linspace(0, values["max_temperature"], values["points"]).round(10).tolist()
    measures = ("recalled", "mixture") if values["start"] == "mixture" else ("recalled", "overlap", UNHARMED)
    return _Outline(measures, (Variable("temperature", tuple(xs)),), (("target", "any"),))


def _damage(values: Options, stored: tuple[int, int]) -> _Outline:
    cuts = Variable("cut", values["levels"])
    return _Outline(("recalled", "overlap", UNHARMED), (cuts,), (("target", "any"),))


def _phase(values: Options, stored: tuple[int, int]) -> _Outline:
    steps = np.arange(1, _PHASE_TEMPERATURES + 1) / _PHASE_TEMPERATURES
    temperatures = Variable("temperature", tuple((values["max_temperature"] * steps).round(10).tolist()))
    return _Outline(("mean_overlap",), (_loads(values, stored), temperatures))


_PRESETS = (
    Preset(
        "noise",
        translatable("Noise"),
        translatable("How much noise can a glyph take and still be restored exactly?"),
        (
            *_PATTERNS,
            _FRESH,
            _NOISE_LEVELS,
            replace(_UPDATE, default="both"),
            replace(_TRIALS_EACH, default=10),
            _SURVIVAL,
        ),
        _noise,
    ),
    Preset(
        "capacity",
        translatable("Capacity"),
        translatable("How many patterns can a network of N neurons hold?"),
        (
            _RANDOM_SOURCE,
            replace(_NEURONS, default=256),
            _INK,
            _MAX_LOAD,
            _POINTS,
            _NOISE,
            _UPDATE,
            replace(setting.CRITERION, default="close"),
            setting.TRIALS,
        ),
        _capacity,
    ),
    Preset(
        ATTRACTORS,
        translatable("Attractors"),
        translatable("Where does the network end up when it starts from random pixels?"),
        (*_PATTERNS, _UPDATE, replace(setting.TRIALS, title=translatable("Random starts"), default=1000)),
        lambda values, stored: _Outline((ATTRACTORS,)),
    ),
    Preset(
        CONFUSION,
        translatable("Confusion"),
        translatable("Under heavy noise, which glyph is taken for which?"),
        (*_PATTERNS, replace(_NOISE, default=0.35), _UPDATE, _TRIALS_EACH),
        lambda values, stored: _Outline((CONFUSION,)),
        ("projection", "hamming"),
    ),
    Preset(
        "temperature",
        translatable("Temperature"),
        translatable("A little heat shakes the network out of false memories. How much is too much?"),
        (
            *_PATTERNS,
            _FRESH,
            setting.START,
            replace(_NOISE, default=0.2),
            _SCHEDULE,
            _HOTTEST,
            replace(_POINTS, default=9),
            _UPDATE,
            setting.CRITERION,
            replace(setting.TRIALS, default=40),
        ),
        _temperature,
        varies="temperature",
    ),
    Preset(
        "damage",
        translatable("Damage"),
        translatable("How many of its connections can the network lose and still recall?"),
        (
            *_PATTERNS,
            _FRESH,
            _CUT_LEVELS,
            replace(_NOISE, default=0.1),
            _UPDATE,
            setting.CRITERION,
            replace(setting.TRIALS, default=60),
        ),
        _damage,
        varies="cut",
    ),
    Preset(
        "phase",
        translatable("Phase diagram"),
        translatable("At which loads and temperatures does the network still hold a memory?"),
        (
            _RANDOM_SOURCE,
            replace(_NEURONS, default=256),
            replace(_MAX_LOAD, default=0.24),
            replace(_POINTS, default=12),
            replace(_HOTTEST, default=1.2),
            replace(_SCHEDULE, default="fixed"),
            replace(setting.TRIALS, default=8),
        ),
        _phase,
        ("hebb",),
        varies="temperature",
    ),
)
EXPERIMENTS = {preset.name: preset for preset in _PRESETS}
OWN_SWEEP = Preset(
    OWN,
    translatable("Your own"),
    translatable("Measure anything against any setting."),
    (_RANDOM_SOURCE,),
    lambda values, stored: _Outline(("stable",), (Variable("count", tuple(range(2, 41, 2))),)),
    ("hebb",),
)
PRESETS = {**EXPERIMENTS, OWN: OWN_SWEEP}
"""With the one that the page starts a sweep of the user's own from."""


def find_experiment(name: str, among: dict[str, Preset] = PRESETS) -> Preset:
    if not isinstance(name, str) or name not in among:
        raise InputError(
            "There is no experiment {name}. The experiments are: {names}.",
            name=name,
            names=", ".join(EXPERIMENTS),
        )
    return among[name]
