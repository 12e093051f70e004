"""Drafts of a report's blocks: finished words, and what is still to be painted."""

from collections.abc import Sequence
from dataclasses import dataclass

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.tables import Table
from hopfield_gui.experiments.figures import Figure
from hopfield_gui.networks.rule_equations import Equation
from hopfield_gui.networks.topology import Topology
from hopfield_gui.report.notebook import Heading, Text


@dataclass(frozen=True, eq=False)
class Tile:
    """Pictures one above the other, with a few words over and under them."""

    pictures: Sequence[Pixels]
    above: str = ""
    below: str = ""


@dataclass(frozen=True)
class Tiles:
    tiles: Sequence[Tile]
    caption: str
    note: str = ""


@dataclass(frozen=True)
class Chart:
    caption: str
    figure: Figure
    note: str


@dataclass(frozen=True)
class Diagram:
    caption: str
    topology: Topology
    note: str


@dataclass(frozen=True)
class EquationsBlock:
    caption: str
    equations: Sequence[Equation]


ReportDraft = Heading | Text | Tiles | Chart | Diagram | EquationsBlock | Table
