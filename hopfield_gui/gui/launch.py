"""Setting up the application and its one window."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, QSize, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from hopfield_gui.core.assets import asset_path
from hopfield_gui.document.edits import welcome_document
from hopfield_gui.gui import appearance
from hopfield_gui.gui.crash import CrashGuard
from hopfield_gui.gui.main_window import MainWindow
from hopfield_gui.gui.state.workspace import Workspace

_USUAL_SIZE = QSize(1600, 900)
# While a job runs Python on its thread, the window's thread waits this long for each turn.
_THREAD_SWITCH_SECONDS = 0.0005


class _Application(QApplication):
    files_requested = Signal(object)

    def event(self, event: QEvent) -> bool:
        # macOS hands over a double-clicked file as an event, not as an argument.
        if isinstance(event, QFileOpenEvent):
            self.files_requested.emit([Path(event.file())])
            return True
        return super().event(event)


def make_window(settings: QSettings) -> MainWindow:
    appearance.apply_language(appearance.chosen_language(settings))
    appearance.apply_theme(appearance.chosen_theme(settings))
    workspace = Workspace(welcome_document(), settings)
    window = MainWindow(workspace)
    workspace.setParent(window)
    return window


def run_window(files: Sequence[Path]) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    application = _Application(["hopfield-gui"])
    application.setApplicationName("hopfield-lab")
    application.setWindowIcon(QIcon(str(asset_path("icons", "hopfield-lab.svg"))))
    window = make_window(
        QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "hopfield-lab", "settings")
    )
    if getattr(sys, "frozen", False):  # from Python, macOS would announce the script itself as such a file
        application.files_requested.connect(window.files.open)
    room = window.screen().availableSize()
    window.resize(_USUAL_SIZE.boundedTo(room))
    if window.size() == _USUAL_SIZE:
        window.show()
    else:
        window.showMaximized()
    if files:
        QTimer.singleShot(0, window, lambda: window.files.open(files))
    with CrashGuard(window.workspace, window.files.projects.save).watching():
        return application.exec()
