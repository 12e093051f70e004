"""Glyphs that look like other glyphs with noise on them, whatever they are called."""

from enum import IntEnum

import numpy as np

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.formats.images.ink import resemblance

# That of a glyph and its copy with a fifth of the pixels flipped.
COPY_LIKENESS = 0.55
_MOST_COMPARED = 60
# On a small grid, letters such as O and D differ in one or two pixels.
_FEWEST_FLIPS = 3
# On a smaller one, an alphabet has a few pairs that pass for copies.
_LARGE_GRID = 100
# Chance seldom puts flips side by side more than twice as often as it does on average.
_MOST_CLUMPING = 2
# Below these, a glyph may be a drawn digit. Above them it is random, and noise cannot roughen it.
_RANDOM_PIXELS, _RANDOM_EDGES_A_PIXEL = 64, 0.75

# With more of it lost, the rest may agree with another glyph by chance.
_LARGEST_PATCH = 0.6


class _Copy(IntEnum):
    NO = 0
    PERHAPS = 1
    """It differs in scattered pixels, as a small 8 may from a 3."""
    YES = 2
    """They also make it rougher."""


def are_noisy_copies(glyphs: Pixels, originals: Pixels) -> bool:
    """Whether most are. Likeness goes both ways, so the originals are the fewer, or else the smoother."""
    if (len(glyphs), _edges(glyphs)) <= (len(originals), _edges(originals)):
        return False
    copies = [_as_copy(glyph, originals[:_MOST_COMPARED]) for glyph in glyphs[:_MOST_COMPARED]]
    return 2 * copies.count(_Copy.YES) > len(copies)


def noisy_places(glyphs: Pixels) -> list[int]:
    """The places of the noisy copies of other glyphs, which come before them or else after."""
    if len(glyphs) > _MOST_COMPARED or min(glyphs.shape[1:]) < 5:
        return []
    places = range(len(glyphs))
    return _copies_of_earlier(glyphs, places) or sorted(_copies_of_earlier(glyphs, places[::-1]))


def _copies_of_earlier(glyphs: Pixels, order: range) -> list[int]:
    originals, copies = [order[0]], {}
    for place in order[1:]:
        if copy := _as_copy(glyphs[place], glyphs[originals]):
            copies[place] = copy
        else:
            originals.append(place)
    sure = list(copies.values()).count(_Copy.YES)
    by_chance = glyphs[0].size < _LARGE_GRID and 3 * sure < len(originals)
    return list(copies) if sure and not by_chance else []


def _as_copy(glyph: Pixels, others: Pixels) -> _Copy:
    """Of the nearest of `others`. Of n pixels flipped at random among N, about 2n²/N pairs are neighbours."""
    nearest = others[np.count_nonzero(others != glyph, axis=(1, 2)).argmin()]
    flipped = nearest != glyph
    flips = np.count_nonzero(flipped)
    pairs = np.count_nonzero(flipped[1:] & flipped[:-1]) + np.count_nonzero(flipped[:, 1:] & flipped[:, :-1])
    scattered = pairs <= min(_MOST_CLUMPING * 2 * flips**2 / glyph.size + 1, (flips - 1) / 2)
    if _is_patch_of_noise(flipped) and _edges(glyph) - _edges(nearest) >= flips:
        return _Copy.YES
    if flips < _FEWEST_FLIPS or not scattered or resemblance(glyph, nearest[None]) <= COPY_LIKENESS:
        return _Copy.NO
    is_random = glyph.size >= _RANDOM_PIXELS and _edges(nearest) > _RANDOM_EDGES_A_PIXEL * glyph.size
    return _Copy.YES if is_random or _edges(glyph) - _edges(nearest) >= flips else _Copy.PERHAPS


def _is_patch_of_noise(flipped: Pixels) -> bool:
    """Whether about half the pixels of one large part differ, in no order, and none elsewhere."""
    patch = flipped[np.ix_(flipped.any(axis=1), flipped.any(axis=0))]
    if not _LARGE_GRID <= patch.size <= _LARGEST_PATCH * flipped.size:
        return False
    return abs(patch.mean() - 0.5) < 0.15 and _edges(patch) > _RANDOM_EDGES_A_PIXEL * patch.size


def _edges(pixels: Pixels) -> int:
    """How many pairs of neighbours differ."""
    return int(sum(np.count_nonzero(np.diff(pixels, axis=axis)) for axis in (-2, -1)))
