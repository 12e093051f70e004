"""Success against noise, by glyph and overall, and the most noise that each glyph survives."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product, takewhile

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.numbers import level_text
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.seeds import trial_seeds
from hopfield_gui.experiments.figures import Column, Figure, PlotKind, tabulate
from hopfield_gui.experiments.measures import NEGATIVE, RECALLED, read_trials
from hopfield_gui.experiments.plan import Experiment, Plan
from hopfield_gui.experiments.points import Point, PointKey
from hopfield_gui.experiments.results import Result
from hopfield_gui.experiments.series_figures import XAxis, curves, series_columns, unstable_note
from hopfield_gui.experiments.trials import Trial, TrialRunner
from hopfield_gui.networks.setup import Setup

MEASURES = (RECALLED, NEGATIVE)
MAX_LABELS = 500
_MOST_CURVES = 8


def glyph_trials(plan: Plan, setup: Setup, noise: float) -> list[Trial]:
    """Every glyph in turn, `trials` times over. All networks and levels get the same seeds."""
    seeds = trial_seeds(plan.seed, plan.values["trials"] * plan.count)
    return [Trial(setup, seed, number % plan.count, noise) for number, seed in enumerate(seeds)]


def numbers_by_label(plan: Plan) -> dict[str, list[int]]:
    """Which of the `glyph_trials` start from the glyphs of each label."""
    numbers: dict[str, list[int]] = {label: [] for label in plan.labels}
    for number, entry in enumerate(plan.stored.entries * plan.values["trials"]):
        numbers[entry.label].append(number)
    return numbers


def check_labels(plan: Plan, limit: int) -> None:
    count = len(plan.labels)
    if count > limit:
        raise InputError(
            "This experiment lists at most {limit} different labels, and here are {count}.",
            limit=limit,
            count=count,
        )


def _recalls(plan: Plan) -> int:
    return len(plan.values["levels"]) * int(plan.values["trials"]) * plan.count


def _check(plan: Plan) -> None:
    check_labels(plan, MAX_LABELS)
    plan.check_load(plan.count, _recalls(plan))


def _measure(plan: Plan, progress: Progress) -> Iterator[list[Point]]:
    runner = TrialRunner(plan, _recalls(plan), progress)
    by_label = numbers_by_label(plan)
    by_glyph: dict[tuple[int, str | None], list[Point]] = defaultdict(list)
    for level, (series, setup) in product(plan.values["levels"], enumerate(plan.setups)):
        trials = glyph_trials(plan, setup, level)
        readings = read_trials(runner, trials, MEASURES)
        points = [each.point(PointKey(series, each.name, level), trials, readings[each]) for each in MEASURES]
        for label, numbers in by_label.items():
            own, hits = [trials[k] for k in numbers], [readings[RECALLED][k] for k in numbers]
            points.append(RECALLED.point(PointKey(series, RECALLED.name, level, label), own, hits))
        for point in points:
            if point.place.measure == RECALLED.name:
                by_glyph[series, point.place.glyph].append(point)
        yield points
    yield [_most_noise(points, plan.values["survival"]) for points in by_glyph.values()]


def _most_noise(points: list[Point], pass_mark: float) -> Point:
    """Its value is None if the glyph fails even the lowest level."""
    passed = list(takewhile(lambda point: (point.value or 0) >= pass_mark - 1e-9, points))
    last = (passed or points[:1])[-1]
    level = float(last.place.x or 0) if passed else None
    return Point(last.place._replace(measure="most_noise", x=None), level, None, last.trials, last.examples)


def _figures(result: Result) -> list[Figure]:
    plan = result.plan
    axis = XAxis(tr("Noise"), plan.values["levels"], percent=True)
    overall = curves(result, RECALLED, tr("Recall against noise"), axis)
    series = range(len(plan.setups))
    survived = Figure(
        tr("The most noise that each glyph survives"),
        PlotKind.CELLS,
        tr("Glyph"),
        (*plan.labels, tr("All together")),
        "",
        series_columns(result),
        tabulate(
            [[result.at(k, "most_noise", None, glyph) for k in series] for glyph in (*plan.labels, None)]
        ),
        note=tr(
            "The highest level up to which {share} of the trials or more succeed. A dash means none.",
            share=level_text(plan.values["survival"]),
        ),
    )
    losing = (k for k in series if (clean := result.at(k, "recalled", 0.0)) and clean.value != 1)
    return [
        replace(overall, note=unstable_note(result, losing)),
        survived,
        *(_by_glyph(result, k, overall) for k in series),
        curves(result, NEGATIVE, tr("The glyph's negative against noise"), axis),
    ]


def _by_glyph(result: Result, series: int, overall: Figure) -> Figure:
    labels = result.plan.labels
    title = tr("By glyph: {network}", network=result.plan.series_title(series))
    points = tabulate([[result.at(series, "recalled", x, glyph) for glyph in labels] for x in overall.xs])
    if len(labels) <= _MOST_CURVES:
        return replace(
            overall, title=title, columns=tuple(map(Column, labels, range(len(labels)))), placed=points
        )
    turned = tuple((column, row, point) for row, column, point in points)
    return Figure(
        title, PlotKind.CELLS, tr("Glyph"), labels, tr("Noise"), tuple(map(Column, overall.rows)), turned
    )


NOISE = Experiment(
    "noise",
    translatable("Noise"),
    translatable("How much noise can a glyph take and still be restored exactly?"),
    "noise",
    _check,
    _measure,
    _figures,
)
