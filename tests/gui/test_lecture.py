"""The whole lecture by clicker, on a 1366×768 screen, in every language."""

import re

import pytest
from PySide6.QtGui import QFontInfo

from hopfield_gui.gui.base.appearance import LANGUAGES
from hopfield_gui.gui.lessons.player import LessonPlayer
from tests.gui.looking import cut_off, readable_texts

# A maximised window, less its title bar and a task bar.
WINDOW = 1366, 700
NAMES = {
    "Hopfield",
    "Lab",
    "English",
    "Polski",
    "MAXNET",
    "Ctrl",
    "Shift",
    "Home",
    "Left",
    "Right",
    "Space",
    "Enter",
}


def lecture(user, window, language):
    """Stops at each scene, and again after each prediction."""
    window.language_items[language].trigger()
    window.resize(*WINDOW)
    menu = window.page_stack.lesson_menu
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    while True:
        user.wait()
        if window.workspace.playback.playing:
            window.workspace.playback.to_end()
        user.wait()  # for the remedies of a failed recall
        user.qtbot.wait(10)  # and for the layout that they change
        window.repaint()
        player = window.workspace.part(LessonPlayer)
        yield f"{player.lesson.title}, {player.place + 1}"
        if player.at_the_end:
            return
        user.press("PgDown")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_scene_plays_with_nothing_cut_off_or_left_in_english(user, window, language):
    scenes, faults, texts = set(), {}, set()
    for scene in lecture(user, window, language):
        scenes.add(scene)
        texts |= readable_texts(window)
        faults |= dict.fromkeys(cut_off(window), scene)
    assert len(scenes) >= 35
    if QFontInfo(window.font()).family() == "DejaVu Sans":  # the widest of the usual interface fonts
        assert faults == {}
    if language == "ru":
        words = {word for text in texts for word in re.findall("[A-Za-z]{4,}", re.sub("<.*?>", "", text))}
        assert {word for word in words - NAMES if not word.startswith("Pg")} <= {"erfc"}
