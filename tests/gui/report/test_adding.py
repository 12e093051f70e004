"""What "Add to report" freezes, and where it goes."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QCursor
from PySide6.QtWidgets import QWidget

from hopfield_gui.document.edits import blank_document, document_of
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.gui.lessons.staging import capture_stage
from hopfield_gui.gui.pages import PAGES
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.gui.widgets.drawings import image_of, record
from hopfield_gui.gui.widgets.formula import formula_size
from hopfield_gui.networks.catalogue import NETWORKS
from hopfield_gui.networks.equations import equations_of
from hopfield_gui.networks.setup import Setup
from hopfield_gui.report.drawing import PAGE_WIDTH, Drawing
from hopfield_gui.report.notebook import FrozenFigure, FrozenTable, Notebook
from tests.gui.colours import Painting
from tests.gui.looking import visible
from tests.gui.recalling import letters, open_glyphs
from tests.gui.user import PATIENCE

ADD = "Add to report\tCtrl+B"


@pytest.mark.parametrize("key", PAGES)
def test_every_panel_adds_itself_with_its_settings_and_is_left_as_it_was(user, window, blocks, key):
    window.workspace.show_page(key)
    user.wait()
    page = window.page_stack.current_page
    if key == "read_text":
        user.qtbot.waitUntil(lambda: page.state.result is not None, timeout=PATIENCE)
        page.settle()
        user.wait()
    for panel in visible(window, Panel):
        count, places = len(blocks()), {w: w.geometry() for w in visible(panel.figure, QWidget)}
        user.choose(panel.menu, ADD)
        assert len(blocks()) > count, panel.accessibleName()
        assert blocks()[-1].text and panel.figure_settings() in blocks()[-1].note
        assert {w: w.geometry() for w in visible(panel.figure, QWidget)} == places
    assert window.page_stack.report_button.text() == f"Report: {len(blocks())}"
    assert PROJECT.decode(PROJECT.encode(window.workspace.store.document)).notebook.blocks == blocks()


def test_a_figure_is_vectors_at_the_pages_width_and_the_same_in_any_theme(user, window, recall, blocks):
    open_glyphs(user, letters("AKV", (6, 6)))
    for theme in ("light", "dark"):
        window.theme_items[theme].trigger()
        user.wait()
        for panel in (recall.energy, recall.inspector):
            user.choose(panel.menu, ADD)
    pictures = [image_of(block.drawing, 1) for block in blocks()]
    assert pictures[:2] == pictures[2:]
    assert [block.text for block in blocks()[1::2]] == ["Weights: Matrix"] * 2
    assert not any(b"<image" in block.drawing.svg() for block in blocks())
    assert (
        blocks()[0].drawing.width > 0.9 * PAGE_WIDTH and blocks()[0].drawing.height > recall.energy.height()
    )


def test_panels_have_a_button_for_it_while_the_report_is_open(user, window, recall, blocks):
    assert not recall.network.report_button.isVisible()
    user.click(window.page_stack.report_button)
    user.click(recall.network.report_button)
    assert len(blocks()) == 1
    user.press("Ctrl+3")
    assert window.page_stack.current_page.results.report_button.isVisible()
    user.click(window.page_stack.report_button)
    assert not window.page_stack.current_page.results.report_button.isVisible()


def test_what_was_added_never_changes(user, window, recall, blocks):
    store = window.workspace.store
    user.click(recall.transport.end_button)
    user.choose(recall.network.menu, ADD)
    [figure] = blocks()
    cells = Painting(image_of(figure.drawing, 1)).cells(QRectF(2, 2, 160, 160), (16, 16))
    assert np.array_equal(cells == "dark", store.document.entries[0].pixels) and "51 flips" in figure.note
    store.edit("Anew", blank_document())
    assert blocks() == (figure,) and not store.document.entries


def test_tables_go_in_as_text_with_their_pictures(user, window, recall, blocks):
    user.click(recall.tests_button)
    user.choose(recall.test_cues.menu, ADD)
    assert not blocks() and window.statusBar().currentMessage() == "This panel has nothing to add yet."
    user.choose(recall.test_cues.add_menu, "Each glyph, damaged as the present cue is")
    user.choose(recall.test_cues.menu, ADD)
    cue, name, result, verdict, _, _, mark = blocks()[0].rows[1]
    assert (
        (name, verdict, mark) == ("A 20%", "Recalled “A”", "✓") and isinstance(cue, Drawing) and cue != result
    )
    user.press("Ctrl+2")
    matrices = window.page_stack.current_page.matrices
    user.choose(matrices.parent().menu, ADD)
    assert [list(map(list, block.rows)) for block in blocks()[1:]] == [t.texts() for t in matrices.tables]
    assert window.statusBar().currentMessage() == "Added to the report: Table 2, Table 3 and Table 4."


def test_the_key_takes_the_panel_under_the_pointer_or_else_with_the_keyboard(user, window, recall, blocks):
    QCursor.setPos(recall.energy.mapToGlobal(recall.energy.rect().center()))
    user.press("Ctrl+B")
    QCursor.setPos(window.mapToGlobal(window.rect().topLeft()))
    user.press("Ctrl+B")
    assert [block.text.split(":")[0] for block in blocks()] == ["Energy by step", "Cue"]
    assert recall.cue.pad.editor.hasFocus()


def test_a_figure_from_another_project_goes_into_ones_own_and_is_undone_from_there(
    user, window, recall, blocks
):
    store = window.workspace.store
    user.choose(recall.energy.menu, ADD)
    store.visit(trial := Project(document_of(letters("XO")), title="A trial"))
    user.wait()
    assert store.to_undo() is None
    store.edit("Seed", replace(store.document, seed=9))
    user.choose(recall.network.menu, ADD)
    assert "your own project, “Untitled”: Figure 2" in window.statusBar().currentMessage()
    assert "seed 9" in blocks()[1].note and trial.value.notebook == Notebook()
    assert window.edit_menu.actions()[0].text() == "Undo: Add to report"
    user.press("Ctrl+Z")
    assert len(blocks()) == 1 and store.project is trial and window.report.isVisible()
    store.undo()
    assert trial.value.seed != 9 and store.to_undo() is None
    store.redo()
    store.redo()
    assert len(blocks()) == 2 and trial.value.seed == 9


def test_it_is_recovered_and_never_handed_out_in_a_lesson(user, window, recall, blocks, copies):
    from hopfield_gui.gui.files.recovery_file import recovered_files

    user.choose(recall.energy.menu, ADD)
    window.files.recovery.flush()
    [recovered] = recovered_files(*copies())
    assert recovered.value.notebook.blocks == blocks() and isinstance(blocks()[0], FrozenFigure)
    assert capture_stage(window.workspace).captured.notebook == Notebook()


def test_the_worksheet_goes_in_as_it_was_typed(user, window, blocks):
    user.press("Ctrl+2")
    user.choose(window.page_stack.current_page.inputs.menu, ADD)
    assert isinstance(blocks()[0], FrozenTable) and blocks()[0].rows[1] == ("A = 1010\nB = 0101", "1001")


def test_a_drawing_keeps_its_clipping_and_loses_its_margins(qapp):
    def paint(painter):
        painter.fillRect(20, 20, 10, 10, QColor("black"))
        painter.fillRect(70, 70, 10, 10, QColor("black"))
        painter.setClipRect(40, 40, 20, 20)
        painter.fillRect(0, 0, 100, 100, QColor("red"))

    image = image_of(record(QSize(100, 100), paint), 1)
    assert image.size() == QSize(64, 64)
    assert [image.pixelColor(k, k).name() for k in (5, 17, 32)] == ["#000000", "#ffffff", "#ff0000"]
    assert record(QSize(9, 9), lambda painter: None) is None


def test_formulas_are_stacked_where_they_should_be_and_all_fit_a_page(qapp):
    plain, script, fraction = (formula_size(each, 20) for each in ("a b", "a_b", r"\frac{a}{b}"))
    assert fraction.height() > script.height() and fraction.width() < plain.width() > script.width()
    formulas = {each.formula for name in NETWORKS for each in equations_of(Setup(name))} - {""}
    assert all(0 < formula_size(formula, 12).width() < PAGE_WIDTH for formula in formulas)


def test_a_long_filmstrip_takes_the_height_that_its_pictures_need(user, recall, blocks):
    panel = recall.energy
    user.click(panel.tabs, panel.tabs.tabRect(2).center())
    user.pick(panel.spacing_picker, "every n flips")
    user.type(panel.n_box, "1")
    user.choose(panel.menu, ADD)
    assert len(panel.filmstrip.strip.frames) > 48
    assert image_of(blocks()[0].drawing, 1).height() > 7 * 80
    user.type(panel.n_box, "999")
    user.choose(panel.menu, ADD)
    assert image_of(blocks()[1].drawing, 1).height() < 220  # Two frames are not blown up.


def test_what_is_written_follows_all_that_a_panel_added(user, window, book, blocks):
    window.workspace.show_page("by_hand")
    user.wait()
    user.choose(window.page_stack.current_page.results.menu, ADD)
    results = window.page_stack.current_page.results
    user.click(results.tabs, results.tabs.tabRect(1).center())
    user.choose(results.menu, ADD)
    user.click(book.text_button)
    assert [isinstance(block, FrozenTable) for block in blocks()] == [True, True, True, False]


def test_test_cues_are_named_by_their_own_noise_and_not_by_the_present_cues(user, recall, blocks):
    open_glyphs(user, letters("AK"))
    user.click(recall.tests_button)
    for noise in ("10", "30"):
        user.type(recall.cue.noise_box, noise)
        user.choose(recall.test_cues.add_menu, "Each glyph, damaged as the present cue is")
    user.choose(recall.test_cues.menu, ADD)
    [table] = blocks()
    assert [row[1] for row in table.rows[1:]] == ["A 10%", "K 10%", "A 30%", "K 30%"]
    assert "4 of 4 right" in table.note and "seed" in table.note and "noise" not in table.note


def test_the_memory_prints_its_glyphs_with_a_key_and_nothing_of_the_cue(user, recall, blocks):
    user.qtbot.waitUntil(lambda: recall.memory.view.glyphs.survival_of(5).noise is not None)
    user.choose(recall.memory.menu, ADD)
    [block] = blocks()
    assert block.text == "Stored glyphs" and block.note.startswith("A percentage is the most noise")
    assert "cue" not in block.note and Painting(image_of(block.drawing, 1)).count("green") == 0
    assert Painting(recall.memory.view.viewport()).count("green") > 0


def test_the_energy_curve_has_a_caption_an_axis_and_the_step_of_the_network(user, recall, blocks):
    user.click(recall.transport.end_button)
    user.choose(recall.energy.menu, ADD)
    [block] = blocks()
    assert block.text == "Energy by step" and "step 256 · Energy: −125" in block.note
    assert recall.energy.timeline.axes.y_scale.title == "Energy" and b">Energy<" in block.drawing.svg()
    assert recall.network.position.text() == "sweep 2 · stable by step 256 · 51 flips"


def test_a_report_with_no_name_says_so_beside_the_buttons_that_save(user, recall, book):
    assert "never saved" in book.author.placeholderText() and not book.reminder.isVisible()
    user.choose(recall.network.menu, ADD)
    assert book.reminder.isVisible()
    user.type(book.author, "Zofia")
    assert not book.reminder.isVisible()
