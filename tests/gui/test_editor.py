"""Drawing and damaging the cue."""

import numpy as np
import pytest

from tests.gui.recalling import letters, open_glyphs
from tests.gui.user import RIGHT, find_button


@pytest.fixture
def editor(thin_pen, user, recall):
    user.click(recall.cue.clear_button)
    return recall.cue.pad.editor


def test_a_fast_drag_leaves_no_gaps_and_is_one_undo_step(user, editor):
    user.drag(editor, (0, 0), (15, 15))
    assert np.array_equal(editor.pixels, np.eye(16, dtype=bool))
    user.press("Ctrl+Z")
    assert not editor.pixels.any()


def test_a_drag_may_leave_the_grid(user, editor):
    user.drag(editor, (3, 12), (3, 17), (-2, 17))
    assert np.argwhere(editor.pixels).tolist() == [[3, 12], [3, 13], [3, 14], [3, 15]]


def test_the_right_button_and_the_eraser_erase(user, editor):
    user.drag(editor, (5, 0), (5, 15))
    user.drag(editor, (5, 0), (5, 3), button=RIGHT)
    user.press("E")
    user.drag(editor, (5, 15), (5, 12))
    assert np.flatnonzero(editor.pixels[5]).tolist() == list(range(4, 12))


def test_a_wide_brush(user, recall, editor):
    user.choose(recall.cue.pad.brush_menu, "3 pixels")
    user.drag(editor, (0, 0))
    user.drag(editor, (8, 8))
    assert editor.pixels.sum() == 4 + 9
    assert editor.pixels[7:10, 7:10].all()


def test_drawing_by_keyboard(user, editor):
    editor.setFocus()
    for keys in ("Down", "Right", "Shift+Right", "Shift+Right", "Down", "Down", "Return"):
        user.press(keys)
    assert np.argwhere(editor.pixels).tolist() == [[1, 1], [1, 2], [1, 3], [3, 3]]
    user.press("Return")
    assert not editor.pixels[3, 3]


def test_shift_and_invert(user, editor):
    user.drag(editor, (0, 0))
    user.press("Alt+Left")
    user.press("Alt+Down")
    assert np.argwhere(editor.pixels).tolist() == [[1, 15]]
    user.press("I")
    assert np.argwhere(~editor.pixels).tolist() == [[1, 15]]


def test_drawing_on_a_noisy_cue_changes_only_the_pixel_under_the_pen(thin_pen, user, recall):
    editor = recall.cue.pad.editor
    before = editor.pixels
    paper = tuple(np.argwhere(~before)[0])
    user.drag(editor, paper)
    assert np.argwhere(editor.pixels != before).tolist() == [list(paper)]
    user.click(recall.transport.end_button)
    assert recall.verdict.headline.text() == "Recalled “A”"


def test_a_drag_of_the_noise_slider_is_one_undo_step_and_reaches_the_negative(user, recall):
    for percent in (40, 70, 100):
        recall.cue.noise_slider.setValue(percent)
    user.click(recall.transport.end_button)
    assert recall.cue.flipped.text() == "= 256 px"
    assert recall.verdict.headline.text() == "The negative of “A”"
    user.press("Ctrl+Z")
    assert recall.cue.noise_box.text() == "20%"


def test_a_hidden_half_is_completed(user, recall):
    open_glyphs(user, letters("ABCDE"), noise=0)
    user.pick(recall.cue.part, "Hide the top")
    shown = recall.cue.pad.editor.pixels
    assert not shown[:8].any()
    assert (shown[8:] == letters("A").pixels[0, 8:]).all()
    user.click(recall.transport.end_button)
    assert recall.verdict.headline.text() == "Recalled “A”"


def test_the_seed_repeats_the_noise_and_the_order(user, window, recall):
    def run():
        return recall.cue.pad.editor.pixels.tolist(), window.workspace.playback.trace.visited.tolist()

    first = run()
    user.click(recall.cue.seed.reseed_button)
    assert run()[0] != first[0]
    assert f"seed {recall.cue.seed.box.text()}" in window.caption.text()
    user.type(recall.cue.seed.box, "1")
    assert run() == first


def test_resizing_keeps_the_glyphs(alphabet, user, window, recall):
    def choose_size(dialog):
        dialog.width_box.setValue(24)
        dialog.height_box.setValue(32)
        user.click(find_button(dialog, "Resize"))

    with user.answering(choose_size):
        user.click(recall.cue.grid_button)
    assert recall.cue.grid_button.text() == "24×32"
    assert recall.memory.stable.text() == "26 of 26 stable"
    user.click(recall.transport.end_button)
    assert recall.verdict.headline.text() == "Recalled “A”"
    user.press("Ctrl+Z")
    assert not window.isWindowModified()


def test_a_grid_past_the_limit_is_refused_in_the_dialog(user, recall):
    def choose_size(dialog):
        dialog.width_box.setValue(2000)
        dialog.height_box.setValue(2000)
        assert "past the limit" in dialog.note.text()
        assert not find_button(dialog, "Resize").isEnabled()
        dialog.reject()

    with user.answering(choose_size):
        user.click(recall.cue.grid_button)
    assert recall.cue.grid_button.text() == "16×16"
