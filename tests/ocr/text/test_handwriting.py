"""Separate handwritten characters in a photo."""

import numpy as np
from PIL import Image, ImageDraw

import hopfield_gui as hg
from tests.ocr.text import pages

RING = [(0.3 + 0.3 * np.sin(turn), 0.5 - 0.5 * np.cos(turn)) for turn in np.linspace(0, 2 * np.pi, 20)]
STROKES = {
    "0": [RING],
    "O": [RING],
    "1": [[(0.1, 0.3), (0.4, 0), (0.4, 1)]],
    "4": [[(0.2, 0), (0, 0.6), (0.65, 0.6)], [(0.5, 0.2), (0.5, 1)]],
    "7": [[(0, 0), (0.6, 0), (0.2, 1)]],
    "N": [[(0, 1), (0, 0), (0.65, 1), (0.65, 0)]],
    "W": [[(0, 0), (0.2, 1), (0.45, 0.3), (0.7, 1), (0.9, 0)]],
    "T": [[(0, 0), (0.7, 0)], [(0.35, 0.14), (0.35, 1)]],  # the pen missed the bar
    "Ó": [RING, [(0.3, -0.15), (0.5, -0.4)]],
    "Ł": [[(0.15, 0), (0.15, 1), (0.7, 1)], [(0, 0.62), (0.42, 0.35)]],
    "Ż": [[(0, 0), (0.65, 0), (0, 1), (0.65, 1)], [(0.3, -0.22), (0.36, -0.22)]],
    "Д": [[(0, 1), (0, 0.85), (0.8, 0.85), (0.8, 1)], [(0.1, 0.85), (0.4, 0), (0.7, 0.85)]],
    "М": [[(0, 1), (0.1, 0), (0.42, 0.65), (0.75, 0), (0.85, 1)]],
    "Ы": [[(0, 0), (0, 1), (0.35, 0.95), (0.45, 0.7), (0.3, 0.47), (0, 0.45)], [(0.7, 0), (0.7, 1)]],
}


def written(text, gap=22):
    """A photo of lines that climb a little."""
    lines = text.split("\n")
    picture = Image.new("L", (80 * max(map(len, lines)) + 120, 110 * len(lines) + 100), 255)
    for number, line in enumerate(lines):
        left = 50
        for character in line:
            strokes = STROKES.get(character, [])
            for stroke in strokes:
                points = [(left + 56 * x, 70 + 110 * number + 56 * y - left / 15) for x, y in stroke]
                ImageDraw.Draw(picture).line(points, 40, 4, "curve")
            left += gap + 56 * max((x for stroke in strokes for x, _ in stroke), default=0.8)
    return pages.dimly_lit(pages.blurred(np.array(picture), 0.8))


def test_each_word_is_digits_or_capitals():
    assert hg.read_text(written("TOWN 1047\n704"), handwriting=True).text == "TOWN 1047\n704"


def test_a_page_keeps_to_one_script():
    assert hg.read_text(written("ДOМ ДЫМ"), handwriting=True).text == "ДОМ ДЫМ"


def test_a_polish_page_keeps_its_accents():
    assert hg.read_text(written("ŻÓŁW"), handwriting=True).text == "ŻÓŁW"


def test_two_characters_that_touch_are_parted():
    assert hg.read_text(written("00", gap=2), handwriting=True).text in ("00", "OO")  # Both are the RING.


def test_replays_agree_and_a_correction_is_learned():
    photo = written("1407")
    characters = hg.read_text(photo, handwriting=True).characters
    for character, label in zip(characters, "1407", strict=True):
        memory, glyphs, cue = character.replay()
        assert glyphs.labels[memory.recall(cue).verdict.index] == character.label == label
    assert hg.read_text(photo, True, examples=[characters[1].corrected("ч")]).text == "1ч07"


def test_own_glyphs_are_the_alphabet():
    drawings = [character.pixels for character in hg.read_text(written("W7"), True).characters]
    assert hg.read_text(written("7W7"), True, alphabet=hg.Glyphs(drawings, "ab")).text == "bab"


def test_handwriting_misread_as_print_is_doubted():
    characters = hg.read_text(written("1047\n704")).characters
    wrong = [each for each, meant in zip(characters, "1047704", strict=True) if each.label != meant]
    assert wrong
    assert all(character.doubtful for character in wrong)
