"""Every click of every lesson, as the back row sees it."""

import re
from pathlib import Path

import pytest
from PySide6.QtGui import QFontInfo

from hopfield_gui.gui.lessons import rich_text
from hopfield_gui.gui.lessons.player import LessonPlayer
from hopfield_gui.gui.lessons.views import equations
from hopfield_gui.lessons.lesson import Beat, BeatKind, Lesson, Scene
from hopfield_gui.lessons.library import builtin_paths
from hopfield_gui.lessons.stage import Stage
from tests.gui.lessons.lecturing import LEAST_PIXELS, faults_of, words, written

RELEASED = sorted((Path(__file__).parents[2] / "lessons" / "samples").rglob("*.hopfield-lesson"))
SUBSCRIPT = 0.7
NAMES = {"Hopfield", "MAXNET", "erfc"}


def every_click(user, paths):
    player = user.window.workspace.part(LessonPlayer)
    for path in paths:
        player.open(path.resolve())
        user.wait()
        for place in range(len(player.lesson.scenes)):
            player.go_to(place)
            for click in range(len(player.shots)):
                user.wait()
                if player.playing:
                    player.forward()
                yield f"{path.stem}, scene {place + 1}, click {click + 1}"
                if click + 1 < len(player.shots):
                    player.forward()


@pytest.mark.parametrize(
    ("language", "size"),
    [("en", (1920, 1080)), ("en", (1024, 768)), ("pl", (1024, 768)), ("ru", (1024, 768))],
)
def test_no_type_is_small_cut_or_covered(user, window, language, size, monkeypatch):
    ems, shape = set(), rich_text.formula_shape
    for module in (rich_text, equations):
        monkeypatch.setattr(module, "formula_shape", lambda text, em: ems.add(em) or shape(text, em))
    window.language_items[language].trigger()
    faults, english, clicks = {}, set(), 0
    for place in every_click(user, builtin_paths()):
        window.resize(*size)
        user.wait()
        assert window.stage.size().toTuple() == size
        texts = written(window.stage)
        faults |= dict.fromkeys(faults_of(window.stage, texts), place)
        english |= {word for each in texts for word in re.findall("[A-Za-z]{4,}", each.text)}
        clicks += 1
    assert clicks > 150
    if QFontInfo(window.font()).family() == "DejaVu Sans":  # the widest of the usual interface fonts
        assert faults == {}
        assert min(ems - {1}) * SUBSCRIPT * 768 / 480 >= LEAST_PIXELS
    if language == "ru":
        assert english <= NAMES


def test_every_released_lesson_plays_through_with_large_type(user, window):
    for place in every_click(user, RELEASED):
        texts = written(window.stage)
        assert min(each.pixels for each in texts) >= LEAST_PIXELS, place
        assert "does not have" not in " ".join(each.text for each in texts), place


def test_a_long_text_takes_more_clicks_and_a_broken_formula_does_no_harm(user, window):
    text = " ".join(f"word{number}" for number in range(150)) + r" $\frac{1$ $x^$ $\cases{}$ ${{{{$"
    player = window.workspace.part(LessonPlayer)
    player.begin(Lesson("", (Scene(Stage(), (Beat(BeatKind.SHOW, text),)),)), Path(), 0)
    window.resize(1024, 768)
    seen = []
    for _ in player.shots:
        user.wait()
        assert not [fault for fault in faults_of(window.stage, written(window.stage)) if "word" in fault]
        seen += re.findall(r"word(\d+)", words(window.stage))
        player.forward()
    assert seen == list(map(str, range(150)))
