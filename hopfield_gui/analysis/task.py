"""All that a recall depends on. The names of the fields are keys of saved files."""

from dataclasses import dataclass, field

import numpy as np

from hopfield_gui.analysis.overload import check_random_count
from hopfield_gui.analysis.recognition_task import Mode, RecognitionTask
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import ComparedByValue, Glyph, Glyphs, Pixels, check_size, size_text
from hopfield_gui.core.kinds import PatternKind, as_state, kind_of
from hopfield_gui.core.language import tr
from hopfield_gui.core.noise import Part, add_noise, check_noise, cover_part, part_mask
from hopfield_gui.core.parameters import check_options
from hopfield_gui.core.seeds import check_saved_seed
from hopfield_gui.networks.setup import Setup


@dataclass(frozen=True, eq=False)
class Entry(Glyph):
    """A glyph in the Memory panel. Only those switched on are stored in the network."""

    enabled: bool = True
    partner: Glyph | None = None
    """What a bidirectional memory links it to. All partners share a grid of their own."""


@dataclass(frozen=True, eq=False)
class Cue(ComparedByValue):
    """A drawing and the damage done to it, kept apart so that the damage can be turned down again."""

    drawing: Pixels
    noise: float = 0.0
    hidden: Part = Part.NONE
    """Its pixels are unknown, unless they are `covered`."""
    origin: Pixels | None = None
    """The stored glyph that the drawing began as."""
    unknown: Pixels | None = None
    """The pixels that were painted as unknown, or marked so in a file."""
    covered: bool = False
    """The hidden part is under random pixels, which the network takes for real."""
    static: float = 0.0
    darker: float = 0.0
    hiss: float = 0.0
    """These three are for the kinds that list them among their `damages`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "drawing", as_state(self.drawing))
        _check_mask(self.unknown, self.drawing)
        if self.static or self.darker or self.hiss:
            check_options(
                self.kind.damages, {name: amount for name, amount in self.amounts.items() if amount}
            )

    @property
    def kind(self) -> PatternKind:
        return kind_of(self.drawing)

    @property
    def amounts(self) -> dict[str, float]:
        """Of each damage, by its name."""
        return {"noise": self.noise, "static": self.static, "darker": self.darker, "hiss": self.hiss}

    @property
    def all_known(self) -> bool:
        return self.unknown is None and (self.covered or self.hidden == Part.NONE)

    def known(self) -> Pixels:
        """True for each pixel that the network is told."""
        height, width = self.drawing.shape[:2]
        lost = part_mask((height, width), Part.NONE if self.covered else self.hidden)
        return ~lost if self.unknown is None else ~(lost | self.unknown)

    def lost(self) -> Pixels | None:
        """The unknown pixels, if there are any."""
        return None if (known := self.known()).all() else ~known

    def damaged(self, seed: int) -> Pixels:
        """What the user sees and the network is given. Unknown pixels are blank here."""
        noisy = add_noise(self.kind.damaged(self.drawing, self.amounts, seed), self.noise, seed)
        shown = cover_part(noisy, self.hidden, seed) if self.covered else noisy
        return shown if self.all_known else self.kind.erased(shown, self.known())


@dataclass(frozen=True, eq=False)
class NamedCue(Glyph):
    """A test cue. Its label may point to the glyph that it should end in; an empty one points nowhere."""

    unknown: Pixels | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_mask(self.unknown, self.pixels)

    def check_grid(self, shape: tuple[int, int]) -> None:
        if self.pixels.shape[:2] != shape:
            raise InputError(
                "The cue is of size {cue}, but the stored patterns are of size {stored}.",
                cue=size_text(self.pixels.shape[:2]),
                stored=size_text(shape),
            )


@dataclass(frozen=True, eq=False)
class RecallTask(ComparedByValue):
    cue: Cue
    entries: tuple[Entry, ...] = ()
    setup: Setup = field(default_factory=Setup)
    layers_swapped: bool = False
    """The entries are the second layer of a bidirectional memory."""
    seed: int = 1
    test_cues: tuple[NamedCue, ...] = ()
    """Kept apart from the memory. Their grid is checked when they are run, so swapping layers loses none."""
    random_memories: int = 0
    """How many random patterns, drawn by the seed, are stored after the glyphs."""
    mode: Mode = Mode.RESTORE
    """Which the Recall page shows. It plays no part in a recall of the cue."""
    recognition: RecognitionTask = field(default_factory=RecognitionTask)

    def __post_init__(self) -> None:
        self.kind.check_grid(len(self.entries), self.shape)
        check_size(len(self.test_cues), max((cue.pixels.size for cue in self.test_cues), default=0))
        for entry in self.entries:
            if entry.pixels.shape != self.cue.drawing.shape:
                self.kind.check_same(kind_of(entry.pixels))
                raise InputError(
                    "The glyph “{label}” is {size}, but the grid is {grid}.",
                    label=entry.label,
                    size=size_text(entry.pixels.shape[:2]),
                    grid=size_text(self.shape),
                )
        if len({entry.partner.pixels.shape for entry in self.entries if entry.partner}) > 1:
            raise InputError("The partners must be patterns of one size.")
        check_noise(self.cue.noise)
        check_saved_seed(self.seed)
        check_random_count(self.random_memories)

    @property
    def kind(self) -> PatternKind:
        return self.cue.kind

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
        pixels = np.array([entry.pixels for entry in entries], bool).reshape(-1, *self.cue.drawing.shape)
        return Glyphs(pixels, (entry.label for entry in entries))

    def index_of(self, pixels: Pixels | None) -> int | None:
        """The first of the `stored` glyphs that is just this picture."""
        if pixels is None:
            return None
        return next((k for k, entry in enumerate(self.stored) if np.array_equal(entry.pixels, pixels)), None)

    def damaged_cue(self) -> Pixels:
        return self.cue.damaged(self.seed)


def _check_mask(unknown: Pixels | None, pixels: Pixels) -> None:
    if unknown is not None and unknown.shape != pixels.shape[:2]:
        raise InputError(
            "The mask of known pixels is of size {mask}, but the cue is of size {cue}.",
            mask=size_text(unknown.shape),
            cue=size_text(pixels.shape[:2]),
        )


def task_of(glyphs: Glyphs) -> RecallTask:
    """The glyphs stored, with a blank cue."""
    return RecallTask(Cue(glyphs.kind.blank(glyphs.shape)), tuple(map(Entry, glyphs.labels, glyphs.pixels)))


def partner_label(entry: Entry) -> str:
    return entry.partner.label if entry.partner else tr("code {label}", label=entry.label)
