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
    photograph = np.mean((grey > 64) & (grey < 192)) > 0.3
    if photograph or border < 0.6 or area < 0.35:
        return -1
    # A character cropped to its edges is one piece, which cuts the ground into several.
    pieces_light, pieces_dark = _pieces(~dark), _pieces(dark)
    if pieces_light <= 2 and pieces_light < pieces_dark:
        return 1
    return 1 if border > 0.75 and area > 0.6 and pieces_light <= pieces_dark else -1


def _pieces(mask: Pixels) -> int:
    from scipy.ndimage import label

    return int(label(mask, np.ones((3, 3)))[1])
