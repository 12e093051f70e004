"""What a play goes through, and how long it takes. All the views of a scene share one clock."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from hopfield_gui.by_hand.tables import Moment, StepTable
from hopfield_gui.core.progress import Progress
from hopfield_gui.gui.base.pacing import duration, seconds_at, step_at
from hopfield_gui.lessons import material as parts
from hopfield_gui.lessons.material import Material
from hopfield_gui.networks.trace import Stride, Trace

# In seconds. A class follows more slowly than someone who has pressed the button.
_SLOWER, _FILLING, _FLASH = 1.3, 1.2, 0.3
_A_ROW, _ALL_ROWS, _A_GLYPH, _ALL_GLYPHS, _UNVEILING = 1.3, 16, 2.4, 16, 4
_NUDGE = 1e-9
"""So that rounding never leaves a pause just short of its step."""


class Film(NamedTuple):
    seconds: float
    share_after: Callable[[int], float]
    """So many stops."""


class RecallMoment(NamedTuple):
    step: int
    since: int
    """What has flipped after this step still flashes."""
    unfilled: float
    """From 1, while the unknown pixels are still unknown, down to 0."""


def recall_film(material: Material, progress: Progress) -> Film:
    if material.stage.page == "by_hand":
        return working_film(material, progress)
    return _film_of(material.get(parts.run, progress).trace)


def _film_of(trace: Trace) -> Film:
    filling, stops = _FILLING * bool(trace.filled), trace.stops(Stride.FLIP)
    whole = filling + duration(trace)

    def share_after(count: int) -> float:
        return (filling + seconds_at(trace, int(stops[count - 1]))) / whole if count <= len(stops) else 1

    return Film(_SLOWER * whole, share_after)


def recall_moment(trace: Trace, share: float) -> RecallMoment:
    filling = _FILLING * bool(trace.filled)
    seconds = share * (filling + duration(trace)) - filling + _NUDGE
    if seconds < 0:
        return RecallMoment(0, 0, min(-seconds / filling + _NUDGE, 1))
    step = trace.steps if share >= 1 else step_at(trace, seconds) if share else 0
    return RecallMoment(step, min(step_at(trace, seconds - _FLASH), step - 1), 0)


def even_film(count: int, seconds: float) -> Film:
    return Film(seconds, lambda stops: min(stops / max(count, 1), 1))


def count_at(share: float, count: int) -> int:
    """Of an `even_film`'s stops."""
    return min(int(share * count + _NUDGE), count)


def learning_film(material: Material, progress: Progress) -> Film:
    count = len(material.get(parts.learning, progress))
    return even_film(count, min(count * _A_GLYPH, _ALL_GLYPHS))


def unveiling_film(material: Material, progress: Progress) -> Film:
    """For results that come one after another, such as the points of a curve."""
    return even_film(10, _UNVEILING)


class Row(NamedTuple):
    table: StepTable
    number: int | None
    """None at the cue and at the result."""
    moment: Moment


def working_rows(material: Material, progress: Progress) -> list[Row]:
    rows = []
    for table in material.get(parts.step_tables, progress):
        assert isinstance(table, StepTable)
        rows += [Row(table, None, table.start)] if table.start else []
        for index, moment in enumerate(table.moments):
            rows.append(Row(table, index, moment))
            if moment.together and moment.node == len(moment.on) - 1:  # All have decided, and now they flip.
                rows.append(Row(table, index, replace(moment, node=None, work=None)))
        rows += [Row(table, None, table.end)] if table.end else []
    return rows


def working_film(material: Material, progress: Progress) -> Film:
    count = len(material.get(working_rows, progress)) - 1
    return even_film(count, min(count * _A_ROW, _ALL_ROWS))


def row_number(material: Material, share: float) -> int:
    """A row comes up as its time begins, so that a click has an effect at once."""
    count = len(material[working_rows]) - 1
    return count - count_at(1 - share, count)


def step_of(material: Material, share: float) -> int:
    """Of the recall, on whichever page it is."""
    trace = material[parts.run].trace
    if material.stage.page != "by_hand":
        return recall_moment(trace, share).step
    rows, number = material[working_rows], row_number(material, share)
    if any(row.moment.together for row in rows[:2]):
        return sum(row.moment.together and row.moment.node is None for row in rows[: number + 1])
    return min(number * trace.steps // max(len(rows) - 2, 1), trace.steps)
