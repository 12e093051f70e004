"""How well noisy glyphs come back as one option of the networks varies: the temperature, or the damage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.seeds import trial_seeds
from hopfield_gui.experiments.figures import Figure
from hopfield_gui.experiments.measures import OVERLAP, RECALLED, measure_points
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.points import Point, PointKey
from hopfield_gui.experiments.results import Result
from hopfield_gui.experiments.series_figures import XAxis, curves, unstable_note
from hopfield_gui.experiments.trials import Trial, TrialRunner
from hopfield_gui.networks.setup import Setup

MEASURES = (RECALLED, OVERLAP)


def varied_setups(plan: Plan, xs: Sequence[float]) -> Iterator[tuple[float, int, Setup]]:
    """Each value of the option that the experiment varies, with each series and its setup there."""
    for x, (series, setup) in product(xs, enumerate(plan.setups)):
        yield x, series, setup.with_options(**{str(plan.experiment.varies): x})


def noisy_points(plan: Plan, xs: Sequence[float], progress: Progress) -> Iterator[list[Point]]:
    """Each trial draws its glyph at random."""
    seeds = trial_seeds(plan.seed, plan.values["trials"])
    runner = TrialRunner(plan, len(xs) * len(seeds), progress)
    yield [_stable_point(runner, series) for series in range(len(plan.setups))]
    for x, series, setup in varied_setups(plan, xs):
        trials = [Trial(setup, seed, seed % plan.count, plan.values["noise"]) for seed in seeds]
        yield measure_points(runner, trials, MEASURES, series, x)


def _stable_point(runner: TrialRunner, series: int) -> Point:
    """The share of the glyphs that a network holds when it is cold and whole. No chance is in it."""
    plan = runner.plan
    stable = runner.trained(plan.setups[series], plan.seed).flip_counts.count(0)
    return Point(PointKey(series, "stable"), stable / plan.count, None, plan.count)


def noisy_figures(result: Result, axis: XAxis, recall_title: str, overlap_title: str) -> list[Figure]:
    """The recall, with the reason if a curve starts low, and the overlap."""
    recall, overlap = (
        curves(result, RECALLED, recall_title, axis),
        curves(result, OVERLAP, overlap_title, axis),
    )
    losing = (
        series
        for (row, series), point in recall.points.items()
        if row == 0 and point.value != 1 and (stable := result.at(series, "stable")) and stable.value != 1
    )
    lowest = min([0, *((point.interval or (point.value or 0, 0))[0] for point in overlap.points.values())])
    note = tr(
        "The overlap with the cue's glyph is 1 for the glyph itself, 0 for chance and −1 for its negative."
    )
    return [
        replace(recall, note=unstable_note(result, losing)),
        replace(overlap, percent=False, y_range=(lowest, 1), note=note),
    ]
