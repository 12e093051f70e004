"""Where a curve crosses a limit: a capacity, or the most noise that is borne."""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.experiments.measures import Measure
from hopfield_gui.experiments.points import Point, mean_point

CROSSED = "crossing"
"""The measure of such a point. Its value lies on the x axis."""
_ROUNDING = 1e-9


class Reading(NamedTuple):
    point: Point
    values: NDArray[Any]
    """Of each trial."""
    limit: float

    @property
    def x(self) -> float:
        return cast(float, self.point.place.x)


def crossing_point(curve: Sequence[Reading], way: str, measure: Measure) -> Point:
    curve = sorted(curve, key=lambda reading: reading.x)
    sign = -1 if measure.is_failure else 1
    return {"between": _between, "last": _last, "each": _each}[way](curve, sign)


def _leading(passes: NDArray[np.bool_]) -> Any:
    """How many pass before the first that fails, along the first axis."""
    return np.logical_and.accumulate(passes).sum(axis=0)


def _at(reading: Reading, value: float | None, interval: tuple[float, float] | None = None) -> Point:
    point = reading.point
    return Point(point.place._replace(measure=CROSSED, x=None), value, interval, point.trials, point.examples)


def _last(curve: Sequence[Reading], sign: int) -> Point:
    """The highest x up to which every point passes. None if even the first fails."""
    passed = _leading(np.array([sign * ((r.point.value or 0) - r.limit) >= -_ROUNDING for r in curve]))
    last = curve[max(passed - 1, 0)]
    return _at(last, last.x if passed else None)


def _between(curve: Sequence[Reading], sign: int) -> Point:
    """By a straight line between the two points on either side. None if it never crosses.

    The interval is where the two ends of the points' own intervals cross.
    """
    xs = np.array([reading.x for reading in curve])
    ends = [(r.point.value or 0, *(r.point.interval or (r.point.value or 0,) * 2)) for r in curve]
    heights = np.array(ends, float) - [[reading.limit] for reading in curve]
    start = heights[0, 0]
    side = sign if abs(start) <= _ROUNDING else np.sign(start)
    value, *bounds = (_first_zero(xs, side * each) for each in heights.T)
    if value == inf:
        return _at(curve[-1], None)
    interval = (min(bounds), max(bounds)) if max(bounds) < inf and curve[0].point.interval else None
    return _at(curve[int(np.abs(xs - value).argmin())], value, interval)


def _first_zero(xs: NDArray[Any], heights: NDArray[Any]) -> float:
    k = int(_leading(heights >= -_ROUNDING))
    if k in (0, len(xs)):
        return inf if k else float(xs[0])
    return float(xs[k - 1] + (xs[k] - xs[k - 1]) * heights[k - 1] / (heights[k - 1] - heights[k]))


def _each(curve: Sequence[Reading], sign: int) -> Point:
    """The mean, over the trials, of the highest x up to which that one trial passes: 0 if there is none."""
    trials = min(len(reading.values) for reading in curve)
    passed = _leading(np.array([sign * (r.values[:trials] - r.limit) >= -_ROUNDING for r in curve]))
    reached = np.array([0, *(reading.x for reading in curve)], float)[passed]
    mean = mean_point(curve[0].point.place, (), reached, (min(0, curve[0].x), curve[-1].x))
    return _at(min(curve, key=lambda reading: abs(reading.x - (mean.value or 0))), mean.value, mean.interval)
