"""A figure without what says nothing, for print. No number is lost: what repeats is said once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from hopfield_gui.core.language import tr
from hopfield_gui.core.tables import CellValue, Table
from hopfield_gui.experiments.figures import Figure, PlotKind
from hopfield_gui.experiments.points import Point, Trial

_SHORTEST_RUN = 3


def flat_columns(figure: Figure) -> dict[int, str]:
    """The columns that read the same in every row, with that reading."""
    rows = range(len(figure.rows))
    readings = ({figure.cell_text((row, column)) for row in rows} for column in range(len(figure.columns)))
    return {column: texts.pop() for column, texts in enumerate(readings) if len(texts) == 1 < len(rows)}


def sole_reading(figure: Figure) -> str | None:
    """What the whole figure says, if it says only one thing."""
    flat = flat_columns(figure)
    readings = set(flat.values())
    whole = len(flat) == len(figure.columns) and len(readings) == 1 and not figure.theory
    return readings.pop() if whole and figure.form != PlotKind.GALLERY else None


def throughout(names: Iterable[str], reading: str) -> str:
    return tr("{what}: {value} throughout.", what="; ".join(names), value=reading)


def short_table(figure: Figure) -> tuple[Table | None, str]:
    """Its table with no flat column and a range for each run of equal rows, and what those columns said."""
    flat = flat_columns(figure) if figure.form == PlotKind.CURVES else {}
    words = " ".join(
        throughout((figure.columns[k].title for k in flat if flat[k] == reading), reading)
        for reading in dict.fromkeys(flat.values())
    )
    table = figure.table.without(*(1 + k for k in flat))
    rows: list[Sequence[CellValue]] = []
    for _, group in groupby(table.rows, key=lambda row: row[1:]):
        run = list(group)
        ranged = figure.form == PlotKind.CURVES and len(run) >= _SHORTEST_RUN
        rows += [[f"{run[0][0]} … {run[-1][0]}", *run[0][1:]]] if ranged else run
    return replace(table, rows=rows, note=figure.brackets_key) if len(table.header) > 1 else None, words


def varied_trials(points: Iterable[Point]) -> list[Trial]:
    """A typical trial of each point, from the pattern that has been shown least so far."""
    shown: Counter[object] = Counter()
    trials = []
    for point in points:
        trials.append(min(point.alike, key=lambda trial: shown[trial.pattern], default=point.examples[0]))
        if point.alike:
            shown[trials[-1].pattern] += 1
    return trials
