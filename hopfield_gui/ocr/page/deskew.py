"""Making lines of text level, and clearing away what is no text."""

import numpy as np
from PIL import Image
from scipy import ndimage

from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.formats.images.geometry import TOUCHING
from hopfield_gui.ocr.page.ink import Ink

MAX_SKEW = 15.0
"""Degrees."""
_SLICES = 32


def straighten(ink: Ink, grey: Grey) -> tuple[Ink, Grey]:
    """Both pictures, turned so that the lines are level."""
    angle = find_skew(ink)
    # Each line follows its own baseline later, and turning costs sharpness.
    if abs(np.radians(angle)) * grey.shape[1] < 3:
        return ink, grey
    how = Image.Resampling.NEAREST if ink.noisy else Image.Resampling.BICUBIC
    levels = Image.fromarray(ink.levels).rotate(angle, how, expand=True)
    turned = Image.fromarray(grey).rotate(angle, how, expand=True, fillcolor=int(np.median(grey[::4, ::4])))
    return Ink(np.array(levels), ink.variance), np.array(turned)


def find_skew(ink: Ink) -> float:
    """The angle, in degrees clockwise, along which the rows of ink add up to the sharpest profile."""
    height, width = ink.levels.shape
    edges = np.unique(np.linspace(0, width, _SLICES + 1).astype(int))
    slices = np.add.reduceat(ink.levels, edges[:-1], axis=1).T
    blur = max(1.0, height / 1000) * (1.5 if ink.noisy else 1)
    size = height + int(width * np.tan(np.radians(MAX_SKEW + 1))) + 16
    spectra = np.fft.rfft(slices, size)
    frequencies = 2 * np.pi * np.fft.rfftfreq(size)
    passed = frequencies < 2.5 / blur
    spectra, frequencies = spectra[:, passed], frequencies[passed]
    weights = frequencies * np.exp(-((frequencies * blur) ** 2))
    centres = (edges[:-1] + edges[1:] - width) / 2

    def sharpness(angle: float) -> float:
        shifts = np.exp(1j * np.tan(np.radians(angle)) * centres[:, None] * frequencies)
        return float(np.abs((spectra * shifts).sum(axis=0)) ** 2 @ weights)

    rough = max(np.arange(-MAX_SKEW, MAX_SKEW + 0.1, 0.5), key=sharpness)
    best = max(rough + np.arange(-0.4, 0.41, 0.05), key=sharpness)
    # A word or two has no direction of its own: its diagonal strokes would choose one.
    inked = np.flatnonzero((ink.smooth() > 0.6).sum(axis=0) > 2) if not ink.noisy else [0, width]
    rows = ndimage.gaussian_filter1d(slices.sum(axis=0), 2)
    short = len(inked) == 0 or inked[-1] - inked[0] < 5 * np.count_nonzero(rows > 0.3 * rows.max())
    return float(best) if sharpness(best) > (1.25 if short else 1.02) * sharpness(0) else 0.0


def without_frames(ink: Ink) -> tuple[Ink, float | None]:
    """The ink without borders, rules and the table under a page, and without dirt far from any letter.

    Also gives the usual height of a letter, if letters can be told apart.
    """
    if ink.noisy:
        return ink, None
    labels, count = ndimage.label(ink.levels > 0.35, TOUCHING)
    boxes = ndimage.find_objects(labels)
    heights = np.array([rows.stop - rows.start for rows, _ in boxes])
    widths = np.array([columns.stop - columns.start for _, columns in boxes])
    dark = np.bincount(labels[ink.levels > 0.6], minlength=count + 1)[1:] > 0
    letters = heights[dark & (heights >= 5) & (widths < 4 * heights)]
    if len(letters) < 4:
        return ink, None
    usual = float(np.quantile(letters, 0.75))
    filled = np.bincount(labels.ravel(), minlength=count + 1)[1:] / (heights * widths)
    huge = (heights > 8 * usual) | ((widths > 8 * usual) & ((heights < usual / 2) | (filled < 0.12)))
    lettered = np.concatenate([[False], dark & ~huge & (heights > 0.35 * usual)])[labels]
    kept = ndimage.maximum_filter(lettered, (int(2 * usual), int(6 * usual)))
    if huge.any():
        kept &= ~ndimage.maximum_filter(np.concatenate([[False], huge])[labels], 5)
    return Ink(ink.levels * kept, ink.variance), usual
