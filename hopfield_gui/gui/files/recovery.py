"""A copy of the unsaved work, kept up to date, and the copies that ended windows have left behind.

Each window has a file of its own and holds its lock. A copy whose lock can be taken has no window.
"""

import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.gui.files.places import own_folder
from hopfield_gui.gui.files.recovery_file import RECOVERY, unsaved_work
from hopfield_gui.gui.state.open_file import OpenFile
from hopfield_gui.gui.state.workspace import Workspace

_SUFFIX = ".unsaved"
_DELAY_MILLISECONDS = 300


class Copy(NamedTuple):
    path: Path
    lock: QLockFile

    @classmethod
    def at(cls, path: Path) -> "Copy":
        lock = QLockFile(str(path.with_suffix(".lock")))
        lock.setStaleLockTime(0)  # Only the end of its process frees a lock, never its age.
        return cls(path, lock)

    def claim(self) -> bool:
        # A dead window's lock looks alive once its process number is reused or the computer is renamed.
        # Removing it is safe, because the system refuses that while a window really holds it.
        return self.lock.tryLock(0) or (self.lock.removeStaleLockFile() and self.lock.tryLock(0))

    def delete(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.lock.unlock()


class Recovery(QObject):
    problem_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._store = workspace, workspace.store
        self._folder = own_folder(workspace) / "recovery"
        self._copy = Copy.at(self._folder / f"{secrets.token_hex(8)}{_SUFFIX}")
        self._wanted: list[tuple[object, ...]] = []
        self.problem: InputError | None = None
        """Why the work has no copy."""
        # One thread, so that a write cannot overtake the deletion that follows it.
        self._writer = ThreadPoolExecutor(1, "recovery")
        self._writing: Future[None] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MILLISECONDS)
        self._timer.timeout.connect(self._update)
        self._store.files_changed.connect(self._schedule)

    def claim_abandoned(self) -> Copy | None:
        """The newest copy that no window holds. It stays locked, so that only one window offers it."""
        with suppress(OSError):
            for path in sorted(self._folder.glob(f"*{_SUFFIX}"), key=lambda path: -path.stat().st_mtime):
                if (kept := Copy.at(path)).claim():
                    return kept
        return None

    def adopt(self, kept: Copy) -> None:
        """Go on with a restored copy as this window's own, so that the work is never without one."""
        self._writer.submit(self._copy.delete)
        self._copy = kept
        self._wanted = [()]  # so that it is written again, or deleted
        self._schedule()

    def flush(self) -> None:
        """Bring the copy up to date before returning."""
        for _ in range(2):
            if self._writing:
                self._writing.exception()
            self._update()

    def finish(self) -> None:
        """The window is closing, and the user has saved the work or given it up."""
        self._timer.stop()
        self._wanted, self._writing = [], None
        self._writer.submit(self._copy.delete).result()

    def _schedule(self) -> None:
        if not self._timer.isActive():  # or steady drawing would put the copy off for ever
            self._timer.start()

    def _state(self) -> list[tuple[object, ...]]:
        return [(file, file.value, file.path, file.stamp) for file in self._store.unsaved()]

    def _update(self) -> None:
        if self._writing:
            if not self._writing.done():
                self._timer.start()
                return
            written, self._writing = self._writing, None
            try:
                written.result()
                self._set_problem(None)
            except InputError as error:
                self._set_problem(error)
        if (state := self._state()) != self._wanted:
            self._wanted = state
            self._writing = self._writer.submit(_keep, self._copy, list(map(copy, self._store.unsaved())))
            self._timer.start()

    def _set_problem(self, problem: InputError | None) -> None:
        self.problem = problem
        self.problem_changed.emit()


def _keep(kept: Copy, files: list[OpenFile[Any]]) -> None:
    if not files:
        kept.delete()
        return
    with about_file(kept.path):
        kept.path.parent.mkdir(parents=True, exist_ok=True)
        if not kept.lock.isLocked():
            kept.lock.tryLock(0)
        RECOVERY.save(unsaved_work(files), kept.path)
