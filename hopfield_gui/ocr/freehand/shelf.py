"""Stored glyphs as the patterns on which a network recalls a freehand cue."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Glyphs, Pixels
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.ocr.freehand.fitting import fit
from hopfield_gui.ocr.freehand.handwriting import ALPHABETS, handwriting
from hopfield_gui.ocr.freehand.mosaic import SHAPE, likeness, mosaic

MAX_EXAMPLES = 5_000
_OWN_VOTE = 0.2
_PLAUSIBLE_LIKENESS = 0.68
_PLAUSIBLE_SHORTFALL = 0.05


def check_examples(count: int) -> None:
    if count > MAX_EXAMPLES:
        raise InputError(
            "{count} examples of handwriting are past the limit of {limit}.", count=count, limit=MAX_EXAMPLES
        )


def mosaics(drawings: Sequence[ArrayLike] | Pixels, progress: Progress = ignore_progress) -> Pixels:
    """(count, *SHAPE): each drawing fitted and coded."""
    check_examples(len(drawings))
    patterns = np.empty((len(drawings), *SHAPE), bool)
    for index, drawing in enumerate(drawings):
        progress(index / len(drawings))
        patterns[index] = mosaic(fit(drawing).ink)
    return patterns


def shelf_patterns(glyphs: Glyphs, *, blend: bool = True, progress: Progress = ignore_progress) -> Glyphs:
    """One mosaic for each glyph, in the same order and with the same labels.

    One printed 7 does not tell that people cross it. So with `blend`, the first glyph of a label, if it is
    a digit or a capital and looks like one, is stored as a majority vote of itself and the built-in
    handwriting of that character. No pattern depends on the cue.
    """
    patterns = mosaics(glyphs.pixels, progress)
    for alphabet in ALPHABETS if blend else ():
        for label in set(glyphs.labels).intersection(ALPHABETS[alphabet]):
            index = glyphs.labels.index(label)
            patterns[index] = _blended(
                patterns[index], _usual_ink(alphabet), ALPHABETS[alphabet].index(label)
            )
    return Glyphs(patterns, glyphs.labels)


def _blended(pattern: Pixels, usual: Floats, character: int) -> Pixels:
    scores = likeness(usual > 0.5, pattern)
    if scores[character] < max(_PLAUSIBLE_LIKENESS, scores.max() - _PLAUSIBLE_SHORTFALL):
        return pattern
    return _OWN_VOTE * pattern + (1 - _OWN_VOTE) * usual[character] > 0.5


@cache
def _usual_ink(alphabet: str) -> Floats:
    """(characters, *SHAPE): the share of each character's built-in patterns that have ink in each pixel."""
    written = handwriting(alphabet)
    labels = np.array(written.labels)
    return np.array([written.pixels[labels == label].mean(axis=0) for label in ALPHABETS[alphabet]])
