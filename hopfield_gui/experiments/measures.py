"""How well noisy glyphs come back under one setting, for the experiments that vary a network's option."""

from dataclasses import replace

from hopfield_gui.core.language import tr
from hopfield_gui.core.seeds import trial_seeds
from hopfield_gui.experiments.figures import Figure, curves, unstable_note
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.results import Point, PointKey, Result, mean_point, share_point
from hopfield_gui.experiments.trials import Trial, TrialRunner, kept_shelf, overlap, restores
from hopfield_gui.networks.setup import Setup


def recovery_points(plan: Plan, runner: TrialRunner, setup: Setup, place: PointKey) -> list[Point]:
    """The share recalled and the mean overlap. Each trial draws its glyph at random."""
    trials, hits, overlaps = [], [], []
    for seed in trial_seeds(plan.seed, plan.values["trials"]):
        index = seed % plan.count
        trials.append(Trial(kept_shelf(plan), setup, seed, index, plan.values["noise"]))
        trace = runner.run(trials[-1])
        hits.append(restores(trace, index, plan.values["criterion"]))
        overlaps.append(overlap(trace.state, trace.memory.patterns[index]))
    return [
        share_point(place, trials, hits),
        mean_point(place._replace(measure="overlap"), trials, overlaps, -1),
    ]


def stable_points(plan: Plan, runner: TrialRunner) -> list[Point]:
    """The share of the glyphs that each network holds when it is cold and whole. No chance is in it."""
    memories = (runner.trained(setup, plan.seed).memory for setup in plan.setups)
    shares = (float((~memory.unstable(memory.patterns).any(axis=1)).mean()) for memory in memories)
    return [Point(PointKey(series, "stable"), share, None, plan.count) for series, share in enumerate(shares)]


def recovery_figures(result: Result, recall: Figure, overlap_title: str) -> list[Figure]:
    """`recall`, with the reason if a curve starts low, and the overlap on the same x axis."""
    losing = (
        series
        for (row, series), point in recall.points.items()
        if row == 0 and point.value != 1 and (stable := result.at(series, "stable")) and stable.value != 1
    )
    return [
        replace(recall, note=unstable_note(result, losing)),
        _overlap_figure(result, recall, overlap_title),
    ]


def _overlap_figure(result: Result, recall: Figure, title: str) -> Figure:
    figure = curves(
        result, "overlap", title, recall.row_title, tr("Mean overlap"), recall.xs, x_percent=recall.x_percent
    )
    lowest = min([0, *((point.interval or (point.value or 0, 0))[0] for point in figure.points.values())])
    note = tr(
        "The overlap with the cue's glyph is 1 for the glyph itself, 0 for chance and −1 for its negative."
    )
    return replace(figure, percent=False, y_range=(lowest, 1), note=note)
