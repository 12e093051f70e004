"""A plan with what has been measured of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.core.spreadsheet import csv_text
from hopfield_gui.core.tables import Table, csv_rows
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.points import Point, PointKey

if TYPE_CHECKING:
    from hopfield_gui.experiments.figures import Figure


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
