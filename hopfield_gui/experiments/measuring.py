"""Going through the points of a sweep, and turning the readings of their trials into numbers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.progress import Progress
from hopfield_gui.experiments.case import Case
from hopfield_gui.experiments.crossing import Reading, crossing_point
from hopfield_gui.experiments.measures import MEASURES, UNHARMED, Measure, Needs, Reader
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.points import Point, PointKey, Trial, mean_point, share_point
from hopfield_gui.experiments.runner import TrialRunner
from hopfield_gui.experiments.theory import expected
from hopfield_gui.experiments.together import FastRunner

_TRIALS_AT_ONCE = 256
_PIXELS_AT_ONCE = 4_000_000


def measures_of(plan: Plan) -> list[Measure]:
    return [MEASURES[name] for name in plan.sweep.measures if name in MEASURES]


def measure_sweep(plan: Plan, progress: Progress) -> Iterator[list[Point]]:
    plain = TrialRunner(plan, progress)
    fast, measures = FastRunner(plain), measures_of(plan)
    curves: dict[tuple[int, str | None], list[Reading]] = defaultdict(list)
    if UNHARMED in plan.sweep.measures:
        yield list(_unharmed_points(plan, progress))
    for case in plan.cases.values():
        trials = case.trials()
        readings = _read(plain, fast, case, trials, measures)
        points = []
        for measure in measures:
            # Results by glyph are of the first measure, which is the one asked about.
            for glyph, own, values in _groups(case, trials, measure, readings, measure is measures[0]):
                point = _point(PointKey(case.series, measure.name, case.x, glyph), own, values, measure)
                if measure.needs == Needs.STABILITY and not (case.draws or case.setup.is_seeded):
                    point = replace(point, interval=None)  # No chance is in it.
                if not case.given:
                    point = replace(point, alike=())  # One random pattern is as good an example as another.
                points.append(point if glyph is not None else replace(point, theory=expected(measure, case)))
                if measure is measures[0] and plan.values["crossing"] != "none":
                    curves[case.series, glyph].append(Reading(point, values, case.values["limit"]))
        yield points
    yield [crossing_point(curve, plan.values["crossing"], measures[0]) for curve in curves.values()]


def _read(
    plain: TrialRunner, fast: FastRunner, case: Case, trials: Sequence[Trial], measures: Sequence[Measure]
) -> dict[Reader, NDArray[Any]]:
    """Run each trial once, and give every reader's readings."""
    needs = reduce(or_, (measure.needs for measure in measures))
    readers = [measure.read for measure in measures]
    if case.by_glyph and measures[0].read_glyph:
        readers.append(measures[0].read_glyph)
    most = int(np.clip(_PIXELS_AT_ONCE // ((case.count + case.extra) * case.size), 1, _TRIALS_AT_ONCE))
    parts = []
    for numbers in np.array_split(np.arange(len(trials)), -(-len(trials) // most)):
        some = trials[numbers[0] : numbers[-1] + 1]
        outcomes = fast.outcomes(case, some, needs) or plain.outcomes(case, some, needs)
        parts.append([read(outcomes) for read in readers])
    return dict(zip(readers, map(np.concatenate, zip(*parts, strict=True)), strict=True))


def _groups(
    case: Case, trials: list[Trial], measure: Measure, readings: dict[Reader, NDArray[Any]], apart: bool
) -> Iterator[tuple[str | None, list[Trial], NDArray[Any]]]:
    """All the trials together, and then those of each label."""
    yield None, trials, readings[measure.read]
    if apart and case.by_glyph and measure.is_by_glyph:
        for label, numbers in numbers_by_label(case, trials).items():
            yield label, [trials[k] for k in numbers], readings[measure.read_glyph or measure.read][numbers]


def numbers_by_label(case: Case, trials: Sequence[Trial]) -> dict[str, list[int]]:
    numbers = defaultdict(list)
    for number, trial in enumerate(trials):
        numbers[case.labels[trial.pattern or 0]].append(number)
    return numbers


def _point(place: PointKey, trials: Sequence[Trial], values: NDArray[Any], measure: Measure) -> Point:
    if values.dtype == bool:
        return share_point(place, trials, values.tolist())
    return mean_point(place, trials, values, measure.bounds)


def _unharmed_points(plan: Plan, progress: Progress) -> Iterator[Point]:
    """The share of the patterns that each series holds when it is cold and whole."""
    plain, stable = TrialRunner(plan, lambda share: progress(0)), MEASURES["stable"]
    assert plan.sweep.x
    name = plan.sweep.x.name
    for series in range(len(plan.sweep.series)):
        for case in plan.curve(series)[:1]:
            if name in ("temperature", "cut"):
                case = replace(case, asked=case.asked.with_options(**{name: 0}))
            trials = case.trials()[: None if case.draws else 1]
            values = _read(plain, FastRunner(plain), case, trials, [stable])[stable.read]
            point = mean_point(PointKey(series, stable.name), trials, values, stable.bounds)
            yield replace(point, examples=(), trials=point.trials if case.draws else case.count)
