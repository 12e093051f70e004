"""Refusing at once a plan that cannot run, or that would take hours."""

from typing import TYPE_CHECKING

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import check_size
from hopfield_gui.core.language import tr
from hopfield_gui.core.parameters import Number, check_options
from hopfield_gui.experiments.case import Case
from hopfield_gui.experiments.measures import CONFUSION
from hopfield_gui.experiments.sweep import Sweep, is_network_option
from hopfield_gui.networks.building import check_damageable, is_altered
from hopfield_gui.networks.dynamics import MAX_HOT_STEPS

if TYPE_CHECKING:
    from hopfield_gui.experiments.plan import Plan

MAX_RECALLS = 2_000_000
MAX_WORK = 2 * 10**9
"""In neuron updates, counting one sweep for a recall: roughly an hour."""
MAX_LABELS, MAX_CONFUSED_LABELS = 500, 200
MAX_RESULTS = 200_000
# Training on P patterns costs about as much as this many sweeps, times P×N.
_SWEEPS_PER_STORED_PIXEL = 2e-5
# Cutting touches all N² weights, which costs about N times this many sweeps.
_CUTTING_SWEEPS_PER_NEURON = 0.02
_HOT_SWEEPS_IN_A_RECALL = 10


def check_plan(plan: "Plan") -> None:
    sweep = plan.sweep
    _check_variables(sweep)
    if len(plan.cases) < len(sweep.series) * len(sweep.xs):
        _check_counts(plan)
    if plan.name == "capacity" and len(sweep.xs) < 2 and "load" in sweep.varied:
        raise InputError(
            "A curve needs at least two patterns. Store more glyphs, or raise the size or the load."
        )
    cases = plan.cases.values()
    if sweep.counts_endings and any(case.draws for case in cases):
        raise InputError("This experiment looks at one memory. Store all the glyphs, or the first few.")
    for case in cases:
        _check_case(case)
    recalls = sum(case.trial_count for case in cases)
    work = sum(case.trial_count * case.size * _sweeps_each(case) for case in cases)
    if recalls > (limit := int(min(MAX_RECALLS, recalls * MAX_WORK / work))):
        raise InputError(
            "That makes {count} recalls, and the limit at this size is {limit}. Use fewer trials.",
            count=recalls,
            limit=limit,
        )
    labels = max(len(plan.labels(series)) for series in range(len(sweep.series)))
    most = MAX_CONFUSED_LABELS if sweep.measures == (CONFUSION,) else MAX_LABELS
    if labels > (most := min(most, MAX_RESULTS // len(cases))):
        raise InputError(
            "This experiment lists at most {limit} different labels, and here are {count}.",
            limit=most,
            count=labels,
        )


def _check_variables(sweep: Sweep) -> None:
    x = sweep.x
    for setup in sweep.setups if x and is_network_option(x.name) else ():
        if x and x.name not in setup.defaults:
            raise InputError(
                "“{network}” has no option “{setting}”. Choose another network.",
                network=tr(setup.network.title),
                setting=tr(sweep.parameters[x.name].title),
            )
    for name in sweep.varied:
        if name not in sweep.in_effect:
            raise InputError(
                "“{setting}” has no effect with these patterns and settings, so it cannot be varied.",
                setting=tr(sweep.parameters[name].title),
            )
    if x and sweep.values["crossing"] != "none" and not is_numeric(sweep, x.name):
        raise InputError("A curve can cross a limit only if there are numbers on its x axis.")


def is_numeric(sweep: Sweep, name: str) -> bool:
    plain = all(isinstance(value, int | float) for value in sweep.varied[name])
    return plain and isinstance(sweep.parameters[name], Number)


def _check_counts(plan: "Plan") -> None:
    """Where sets are compared, the curve of a small one just ends early."""
    sweep = plan.sweep
    if plan.cases and len(sweep.varied.get("patterns", ())) > 1:
        return
    every = (plan.case(s, step) for s in range(len(sweep.series)) for step in range(len(sweep.xs)))
    case = next(case for case in every if not case.is_possible)
    assert case.given
    raise InputError(
        "{count} patterns are asked for, but the set has only {stored}.",
        count=case.count,
        stored=len(case.given.entries),
    )


def _check_case(case: Case) -> None:
    network, count = case.setup.network, case.count + case.extra
    check_size(count, case.size)
    if not network.fits(count, case.size):
        raise InputError(
            "“{network}” takes at most {limit} patterns of this size, and here are {count}.",
            network=tr(network.title),
            limit=network.most_glyphs(case.size),
            count=count,
        )
    if case.given:
        check_options(case.given.kind.damages, case.damages)
    if case.values["start"] == "mixture" and case.count < 3:
        raise InputError("A mixture needs at least three stored patterns.")
    if is_altered(case.setup.values):
        check_damageable(case.size)
    if _hot_sweeps(case) * case.size > MAX_HOT_STEPS:
        raise InputError("This grid allows at most {limit} hot sweeps.", limit=MAX_HOT_STEPS // case.size)


def _hot_sweeps(case: Case) -> int:
    values = case.setup.values
    return int(values["hot_sweeps"]) if values.get("temperature") else 0


def _sweeps_each(case: Case) -> float:
    training = _SWEEPS_PER_STORED_PIXEL * (case.count + case.extra) * case.size * case.draws
    cutting = _CUTTING_SWEEPS_PER_NEURON * case.size * case.setup.is_damaged
    return max(1, _hot_sweeps(case) / _HOT_SWEEPS_IN_A_RECALL) + training + cutting
