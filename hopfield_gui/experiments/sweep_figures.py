"""The figures of a sweep: curves of each measure, results by glyph, crossings and heat maps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.numbers import level_text, number_text
from hopfield_gui.core.parameters import Number
from hopfield_gui.core.phrases import listed
from hopfield_gui.experiments.captions import series_title, value_text
from hopfield_gui.experiments.checks import is_numeric
from hopfield_gui.experiments.crossing import CROSSED
from hopfield_gui.experiments.figures import Column, Figure, Placed, PlotKind, tabulate
from hopfield_gui.experiments.measures import Measure
from hopfield_gui.experiments.measuring import measures_of
from hopfield_gui.experiments.options import Setting
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.series import series_columns
from hopfield_gui.experiments.theory_lines import with_capacity_line, with_phase_line, with_theory

if TYPE_CHECKING:
    from hopfield_gui.experiments.results import Result

MOST_CURVES = 8
_TITLES = {
    ("recalled", "noise"): translatable("Recall against noise"),
    ("negative", "noise"): translatable("The glyph's negative against noise"),
    ("recalled", "load"): translatable("Recall against load"),
    ("one_step_error", "load"): translatable("One-step error against load"),
    ("recalled", "temperature"): translatable("Recall against temperature"),
    ("overlap", "temperature"): translatable("Overlap against temperature"),
    ("recalled", "cut"): translatable("Recall against damage"),
    ("overlap", "cut"): translatable("Overlap against damage"),
}
_FROM_A_MIXTURE = {
    "recalled": translatable("Escape from a mixture"),
    "mixture": translatable("Staying in a mixture"),
}
_CROSSING_NOTES = {
    "between": translatable(
        "Where “{measure}” crosses {limit}. A dash means that it does not, in this range."
    ),
    "last": translatable(
        "The highest value tried up to which “{measure}” passes {limit}. A dash means none."
    ),
    "each": translatable(
        "The mean over the trials of the highest value tried up to which “{measure}” passes {limit}."
    ),
}


class _Axis(NamedTuple):
    title: str
    values: Sequence[Setting]
    names: tuple[str, ...]
    numbers: tuple[float, ...]
    """Empty if the values are no numbers."""
    percent: bool


def sweep_figures(result: "Result") -> list[Figure]:
    plan = result.plan
    axis = _axis(plan, plan.sweep.vary[0].name)
    measures = measures_of(plan)
    first, *others = every = [_curves(result, measure, axis) for measure in measures]
    swept, tables = _crossing_curves(result, measures[0], axis), _crossing_table(result, measures[0], axis)
    figures = [*swept, first, *tables, *_by_glyph(result, measures[0], first, axis), *others]
    maps = [each for curves in every for each in _maps(plan, curves)]
    crowded = len(first.columns) > MOST_CURVES and not swept
    return maps + figures if crowded else figures + maps


def _axis(plan: Plan, name: str) -> _Axis:
    sweep = plan.sweep
    parameter, numeric = sweep.parameters[name], is_numeric(sweep, name)
    values = sorted(cast(Sequence[Any], sweep.varied[name])) if numeric else sweep.varied[name]
    title, names = tr(parameter.title), tuple(value_text(parameter, value) for value in values)
    numbers = tuple(cast(Sequence[float], values)) if numeric else ()
    if name == "load":
        title = tr("Load: patterns per neuron")
        if len(sizes := {case.size for case in plan.cases.values()}) == 1 and all(numbers):
            counts = [max(1, round(load * min(sizes))) for load in numbers]
            numbers = tuple(count / min(sizes) for count in counts)
            names = tuple(f"{number_text(x)} ({count})" for x, count in zip(numbers, counts, strict=True))
    if name == "temperature" and all(s.values.get("schedule") == "annealing" for s in sweep.setups):
        title = title if "schedule" in sweep.varied or sweep.in_beta else tr("Starting temperature")
    return _Axis(title, values, names, numbers, isinstance(parameter, Number) and parameter.percent)


def _measure_title(plan: Plan, measure: Measure) -> str:
    if measure.name != "recalled" or plan.sweep.varied.keys() & {"criterion", "start"}:
        return tr(measure.title)
    if plan.values["criterion"] == "close":
        return tr("Trials with overlap above 0.9")
    return tr(measure.title) if plan.values["start"] == "noisy" else tr("Reached a stored glyph")


def _value_range(placed: Placed, bounds: tuple[float, float] | None = None) -> tuple[float, float]:
    """From 0 or the lowest value, to the upper bound or else the highest value."""
    ends = [end for *_, p in placed for end in (p.value, p.theory, *(p.interval or ())) if end is not None]
    low, high = min([0, *ends]), bounds[1] if bounds else max([0, *ends])
    return (low, high) if low < high else (low, low + 1)


def _curves(result: "Result", measure: Measure, axis: _Axis) -> Figure:
    plan, sweep = result.plan, result.plan.sweep
    series = range(len(sweep.series))
    placed = tabulate([[result.at(k, measure.name, x) for k in series] for x in axis.values])
    y_title = _measure_title(plan, measure)
    known = None if sweep.in_beta else _TITLES.get((measure.name, sweep.vary[0].name))
    if plan.values["start"] == "mixture":
        known = _FROM_A_MIXTURE.get(measure.name, known)
    is_small = measure.name in ("one_step_error", "pixel_error")
    figure = Figure(
        tr(known)
        if known
        else tr("{measure} against “{setting}”", measure=tr(measure.title), setting=axis.title),
        PlotKind.CURVES,
        axis.title,
        axis.names,
        y_title,
        series_columns(sweep),
        placed,
        axis.numbers,
        axis.percent,
        measure.percent,
        _value_range(placed, measure.bounds if measure.bounds[1] == 1 and not is_small else None),
        note=_note(result, measure, axis),
    )
    return with_theory(figure, plan, measure)


def _note(result: "Result", measure: Measure, axis: _Axis) -> str:
    """Why curves are not what one expects at their very start."""
    sweep = result.plan.sweep
    series, start = range(len(sweep.series)), (sweep.vary[0].name, axis.values[0])

    def short_of_all(name: str, x: Setting | None) -> list[int]:
        return [k for k in series if (point := result.at(k, name, x)) and point.value != 1]

    def names(chosen: Sequence[int]) -> list[str]:
        return list(dict.fromkeys(series_title(sweep, k, ["update"]) for k in chosen))

    if sweep.values["start"] == "mixture" and start == ("temperature", 0) and "mixture" in sweep.measures:
        if not (unstable := names(short_of_all("mixture", 0))):
            return tr("Temperature 0 is plain recall, which stays in the mixture.")
        return tr(
            "No stable mixture was found for {networks}, so even plain recall can leave the start.",
            networks=listed(unstable),
        )
    if measure.name != "recalled":
        return tr(measure.help) if measure.name != "negative" else ""
    is_clean = sweep.values["hidden"] == "none" and not (result.plan.first.damages or result.plan.first.extra)
    plain = start == ("noise", 0) and not {"schedule"} & sweep.in_effect and is_clean
    losing = [k for k in short_of_all("recalled", start[1]) if plain or k in short_of_all("stable", None)]
    if not losing or "hidden" in sweep.varied:
        return ""
    return tr(
        "{networks}: some glyphs are not stable, so they are lost even with no noise.",
        networks=", ".join(names(losing)),
    )


def _by_glyph(result: "Result", measure: Measure, overall: Figure, axis: _Axis) -> Iterator[Figure]:
    sweep = result.plan.sweep
    for series in range(len(sweep.series)) if measure.is_by_glyph else ():
        if not (labels := result.plan.labels(series)):
            continue
        placed = tabulate(
            [[result.at(series, measure.name, x, each) for each in labels] for x in axis.values]
        )
        title = tr("By glyph: {network}", network=series_title(sweep, series))
        figure = replace(
            overall,
            title=title if measure.name == "recalled" else f"{tr(measure.title)} · {title}",
            columns=tuple(map(Column, labels, range(len(labels)))),
            placed=placed,
            y_range=_joined(overall.y_range, _value_range(placed)),
            theory=(),
            note="",
            series=(series,),
        )
        if len(labels) > MOST_CURVES:
            figure = replace(
                figure,
                form=PlotKind.CELLS,
                row_title=tr("Glyph"),
                rows=labels,
                column_title=axis.title,
                columns=tuple(map(Column, axis.names)),
                placed=tuple((column, row, point) for row, column, point in placed),
                xs=(),
                marks=(),
            )
        yield figure


def _joined(first: tuple[float, float], second: tuple[float, float]) -> tuple[float, float]:
    return min(first[0], second[0]), first[1] if second == (0, 1) else max(first[1], second[1])


def _crossing_figure(plan: Plan, measure: Measure, axis: _Axis, placed: Placed, **shape: Any) -> Figure:
    limit = plan.values["limit"]
    shown = (
        tr("the limit")
        if "limit" in plan.sweep.varied
        else (level_text if measure.percent else number_text)(limit)
    )
    note = tr(_CROSSING_NOTES[plan.values["crossing"]], measure=_measure_title(plan, measure), limit=shown)
    end = cast(float, axis.values[-1])
    if any(max((point.value, *(point.interval or ()))) >= end for *_, point in placed if point.value):
        note += " " + tr("A value at the end of the range is only a lower bound: try a longer range.")
    cells_of_shares = axis.percent and shape["form"] == PlotKind.CELLS
    y_range = _value_range(placed, (0, 1) if cells_of_shares else None)
    return Figure(placed=placed, percent=axis.percent, y_range=y_range, note=note, of_crossings=True, **shape)


def _crossing_table(result: "Result", measure: Measure, axis: _Axis) -> list[Figure]:
    plan, series = result.plan, range(len(result.plan.sweep.series))
    if plan.values["crossing"] == "none":
        return []
    labels = tuple(dict.fromkeys(label for k in series for label in plan.labels(k) if measure.is_by_glyph))
    columns = series_columns(plan.sweep)
    points = [[result.at(k, CROSSED, None, glyph) for k in series] for glyph in (*labels, None)]
    title = tr("“{setting}” at the limit", setting=axis.title)
    if not labels:
        shape = {"row_title": "", "rows": [c.title for c in columns], "columns": [Column(axis.title)]}
        placed = tabulate([[point] for point in points[0]])
    else:
        shape = {"row_title": tr("Glyph"), "rows": [*labels, tr("All together")], "columns": columns}
        placed = tabulate(points)
        if (measure.name, plan.sweep.vary[0].name) == ("recalled", "noise"):
            title = tr("The most noise that each glyph survives")
    return [
        _crossing_figure(
            plan, measure, axis, placed, title=title, form=PlotKind.CELLS, column_title="", **shape
        )
    ]


def _grouped(plan: Plan, name: str) -> dict[tuple[Any, ...], dict[Setting, int]]:
    """The series that differ only in this variable, each by its value."""
    groups: dict[tuple[Any, ...], dict[Setting, int]] = {}
    for series, chosen in enumerate(plan.sweep.series):
        if name in chosen:
            rest = tuple(item for item in chosen.items() if item[0] != name)
            groups.setdefault(rest, {})[chosen[name]] = series
    return groups


def _second_number(plan: Plan) -> str | None:
    """The first of the series' variables that can be an axis of numbers."""
    sweep = plan.sweep
    return next((v.name for v in sweep.each if len(v.values) > 1 and is_numeric(sweep, v.name)), None)


def _crossing_curves(result: "Result", measure: Measure, axis: _Axis) -> list[Figure]:
    plan = result.plan
    if plan.values["crossing"] == "none" or not (name := _second_number(plan)):
        return []
    along, groups = _axis(plan, name), list(_grouped(plan, name).values())
    figure = _crossing_figure(
        plan,
        measure,
        axis,
        tabulate([[result.at(group[x], CROSSED) for group in groups] for x in along.values]),
        title=tr("“{setting}” at the limit, against “{other}”", setting=axis.title, other=along.title),
        form=PlotKind.CURVES,
        row_title=along.title,
        rows=along.names,
        column_title=axis.title,
        columns=series_columns(plan.sweep, [min(group.values()) for group in groups], [name]),
        xs=along.numbers,
        x_percent=along.percent,
    )
    return [with_capacity_line(figure, plan, measure, name, [list(group.values()) for group in groups])]


def _maps(plan: Plan, curves: Figure) -> Iterator[Figure]:
    """One for each combination of the other variables."""
    if not (name := _second_number(plan)):
        return
    up, groups = _axis(plan, name), _grouped(plan, name)
    for group in groups.values():
        columns = {group[value]: column for column, value in enumerate(up.values)}
        title = tr("Heat map: {measure}", measure=curves.column_title)
        if len(groups) > 1:
            title += f" ({series_title(plan.sweep, min(columns), [name])})"
        figure = replace(
            curves,
            title=title,
            form=PlotKind.MAP,
            column_title=up.title,
            columns=tuple(map(Column, up.names)),
            placed=tuple((row, columns[k], point) for row, k, point in curves.placed if k in columns),
            ys=up.numbers,
            series=tuple(columns),
            marks=(),
            theory=(),
            note=tr(measures_of(plan)[0].help) if curves.marks or curves.theory else curves.note,
        )
        yield with_phase_line(figure, plan, name, list(columns))
