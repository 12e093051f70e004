"""Giving a lesson on the stage."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QLabel

from hopfield_gui.gui import app
from hopfield_gui.gui.lessons.player import LessonPlayer
from hopfield_gui.gui.lessons.views import equations
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.lessons import material
from hopfield_gui.lessons.facts import Claim
from hopfield_gui.lessons.lesson import Beat, BeatKind, Lesson, PossibleAnswer, Scene
from hopfield_gui.lessons.library import find_lesson
from hopfield_gui.lessons.stage import Recipe, Stage
from hopfield_gui.lessons.views import views_for
from hopfield_gui.networks.setup import Setup
from tests.gui.lessons.lecturing import click, forward, go_to, start, words
from tests.gui.looking import visible
from tests.gui.user import LEFT, RIGHT

FIRST = "1. A memory that completes"


def test_the_stage_has_the_whole_window_and_waits_to_be_read(user, window):
    stage = start(user, FIRST)
    user.press("F5")
    assert window.isFullScreen() and stage.size() == window.size()
    assert (
        visible(window, QLabel) == visible(window, QAbstractButton) == visible(window, QAbstractSlider) == []
    )
    assert not stage.player.playing and "Recalled" not in words(stage)
    user.press("PgDown")
    assert stage.player.playing and "Recalled" not in words(stage)
    user.qtbot.waitUntil(lambda: "flips" in words(stage))
    user.press("PgDown")
    assert "Recalled “cat”" in words(stage) and "never told" not in words(stage)
    user.press("PgDown")
    assert "never told" in words(stage)
    user.press("PgUp")
    assert "eight photographs" in words(stage) and "Recalled" not in words(stage)
    user.press("Esc")
    assert not window.isFullScreen() and stage.isVisible()


@pytest.mark.parametrize("guess", [0, 1])
def test_the_network_settles_a_question_once_it_has_been_seen_to(user, guess):
    stage = start(user, FIRST)
    go_to(user, "The same with letters")
    forward(user)
    click(user, "answer", guess)
    assert stage.player.playing and stage.player.slide().right is None
    user.press("Space")
    assert (stage.player.slide().guess, stage.player.slide().right) == (guess, [1])
    right, wrong = (
        stage.grab().toImage().pixelColor(stage.point_of("answer", k) + QPoint(40, 0)) for k in (1, 0)
    )
    assert right.green() > right.red()
    assert (wrong.red() > wrong.green()) == (guess == 0)


@pytest.mark.parametrize("view", views_for(Stage()))
def test_no_view_tells_how_the_recall_will_end_while_that_is_asked(user, window, view, monkeypatch):
    """The same cue is run by a cold and a hot network, and ends quite differently."""
    pictures, answers = (
        [],
        (PossibleAnswer("A", Claim("glyph", "A")), PossibleAnswer("B", Claim("glyph", "B"))),
    )
    player = window.workspace.part(LessonPlayer)
    for temperature in (0.01, 3):
        setup = Setup("statistical", {"temperature": temperature, "schedule": "fixed", "hot_sweeps": 2})
        beats = Beat(BeatKind.PREDICT, "Which?", answers), Beat(BeatKind.PLAY)
        player.begin(
            Lesson("", (Scene(Stage(Recipe(noise=0.2, setup=setup)), beats, views=(view,)),)), Path(), 0
        )
        user.wait()
        pictures.append(window.stage.grab().toImage())
        assert "Recalled" not in words(window.stage) and "stable" not in words(window.stage)
    assert pictures[0] == pictures[1]


def test_a_play_pauses_where_the_beat_says_beside_its_live_equation(user, monkeypatch):
    formulas, shape = [], equations.formula_shape
    monkeypatch.setattr(equations, "formula_shape", lambda text, em: formulas.append(text) or shape(text, em))
    stage = start(user, "3. Four neurons by hand")
    go_to(user, "One step at a time")
    forward(user, 2)
    assert "State: 0001" in words(stage)
    assert formulas[-1] == "h_{1} = 0 + 0 − 2 = −2 < 0 ⇒ s_{1} = 0"
    start(user, "4. Learning")
    go_to(user, "All the weights at once")
    forward(user, 3)
    words(stage)
    assert formulas[-1] == "w_{1,3} = +1 − 1 + 1 = +1"
    start(user, "5. Energy and valleys")
    forward(user)
    words(stage)
    assert formulas[-1] == f"E = −{-stage.player.material[material.run].trace.final_energy:.0f}"


def test_the_slider_overloads_the_network_live(user):
    stage = start(user, "9. Capacity")
    stage.player.go_to(0, -1)
    user.wait()
    assert "Recalled “T”" in words(stage)
    stage.repaint()
    track = stage.point_of("slider", "load")
    QTest.mousePress(stage, LEFT, pos=track - QPoint(100, 0))
    QTest.mouseMove(stage, track + QPoint(100, 0))
    QTest.mouseRelease(stage, LEFT)
    user.wait()
    count = stage.player.material.document.random_memories
    assert count > 64 and f"Random memories: {count}" in words(stage) and "Recalled" not in words(stage)
    user.press("-")
    assert stage.player.material.document.random_memories < count
    user.press("PgUp")
    forward(user)
    assert stage.player.material.document.random_memories == 17


def test_a_click_chooses_the_cue_or_the_network(user):
    stage = start(user, FIRST)
    go_to(user, "Try to break it")
    click(user, "glyph", 1)
    assert "Recalled “C”" in words(stage)
    start(user, "7. Interference and its cure")
    stage.player.go_to(2, -1)
    user.wait()
    click(user, "choice", "network", "hebb")
    assert "Network: Hebb" in words(stage) and "Recalled" not in words(stage)


def test_a_letter_is_drawn_on_the_stage_and_wiped(user):
    stage = start(user, "12. A network that reads")
    stage.player.go_to(2, -1)
    user.wait()
    stage.repaint()
    middle = stage.point_of("pen")
    QTest.mousePress(stage, LEFT, pos=middle + QPoint(-60, -110))
    for corner in (QPoint(-60, 110), QPoint(80, 110)):
        QTest.mouseMove(stage, middle + corner)
    QTest.mouseRelease(stage, LEFT)
    user.wait()
    assert "“L”" in words(stage)
    click(user, "pen", button=RIGHT)
    assert stage.player.material.document.recognition.drawing is None


def test_one_key_opens_the_app_on_the_scene_and_returns(user, window, recall):
    stage = start(user, FIRST)
    go_to(user, "Try to break it")
    click(user, "glyph", 1)
    user.press("A")
    assert recall.isVisible() and not stage.isVisible()
    assert recall.verdict.headline.text() == "Recalled “C”"
    recall.cue.noise_slider.setValue(90)
    user.press("A")
    assert stage.isVisible() and "Recalled “C”" in words(stage)


def test_a_lesson_never_costs_the_users_work(user, window, recall):
    user.drag(recall.cue.pad.editor, (0, 0), (0, 9))
    store, experiments = window.workspace.store, window.workspace.part(ExperimentState)
    experiments.configure("capacity", ["hebb"], neurons=20, trials=3)
    experiments.run(keep=False)
    user.wait()
    own, result = store.document, experiments.result
    start(user, "9. Capacity")
    go_to(user, "Where is the edge?")
    for keys in ("Ctrl+Z", "I", "Delete"):
        user.press(keys)
    forward(user, 2)
    user.press("A")
    assert experiments.result.plan.first.size == 256
    user.press("Esc")
    click(user, "end")
    assert (window.workspace.side, window.workspace.page) == (None, "recall")
    assert window.menuBar().isVisible() and store.document is own and experiments.result is result


def test_the_clicker_goes_from_lesson_to_lesson_and_back(user, window):
    stage = start(user, FIRST)
    go_to(user, "Three questions")
    stage.player.forward()
    assert stage.player.lesson.title == "Neurons and wires"
    assert stage.player.shots[-1].material.known(material.run)  # It was worked out ahead.
    user.press("PgUp")
    assert "Three questions" in words(stage)
    start(user, "3. Four neurons by hand")
    user.press("PgUp")
    assert "How many can you cut?" in words(stage)


def test_the_next_lesson_follows_a_change_of_language(user, window):
    start(user, FIRST)
    go_to(user, "Three questions")
    window.language_items["pl"].trigger()
    user.wait()
    window.stage.player.forward()
    user.wait()
    assert window.stage.player.lesson.title == "Neurony i połączenia"


def test_a_hasty_double_click_does_not_skip_the_play(user):
    stage = start(user, FIRST)
    click(user, "forward")
    QTest.mouseDClick(stage, LEFT, pos=stage.point_of("forward"))
    assert stage.player.playing
    click(user, "forward")
    assert not stage.player.playing and "Recalled" in words(stage)


def test_the_words_before_a_play_do_not_show_its_end(user):
    stage = start(user, "7. Interference and its cure")
    go_to(user, "The whole alphabet")
    forward(user, 3)
    assert "a valley of its own" in words(stage) and "Recalled" not in words(stage)


def test_a_stable_state_shows_a_neuron_that_stays(user):
    stage = start(user, "2. Neurons and wires")
    stage.player.go_to(1, -1)
    user.wait()
    assert "stable" in words(stage) and "would stay" in words(stage)


def test_the_notes_are_in_a_window_of_their_own(user):
    stage = start(user, FIRST)
    user.press("N")
    assert stage.notes.isVisible() and stage.notes.text.text().startswith("Start with no introduction")
    assert "introduction" not in words(stage)
    stage.player.end()
    assert not stage.notes.isVisible()


def test_a_change_of_language_keeps_the_place(user, window):
    start(user, FIRST)
    go_to(user, "Try to break it")
    window.language_items["ru"].trigger()
    user.wait()
    assert window.stage.isVisible() and window.stage.player.place == 3
    assert "Noise" not in words(window.stage) and "20%" in words(window.stage)


def test_outside_a_lesson_the_clicker_plays_pauses_steps_and_rewinds(user, window):
    playback = window.workspace.playback
    user.press("PgDown")
    user.qtbot.waitUntil(lambda: playback.step > 0)
    user.press("PgDown")
    paused = playback.step
    assert not playback.playing
    user.press("PgDown")
    assert playback.step > paused and not playback.playing
    user.press("PgUp")
    assert playback.step <= paused
    playback.to_end()
    user.press("PgDown")
    assert playback.step == 0


def test_a_newcomer_is_pointed_to_the_tour_once(user, window, start_another):
    user.click(window.page_stack.tour_button)
    assert window.stage.player.lesson.title == "The five-minute tour"
    while not window.stage.player.at_the_end:
        forward(user)
    click(user, "forward")
    assert not window.page_stack.tour_button.isVisible()
    window.workspace.settings.sync()
    assert not start_another().page_stack.tour_button.isVisible()


@pytest.mark.parametrize(("arguments", "name"), [([], "01-recall"), (["heat"], "10-heat"), (["my.x"], "my")])
def test_present_names_the_lesson_to_start_in(monkeypatch, arguments, name):
    monkeypatch.setattr(app, "startup_problem", lambda: None)
    monkeypatch.setattr("hopfield_gui.gui.shell.launch.run_window", lambda files, lesson, _: lesson.stem)
    assert app.main(["--present", *arguments]) == name


def test_presenting_goes_straight_to_the_stage(window):
    window.present(find_lesson("heat"))
    assert window.isFullScreen() and window.stage.isVisible() and window.stage.updatesEnabled()


def test_a_bad_lesson_file_says_why_and_changes_nothing(user, window, tmp_path):
    path = tmp_path / "notes.hopfield-lesson"
    path.write_text("my notes")
    with user.answering(path, "OK") as messages:
        user.choose(window.page_stack.lesson_menu, "Open a lesson file…")
    assert "notes.hopfield-lesson: This is not a Hopfield Lab lesson." in messages[0]
    assert (window.stage, window.workspace.store.scene) == (None, None)
