"""The next task's file takes the place of the glyphs, and the report goes on."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QScrollArea

from hopfield_gui.document.edits import choose_network, welcome_document
from hopfield_gui.gui.base.appearance import LANGUAGES
from hopfield_gui.gui.files.use import Use
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.networks.setup import Setup
from hopfield_gui.report.notebook import Notebook, Text
from tests.formats.samples import FLAT, NOISY, drawings, same, table, write

REPORT = Notebook(blocks=(Text("Task 1 went well."),))


@pytest.fixture
def task(tmp_path):
    text = "Training\n" + "\n".join(drawings()) + "\nTest\n" + drawings(glyphs=NOISY)[0]
    return write(tmp_path, {"task 2.txt": text}) / "task 2.txt"


@pytest.mark.parametrize("in_an_example", [False, True])
def test_with_a_report_opening_keeps_it_and_the_network(user, store, task, previewing, in_an_example):
    store.edit("", choose_network(store.document, Setup("hebb")))
    store.edit_notebook("", REPORT, "0")
    own, before = store.own, store.document
    if in_an_example:
        store.visit(Project(welcome_document(), title="Example"))
    with user.answering(task, previewing()):
        user.press("Ctrl+O")
    assert store.project is own and store.document.notebook == REPORT
    same(store.document.glyphs())
    assert store.document.setup.name == "hebb" and len(store.document.test_cues) == 1
    user.press("Ctrl+Z")
    assert store.document == before


def test_with_no_report_opening_starts_a_project(user, store, task, previewing):
    own = store.own
    with user.answering(task, previewing()):
        user.press("Ctrl+O")
    assert store.own is not own


@pytest.mark.parametrize("language", LANGUAGES)
def test_on_a_small_screen_the_preview_shows_what_will_be_done(user, window, tmp_path, language):
    def look(dialog):
        user.wait()
        dialog.resize(QSize(840, 470))
        for _ in range(5):
            user.qtbot.wait(2)
            user.wait()
        assert dialog.answers.isVisible() and dialog.form.encoding_picker.isVisible()
        assert dialog.size() == QSize(840, 470)
        assert not any(area.horizontalScrollBar().maximum() for area in dialog.findChildren(QScrollArea))
        for use in Use:
            assert dialog.uses[use].visibleRegion().boundingRect() == dialog.uses[use].rect()
        dialog.reject()

    window.language_items[language].trigger()
    rows = table([name, *row] for name, row in zip(("Teść", "Łódź", "Ósemka"), FLAT, strict=True))
    (path := tmp_path / "wzorce.csv").write_bytes(rows.encode("cp1250"))
    with user.answering(look):
        window.files.importer.bring([path], Use.OPEN)
