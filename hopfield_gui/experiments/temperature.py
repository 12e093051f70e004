"""Recall against temperature, from noisy glyphs or from a mixture in which plain recall stays."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from hopfield_gui.analysis.false_memories import find_false_memory
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.phrases import listed
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.seeds import trial_seeds
from hopfield_gui.experiments.figures import Figure, curves
from hopfield_gui.experiments.measures import recovery_figures, recovery_points, stable_points
from hopfield_gui.experiments.plan import Experiment, Plan
from hopfield_gui.experiments.results import Point, PointKey, Result, share_point
from hopfield_gui.experiments.trials import Trial, TrialRunner, kept_shelf, restores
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
    runner = TrialRunner(plan, plan.values["points"] * plan.values["trials"], progress)
    from_mixture = plan.values["start"] == "mixture"
    mixtures = [_mixture(plan, runner, setup) for setup in plan.setups if from_mixture]
    if not from_mixture:
        yield stable_points(plan, runner)
    for temperature, (series, cold) in product(_temperatures(plan), enumerate(plan.setups)):
        setup, place = cold.with_options(temperature=temperature), PointKey(series, "recalled", temperature)
        if from_mixture:
            yield _escape_points(plan, runner, setup, place, mixtures[series])
        else:
            yield recovery_points(plan, runner, setup, place)


def _mixture(plan: Plan, runner: TrialRunner, setup: Setup) -> Pixels:
    """A stable mixture if one is found, or else the majority of the first three patterns."""
    memory = runner.trained(setup, plan.seed).memory
    if found := find_false_memory(memory, setup, Kind.MIXTURE, plan.seed, runner.keep_alive):
        return setup.recall(memory, found[0], plan.seed).state
    return (memory.patterns[:3].sum(axis=0) >= 2).reshape(plan.shape)


def _escape_points(
    plan: Plan, runner: TrialRunner, setup: Setup, place: PointKey, mixture: Pixels
) -> list[Point]:
    seeds = trial_seeds(plan.seed, plan.values["trials"])
    trials = [Trial(kept_shelf(plan), setup, seed, mixture) for seed in seeds]
    escaped, stayed = [], []
    for trace in map(runner.run, trials):
        nearest = int(trace.memory.overlaps(trace.state).argmax())
        stayed.append(trace.verdict.kind == Kind.MIXTURE)
        escaped.append(not stayed[-1] and restores(trace, nearest, plan.values["criterion"]))
    return [
        share_point(place, trials, escaped),
        share_point(place._replace(measure="mixture"), trials, stayed),
    ]


def _figures(result: Result) -> list[Figure]:
    plan, xs = result.plan, _temperatures(result.plan)
    x_title = tr("Starting temperature") if plan.values["schedule"] == "annealing" else tr("Temperature")
    if plan.values["start"] == "noisy":
        recall = curves(result, "recalled", tr("Recall against temperature"), x_title, tr("Recalled"), xs)
        return recovery_figures(result, recall, tr("Overlap against temperature"))
    escaped = curves(
        result, "recalled", tr("Escape from a mixture"), x_title, tr("Reached a stored glyph"), xs
    )
    stayed = curves(result, "mixture", tr("Staying in a mixture"), x_title, tr("Ended in a mixture"), xs)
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
