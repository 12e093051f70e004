"""The manual inside the app."""

import pytest
from PySide6.QtCore import QPoint, QRect, QUrl
from PySide6.QtGui import QTextDocument

from hopfield_gui.core.assets import manual_folder
from hopfield_gui.gui.lessons.player import LessonPlayer
from hopfield_gui.gui.shell.manual import Manual
from hopfield_gui.lessons.library import builtin_paths
from tests.gui.test_small_screen import settle


@pytest.fixture
def manual(user, window):
    user.press("F1")
    return window.manual


def listed(manual):
    return [manual.pages.itemText(row) for row in range(manual.pages.count())]


def area(widget):
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def test_the_tutorial_opens_beside_everything_that_it_names_and_space_recalls(user, window, recall, manual):
    assert manual.page.toPlainText().startswith("Your first ten minutes") and not manual.notice.isVisible()
    picture = manual.page.document().resource(
        QTextDocument.ResourceType.ImageResource, QUrl("pictures/first-screen.png")
    )
    assert 250 < picture.width() <= manual.page.viewport().width()
    settle(user)
    for part in (recall.memory.photos_button, recall.cue, recall.picker.buttons["hebb"], recall.landscape):
        assert part.isVisible() and not area(part).intersects(area(manual))
    assert manual.page.hasFocus()
    user.press("Space")
    assert window.workspace.playback.playing
    user.press("Esc")
    assert not manual.isVisible()


def test_in_another_language_it_stays_open_and_says_that_it_is_in_english(user, window, manual):
    user.pick(manual.pages, "For students")
    settle(user)
    width = manual.width()
    window.language_items["pl"].trigger()
    settle(user)
    assert window.manual.width() < 1.2 * width and window.manual.pages.currentText() == "For students"
    assert window.manual.notice.isVisible() and window.findChildren(Manual) == [window.manual]


def test_it_comes_back_after_a_lesson(user, window, manual):
    player = window.workspace.part(LessonPlayer)
    player.open(builtin_paths()[0])
    assert not manual.isVisible()
    user.press("Ctrl+W")
    assert manual.isVisible()


def test_every_page_is_listed_and_none_scrolls_sideways(user, manual):
    assert manual.pages.count() == len(list(manual_folder().glob("*.md")))
    for title in listed(manual):
        user.pick(manual.pages, title)
        assert len(manual.page.toPlainText()) > 500
        assert manual.page.horizontalScrollBar().maximum() == 0, title


def test_a_link_goes_to_its_heading_and_back(manual):
    manual.page.anchorClicked.emit(QUrl("using.md#test-cues"))
    assert manual.pages.currentText() == "The Recall page"
    assert manual.page.verticalScrollBar().value() > manual.page.viewport().height()
    manual.page.backward()
    assert manual.pages.currentText() == "Tutorial"


def test_searching_keeps_the_pages_that_have_the_words(user, manual):
    user.type(manual.search, "HADAMARD")
    assert "By hand" in listed(manual) and "Tutorial" not in listed(manual)
    assert manual.page.textCursor().selectedText() == "Hadamard"
