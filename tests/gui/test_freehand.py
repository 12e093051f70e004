"""Scribbling on the Recall page."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.gui.recalling import shelf_labels, verdict

SMALL_T = [(8, 8), (8, 14)], [(8, 11), (15, 11)]


@pytest.fixture
def scribble(user, recall):
    def draw(*strokes):
        user.click(recall.cue.clear_button)
        for stroke in strokes:
            user.drag(recall.cue.pad.editor, *stroke)

    return draw


def test_a_thin_letter_in_a_corner_is_fitted_and_read_by_the_dense_network(user, recall, scribble):
    scribble(*SMALL_T)
    assert [name for name, _ in recall.network.stages.pictures] == ["Position", "Size", "Stroke", "Slant"]
    assert recall.network.title.text() == "Network: Dense"
    assert verdict(user, recall) == "Recognised as “T”"


def test_without_fitting_the_same_letter_is_misread(user, recall, scribble):
    scribble(*SMALL_T)
    user.click(recall.network.fit_box)
    assert recall.network.stages.isHidden()
    assert "“T”" not in verdict(user, recall)


def test_a_chosen_network_is_respected(user, recall, scribble):
    user.click(recall.picker.buttons["hebb"])
    scribble(*SMALL_T)
    assert recall.network.title.text() == "Network: Hebb"
    assert verdict(user, recall) == "Not recognised"
    user.choose(recall.picker.more_button.menu(), "Automatic")
    assert verdict(user, recall) == "Recognised as “T”"


def test_a_blank_is_not_recognised(user, recall, scribble):
    scribble()
    assert recall.verdict.headline.text() == "Draw a glyph"
    assert verdict(user, recall) == "Not recognised"


def test_one_click_corrects_the_answer_and_the_memory_learns_it(user, recall, scribble):
    scribble(*SMALL_T)
    verdict(user, recall)
    runner_up = recall.verdict.corrections.buttons[0]
    label = runner_up.text()
    user.click(runner_up)
    assert shelf_labels(recall).count(label) == 2
    assert verdict(user, recall) == f"Recalled “{label}”"
    scribble([(1, 1), (1, 7)], [(1, 4), (8, 4)])
    assert verdict(user, recall) == f"Recognised as “{label}”"


def test_a_stored_drawing_copied_with_a_few_flaws_is_a_damaged_glyph(user, recall, scribble):
    scribble(*SMALL_T)
    user.click(recall.shelf.store_button)
    user.type(QApplication.focusWidget(), "mine")
    scribble(*SMALL_T, [(1, 1)], [(3, 12)])
    assert recall.network.title.text() == "Network: Projection"
    assert verdict(user, recall) == "Recalled “mine”"
