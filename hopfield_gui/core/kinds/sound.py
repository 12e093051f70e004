"""Clips of sound at 8 kHz: each sample is a µ-law level, as a Gray code of eight neurons.

The level is 128 + 127 sign(x) ln(1 + µ|x|) / ln(1 + µ), so that quiet sounds keep their detail and silence is
exact. A clip's grid is one row of samples.
"""

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import MAX_GRID_PIXELS, Floats, Pixels
from hopfield_gui.core.kinds.base import (
    BLACK,
    NOISE,
    WHITE,
    Colour,
    Grid,
    PatternKind,
    Rgb,
    Values,
    as_numbers,
    between,
    gray_codes,
    levels_of,
)
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.numbers import number_text
from hopfield_gui.core.parameters import Number, Options
from hopfield_gui.core.seeds import Stream, random_stream

_BITS, _MU, _SILENT, _LOUDEST = 8, 255, 128, 127

SAMPLE_RATE = 8000
MAX_SAMPLES = MAX_GRID_PIXELS // _BITS
WAVEFORM_GRID = (128, 256)
"""The (height, width) of a waveform as a picture."""
HISS = Number(
    "hiss",
    translatable("Hiss"),
    translatable("How loud the hiss is. At 100% it is as loud as the clip."),
    0.0,
    0,
    4,
    step=0.05,
    percent=True,
)

# Added hiss may overshoot, and is then clipped as a loudspeaker would. Past this, the scale is another one.
_OVERSHOOT = 8
_CODES = gray_codes(_BITS)
_SQUEEZED = np.clip((np.arange(2**_BITS) - _SILENT) / _LOUDEST, -1, 1)


def _in_16_bits(samples: Floats) -> Floats:
    """As finely as a WAV file keeps them."""
    return np.rint(np.clip(samples, -1, 1) * 2**15) / 2**15


_SAMPLE_OF_LEVEL = _in_16_bits(np.sign(_SQUEEZED) * ((1 + _MU) ** np.abs(_SQUEEZED) - 1) / _MU)


def envelope(samples: Floats, columns: int) -> tuple[Floats, Floats]:
    """The lowest and the highest sample under each of `columns` columns of a drawing."""
    starts = np.arange(columns) * len(samples) // columns
    return np.minimum.reduceat(samples, starts), np.maximum.reduceat(samples, starts)


class Sound(PatternKind):
    """Its values are floats from -1 to 1."""

    name, title, plural = "sound", translatable("Sound"), translatable("clips of sound")
    channels, bits, value_axes = (title,), _BITS, 1
    damages = HISS, NOISE
    usual_damage = HISS, 1.0

    def encode(self, values: ArrayLike) -> Pixels:
        array = as_numbers(values)
        if array.dtype.kind != "f" or not array.ndim or np.abs(array).max(initial=0) > _OVERSHOOT:
            raise InputError("Here are clips of sound, so the values must be a row of floats from -1 to 1.")
        return self.nearest_states(array)

    def decode(self, states: Pixels) -> Values:
        return _SAMPLE_OF_LEVEL[levels_of(states[..., 0, :, :])]

    reals = decode

    def values_from(self, reals: Floats) -> Values:
        return _in_16_bits(reals)

    def nearest_states(self, reals: Floats) -> Pixels:
        squeezed = np.sign(reals) * np.log1p(_MU * np.minimum(np.abs(reals), 1)) / np.log1p(_MU)
        return _CODES.take(np.rint(_SILENT + _LOUDEST * squeezed).astype(int)[..., None, :], axis=0)

    def picture(self, value: Values, ink: Colour = BLACK, paper: Colour = WHITE) -> Rgb:
        return between(paper, ink, self.waveform(value))

    def waveform(self, samples: Floats, grid: Grid = WAVEFORM_GRID) -> Pixels:
        """One clip drawn in ink on a grid of (height, width), with +1 at the top."""
        lowest, highest = (np.rint((1 - side) / 2 * (grid[0] - 1)) for side in envelope(samples, grid[1]))
        rows = np.arange(grid[0])[:, None]
        return (rows >= highest) & (rows <= lowest)

    def resized(self, states: Pixels, grid: Grid, *, stretch: bool = True) -> Pixels:
        """Cut short, or padded with silence. Stretching would change the pitch."""
        if grid[0] != 1:
            raise InputError("A clip has a length but no height. Give its size as a number of samples by 1.")
        moved = self.blank((*states.shape[:-2], grid[1]))
        moved[..., : states.shape[-2], :] = states[..., : grid[1], :]
        return moved

    def resized_mask(self, mask: Pixels, grid: Grid, *, stretch: bool = True) -> Pixels:
        return np.pad(mask[:, : grid[1]], ((0, 0), (0, max(grid[1] - mask.shape[1], 0))))

    def pen(self, colour: Colour) -> Pixels:
        """A scribble silences what it crosses."""
        return _CODES[_SILENT]

    def blank(self, grid: tuple[int, ...]) -> Pixels:
        return np.tile(_CODES[_SILENT], (*grid, 1))

    def is_blank(self, state: Pixels) -> bool:
        return bool((state == _CODES[_SILENT]).all())

    def damaged(self, state: Pixels, amounts: Options, seed: int) -> Pixels:
        """White noise, whose root mean square is `hiss` times the clip's."""
        if not amounts[HISS.name]:
            return state
        samples = self.decode(state)
        loudness = amounts[HISS.name] * np.sqrt(np.mean(samples**2))
        return self.nearest_states(random_stream(seed, Stream.STATIC).normal(samples, loudness))

    def size_text(self, grid: tuple[int, ...]) -> str:
        return tr("{seconds} s", seconds=number_text(grid[-1] / SAMPLE_RATE))
