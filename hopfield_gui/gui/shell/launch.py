"""Setting up the application and its one window, which is on screen before the engine is imported."""

import gc
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QEventLoop, QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from hopfield_gui.core.assets import asset_path
from hopfield_gui.core.threads import use_one_heap
from hopfield_gui.gui.base import appearance
from hopfield_gui.gui.shell.main_window import MainWindow
from hopfield_gui.gui.shell.preloading import preload

_USUAL_SIZE = QSize(1600, 900)
# While a job runs Python on its thread, the window's thread waits this long for each turn.
THREAD_SWITCH_SECONDS = 0.0005
_LONGEST_WAIT_MILLISECONDS = 300
_PRELOAD_MILLISECONDS = 400


class _Application(QApplication):
    files_requested = Signal(object)

    def event(self, event: QEvent) -> bool:
        # macOS hands over a double-clicked file as an event, not as an argument.
        # From Python, it would announce the script itself as such a file.
        if isinstance(event, QFileOpenEvent) and getattr(sys, "frozen", False):
            self.files_requested.emit([Path(event.file())])
            return True
        return super().event(event)


def make_window(settings: QSettings) -> MainWindow:
    """A furnished window that is not yet shown."""
    window = _bare_window(settings)
    _build_ui(window, settings)
    return window


def run_window(files: Sequence[Path], lesson: Path | None, started: Callable[[], None]) -> int:
    """A `lesson` starts at once, as a presentation. `started` is called once the window is ready."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    use_one_heap()
    # What is made at the start lives to the end, so looking for garbage in it only delays and stalls.
    gc.disable()
    application = _Application(["hopfield-gui"])
    application.setApplicationName("hopfield-lab")
    application.setWindowIcon(QIcon(str(asset_path("icons", "hopfield-lab.svg"))))
    settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "hopfield-lab", "settings")
    window = _bare_window(settings)
    requested = list(files)
    application.files_requested.connect(requested.extend)
    _show_at_once(window)
    if not window.isVisible():
        return 0
    _build_ui(window, settings)
    gc.freeze()
    gc.enable()
    application.files_requested.connect(window.files.open)
    QTimer.singleShot(_PRELOAD_MILLISECONDS, window, preload)
    if requested:
        QTimer.singleShot(0, window, lambda: window.files.open(requested))
    if lesson:
        window.present(lesson)
    from hopfield_gui.gui.shell.crash import CrashGuard

    started()
    with CrashGuard(window.workspace, window.files.projects.save_all).watching():
        return application.exec()


def _bare_window(settings: QSettings) -> MainWindow:
    appearance.apply_language(appearance.chosen_language(settings))
    window = MainWindow()
    appearance.apply_theme(window, appearance.chosen_theme(settings))
    # Qt brings the window back onto a screen if the one that it was on has gone.
    if isinstance(geometry := settings.value("geometry"), QByteArray):
        window.restoreGeometry(geometry)
    return window


def _show_at_once(window: MainWindow) -> None:
    """Keys that are pressed meanwhile wait for the furnished window."""
    if not window.testAttribute(Qt.WidgetAttribute.WA_Resized):
        window.resize(_USUAL_SIZE.boundedTo(window.screen().availableSize()))
        if window.size() != _USUAL_SIZE:
            window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
    loop = QEventLoop()
    window.first_painted.connect(loop.quit)
    QTimer.singleShot(_LONGEST_WAIT_MILLISECONDS, loop, loop.quit)
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


def _build_ui(window: MainWindow, settings: QSettings) -> None:
    from hopfield_gui.document.edits import welcome_document
    from hopfield_gui.gui.state.workspace import Workspace
    from hopfield_gui.gui.widgets.dialogs import remember_folders_in

    workspace = Workspace(welcome_document(), settings, window)
    store = workspace.store
    remember_folders_in(settings, lambda: store.project.path or store.own.path)
    window.build_ui(workspace)
