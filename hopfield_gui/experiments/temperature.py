"""Recall against temperature, from noisy glyphs or from a mixture in which plain recall stays."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from hopfield_gui.analysis.false_memories import find_false_memory
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.phrases import listed
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.seeds import trial_seeds
from hopfield_gui.experiments.figures import Figure
from hopfield_gui.experiments.measures import ESCAPED, MIXTURE, measure_points
from hopfield_gui.experiments.plan import Experiment, Plan
from hopfield_gui.experiments.points import Point
from hopfield_gui.experiments.results import Result
from hopfield_gui.experiments.series_figures import XAxis, curves
from hopfield_gui.experiments.trials import Trial, TrialRunner
from hopfield_gui.experiments.varied_option import noisy_figures, noisy_points, varied_setups
from hopfield_gui.networks.dynamics import MAX_HOT_STEPS
from hopfield_gui.networks.setup import Setup
from hopfield_gui.networks.verdict import Kind


def _temperatures(plan: Plan) -> list[float]:
    return np.linspace(0, plan.values["max_temperature"], plan.values["points"]).round(10).tolist()


def _check(plan: Plan) -> None:
    if plan.values["start"] == "mixture" and plan.count < 3:
        raise InputError("A mixture needs at least three stored patterns.")
    sweeps = max(setup.values["hot_sweeps"] for setup in plan.setups)
    if sweeps * plan.size > MAX_HOT_STEPS:
        raise InputError("This grid allows at most {limit} hot sweeps.", limit=MAX_HOT_STEPS // plan.size)
    plan.check_load(plan.count, plan.values["points"] * plan.values["trials"], max(sweeps / 10, 1))


def _measure(plan: Plan, progress: Progress) -> Iterator[list[Point]]:
    points = _escape_points if plan.values["start"] == "mixture" else noisy_points
    return points(plan, _temperatures(plan), progress)


def _escape_points(plan: Plan, xs: Sequence[float], progress: Progress) -> Iterator[list[Point]]:
    seeds = trial_seeds(plan.seed, plan.values["trials"])
    runner = TrialRunner(plan, len(xs) * len(seeds), progress)
    mixtures = [_mixture(plan, runner, setup) for setup in plan.setups]
    for x, series, setup in varied_setups(plan, xs):
        trials = [Trial(setup, seed, state=mixtures[series]) for seed in seeds]
        yield measure_points(runner, trials, (ESCAPED, MIXTURE), series, x)


def _mixture(plan: Plan, runner: TrialRunner, setup: Setup) -> Pixels:
    """A stable mixture if one is found, or else the majority of the first three patterns."""
    memory = runner.trained(setup, plan.seed).memory
    if found := find_false_memory(memory, setup, Kind.MIXTURE, plan.seed, runner.keep_alive):
        return setup.recall(memory, found[0], plan.seed).state
    return (memory.patterns[:3].sum(axis=0) >= 2).reshape(plan.shape)


def _figures(result: Result) -> list[Figure]:
    plan = result.plan
    x_title = tr("Starting temperature") if plan.values["schedule"] == "annealing" else tr("Temperature")
    axis = XAxis(x_title, _temperatures(plan))
    if plan.values["start"] == "noisy":
        return noisy_figures(
            result, axis, tr("Recall against temperature"), tr("Overlap against temperature")
        )
    escaped = curves(result, ESCAPED, tr("Escape from a mixture"), axis)
    stayed = curves(result, MIXTURE, tr("Staying in a mixture"), axis)
    note = tr("Temperature 0 is plain recall, which stays in the mixture.")
    if unstable := [
        stayed.columns[c].title for (r, c), point in stayed.points.items() if r == 0 and point.value != 1
    ]:
        note = tr(
            "No stable mixture was found for {networks}, so even plain recall can leave the start.",
            networks=listed(unstable),
        )
    return [replace(escaped, note=note), replace(stayed, note=note)]


TEMPERATURE = Experiment(
    "temperature",
    translatable("Temperature"),
    translatable("A little heat shakes the network out of false memories. How much is too much?"),
    "temperature",
    _check,
    _measure,
    _figures,
    varies="temperature",
)
