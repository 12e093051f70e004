"""Figures with a column for each series of a result."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import level_text, number_text
from hopfield_gui.experiments.figures import Column, Figure, PlotKind, tabulate
from hopfield_gui.experiments.measures import Measure
from hopfield_gui.experiments.results import Result


class XAxis(NamedTuple):
    title: str
    values: Sequence[float]
    percent: bool = False


def series_columns(result: Result) -> tuple[Column, ...]:
    """A colour for each series, but one that differs from an earlier one only in its update is dashed."""
    plan = result.plan
    twins = [plan.series_title(k, with_update=False) for k in range(len(plan.setups))]
    distinct = list(dict.fromkeys(twins))
    return tuple(
        Column(plan.series_title(k), distinct.index(name), name in twins[:k]) for k, name in enumerate(twins)
    )


def unstable_note(result: Result, losing: Iterable[int]) -> str:
    """Why these curves are low from their very start."""
    networks = ", ".join(dict.fromkeys(result.plan.series_title(k, with_update=False) for k in losing))
    note = tr(
        "{networks}: some glyphs are not stable, so they are lost even with no noise.", networks=networks
    )
    return note if networks else ""


def curves(result: Result, measure: Measure, title: str, axis: XAxis) -> Figure:
    """One measure against x, with a curve for each series."""
    close = measure.name == "recalled" and result.plan.values.get("criterion") == "close"
    y_title = tr("Trials with overlap above 0.9") if close else tr(measure.title)
    columns, xs = series_columns(result), axis.values
    points = tabulate([[result.at(series, measure.name, x) for series in range(len(columns))] for x in xs])
    rows = [level_text(x) if axis.percent else number_text(x) for x in xs]
    return Figure(
        title, PlotKind.CURVES, axis.title, tuple(rows), y_title, columns, points, tuple(xs), axis.percent
    )
