import numpy as np
import pytest

from hopfield_gui.document.project_file import load_project
from hopfield_gui.gui.base.appearance import LANGUAGES
from hopfield_gui.ocr.source import Tab
from tests.gui.read_text.gestures import show_tab
from tests.gui.user import find_button


@pytest.fixture
def view(page, user):
    show_tab(page, user, "Compare networks")
    return page.comparison.view


def errors(view):
    return [reading.errors for reading in view.comparison.readings]


@pytest.mark.parametrize("language", LANGUAGES)
def test_one_click_shows_hebb_fail_projection_nearly_succeed_and_dense_succeed(window, user, language):
    before = window.workspace.store.document
    user.press("Ctrl+4")
    window.language_items[language].trigger()
    user.wait()
    page = window.page_stack.current_page
    user.click(page.source.tabs, page.source.tabs.tabRect(list(Tab).index(Tab.COMPARISON)).center())
    view = page.comparison.view
    hebb, projection, dense = errors(view)
    assert view.isVisible() and len(view.comparison.alphabet) >= 26
    assert hebb == len(view.comparison.cues) and 0 < projection < hebb / 2 and dense == 0
    after = window.workspace.store.document
    assert (after.entries, after.setup) == (before.entries, before.setup)


def test_turning_to_a_tab_is_no_edit_but_is_saved(view, page, user, window, tmp_path):
    store = window.workspace.store
    assert not window.isWindowModified() and store.to_undo() is None
    user.type(page.source.noise_box, "5")
    show_tab(page, user, "Write by mouse")
    assert window.isWindowModified()
    user.press("Ctrl+Z")
    assert view.isVisible() and page.source.noise_box.value() == 30
    assert not window.isWindowModified() and store.to_undo() is None
    show_tab(page, user, "Typed sentence")
    user.press("Ctrl+Shift+Z")
    assert view.isVisible() and page.source.noise_box.value() == 5
    show_tab(page, user, "Write by mouse")
    with user.answering(tmp_path / "work.hopfield"):
        user.press("Ctrl+S")
    assert load_project(tmp_path / "work.hopfield").reading.tab is Tab.PAD
    show_tab(page, user, "Scan or photo")
    assert not window.isWindowModified()


def test_undo_on_the_recall_page_stays_there_after_a_look_at_a_tab(window, user, recall):
    user.click(find_button(window, "Hebb"))
    user.press("Ctrl+4")
    show_tab(window.page_stack.current_page, user, "Compare networks")
    user.press("Ctrl+1")
    user.press("Ctrl+Z")
    assert recall.isVisible() and window.workspace.store.document.setup.name == "projection"
    assert not window.isWindowModified()


def test_each_networks_character_is_replayed_and_opens_on_the_recall_page(view, page, user, window):
    for network, name in enumerate(["Hebb", "Projection", "Dense"]):
        state = view.comparison.readings[network].states[3]
        user.click(view, view.cell(network, 3).center().toPoint())
        assert view.chosen == (network, 3) and name in page.replay.title.text()
        user.click(page.replay.transport.end_button)
        assert np.array_equal(page.replay.network.pixels, state)
        assert (page.replay.headline.text() == "Ends in no stored glyph") == (name == "Hebb")
        user.click(page.replay.open_button)
        assert np.array_equal(window.workspace.simulation.run.trace.state, state)
        user.click(find_button(window, "Back to my work"))
        assert view.isVisible() and view.chosen == (network, 3)
    assert not page.replay.corrections.isVisible()


def test_it_follows_the_sentence_and_its_own_noise(view, page, user, window, read):
    user.type(page.source.sentence, "Room 101")
    user.type(page.source.noise_box, "5")
    assert view.comparison.readings[1].result.reading.text == "ROOM 101" and errors(view)[1:] == [0, 0]
    assert "5% of the pixels" in window.caption.text()
    assert "Hebb, Projection, Dense" in repr(page.comparison.report_blocks())
    user.type(page.source.sentence, "漢")
    assert view.comparison is None and "漢" in view.message and page.comparison.report_blocks() == []
    user.type(page.source.sentence, "Room")
    show_tab(page, user, "Typed sentence")
    assert read() == "Room" and page.source.noise_box.value() == 20


def test_hebb_holds_the_few_stored_glyphs_of_the_first_screen(view, page, user, window):
    user.pick(page.memory.alphabet, "My stored glyphs")
    user.type(page.source.noise_box, "10")
    assert view.comparison.alphabet == window.workspace.store.document.glyphs()
    assert errors(view) == [0, 0, 0] and not page.memory.network_button.isVisible()
