"""The window in a lecture room: themes, presentation, lone panels and the keyboard."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QToolButton, QWidget

from hopfield_gui.gui.base import appearance
from hopfield_gui.gui.base.theme import THEMES
from hopfield_gui.gui.pages import PAGES
from hopfield_gui.gui.pages.common.panel import Panel
from tests.gui.looking import visible
from tests.gui.recalling import verdict


def contrast(first, second):
    """WCAG's ratio."""

    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", THEMES)
def test_a_theme_applies_at_once_and_its_text_is_legible(window, recall, name):
    window.theme_items[name].trigger()
    theme = THEMES[name]
    assert recall.energy.grab().toImage().pixelColor(5, 20) == QColor(theme.card)
    assert window.workspace.settings.value("theme") == name
    for text in (theme.text, theme.muted, theme.good, theme.warning):
        for ground in (theme.card, theme.window, theme.hover):
            assert contrast(text, ground) >= 4.5
    assert contrast(theme.on_accent, theme.accent) >= 4.5


def test_presentation_mode_is_full_screen_until_escape(user, window):
    user.press("F5")
    assert window.isFullScreen()
    user.press("Esc")
    assert not window.isFullScreen()


def test_the_theme_follows_the_system_until_one_is_chosen(user, window, recall, monkeypatch):
    def card_when(*, dark):
        monkeypatch.setattr(appearance, "system_is_dark", lambda: dark)
        QApplication.styleHints().colorSchemeChanged.emit(
            Qt.ColorScheme.Dark if dark else Qt.ColorScheme.Light
        )
        user.qtbot.wait(10)
        return recall.energy.grab().toImage().pixelColor(5, 20).name()

    assert window.theme_items["system"].isChecked()
    assert card_when(dark=True) == THEMES["dark"].card
    assert card_when(dark=False) == THEMES["light"].card
    window.theme_items["light"].trigger()
    assert card_when(dark=True) == THEMES["light"].card


def test_an_unticked_box_shows_in_the_dark(user, window, recall):
    window.theme_items["dark"].trigger()
    user.press("Ctrl+R")
    box = next(each for each in visible(window, QCheckBox) if not each.isChecked())
    image = box.grab().toImage()
    edge = max((image.pixelColor(x, box.height() // 2) for x in range(4)), key=QColor.lightness)
    assert contrast(edge, THEMES["dark"].card) >= 3


@pytest.mark.parametrize("state", [Qt.WindowState.WindowFullScreen, Qt.WindowState.WindowMaximized])
def test_a_presentation_ends_in_the_state_that_it_began_from(user, window, state):
    window.setWindowState(state)
    user.press("F5")
    assert window.isFullScreen() and window.present_action.isChecked()
    user.press("Esc")
    assert window.windowState() == state and not window.present_action.isChecked()


def test_leaving_full_screen_by_the_systems_button_ends_the_presentation(user, window):
    user.press("Ctrl+Shift+F")
    assert window.display.presenting
    window.showNormal()
    assert not window.present_action.isChecked()


def test_the_type_follows_the_window_to_a_projector(user, window, recall, monkeypatch):
    user.press("F5")
    before, screen = recall.font().pointSizeF(), window.screen()
    icons = {each: each.iconSize() for each in visible(recall, QToolButton)}
    projector = SimpleNamespace(size=lambda: QSize(2240, 1280), availableSize=lambda: QSize(2240, 1280))
    monkeypatch.setattr(window, "screen", lambda: projector)
    window.windowHandle().screenChanged.emit(screen)
    user.qtbot.waitUntil(lambda: recall.font().pointSizeF() == 2 * before, timeout=30_000)
    assert icons and all(each.iconSize() == 2 * size for each, size in icons.items())


def test_the_status_bar_states_the_conventions_that_were_changed_or_all(user, window, recall):
    assert window.caption.text() == "Projection · 16×16 · seed 1 · cue “A” · noise 20%"
    user.choose(recall.network.menu, "Update: synchronous")
    assert "synchronous" in window.caption.text() and "zero diagonal" in window.caption.tip
    window.whole_caption_action.trigger()
    assert window.caption.text() == recall.caption()


@pytest.mark.parametrize("key", PAGES)
def test_any_panel_can_be_shown_alone(user, window, key):
    window.workspace.show_page(key)
    user.wait()
    panels = visible(window, Panel)
    for panel in panels:
        user.choose(panel.menu, "Show alone")
        assert visible(window, Panel) == [panel]
        assert panel.width() > 0.9 * window.width()
        user.press("Esc")
        assert visible(window, Panel) == panels


@pytest.mark.parametrize("name", ["network", "landscape", "inspector"])
def test_a_recall_can_be_played_beside_a_lone_panel(user, recall, name):
    place = recall.transport.mapTo(recall, QPoint())
    user.choose(getattr(recall, name).menu, "Show alone")
    user.press("Space")
    assert user.window.workspace.playback.playing
    assert verdict(user, recall) == "Recalled “A”"
    user.press("Esc")
    user.qtbot.waitUntil(lambda: recall.transport.mapTo(recall, QPoint()) == place)


def test_space_presses_a_button_that_was_reached_by_tab(user, window, recall):
    while not recall.cue.clear_button.hasFocus():
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_Backtab)
    user.press("Space")
    assert not recall.cue.pad.editor.pixels.any()


@pytest.mark.parametrize("key", PAGES)
def test_tab_reaches_every_control_and_each_has_a_name(user, window, key):
    user.press(f"Ctrl+{list(PAGES).index(key) + 1}")
    controls = {
        widget.focusProxy() or widget
        for widget in visible(window.page_stack, QWidget)
        if widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    }
    reached = set()
    for _ in range(len(controls) + 5):
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    # Tab stops at only one of a group of exclusive buttons, which have keys of their own.
    assert {widget for widget in controls - reached if not getattr(widget, "isCheckable", bool)()} == set()
    assert [
        widget
        for widget in reached
        if not QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    ] == []


def test_the_shortcut_sheet_lists_the_real_keys(user):
    def read(sheet):
        assert sheet.shortcuts["Recall, or pause"] == "Space"
        assert sheet.height() < 700
        sheet.accept()

    with user.answering(read):
        user.press("Ctrl+/")


def test_changing_the_language_keeps_the_work_and_its_history(user, window, recall):
    user.drag(recall.cue.pad.editor, (0, 0), (0, 9))
    window.language_items["pl"].trigger()
    user.wait()
    assert verdict(user, window.page_stack.page("recall")).endswith("„A”")
    user.press("Ctrl+Z")
    assert not window.isWindowModified()
