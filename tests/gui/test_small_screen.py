"""A screen of 960×540, such as a 1920×1080 laptop at 200%."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QDialog

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.appearance import LANGUAGES
from hopfield_gui.gui.files.typed_dialog import TypedDialog
from hopfield_gui.gui.lessons.draft import Draft
from hopfield_gui.gui.lessons.scene_dialog import SceneDialog
from hopfield_gui.gui.pages import PAGES
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.recall.glyph_dialog import PartnerDialog
from hopfield_gui.gui.pages.recall.grid_dialog import GridDialog
from hopfield_gui.gui.pages.recall.majority_dialog import MajorityDialog
from hopfield_gui.gui.pages.recall.order_dialog import OrderDialog
from hopfield_gui.gui.pages.recall.subset_dialog import SubsetDialog
from hopfield_gui.gui.shell.help_dialogs import ShortcutSheet
from hopfield_gui.gui.widgets.dialogs import run_dialog
from tests.formats.samples import LETTERS, drawings, write
from tests.gui.looking import cut_off, visible
from tests.gui.recalling import choose_network, stored_labels, verdict

# Less a title bar and a task bar.
ROOM = QSize(960, 480)


def settle(user):
    """Each turn of the event loop takes a change of layout one level further."""
    for _ in range(5):
        user.qtbot.wait(2)
        user.wait()


def shrink(user, window, language="en"):
    window.language_items[language].trigger()
    window.resize(ROOM)
    settle(user)
    return window.page_stack.page("recall")


def show_turn(user, recall, index):
    tabs = recall.arrangement.tabs
    user.click(tabs, tabs.tabRect(index).center())


def scenes(user, window, recall, folder):
    workspace = window.workspace
    for key in reversed(PAGES):
        workspace.show_page(key)
        yield key
    for turn in (1, 3, 2):
        show_turn(user, recall, turn)
        yield f"turn {turn}"
    user.click(recall.picker.buttons["hebb"])
    user.click(recall.transport.end_button)
    yield "remedies"
    user.click(recall.tests_button)
    yield "test cues"
    user.click(recall.tests_button)
    user.press("Ctrl+R")
    yield "recognise"
    user.click(recall.recognise.network_button)
    yield "its network"
    user.press("Ctrl+R")
    recall.memory.other_kinds.store("photos")
    user.wait()
    choose_network(user, recall, tr("Continuous"))
    show_turn(user, recall, 1)
    yield "photographs"
    workspace.part(Draft).begin(folder / "mine.lesson")
    yield "lesson editor"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_fits(user, window, language, tmp_path):
    faults = {}
    for scene in scenes(user, window, shrink(user, window, language), tmp_path):
        settle(user)
        assert window.size() == ROOM, scene
        faults |= dict.fromkeys(cut_off(window), scene)
    if QFontInfo(window.font()).family() == "DejaVu Sans":  # the widest of the usual interface fonts
        assert faults == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_dialog_and_the_report_fit(user, window, language, tmp_path):
    def check(dialog):
        dialog.show()
        settle(user)
        dialog.resize(ROOM)
        needed = dialog.minimumSizeHint().expandedTo(dialog.minimumSize())
        assert needed.boundedTo(ROOM) == needed, dialog.windowTitle()
        dialog.close()

    recall, workspace = shrink(user, window, language), window.workspace
    document = workspace.store.document
    for kind in (GridDialog, MajorityDialog, OrderDialog, SubsetDialog, TypedDialog):
        check(kind(window, document))
    check(PartnerDialog(window, document, 0))
    check(ShortcutSheet(window))
    user.click(recall.picker.options_button)
    for group in recall.picker.dialog.form.groups.values():
        group.header.click()
    check(recall.picker.dialog)
    art = "\n".join(drawings(glyphs=LETTERS))
    course = write(
        tmp_path / "course", {f"{name}_{use}.txt": art for name in "abc" for use in ("train", "test")}
    )
    with user.answering(check):
        window.files.importer.open_at_once([course])
    window.report.open()
    check(window.report)
    workspace.part(Draft).begin(tmp_path / "mine.lesson")
    workspace.part(Draft).add_scene()
    dialog = SceneDialog(workspace, window)
    dialog.add_menu.actions()[1].trigger()  # a question, with its answers
    check(dialog)


def test_a_dialog_is_never_larger_than_its_screen(user, window):
    def check(dialog):
        assert dialog.screen().availableGeometry().contains(dialog.frameGeometry())
        dialog.accept()

    dialog = QDialog(window)
    dialog.resize(3000, 2000)
    with user.answering(check):
        run_dialog(dialog)


def test_a_newcomer_draws_stores_and_recalls_there(user, window):
    recall = shrink(user, window)
    user.click(recall.cue.clear_button)
    user.drag(recall.cue.pad.editor, (2, 2), (2, 13), (13, 13))
    user.click(recall.memory.store_button)
    user.type(window.focusWidget(), "hook")
    user.type(recall.cue.noise_box, "10")
    assert verdict(user, recall) == "Recalled “hook”" and stored_labels(recall)[-1] == "hook"
    assert recall.cue.pad.editor.grid().width() >= 160


def test_panels_take_turns_and_all_come_back_with_the_room(user, window, recall):
    everything = set(visible(window, Panel))
    shrink_to = [(960, {recall.cue, recall.network, recall.landscape}), (720, {recall.cue, recall.network})]
    for width, shown in shrink_to:
        window.resize(width, ROOM.height())
        settle(user)
        assert set(visible(window, Panel)) == {recall.memory, *shown}
    user.click(recall.memory.view.viewport())
    user.choose(recall.memory.glyph_menu, "Why is this glyph not stable?")
    assert recall.inspector.stability.isVisible() and recall.transport.isVisible()
    window.resize(1366, 768)
    settle(user)
    assert set(visible(window, Panel)) == everything and not recall.arrangement.tabs.isVisible()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_top_bar_keeps_to_one_row_and_the_grid_and_photos_stay(user, window, language, tmp_path):
    with user.answering(tmp_path / "laboratorium 3.hopfield"):
        user.press("Ctrl+S")
    user.press("Ctrl+N")
    assert window.page_stack.other_work.reopen_button.isVisible()
    recall = shrink(user, window, language)
    assert recall.memory.photos_button.isVisible()
    if QFontInfo(window.font()).family() == "DejaVu Sans":
        assert recall.cue.grid_button.isVisible()
        assert window.page_stack.top_bar.height() < 1.5 * window.page_stack.tabs.height()
