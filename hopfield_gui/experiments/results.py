"""Measured points with their 95% confidence intervals, and the result that holds them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from hopfield_gui.core.glyphs import ComparedByValue, Pixels
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.core.spreadsheet import csv_text
from hopfield_gui.core.tables import Table, csv_rows
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.trials import Trial
from hopfield_gui.networks.verdict import Kind

if TYPE_CHECKING:
    from hopfield_gui.experiments.figures import Figure

_Z = 1.959964
_MOST_ALIKE = 7

Amount = int | float
"""So that a whole number is read back from a file as a whole number."""


class PointKey(NamedTuple):
    series: int
    """An index into the plan's setups."""
    measure: str
    x: Amount | str | None = None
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


def share_point(place: PointKey, trials: Sequence[Trial], hits: Sequence[bool]) -> Point:
    count = sum(hits)
    usual = 2 * count >= len(hits)
    examples = tuple(trials[hits.index(way)] for way in (usual, not usual) if way in hits)
    alike = {
        trial.pattern: trial
        for trial, hit in zip(trials, hits, strict=True)
        if hit == usual and trial.pattern is not None
    }
    return Point(
        place,
        count / len(hits),
        wilson(count, len(hits)),
        len(hits),
        examples,
        alike=tuple(alike.values())[:_MOST_ALIKE],
    )


def count_point(place: PointKey, example: Trial | None, count: int, trials: int) -> Point:
    """The share of trials with one of many endings. Its example has that ending."""
    return Point(place, count / trials, wilson(count, trials), trials, (example,) if example else ())


def mean_point(place: PointKey, trials: Sequence[Trial], values: Sequence[float], lowest: float) -> Point:
    """The mean with Student's interval, cut to the range from `lowest` to 1."""
    from scipy.special import stdtrit

    mean, count, interval = float(np.mean(values)), len(values), None
    if count > 1:
        half = float(stdtrit(count - 1, 0.975) * np.std(values, ddof=1)) / sqrt(count)
        interval = max(mean - half, lowest), min(mean + half, 1)
    distances = np.abs(np.subtract(values, mean))
    typical_and_odd = dict.fromkeys([int(distances.argmin()), int(distances.argmax())])
    return Point(place, mean, interval, count, tuple(trials[k] for k in typical_and_odd))


@dataclass(frozen=True, init=False, repr=False)
class Result:
    """What has been measured: all of the plan if `complete`, or else its beginning. It is plain data."""

    plan: Plan
    measured: tuple[Point, ...]
    complete: bool

    def __init__(self, plan: Plan, points: Iterable[Point] = (), *, complete: bool = False) -> None:
        """A later point replaces an earlier one in the same place."""
        object.__setattr__(self, "plan", plan)
        object.__setattr__(self, "measured", tuple({point.place: point for point in points}.values()))
        object.__setattr__(self, "complete", complete)

    def __repr__(self) -> str:
        return f"<Result of the {self.plan.name} experiment, {len(self.measured)} rows>"

    @cached_property
    def points(self) -> dict[PointKey, Point]:
        return {point.place: point for point in self.measured}

    def at(
        self, series: int, measure: str, x: float | str | None = None, glyph: str | None = None
    ) -> Point | None:
        return self.points.get(PointKey(series, measure, x, glyph))

    def figures(self) -> list["Figure"]:
        """In the current language."""
        return self.plan.experiment.figures(self)

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """Every point, keyed by the headings of the CSV. What does not apply to a row is None."""
        plan, x_name = self.plan, self.plan.experiment.x_name
        points = sorted(self.measured, key=lambda p: (p.place.series, p.place.glyph is not None))
        options = ["update", *(p.name for k in range(len(plan.setups)) for p in plan.distinctive(k))]
        series = [
            {"network": each.name, **{name: each.values.get(name) for name in options}}
            for each in plan.setups
        ]
        rows = [
            {
                **series[point.place.series],
                "glyph": point.ending[1] if point.ending else point.place.glyph,
                "ending": point.ending[0].value if point.ending else None,
                x_name: point.place.x,
                "measure": point.place.measure,
                "value": point.value,
                "low": point.interval[0] if point.interval else None,
                "high": point.interval[1] if point.interval else None,
                "theory": point.theory,
                "trials": point.trials,
                "seed": plan.seed,
            }
            for point in points
        ]
        unused = [name for name in ("glyph", "ending", "theory") if all(row[name] is None for row in rows)]
        return [{name: value for name, value in row.items() if name not in unused} for row in rows]

    def table(self) -> Table:
        """The rows, with numbers cut to six digits."""
        body = ([float(f"{v:.6g}") if isinstance(v, float) else v for v in row.values()] for row in self.rows)
        return Table(tr(self.plan.experiment.title), list(self.rows[0]), list(body))

    def csv(self) -> str:
        return csv_text(csv_rows([self.table()]))


def run_plan(
    plan: Plan, progress: Progress = ignore_progress, publish: Callable[[list[Point]], object] | None = None
) -> Result:
    """`publish` is given the points as they become known."""
    points: list[Point] = []
    for found in plan.experiment.measure(plan, progress):
        points += found
        if publish:
            publish(found)
    return Result(plan, points, complete=True)
