"""The whole journey, through the real widgets."""

import numpy as np
from PySide6.QtWidgets import QApplication


def draw_and_store(user, recall, name, *strokes):
    user.click(recall.cue.clear_button)
    for stroke in strokes:
        user.drag(recall.cue.pad.editor, *stroke)
    user.click(recall.memory.store_button)
    user.type(QApplication.focusWidget(), name)
    return recall.cue.pad.editor.pixels


def test_space_shows_a_recall_at_once(user, recall, qtbot):
    assert recall.verdict.headline.text() == "Press Space to recall"
    recall.transport.speed_slider.setValue(recall.transport.speed_slider.maximum())
    user.press("Space")
    assert recall.transport.play_button.text() == "Pause"
    qtbot.waitUntil(lambda: recall.verdict.headline.text() == "Recalled “A”")
    assert recall.memory.view.model().match_of(0) == (1, 1)


def test_draw_store_corrupt_recall_undo_save_reopen(user, window, recall, tmp_path):
    user.press("Ctrl+N")
    assert recall.verdict.headline.text() == "Nothing to recall yet"
    user.choose(recall.cue.pad.brush_menu, "3 pixels")
    draw_and_store(user, recall, "L", [(1, 2), (14, 2), (14, 14)])
    draw_and_store(user, recall, "X", [(1, 1), (14, 14)], [(1, 14), (14, 1)])
    tee = draw_and_store(user, recall, "T", [(1, 1), (1, 14)], [(1, 8), (14, 8)])
    assert recall.memory.stable.text() == "3 of 3 stable"

    user.type(recall.cue.noise_box, "25")
    assert recall.cue.flipped.text() == "= 64 px"
    assert np.count_nonzero(recall.cue.pad.editor.pixels != tee) == 64
    user.click(recall.transport.end_button)
    assert recall.verdict.headline.text() == "Recalled “T”"
    assert np.array_equal(recall.network.view.pixels, tee)

    user.press("Ctrl+Z")
    assert np.array_equal(recall.cue.pad.editor.pixels, tee)
    user.press("Ctrl+Shift+Z")
    noisy, made = recall.cue.pad.editor.pixels, window.workspace.store.document
    assert window.isWindowModified()
    with user.answering(tmp_path / "letters"):
        user.press("Ctrl+S")
    assert not window.isWindowModified()

    user.press("Ctrl+N")
    assert recall.memory.view.model().rowCount() == 0
    with user.answering(tmp_path / "letters.hopfield"):
        user.press("Ctrl+O")
    assert window.workspace.store.document == made
    assert np.array_equal(recall.cue.pad.editor.pixels, noisy)
    user.click(recall.transport.end_button)
    assert recall.verdict.headline.text() == "Recalled “T”"
