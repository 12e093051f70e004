"""Tables of working whose rows lead somewhere: to a moment on the graph, or to a cue's own steps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hopfield_gui.core.glyphs import ComparedByValue, Pixels
from hopfield_gui.core.tables import Table


@dataclass(frozen=True, eq=False)
class Moment(ComparedByValue):
    """What a row of a step table is about: the nodes of the graph that are on, and the one that decides."""

    on: Pixels
    node: int | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class StepTable(Table):
    moments: Sequence[Moment]


@dataclass(frozen=True, repr=False, kw_only=True)
class CueTable(Table):
    trials: Sequence[Mapping[str, str]]
    """For each row, the changes to the worksheet that run it step by step."""
