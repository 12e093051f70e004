"""What a result looks like, as data: a titled table of points, drawn as curves, cells or a gallery."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import level_text, number_text, percent_text
from hopfield_gui.core.tables import Table
from hopfield_gui.experiments.measures import Measure
from hopfield_gui.experiments.results import Point, Result

Cell = tuple[int, int]
"""A row and a column."""


class PlotKind(Enum):
    CURVES = auto()
    """Each column is a curve, and the rows lie along the x axis."""
    CELLS = auto()
    GALLERY = auto()
    """One column, of points with pictures."""


@dataclass(frozen=True)
class Column:
    title: str
    colour: int = 0
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Figure:
    title: str
    form: PlotKind
    row_title: str
    rows: Sequence[str]
    column_title: str
    """For curves, the title of the y axis."""
    columns: Sequence[Column]
    points: dict[Cell, Point]
    """Those measured so far."""
    xs: Sequence[float] = ()
    x_percent: bool = False
    percent: bool = True
    y_range: tuple[float, float] = (0, 1)
    marks: Sequence[tuple[float, str]] = ()
    """Named places on the x axis."""
    theory: Sequence[tuple[float, float]] = ()
    theory_title: str = ""
    note: str = ""

    def value_text(self, value: float | None) -> str:
        if value is None:
            return "–"
        return percent_text(value) if self.percent else number_text(round(value, 2))

    def cell_text(self, cell: Cell) -> str:
        """The value with its interval."""
        if not (point := self.points.get(cell)):
            return ""
        if not point.interval:
            return self.value_text(point.value)
        low, high = (self.value_text(end).removesuffix("%") for end in point.interval)
        return f"{self.value_text(point.value)} ({low}{'–' if self.percent else '…'}{high})"

    def cell_name(self, cell: Cell) -> str:
        return f"{self.row_title}: {self.rows[cell[0]]} · {self.columns[cell[1]].title}"

    def describe(self, cell: Cell) -> str:
        return tr(
            "{place}: {value}, trials: {trials}",
            place=self.cell_name(cell),
            value=self.cell_text(cell),
            trials=self.points[cell].trials,
        )

    @property
    def headings(self) -> list[str]:
        """Of its table, whose first column names the rows."""
        return [
            self.row_title,
            *(c.title for c in self.columns),
            *([self.theory_title] if self.theory else []),
        ]

    @property
    def has_intervals(self) -> bool:
        return any(point.interval for point in self.points.values())

    @property
    def footnote(self) -> str:
        intervals = tr("Bars and brackets are 95% confidence intervals.") if self.has_intervals else ""
        return f"{self.note} {intervals}".strip()

    @cached_property
    def table(self) -> Table:
        rows = [
            [name, *(self.cell_text((r, c)) for c in range(len(self.columns)))]
            for r, name in enumerate(self.rows)
        ]
        if self.theory:
            for r, row in enumerate(rows):
                row.append(self.value_text(self.points[r, 0].theory) if (r, 0) in self.points else "")
        return Table(self.title, self.headings, rows, self.footnote)


class XAxis(NamedTuple):
    title: str
    values: Sequence[float]
    percent: bool = False


def series_columns(result: Result) -> list[Column]:
    """A colour for each series, but one that differs from an earlier one only in its update is dashed."""
    plan = result.plan
    twins = [plan.series_title(k, with_update=False) for k in range(len(plan.setups))]
    distinct = list(dict.fromkeys(twins))
    return [
        Column(plan.series_title(k), distinct.index(name), name in twins[:k]) for k, name in enumerate(twins)
    ]


def unstable_note(result: Result, losing: Iterable[int]) -> str:
    """Why these curves are low from their very start."""
    networks = ", ".join(dict.fromkeys(result.plan.series_title(k, with_update=False) for k in losing))
    note = tr(
        "{networks}: some glyphs are not stable, so they are lost even with no noise.", networks=networks
    )
    return note if networks else ""


def tabulate(rows: Sequence[Sequence[Point | None]]) -> dict[Cell, Point]:
    return {(r, c): point for r, row in enumerate(rows) for c, point in enumerate(row) if point}


def curves(result: Result, measure: Measure, title: str, axis: XAxis) -> Figure:
    """One measure against x, with a curve for each series."""
    close = measure.name == "recalled" and result.plan.values.get("criterion") == "close"
    y_title = tr("Trials with overlap above 0.9") if close else tr(measure.title)
    columns, xs = series_columns(result), axis.values
    points = tabulate([[result.at(series, measure.name, x) for series in range(len(columns))] for x in xs])
    rows = [level_text(x) if axis.percent else number_text(x) for x in xs]
    return Figure(title, PlotKind.CURVES, axis.title, rows, y_title, columns, points, xs, axis.percent)
