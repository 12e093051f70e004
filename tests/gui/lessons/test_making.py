"""A lecturer's own lessons."""

import re

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.lessons.lesson import load_lesson
from hopfield_gui.lessons.library import find_lesson
from hopfield_gui.ocr.source import open_scan
from tests.gui.lessons.lecturing import click, forward, start, submenu, words
from tests.gui.recalling import letters, open_glyphs, stored_labels


def make(user, path):
    with user.answering(path):
        user.choose(submenu(user.window.page_stack.lesson_menu, "Make a lesson"), "Start with this screen…")
    return user.window.page_stack.side


def write(user, editor, fill):
    def answer(dialog):
        fill(dialog)
        dialog.accept()

    with user.answering(answer):
        user.click(editor.write_button)
    with user.qtbot.waitActive(user.window):  # There is no window manager to do it.
        user.window.activateWindow()


def add_beat(dialog, kind):
    next(item for item in dialog.add_menu.actions() if item.text().startswith(kind)).trigger()


def test_a_teacher_makes_a_lesson_that_a_student_opens(user, window, recall, tmp_path):
    open_glyphs(user, letters("XO"), noise=0.9)
    editor = make(user, tmp_path / "Week 3")

    def first(dialog):
        QTest.keyClicks(dialog.title, "Noise")
        QTest.keyClicks(dialog.words, "Look at <b>{this}</b>")
        QTest.keyClicks(dialog.notes, "Go slowly")
        user.pick(dialog.showing.pickers[1], "Energy landscape")
        user.choose(dialog.showing.controls_menu, "Noise")
        add_beat(dialog, "Predict")
        user.choose(dialog.answers.ready_menu, "Where will the recall end?")
        assert dialog.preview.slide.shot.views == ("recall", "landscape")

    write(user, editor, first)
    user.click(window.page_stack.tabs, window.page_stack.tabs.tabRect(1).center())
    user.click(editor.add_button)

    def second(dialog):
        add_beat(dialog, "Predict")
        QTest.keyClicks(dialog.words, "When?")
        for box, year in zip(dialog.answers.boxes, ("1949", "1982"), strict=False):
            QTest.keyClicks(box, year)
        user.click(dialog.answers.ticks[1], QPoint(6, dialog.answers.ticks[1].height() // 2))

    write(user, editor, second)
    user.click(editor.done_button)

    open_glyphs(user, letters("K"))
    with user.answering(tmp_path / "Week 3.hopfield-lesson"):
        user.press("Ctrl+O")
    stage = window.stage
    assert words(stage).startswith("Week 3 Noise Look at <b>{this}</b>") and "Noise: 90%" in words(stage)
    assert stage.player.scene.notes == "Go slowly"
    forward(user)
    click(user, "answer", 2)
    user.press("PgDown")
    assert stage.player.slide().right == [2] and "The negative of “X”" in words(stage)
    forward(user, 3)
    assert stage.player.slide().right == [1] and "State: 0101" in words(stage) and "Finish" in words(stage)
    click(user, "forward")
    assert stored_labels(recall) == ["K"]


def test_a_copy_of_a_built_in_lesson_is_edited_and_listed_after_a_restart(
    user, window, tmp_path, start_another
):
    making = submenu(window.page_stack.lesson_menu, "Make a lesson")
    with user.answering(tmp_path / "mine"):
        user.choose(submenu(making, "Start from a copy of"), "5. Energy and valleys")
    editor = window.page_stack.side
    assert editor.title.text() == "mine"
    user.type(editor.title, "R&D")
    user.click(editor.scenes.remove_button)
    user.click(editor.done_button)
    assert load_lesson(tmp_path / "mine.hopfield-lesson").scenes == load_lesson(find_lesson("5")).scenes[1:]
    window.workspace.settings.sync()
    other = start_another()
    other.page_stack.lesson_menu.aboutToShow.emit()
    next(item for item in other.page_stack.lesson_menu.actions() if item.text() == "R&&D").trigger()
    user.qtbot.waitUntil(lambda: other.stage is not None)
    assert other.stage.player.scene.title == "Memories are valleys"


def test_beats_are_moved_paused_and_undone(user, window, tmp_path):
    editor = make(user, tmp_path / "one")

    def fill(dialog):
        dialog.beats.list.setCurrentRow(1)
        user.type(dialog.until, "3")
        add_beat(dialog, "Explain")
        user.pick(dialog.showing.highlight, "“K”")
        user.click(dialog.beats.up_button)
        assert [beat.kind for beat in scene().beats] == ["show", "explain", "play"]
        dialog.actions()[0].trigger()

    def scene():
        return window.workspace.store.lesson.value.scenes[0]

    write(user, editor, fill)
    assert [(beat.kind, beat.until, beat.highlight.glyphs) for beat in scene().beats] == [
        ("show", None, ()),
        ("play", 3, ()),
        ("explain", None, ("K",)),
    ]
    user.click(editor.try_button)
    forward(user)
    assert "3 flips" in words(window.stage)
    click(user, "end")
    assert window.page_stack.side.done_button.isVisible()


def test_a_scanned_picture_goes_into_the_lesson(user, window, tmp_path):
    grey = np.full((60, 200), 255, np.uint8)
    grey[15:45, 30:36] = 0
    Image.fromarray(grey).save(tmp_path / "scan.png")
    user.press("Ctrl+4")
    window.workspace.part(ReadingState).change("", scan=open_scan(tmp_path / "scan.png", "scan"), typed=False)
    editor = make(user, tmp_path / "scans")
    write(user, editor, lambda dialog: user.pick(dialog.showing.pickers[0], "The picture alone"))
    user.click(editor.done_button)
    (tmp_path / "scan.png").unlink()
    stage = start(user, "scans")
    assert np.array_equal(stage.player.material.document.reading.scan.grey, grey)
    row = [stage.grab().toImage().pixelColor(x, stage.height() // 2).value() for x in range(0, 683, 10)]
    assert 2 <= row.count(0) <= 5


def test_a_lesson_is_saved_as_slides(user, window, tmp_path):
    with user.answering(tmp_path / "slides"):
        user.choose(submenu(window.page_stack.lesson_menu, "Save as PDF slides"), "6. One neuron at a time")
    content = (tmp_path / "slides.pdf").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", content)) == 9
    assert re.search(rb"/MediaBox \[0 0 960(\.0*)? 540", content)


def test_the_only_scene_cannot_be_removed_even_after_a_change_of_theme(user, window, tmp_path):
    editor = make(user, tmp_path / "one")
    window.theme_items["dark"].trigger()
    assert not editor.scenes.remove_button.isEnabled()


@pytest.mark.parametrize(
    ("typed", "ticked", "right"),
    [({1: "W"}, [], []), ({1: "W", 3: "K"}, [3], [3]), ({1: "The third"}, [], None), ({0: "Any"}, [1], [1])],
)
def test_a_retyped_answer_is_never_judged_by_its_old_words(user, window, tmp_path, typed, ticked, right):
    making = submenu(window.page_stack.lesson_menu, "Make a lesson")
    with user.answering(tmp_path / "mine"):
        user.choose(submenu(making, "Start from a copy of"), "1. A memory that completes")
    editor = window.page_stack.side
    titles = [scene.title for scene in window.workspace.store.lesson.value.scenes]
    editor.scenes.list.setCurrentRow(titles.index("The same with letters"))

    def fill(dialog):
        dialog.beats.list.setCurrentRow(1)
        user.wait()
        assert dialog.answers.boxes[1].text() == "K" and dialog.answers.ticks[1].isChecked()
        for place, text in typed.items():
            user.type(dialog.answers.boxes[place], text)
            assert dialog.answers.ticks[place].isEnabled() == (len(text) > 1)
        assert [k for k, tick in enumerate(dialog.answers.ticks) if tick.isChecked()] == ticked

    write(user, editor, fill)
    user.click(editor.try_button)
    forward(user, 2)
    assert "Recalled “K”" in words(window.stage) and window.stage.player.slide().right == right


def test_the_preview_turns_the_pages_of_a_long_beat(user, tmp_path):
    def fill(dialog):
        assert not dialog.page.isVisible()
        dialog.words.setPlainText("A sentence of some length. " * 12 + "The end")
        assert dialog.page.isVisible() and dialog.page.text() == "Page 1 of 2"
        user.click(dialog.later_button)
        dialog.words.appendPlainText("Really.")
        user.wait()
        assert dialog.page.text() == "Page 2 of 2" and "The end Really." in words(dialog.preview)

    write(user, make(user, tmp_path / "long"), fill)


def test_the_editor_names_what_a_formula_cannot_set(user, tmp_path):
    def fill(dialog):
        dialog.words.setPlainText(r"$\sqrt{N}, \vec{x}, \hat{x}, \langle s \rangle$")
        assert not dialog.problem.isVisible()
        dialog.words.setPlainText(r"$\binom{N}{2} + \exp x$")
        assert dialog.problem.isVisible() and dialog.problem.text().endswith(r"typed: \binom")
        dialog.words.setPlainText(r"$\frac{1}$")
        assert "incomplete" in dialog.problem.text()

    write(user, make(user, tmp_path / "tex"), fill)
