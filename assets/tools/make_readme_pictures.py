"""Make the README's pictures with the app's own code: `python assets/tools/make_readme_pictures.py`."""

import tempfile
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hopfield_gui.document.edits import with_cue
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.animation import recall_gif
from hopfield_gui.gui.pages.recall.page import RecallPage
from hopfield_gui.gui.shell.launch import make_window
from hopfield_gui.gui.shell.main_window import MainWindow

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
_ANIMATION_MILLISECONDS = 1500


def main() -> None:
    QApplication(["hopfield-gui", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        settings.setValue("language", "en")
        window = make_window(settings)
        window.resize(1366, 740)
        window.show()
        workspace, page = window.workspace, cast(RecallPage, window.page_stack.current_page)
        workspace.store.edit("", with_cue(workspace.store.document, noise=0.3))
        _settle(window)
        workspace.playback.to_end()
        _settle(window)
        window.grab().save(str(PICTURES / "window.png"))
        page.toggle_alone(page.landscape)
        window.resize(1200, 860)
        _settle(window)
        page.landscape.figure.grab().save(str(PICTURES / "landscape.png"))
        assert workspace.simulation.run
        (PICTURES / "recall.gif").write_bytes(recall_gif(workspace.simulation.run, landscape=True))


def _settle(window: MainWindow) -> None:
    """Until the animations are over and no job is running."""
    QTest.qWait(_ANIMATION_MILLISECONDS)
    while any(job.busy for job in window.findChildren(Job)):
        QTest.qWait(_ANIMATION_MILLISECONDS)


if __name__ == "__main__":
    main()
