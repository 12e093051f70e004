"""What every kind of pattern offers.

Its `values` are what people see or hear, and its states are their code as neurons. Unless a method says that
it takes one, both may have any leading axes.
"""

import math
from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import MAX_GLYPHS, MAX_GRID_PIXELS, MAX_TOTAL_PIXELS, Floats, Pixels, size_text
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.parameters import Number, Options

Values = NDArray[Any]
Rgb = NDArray[np.uint8]
Grid = tuple[int, int]
Colour = tuple[int, int, int]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)

# Each damage is named after its field of a cue.
NOISE = Number(
    "noise",
    translatable("Noise"),
    translatable("The share of the neurons that are flipped."),
    0.0,
    0,
    1,
    step=0.01,
    percent=True,
)


class Neuron(NamedTuple):
    """One of the neurons of a pixel or a sample."""

    number: int
    """Its place in a flat state."""
    channel: str
    """To be translated."""
    bit: int
    """From 1, the most significant."""
    on: bool
    value: float
    """Of its channel, which all the channel's bits give together."""


class TooManyNeurons(InputError):
    """A size that is past the limits. `fits` is the largest (height, width) like it that is within them."""

    fits: Grid


class PatternKind(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    plural: ClassVar[str]
    """Its patterns, inside a sentence. To be translated, like `title` and `channels`."""
    channels: ClassVar[tuple[str, ...]]
    bits: ClassVar[int]
    """Of each channel."""
    value_axes: ClassVar[int]
    """How many axes the values of one pattern have."""
    damages: ClassVar[tuple[Number, ...]] = (NOISE,)
    """Those that a cue of this kind can have, besides a hidden part."""
    usual_damage: ClassVar[tuple[Number, float]]
    """What a network for this kind should be able to take out."""

    def __repr__(self) -> str:
        return self.name

    @property
    def depth(self) -> int:
        """The neurons of one pixel or sample."""
        return self.bits * len(self.channels)

    @property
    def last_axes(self) -> tuple[int, ...]:
        """What a state's shape has after the grid."""
        return (self.depth,)

    @abstractmethod
    def encode(self, values: ArrayLike) -> Pixels:
        """The states of these values, which are checked to be of this kind."""

    @abstractmethod
    def decode(self, states: Pixels) -> Values: ...

    @abstractmethod
    def reals(self, states: Pixels) -> Floats:
        """The values as floats, from 0 to 1 or for sound from -1 to 1."""

    @abstractmethod
    def values_from(self, reals: Floats) -> Values:
        """The way back from `reals`. It keeps what lies between two levels of the code."""

    def nearest_states(self, reals: Floats) -> Pixels:
        return self.encode(self.values_from(reals))

    @abstractmethod
    def picture(self, value: Values, ink: Colour = BLACK, paper: Colour = WHITE) -> Rgb:
        """The values of one pattern, drawn."""

    @abstractmethod
    def resized(self, states: Pixels, grid: Grid, *, stretch: bool = True) -> Pixels:
        """On another grid: scaled, or else with other margins."""

    @abstractmethod
    def resized_mask(self, mask: Pixels, grid: Grid, *, stretch: bool = True) -> Pixels:
        """A bool for each pixel, moved just as `resized` moves the pixels."""

    @abstractmethod
    def pen(self, colour: Colour) -> Pixels:
        """The neurons of a pixel or sample that is scribbled on."""

    def blank(self, grid: tuple[int, ...]) -> Pixels:
        """Paper, black or silence."""
        return np.zeros((*grid, *self.last_axes), bool)

    def is_blank(self, state: Pixels) -> bool:
        return not state.any()

    def spread(self, mask: Pixels) -> Pixels:
        """A bool for each pixel, as one for each neuron."""
        return np.repeat(mask[..., None], self.depth, axis=-1)

    def erased(self, state: Pixels, known: Pixels) -> Pixels:
        """One state, blank where it is not `known`."""
        return np.where(self.spread(known), state, self.blank(known.shape))

    def painted(self, state: Pixels, mask: Pixels, colour: Colour) -> Pixels:
        return np.where(self.spread(mask), self.pen(colour), state)

    def damaged(self, state: Pixels, amounts: Options, seed: int) -> Pixels:
        """One state with this kind's own damage, all but the flipping of neurons."""
        return state

    def neurons_at(self, state: Pixels, cell: tuple[int, int]) -> list[Neuron]:
        """Those of the pixel at (row, column), or of the sample at (0, its number), in one state."""
        first = int(np.ravel_multi_index(cell, state.shape[:2])) * self.depth
        own = state[cell[0] : cell[0] + 1, cell[1] : cell[1] + 1]
        values = self.decode(own).ravel().tolist()
        return [
            Neuron(first + k, self.channels[k // self.bits], k % self.bits + 1, on, values[k // self.bits])
            for k, on in enumerate(own.ravel().tolist())
        ]

    def cell_of(self, neuron: int, grid: Grid) -> tuple[int, int]:
        """The (row, column) that a neuron of a flat state belongs to."""
        return divmod(neuron // self.depth, grid[1])

    def size_text(self, grid: tuple[int, ...]) -> str:
        return size_text(grid)

    def largest_grid(self, count: int, grid: Grid) -> Grid:
        """`grid`, shrunk if need be until `count` patterns of it are within the limits."""
        most = min(MAX_GRID_PIXELS, MAX_TOTAL_PIXELS // max(count, 1)) // self.depth
        if grid[0] * grid[1] <= most:
            return grid
        height = int(np.clip(math.isqrt(most * grid[0] // grid[1]), 1, most))
        return height, int(np.clip(height * grid[1] // grid[0], 1, most // height))

    def check_grid(self, count: int, grid: Grid) -> None:
        """Refuse `count` patterns that are past the limits. Call it before allocating them."""
        if count > MAX_GLYPHS:
            raise InputError("{count} glyphs are past the limit of {limit}.", count=count, limit=MAX_GLYPHS)
        if (fits := self.largest_grid(count, grid)) != grid:
            each = grid[0] * grid[1] * self.depth
            error = TooManyNeurons(
                "At {size} that is {neurons} neurons, past the limit of {limit}. {fits} would fit.",
                size=self.size_text(grid),
                neurons=each if each > MAX_GRID_PIXELS else each * count,
                limit=MAX_GRID_PIXELS if each > MAX_GRID_PIXELS else MAX_TOTAL_PIXELS,
                fits=self.size_text(fits),
            )
            error.fits = fits
            raise error

    def check_same(self, other: "PatternKind") -> None:
        """Refuse patterns of the `other` kind for a memory of this one."""
        if other is not self:
            raise InputError(
                "The memory holds {own}, and {other} cannot be mixed with them. "
                "Read the file as “{kind}”, or start a new project.",
                own=tr(self.plural),
                other=tr(other.plural),
                kind=self.name,
            )


def as_numbers(values: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError("The patterns or their rows differ in size.") from error
    if array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        raise InputError("Each value must be a number, and not NaN or infinity.")
    return array


def gray_codes(bits: int) -> Pixels:
    """(levels, bits): q xor (q >> 1), so that levels next to each other differ in one neuron."""
    levels = np.arange(2**bits)
    return (levels ^ levels >> 1)[:, None] >> np.arange(bits)[::-1] & 1 == 1


def levels_of(codes: Pixels) -> NDArray[np.uint8]:
    """The way back from `gray_codes`, along the last axis."""
    bit = codes[..., 0].astype(np.uint8)
    levels = bit.copy()
    for place in range(1, codes.shape[-1]):
        bit ^= codes[..., place]
        levels += levels + bit
    return levels


def between(paper: Colour, ink: Colour, shares: Values) -> Rgb:
    """A colour for each share of ink, from 0 to 1."""
    return np.rint(paper + shares[..., None] * np.subtract(ink, paper)).astype(np.uint8)
