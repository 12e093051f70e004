"""Telling ink from paper in a grey image."""

import numpy as np

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.formats.decoding import Grey

_HALF = 128
_DARK, _LIGHT = 96, 160
_LEAST_CONTRAST = 16


def dark_level(grey: Grey, shrunk: bool) -> int:
    """The level below which a pixel is dark: half, unless the picture is dim, faint or much shrunk."""
    darkest, lightest = int(grey.min()), int(grey.max())
    if lightest - darkest < _LEAST_CONTRAST or (darkest < _DARK and lightest > _LIGHT and not shrunk):
        return _HALF
    # Otsu's level makes the variance between the two classes greatest.
    counts = np.bincount(grey.ravel(), minlength=256)[darkest : lightest + 1] / grey.size
    share, moment = counts.cumsum(), (counts * np.arange(len(counts))).cumsum()
    between = (moment[-1] * share[:-1] - moment[:-1]) ** 2 / (share[:-1] * (1 - share[:-1]))
    return darkest + 1 + int(between.argmax())


def light_ink_vote(grey: Grey) -> int:
    """Positive for light ink on a dark ground, negative for dark ink; ±2 beyond doubt, 0 for no opinion."""
    dark = grey < dark_level(grey, shrunk=False)
    area = dark.mean()
    border = np.concatenate([dark[0], dark[-1], dark[:, 0], dark[:, -1]]).mean()
    if area in (0, 1):
        return 0
    if border < 0.1 and area < 0.5:
        return -2
    if border > 0.95 and area > 0.5:
        # On a small grid, a boxy O has a dark border too.
        return 2 if min(grey.shape) > 16 else 1
    if _is_photograph(grey) or _is_character(dark):
        return -1
    # In a narrow picture, the ground round the dot of an i passes for a character.
    if _is_character(~dark) and (2 * grey.shape[1] > grey.shape[0] or border > 0.7):
        return int(area > 0.3 and border > 0.2)  # Little dark may as well be the remains of a damaged glyph.
    return 1 if border > 0.7 and area > 0.62 else -1


def _is_photograph(grey: Grey) -> bool:
    """Whether middle greys fill areas, and do not only soften edges."""
    middle = (grey > 48) & (grey < 208)
    filled = middle[:-2, :-2] & middle[2:, :-2] & middle[1:-1, 1:-1] & middle[:-2, 2:] & middle[2:, 2:]
    return bool(np.count_nonzero(filled) > 0.08 * grey.size)


def _is_character(ink: Pixels) -> bool:
    """A character is one piece, which cuts the ground into several or else is the thinner of the two."""
    from scipy.ndimage import distance_transform_cdt, label

    if label(ink, np.ones((3, 3)))[1] > 1:
        return False
    ground, pieces = label(~ink)
    at_edge = np.count_nonzero(
        np.unique(np.concatenate([ground[0], ground[-1], ground[:, 0], ground[:, -1]]))
    )
    if pieces - at_edge > 2 or at_edge > 6:
        return False  # More holes than an 8 has, or more bays than an X: these are specks of noise.
    if label(~ink, np.ones((3, 3)))[1] > 1:
        return True
    ink_depth, ground_depth = (distance_transform_cdt(np.pad(mask, 1)).max() for mask in (ink, ~ink))
    return bool(ink_depth < ground_depth)
