"""What a result looks like: a titled table of points, drawn as curves, cells, a heat map or a gallery.

A figure is plain data in finished words, so it can be saved and drawn again without its result.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from math import ceil, isfinite, log10

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text, percent_text
from hopfield_gui.core.tables import Table
from hopfield_gui.experiments.points import Point

_USUAL_STEP, _MOST_DECIMALS = 0.01, 4

Cell = tuple[int, int]
"""A row and a column."""
Placed = tuple[tuple[int, int, Point], ...]
"""Points, each after its row and its column."""


class PlotKind(StrEnum):
    CURVES = auto()
    """Each column is a curve, and the rows lie along the x axis."""
    CELLS = auto()
    GALLERY = auto()
    """One column, of points with pictures."""
    MAP = auto()
    """A heat map. The rows lie along the x axis, and the columns along the y axis."""


@dataclass(frozen=True)
class Column:
    title: str
    colour: int = 0
    dashed: bool = False
    run: int = 0
    """Which of several overlaid results it belongs to."""


@dataclass(frozen=True)
class Theory:
    title: str
    curve: tuple[tuple[float, float], ...]
    column: int | None = None
    """A column whose points hold this theory's values, for the table."""


@dataclass(frozen=True)
class Figure:
    title: str
    form: PlotKind
    row_title: str
    rows: tuple[str, ...]
    column_title: str
    """For curves and maps, the title of the y axis."""
    columns: tuple[Column, ...]
    placed: Placed
    """The points measured so far."""
    xs: tuple[float, ...] = ()
    """Of the rows. Empty if they are names, such as those of networks."""
    x_percent: bool = False
    percent: bool = True
    y_range: tuple[float, float] = (0, 1)
    """Of the values."""
    marks: tuple[tuple[float, str], ...] = ()
    """Named places on the x axis."""
    theory: tuple[Theory, ...] = ()
    note: str = ""
    ys: tuple[float, ...] = ()
    """Of a map's columns. Empty if they are names."""
    log_x: bool = False
    log_y: bool = False
    series: tuple[int, ...] = ()
    """Those of its sweep that it shows. Empty if it shows them all."""
    of_crossings: bool = False
    """Whether it shows where curves cross a limit."""

    def __post_init__(self) -> None:
        for name in ("rows", "columns", "xs", "marks", "theory", "ys", "series"):
            object.__setattr__(self, name, tuple(getattr(self, name)))
        if not self._is_whole():
            raise InputError("The file is damaged: {reason}", reason=self.title)

    def _is_whole(self) -> bool:
        """Whether it can be drawn. One from a file may not be."""
        rows, columns = len(self.rows), len(self.columns)
        gallery = self.form == PlotKind.GALLERY
        return (
            all(0 <= r < rows and 0 <= c < columns for r, c, _ in self.placed)
            and (all(p.picture is not None for *_, p in self.placed) if gallery else bool(rows and columns))
            and all(each.column is None or 0 <= each.column < columns for each in self.theory)
            and len(self.xs) in (0, rows)
            and len(self.ys) in (0, columns)
            and self.y_range[0] < self.y_range[1]
            and isfinite(self.y_range[1] - self.y_range[0])
        )

    @cached_property
    def points(self) -> dict[Cell, Point]:
        return {(row, column): point for row, column, point in self.placed}

    def frozen(self) -> "Figure":
        """Without the trials, which only its result can replay."""
        return replace(
            self, placed=tuple((r, c, replace(point, examples=(), alike=())) for r, c, point in self.placed)
        )

    def value_text(self, value: float | None, step: float = 0) -> str:
        """With more digits than usual if they are needed to show a difference of `step`."""
        if value is None:
            return "–"
        if 1e-9 < step < _USUAL_STEP:
            unit, sign = (100, "%") if self.percent else (1, "")
            decimals = min(ceil(-log10(step * unit)), _MOST_DECIMALS)
            return f"{value * unit:.{decimals}f}{sign}".replace("-", "−")
        return percent_text(value) if self.percent else number_text(round(value, 2), 4)

    def cell_text(self, cell: Cell) -> str:
        """The value with its interval."""
        if not (point := self.points.get(cell)):
            return ""
        if not point.interval or point.interval[0] == point.interval[1]:
            return self.value_text(point.value)
        step = (point.interval[1] - point.interval[0]) / 2
        low, high = (self.value_text(end, step).removesuffix("%") for end in point.interval)
        return f"{self.value_text(point.value, step)} ({low}{'–' if self.percent else '…'}{high})"

    def cell_name(self, cell: Cell) -> str:
        column = self.columns[cell[1]].title
        named = f"{self.column_title}: {column}" if self.form == PlotKind.MAP else column
        return f"{self.row_title}: {self.rows[cell[0]]} · {named}"

    def describe(self, cell: Cell) -> str:
        return tr(
            "{place}: {value}, trials: {trials}",
            place=self.cell_name(cell),
            value=self.cell_text(cell),
            trials=self.points[cell].trials,
        )

    @property
    def has_intervals(self) -> bool:
        return any(point.interval for point in self.points.values())

    @property
    def footnote(self) -> str:
        """Under the plot. Cells have brackets only where there is room, so they explain them themselves."""
        if self.form == PlotKind.CURVES and self.has_intervals:
            return f"{self.note} {tr('The bars are 95% confidence intervals.')}".strip()
        return self.table_note if self.form == PlotKind.GALLERY else self.note

    @property
    def brackets_key(self) -> str:
        bracketed = any(p.interval and p.interval[0] != p.interval[1] for p in self.points.values())
        return tr("The brackets hold 95% confidence intervals.") if bracketed else ""

    @property
    def table_note(self) -> str:
        return f"{self.note} {self.brackets_key}".strip()

    def _theory_text(self, cell: Cell) -> str:
        theory = self.points[cell].theory if cell in self.points else None
        return "" if theory is None else self.value_text(theory, min(theory, 0.1) / 100)

    @cached_property
    def table(self) -> Table:
        """Its first column names the rows, and the theories come last."""
        theories = [(each.title, each.column) for each in self.theory if each.column is not None]
        rows = [
            [
                name,
                *(self.cell_text((r, c)) for c in range(len(self.columns))),
                *(self._theory_text((r, c)) for _, c in theories),
            ]
            for r, name in enumerate(self.rows)
        ]
        corner = f"{self.row_title} \\ {self.column_title}" if self.form == PlotKind.MAP else self.row_title
        header = [corner, *(c.title for c in self.columns), *(title for title, _ in theories)]
        return Table(self.title, header, rows, self.table_note)


def tabulate(rows: Sequence[Sequence[Point | None]]) -> Placed:
    return tuple((r, c, point) for r, row in enumerate(rows) for c, point in enumerate(row) if point)
