"""Which glyph is taken for which. An ending that is no stored glyph has a column of its own."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hopfield_gui.analysis.describe import ENDINGS
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.experiments.captions import series_title
from hopfield_gui.experiments.figures import Column, Figure, PlotKind
from hopfield_gui.experiments.measuring import numbers_by_label
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.points import Point, PointKey, Trial, count_point
from hopfield_gui.experiments.runner import TrialRunner
from hopfield_gui.networks.verdict import Kind

if TYPE_CHECKING:
    from hopfield_gui.experiments.results import Result


def measure_confusion(plan: Plan, progress: Progress) -> Iterator[list[Point]]:
    runner = TrialRunner(plan, progress)
    for case in plan.cases.values():
        every_trial = case.trials()
        for label, numbers in numbers_by_label(case, every_trial).items():
            trials = [every_trial[k] for k in numbers]
            counts = Counter({PointKey(case.series, Kind.RECALLED.value, label, label): 0})
            examples: dict[PointKey, Trial] = {}
            for trial, trace in zip(trials, runner.traces(case, trials), strict=True):
                verdict = trace.verdict
                taken_for = case.labels[verdict.index or 0] if verdict.kind == Kind.RECALLED else None
                place = PointKey(case.series, verdict.kind.value, taken_for, label)
                counts[place] += 1
                examples.setdefault(place, trial)
            yield [
                count_point(place, examples.get(place), count, len(trials)) for place, count in counts.items()
            ]


def confusion_figures(result: "Result") -> list[Figure]:
    return [_matrix(result, case.series) for case in result.plan.cases.values()]


def _matrix(result: "Result", series: int) -> Figure:
    labels = result.plan.labels(series)
    own = [point for place, point in result.points.items() if place.series == series]
    seen = {point.place.measure for point in own}
    failures = [kind for kind in ENDINGS if kind != Kind.RECALLED and kind in seen]
    rows: dict[object, int] = {label: k for k, label in enumerate(labels)}
    others = {kind.value: k for k, kind in enumerate(failures, len(labels))}
    return Figure(
        tr("Confusion: {network}", network=series_title(result.plan.sweep, series)),
        PlotKind.CELLS,
        tr("Cue made from"),
        labels,
        tr("Ended in"),
        (*map(Column, labels), *(Column(tr(ENDINGS[kind])) for kind in failures)),
        tuple(
            (rows[p.place.glyph], others[p.place.measure] if p.place.x is None else rows[p.place.x], p)
            for p in own
        ),
        note=tr("Percent of each row's trials. An empty cell never happened."),
        series=(series,),
    )
