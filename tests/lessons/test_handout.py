"""What is left of a scene on paper."""

from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.lessons.controls import Control
from hopfield_gui.lessons.handout import printed_shots
from hopfield_gui.lessons.lesson import Beat, BeatKind, Highlight, Scene
from hopfield_gui.lessons.markup import plain_text
from hopfield_gui.lessons.stage import Recipe, Stage
from hopfield_gui.lessons.views import View

SHOW, PLAY, EXPLAIN = Beat(BeatKind.SHOW, "Before."), Beat(BeatKind.PLAY), Beat(BeatKind.EXPLAIN, "After.")


def pages(views, *beats):
    return [
        (plain_text(each.words), each.views, each.stop)
        for each in printed_shots(Scene(Stage(), beats, views=views))
    ]


def test_words_over_empty_axes_go_to_the_chart_that_they_lead_to():
    chart = (View.ENERGY,)
    assert pages(chart, SHOW, SHOW, PLAY, EXPLAIN) == [("Before.\nBefore.\nAfter.", chart, None)]
    assert pages(chart, SHOW, PLAY) == [("Before.", chart, None)]
    assert pages(chart, SHOW, Beat(BeatKind.PREDICT, "Well?"), PLAY, EXPLAIN) == [
        ("Before.\nWell?", chart, 0),
        ("After.", chart, None),
    ]


def test_no_word_is_lost_where_they_are_too_many_for_one_page():
    printed = pages((View.ENERGY,), Beat(BeatKind.SHOW, "Many words. " * 90), PLAY, EXPLAIN)
    assert " ".join(words for words, *_ in printed).count("Many") == 90 and len(printed) > 1


def test_no_view_is_empty_or_faded():
    both = View.NETWORK, View.ENERGY
    assert pages(both, SHOW, PLAY, EXPLAIN) == [("Before.", both[:1], 0), ("After.", both, None)]
    beat = Beat(BeatKind.EXPLAIN, highlight=Highlight(View.ENERGY, ("A",)))
    assert printed_shots(Scene(Stage(), (beat,), views=both))[0].highlight == Highlight(None, ("A",))


def test_an_invitation_to_draw_is_left_out():
    drawn = Stage(Recipe(mode=Mode.RECOGNISE, strokes=(((1, 1), (9, 9)),)))
    blank = Beat(BeatKind.EXPLAIN, "Draw.", stage=Stage(Recipe(mode=Mode.RECOGNISE)), controls=(Control.PEN,))
    assert [plain_text(each.words) for each in printed_shots(Scene(drawn, (EXPLAIN, blank)))] == ["After."]
