"""Playing and making lessons."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.lessons.lesson import load_lesson
from tests.gui.recalling import letters, open_glyphs, stored_labels


def start(user, window, title):
    user.choose(window.page_stack.lesson_menu, title)
    return window.page_stack.side


@pytest.mark.parametrize(("guess", "result"), [(2, "You were right."), (0, "The network did otherwise.")])
def test_the_network_checks_a_prediction_and_the_result_waits_for_it(user, window, recall, guess, result):
    panel = start(user, window, "1. Restore a letter")
    assert window.workspace.playback.playing
    user.press("PgDown")
    assert not window.workspace.playback.playing
    user.click(panel.answers[guess])
    assert panel.result.text() == "Watch the network…"
    user.click(recall.transport.end_button)
    assert panel.result.text() == result
    assert panel.answers[2].words.text() == "✓ C"
    assert recall.verdict.headline.text() == "Recalled “C”"


def test_a_clicker_settles_the_question_then_moves_on_and_back(user, window):
    panel = start(user, window, "2. Four neurons by hand")
    user.press("PgDown")
    user.press("PgDown")
    assert (panel.place.text(), panel.answers[1].words.text()) == ("Scene 2 of 4", "✓ 0101")
    for _ in range(2):
        user.press("PgUp")
    assert (panel.title.text(), panel.place.text()) == ("Restore a letter", "Scene 4 of 4")


def test_a_lesson_never_costs_the_users_work(user, window, recall):
    user.drag(recall.cue.pad.editor, (0, 0), (0, 9))
    store, experiments = window.workspace.store, window.workspace.part(ExperimentState)
    experiments.configure("capacity", ["hebb"], neurons=20, trials=3)
    experiments.run(keep=False)
    user.wait()
    own, result = store.document, experiments.result
    panel = start(user, window, "8. Capacity")
    user.press("PgDown")
    assert experiments.result.plan.first.size == 256
    user.click(panel.end_button)
    assert (window.page_stack.side, window.workspace.page) == (None, "recall")
    assert store.document is own
    assert experiments.result is result
    assert experiments.is_current(result)
    for _ in ("the settings", "the stroke"):
        user.press("Ctrl+Z")
    assert not window.isWindowModified()


def test_space_checks_a_prediction_and_a_hasty_click_still_shows_the_answer(user, window):
    panel = start(user, window, "1. Restore a letter")
    for keys in ("PgDown", "Space", "PgDown"):
        user.press(keys)
    assert (panel.place.text(), panel.answers[2].words.text()) == ("Scene 2 of 4", "✓ C")


def test_a_teacher_makes_a_lesson_that_a_student_opens(user, window, recall, tmp_path):
    open_glyphs(user, letters("XO"), noise=0.9)
    with user.answering(tmp_path / "Week 3"):
        user.choose(window.page_stack.lesson_menu, "Make a lesson…")
    editor = window.page_stack.side
    QTest.keyClicks(editor.text, "Look at <b>{this}</b>")
    user.click(editor.predict_box, editor.predict_box.rect().topLeft() + QPoint(6, 8))
    user.press("Ctrl+2")
    user.click(editor.add_button)
    QTest.keyClicks(editor.text, "Now by hand")
    user.click(editor.done_button)
    path = tmp_path / "Week 3.hopfield-lesson"
    assert [scene.text for scene in load_lesson(path).scenes] == ["Look at <b>{this}</b>", "Now by hand"]

    open_glyphs(user, letters("K"))
    with user.answering(path):
        user.press("Ctrl+O")
    panel = window.page_stack.side
    assert (panel.title.text(), panel.text.text()) == ("Week 3", "Look at <b>{this}</b>")
    assert stored_labels(recall) == ["X", "O"]
    user.click(panel.answers[2])
    user.click(recall.transport.end_button)
    assert panel.result.text() == "You were right."
    user.press("PgDown")
    assert window.workspace.page == "by_hand"
    assert panel.next_button.text() == "Finish"
    user.press("PgDown")
    assert stored_labels(recall) == ["K"]


def test_a_bad_lesson_file_says_why_and_changes_nothing(user, window, tmp_path):
    path = tmp_path / "notes.hopfield-lesson"
    path.write_text("my notes")
    with user.answering(path, "OK") as messages:
        user.choose(window.page_stack.lesson_menu, "Open a lesson file…")
    assert "notes.hopfield-lesson: This is not a Hopfield Lab lesson." in messages[0]
    assert (window.page_stack.side, window.workspace.store.scene) == (None, None)


def test_the_only_scene_cannot_be_removed_even_after_a_change_of_theme(user, window, tmp_path):
    with user.answering(tmp_path / "one"):
        user.choose(window.page_stack.lesson_menu, "Make a lesson…")
    window.theme_items["dark"].trigger()
    assert not window.page_stack.side.remove_button.isEnabled()
