"""The Weights tab's Learning and Histogram views, as they are painted."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from hopfield_gui.document import edits
from hopfield_gui.gui.base import theme
from hopfield_gui.gui.pages.recall import learning_view
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.networks.catalogue import NETWORKS
from hopfield_gui.networks.setup import Setup
from tests.gui.colours import Painting, sign_colours
from tests.gui.looking import cut_off
from tests.gui.recalling import letters, vectors
from tests.gui.user import find_button

BITS = "110010", "101011", "011000"


def product(bits):
    x = np.array([1 if bit == "1" else -1 for bit in bits])
    return np.outer(x, x) - np.eye(len(x))


@pytest.fixture
def show(user, recall):
    def show(title, glyphs, network="hebb"):
        document = edits.choose_network(edits.document_of(glyphs), Setup(network))
        user.window.workspace.store.open(Project(document))
        user.wait()
        user.click(find_button(recall.inspector.weights, title))
        return getattr(recall.inspector.weights, title.lower())

    return show


@pytest.mark.parametrize("name", theme.THEMES)
def test_the_three_pictures_are_a_sum(user, show, name):
    view = show("Learning", vectors(*BITS))
    theme.set_theme(name)
    for count in (3, 2, 1):
        assert view.counter.text() == f"{count} of 3"
        painting, places = Painting(view.picture), view.picture.places
        before, added = sum(map(product, BITS[: count - 1]), np.zeros((6, 6))), product(BITS[count - 1])
        for frame, values in ((places.before, before), (places.added, added), (places.after, before + added)):
            assert np.array_equal(painting.cells(frame, (6, 6)), sign_colours(values))
        view.slider.setFocus()
        user.press("Left")


def test_equal_weights_have_one_shade_in_all_three_pictures(show):
    view = show("Learning", vectors(*BITS))
    painting, places = Painting(view.picture), view.picture.places
    added, after = product(BITS[2]), sum(map(product, BITS))
    one, same, three = np.argwhere(added == 1)[0], np.argwhere(after == 1)[0], np.argwhere(after == -3)[0]

    def shade(frame, cell):
        side = frame.width() / 6
        return painting.lightness[
            int(frame.top() + (cell[0] + 0.2) * side), int(frame.left() + (cell[1] + 0.2) * side)
        ]

    assert shade(places.added, one) == shade(places.after, same) > shade(places.after, three)


def test_the_glyph_stands_over_its_contribution(show):
    view = show("Learning", vectors("100000", "000001"))
    xs, _ = Painting(view.picture).where("dark", view.picture.places.glyph)
    assert len(xs) and xs.min() > view.picture.places.glyph.center().x()


def test_dense_gains_a_row_below_the_others(show):
    view = show("Learning", vectors(*BITS), "dense")
    painting, places = Painting(view.picture), view.picture.places
    rows = sign_colours(np.array([[int(bit) - 0.5 for bit in bits] for bits in BITS]))
    for frame, held in ((places.before, [0, 1]), (places.added, [2]), (places.after, [0, 1, 2])):
        cells = painting.cells(frame, (8, 6))
        assert np.array_equal(cells[held], rows[held]) and (np.delete(cells, held, 0) == "light").all()


def test_play_goes_through_every_glyph_and_stops(user, show, qtbot, monkeypatch):
    monkeypatch.setattr(learning_view, "_STEP", 30)
    view, notes = show("Learning", vectors(*BITS)), []
    view.animation.finished.connect(lambda: notes.append(view.slider.value()))
    user.click(view.play_button)
    qtbot.waitUntil(lambda: len(notes) == 3)
    assert notes == [2, 3, 3] and view.play_button.defaultAction().property("icon_name") == "play"


def test_storing_a_glyph_animates_its_step(user, recall, show):
    view, store = show("Learning", vectors(*BITS[:2])), user.window.workspace.store
    view.seek(1)
    store.edit("", edits.draw_cue(store.document, vectors(BITS[2]).pixels[0]))
    user.click(recall.memory.store_button)
    view.animation.pause()
    view.animation.setCurrentTime(0)
    assert "green" not in Painting(view.picture).cells(view.picture.places.after, (6, 6))
    view.animation.setCurrentTime(view.animation.duration() - 1)
    cells = Painting(view.picture).cells(view.picture.places.after, (6, 6))
    assert np.array_equal(cells, sign_colours(sum(map(product, BITS[:3]))))
    assert view.counter.text() == "3 of 3"


def test_the_histogram_has_a_bar_for_each_value_in_its_sign_colour(show):
    chart = show("Histogram", letters("ACKV")).chart
    painting = Painting(chart)
    assert [painting.at(bar.center()) for bar in chart.bars if bar is not chart.bars[2]] == [
        *("purple", "purple", "green", "green")
    ]
    heights = np.array([bar.height() for bar in chart.bars])
    assert heights / heights.sum() == pytest.approx(chart.histogram.shares)
    assert painting.count("green", chart.bars[2]) == painting.count("purple", chart.bars[2]) == 0


@pytest.mark.parametrize("title", ["Learning", "Histogram"])
def test_every_network_is_shown_with_nothing_cut_off(user, show, title):
    for network in NETWORKS:
        view = show(title, letters("ACK"), network)
        assert Painting(view).count("green", strength=20) > 100 and view.note.text()
        assert view.note.text() not in cut_off(user.window)


@pytest.mark.parametrize("title", ["Learning", "Histogram"])
def test_the_svg_has_the_same_colours_as_the_screen(recall, show, title):
    show(title, vectors(*BITS))
    picture = recall.inspector.picture()
    expected = picture.image()
    image = QImage(expected.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(picture.svg()).render(painter, QRectF(image.rect()))
    assert picture.pdf().startswith(b"%PDF")
    for colour in ("green", "purple"):
        assert Painting(image).count(colour) == pytest.approx(Painting(expected).count(colour), rel=0.1)


def test_a_lesson_can_name_the_view_and_an_empty_memory_shows_nothing(user, recall):
    workspace, tab = user.window.workspace, recall.inspector.weights
    for name, view in (("learning", tab.learning), ("histogram", tab.histogram)):
        workspace.store.open(Project(edits.blank_document()))
        workspace.part(RecallViewState).show_view(name)
        user.wait()
        assert view.isVisible() and recall.inspector.about == view.about
        assert not view.note.text() and not Painting(view).count("green")
