"""The pieces of a report. They hold finished words and pictures, and nothing about pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.tables import Table
from hopfield_gui.experiments.figures import Figure


@dataclass(frozen=True)
class Heading:
    text: str
    level: Literal["title", "section", "part"] = "section"


@dataclass(frozen=True)
class Text:
    """Always plain. Prose is the user's own, and may be of any length."""

    text: str
    style: Literal["body", "muted", "small", "prose"] = "body"


@dataclass(frozen=True, eq=False)
class Tile:
    """Pictures one above the other, with a few words over and under them."""

    pictures: Sequence[Pixels]
    above: str = ""
    below: str = ""


@dataclass(frozen=True)
class Tiles:
    tiles: Sequence[Tile]
    caption: str = ""


@dataclass(frozen=True)
class Chart:
    """A figure, with the caption over it and the note under it."""

    caption: str
    figure: Figure
    note: str


Block = Heading | Text | Tiles | Chart | Table
