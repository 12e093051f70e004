"""Recall and one-step error against load. Every trial stores a fresh set of patterns."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import erfc, sqrt

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.numbers import number_text
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.seeds import trial_seeds
from hopfield_gui.experiments.figures import Figure, Theory
from hopfield_gui.experiments.measures import ONE_STEP_ERROR, RECALLED, read_trials
from hopfield_gui.experiments.plan import Draw, Experiment, Plan
from hopfield_gui.experiments.points import Point, PointKey
from hopfield_gui.experiments.results import Result
from hopfield_gui.experiments.series_figures import XAxis, curves
from hopfield_gui.experiments.trials import Trial, TrialRunner

MEASURES = (RECALLED, ONE_STEP_ERROR)
# Training on P patterns costs about as much as this many sweeps, times P×N.
_SWEEPS_PER_STORED_PIXEL = 2e-5


def one_step_error(load: float) -> float:
    """½ erfc(√(N / 2P)): the chance that Hebb's rule flips a pixel of a random stored pattern."""
    return erfc(sqrt(1 / (2 * load))) / 2 if load else 0.0


def pattern_counts(plan: Plan) -> list[int]:
    most = plan.count if plan.given else plan.values["max_load"] * plan.size
    points = plan.values["points"]
    return sorted({max(1, round(most * step / points)) for step in range(1, points + 1)})


def _check(plan: Plan) -> None:
    counts = pattern_counts(plan)
    if len(counts) < 2:
        raise InputError(
            "A curve needs at least two patterns. Store more glyphs, or raise the size or the load."
        )
    sweeps = 1 + _SWEEPS_PER_STORED_PIXEL * counts[-1] * plan.size
    plan.check_load(counts[-1], len(counts) * plan.values["trials"], sweeps)


def _measure(plan: Plan, progress: Progress) -> Iterator[list[Point]]:
    counts, each = pattern_counts(plan), plan.values["trials"]
    seeds = trial_seeds(plan.seed, len(counts) * each)
    runner = TrialRunner(plan, len(seeds), progress)
    networks = len(plan.setups)
    for step, count in enumerate(counts):
        # The networks take turns at each set of patterns, so that it is drawn only once.
        trials = [
            Trial(setup, seed, seed % count, plan.values["noise"], draw=Draw(count, seed))
            for seed, setup in product(seeds[step * each : (step + 1) * each], plan.setups)
        ]
        load, readings = count / plan.size, read_trials(runner, trials, MEASURES)
        for series, measure in product(range(networks), MEASURES):
            place = PointKey(series, measure.name, load)
            point = measure.point(place, trials[series::networks], readings[measure][series::networks])
            yield [replace(point, theory=one_step_error(load)) if measure is ONE_STEP_ERROR else point]


def _figures(result: Result) -> list[Figure]:
    plan = result.plan
    counts = pattern_counts(plan)
    loads = [count / plan.size for count in counts]
    axis = XAxis(tr("Load: patterns per neuron"), loads)
    rows = [f"{number_text(load)} ({count})" for load, count in zip(loads, counts, strict=True)]
    landmarks = (
        (0.138, tr("0.138 N, theory")),
        (0.15, tr("0.15 N, Hopfield's estimate")),
        (1.0, tr("N, the ceiling")),
    )
    # A mark far past the range would squeeze the curves into a corner.
    marks = [(load, name) for load, name in landmarks if load <= (loads[-1] if load == 1 else 3 * loads[-1])]
    note = tr("The marks and the theory are for Hebb's rule on random patterns that are half ink.")
    recall = curves(result, RECALLED, tr("Recall against load"), axis)
    error = curves(result, ONE_STEP_ERROR, tr("One-step error against load"), axis)
    theory = [(load, one_step_error(load)) for load in np.linspace(0, loads[-1], 60).tolist()]
    highest = max(
        [theory[-1][1], 0.001, *((p.interval or (0, p.value or 0))[1] for p in error.points.values())]
    )
    return [
        replace(recall, rows=tuple(rows), marks=tuple(marks), note=note),
        replace(
            error,
            rows=tuple(rows),
            marks=tuple(marks),
            note=note,
            theory=(Theory(tr("Theory: ½ erfc √(N/2P)"), tuple(theory), 0),),
            y_range=(0, highest),
        ),
    ]


CAPACITY = Experiment(
    "capacity",
    translatable("Capacity"),
    translatable("How many patterns can a network of N neurons hold?"),
    "load",
    _check,
    _measure,
    _figures,
)
