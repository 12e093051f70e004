"""The first screen, a course's own glyphs, unknown pixels, remedies and test cues."""

import csv

import numpy as np
import pytest
from PySide6.QtCore import Qt

import hopfield_gui as hg
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.formats.export import glyphs_text, pixels_text
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.widgets.pixel_editor import Tool
from tests.gui.recalling import click_tile, show_tab, stored_labels, verdict


def marks(user, recall):
    model = recall.memory.view.glyphs
    user.qtbot.waitUntil(
        lambda: all(
            each.flipping or each.noise is not None
            for each in map(model.survival_of, range(model.rowCount()))
        )
    )
    return [model.survival_of(row) for row in range(model.rowCount())]


@pytest.mark.parametrize("network", ["projection", "hebb"])
@pytest.mark.parametrize(
    "part", ["Hide nothing", "Hide the top", "Hide the bottom", "Hide the left", "Hide the right"]
)
def test_the_first_screen_restores_its_letter(user, recall, network, part):
    user.click(recall.picker.buttons[network])
    user.pick(recall.cue.part, part)
    assert verdict(user, recall) == "Recalled “A”"


def test_the_alphabet_and_an_empty_memory_are_one_click_away_and_undone(user, recall):
    user.click(recall.memory.alphabet_button)
    assert "".join(stored_labels(recall)) == "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    user.click(recall.memory.empty_button)
    assert stored_labels(recall) == [] and not recall.cue.pad.editor.pixels.any()
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert stored_labels(recall) == list(hg.builtin_glyphs("opening").labels)


@pytest.mark.parametrize(
    ("pen", "stable"), [("To suit the grid", "3 of 3 stable"), ("1 pixel", "0 of 3 stable")]
)
def test_three_drawings_hold_under_hebb_with_the_default_pen(user, recall, pen, stable):
    user.click(recall.memory.empty_button)
    user.click(recall.picker.buttons["hebb"])
    user.choose(recall.cue.pad.brush_menu, pen)
    square = [[(2, 2), (2, 13), (13, 13), (13, 2), (2, 2)]]
    for strokes in ([[(1, 1), (14, 14)], [(1, 14), (14, 1)]], [[(1, 8), (14, 8)], [(8, 1), (8, 14)]], square):
        user.click(recall.cue.clear_button)
        for stroke in strokes:
            user.drag(recall.cue.pad.editor, *stroke)
        user.click(recall.memory.store_button)
        user.press("Return")
    assert recall.memory.stable.text() == stable
    if pen == "1 pixel":
        user.click(recall.memory.why_button)
        assert "blank background" in recall.inspector.stability.text.text()


def test_every_panel_says_what_it_shows(user, recall):
    for tab in range(recall.inspector.tabs.count()):
        show_tab(user, recall, tab)
        assert all(panel.about for panel in recall.findChildren(Panel) if panel.isVisible())


def test_unknown_pixels_are_filled_in_a_stage_of_their_own(user, window, recall):
    user.pick(recall.cue.part, "Hide the top")
    view, top = recall.network.view, np.arange(256).reshape(16, 16) < 128
    assert np.array_equal(view.unknown, top) and np.array_equal(recall.cue.pad.editor.unknown, top)
    user.click(recall.transport.forward_button)
    glyphs = hg.builtin_glyphs("opening")
    run = hg.train(glyphs).recall(hg.add_noise(glyphs.pixels[0], 0.2, 1), known=~top, seed=1)
    assert view.unknown is None and np.array_equal(view.pixels, run.state_at(0))
    assert window.workspace.playback.step == 0 and view.marks.tolist() == list(range(128))
    user.click(recall.transport.back_button)
    assert np.array_equal(view.unknown, top)
    user.pick(recall.cue.part, "Scramble the top")
    assert view.unknown is None and view.pixels[:8].any()


def test_pixels_are_painted_unknown_and_known_again(thin_pen, user, window, recall):
    editor, store = recall.cue.pad.editor, window.workspace.store
    user.press("U")
    assert editor.tool == Tool.UNKNOWN
    user.drag(editor, (3, 0), (3, 15))
    user.press("P")
    user.drag(editor, (3, 0))
    assert np.argwhere(store.document.cue.unknown).tolist() == [[3, k] for k in range(1, 16)]
    assert PROJECT.decode(PROJECT.encode(store.document)) == store.document
    assert verdict(user, recall) == "Recalled “A”" and "15 unknown" in recall.verdict.detail.text()
    click_tile(user, recall, 1)
    assert editor.unknown is None


def test_a_failure_has_its_cause_and_remedies_that_work(alphabet, user, recall):
    user.click(recall.picker.buttons["hebb"])
    assert recall.verdict.remedy_buttons[0].isHidden()
    assert verdict(user, recall) == "A spurious state" and "“A” is not stable" in recall.verdict.detail.text()
    assert recall.verdict.remedy_buttons[0].text() == "Use Projection"
    for remedy in recall.verdict.remedy_buttons:
        user.click(remedy)
        assert verdict(user, recall) == "Recalled “A”" and remedy.isHidden()
        user.press("Ctrl+Z")
        assert verdict(user, recall) == "A spurious state"


def test_small_glyphs_start_with_a_network_that_restores_them_and_keep_it(user, window, recall, tmp_path):
    glyphs = hg.builtin_glyphs("latin", (7, 5))
    (tmp_path / "small.txt").write_text(glyphs_text(glyphs))
    window.files.open([tmp_path / "small.txt"])
    user.wait()
    store = window.workspace.store
    assert store.document.setup.name == hg.suggest_network(glyphs) != "projection"
    assert "chosen by a short trial" in recall.verdict.detail.text()
    user.click(recall.picker.buttons["projection"])
    assert "trial" not in recall.verdict.detail.text()
    assert sum(each.is_fragile for each in marks(user, recall)) > 20
    user.choose(recall.memory.add_menu, "Digits")
    assert store.document.setup.name == "projection"


def test_a_glyphs_mark_is_the_noise_that_it_survives(user, recall):
    assert all(each.noise >= 0.3 for each in marks(user, recall))
    assert "survives" in recall.memory.view.glyphs.index(0).data(Qt.ItemDataRole.ToolTipRole)


def test_test_cues_are_run_into_a_table_and_a_click_replays_a_row(user, window, recall, tmp_path):
    glyphs, store = hg.builtin_glyphs("opening"), window.workspace.store
    (folder := tmp_path / "cues").mkdir()
    for name, index in (("A noisy", 0), ("C2", 1), ("K", 3)):
        (folder / f"{name}.txt").write_text(pixels_text(hg.add_noise(glyphs.pixels[index], 0.1, index)))

    def accept(dialog):
        user.wait()
        user.click(dialog.accept_button)

    panel = recall.test_cues
    user.click(recall.tests_button)
    with user.answering(folder, accept):
        user.choose(panel.add_menu, "From a folder…")
    assert store.document.glyphs() == glyphs and panel.score.text() == "2 of 3 right."
    assert panel.table.table.column("Verdict") == ["Recalled “A”", "Recalled “C”", "Recalled “V”, not “K”"]
    user.click(panel.table.viewport(), panel.table.visualRect(panel.table.model().index(2, 1)).center())
    assert window.workspace.playback.playing and verdict(user, recall) == "Recalled “V”, not “K”"
    with user.answering(tmp_path / "marks"):
        user.click(panel.save_button)
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["Name"], row["Mark"]) for row in rows] == [
        ("A noisy", "right"),
        ("C2", "right"),
        ("K", "wrong"),
    ]
    assert float(rows[2]["Final energy"]) == pytest.approx(window.workspace.playback.trace.energies[-1])

    def rename(dialog):
        dialog.setTextValue("V damaged")
        dialog.accept()

    with user.answering(rename):
        panel.rename_action.trigger()
    assert panel.score.text() == "3 of 3 right."
    assert PROJECT.decode(PROJECT.encode(store.document)).test_cues == store.document.test_cues


def test_the_table_follows_the_network_and_keeps_unknown_pixels(alphabet, user, window, recall):
    user.pick(recall.cue.part, "Hide the middle")
    user.click(recall.tests_button)
    user.choose(recall.test_cues.add_menu, "Each glyph, damaged as the present cue is")
    assert {int(cue.unknown.sum()) for cue in window.workspace.store.document.test_cues} == {64}
    assert not recall.test_cues.score.text().startswith("0 of")
    user.click(recall.picker.buttons["hebb"])
    assert recall.test_cues.score.text().startswith("0 of 26 right.")


def test_a_cue_file_can_mark_unknown_pixels(user, window, recall, tmp_path):
    values = np.where(hg.builtin_glyphs("opening").pixels[2], 1, -1)
    values[:, 10:] = 0
    np.savetxt(tmp_path / "K.txt", values, "%d")

    def accept(dialog):
        user.wait()
        user.click(dialog.accept_button)

    with user.answering(tmp_path / "K.txt", accept):
        user.choose(window.file_menu, "Load the cue from a file…")
    assert (
        np.array_equal(recall.cue.pad.editor.unknown, values == 0) and verdict(user, recall) == "Recalled “K”"
    )


def test_the_table_of_test_cues_fits_and_an_unnamed_cue_is_no_error(user, window, recall, alphabet):
    user.click(recall.picker.buttons["hebb"])
    user.click(recall.tests_button)
    panel = recall.test_cues
    with user.answering(lambda dialog: (dialog.setTextValue("44"), dialog.accept())):
        user.choose(panel.add_menu, "The present cue…")
    assert panel.score.text() == "0 of 1 ended in a stored glyph." and "name it after" in panel.hint.text()
    user.choose(panel.add_menu, "Each glyph, damaged as the present cue is")
    user.wait()
    assert panel.table.sizeHint().width() > panel.table.width()
    assert panel.table.horizontalScrollBar().maximum() == 0
