"""Images as photographs: telling one from a glyph, its levels for a grid, and its halftone."""

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels, size_text
from hopfield_gui.core.kinds import COLOUR, GREY, INK, KINDS, PatternKind
from hopfield_gui.core.resize import cropped_to_fill
from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.formats.images.geometry import resized
from hopfield_gui.formats.images.pictures import Picture
from hopfield_gui.formats.layout import Shape
from hopfield_gui.formats.options import ReadOptions

_LOOKED_AT = 64
_SMALLEST_PHOTO = 24
# A glyph is ink and paper, each of one tone but for the light on it; a photograph has much else.
_TONE_WIDTH, _LEAST_OTHER_TONES = 20, 0.3
_LEAST_SPREAD_OF_HUES = 4


def likely_kind(picture: Picture) -> PatternKind:
    """Ink if the image looks like a glyph, and grey or colour if it looks like a photograph."""
    if picture.exported or min(picture.grey.shape) < _SMALLEST_PHOTO:
        return KINDS[picture.kind or INK.name]
    colours = resized(picture.colour(2 * _LOOKED_AT), (_LOOKED_AT, _LOOKED_AT), "NEAREST").astype(float)
    if _is_ink_on_paper(colours):
        return INK
    return COLOUR if np.ptp(colours, axis=-1).mean() > _LEAST_SPREAD_OF_HUES else GREY


def _is_ink_on_paper(colours: np.ndarray) -> bool:
    """Whether most of it is one smooth ground, and the rest is one other tone or its edges."""
    from scipy.ndimage import maximum_filter, minimum_filter

    pixels = colours.reshape(-1, 3)
    down, across = np.indices(colours.shape[:2]).reshape(2, -1) / _LOOKED_AT
    terms = np.column_stack([np.ones(len(pixels)), down, across, down * across, down**2, across**2])
    off = np.abs(pixels - np.median(pixels, axis=0)).max(axis=1)
    for _ in range(4):  # Fit the light on the paper to the half of the pixels that are most like it.
        paper = off <= np.median(off)
        off = np.abs(pixels - terms @ np.linalg.lstsq(terms[paper], pixels[paper])[0]).max(axis=1)
    rest = off > _TONE_WIDTH
    if not rest.any():
        return True
    ink = np.median(pixels[off >= np.median(off[rest])], axis=0)
    other = rest & (np.abs(pixels - ink).max(axis=1) > _TONE_WIDTH)
    beside_paper = maximum_filter(~rest.reshape(colours.shape[:2]), 3).ravel()
    filled = minimum_filter(other.reshape(colours.shape[:2]), 2).ravel() & ~beside_paper
    return bool(other.mean() < _LEAST_OTHER_TONES and filled.mean() < _LEAST_OTHER_TONES / 10)


def levels_for(picture: Picture, kind: PatternKind, options: ReadOptions, grid: Shape) -> Grey:
    """(cells, height, width), with a last axis for colour, in enough detail for the grid."""
    columns, rows = options.cells or (1, 1)
    # Twice the detail, so that the scaling that counts is the exact one that follows.
    levels = picture.colour(2 * max(grid) * max(columns, rows)) if kind is COLOUR else picture.grey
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
