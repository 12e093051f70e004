"""Whole pages: columns, pictures, panels, tables and turned sheets, and what cannot be read."""

import numpy as np
import pytest
from scipy import ndimage

import hopfield_gui as hg
from hopfield_gui.ocr import parallel
from hopfield_gui.ocr.page.blobs import Blobs, chained
from hopfield_gui.ocr.page.grid import ROWS, sampled
from hopfield_gui.ocr.result import Problem
from hopfield_gui.ocr.text.forms import laid_on, packed, unpacked
from tests.ocr.text import layouts, pages

SENTENCE = "The quick brown fox 2027"


@pytest.mark.parametrize("layout", layouts.LAYOUTS)
def test_a_page_is_read_in_order(layout):
    grey, text = layout()
    reading = hg.read_text(grey)
    assert pages.error_rate(reading.text, text) <= 0.04
    assert reading.problem is None


@pytest.mark.parametrize("quarters", range(4))
def test_a_turned_line_is_read_and_shown_upright(quarters):
    grey = pages.typeset(SENTENCE)
    reading = hg.read_text(np.rot90(grey, quarters))
    assert reading.text == SENTENCE
    assert np.array_equal(reading.picture, grey)


def test_a_selected_word_is_read_with_the_rest():
    grey = pages.typeset(SENTENCE)
    word = [character.box for character in hg.read_text(grey).characters[8:13]]
    selection = np.s_[28:76, word[0].left - 3 : word[-1].left + word[-1].width + 3]
    grey[selection] = 255 - 0.7 * grey[selection]
    assert hg.read_text(grey).text == SENTENCE


def test_spaces_that_line_up_in_typewriting_are_no_gutter():
    text = "\n".join(["several memories share every single weight"] * 5)
    assert hg.read_text(hg.render_text(text, "typewriter", 50)).text == text


def test_noisy_columns_are_parted():
    columns = [
        "the left one is read\nfrom top to bottom\nbefore all the rest",
        "and only then comes\nthe other one beside\nas it would in print",
    ]
    left, right = (hg.render_text(text) for text in columns)
    picture = hg.add_noise(np.hstack([left, np.zeros((len(left), 120), bool), right]), 0.15)
    assert pages.error_rate(hg.read_text(picture).text, " ".join(columns)) <= 0.05


def test_dot_matrix_type_is_refused():
    reading = hg.read_text(pages.dotted(hg.render_text("GATE 24")))
    assert reading.problem is Problem.UNKNOWN_TYPE
    assert all(character.doubtful for character in reading.characters)


def test_lines_are_handed_over_as_they_are_read_and_threads_change_nothing(monkeypatch):
    grey, _ = layouts.two_columns()
    so_far = []
    reading = hg.read_text(grey, on_lines=so_far.append)
    counts = [each.text.count("\n") + 1 for each in so_far]
    assert counts[0] == 1 < counts[1] < counts[-1]
    assert so_far[-1] is reading
    monkeypatch.setattr(parallel, "THREADS", 1)
    assert hg.read_text(grey).text == reading.text


@pytest.mark.parametrize("seed", range(3))
def test_blobs_and_chains_agree_with_plain_loops(seed):
    inked = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(150, 200)), 1.2) > 0.25
    blobs = Blobs.of(inked)
    for number, (rows, columns) in enumerate(ndimage.find_objects(blobs.labels)):
        own = np.pad(blobs.labels[rows, columns] == number + 1, 1)
        assert blobs.boxes[number].tolist() == [columns.start, rows.start, columns.stop, rows.stop]
        assert blobs.areas[number] == own.sum()
        assert blobs.runs[number].tolist() == [np.diff(own, axis=axis).sum() // 2 for axis in (1, 0)]
    row = np.array([[20 * i, i % 2, 20 * i + 12, 16] for i in range(300)])
    assert np.bincount(chained(np.vstack([row, row + np.array([0, 17, 0, 17])]), 0.6)).tolist() == [300, 300]
    assert len(set(chained(row, 0.4))) == 300


def test_sampling_is_bilinear():
    random = np.random.default_rng(0)
    levels, xs, ys = random.random((9, 14)), random.uniform(-3, 16, 30), random.uniform(-3, 11, (30, 8))
    wanted = ndimage.map_coordinates(
        levels, np.broadcast_arrays(ys, xs[:, None]), order=1, mode="grid-constant"
    )
    assert np.allclose(sampled(levels, xs, ys), wanted, atol=1e-5)


def test_a_form_is_laid_on_the_cue_that_it_was_moved_into():
    forms = np.pad(
        np.random.default_rng(0).random((70, 3, 10, ROWS - 4)) < 0.4, ((0, 0), (0, 0), (3, 3), (2, 2))
    )
    cues = np.array([np.roll(each[i % 3], (i % 5 - 2, i % 3 - 1), (0, 1)) for i, each in enumerate(forms)])
    assert np.array_equal(unpacked(laid_on(packed(cues), packed(forms))), cues)
