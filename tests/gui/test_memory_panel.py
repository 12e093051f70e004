"""The Memory panel."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.recalling import click_tile, letters, open_glyphs, stored_labels, tile, verdict
from tests.gui.test_small_screen import settle
from tests.gui.user import find_button


def test_a_click_makes_the_glyph_the_cue_under_the_same_noise(alphabet, user, recall):
    click_tile(user, recall, 10)
    assert np.count_nonzero(recall.cue.pad.editor.pixels != letters("K").pixels[0]) == 51
    assert verdict(user, recall) == "Recalled “K”"


def test_rename_delete_and_undo(user, recall):
    open_glyphs(user, letters("ABC"))
    click_tile(user, recall, 1)
    user.press("F2")
    user.type(QApplication.focusWidget(), "<b>bee</b>")
    assert verdict(user, recall) == "Recalled “<b>bee</b>”"
    assert "&lt;b&gt;bee" in recall.memory.view.model().index(1).data(Qt.ItemDataRole.ToolTipRole)
    click_tile(user, recall, 0)
    user.press("Del")
    assert stored_labels(recall) == ["<b>bee</b>", "C"]
    for _ in range(3):
        user.press("Ctrl+Z")
    assert stored_labels(recall) == ["A", "B", "C"]


def test_a_glyph_that_is_switched_off_is_not_recalled(alphabet, user, recall):
    view = recall.memory.view
    user.click(view.viewport(), view.switch_rect(tile(recall, 0)).center())
    assert recall.memory.stable.text() == "25 of 25 stable"
    assert "“A”" not in verdict(user, recall)


def test_each_glyph_shows_at_once_whether_it_is_stable(alphabet, user, recall):
    user.click(recall.picker.buttons["hebb"])
    assert recall.memory.stable.text() == "0 of 26 stable"
    assert "is not stable" in recall.memory.view.model().index(0).data(Qt.ItemDataRole.AccessibleTextRole)
    click_tile(user, recall, 0)
    user.choose(recall.memory.glyph_menu, "Switch on only these")
    assert recall.memory.stable.text() == "1 of 1 stable"
    assert recall.memory.view.model().survival_of(0).flipping == 0


def test_editing_a_glyph_has_its_own_undo_and_then_is_one_step(user, window, recall):
    def edit(dialog):
        user.choose(dialog.pad.brush_menu, "1 pixel")
        user.drag(dialog.pad.editor, (0, 0))
        user.drag(dialog.pad.editor, (0, 15))
        user.click(find_button(dialog, "Undo: Draw"))
        user.click(find_button(dialog, "OK"))

    click_tile(user, recall, 0)
    with user.answering(edit):
        user.choose(recall.memory.glyph_menu, "Edit the glyph…")
    edited = window.workspace.store.document.entries[0].pixels
    assert np.argwhere(edited != letters("A").pixels[0]).tolist() == [[0, 0]]
    assert verdict(user, recall) == "Recalled “A”"
    user.press("Ctrl+Z")
    assert not window.isWindowModified()


def test_built_in_sets_add_only_what_is_missing(alphabet, user, recall):
    user.choose(recall.memory.add_menu, "Polish capitals")
    assert "".join(stored_labels(recall)[26:]) == "ĄĆĘŁŃÓŚŹŻ"
    user.press("Ctrl+Z")
    user.choose(recall.memory.add_menu, "Digits")
    assert recall.memory.stable.text() == "36 of 36 stable"


def test_store_keeps_the_drawing_without_its_noise(user, window, recall):
    user.press("I")
    user.click(recall.memory.store_button)
    assert "without its noise" in window.statusBar().currentMessage()
    assert np.array_equal(window.workspace.store.document.entries[-1].pixels, ~letters("A").pixels[0])


def test_storing_a_damaged_glyph_stores_what_is_shown(user, window, recall):
    shown = recall.cue.pad.editor.pixels
    user.click(recall.memory.store_button)
    assert np.array_equal(window.workspace.store.document.entries[-1].pixels, shown)


def test_a_name_that_is_being_typed_outlives_the_arrival_of_the_marks(user, recall):
    user.click(recall.cue.clear_button)
    user.drag(recall.cue.pad.editor, (2, 2), (13, 13))
    user.click(recall.memory.store_button)
    model = recall.memory.view.model()
    for letters_typed in ("sl", "ash"):
        model.dataChanged.emit(model.index(0), model.index(model.rowCount() - 1))
        QTest.keyClicks(QApplication.focusWidget(), letters_typed)
    user.press("Return")
    assert stored_labels(recall)[-1] == "slash"


@pytest.mark.parametrize("stored", ["ACKVWZ", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"])
def test_a_name_is_typed_where_it_stands_and_no_part_of_a_tile_covers_another(user, recall, stored):
    open_glyphs(user, letters(stored))
    user.press("I")
    user.click(recall.memory.store_button)
    view, editor = recall.memory.view, QApplication.focusWidget()
    box = view.visualRect(view.currentIndex())
    assert view.viewport().rect().contains(box) and box.contains(editor.geometry())
    assert editor.geometry().contains(view.parts(box).name.center())
    assert not any(first.intersects(second) for first, second in combinations(view.parts(box), 2))


def test_the_key_explains_whatever_does_not_explain_itself(user, recall):
    key = recall.memory.marks
    assert recall.memory.view.marks_in_words and key.text() == "Bar: likeness to the state"
    user.press("Ctrl+P")
    settle(user)
    assert key.text() == "% is the noise survived" and key.type_scale() > 0.8
    user.click(recall.memory.alphabet_button)
    user.click(recall.picker.buttons["hebb"])
    assert key.text() == "! counts pixels that flip"


def test_no_glyph_can_be_edited_once_the_chosen_one_is_gone(user, recall):
    memory, enabled = recall.memory, []
    memory.view.setCurrentIndex(memory.view.glyphs.index(1))
    assert memory.edit_action.isEnabled()
    memory.view.glyphs.modelReset.connect(lambda: enabled.append(memory.edit_action.isEnabled()))
    user.click(memory.empty_button)
    assert enabled == [False] and not memory.edit_action.isEnabled()
