"""The samples, a selected part, the pad, and the marks on a picture."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QFontInfo
from PySide6.QtTest import QTest

from assets.tools.make_samples import TEXTS
from hopfield_gui.document.project_file import load_project
from hopfield_gui.gui.base.appearance import LANGUAGES
from hopfield_gui.gui.lessons.staging import capture_stage
from hopfield_gui.gui.pages.read_text.selection import Selection
from hopfield_gui.ocr.result import Character
from hopfield_gui.ocr.samples import SAMPLES
from hopfield_gui.ocr.scan import count_errors
from hopfield_gui.ocr.source import Tab
from hopfield_gui.ocr.text.rendering import render_text
from tests.gui.colours import Painting
from tests.gui.looking import cut_off
from tests.gui.read_text.gestures import click_character, drag, open_picture, show_tab
from tests.gui.user import LEFT, RIGHT

HAT = [
    [(60, 45), (60, 155)],
    [(125, 45), (124, 155)],
    [(60, 100), (125, 98)],
    [(160, 155), (200, 45), (240, 155)],
    [(175, 118), (226, 118)],
    [(265, 45), (350, 45)],
    [(308, 45), (307, 155)],
]


@pytest.fixture
def lines(page, user, read, tmp_path):
    """The view of a scan with three lines, and the scan's width and height."""
    ink = render_text("First line here\nSecond line there\nThird and last")
    Image.fromarray(~ink).save(tmp_path / "lines.png")
    open_picture(page, user, tmp_path / "lines.png")
    assert len(read().splitlines()) == 3
    return page.pictures.scan, *ink.shape[::-1]


@pytest.fixture
def pad(page, user, read):
    show_tab(page, user, "Write by mouse")
    for stroke in HAT:
        drag(page.pictures.pad, *stroke)
    read()
    return page.pictures.pad


def test_the_samples_are_offered_and_read(page, user, window, read):
    show_tab(page, user, "Scan or photo")
    user.click(page.gallery.tiles[0])
    assert not page.gallery.isVisible()
    for sample in SAMPLES:
        user.choose(page.source.sample_menu, sample.title)
        text, truth = read(), " ".join(TEXTS[sample.file])
        assert count_errors(text, truth).count <= 0.02 * len(truth), sample.title
        assert sample.title in window.caption.text() and sample.path.stat().st_size < 50_000
    assert page.state.result.handwritten


def test_a_dragged_part_is_read_saved_undone_and_cleared(page, user, window, read, lines, tmp_path):
    view, width, height = lines
    drag(view, (width + 5, 0.36 * height), (width / 2, height / 2), (2, height + 5))
    assert read() == "Second line there\nThird and last"
    with user.answering(tmp_path / "work.hopfield"):
        user.press("Ctrl+S")
    region = load_project(tmp_path / "work.hopfield").reading.region
    assert region == pytest.approx((2, 0.36 * height, width - 2, 0.64 * height), abs=2)
    assert f"{region[2]}×{region[3]}" in window.caption.text()
    drag(view, (1, 0.46 * region[3]), (width, region[3]))
    assert read() == "Third and last"
    click_character(user, view, 1)
    assert "“h”" in page.replay.headline.text()
    user.press("Ctrl+Z")
    assert read().startswith("Second")
    user.click(page.source.whole_button)
    assert read().startswith("First") and not page.source.whole_button.isVisible()
    user.press("Ctrl+Z")
    user.choose(page.source.sample_menu, "Noisy print")
    assert page.state.source.region is None


def test_a_part_of_an_upturned_page_is_selected_on_the_scan_as_it_is(page, user, read, tmp_path):
    ink = render_text("A memory can restore it\nwhat the noise has hidden\nand this is the bottom line")
    Image.fromarray(~ink[::-1, ::-1]).save(tmp_path / "upturned.png")
    open_picture(page, user, tmp_path / "upturned.png")
    assert read().startswith("A memory")
    user.click(page.source.part_button)
    assert np.array_equal(page.pictures.scan.layers.grey, page.state.source.scan.grey)
    drag(page.pictures.scan, (1, 1), (ink.shape[1], 0.66 * ink.shape[0]))
    assert read().startswith("what the") and not page.source.part_button.isChecked()


def test_a_zoomed_scan_pans_unless_the_button_is_down_and_escape_selects_nothing(page, user, lines):
    view, width, height = lines
    across = (0.4 * width, 0.4 * height), (0.6 * width, 0.6 * height)
    drag(view, *across, release=False)
    assert page.source.part_button.isChecked()
    user.press("Esc")
    QTest.mouseRelease(view, LEFT)
    assert page.state.source.region is None and not page.source.part_button.isChecked()
    for _ in range(2):
        user.click(page.pictures.zoom_in_button)
    frame = view.frame()
    drag(view, *across)
    assert view.frame() != frame and page.state.source.region is None
    user.click(page.source.part_button)
    drag(view, *across)
    assert page.state.source.region == pytest.approx((*across[0], 0.2 * width, 0.2 * height), abs=2)


def test_a_word_is_written_erased_undone_saved_and_cleared(pad, page, user, window, read, tmp_path):
    assert read() == "HAT" and "Dense" in window.caption.text() and "“T”" in page.replay.headline.text()
    drag(pad, (280, 190), (335, 10), button=RIGHT)
    assert read() == "HA" and len(page.state.source.strokes) == 5
    user.press("Ctrl+Z")
    assert read() == "HAT"
    with user.answering(tmp_path / "work.hopfield"):
        user.press("Ctrl+S")
    assert load_project(tmp_path / "work.hopfield").reading == page.state.source
    assert Painting(pad).count("dark")
    user.click(page.source.clear_button)
    assert read() == "" and not Painting(pad).count("dark")


def test_a_dot_and_a_stroke_that_leaves_the_pad_do_no_harm(pad, page, read):
    drag(pad, (700, 20))
    drag(pad, (600, 100), (900, 300))
    assert read().startswith("HAT") and page.state.source.strokes[-1][-1] == (799, 199)


def test_a_lesson_takes_only_what_is_in_sight(lines, pad, page, user, window):
    captured = capture_stage(window.workspace).captured.reading
    assert captured.strokes and captured.scan is None
    show_tab(page, user, "Scan or photo")
    captured = capture_stage(window.workspace).captured.reading
    assert captured.scan and not captured.strokes


def test_characters_are_underlined_and_the_doubtful_stand_out(page, typed, monkeypatch):
    monkeypatch.setattr(
        Character, "doubtful", property(lambda c: c.label == "H", lambda *_: None), raising=False
    )
    typed("T H E")
    view = page.pictures.scan
    seen, doubtful, sure = Painting(view), view.box(1), view.box(2)
    assert seen.count("orange", doubtful + QMarginsF(2, 2, 2, 9), 30) == seen.count("orange", None, 30) > 100
    xs, ys = seen.where("blue", sure + QMarginsF(4, 4, 4, 9))
    assert (xs.min(), xs.max()) == pytest.approx(
        (sure.left(), sure.right()), abs=3
    ) and ys.min() > sure.bottom()


@pytest.mark.parametrize("zooms", [0, 1, 3])
def test_the_marks_leave_the_ink_of_small_print_as_it_is(page, window, read, zooms):
    page.state.open_sample(SAMPLES[1])
    read()
    view = page.pictures.scan
    view.zoom_by(1.5**zooms)
    marked, chosen = Painting(view), view.box(window.workspace.part(Selection).index) + QMarginsF(6, 6, 6, 6)
    page.state.shown = 0
    bare = Painting(view)
    ink = bare.lightness < 128
    changed = np.argwhere(ink & (np.abs(marked.lightness - bare.lightness) > 60))
    assert sum(not QRectF(chosen).contains(x, y) for y, x in changed.tolist()) < 0.002 * ink.sum()


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_cut_off_on_any_tab(pad, window, user, qtbot, language):
    window.language_items[language].trigger()
    window.resize(1366, 700)
    user.wait()
    state, faults = window.page_stack.current_page.state, []
    steps = [lambda tab=tab: state.show_tab(tab) for tab in Tab]
    steps += [lambda: state.open_sample(SAMPLES[-1]), lambda: state.select_part((0, 0, 1, 0.5))]
    for step in steps:
        step()
        user.wait()
        qtbot.waitUntil(lambda: not state.busy, timeout=30_000)
        state.skip()
        qtbot.wait(10)
        faults += cut_off(window)
    assert faults == [] or QFontInfo(window.font()).family() != "DejaVu Sans"
