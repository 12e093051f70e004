import threading
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hopfield_gui.document.edits import welcome_document
from hopfield_gui.document.project_file import load_project
from hopfield_gui.gui.state.landscape import LandscapeState
from hopfield_gui.ocr import read as reader
from hopfield_gui.ocr.handwriting.mosaic import MIDDLE
from hopfield_gui.ocr.result import NO_GLYPH, Problem
from hopfield_gui.ocr.source import TextSource
from hopfield_gui.ocr.text.rendering import render_text
from tests.gui.read_text.gestures import click_character, open_picture
from tests.gui.user import LEFT, PATIENCE, drag_enter_event, find_button


def formats(view):
    """The format of each character on the screen."""
    return [view.cursor_at(place + 1).charFormat() for place in range(len(view.toPlainText()))]


def test_it_opens_on_a_noisy_sentence_that_appears_bit_by_bit(page, window, qtbot, read):
    view, sentence = page.text.view, page.source.sentence.text()
    assert page.source.noise_slider.value() > 0
    qtbot.waitUntil(lambda: bool(view.toPlainText()), timeout=PATIENCE)
    assert len(view.toPlainText()) < len(sentence)
    assert read().split() == sentence.split()
    assert page.text.status.text().startswith(f"No errors in {len(sentence)} characters")
    assert "Hamming" in window.caption.text() and "Hamming" in page.replay.title.text()
    assert page.minimumSizeHint().width() < 950 and page.minimumSizeHint().height() < 560
    assert not window.isWindowModified()


@pytest.mark.parametrize("sentence", ["Zażółć gęślą jaźń", "Память помнит буквы"])
def test_polish_and_russian(typed, sentence):
    assert typed(sentence, noise=10) == sentence


def test_errors_and_doubts_are_counted_and_marked_by_more_than_colour(page, user, typed):
    typed("Heavy noise defeats every memory at last", noise=39)
    result, marks = page.state.result, formats(page.text.view)
    assert f"{result.errors.count} errors" in page.text.status.text()
    assert {k for k, mark in enumerate(marks) if mark.fontStrikeOut()} >= {
        k for k in result.errors.wrong if result.reading.text[k] != "\n"
    }
    assert all(marks[each.position].fontUnderline() == each.doubtful for each in result.reading.characters)
    user.click(page.text.doubt_button)
    assert page.replay.headline.text().startswith("Perhaps")


def test_the_seed_is_the_documents(page, user, window, typed, read):
    typed("seed", noise=20)
    before = page.pictures.scan.layers.grey
    user.type(page.source.seed.box, "7")
    read()
    assert window.workspace.store.document.seed == 7 and "seed 7" in window.caption.text()
    assert not np.array_equal(page.pictures.scan.layers.grey, before)


def test_a_character_is_replayed_from_either_picture_the_text_or_the_keys(page, user, typed):
    typed("black fox", noise=10)
    replay, text = page.replay, page.text.view
    click_character(user, page.pictures.restored, 4)
    assert "“k”" in replay.headline.text()
    user.click(replay.transport.start_button)
    assert np.array_equal(replay.network.pixels, replay.cue.pixels)
    assert all(candidate.share > 0 for candidate in replay.candidate_bars.candidates())
    user.click(replay.transport.end_button)
    [winner] = [candidate for candidate in replay.candidate_bars.candidates() if candidate.share > 0]
    assert winner.label == "k" and np.array_equal(replay.network.pixels, winner.pixels)
    for gap, inset in ((7, 2), (8, -2)):
        click_character(user, page.pictures.scan, 0)
        user.click(text.viewport(), text.cursorRect(text.cursor_at(gap)).center() + QPoint(inset, 0))
        assert "“o”" in replay.headline.text()
    user.press("Right")
    assert "“x”" in replay.headline.text()
    page.pictures.scan.setFocus()
    user.press("Home")
    assert "“b”" in replay.headline.text()


def test_a_correction_is_learned_saved_forgotten_and_undone(page, user, window, read, tmp_path):
    # An "o" with a small gap in it lies between two glyphs, so only its reader can say which it is.
    ink = render_text("the old mill road")
    user.type(page.source.noise_box, "0")
    user.type(page.source.sentence, "the old mill road")
    read()
    left, top, width, height = page.state.result.reading.characters[3].box
    ink[top + height // 2 - 2 : top + height // 2 + 2, left + width // 2 : left + width + 1] = False
    Image.fromarray(~ink).save(tmp_path / "gap.png")
    open_picture(page, user, tmp_path / "gap.png")
    assert read() == "the old mill road"
    click_character(user, page.pictures.scan, 3)
    user.click(find_button(page.replay.corrections, "c"))
    assert read() == "the cld mill road"
    assert "“c”" in page.replay.headline.text() and page.memory.taught_button.text() == "Taught: 1"
    with user.answering(tmp_path / "work.hopfield"):
        user.press("Ctrl+S")
    assert [glyph.label for glyph in load_project(tmp_path / "work.hopfield").taught] == ["c"]
    user.choose(page.memory.taught_menu, "Forget this “c”")
    assert read() == "the old mill road"
    user.press("Ctrl+Z")
    assert read() == "the cld mill road"


def test_the_stored_glyphs_can_be_the_alphabet(alphabet, page, user, typed):
    user.pick(page.memory.alphabet, "My stored glyphs")
    user.choose(page.memory.network_menu, "Hamming")
    assert typed("my own", noise=10) == "MY OWN"
    assert page.text.status.text().startswith("No errors")
    assert typed("my 7") == ""
    assert "“7”" in page.text.view.placeholderText()


def test_the_chosen_network_reads_the_stored_glyphs_and_is_named(alphabet, page, user, window, typed, read):
    assert not page.memory.network_button.isVisible()
    user.pick(page.memory.alphabet, "My stored glyphs")
    user.choose(page.memory.network_menu, "Hebb")
    garbled = typed("my own", noise=10)
    assert NO_GLYPH in garbled and "no stored glyph" in page.text.status.text()
    click_character(user, page.pictures.scan, garbled.replace(" ", "").index(NO_GLYPH))
    user.click(page.replay.transport.end_button)
    assert page.replay.headline.text() == "Ends in no stored glyph"
    stored = window.workspace.store.document.glyphs().pixels
    assert not any(np.array_equal(page.replay.network.pixels, glyph) for glyph in stored)
    assert "Hebb" in window.caption.text() and "Hebb" in page.replay.title.text()
    assert "inhibit" not in page.replay.legend.text()
    user.choose(page.memory.network_menu, "Dense")
    assert read() == "MY OWN" and page.memory.network_button.text() == "Dense"
    assert "Dense" in window.caption.text() and "Dense" in page.replay.title.text()
    assert "Network: Dense" in repr(page.text.report_blocks())
    user.choose(page.memory.network_menu, "Hebb")
    assert read() == garbled and "Hebb" in window.caption.text()


@pytest.mark.parametrize("letters", ["Built-in", "My stored glyphs"])
def test_a_character_opens_on_the_recall_page(alphabet, page, user, window, typed, read, letters):
    workspace = window.workspace
    user.pick(page.memory.alphabet, letters)
    text, own = typed("my own", noise=10), workspace.store.document
    click_character(user, page.pictures.scan, 3)
    character = page.state.result.reading.characters[3]
    user.click(page.replay.open_button)
    opened, trace, wanted = workspace.store.document, workspace.simulation.run.trace, character.recall()
    assert workspace.page == "recall" and opened.setup == character.setup
    assert np.array_equal(opened.glyphs().pixels, character.stored.pixels)
    assert np.array_equal(trace.cue, character.cue) and np.array_equal(trace.state, wanted.state)
    assert np.array_equal(trace.flip_neurons, wanted.flip_neurons)
    user.click(find_button(window, "Back to my work"))
    assert read() == text and workspace.store.document is own


def test_a_printed_characters_landscape_is_one_click_further(page, user, window, recall, qtbot, typed):
    typed("valley", noise=10)
    user.click(page.replay.open_button)
    land = window.workspace.part(LandscapeState)
    qtbot.waitUntil(lambda: land.problem is not None, timeout=PATIENCE)
    before = window.workspace.simulation.run
    assert before.setup.name == "hamming"
    user.click(offer := find_button(window, "Recall with Projection"))
    qtbot.waitUntil(lambda: land.land is not None, timeout=PATIENCE)
    run = window.workspace.simulation.run
    assert run.trace.energies[-1] < run.trace.energies[0] and not offer.isVisible()
    assert np.array_equal(run.trace.cue, before.trace.cue)
    assert np.array_equal(run.trace.state, before.trace.state)
    assert {valley.index for valley in land.land.valleys} >= set(range(len(before.trace.memory.patterns)))
    user.press("Ctrl+Z")
    qtbot.waitUntil(offer.isVisible, timeout=PATIENCE)


def test_type_that_cannot_be_read_is_explained(page, user, read, tmp_path):
    ink = np.zeros((60, 500), bool)
    dots = np.random.default_rng(0).random((7, 72)) < 0.5
    dots[:, 5::6] = False
    ink[9:51, 30:462] = np.kron(dots, np.pad(np.ones((4, 4), bool), 1))
    Image.fromarray(~np.tile(ink, (3, 1))).save(tmp_path / "dots.png")
    open_picture(page, user, tmp_path / "dots.png")
    user.pick(page.source.writing, "Print")
    assert read() == "" and page.text.status.text() == "Not read"
    assert page.text.view.placeholderText() == Problem.UNKNOWN_TYPE.value


def test_a_guess_at_unknown_type_carries_its_warning(page, user, read, scan, monkeypatch):
    read()
    assert not page.text.warning.isVisible()
    read_text, problem = reader.read_text, Problem.UNKNOWN_TYPE
    monkeypatch.setattr(reader, "read_text", lambda *a, **k: replace(read_text(*a, **k), problem=problem))
    open_picture(page, user, scan)
    assert read() and page.text.warning.isVisible() and page.text.warning.text() == problem.value
    assert problem.value in repr(page.text.report_blocks())


def test_a_scan_is_read_copied_and_saved(page, user, read, scan, tmp_path):
    open_picture(page, user, scan)
    assert read() == "Printed words" and page.source.name.text() == "scan.png, read as print"
    user.click(page.text.copy_button)
    assert QApplication.clipboard().text() == "Printed words"
    with user.answering(tmp_path / "out"):
        user.click(page.text.save_button)
    assert (tmp_path / "out.txt").read_text() == "Printed words\n"


def test_handwriting_is_found_and_read_by_the_dense_network(page, user, window, read, tmp_path):
    strokes = [
        [(5, 8), (44, 2), (30, 30), (20, 66)],
        [(30, 0), (2, 40), (46, 43), (35, 42), (37, 14), (33, 68)],
        [(4, 14), (20, 2), (38, 10), (34, 30), (2, 62), (46, 60)],
        [(42, 2), (12, 6), (6, 30), (30, 26), (44, 42), (32, 62), (2, 58)],
        [(6, 6), (34, 2), (40, 14), (18, 30), (42, 42), (34, 62), (2, 62)],
    ]
    picture = Image.new("L", (460, 140), 220)
    for place, stroke in enumerate(strokes):
        points = [(x + 40 + 75 * place, y + 30 + 4 * place) for x, y in stroke]
        ImageDraw.Draw(picture).line(points, 30, 4, "curve")
    picture.save(tmp_path / "digits.png")
    open_picture(page, user, tmp_path / "digits.png")
    assert read().replace(" ", "") == "74253"
    assert "Dense" in window.caption.text() and "Dense" in page.replay.title.text()
    user.click(page.replay.transport.end_button)
    assert page.replay.candidate_bars.candidates()[0].share == 1
    shown = page.replay.network.pixels
    user.click(page.replay.open_button)
    assert np.array_equal(window.workspace.simulation.run.trace.state[MIDDLE], shown)
    user.click(find_button(window, "Back to my work"))
    user.pick(page.source.writing, "Print")
    read()
    assert "Hamming" in window.caption.text()


def test_a_picture_can_be_dropped_or_pasted_and_the_memory_is_left_alone(page, user, window, read, scan):
    offer = QMimeData()
    offer.setUrls([QUrl.fromLocalFile(str(scan))])
    details = Qt.DropAction.CopyAction, offer, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window, drag_enter_event(QPointF(300, 300), *details))
    QApplication.sendEvent(window, QDropEvent(QPointF(300, 300), *details))
    assert read() == "Printed words"
    QApplication.clipboard().setText("pasted\ntext")
    user.press("Ctrl+V")
    assert page.source.sentence.text() == "pasted text"
    QApplication.clipboard().setImage(QImage(str(scan)))
    page.source.sentence.setFocus()
    user.press("Ctrl+V")
    assert read() == "Printed words" and page.source.name.text().startswith("Pasted picture")
    assert replace(window.workspace.store.document, reading=TextSource()) == welcome_document()


def test_a_bad_picture_is_explained_and_loses_nothing(page, user, read, scan, tmp_path):
    open_picture(page, user, scan)
    read()
    (tmp_path / "cut.png").write_bytes(scan.read_bytes()[:80])
    [message] = open_picture(page, user, tmp_path / "cut.png", "OK")
    assert "cut.png" in message and "damaged" in message
    assert read() == "Printed words"
    Image.new("L", (200, 100), 255).save(tmp_path / "blank.png")
    open_picture(page, user, tmp_path / "blank.png")
    assert read() == "" and "No text was found" in page.text.view.placeholderText()
    assert not page.text.copy_button.isEnabled()


def test_the_pictures_zoom_and_pan_together_and_a_drag_chooses_nothing(page, user, typed):
    typed("The pictures zoom and pan together")
    boxed, restored = page.pictures.scan, page.pictures.restored
    whole, headline = boxed.frame(), page.replay.headline.text()
    for _ in range(3):
        user.click(page.pictures.zoom_in_button)
    zoomed, start = boxed.frame(), boxed.rect().center()
    assert zoomed.width() > 3 * whole.width()
    QTest.mousePress(boxed, LEFT, pos=start)
    QTest.mouseMove(boxed, start + QPoint(40, 20))
    QTest.mouseRelease(boxed, LEFT, pos=start + QPoint(40, 20))
    assert (boxed.frame().topLeft() - zoomed.topLeft()).toPoint() == QPoint(40, 20)
    assert restored.frame().left() == pytest.approx(boxed.frame().left(), abs=15)
    assert page.replay.headline.text() == headline
    user.press("Home")
    assert boxed.rect().contains(boxed.box(0).toRect())
    user.click(page.pictures.whole_button)
    assert boxed.frame() == whole


def test_a_slow_reading_can_be_cancelled_and_begun_again(page, user, qtbot, typed, read, monkeypatch):
    typed("first")

    def endless(*arguments, progress, **options):
        while not threading.Event().wait(0.005):
            progress(0.5)

    with monkeypatch.context() as patch:
        patch.setattr(reader, "read_text", endless)
        QTest.keyClicks(page.source.sentence, " try")
        qtbot.waitUntil(page.text.job_bar.isVisible)
        user.click(page.text.job_bar.cancel_button)
    assert page.text.status.text() == "Cancelled" and page.text.view.toPlainText() == ""
    user.click(page.text.again_button)
    assert read() == "first try"


@pytest.mark.parametrize("cancel", [False, True])
def test_the_lines_of_a_long_text_appear_as_they_are_read(page, user, qtbot, read, monkeypatch, cancel):
    read()
    sentence = " ".join(["A memory can restore what the noise has hidden."] * 8)
    read_text, go_on = reader.read_text, threading.Event()

    def held_at_the_first_lines(*arguments, on_lines, **options):
        def hold(reading):
            on_lines(reading)
            go_on.wait(PATIENCE / 1000)

        return read_text(*arguments, on_lines=hold, **options)

    user.type(page.source.noise_box, "0")
    read()
    monkeypatch.setattr(reader, "read_text", held_at_the_first_lines)
    QApplication.clipboard().setText(sentence)
    QTest.mouseClick(page.source.paste_button, LEFT)
    qtbot.waitUntil(lambda: bool(page.text.view.toPlainText()), timeout=PATIENCE)
    first = page.text.view.toPlainText()
    assert first.startswith("A memory") and len(first) < len(sentence)
    assert page.text.status.text() == "Reading…" and not page.text.copy_button.isEnabled()
    page.grab()
    QTest.mouseClick(page.pictures.scan, LEFT)
    assert page.replay.cue.pixels is None
    if cancel:
        QTest.mouseClick(page.text.job_bar.cancel_button, LEFT)
    go_on.set()
    qtbot.waitUntil(lambda: not page.state.busy, timeout=PATIENCE)
    assert page.text.view.toPlainText().split() == ([] if cancel else sentence.split())


def test_the_sample_sentence_is_read_anew_in_another_language(page, window, qtbot, read):
    english = read()
    window.language_items["pl"].trigger()
    qtbot.waitUntil(lambda: window.page_stack.page("read_text") is not page)
    sentence = window.page_stack.page("read_text").source.sentence.text()
    state = window.page_stack.page("read_text").state
    qtbot.waitUntil(lambda: not state.busy, timeout=PATIENCE)
    assert state.picture.truth.split() == sentence.split() != english.split()


def test_a_change_of_language_keeps_the_reading(page, user, window, typed):
    typed("kept", noise=5)
    window.language_items["pl"].trigger()
    user.wait()
    rebuilt = window.page_stack.page("read_text")
    assert rebuilt is not page
    assert rebuilt.source.sentence.text() == rebuilt.text.view.toPlainText() == "kept"
    assert rebuilt.replay.cue.pixels is not None
