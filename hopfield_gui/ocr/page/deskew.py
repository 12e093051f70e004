"""Making lines of text level."""

import numpy as np
from PIL import Image
from scipy import ndimage

from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.ocr.page.ink import Ink

MAX_SKEW = 15.0
"""Degrees."""
_SLICES = 32
_LARGE_LETTER = 20
"""Pixels."""
_ROUGH_STEP, _FINE_STEPS = 0.5, np.arange(-0.4, 0.41, 0.05)
"""Degrees."""
_LEAST_RISE = 3
"""Pixels across the whole page."""
_ROWS_TO_A_BLUR, _NOISY_BLUR, _BANDWIDTH = 1000, 1.5, 2.5
"""The profile is blurred by a pixel for so many rows, more under noise, and cut off where nothing is left."""
_STROKE, _INKED_ROW, _SHORT_TEXT = 0.6, 0.3, 5
"""A text is short if its strokes span less than so many times the height of its inked rows."""
_NEEDED_GAIN = {False: 1.02, True: 1.25}
"""In sharpness, for a long text and for a short one."""


def resampling(letter_height: float) -> Image.Resampling:
    """Only small letters need the slower and sharper kind."""
    return Image.Resampling.BICUBIC if letter_height < _LARGE_LETTER else Image.Resampling.BILINEAR


def straighten(ink: Ink, grey: Grey, letter_height: float) -> tuple[Ink, Grey]:
    """Both pictures, turned so that the lines are level."""
    angle = find_skew(ink)
    # Each line follows its own baseline later, and turning costs sharpness.
    if abs(np.radians(angle)) * grey.shape[1] < _LEAST_RISE:
        return ink, grey
    how = Image.Resampling.NEAREST if ink.noisy else resampling(letter_height)
    levels = Image.fromarray(ink.levels).rotate(angle, how, expand=True)
    turned = Image.fromarray(grey).rotate(angle, how, expand=True, fillcolor=int(np.median(grey[::4, ::4])))
    return Ink(np.array(levels), ink.variance), np.array(turned)


def find_skew(ink: Ink) -> float:
    """The angle, in degrees clockwise, along which the rows of ink add up to the sharpest profile."""
    height, width = ink.levels.shape
    edges = np.unique(np.linspace(0, width, _SLICES + 1).astype(int))
    slices = np.add.reduceat(ink.levels, edges[:-1], axis=1).T
    blur = max(1.0, height / _ROWS_TO_A_BLUR) * (_NOISY_BLUR if ink.noisy else 1)
    size = height + int(width * np.tan(np.radians(MAX_SKEW + 1))) + 16
    spectra = np.fft.rfft(slices, size)
    frequencies = 2 * np.pi * np.fft.rfftfreq(size)
    passed = frequencies < _BANDWIDTH / blur
    spectra, frequencies = spectra[:, passed], frequencies[passed]
    weights = frequencies * np.exp(-((frequencies * blur) ** 2))
    centres = (edges[:-1] + edges[1:] - width) / 2

    def sharpness(angle: float) -> float:
        shifts = np.exp(1j * np.tan(np.radians(angle)) * centres[:, None] * frequencies)
        return float(np.abs((spectra * shifts).sum(axis=0)) ** 2 @ weights)

    rough = max(np.arange(-MAX_SKEW, MAX_SKEW + _ROUGH_STEP / 2, _ROUGH_STEP), key=sharpness)
    best = max(rough + _FINE_STEPS, key=sharpness)
    # A word or two has no direction of its own: its diagonal strokes would choose one.
    inked = np.flatnonzero((ink.smooth() > _STROKE).sum(axis=0) > 2) if not ink.noisy else [0, width]
    rows = ndimage.gaussian_filter1d(slices.sum(axis=0), 2)
    short = len(inked) == 0 or inked[-1] - inked[0] < _SHORT_TEXT * np.count_nonzero(
        rows > _INKED_ROW * rows.max()
    )
    return float(best) if sharpness(best) > _NEEDED_GAIN[bool(short)] * sharpness(0) else 0.0
