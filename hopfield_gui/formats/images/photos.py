"""Images as photographs: telling one from a glyph, its levels for a grid, and its halftone."""

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Pixels, size_text
from hopfield_gui.core.kinds import COLOUR, GREY, INK, KINDS, PatternKind
from hopfield_gui.core.resize import cropped_to_fill
from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.formats.images.geometry import resized
from hopfield_gui.formats.images.pictures import Picture
from hopfield_gui.formats.layout import Shape
from hopfield_gui.formats.options import ReadOptions

_LOOKED_AT = 64
_SMALLEST_PHOTO = 24
# In levels of 255: the grain of paper, and the faintest ink.
_TONE_WIDTH, _LEAST_CONTRAST = 12, 40
# What is drawn on a computer is nearly all in a few exact colours.
_DRAWN_COLOURS, _DRAWN_SHARE = 4, 0.75
_INK_SPREAD = 0.15
_EDGE_WIDTH = 7
# Of the whole image, and of what is not paper.
_LEAST_PLAIN, _MOST_STRAYS = 0.6, 0.08
_LEAST_SPREAD_OF_HUES = 4


def likely_kind(picture: Picture) -> PatternKind:
    """Ink if the image looks like a glyph, and grey or colour if it looks like a photograph."""
    if picture.exported or min(picture.grey.shape) < _SMALLEST_PHOTO:
        return KINDS[picture.kind or INK.name]
    colours = resized(picture.colour(2 * _LOOKED_AT), (_LOOKED_AT, _LOOKED_AT), "NEAREST").astype(float)
    if _is_ink_on_paper(colours):
        return INK
    return COLOUR if np.ptp(colours, axis=-1).mean() > _LEAST_SPREAD_OF_HUES else GREY


def _is_ink_on_paper(colours: Floats) -> bool:
    """Whether nearly all of it is a smooth ground, one other tone, and the edges between the two."""
    from scipy.ndimage import maximum_filter

    pixels = colours.reshape(-1, 3)
    counts = np.unique(pixels, axis=0, return_counts=True)[1]
    if np.sort(counts)[-_DRAWN_COLOURS:].sum() > _DRAWN_SHARE * len(pixels):
        return True
    off = pixels - _ground(pixels)
    distances = np.abs(off).max(axis=1)
    paper = distances <= _TONE_WIDTH
    if distances.max() < _LEAST_CONTRAST:  # Blank paper, or else fog.
        return bool(pixels.std(axis=0).max() < _TONE_WIDTH / 2)
    ink = np.median(off[distances >= 0.6 * distances.max()], axis=0)
    inked = off @ ink / (ink @ ink or 1)
    # A blend of paper and ink has no other hue.
    blended = np.abs(off - inked[:, None] * ink).max(axis=1) <= _TONE_WIDTH
    solid = blended & (np.abs(inked - 1) < _INK_SPREAD)
    beside_paper, beside_ink = (
        maximum_filter(mask.reshape(colours.shape[:2]), _EDGE_WIDTH).ravel() for mask in (paper, inked > 0.5)
    )
    strays = ~(paper | solid | (blended & beside_paper & beside_ink))
    return bool(
        (paper | solid).mean() > _LEAST_PLAIN and strays.sum() <= _MOST_STRAYS * np.count_nonzero(~paper)
    )


def _ground(pixels: Floats) -> Floats:
    """Paper under uneven light: a quadratic surface, fitted to the pixels that are most like it."""
    down, across = np.indices((_LOOKED_AT, _LOOKED_AT)).reshape(2, -1) / _LOOKED_AT
    terms = np.column_stack([np.ones(len(pixels)), down, across, down * across, down**2, across**2])
    ground = pixels[np.argsort(pixels.sum(axis=1))[len(pixels) // 2]]
    for _ in range(4):
        distances = np.abs(pixels - ground).max(axis=1)
        like = distances <= max(np.quantile(distances, 0.4), _TONE_WIDTH)
        ground = terms @ np.linalg.lstsq(terms[like], pixels[like])[0]
    return ground


def levels_for(picture: Picture, kind: PatternKind, options: ReadOptions, grid: Shape) -> Grey:
    """(cells, height, width), with a last axis for colour, in enough detail for the grid."""
    columns, rows = options.cells or (1, 1)
    # Twice the detail, so that the scaling that counts is the exact one that follows. Cells must not blend.
    levels = (
        picture.colour(max(picture.grey.shape) if options.cells else 2 * max(grid))
        if kind is COLOUR
        else picture.grey
    )
    height, width = levels.shape[0] // rows, levels.shape[1] // columns
    if not height or not width:
        raise InputError(
            "The image, {size}, is too small for so many cells.", size=size_text(levels.shape[:2])
        )
    tops, lefts = np.arange(rows) * levels.shape[0] // rows, np.arange(columns) * levels.shape[1] // columns
    cells = np.stack([levels[top : top + height, left : left + width] for top in tops for left in lefts])
    return cells.swapaxes(1, 2) if options.column_major else cells


def halftone(grey: Grey, grid: Shape) -> Pixels:
    """Floyd and Steinberg's error diffusion, which keeps the share of ink in every small area."""
    from PIL import Image

    return ~np.array(Image.fromarray(np.rint(cropped_to_fill(grey, grid)).astype(np.uint8)).convert("1"))
