"""Make the README's two pictures with the app's own code: `python assets/tools/make_readme_pictures.py`."""

import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from hopfield_gui.gui.files.animation import recall_gif
from hopfield_gui.gui.shell.launch import make_window

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def main() -> None:
    application = QApplication(["hopfield-gui", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        settings.setValue("language", "en")
        window = make_window(settings)
        window.resize(1366, 740)
        window.show()
        while window.workspace.simulation.run is None:
            application.processEvents()
        window.workspace.playback.to_end()
        application.processEvents()
        window.grab().save(str(PICTURES / "window.png"))
        (PICTURES / "recall.gif").write_bytes(recall_gif(window.workspace.simulation.run))


if __name__ == "__main__":
    main()
