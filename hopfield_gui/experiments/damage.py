"""Recall against the share of weights cut. Every trial cuts connections of its own."""

from collections.abc import Iterator

from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.progress import Progress
from hopfield_gui.experiments.figures import Figure
from hopfield_gui.experiments.plan import Experiment, Plan
from hopfield_gui.experiments.points import Point
from hopfield_gui.experiments.results import Result
from hopfield_gui.experiments.series_figures import XAxis
from hopfield_gui.experiments.varied_option import noisy_figures, noisy_points
from hopfield_gui.networks.building import check_damageable

# Cutting touches all N² weights, which costs about N times this many sweeps.
_SWEEPS_PER_NEURON = 0.02


def _check(plan: Plan) -> None:
    check_damageable(plan.size)
    recalls = len(plan.values["levels"]) * plan.values["trials"]
    plan.check_load(plan.count, recalls, 1 + _SWEEPS_PER_NEURON * plan.size)


def _measure(plan: Plan, progress: Progress) -> Iterator[list[Point]]:
    return noisy_points(plan, plan.values["levels"], progress)


def _figures(result: Result) -> list[Figure]:
    axis = XAxis(tr("Weights cut"), result.plan.values["levels"], percent=True)
    return noisy_figures(result, axis, tr("Recall against damage"), tr("Overlap against damage"))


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
