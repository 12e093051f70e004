"""Tables of working whose rows lead somewhere: to a moment on the graph, or to a cue's own steps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hopfield_gui.core.glyphs import ComparedByValue, Floats, Pixels
from hopfield_gui.core.tables import Table
from hopfield_gui.networks.memory import NeuronWork


@dataclass(frozen=True, eq=False)
class Moment(ComparedByValue):
    """What a row of a step table is about: the nodes of the graph that are on, and the one that decides."""

    on: Pixels
    node: int | None = None
    heard: Floats | None = None
    """The value that each node sends."""
    work: NeuronWork | None = None
    """For a node that has a threshold."""
    levels: tuple[float, ...] = ()
    """The activations of the competing units, which are the last nodes."""
    inhibition: float = 0.0
    """The ε of this round of MAXNET."""
    together: bool = False
    """No node changes until all have decided."""


@dataclass(frozen=True, repr=False, kw_only=True)
class StepTable(Table):
    moments: Sequence[Moment]
    start: Moment | None = None
    """The cue, before the first row. A table without one goes on from the table before it."""
    end: Moment | None = None
    """The result, after the last row."""


@dataclass(frozen=True, repr=False, kw_only=True)
class CueTable(Table):
    trials: Sequence[Mapping[str, str]]
    """For each row, the changes to the worksheet that run it step by step."""
