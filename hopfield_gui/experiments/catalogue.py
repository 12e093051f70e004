"""The functions that run an experiment or a sweep from Python and the command line."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.analysis.task import RecallTask, task_of
from hopfield_gui.core.errors import InputError, check_names
from hopfield_gui.core.glyphs import Glyphs, as_pixels
from hopfield_gui.core.parameters import Number, Options, Parameter, check_options
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.core.seeds import check_saved_seed, check_seed
from hopfield_gui.experiments.lab import ExperimentSettings
from hopfield_gui.experiments.measures import find_measure
from hopfield_gui.experiments.options import GLYPHS, NETWORK, PATTERNS, RANDOM, SETTINGS
from hopfield_gui.experiments.plan import Plan, make_plan
from hopfield_gui.experiments.presets import EXPERIMENTS, SOURCE, Preset, find_experiment
from hopfield_gui.experiments.results import Result, run_plan
from hopfield_gui.experiments.sweep import Sweep, Variable, variable_parameters
from hopfield_gui.experiments.typed_values import parse_levels, parse_numbers
from hopfield_gui.networks.catalogue import find_network
from hopfield_gui.networks.options import CONVENTIONS, ORDER, UPDATE
from hopfield_gui.networks.setup import Setup

Patterns = ArrayLike | Glyphs | None


def experiment(
    name: str,
    patterns: Patterns = None,
    network: str | Sequence[str] | None = None,
    seed: int = 0,
    *,
    progress: Progress = ignore_progress,
    **options: Any,
) -> Result:
    """Run a named experiment on `patterns`, or on random ones, with one network or several.

    `options` are the experiment's settings, and the options of any of the networks.
    """
    preset = find_experiment(name, EXPERIMENTS)
    networks = [find_network(each) for each in (preset.networks if network is None else _names(network))]
    theirs = [p for each in networks for p in each.parameters if p.name != preset.varies]
    check_options([*theirs, *preset.parameters], options)
    own = {key: options.pop(key) for key in preset.defaults if key in options}
    setups = [Setup(n.name, {key: options[key] for key in options if key in n.defaults}) for n in networks]
    return run_plan(preset_plan(preset, patterns, setups, own, seed), progress)


def sweep(
    measure: str | Sequence[str],
    vary: Mapping[str, Any],
    patterns: Patterns = None,
    network: str | Sequence[str] = NETWORK.default,
    seed: int = 0,
    *,
    progress: Progress = ignore_progress,
    **settings: Any,
) -> Result:
    """Measure one thing, or several, against the first setting in `vary`, for each value of the others.

    `vary` gives each setting's values as a sequence, or as text such as "10 to 100 by 10". For "patterns"
    it gives a dict of sets by name, in which None stands for random ones.
    `patterns` are the glyphs to store. With none, each trial draws fresh random ones.
    `network` is a name, or several to compare.
    `settings` are the fixed ones: those of the sweep, such as `neurons` and `trials`, and network options.
    """
    if not isinstance(vary, Mapping):
        raise InputError("Choose a setting to vary.")
    names = _names(vary.get(NETWORK.name, network))
    networks = [find_network(each) for each in names]
    conventions = (*CONVENTIONS, UPDATE, ORDER)  # A network that has no use for one goes without.
    own = {p.name: settings.pop(p.name) for p in SETTINGS if p.name in settings}
    check_options([*SETTINGS, *conventions, *(p for each in networks for p in each.parameters)], settings)
    setups = [Setup(n.name, {key: settings[key] for key in settings if key in n.defaults}) for n in networks]
    return run_plan(sweep_plan(_names(measure), vary, patterns, setups, {**own, "seed": seed}), progress)


def preset_plan(
    preset: Preset, patterns: Patterns, setups: Sequence[Setup], options: Options, seed: int
) -> Plan:
    """The patterns are random unless glyphs are given, and no setting goes unused."""
    if not setups:
        raise InputError("Choose at least one network.")
    stored = _as_task(patterns)
    options = {SOURCE.name: GLYPHS if stored else RANDOM, **options}
    names, seed = tuple(setup.name for setup in setups), check_saved_seed(check_seed(seed))
    settings = ExperimentSettings(preset.name, names, options, seed, tuple(setups))
    values = preset.defaults | dict(settings.options)
    _refuse_unused(p.name for p in preset.parameters if p.name in options and not p.relevant(values))
    return make_plan(settings.written_out(stored), {GLYPHS: stored} if stored else {})


def sweep_plan(
    measures: Sequence[str],
    vary: Mapping[str, Any],
    patterns: Patterns,
    setups: Sequence[Setup],
    options: Options,
) -> Plan:
    for measure in measures:
        find_measure(measure)
    vary, sets = dict(vary), {GLYPHS: _as_task(patterns)}
    if isinstance(compared := vary.get(PATTERNS.name), Mapping):
        sets |= {str(name): _as_task(each) for name, each in compared.items()}
        vary[PATTERNS.name] = [RANDOM if each is None else str(name) for name, each in compared.items()]
    if len(setups) > 1 and vary:
        vary.setdefault(NETWORK.name, [setup.name for setup in setups])
    parameters = variable_parameters(setup.name for setup in setups)
    check_names(vary, parameters)
    implied = {PATTERNS.name: GLYPHS if sets[GLYPHS] else RANDOM}
    if options.keys() & {"count", "load"}:
        implied["pick"] = "first"
    if "limit" in (*options, *vary):
        implied["crossing"] = "between"
    variables = tuple(Variable(name, _values(parameters[name], values)) for name, values in vary.items())
    asked = Sweep(tuple(measures), variables, tuple(setups), {**implied, **options})
    _refuse_unused(name for name in options if name in asked.options and name not in asked.in_effect)
    return make_plan(asked, {name: each for name, each in sets.items() if each})


def _values(parameter: Parameter, values: Any) -> tuple[Any, ...]:
    if not isinstance(values, str):
        return tuple(values) if np.iterable(values) else (values,)
    if not isinstance(parameter, Number):
        return tuple(listed_words(values))
    return parse_levels(values) if parameter.percent else parse_numbers(values, whole=parameter.kind is int)


def listed_words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def _names(given: Any) -> list[Any]:
    return list(dict.fromkeys(np.ravel(_values(NETWORK, given)).tolist()))


def _refuse_unused(names: Iterable[str]) -> None:
    for name in names:
        raise InputError("{name} has no effect with these patterns and settings.", name=name)


def _as_task(patterns: Patterns) -> RecallTask | None:
    if patterns is None or isinstance(patterns, Glyphs):
        return None if patterns is None else task_of(patterns)
    pixels = as_pixels(patterns)
    if pixels.ndim not in (2, 3):
        raise InputError("Patterns must have the shape (count, pixels) or (count, height, width).")
    return task_of(Glyphs(pixels[:, None] if pixels.ndim == 2 else pixels))
