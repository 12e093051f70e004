"""A plan with what has been measured of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.core.spreadsheet import csv_text
from hopfield_gui.core.tables import Table, csv_rows
from hopfield_gui.experiments.attractors import attractor_figures, measure_attractors
from hopfield_gui.experiments.confusion import confusion_figures, measure_confusion
from hopfield_gui.experiments.figures import Figure
from hopfield_gui.experiments.measures import ATTRACTORS, CONFUSION
from hopfield_gui.experiments.measuring import measure_sweep
from hopfield_gui.experiments.options import Setting
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.points import Point, PointKey
from hopfield_gui.experiments.rows import result_rows, rows_table
from hopfield_gui.experiments.sweep_figures import sweep_figures

_MEASURING = {ATTRACTORS: measure_attractors, CONFUSION: measure_confusion}
_DRAWING = {ATTRACTORS: attractor_figures, CONFUSION: confusion_figures}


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
        self, series: int, measure: str, x: Setting | None = None, glyph: str | None = None
    ) -> Point | None:
        return self.points.get(PointKey(series, measure, x, glyph))

    def figures(self) -> list[Figure]:
        """In the current language."""
        return _DRAWING.get(self.plan.sweep.measures[0], sweep_figures)(self)

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """Every point, keyed by the headings of the CSV. What does not apply to a row is None."""
        return result_rows(self.plan, self.measured)

    def table(self) -> Table:
        return rows_table(tr(self.plan.experiment.title), self.rows)

    def csv(self) -> str:
        return csv_text(csv_rows([self.table()]))


def run_plan(
    plan: Plan, progress: Progress = ignore_progress, publish: Callable[[list[Point]], object] | None = None
) -> Result:
    """`publish` is given the points as they become known."""
    points: list[Point] = []
    for found in _MEASURING.get(plan.sweep.measures[0], measure_sweep)(plan, progress):
        points += found
        if publish:
            publish(found)
    return Result(plan, points, complete=True)
