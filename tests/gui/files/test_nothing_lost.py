"""Kills, full disks, second windows and unexpected exceptions."""

import errno
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from hopfield_gui.document.edits import blank_document, welcome_document
from hopfield_gui.document.project_file import load_project
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.recovery_file import recovered_files
from hopfield_gui.gui.shell.crash import CrashGuard
from tests.gui.user import User

WORK_THEN_WAIT = """
import sys
from dataclasses import replace
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from hopfield_gui.gui.shell.launch import make_window

application = QApplication([])
window = make_window(QSettings(sys.argv[1], QSettings.Format.IniFormat))
store = window.workspace.store
store.edit("Seed", replace(store.document, seed=77))
application.exec()
"""


def test_the_next_start_offers_the_work_of_a_killed_window(window, qtbot, copies, start_another):
    command = [sys.executable, "-c", WORK_THEN_WAIT, window.workspace.settings.fileName()]
    with subprocess.Popen(command, cwd=Path(__file__).parents[3]) as process:
        try:
            qtbot.waitUntil(lambda: bool(copies()), timeout=30_000)
            assert start_another().files.recovery_bar.isHidden()  # Its window is still alive.
        finally:
            process.kill()
    first, second = start_another(), start_another()
    assert first.files.recovery_bar.isVisible() and second.files.recovery_bar.isHidden()
    first.files.recovery_bar.later_button.click()
    assert first.close() and len(copies()) == 1

    last = start_another()
    user = User(last, qtbot)
    user.click(last.files.recovery_bar.restore_button)
    assert last.workspace.store.document.seed == 77
    assert last.isWindowModified() and last.files.recovery_bar.isHidden()
    assert len(copies()) == 1  # A second crash would lose nothing either.
    with user.answering("Don't save"):
        assert last.close()
    assert copies() == []


def test_two_windows_keep_their_own_copies(user, window, qtbot, copies, start_another, tmp_path):
    user.press("I")
    other = start_another()
    other.workspace.store.edit("Other work", blank_document((3, 3)))
    qtbot.waitUntil(lambda: len(copies()) == 2)
    with user.answering("Don't save"):
        other.close()
    assert [file.value for path in copies() for file in recovered_files(path)] == [
        window.workspace.store.document
    ]
    with user.answering(tmp_path / "work"):
        user.choose(window.file_menu, "Save")
    qtbot.waitUntil(lambda: copies() == [])


def test_a_lock_whose_process_number_is_in_use_again_hides_no_work(user, window, copies, start_another):
    user.press("I")
    window.files.recovery.flush()
    [own] = copies()
    assert start_another().files.recovery_bar.isHidden()
    for suffix in (".unsaved", ".lock"):
        own.with_name(f"old{suffix}").write_bytes(own.with_suffix(suffix).read_bytes())
    assert start_another().files.recovery_bar.isVisible()


def test_a_damaged_copy_is_refused_and_can_be_deleted(user, copies, start_another, tmp_path):
    (tmp_path / "settings" / "recovery").mkdir(parents=True)
    (tmp_path / "settings" / "recovery" / "old.unsaved").write_text(
        '{"format": "hopfield-lab-recovery", "ver'
    )
    bar = start_another().files.recovery_bar
    with user.answering("OK", "Delete") as texts:
        user.click(bar.restore_button)
        user.click(bar.delete_button)
    assert "cut short" in texts[0] and copies() == [] and bar.isHidden()


def test_the_user_is_told_when_no_copy_can_be_kept(user, window, qtbot, tmp_path):
    (tmp_path / "settings").mkdir(exist_ok=True)
    (tmp_path / "settings" / "recovery").write_text("in the way")
    user.press("I")
    qtbot.waitUntil(window.recovery_warning.isVisible)
    user.press("I")
    user.press("C")
    window.files.recovery.flush()
    assert window.recovery_warning.isVisible() and "No recovery copy" in window.recovery_warning.text()
    (tmp_path / "settings" / "recovery").unlink()
    user.press("I")
    qtbot.waitUntil(window.recovery_warning.isHidden)


def test_a_copy_left_by_version_1_is_restored(user, start_another, tmp_path):
    document = json.loads((Path(__file__).parents[2] / "document/samples/version-1.hopfield").read_bytes())
    del document["format"], document["version"]
    (tmp_path / "settings" / "recovery").mkdir(parents=True)
    copy = {"format": "hopfield-lab-recovery", "version": 1, "document": document, "path": "lab.hopfield"}
    (tmp_path / "settings" / "recovery" / "old.unsaved").write_text(json.dumps(copy))
    other = start_another()
    User(other, user.qtbot).click(other.files.recovery_bar.restore_button)
    own = other.workspace.store.own
    assert (own.value.seed, own.value.worksheet.values["seed"], own.name) == (42, 7, "lab.hopfield")


@pytest.mark.parametrize(
    ("where", "call", "code"), [(os, "fsync", errno.ENOSPC), (Path, "open", errno.EROFS)]
)
def test_a_failed_save_keeps_the_old_file_and_the_window(
    user, window, tmp_path, monkeypatch, where, call, code
):
    def fail(*arguments, **options):
        raise OSError(code, os.strerror(code))

    with user.answering(tmp_path / "work"):
        user.press("Ctrl+S")
    user.press("I")
    with monkeypatch.context() as patch, user.answering("Save", "OK") as texts:
        patch.setattr(where, call, fail)
        assert not window.close()
    assert os.strerror(code) in texts[1] and window.isWindowModified()
    assert load_project(tmp_path / "work.hopfield") == welcome_document()
    assert not list(tmp_path.glob(".*"))


def fault(*_):
    raise ZeroDivisionError("<b>boom")


class BadlyPainted(QWidget):
    def paintEvent(self, event):
        fault()


def in_a_slot(window):
    QTimer.singleShot(0, fault)


def in_a_paint_event(window):
    widget = BadlyPainted(window)
    widget.show()
    QTimer.singleShot(0, widget, widget.update)


def in_a_job(window):
    QTimer.singleShot(0, lambda: Job(window).start(fault, print, print))


def in_a_thread(window):
    threading.Thread(target=fault).start()


@pytest.mark.parametrize("cause", [in_a_slot, in_a_paint_event, in_a_job, in_a_thread])
def test_an_exception_is_told_once_and_logged_and_the_work_saved(
    user, window, qtbot, tmp_path, copies, cause
):
    user.press("I")
    guard = CrashGuard(window.workspace, window.files.projects.save_all)

    def save(dialog):
        assert copies()
        user._answer(dialog, "Save my work")

    with guard.watching():
        with user.answering(save, tmp_path / "rescued") as texts:
            for _ in range(20):
                cause(window)
            qtbot.waitUntil((tmp_path / "rescued.hopfield").exists)
            qtbot.wait(50)
        for widget in window.findChildren(BadlyPainted):
            widget.hide()
        QApplication.processEvents()
    assert len(texts) == 1 and "ZeroDivisionError: <b>boom" in texts[0] and str(guard.log) in texts[0]
    assert 1 <= guard.log.read_text().count("in fault") <= 3
    assert load_project(tmp_path / "rescued.hopfield") == window.workspace.store.document
