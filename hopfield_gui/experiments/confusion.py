"""Which glyph is taken for which. An ending that is no stored glyph has a column of its own."""

from collections import Counter
from collections.abc import Iterator

from hopfield_gui.analysis.describe import ENDINGS
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.progress import Progress
from hopfield_gui.experiments.figures import Column, Figure, PlotKind
from hopfield_gui.experiments.noise import check_labels, glyph_trials, numbers_by_label
from hopfield_gui.experiments.plan import Experiment, Plan
from hopfield_gui.experiments.points import Point, PointKey, count_point
from hopfield_gui.experiments.results import Result
from hopfield_gui.experiments.trials import Trial, TrialRunner
from hopfield_gui.networks.verdict import Kind

MAX_LABELS = 200


def _check(plan: Plan) -> None:
    check_labels(plan, MAX_LABELS)
    plan.check_load(plan.count, plan.values["trials"] * plan.count)


def _measure(plan: Plan, progress: Progress) -> Iterator[list[Point]]:
    runner = TrialRunner(plan, plan.values["trials"] * plan.count, progress)
    labels, by_label = [entry.label for entry in plan.stored.entries], numbers_by_label(plan)
    for series, setup in enumerate(plan.setups):
        every_trial = glyph_trials(plan, setup, plan.values["noise"])
        for label, numbers in by_label.items():
            trials = [every_trial[k] for k in numbers]
            counts = Counter({PointKey(series, Kind.RECALLED.value, label, label): 0})
            examples: dict[PointKey, Trial] = {}
            for trial in trials:
                verdict = runner.run(trial).verdict
                taken_for = labels[verdict.index or 0] if verdict.kind == Kind.RECALLED else None
                place = PointKey(series, verdict.kind.value, taken_for, label)
                counts[place] += 1
                examples.setdefault(place, trial)
            yield [
                count_point(place, examples.get(place), count, len(trials)) for place, count in counts.items()
            ]


def _figures(result: Result) -> list[Figure]:
    return [_matrix(result, series) for series in range(len(result.plan.setups))]


def _matrix(result: Result, series: int) -> Figure:
    labels = result.plan.labels
    own = [point for place, point in result.points.items() if place.series == series]
    seen = {point.place.measure for point in own}
    failures = [kind for kind in ENDINGS if kind != Kind.RECALLED and kind in seen]
    rows: dict[object, int] = {label: k for k, label in enumerate(labels)}
    others = {kind.value: k for k, kind in enumerate(failures, len(labels))}
    return Figure(
        tr("Confusion: {network}", network=result.plan.series_title(series)),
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
    )


CONFUSION = Experiment(
    "confusion",
    translatable("Confusion"),
    translatable("Under heavy noise, which glyph is taken for which?"),
    "taken_for",
    _check,
    _measure,
    _figures,
)
