"""What reading gives: the text, the pictures, and each character's recall."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import ComparedByValue, Glyphs, Pixels, as_pixels, read_only
from hopfield_gui.core.progress import Progress
from hopfield_gui.formats.images.decoding import Grey

if TYPE_CHECKING:
    from hopfield_gui.networks.memory import Memory

UNREAD = "?"
"""Stands in the text for a handwritten character that was not recognised."""


class Box(NamedTuple):
    """In pixels of `Reading.picture`."""

    left: int
    top: int
    width: int
    height: int


class Rival(NamedTuple):
    label: str
    similarity: float
    """From 0 to 1."""


class Replay(NamedTuple):
    """`memory.recall(cue)` ends in the character shown: `glyphs.labels[verdict.index]`."""

    memory: "Memory"
    glyphs: Glyphs
    cue: Pixels


@dataclass(frozen=True, eq=False, init=False)
class Example(ComparedByValue):
    """A corrected character. Save `pixels` and `label` as they are, and pass it to later readings."""

    pixels: Pixels
    label: str

    def __init__(self, pixels: ArrayLike, label: str) -> None:
        checked = as_pixels(pixels)
        if checked.ndim != 2 or not checked.any():
            raise InputError("An example must be one picture with some ink in it.")
        if not label.strip():
            raise InputError("Type the character that this should be.")
        object.__setattr__(self, "pixels", read_only(checked))
        object.__setattr__(self, "label", label.strip())


@dataclass(frozen=True, eq=False)
class Character:
    label: str
    """Usually one character; a ligature such as "fi" has two."""
    box: Box
    position: int
    """Where `label` starts in `Reading.text`."""
    doubtful: bool
    similarity: float
    runners_up: tuple[Rival, ...]
    """The other labels that competed, the best first."""
    cue: Pixels
    stored: Glyphs
    """The glyphs that competed for `cue`, on its grid."""
    pixels: Pixels
    """The character as it was cut from the picture."""
    network: str = "hamming"
    recognised: bool = True
    """False for a scrawl: its label is `UNREAD`, and what its replay ends in is too unlike it to count."""
    look_alikes: tuple[str, ...] = ()
    """Labels that suit the ink but did not compete: they tie, do not suit the word, or are far rarer."""

    def replay(self) -> Replay:
        """The network that chose this character, and its cue."""
        from hopfield_gui.networks.catalogue import train

        return Replay(train(self.stored.pixels, network=self.network), self.stored, self.cue)

    def corrected(self, label: str) -> Example:
        """The example that teaches the memory to read this character as `label`."""
        return Example(self.pixels, label)


@dataclass(frozen=True, eq=False)
class Reading:
    text: str
    """Lines joined by "\\n"; empty if the picture has no text."""
    characters: tuple[Character, ...]
    """In reading order, without the spaces."""
    picture: Grey
    """The picture, straightened and shrunk if it was very large; 0 is black."""
    restored: Grey
    """The recalled glyphs, black on white, each where it stands in `picture`."""
    noise: float
    """The share of pixels that seem to have been flipped."""
    network: str = "hamming"
    """The catalogue name of the network that recalled the characters."""
    again: "Callable[[Sequence[Example], Progress], Reading] | None" = None
    """Gives what `read_text` would with these examples, without finding the lines and faces anew."""
