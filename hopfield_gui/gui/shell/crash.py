"""An unexpected exception is logged and told once, and the window lives on so that the work can be saved."""

import faulthandler
import platform
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion

from hopfield_gui.core.language import tr
from hopfield_gui.gui.files.places import own_folder, window_of
from hopfield_gui.gui.files.recovery import Recovery
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import ask

LOG_NAME = "errors.log"
_LOG_BYTES = 1_000_000
_LOGGED_REPEATS = 3
_LONGEST_SUMMARY = 300
# One fault often sets off others as the window repaints.
_QUIET_SECONDS = 5


class CrashGuard(QObject):
    _caught = Signal(str, str)

    def __init__(self, workspace: Workspace, save: Callable[[], object]) -> None:
        super().__init__(workspace)
        self.log = own_folder(workspace) / LOG_NAME
        self._workspace, self._save = workspace, save
        self._counts: Counter[str] = Counter()
        self._told: set[str] = set()
        self._next_message = self._next_notice = 0.0
        self._logged = False
        # Queued: no dialog may open inside a paint event, or on another thread.
        self._caught.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    @contextmanager
    def watching(self) -> Iterator[None]:
        hooks = sys.excepthook, threading.excepthook
        sys.excepthook = self._catch
        threading.excepthook = lambda hook: self._catch(hook.exc_type, hook.exc_value, hook.exc_traceback)
        with ExitStack() as stack:
            with suppress(OSError):
                _make_room(self.log)
                if not faulthandler.is_enabled():  # A crash inside Qt or numpy leaves its trace too.
                    faulthandler.enable(stack.enter_context(self.log.open("a")))
                    stack.callback(faulthandler.disable)
            try:
                yield
            finally:
                sys.excepthook, threading.excepthook = hooks

    def _catch(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(trace)]
        fault = f"{kind.__name__} {places[-1:]}"
        self._counts[fault] += 1
        if self._counts[fault] <= _LOGGED_REPEATS:
            self._write("".join(traceback.format_exception(kind, error, trace)))
        self._caught.emit(f"{kind.__name__}: {error}"[:_LONGEST_SUMMARY], fault)

    def _write(self, report: str) -> None:
        versions = f"Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"
        with suppress(OSError), self.log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"\n{time.strftime('%Y-%m-%d %H:%M:%S')}  {versions}\n{report}")
            file.flush()
            self._logged = True
        if sys.stderr:
            with suppress(OSError):
                sys.stderr.write(report)

    def _tell(self, summary: str, fault: str) -> None:
        new, now = fault not in self._told, time.monotonic()
        self._told.add(fault)
        if new and now >= self._next_message:
            self._next_message = float("inf")
            try:
                with suppress(Exception):  # The fault may lie in the saving itself.
                    self._workspace.part(Recovery).flush()
                self._ask(summary)
            finally:
                self._next_message = time.monotonic() + _QUIET_SECONDS
        elif now >= self._next_notice:
            self._next_notice = now + _QUIET_SECONDS
            self._workspace.notice.emit(tr("Something went wrong again: {error}", error=summary))

    def _ask(self, summary: str) -> None:
        text = tr("Something went wrong in Hopfield Lab. Your work is still here, and can be saved.")
        where = tr("The details are in {path}", path=self.log) if self._logged else ""
        answers = {"save": tr("Save my work"), "go on": tr("Continue")}
        if ask(window_of(self._workspace), text, answers, f"{summary}\n\n{where}") == "save":
            self._save()


def _make_room(log: Path) -> None:
    log.parent.mkdir(parents=True, exist_ok=True)
    if log.exists() and log.stat().st_size > _LOG_BYTES:
        log.replace(log.with_suffix(".old.log"))
