"""What the page says and offers: beside a character's replay, and when the user's glyphs cannot read."""

import re

import numpy as np
import pytest

from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.gui.pages.read_text.teaching import telling_apart
from hopfield_gui.ocr.handwriting.mosaic import MIDDLE
from tests.gui.read_text.gestures import click_character, show_tab
from tests.gui.recalling import open_glyphs
from tests.gui.user import PATIENCE, find_button


@pytest.fixture
def unnamed(user, window):
    """Glyphs as a course's file names them."""

    def unnamed(side):
        pixels = builtin_glyphs("latin", (side, side)).pixels[[7, 19, 23]]
        open_glyphs(user, Glyphs(pixels, ["x1", "x2", "x3"]))
        window.workspace.show_page("read_text")
        page = window.page_stack.current_page
        user.pick(page.memory.alphabet, "My stored glyphs")
        return page

    return unnamed


def test_the_only_figures_are_of_the_cue_and_the_bars_are_of_the_state(page, user):
    show_tab(page, user, "Compare networks")
    replay, hebb = page.replay, page.comparison.view.comparison.readings[0]
    user.click(replay.transport.end_button)
    stored = dict(zip(hebb.characters[0].stored.labels, hebb.characters[0].stored.pixels, strict=True))
    named = re.findall(r"“(.)” (\d+)%", replay.likeness.text())
    assert replay.likeness.text().startswith("The cue is like “A”") and len(named) == 3
    assert all(int(figure) == int(100 * (stored[name] == replay.cue.pixels).mean()) for name, figure in named)
    assert "state" in replay.legend.text()
    for bar in replay.candidate_bars.candidates():
        assert not bar.figure
        assert bar.share == pytest.approx(2 * (bar.pixels == replay.network.pixels).mean() - 1)


def test_a_look_alike_says_what_it_is_and_teaches_just_its_label(page, user, window, typed, read):
    typed("Lab 3 is open")
    click_character(user, page.pictures.scan, 3)
    offered = [each.text() for each in page.replay.corrections.buttons if each.isVisible()]
    assert "“3”" in page.replay.headline.text() and "3" not in offered and len(offered) > 1
    user.click(find_button(page.replay.corrections, "З (Cyrillic)"))
    read()
    assert [glyph.label for glyph in window.workspace.store.document.taught] == ["З"]
    assert "“З”" in page.replay.headline.text() and find_button(page.replay.corrections, "3 (digit)")


@pytest.mark.parametrize(
    ("label", "other", "word"),
    [("O", "0", "capital"), ("l", "I", "small"), ("A", "А", "Latin"), ("О", "0", "Cyrillic"), ("8", "3", "")],
)
def test_only_twins_are_told_apart(label, other, word):
    assert telling_apart(label, [other, label]) == word


def test_handwriting_is_replayed_as_its_drawing_and_opens_whole(page, user, window, read):
    user.choose(page.source.sample_menu, "Handwritten digits")
    read()
    click_character(user, page.pictures.scan, 1)
    character, replay = page.state.result.reading.characters[1], page.replay
    user.click(replay.transport.end_button)
    assert np.array_equal(replay.cue.pixels, character.cue[MIDDLE]) and "directions" in replay.legend.text()
    assert np.array_equal(replay.network.pixels, character.recall().state[MIDDLE])
    user.click(replay.open_button)
    assert np.array_equal(window.workspace.simulation.run.trace.cue, character.cue)
    assert "in the middle" in window.statusBar().currentMessage()


def test_taking_the_offered_network_leaves_nothing_to_save(page, user, window, recall, qtbot, typed):
    typed("valley")
    user.click(page.replay.open_button)
    qtbot.waitUntil(recall.landscape.offer_button.isVisible, timeout=PATIENCE)
    user.click(recall.landscape.offer_button)
    user.press("Ctrl+4")
    assert page.isVisible() and window.workspace.store.aside == []


def test_a_picture_unlike_the_stored_glyphs_is_blamed_on_them(unnamed, page, user, read):
    unnamed(3)
    assert read() == "" and "lack these characters: “A”, “M”" in page.text.view.placeholderText()
    assert page.text.help.isVisible() and not page.text.help.store_button.isVisible()
    user.choose(page.source.sample_menu, "Handwritten digits")
    assert read() == "" and "your stored glyphs: “x1”, “x2” and “x3”" in page.text.view.placeholderText()
    user.click(find_button(page, "Use the built-in alphabet"))
    assert read().startswith("1982") and not page.text.help.isVisible()


@pytest.mark.parametrize("tab", ["Typed sentence", "Compare networks"])
def test_the_missing_characters_are_stored_in_one_step(unnamed, page, user, window, typed, read, tab):
    unnamed(16)
    store = window.workspace.store
    assert typed("Żal 3") == ""
    show_tab(page, user, tab)
    user.click(find_button(page, "Store the missing ones"))
    assert list(store.document.glyphs().labels) == ["x1", "x2", "x3", "Ż", "A", "L", "3"]
    show_tab(page, user, "Typed sentence")
    assert read() == "ŻAL 3" and not page.text.help.isVisible()
    store.undo()
    assert len(store.document.entries) == 3


def test_a_character_that_the_font_lacks_is_refused(unnamed, page, user, window, typed):
    unnamed(16)
    typed("a漢")
    with user.answering("OK") as messages:
        user.click(page.text.help.store_button)
    assert messages and len(window.workspace.store.document.entries) == 3
