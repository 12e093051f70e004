"""How the page shares out its room."""

import pytest
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QScrollArea

from hopfield_gui.gui.base.appearance import LANGUAGES
from hopfield_gui.ocr.samples import SAMPLES
from tests.gui.looking import cut_off
from tests.gui.test_small_screen import settle, shrink
from tests.gui.user import PATIENCE


def finish(page, user):
    user.wait()
    user.qtbot.waitUntil(lambda: not page.state.busy, timeout=PATIENCE)
    page.state.skip()
    settle(user)


def lines_in_sight(view):
    return view.viewport().height() / view.fontMetrics().lineSpacing()


def test_a_long_text_gets_more_lines_and_gives_them_back(page, user):
    finish(page, user)
    height, type_size = page.text.height(), page.text.view.fontMetrics().height()
    user.choose(page.source.sample_menu, "Two columns")
    finish(page, user)
    assert lines_in_sight(page.text.view) >= 9 and page.pictures.height() > page.text.height()
    page.state.set_sentence("Short")
    finish(page, user)
    assert (page.text.height(), page.text.view.fontMetrics().height()) == (height, type_size)


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_cut_on_a_small_screen(window, user, language):
    shrink(user, window, language)
    window.workspace.show_page("read_text")
    page = window.page_stack.current_page
    page.state.set_sentence("Lab 3: Illinois, 10 oz. (I like it!)")
    finish(page, user)
    assert page.text.view.verticalScrollBar().maximum() == 0
    for sample in (None, SAMPLES[1], SAMPLES[-1]):
        if sample:
            page.state.open_sample(sample)
            finish(page, user)
        assert page.replay.findChild(QScrollArea).verticalScrollBar().maximum() == 0
        assert min(page.replay.cue.size().toTuple()) >= 60
        assert page.replay.open_button.isVisible() and page.replay.corrections.buttons[0].isVisible()
        assert cut_off(window) == [] or QFontInfo(window.font()).family() != "DejaVu Sans"
