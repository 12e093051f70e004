"""The notebook's own window: writing, ordering and deleting."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hopfield_gui.document.edits import blank_document
from hopfield_gui.gui.report.preview import Preview
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.report.notebook import MAX_TEXT, Heading, Text
from tests.gui.recalling import choose_network

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def texts(user, book, blocks):
    for text in "abc":
        user.click(book.text_button)
        QTest.keyClicks(QApplication.focusWidget(), text)
    return lambda: "".join(block.text for block in blocks())


def test_a_new_block_follows_the_chosen_one_and_takes_the_keys_from_the_page(
    user, window, book, blocks, texts
):
    user.click(book.blocks.cards[0], QPoint(8, 12))
    user.click(book.heading_button)
    QTest.keyClicks(QApplication.focusWidget(), "Results so far")
    user.press("Return")
    assert blocks()[:3] == (Text("a"), Heading("Results so far"), Text("b"))
    assert len(window.workspace.store.document.entries) == 6 and not window.workspace.playback.playing
    user.press("Ctrl+Z")
    assert book.blocks.cards[1].editor.toPlainText() == "Results so "


def test_blocks_are_moved_by_buttons_keys_and_dragging(user, book, texts):
    up, down, _ = book.tools
    assert not down.isEnabled()
    user.click(up)
    user.press("Ctrl+Up")
    assert texts() == "cab" and not up.isEnabled()
    first, _, last = book.blocks.cards
    below = first.mapFrom(book.blocks, last.geometry().bottomLeft())
    QTest.mousePress(first, LEFT, pos=QPoint(8, 12))
    QTest.mouseMove(first, below)
    QTest.mouseRelease(first, LEFT, pos=below)
    assert texts() == "abc" and book.blocks.cards[2] is first
    user.press("Ctrl+Z")
    assert texts() == "cab" == "".join(card.editor.toPlainText() for card in book.blocks.cards)


def test_delete_takes_a_letter_in_a_text_and_else_the_block(user, book, texts):
    user.press("Home")
    user.press("Del")
    assert texts() == "ab" and len(book.blocks.cards) == 3
    user.click(book.blocks.cards[0], QPoint(8, 12))
    user.press("Del")
    assert texts() == "b"
    user.press("Ctrl+Z")
    assert texts() == "ab" and book.blocks.chosen == 0


def test_plain_keys_do_not_reach_the_page_and_escape_closes_it(user, window, book, texts):
    user.click(book.blocks.cards[0], QPoint(8, 12))
    for key in ("S", "Space", "Esc"):
        user.press(key)
    assert len(window.workspace.store.document.entries) == 6 and not window.workspace.playback.playing
    assert not book.isVisible()


def test_figures_are_renumbered_and_a_caption_leaves_its_figure_alone(user, recall, book, blocks):
    for panel in (recall.energy, recall.network):
        panel.add_to_report()
    drawing = blocks()[1].drawing
    user.click(book.tools[0])
    card = book.blocks.cards[0]
    card.editor.setPlainText("The end")
    assert (card.number.text(), blocks()[0].text, blocks()[0].drawing) == ("Figure 1.", "The end", drawing)


def test_the_equations_and_the_diagram_are_those_of_the_network_in_force(user, window, recall, book, blocks):
    choose_network(user, recall, "Hamming")
    for title in ("The network's equations", "The network's diagram", "Stored glyphs"):
        user.choose(book.insert_menu, title)
    equations, diagram, glyphs = blocks()
    assert (
        equations.text == "Equations: Hamming" and equations.steps[-1].words == "This network has no energy."
    )
    assert b"MAXNET" in diagram.drawing.svg() and glyphs.text == "Stored glyphs, 16×16"
    window.workspace.store.open(Project(blank_document()))
    with user.answering("OK") as said:
        user.choose(book.insert_menu, "Stored glyphs")
    assert "Store a glyph" in said[0] and not blocks() and book.standard.isVisible()


def test_on_the_by_hand_page_they_are_the_worksheets(user, book, blocks):
    user.press("Ctrl+2")
    user.choose(book.insert_menu, "The network's equations")
    assert blocks()[0].text == "Equations: Hebb"
    assert any("{1}{h_i ≥ θ_i}{0}" in step.formula for step in blocks()[0].steps)


def test_a_text_that_is_too_long_is_refused_and_loses_nothing(user, book, texts):
    editor = book.blocks.cards[2].editor
    with user.answering("OK") as said:
        editor.insertPlainText("word\n" * (MAX_TEXT // 5))
    assert "at most" in said[0] and texts() == "abc" and editor.toPlainText() == "c"


def test_the_line_being_typed_stays_in_view(user, book, texts):
    editor = book.blocks.cards[2].editor
    for _ in range(60):
        QTest.keyClick(editor, Qt.Key.Key_Return)
    user.wait()
    assert editor.visibleRegion().contains(editor.cursorRect().center())
    assert not editor.verticalScrollBar().value()


@pytest.mark.parametrize(("width", "floats"), [(960, True), (1366, False), (1920, False)])
def test_it_stands_beside_the_pages_where_there_is_room(user, window, width, floats):
    window.resize(width, 768)
    user.click(window.page_stack.report_button)
    user.wait()
    user.qtbot.wait(20)
    assert window.report.isFloating() == floats and window.page_stack.report_button.isChecked()
    assert window.width() == width and not window.page_stack.stage.horizontalScrollBar().maximum()
    window.report.close()
    assert not window.page_stack.report_button.isChecked()


def test_it_stays_open_with_the_name_when_the_language_changes(user, window, book, texts):
    book.author.setText("Ada")
    window.language_items["pl"].trigger()
    user.wait()
    view = window.report.view
    assert (
        view is not book and view.isVisible() and (view.author.text(), len(view.blocks.cards)) == ("Ada", 3)
    )


def test_a_figure_stays_chosen_when_the_window_gets_the_focus_back(user, window, recall, book, blocks):
    user.click(book.heading_button)
    user.choose(recall.energy.menu, "Add to report\tCtrl+B")
    user.click(recall.picker.options_button)
    recall.picker.dialog.close()
    with user.qtbot.waitActive(book.window()):
        book.window().activateWindow()
    user.wait()
    user.click(book.text_button)
    assert isinstance(blocks()[-1], Text)


def test_figures_that_only_just_fit_come_to_rest(user, recall, book):
    user.choose(recall.landscape.menu, "Add to report\tCtrl+B")
    figure = book.blocks.cards[0].findChild(Preview)
    user.qtbot.wait(20)
    fitting, sizes = book.area.widget().minimumSizeHint().height(), set()
    for height in range(fitting - 25, fitting + 25):
        book.area.setFixedHeight(height)
        user.qtbot.wait(2)
        sizes.add(figure.size().toTuple())
    assert len(sizes) == 1
