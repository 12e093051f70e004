"""Every button of a clicker, and the keys that a lecturer presses by mistake."""

import pytest
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.gui.lessons.lecturing import click, forward, go_to, start, words, written

FIRST = "1. A memory that completes"


def ask(user):
    stage = start(user, FIRST)
    go_to(user, "The same with letters")
    forward(user)
    return stage


def is_black(window):
    image = window.grab().toImage()
    return {image.pixel(x, y) for x in range(0, image.width(), 9) for y in range(0, image.height(), 9)} == {
        0xFF000000
    }


def press_russian(user, letter):
    event = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), Qt.KeyboardModifier.NoModifier, letter)
    QApplication.sendEvent(QApplication.focusWidget(), event)
    user.wait()


@pytest.mark.parametrize(("blank", "wake"), [("B", "PgDown"), (".", "."), ("B", "Esc"), (".", "Shift+F5")])
def test_any_key_ends_a_blank_screen_and_does_no_more(user, window, blank, wake):
    stage = start(user, FIRST)
    user.press("F5")
    user.press(blank)
    assert is_black(window)
    user.press(wake)
    assert not is_black(window) and window.isFullScreen() and stage.player.click == 0
    user.press("PgDown")
    assert stage.player.click == 1


def test_a_play_waits_behind_a_blank_screen(user, window):
    stage = start(user, FIRST)
    user.press("PgDown")
    user.press("B")
    share = stage.player.slide().frame.share
    user.qtbot.wait(80)
    assert stage.player.slide().frame.share == share
    user.click(window.curtain)
    user.qtbot.waitUntil(lambda: stage.player.slide().frame.share > share)


def test_the_app_is_blanked_only_while_it_is_presented(user, window):
    user.press("B")
    assert not is_black(window)
    user.press("F5")
    user.press("B")
    assert is_black(window)
    user.press("PgDown")
    assert not is_black(window) and window.workspace.playback.step == 0


@pytest.mark.parametrize("leave", ["Esc", "Ctrl+Shift+F"])
def test_the_button_that_starts_a_show_never_ends_it(user, window, leave):
    start(user, FIRST)
    for keys in ("F5", "F5", "Shift+F5"):
        user.press(keys)
        assert window.isFullScreen() and window.display.presenting
    user.press(leave)
    assert not window.isFullScreen()
    user.press("Shift+F5")
    assert window.isFullScreen()


def test_the_last_slide_holds_and_says_how_to_leave(user, window):
    stage = start(user, "12. A network that reads")
    stage.player.go_to(len(stage.player.lesson.scenes) - 1, -1)
    forward(user, 3)
    assert stage.isVisible() and "To leave, click Finish" in words(stage)
    user.press("Ctrl+W")
    assert not stage.isVisible() and window.workspace.playback.step == 0


def test_a_number_marks_the_answer_and_the_next_click_plays(user):
    stage = ask(user)
    user.press("1")
    user.press("3")
    assert not stage.player.playing and stage.player.slide().guess == 2
    user.press("PgDown")
    assert stage.player.playing and stage.player.slide().guess == 2


def test_the_app_does_not_give_an_open_question_away_unasked(user, window):
    stage = start(user, "6. One neuron at a time")
    go_to(user, "Four neurons again")
    for _ in range(2):
        user.press("A")
        assert stage.isVisible() and "may give the answer away" in words(stage)
        user.press("PgDown")
        assert "give the answer away" not in words(stage)
    user.press("PgUp")
    user.press("A")
    user.press("A")
    assert window.page_stack.isVisible() and window.workspace.page == "by_hand"


def test_on_one_screen_the_notes_leave_the_question_in_sight_and_tell_nothing_ahead(user, monkeypatch):
    stage = ask(user)
    stage.repaint()
    user.press("N")
    notes = QRectF(stage.notes.frameGeometry().translated(-stage.mapToGlobal(stage.rect().topLeft())))
    covered = {each.text for each in written(stage) if each.box.intersects(notes)}
    assert not covered & {"The same with letters", "flipped.", "recall?", "4", "Play"}
    stage.player.forward()
    assert stage.notes.coming.text() == ""
    user.press("B")
    assert not stage.notes.isVisible()
    user.click(user.window.curtain)
    stage.notes.show()
    monkeypatch.setattr(stage.notes, "screen", object)
    stage.notes.move(0, 0)
    assert stage.notes.coming.text().startswith("Next click: The neurons")


def test_the_letter_keys_work_on_a_russian_keyboard(user, window):
    stage = start(user, FIRST)
    stage.repaint()
    press_russian(user, "ф")
    assert not stage.isVisible()
    press_russian(user, "ф")
    assert stage.isVisible()
    press_russian(user, "ю")
    assert is_black(window)
    press_russian(user, "ю")
    press_russian(user, "с")
    assert stage.contents.isVisible()
    stage.contents.close()
    press_russian(user, "т")
    assert stage.notes.isVisible()


def test_every_slide_says_which_lesson_it_is_in(user):
    stage = start(user, FIRST)
    go_to(user, "Three questions")
    assert FIRST in words(stage)
    click(user, "forward")
    assert "2. Neurons and wires" in words(stage)
