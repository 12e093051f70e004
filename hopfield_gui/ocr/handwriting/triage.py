"""Telling a fresh drawing, which needs fitting, from a damaged stored glyph, which fitting would harm."""

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, Pixels, size_text
from hopfield_gui.core.noise import Part, part_mask
from hopfield_gui.formats.images.geometry import TOUCHING
from hopfield_gui.ocr.handwriting.fitting import as_drawing
from hopfield_gui.ocr.handwriting.strokes import pen_width

MIN_SIDE = 8
_MAX_PIECES = 7
_MAX_DOTS = 2
_BOLD_PEN = 1.8
_SHARED_OUTLINE = 0.62
_CLUMPING = 0.07
# A few flips clump by chance more often, so a cue this close to a glyph gets the benefit of the doubt.
_NEAR = 0.4
_CLUMPING_IF_NEAR = 0.18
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
    return bool(cue.mean() > 0.7 and _rim_ink(cue) > 0.7)


def _rim_ink(cue: Pixels) -> float:
    return np.concatenate([cue[0], cue[-1], cue[:, 0], cue[:, -1]]).mean()


def _is_speckled(cue: Pixels) -> bool:
    """A character has few pieces and holes; noise makes many."""
    from scipy import ndimage

    pieces, count = ndimage.label(cue, TOUCHING)
    dots = np.count_nonzero(np.bincount(pieces[cue])[1:] <= 2)
    holes = ndimage.label(~np.pad(cue, 1))[1] - 1
    return bool(dots > _MAX_DOTS or (count + holes > _MAX_PIECES and not _is_one_line(cue)))


def _is_one_line(cue: Pixels) -> bool:
    """A scrawl can be as fine-grained as noise, but it is in one piece and mostly clear of the rim."""
    from scipy import ndimage

    return bool(ndimage.label(cue, TOUCHING)[1] == 1 and _rim_ink(cue) < 0.25)


def _smoothed(cue: Pixels) -> Pixels:
    """A bold cue without its specks, pinholes and bumps. A thin one, which would lose strokes, is left."""
    framed = np.pad(cue, 1).astype(np.int8)
    around = framed[:-2, 1:-1] + framed[2:, 1:-1] + framed[1:-1, :-2] + framed[1:-1, 2:]
    smooth = np.where(around == 2, cue, around > 2)
    return smooth if smooth.any() and pen_width(smooth) >= _BOLD_PEN else cue


def _follows_an_outline(cue: Pixels, stored: Pixels) -> bool:
    """Erasing or editing leaves most of the cue's outline on the glyph's. A line drawn over it does not."""
    return any(_shared_outline(ink, stored) >= _SHARED_OUTLINE for ink in (cue, _smoothed(cue), ~cue))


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
    one_line = _is_one_line(cue)
    for part in Part:
        shown = ~part_mask(stored.shape[1:], part)
        # The part may have been hidden after the noise was added, or before.
        judged = shown if not (cue & ~shown).any() else np.ones_like(shown)
        if not (cue & shown).any():
            continue
        differences = (stored & shown ^ cue) & judged
        counts = differences.sum(axis=(1, 2))
        distances = np.minimum(counts, judged.sum() - counts)
        for index in np.argsort(distances)[:_NEAREST]:
            near = distances[index] < _NEAR * cue.sum()
            if one_line and not near:
                break
            if _clumping(differences[index], judged) < (_CLUMPING_IF_NEAR if near else _CLUMPING):
                return True
    return False


def _clumping(marks: Pixels, judged: Pixels) -> float:
    """The correlation of touching pixels inside `judged`: about 0 for noise."""
    centred = (marks - marks[judged].mean()) * judged
    framed = np.pad(centred, 1)
    neighbours = framed[1:-1, 2:] + framed[2:, :-2] + framed[2:, 1:-1] + framed[2:, 2:]
    return (centred * neighbours).sum() / max(4 * (centred**2).sum(), 1e-9)
