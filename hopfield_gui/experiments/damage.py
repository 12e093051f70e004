"""Recall against the share of weights cut. Every trial cuts connections of its own."""

from collections.abc import Iterator
from itertools import product

from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.progress import Progress
from hopfield_gui.experiments.figures import Figure, curves
from hopfield_gui.experiments.measures import recovery_figures, recovery_points, stable_points
from hopfield_gui.experiments.plan import Experiment, Plan
from hopfield_gui.experiments.results import Point, PointKey, Result
from hopfield_gui.experiments.trials import TrialRunner
from hopfield_gui.networks.building import check_damageable

# Cutting touches all N² weights, which costs about N times this many sweeps.
_SWEEPS_PER_NEURON = 0.02


def _recalls(plan: Plan) -> int:
    return len(plan.values["levels"]) * int(plan.values["trials"])


def _check(plan: Plan) -> None:
    check_damageable(plan.size)
    plan.check_load(plan.count, _recalls(plan), 1 + _SWEEPS_PER_NEURON * plan.size)


def _measure(plan: Plan, progress: Progress) -> Iterator[list[Point]]:
    runner = TrialRunner(plan, _recalls(plan), progress)
    yield stable_points(plan, runner)
    for cut, (series, setup) in product(plan.values["levels"], enumerate(plan.setups)):
        yield recovery_points(plan, runner, setup.with_options(cut=cut), PointKey(series, "recalled", cut))


def _figures(result: Result) -> list[Figure]:
    levels = result.plan.values["levels"]
    recall = curves(
        result,
        "recalled",
        tr("Recall against damage"),
        tr("Weights cut"),
        tr("Recalled"),
        levels,
        x_percent=True,
    )
    return recovery_figures(result, recall, tr("Overlap against damage"))


DAMAGE = Experiment(
    "damage",
    translatable("Damage"),
    translatable("How many of its connections can the network lose and still recall?"),
    "cut",
    _check,
    _measure,
    _figures,
    varies="cut",
)
