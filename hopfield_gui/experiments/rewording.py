"""Changing one word of a sweep's sentence, so that the rest still makes sense."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from hopfield_gui.analysis.task import RecallTask
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.parameters import Choice, Number, Parameter, Switch
from hopfield_gui.experiments.lab import Lab
from hopfield_gui.experiments.options import DAMAGES, GLYPHS, NETWORK, PATTERNS, TRIALS, Setting
from hopfield_gui.experiments.sweep import OWN, Sweep, Variable, variable_parameters
from hopfield_gui.experiments.typed_values import parse_numbers

# Where to begin, on the x axis and as a series. A setting that is not here begins around its present value.
_FIRST_VALUES = {
    "count": ("2 to 40 by 2", "5, 10, 20"),
    "random_memories": ("0 to 50 by 5", "0, 10, 20"),
    "load": ("0.02 to 0.3 by 0.02", "0.05, 0.1, 0.15"),
    "neurons": ("25 to 400 times 2", "50 to 400 times 2"),
    "noise": ("0 to 0.5 by 0.05", "0, 0.1, 0.2"),
    "ink_share": ("0.1 to 0.9 by 0.1", "0.1, 0.3, 0.5"),
    "likeness": ("0 to 0.5 by 0.05", "0, 0.1, 0.2"),
    "temperature": ("0 to 1.6 by 0.2", "0, 0.3, 0.6"),
    "max_sweeps": ("1 to 10", "1, 100"),
}
_STEPS = (10, 3)
_PRESET_ONLY = ("by_glyph", "crossing", "limit", "independent", "target")


def offered_variables(sweep: Sweep) -> dict[str, Parameter]:
    """Those whose values can be ticked or typed as numbers."""
    every = variable_parameters(setup.name for setup in sweep.setups)
    return {name: each for name, each in every.items() if isinstance(each, Number | Choice | Switch)}


def foreign_damages(lab: Lab, stored: RecallTask) -> set[str]:
    """Those that no set of glyphs at hand can suffer."""
    kinds = (each.kind for each in lab.glyph_sets(stored).values())
    return {each.name for each in DAMAGES} - {each.name for kind in kinds for each in kind.damages}


def with_measure(sweep: Sweep, name: str) -> Sweep:
    return sweep if name == sweep.measures[0] else replace(_as_own(sweep), measures=(name,))


def with_values(sweep: Sweep, place: int, values: tuple[Setting, ...]) -> Sweep:
    vary = list(sweep.vary)
    vary[place] = replace(vary[place], values=values)
    return replace(sweep, vary=tuple(vary))


def with_variable(sweep: Sweep, place: int, name: str, stored: int) -> Sweep:
    """An empty name takes the variable away, and one in use changes places. `stored` counts the glyphs."""
    vary, names = list(sweep.vary), list(sweep.varied)
    on_axis = sweep.x is not None and place == 0
    if name in names:
        other = names.index(name)
        if place < len(vary):
            vary[place], vary[other] = vary[other], vary[place]
    elif name:
        vary[place : place + 1] = [Variable(name, _first_values(sweep, name, stored, on_axis=on_axis))]
    else:
        del vary[place : place + 1]
    changed = replace(sweep, vary=tuple(vary))
    return changed if changed.x == sweep.x else _as_own(changed)


def with_patterns(sweep: Sweep, name: str, glyphs: RecallTask | None) -> Sweep:
    """A curve over more patterns than the set has becomes one over all that it has."""
    sweep, x = sweep.with_setting(PATTERNS.name, name), sweep.x
    if not (glyphs and glyphs.stored and x and x.name in ("count", "load")):
        return sweep
    stored, unit = len(glyphs.stored), glyphs.cue.drawing.size if x.name == "load" else 1
    if max(cast(Sequence[float], x.values)) * unit <= stored:
        return sweep
    return replace(sweep, vary=(Variable("count", _counts_up_to(stored, 3 * _STEPS[0])), *sweep.each))


def _counts_up_to(stored: int, most: int) -> tuple[int, ...]:
    return tuple(range(1, stored + 1, -(-stored // most)))


def _as_own(sweep: Sweep) -> Sweep:
    """A preset is what its name says, so another question is the user's own, without the preset's extras."""
    if sweep.name == OWN:
        return sweep
    options = {name: value for name, value in sweep.options.items() if name not in _PRESET_ONLY}
    if sweep.values["by_glyph"]:
        options[TRIALS.name] = max(sweep.values[TRIALS.name], TRIALS.default)
    return replace(sweep, measures=sweep.measures[:1], options=options, name=OWN)


def _first_values(sweep: Sweep, name: str, stored: int, *, on_axis: bool) -> tuple[Setting, ...]:
    parameter = sweep.parameters[name]
    if parameter is NETWORK:
        return tuple(dict.fromkeys([sweep.setups[0].name, "hebb", "projection"]))
    if not isinstance(parameter, Number):
        return tuple(parameter.choices) if isinstance(parameter, Choice) else (True, False)
    if name == "count" and sweep.values["patterns"] == GLYPHS and stored:
        return _counts_up_to(stored, 3 * _STEPS[0] if on_axis else _STEPS[1])
    if name in _FIRST_VALUES:
        return parse_numbers(_FIRST_VALUES[name][not on_axis])
    present = {**sweep.setups[0].values, **sweep.values}.get(name, parameter.default)
    start = present if isinstance(present, int | float) else parameter.default
    steps = range(_STEPS[not on_axis])
    rising = [round(start + k * parameter.step, 10) for k in steps]
    values = []
    for value in (
        rising if rising[-1] <= parameter.high else [round(start - k * parameter.step, 10) for k in steps]
    ):
        with suppress(InputError):
            values.append(parameter.check(value))
    return tuple(values)
