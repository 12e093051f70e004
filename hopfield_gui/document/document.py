"""Everything that the user has made, as one frozen value. Weights and traces are derived from it."""

from dataclasses import dataclass, field, fields

import numpy as np

from hopfield_gui.by_hand.worksheet import Worksheet
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, Pixels, check_size, size_text
from hopfield_gui.core.noise import MAX_SEED, Part, add_noise, hide_part
from hopfield_gui.experiments.lab import Lab
from hopfield_gui.networks.setup import Setup


class ComparedByValue:
    """Equality for dataclasses that hold arrays."""

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        pairs = ((getattr(self, f.name), getattr(other, f.name)) for f in fields(self))  # type: ignore[arg-type]
        return all(
            a is b or (np.array_equal(a, b) if np.ndarray in (type(a), type(b)) else a == b) for a, b in pairs
        )


@dataclass(frozen=True, eq=False)
class Glyph(ComparedByValue):
    label: str
    pixels: Pixels


@dataclass(frozen=True, eq=False)
class Entry(Glyph):
    """A glyph on the shelf. Only those switched on are stored in the network."""

    enabled: bool = True
    partner: Glyph | None = None
    """What a bidirectional memory links it to. All partners share a grid of their own."""


@dataclass(frozen=True, eq=False)
class Cue(ComparedByValue):
    """A drawing and the damage done to it, kept apart so that the damage can be turned down again."""

    drawing: Pixels
    noise: float = 0.0
    hidden: Part = Part.NONE
    origin: Pixels | None = None
    """The stored glyph that the drawing began as."""
    by_pen: bool = False
    """The user drew it, starting from a blank."""
    generated: bool = False
    """The program made it for this very memory, so it is never taken for a freehand drawing."""


@dataclass(frozen=True, eq=False)
class Document(ComparedByValue):
    cue: Cue
    entries: tuple[Entry, ...] = ()
    setup: Setup = field(default_factory=Setup)
    network_chosen: bool = False
    """Until the user picks a network, the one that suits the cue runs."""
    fit_drawings: bool = True
    layers_swapped: bool = False
    """The shelf shows the second layer of a bidirectional memory."""
    seed: int = 1
    taught: tuple[Glyph, ...] = ()
    """The characters that were corrected on the Read text page, each at the size it was cut out."""
    worksheet: Worksheet = field(default_factory=Worksheet)
    lab: Lab = field(default_factory=Lab)

    def __post_init__(self) -> None:
        check_size(len(self.entries), self.cue.drawing.size)
        for entry in self.entries:
            if entry.pixels.shape != self.shape:
                raise InputError(
                    "The glyph “{label}” is {size}, but the grid is {grid}.",
                    label=entry.label,
                    size=size_text(entry.pixels.shape),
                    grid=size_text(self.shape),
                )
        if len({entry.partner.pixels.shape for entry in self.entries if entry.partner}) > 1:
            raise InputError("The partners must be patterns of one size.")
        if not 0 <= self.cue.noise <= 1:
            raise InputError("Noise is a share from 0 to 1 (0.2 for 20%), not {share}.", share=self.cue.noise)
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError("The seed must be from 0 to {limit}.", limit=MAX_SEED)

    @property
    def shape(self) -> tuple[int, int]:
        """The grid, as (height, width)."""
        return self.cue.drawing.shape[0], self.cue.drawing.shape[1]

    @property
    def partner_shape(self) -> tuple[int, ...] | None:
        return next((entry.partner.pixels.shape for entry in self.entries if entry.partner), None)

    @property
    def stored(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.enabled)

    def glyphs(self, *, switched_off_too: bool = False) -> Glyphs:
        entries = self.entries if switched_off_too else self.stored
        pixels = np.array([entry.pixels for entry in entries], bool).reshape(-1, *self.shape)
        return Glyphs(pixels, (entry.label for entry in entries))

    def index_of(self, pixels: Pixels | None) -> int | None:
        """The first of the `stored` glyphs that is just this picture."""
        if pixels is None:
            return None
        return next((k for k, entry in enumerate(self.stored) if np.array_equal(entry.pixels, pixels)), None)

    def damaged_cue(self) -> Pixels:
        """What the user sees, and what the network starts from."""
        return hide_part(add_noise(self.cue.drawing, self.cue.noise, self.seed), self.cue.hidden, self.seed)
