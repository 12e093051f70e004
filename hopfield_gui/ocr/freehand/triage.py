"""Telling a fresh drawing, which needs fitting, from a damaged stored glyph, which fitting would harm."""

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, Pixels, size_text
from hopfield_gui.core.noise import Part, part_mask
from hopfield_gui.ocr.freehand.fitting import as_drawing
from hopfield_gui.ocr.freehand.strokes import TOUCHING

MIN_SIDE = 8
_MAX_PIECES = 7
_SHARED_OUTLINE = 0.62
_CLUMPING = 0.1
_NEAREST = 4


def is_freehand(cue: ArrayLike, glyphs: Glyphs) -> bool:
    """False for a blank, and for a stored glyph that is noisy, negated, partly hidden, erased or edited."""
    drawing = as_drawing(cue)
    if drawing.shape != glyphs.shape:
        raise InputError(
            "The cue is {cue}, but the glyphs are {grid}.",
            cue=size_text(drawing.shape),
            grid=size_text(glyphs.shape),
        )
    if not len(glyphs) or min(drawing.shape) < MIN_SIDE or not drawing.any():
        return False
    return not (
        _is_mostly_ground(drawing)
        or _is_speckled(drawing)
        or _follows_an_outline(drawing, glyphs.pixels)
        or _differs_at_random(drawing, glyphs.pixels)
    )


def _is_mostly_ground(cue: Pixels) -> bool:
    """Ink over most of the grid and its rim is the ground of a negative."""
    rim = np.concatenate([cue[0], cue[-1], cue[:, 0], cue[:, -1]])
    return bool(cue.mean() > 0.6 and rim.mean() > 0.6)


def _is_speckled(cue: Pixels) -> bool:
    """A character has few pieces and holes; noise makes many."""
    from scipy import ndimage

    return ndimage.label(cue, TOUCHING)[1] + ndimage.label(~np.pad(cue, 1))[1] - 1 > _MAX_PIECES


def _follows_an_outline(cue: Pixels, stored: Pixels) -> bool:
    """Erasing or editing leaves most of the cue's outline on the glyph's. A line drawn over it does not."""
    shared = max(_shared_outline(cue, stored), _shared_outline(~cue, stored))
    return shared >= _SHARED_OUTLINE


def _shared_outline(cue: Pixels, stored: Pixels) -> float:
    shared, length = np.zeros(len(stored)), 0
    framed, glyphs = np.pad(cue, 1), np.pad(stored, ((0, 0), (1, 1), (1, 1)))
    for down, across in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        y, x = np.nonzero(framed & ~np.roll(framed, (-down, -across), axis=(0, 1)))
        shared += (glyphs[:, y, x] & ~glyphs[:, y + down, x + across]).sum(axis=1)
        length += len(y)
    return shared.max() / max(length, 1)


def _differs_at_random(cue: Pixels, stored: Pixels) -> bool:
    """Noise differs from its glyph in scattered pixels, a drawing in whole strokes."""
    for part in Part:
        shown = ~part_mask(stored.shape[1:], part)
        # The part may have been hidden after the noise was added, or before.
        judged = shown if not (cue & ~shown).any() else np.ones_like(shown)
        if not (cue & shown).any():
            continue
        differences = (stored & shown ^ cue) & judged
        counts = differences.sum(axis=(1, 2))
        for index in np.argsort(np.minimum(counts, judged.sum() - counts))[:_NEAREST]:
            if _clumping(differences[index], judged) < _CLUMPING:
                return True
    return False


def _clumping(marks: Pixels, judged: Pixels) -> float:
    """The correlation of side-by-side pixels inside `judged`: about 0 for noise."""
    centred = (marks - marks[judged].mean()) * judged
    together = (centred[1:] * centred[:-1]).sum() + (centred[:, 1:] * centred[:, :-1]).sum()
    return together / max(2 * (centred**2).sum(), 1e-9)
