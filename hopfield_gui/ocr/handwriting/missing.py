"""Noticing that a drawing is a built-in character which a memory does not hold."""

from typing import NamedTuple

import numpy as np

from hopfield_gui.core.glyphs import Glyphs, Pixels
from hopfield_gui.ocr.handwriting.builtin import ALPHABETS, handwriting
from hopfield_gui.ocr.handwriting.mosaic import likeness
from hopfield_gui.ocr.handwriting.recognizer import Recognition, Recognizer

# The more characters are tried, the likelier it is that one fits a little better by chance.
# It also keeps O from being called 0, since the handwriting of twins fits about equally well.
_LEAD = 0.045
# A label with fewer examples than this loses to built-in handwriting even of the very same shape.
_FEW_EXAMPLES = 10
# Between sets with the same shape, such as 3 and З, the commoner set is listed first and keeps the offer.
_LEAD_OF_A_LATER_SET = 0.04


class Missing(NamedTuple):
    label: str
    alphabet: str


def missing_character(drawing: Pixels, patterns: Glyphs, found: Recognition | None) -> Missing | None:
    """The character that a built-in memory reads for sure, and that fits clearly better than any pattern.

    `found` is the reading by the memory of `patterns`, or None if that is empty.
    """
    held = set(patterns.labels)
    scores = likeness(patterns.pixels, found.cue) if found else np.zeros(1)
    to_beat, missing = scores.max() + _LEAD, None
    for alphabet, characters in ALPHABETS.items():
        if held.issuperset(characters):
            continue
        other = Recognizer.builtin(alphabet).recognize(drawing)
        if other.doubtful or other.label in held or other.score < to_beat:
            continue
        if not (found and _is_renamed(patterns, int(scores.argmax()), handwriting(alphabet), other.label)):
            to_beat, missing = other.score + _LEAD_OF_A_LATER_SET, Missing(other.label, alphabet)
    return missing


def _is_renamed(patterns: Glyphs, index: int, written: Glyphs, label: str) -> bool:
    """Whether a user's own example is that character under another name, as a "ring" is O."""
    if patterns.labels.count(patterns.labels[index]) >= _FEW_EXAMPLES:
        return False
    return written.labels[likeness(written.pixels, patterns.pixels[index]).argmax()] == label
