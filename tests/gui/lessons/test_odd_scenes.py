"""Scenes that a lecturer makes by accident, or that the built-in lessons never need."""

from dataclasses import replace
from pathlib import Path

import pytest

from hopfield_gui.by_hand.worksheet import Worksheet
from hopfield_gui.core.progress import ignore_progress
from hopfield_gui.document.edits import blank_document
from hopfield_gui.gui.lessons.player import LessonPlayer
from hopfield_gui.gui.lessons.slides_pdf import slides_pdf
from hopfield_gui.gui.lessons.views import equations
from hopfield_gui.lessons.lesson import Beat, BeatKind, Lesson, PossibleAnswer, Scene
from hopfield_gui.lessons.questions import ready_questions
from hopfield_gui.lessons.stage import Recipe, Stage
from hopfield_gui.lessons.views import View, views_for
from hopfield_gui.networks.setup import Setup
from tests.gui.lessons.lecturing import faults_of, forward, words, written

RESULT = (Beat(BeatKind.EXPLAIN),)
STAGES = {
    "hamming": Stage(Recipe(noise=0.2, setup=Setup("hamming"))),
    "bam": Stage(Recipe(partners="123", noise=0.2, setup=Setup("bam"))),
    "continuous": Stage(Recipe(noise=0.2, setup=Setup("continuous"))),
    "photographs": Stage(Recipe(pictures="photos", noise=0.1)),
    "sound": Stage(Recipe(pictures="clips", noise=0.1)),
}


@pytest.fixture
def show(user, window):
    def begin(scene):
        window.workspace.part(LessonPlayer).begin(Lesson("", (scene,)), Path(), 0)
        window.resize(1024, 768)
        user.wait()
        return window.stage

    return begin


@pytest.mark.parametrize("stage", STAGES.values(), ids=STAGES)
def test_every_view_shows_something_of_every_kind_of_network(user, show, stage):
    beats = tuple(replace(RESULT[0], views=(view,)) for view in views_for(stage))
    shown = show(Scene(stage, beats))
    for beat in beats:
        assert "does not have" not in words(shown), beat.views
        assert not [each.text for each in written(shown) if each.text.endswith("…")], beat.views
        shown.player.forward()
        user.wait()


def test_an_empty_memory_says_so(show):
    assert "no patterns" in words(show(Scene(Stage(captured=blank_document((8, 8))), RESULT)))


@pytest.mark.parametrize(
    ("name", "view", "rule", "live"),
    [("bam", View.UPDATE_RULE, "h_", "h_"), ("photographs", View.LEARNING_RULE, "W", "w_{1,")],
)
def test_the_live_numbers_belong_to_their_equation(show, monkeypatch, name, view, rule, live):
    formulas, shape = [], equations.formula_shape
    monkeypatch.setattr(equations, "formula_shape", lambda text, em: formulas.append(text) or shape(text, em))
    words(show(Scene(STAGES[name], RESULT, views=(view,))))
    assert formulas[-2].startswith(rule) and formulas[-1].startswith(live) and "{1,1}" not in formulas[-1]


@pytest.mark.parametrize("count", [2, 4, 6])
def test_a_long_title_and_long_answers_are_shown_whole(show, count):
    title = "A title that goes on and on about associative memory and all that it can do for you"
    long = "an answer that needs a good many words, since its point is subtle"
    answers = tuple(PossibleAnswer(f"{long} end{k}") for k in range(count))
    stage = show(Scene(Stage(), (Beat(BeatKind.PREDICT, "Which?", answers),), title))
    texts = written(stage)
    assert title in words(stage) and faults_of(stage, texts) == []
    for k in range(count):
        [end] = [each.box for each in texts if each.text == f"end{k}"]
        assert stage.spots["answer", k].contains(end.center() * 480 / 768)


def test_an_endless_answer_stays_in_its_box(show):
    answers = PossibleAnswer("more " * 200), PossibleAnswer("less")
    stage = show(Scene(Stage(), (Beat(BeatKind.PREDICT, "Which?", answers),)))
    assert faults_of(stage, written(stage)) == ["cut: …"]


def test_a_poll_marks_nobody_wrong(user, show):
    answers = PossibleAnswer("Tea"), PossibleAnswer("Coffee")
    stage = show(Scene(Stage(), (Beat(BeatKind.PREDICT, "Which?", answers), *RESULT)))
    user.press("2")
    forward(user)
    assert stage.player.click == 1
    assert (stage.player.slide().guess, stage.player.slide().right) == (1, None)


def test_a_question_of_a_network_that_cannot_run_stops_neither_the_lecture_nor_the_slides(user, show):
    broken = Stage(Recipe(worksheet=Worksheet(cue="1")), page="by_hand")
    scene = Scene(broken, (ready_questions(broken)[0], Beat(BeatKind.EXPLAIN, "Afterwards")))
    stage = show(scene)
    forward(user)
    assert "Afterwards" in words(stage) and "the network needs 4" in words(stage)
    assert slides_pdf([Lesson("", (scene,))], ignore_progress).startswith(b"%PDF")
