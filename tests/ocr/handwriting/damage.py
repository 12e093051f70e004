"""Stored glyphs, damaged in each way that the window offers."""

import numpy as np

from hopfield_gui.core.noise import Part, add_noise, part_mask

KINDS = ("noisy", "negated", "hidden", "hidden and noisy", "erased", "erased and noisy", "edited")


def damaged(glyph, kind, rng):
    seed = int(rng.integers(2**31))
    if kind == "noisy":
        return add_noise(glyph, rng.uniform(0, 1), seed)
    if kind == "negated":
        return ~glyph & ~_hidden(glyph.shape, rng) if rng.random() < 0.5 else ~glyph
    if kind == "edited":
        return _edited(glyph, rng)
    lost = _hidden(glyph.shape, rng) if kind.startswith("hidden") else _erased(glyph.shape, rng)
    share = rng.uniform(0, 0.4) if kind.endswith("noisy") else 0
    if rng.random() < 0.5:
        return add_noise(glyph, share, seed) & ~lost
    return add_noise(glyph & ~lost, share, seed)


def _hidden(shape, rng):
    return part_mask(shape, list(Part)[rng.integers(1, len(Part))])


def _erased(shape, rng):
    """A box of up to half of the grid."""
    lost = np.zeros(shape, bool)
    size = rng.integers(2, np.multiply(shape, 0.7).astype(int) + 1)
    top, left = rng.integers(0, shape - size + 1)
    lost[top : top + size[0], left : left + size[1]] = True
    return lost


def _edited(glyph, rng):
    """Up to eight pixels, flipped here and there or drawn as one dash."""
    edited, count = glyph.copy(), rng.integers(1, 9)
    if rng.random() < 0.5:
        edited.flat[rng.choice(glyph.size, count, replace=False)] ^= True
    else:
        row, column = rng.integers(glyph.shape)
        edited[row, column : column + count] = True
    return edited
