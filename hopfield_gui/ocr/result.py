"""What reading gives: the text, the pictures, and each character's recall."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import ComparedByValue, Glyphs, Pixels, as_pixels, read_only
from hopfield_gui.core.language import translatable
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.networks.memory import Memory
from hopfield_gui.networks.setup import Setup
from hopfield_gui.networks.trace import Trace

UNREAD = "?"
"""Stands in the text for a handwritten character that was not recognised."""
NO_GLYPH = "\N{REPLACEMENT CHARACTER}"
"""Stands in the text for a character whose recall ended in a state that is no stored glyph."""
HAMMING = Setup("hamming")


class Problem(Enum):
    """Why a picture could not be read. The value is a sentence for `tr`."""

    NO_TEXT = translatable("No text was found in the picture.")
    UNKNOWN_TYPE = translatable(
        "The picture could not be read: its marks are unlike the stored glyphs. "
        "Dot-matrix, seven-segment and ornamental type are not stored."
    )


class Box(NamedTuple):
    """In pixels."""

    left: int
    top: int
    width: int
    height: int


class Rival(NamedTuple):
    label: str
    similarity: float
    """From 0 to 1."""


class Replay(NamedTuple):
    """`memory.recall(cue)` ends in the character shown: `glyphs.labels[verdict.index]`.

    For a network of the user's choice, whose order of updates is random, use `Character.recall`.
    """

    memory: Memory
    glyphs: Glyphs
    cue: Pixels


class CharacterTask(NamedTuple):
    """All that one character's recall depends on. With these, the Recall page repeats it flip for flip."""

    glyphs: Glyphs
    cue: Pixels
    setup: Setup
    seed: int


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
    """In `Reading.picture`."""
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
    restored: Pixels
    """The ink of the network's final state, which fills `box`."""
    setup: Setup = HAMMING
    seed: int = 0
    recognised: bool = True
    """False if the label is `NO_GLYPH`, or `UNREAD`: a scrawl too unlike what its replay ends in."""
    look_alikes: tuple[str, ...] = ()
    """Labels that suit the ink but did not compete: they tie, do not suit the word, or are far rarer."""

    @property
    def network(self) -> str:
        return self.setup.name

    def task(self) -> CharacterTask:
        return CharacterTask(self.stored, self.cue, self.setup, self.seed)

    def replay(self, progress: Progress = ignore_progress) -> Replay:
        """The network that chose this character, and its cue."""
        return Replay(self.setup.train(self.stored.pixels, self.seed, None, progress), self.stored, self.cue)

    def recall(self, progress: Progress = ignore_progress) -> Trace:
        """This character's recall again, step by step."""
        return self.setup.recall(self.replay(progress).memory, self.cue, self.seed, progress)

    def corrected(self, label: str) -> Example:
        """The example that teaches the memory to read this character as `label`."""
        return Example(self.pixels, label)


class Choices(NamedTuple):
    """What the last step depends on, besides the lines that were found."""

    examples: Sequence[Example] = ()
    setup: Setup = HAMMING
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Reading:
    text: str
    """Lines joined by "\\n"; empty if the picture has no text."""
    characters: tuple[Character, ...]
    """In reading order, without the spaces."""
    picture: Grey
    """The picture or its region, upright, straightened and shrunk if it was very large; 0 is black."""
    noise: float
    """The share of pixels that seem to have been flipped."""
    network: str = HAMMING.name
    """The catalogue name of the network that recalled the characters."""
    problem: Problem | None = None
    """Why the picture could not be read, if so. Any text is then a guess, and all of it is doubtful."""
    choices: Choices = field(default=Choices(), repr=False)
    rewrite: "Callable[[Choices, Progress], Reading] | None" = field(default=None, repr=False)
    """Runs the last step over the same lines. A reading that is still growing has none."""

    @cached_property
    def restored(self) -> Grey:
        """The final states, black on white, each where its character stands in `picture`."""
        from PIL import Image

        page = Image.new("L", self.picture.shape[::-1], 255)
        for character in self.characters:
            left, top, width, height = character.box
            shape = Image.fromarray(character.restored).convert("L")
            page.paste(0, (left, top), shape.resize((width, height), Image.Resampling.BOX))
        return np.array(page)

    def again(self, examples: Sequence[Example], progress: Progress = ignore_progress) -> "Reading":
        """What `read_text` would give with these examples, without finding the lines and faces anew."""
        assert self.rewrite
        return self.rewrite(self.choices._replace(examples=examples), progress)

    def with_network(self, network: Setup | str, progress: Progress = ignore_progress) -> "Reading":
        """The same cues recalled by another network. Only print in the user's own glyphs takes one."""
        assert self.rewrite
        return self.rewrite(self.choices._replace(setup=as_setup(network)), progress)


def as_setup(network: Setup | str) -> Setup:
    return Setup(network) if isinstance(network, str) else network
