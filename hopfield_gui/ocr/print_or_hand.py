"""Telling print from handwriting by how well each memory copes. It picks a reading, and changes none."""

import re

import numpy as np

from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.ocr.result import Character, Reading

_SPECKLED = 0.05
_POOR_FIT, _CLOSE_FIT = 0.87, 0.95
_MOSTLY_WORDS = 0.75
_MOST_DOUBT_BY_HAND = 0.3
_LONG_TEXT, _SAMPLE = 150, 30
"""In characters."""
_WORD = re.compile(r"[^\s\-.,:;!?/()\"«»„]+")


def is_plainly_print(reading: Reading) -> bool:
    """Whether the slower reading as handwriting can be spared.

    Handwriting that is read as print fits the glyphs loosely, or else comes out as a jumble of them.
    Speckles spoil any fit, and only the reader of print copes with them.
    """
    if not reading.characters:
        return False
    if not all(character.recognised for character in reading.characters):
        return True  # Another reading would hide that the user's network failed.
    fit = float(np.median([_shared_ink(character) for character in reading.characters]))
    if reading.noise > _SPECKLED or fit > _CLOSE_FIT:
        return True
    return fit > _POOR_FIT and _share_in_words(reading.text) > _MOSTLY_WORDS


def sample_of(reading: Reading) -> Grey | None:
    """Some rows from the middle of a long text, on which handwriting can be ruled out quickly."""
    if (count := len(reading.characters)) < _LONG_TEXT:
        return None
    boxes = [character.box for character in reading.characters[(count - _SAMPLE) // 2 :][:_SAMPLE]]
    return reading.picture[min(box.top for box in boxes) : max(box.top + box.height for box in boxes)]


def is_better_by_hand(by_hand: Reading, as_print: Reading) -> bool:
    if not (by_hand.characters and as_print.characters):
        return bool(by_hand.characters)
    hand, printed = (doubtful_count(each) / len(each.characters) for each in (by_hand, as_print))
    return hand <= max(_MOST_DOUBT_BY_HAND, printed - _MOST_DOUBT_BY_HAND)


def doubtful_count(reading: Reading) -> int:
    return sum(character.doubtful for character in reading.characters)


def _shared_ink(character: Character) -> float:
    """With the best of the glyphs: 2 × ink in common / (its ink + the cue's)."""
    glyphs, cue = character.stored.pixels, character.cue
    return (2 * (glyphs & cue).sum(axis=(1, 2)) / np.maximum(glyphs.sum(axis=(1, 2)) + cue.sum(), 1)).max()


def _share_in_words(text: str) -> float:
    """Of the characters, those in numbers and in words whose case is in order. A lone one is in neither."""
    words = _WORD.findall(text)
    regular = (
        word
        for word in words
        if len(word) > 1 and (word.isdigit() or (word.isalpha() and (word.isupper() or word[1:].islower())))
    )
    return sum(map(len, regular)) / max(sum(map(len, words)), 1)
