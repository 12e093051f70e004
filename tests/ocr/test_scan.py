from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.progress import ignore_progress
from hopfield_gui.document.edits import blank_document, forget, teach
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.ocr import read
from hopfield_gui.ocr.character_map import CharacterMap
from hopfield_gui.ocr.print_or_hand import is_better_by_hand, is_plainly_print
from hopfield_gui.ocr.scan import Request, count_errors, read_scan, sample_for, set_sentence
from hopfield_gui.ocr.source import Sentence, Writing


@cache
def distance(first, second):
    if not (first and second):
        return len(first + second)
    return min(
        distance(first[1:], second) + 1,
        distance(first, second[1:]) + 1,
        distance(first[1:], second[1:]) + (first[0] != second[0]),
    )


@pytest.fixture(scope="module")
def reading():
    sentence = Sentence("The first line of the text is longer than the second", "sans", 0, 1)
    request = Request(sentence, Writing.PRINT, None, ())
    return read_scan(set_sentence(sentence, None), request, ignore_progress).reading


def test_errors_are_the_edit_distance_and_the_unmarked_characters_are_right():
    random = np.random.default_rng(0)
    for _ in range(300):
        read, truth = ("".join(random.choice(list("abż "), random.integers(9))) for _ in range(2))
        errors = count_errors(read, truth)
        assert (errors.count, errors.length) == (distance(read, truth), len(truth))
        rest = iter(truth)
        assert all(character in rest for place, character in enumerate(read) if place not in errors.wrong)
        assert len(errors.wrong) <= errors.count


@pytest.mark.parametrize(
    ("read", "truth", "count"),
    [("a\nb", "a b", 0), ("Cat", "cat", 1), ("ab", "a b", 1), ("copt", "сорт", 4), ("", "lost", 4)],
)
def test_what_counts_as_an_error(read, truth, count):
    assert count_errors(read, truth).count == count


def test_a_repeated_ending_is_marked_and_not_the_right_one():
    assert count_errors("memory y", "memory").wrong == {6, 7}


def test_the_noise_is_exact_and_follows_the_seed():
    clean, noisy, same, other = (
        set_sentence(Sentence("noise", "serif", noise, seed), None).grey
        for noise, seed in ((0, 1), (0.2, 1), (0.2, 1), (0.2, 2))
    )
    assert (clean != noisy).sum() == round(0.2 * clean.size)
    assert (noisy == same).all() and (noisy != other).any()


def test_the_truth_is_what_was_set():
    assert set_sentence(Sentence("  z\u0307 \t a ", "sans", 0, 1), None).truth == "ż a"
    assert set_sentence(Sentence("Hi", "sans", 0, 1), builtin_glyphs("latin", (16, 16))).truth == "HI"


def test_the_sample_suits_the_alphabet():
    assert sample_for("Two words", builtin_glyphs("latin", (16, 16))) == "Two words"
    assert sample_for("Two words", builtin_glyphs("digits", (16, 16))) == "0123456789"


def test_a_second_correction_replaces_the_first_and_all_are_saved(reading):
    first, second = (each.corrected("?").pixels for each in reading.characters[:2])
    document = teach(teach(teach(blank_document(), first, "x"), second, " я "), first, "y")
    assert [glyph.label for glyph in document.taught] == ["я", "y"]
    assert PROJECT.decode(PROJECT.encode(document)) == document
    assert [glyph.label for glyph in forget(document, 0).taught] == ["y"]
    with pytest.raises(InputError, match="no spaces"):
        teach(document, first, "a b")


def test_the_map_finds_characters_by_point_place_and_line(reading):
    places = CharacterMap(reading)
    second_line = places.at_position(reading.text.index("\n") + 1)
    assert [places.nearest(*centre) for centre in places.centres] == [(k, 0) for k in range(len(places))]
    assert places.at_position(reading.text.index(" ")) == 2
    assert (places.in_line(0, 1), places.in_line(second_line, -1)) == (second_line, 0)
    assert places.in_line(0, -1) == 0
    assert [len(places.line_boxes(count)) for count in (0, second_line, second_line + 1)] == [0, 1, 2]


def test_handwriting_is_tried_when_print_finds_nothing_and_kept_only_if_mostly_sure(reading):
    nothing = replace(reading, text="", characters=())
    unsure = replace(reading, characters=tuple(replace(each, doubtful=True) for each in reading.characters))
    assert is_plainly_print(reading) and not is_plainly_print(nothing)
    assert is_better_by_hand(unsure, nothing)
    assert not is_better_by_hand(unsure, reading) and not is_better_by_hand(nothing, reading)


def test_a_long_text_is_tried_as_handwriting_on_a_few_rows_first(monkeypatch):
    scan = set_sentence(Sentence("the quick brown fox jumps over the lazy dog " * 6, "sans", 0, 0), None)
    heights, find_ink = [], read.find_ink
    monkeypatch.setattr("hopfield_gui.ocr.scan.is_plainly_print", lambda reading: False)
    monkeypatch.setattr(read, "find_ink", lambda grey: heights.append(len(grey)) or find_ink(grey))
    result = read_scan(scan, Request(scan, Writing.EITHER, None, ()), ignore_progress)
    assert (result.handwritten, result.reading.text) == (False, scan.truth)
    assert len(heights) == 1 and heights[0] < len(scan.grey) / 2
