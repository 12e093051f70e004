"""Drawing a theory into a figure, but only for the curves to which it applies."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hopfield_gui.core.language import tr
from hopfield_gui.experiments import theory
from hopfield_gui.experiments.captions import series_title
from hopfield_gui.experiments.case import Case
from hopfield_gui.experiments.figures import Figure, Theory
from hopfield_gui.experiments.measures import Measure
from hopfield_gui.experiments.plan import Plan

_SAMPLES = 80
_OF_MEMORY = ("recalled", "recalled_count", "overlap", "mean_overlap", "pixel_error")
_MOST_THEORIES = 8


def with_theory(figure: Figure, plan: Plan, measure: Measure) -> Figure:
    """The landmarks of capacity, and the one-step error."""
    marks, lines = _marks(figure, plan, measure), _error_lines(figure, plan, measure)
    if not (marks or lines):
        return figure
    highest = max([figure.y_range[1] if figure.placed else 0, *(y for line in lines for _, y in line.curve)])
    return replace(
        figure,
        marks=marks,
        theory=lines,
        y_range=(0, highest) if lines and highest else figure.y_range,
        note=tr("The marks and the theory are for Hebb's rule on random patterns that are half ink."),
    )


def _marks(figure: Figure, plan: Plan, measure: Measure) -> tuple[tuple[float, str], ...]:
    x, sizes = plan.sweep.vary[0].name, {case.size for case in plan.cases.values()}
    curves = map(plan.curve, range(len(plan.sweep.series)))
    if not (x == "load" or (x == "count" and len(sizes) == 1)) or not any(
        map(theory.has_textbook_capacity, curves)
    ):
        return ()
    if measure.name not in (*_OF_MEMORY, "one_step_error") or (
        measure.name == "one_step_error" and x != "load"
    ):
        return ()
    unit = 1 if x == "load" else min(sizes)
    landmarks = (
        (theory.CRITICAL_LOAD, tr("0.138 N, theory")),
        (0.15, tr("0.15 N, Hopfield's estimate")),
        (1.0, tr("N, the ceiling")),
    )
    # A mark far past the range would squeeze the curves into a corner.
    reach = max(figure.xs) / unit
    return tuple((load * unit, name) for load, name in landmarks if load <= (1 if load == 1 else 3) * reach)


def _error_lines(figure: Figure, plan: Plan, measure: Measure) -> tuple[Theory, ...]:
    found: dict[tuple[tuple[float, float], ...], tuple[int, bool]] = {}
    for series in range(len(plan.sweep.series)) if figure.xs else ():
        cases = plan.curve(series)
        if cases and all(theory.expected(measure, case) is not None for case in cases):
            found.setdefault(_error_curve(figure, plan, cases), (series, theory.keeps_diagonal(cases[0])))
    kinds = [diagonal for _, diagonal in found.values()]
    lines = []
    for curve, (series, diagonal) in found.items():
        title = tr("Theory: ½ erfc((N+P)/√(2NP))") if diagonal else tr("Theory: ½ erfc √(N/2P)")
        if kinds.count(diagonal) > 1:
            title = tr("Theory for {curve}", curve=series_title(plan.sweep, series))
        lines.append(Theory(title, curve, series))
    return tuple(lines) if len(lines) <= _MOST_THEORIES else ()


def _error_curve(figure: Figure, plan: Plan, cases: Sequence[Case]) -> tuple[tuple[float, float], ...]:
    name, first = plan.sweep.vary[0].name, cases[0]
    low, high = min(figure.xs), max(figure.xs)
    xs = np.geomspace(low, high, _SAMPLES) if low > 0 else np.linspace(low, high, _SAMPLES)
    loads = np.full(_SAMPLES, first.count / first.size)
    if name in ("load", "count"):
        loads = xs / (first.size if name == "count" else 1)
    elif name == "neurons" and not first.values["load"]:
        loads = first.count / xs
    errors = (theory.one_step_error(load, diagonal=theory.keeps_diagonal(first)) for load in loads.tolist())
    return tuple(zip(xs.tolist(), errors, strict=True))


def with_capacity_line(
    figure: Figure, plan: Plan, measure: Measure, along: str, groups: Sequence[Sequence[int]]
) -> Figure:
    """For the number of patterns at a limit, against N, when the trials start on a pattern."""
    sweep, values = plan.sweep, plan.values
    applies = any(theory.has_textbook_capacity(c for k in group for c in plan.curve(k)) for group in groups)
    clean = (values["noise"], values["hidden"], values["start"]) == (0, "none", "noisy")
    if (sweep.vary[0].name, along) != ("count", "neurons") or not (applies and clean):
        return figure
    if sweep.varied.keys() & {"noise", "hidden", "start", "criterion"}:
        return figure
    sizes = np.geomspace(min(figure.xs), max(figure.xs), _SAMPLES).tolist()
    if (measure.name, values["criterion"]) == ("recalled", "close"):
        title, counts = tr("0.138 N, theory"), [theory.CRITICAL_LOAD * size for size in sizes]
    elif measure.name in ("recalled", "stable", "all_stable"):
        every = measure.name == "all_stable" or (measure.name, values["limit"]) == ("stable", 1)
        title = tr("Theory for large N: {formula}", formula=f"N / ({4 if every else 2} ln N)")
        counts = [theory.error_free_capacity(size, all_patterns=every) for size in sizes]
    else:
        return figure
    line = Theory(title, tuple(zip(sizes, counts, strict=True)))
    return replace(figure, theory=(line,), y_range=(0, max(figure.y_range[1], *counts)))


def with_phase_line(figure: Figure, plan: Plan, up: str, series: Sequence[int]) -> Figure:
    """For a map of load and temperature, with neurons updated one at a time at a fixed temperature."""
    across, cases = plan.sweep.vary[0].name, [case for k in series for case in plan.curve(k)]
    if {across, up} not in ({"load", "temperature"}, {"count", "temperature"}):
        return figure
    if plan.sweep.measures[0] not in _OF_MEMORY or not theory.has_textbook_capacity(cases, cold=False):
        return figure
    options = cases[0].setup.values
    in_textbook_units = (options["temperature_unit"], options["scale"], options["energy"]) == (
        "energy",
        "1/N",
        "half",
    )
    if (options["schedule"], options["update"]) != ("fixed", "async"):
        return figure
    if not (options["temperature_unit"] == "relative" or in_textbook_units):
        return figure
    unit = cases[0].size if "count" in (across, up) else 1
    line = (
        (load * unit, heat) if up == "temperature" else (heat, load * unit)
        for load, heat in theory.phase_line()
    )
    return replace(
        figure, theory=(Theory(tr("Theory: where a large network's memories vanish"), tuple(line)),)
    )
