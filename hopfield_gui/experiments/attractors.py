"""Where random starts end: the share of each kind of ending, and the states with the largest basins."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from hopfield_gui.analysis.describe import ENDINGS
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import percent_text
from hopfield_gui.core.phrases import quoted
from hopfield_gui.core.progress import Progress
from hopfield_gui.experiments.captions import series_title
from hopfield_gui.experiments.case import Case
from hopfield_gui.experiments.figures import Column, Figure, PlotKind, tabulate
from hopfield_gui.experiments.kept import unpack_pixels
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.points import Point, PointKey, Trial, count_point
from hopfield_gui.experiments.runner import TrialRunner
from hopfield_gui.experiments.series import series_columns
from hopfield_gui.networks.trace import Trace
from hopfield_gui.networks.verdict import Kind

if TYPE_CHECKING:
    from hopfield_gui.experiments.results import Result

GALLERY_SIZE = 24
_REPORTS = 20


@dataclass
class _Basin:
    kind: Kind
    label: str | None
    packed: bytes
    first: Trial
    count: int = 0


def measure_attractors(plan: Plan, progress: Progress) -> Iterator[list[Point]]:
    runner = TrialRunner(plan, progress)
    for case in plan.cases.values():
        basins: dict[tuple[bytes, Kind | None], _Basin] = {}
        trials = case.trials()
        for done, (trial, trace) in enumerate(zip(trials, runner.traces(case, trials), strict=True), 1):
            key = _resting_place(trace), trace.failure.kind if trace.failure else None
            if key not in basins:
                index = trace.verdict.index
                label = None if index is None else case.labels[index]
                basins[key] = _Basin(trace.verdict.kind, label, key[0], trial)
            basins[key].count += 1
            if done == len(trials) or done % max(len(trials) // _REPORTS, 10) == 0:
                yield _points(case, list(basins.values()), done)


def _resting_place(trace: Trace) -> bytes:
    """The final state, packed. A cycle is known by the least of its states, wherever it was entered."""
    period = trace.failure.period if trace.failure else None
    states = [trace.state_at(int(step)) for step in trace.sweep_ends[-period:]] if period else [trace.state]
    return min(np.packbits(state).tobytes() for state in states)


def _points(case: Case, basins: list[_Basin], trials: int) -> list[Point]:
    series = case.series
    basins.sort(key=lambda basin: -basin.count)
    kinds = []
    for kind in Kind:
        own = [basin for basin in basins if basin.kind == kind]
        example, count = own[0].first if own else None, sum(basin.count for basin in own)
        kinds.append(count_point(PointKey(series, kind.value), example, count, trials))
    gallery = [
        replace(
            count_point(PointKey(series, "basin", rank), basin.first, basin.count, trials),
            picture=unpack_pixels(case.shape, basin.packed),
            ending=(basin.kind, basin.label),
        )
        for rank, basin in enumerate(basins[:GALLERY_SIZE], 1)
    ]
    return [*kinds, Point(PointKey(series, "different_endings"), len(basins), None, trials), *gallery]


def attractor_figures(result: "Result") -> list[Figure]:
    series = range(len(result.plan.sweep.series))
    rare = (Kind.TIE, Kind.UNSETTLED, Kind.AVERAGE)
    kinds = [
        kind
        for kind in Kind
        if kind not in rare or any((p := result.at(k, kind)) and p.value for k in series)
    ]
    shares = Figure(
        tr("How the random starts ended"),
        PlotKind.CELLS,
        tr("Ending"),
        tuple(tr(ENDINGS[kind]) for kind in kinds),
        "",
        series_columns(result.plan.sweep),
        tabulate([[result.at(k, kind) for k in series] for kind in kinds]),
    )
    return [*(_gallery(result, k) for k in series), shares]


def _gallery(result: "Result", series: int) -> Figure:
    points = [point for rank in range(GALLERY_SIZE) if (point := result.at(series, "basin", rank + 1))]
    different = result.at(series, "different_endings")
    shares = [(kind, point.value) for kind in Kind if (point := result.at(series, kind))]
    note = ""
    if different:
        totals = ", ".join(f"{tr(ENDINGS[kind])} {percent_text(share)}" for kind, share in shares if share)
        note = tr("In all: {shares}. Different endings: {count}.", shares=totals, count=different.value)
    return Figure(
        tr("Attractors: {network}", network=series_title(result.plan.sweep, series)),
        PlotKind.GALLERY,
        tr("Ending"),
        tuple(_name(*point.ending, point.picture) for point in points if point.ending),
        "",
        (Column(tr("Share of the starts")),),
        tabulate([[point] for point in points]),
        note=note,
        series=(series,),
    )


def _name(kind: Kind, label: str | None, picture: Pixels | None) -> str:
    if label is None:
        is_blank = kind == Kind.SPURIOUS and picture is not None and not picture.any()
        return tr("blank") if is_blank else tr(ENDINGS[kind])
    return (
        tr("stored {glyph}", glyph=quoted(label))
        if kind == Kind.RECALLED
        else tr("negative {glyph}", glyph=quoted(label))
    )
