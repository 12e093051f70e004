"""Where file choosers start."""

from pathlib import Path

import pytest
from PySide6.QtCore import QSettings, QStandardPaths

from hopfield_gui.gui.files.saving import choose_path
from hopfield_gui.gui.widgets.dialogs import FOLDER_SETTING
from tests.formats.samples import drawings, write


@pytest.fixture
def documents(window, tmp_path, monkeypatch):
    window.workspace.settings.remove(FOLDER_SETTING)
    (folder := tmp_path / "Документы").mkdir()
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda kind: str(folder))
    return folder


def starting_folder(user, keys):
    seen = []
    with user.answering(lambda dialog: (seen.append(dialog.directory().path()), dialog.reject())):
        user.press(keys)
    return Path(*seen)


def test_choosers_start_in_documents_and_then_where_the_last_file_was(user, window, documents, tmp_path):
    assert starting_folder(user, "Ctrl+O") == starting_folder(user, "Ctrl+S") == documents
    (lab := tmp_path / "Лаба, żółć").mkdir()
    with user.answering(lab / "work.hopfield"):
        user.press("Ctrl+S")
    assert starting_folder(user, "Ctrl+O") == lab
    window.workspace.settings.sync()
    saved = QSettings(window.workspace.settings.fileName(), QSettings.Format.IniFormat)
    assert Path(saved.value(FOLDER_SETTING)) == lab


def test_a_folder_that_has_gone_gives_way_to_documents_and_then_to_home(user, window, documents, tmp_path):
    window.workspace.settings.setValue(FOLDER_SETTING, str(tmp_path / "memory stick"))
    assert starting_folder(user, "Ctrl+O") == documents
    documents.rmdir()
    assert starting_folder(user, "Ctrl+O") == Path.home()


def exporting_folder(user, window):
    seen = []
    with user.answering(lambda dialog: (seen.append(dialog.directory().path()), dialog.reject())):
        choose_path(window, "Export", "a.csv", [".csv"])
    return Path(*seen)


def test_only_an_import_that_is_taken_moves_the_folder(user, window, documents, tmp_path, previewing):
    path = write(tmp_path / "course", {"a.txt": "\n".join(drawings())}) / "a.txt"
    with user.answering(path, lambda dialog: dialog.reject()):
        user.press("Ctrl+O")
    assert exporting_folder(user, window) == documents
    assert starting_folder(user, "Ctrl+O") == path.parent  # To try again.
    with user.answering(path, previewing()):
        user.press("Ctrl+O")
    assert exporting_folder(user, window) == path.parent


def test_an_export_starts_beside_the_project(user, window, documents, tmp_path, previewing):
    with user.answering(documents / "work.hopfield"):
        user.press("Ctrl+S")
    path = write(tmp_path / "course", {"a.txt": "\n".join(drawings())}) / "a.txt"
    with user.answering(path, previewing()):
        user.choose(window.file_menu, "Add glyphs from files…")
    assert exporting_folder(user, window) == documents
    assert starting_folder(user, "Ctrl+O") == path.parent
