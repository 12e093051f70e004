"""A copy of the unsaved work, kept up to date, and the copies that ended windows have left behind.

Each window has a file of its own and holds its lock. A copy whose lock can be taken has no window.
"""

import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer

from hopfield_gui.core.atomic import write_atomically
from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.language import tr
from hopfield_gui.document.project_file import RECOVERY, UnsavedWork
from hopfield_gui.gui.files.places import own_folder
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
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._store = workspace, workspace.store
        self._folder = own_folder(workspace) / "recovery"
        self._copy = Copy.at(self._folder / f"{secrets.token_hex(8)}{_SUFFIX}")
        self._wanted: UnsavedWork | None = None
        self._warned = False
        # One thread, so that a write cannot overtake the deletion that follows it.
        self._writer = ThreadPoolExecutor(1, "recovery")
        self._writing: Future[None] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MILLISECONDS)
        self._timer.timeout.connect(self._update)
        self._store.changed.connect(self._schedule)
        self._store.file_changed.connect(self._schedule)

    def claim_abandoned(self) -> Copy | None:
        """The newest copy that no window holds. It stays locked, so that only one window offers it."""
        with suppress(OSError):
            for path in sorted(self._folder.glob(f"*{_SUFFIX}"), key=lambda path: -path.stat().st_mtime):
                if (copy := Copy.at(path)).claim():
                    return copy
        return None

    def adopt(self, copy: Copy) -> None:
        """Go on with a restored copy as this window's own, so that the work is never without one."""
        self._writer.submit(self._copy.delete)
        self._copy = copy
        self._wanted = self._unsaved()

    def flush(self) -> None:
        """Bring the copy up to date before returning."""
        for _ in range(2):
            if self._writing:
                self._writing.exception()
            self._update()

    def finish(self) -> None:
        """The window is closing, and the user has saved the work or given it up."""
        self._timer.stop()
        self._wanted = self._writing = None
        self._writer.submit(self._copy.delete).result()

    def _schedule(self) -> None:
        if not self._timer.isActive():  # or steady drawing would put the copy off for ever
            self._timer.start()

    def _unsaved(self) -> UnsavedWork | None:
        store = self._store
        path = str(store.path) if store.path else None
        return UnsavedWork(store.own_document, path) if store.modified else None

    def _update(self) -> None:
        if self._writing:
            if not self._writing.done():
                self._timer.start()
                return
            written, self._writing = self._writing, None
            try:
                written.result()
                self._warned = False
            except InputError as error:
                self._warn(error)
        if (work := self._unsaved()) != self._wanted:
            self._wanted = work
            self._writing = self._writer.submit(_keep, self._copy, work)
            self._timer.start()

    def _warn(self, error: InputError) -> None:
        if not self._warned:
            self._warned = True
            self._workspace.notice.emit(
                tr("No recovery copy can be kept, so save your work often. {cause}", cause=error.cause)
            )


def _keep(copy: Copy, work: UnsavedWork | None) -> None:
    if work is None:
        copy.delete()
        return
    with about_file(copy.path):
        copy.path.parent.mkdir(parents=True, exist_ok=True)
        if not copy.lock.isLocked():
            copy.lock.tryLock(0)
        write_atomically(copy.path, RECOVERY.encode(work))
