"""Measured points with their 95% confidence intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.glyphs import ComparedByValue, Pixels
from hopfield_gui.experiments.options import Setting
from hopfield_gui.networks.verdict import Kind

if TYPE_CHECKING:
    from hopfield_gui.analysis.task import RecallTask
    from hopfield_gui.experiments.plan import Plan

_Z = 1.959964
_MOST_ALIKE = 7

Amount = int | float
"""So that a whole number is read back from a file as a whole number."""


class Trial(NamedTuple):
    """With its plan, all that is needed to run it again."""

    series: int
    step: int
    """Along the x axis."""
    seed: int
    """Of the noise, the order of updates, and any damage, random start or fresh patterns."""
    pattern: int | None = None
    """The one that its cue is made from."""

    def task(self, plan: "Plan") -> "RecallTask":
        """The Recall page repeats it flip for flip."""
        return plan.case(self.series, self.step).task(self)


class PointKey(NamedTuple):
    series: int
    """An index into the sweep's series."""
    measure: str
    x: Setting | None = None
    glyph: str | None = None
    """None for all glyphs together."""


@dataclass(frozen=True, eq=False)
class Point(ComparedByValue):
    place: PointKey
    value: Amount | None
    interval: tuple[Amount, Amount] | None
    trials: int
    examples: tuple[Trial, ...] = ()
    """A typical one of its trials, then one that ended the other way if any did."""
    picture: Pixels | None = None
    ending: tuple[Kind, str | None] | None = None
    """What the picture is, and the label if it is a stored glyph or a negative."""
    theory: float | None = None
    alike: tuple[Trial, ...] = ()
    """A few trials as typical as the first example, each from another stored pattern."""


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share. It stays honest at 0 and 1, where ±2σ has no width."""
    middle = (hits + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    return middle - half if hits else 0.0, middle + half if hits < trials else 1.0


def count_point(place: PointKey, example: Trial | None, count: int, trials: int) -> Point:
    """The share of trials with one of many endings. Its example has that ending."""
    return Point(place, count / trials, wilson(count, trials), trials, (example,) if example else ())


def share_point(place: PointKey, trials: Sequence[Trial], hits: list[bool]) -> Point:
    count = sum(hits)
    usual = 2 * count >= len(hits)
    examples = tuple(trials[hits.index(way)] for way in (usual, not usual) if way in hits)
    alike = {
        trial.pattern: trial
        for trial, hit in zip(trials, hits, strict=True)
        if hit == usual and trial.pattern is not None
    }
    others = tuple(alike.values())[:_MOST_ALIKE] if len(alike) > 1 else ()
    return Point(place, count / len(hits), wilson(count, len(hits)), len(hits), examples, alike=others)


def mean_point(
    place: PointKey, trials: Sequence[Trial], values: NDArray[Any], bounds: tuple[float, float]
) -> Point:
    """The mean with Student's interval, cut to the `bounds`."""
    from scipy.special import stdtrit

    mean, count, interval = float(values.mean()), len(values), None
    if count > 1:
        half = float(stdtrit(count - 1, 0.975) * values.std(ddof=1)) / sqrt(count)
        interval = max(mean - half, bounds[0]), min(mean + half, bounds[1])
    distances = np.abs(values - mean)
    typical_and_odd = dict.fromkeys([int(distances.argmin()), int(distances.argmax())])
    return Point(place, mean, interval, count, tuple(trials[k] for k in typical_and_odd if trials))
