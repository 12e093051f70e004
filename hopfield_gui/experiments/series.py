"""The series of a sweep as the columns of a figure."""

from collections.abc import Iterable, Sequence

from hopfield_gui.experiments.captions import series_title
from hopfield_gui.experiments.figures import Column
from hopfield_gui.experiments.sweep import Sweep


def series_columns(
    sweep: Sweep, series: Sequence[int] | None = None, without: Iterable[str] = ()
) -> tuple[Column, ...]:
    """A colour for each. Where the last of several variables has two values, its second is dashed."""
    series, without = range(len(sweep.series)) if series is None else series, list(without)
    left = [each for each in sweep.each if each.name not in without]
    paired = [left[-1].name] if len(left) > 1 and len(left[-1].values) == 2 else []
    twins = [series_title(sweep, k, [*without, *paired]) for k in series]
    distinct = list(dict.fromkeys(twins))
    return tuple(
        Column(series_title(sweep, k, without), distinct.index(name), name in twins[:place])
        for place, (k, name) in enumerate(zip(series, twins, strict=True))
    )
