"""A result as the rows of a CSV. Each row states all its settings, so rows of different runs can be mixed."""

from collections.abc import Sequence
from typing import Any

from hopfield_gui.core.tables import Table
from hopfield_gui.experiments.case import Case
from hopfield_gui.experiments.crossing import CROSSED
from hopfield_gui.experiments.measures import ATTRACTORS
from hopfield_gui.experiments.options import SETTINGS
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.points import Point

_CONVENTIONS = ("coding", "diagonal", "ties", "order")
_HEAT = ("temperature", "temperature_unit", "schedule", "cooling", "hot_sweeps")
_ALWAYS = ("patterns", "ink_share", "fresh", "noise", "criterion", "limit")


def result_rows(plan: Plan, points: Sequence[Point]) -> list[dict[str, Any]]:
    sweep = plan.sweep
    x_name = sweep.x.name if sweep.x else "rank" if sweep.measures == (ATTRACTORS,) else "taken_for"
    leading = [name for name in dict.fromkeys(["network", "update", *sweep.varied]) if name != x_name]
    trailing = _stated(plan)
    at_point = {(case.series, case.x): _settings(case) for case in plan.cases.values()}
    along_curve: dict[int, dict[str, Any]] = {}
    for (series, _), settings in at_point.items():
        known = along_curve.get(series, settings)
        along_curve[series] = {k: v for k, v in known.items() if settings.get(k) == v}
    rows = []
    for point in sorted(points, key=lambda p: (p.place.series, p.place.glyph is not None)):
        series, measure, x, glyph = point.place
        settings = at_point.get((series, x)) or along_curve.get(series, {})
        # The capacity experiment has always given the load that its whole number of patterns makes.
        is_rounded = plan.name == "capacity" and x_name == "load" and x is not None
        row = {
            **{name: settings.get(name) for name in leading},
            "glyph": point.ending[1] if point.ending else glyph,
            "ending": point.ending[0].value if point.ending else None,
            x_name: settings["count"] / settings["neurons"] if is_rounded else x,
            "measure": "most_noise" if (measure, plan.name) == (CROSSED, "noise") else measure,
            "value": point.value,
            "low": point.interval[0] if point.interval else None,
            "high": point.interval[1] if point.interval else None,
            "theory": point.theory,
            "trials": point.trials,
        }
        rows.append(row | {name: settings.get(name) for name in trailing if name not in row})
    unused = [name for name in ("glyph", "ending", "theory") if all(row[name] is None for row in rows)]
    return [{name: value for name, value in row.items() if name not in unused} for row in rows]


def rows_table(title: str, rows: Sequence[dict[str, Any]]) -> Table:
    """With numbers cut to six digits, or to whole ones."""
    return Table(title, list(rows[0]) if rows else [], [list(map(_cell, row.values())) for row in rows])


def _cell(value: Any) -> Any:
    if isinstance(value, tuple):
        return " ".join(f"{number:g}" for number in value)
    return float(f"{value:.6g}" if abs(value) < 1e6 else round(value)) if isinstance(value, float) else value


def _stated(plan: Plan) -> list[str]:
    """N, P, the conventions, and whatever else is in effect and not plain."""
    sweep = plan.sweep
    changed = [name for setup in sweep.setups for name in setup.options]
    hot = _HEAT if "schedule" in sweep.in_effect else ()
    own = [p.name for p in SETTINGS if p.name in _ALWAYS or sweep.values[p.name] != p.default]
    others = (name for name in (*hot, *changed, *own) if name in sweep.in_effect)
    return list(dict.fromkeys(["seed", "neurons", "count", *_CONVENTIONS, *others]))


def _settings(case: Case) -> dict[str, Any]:
    sizes = {"network": case.setup.name, "neurons": case.size, "count": case.count}
    options = case.setup.values
    # A whole matrix of weights has no place in a cell.
    long = {p.name: words for p in case.setup.network.parameters if (words := p.summary(options[p.name]))}
    return {**case.values, **options, **long, **sizes}
