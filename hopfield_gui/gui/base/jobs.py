"""Slow work off the window's thread. A new piece of work cancels the old, whose result is dropped."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, QTimer, Signal

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.progress import Cancelled, Progress

T = TypeVar("T")

# Work this quick is delivered before `start` returns, so that the window never flickers through "busy".
_PATIENCE_SECONDS = 0.025
_POLL_MILLISECONDS = 15


@dataclass
class _Task:
    """It touches nothing of Qt's on its thread; the window's thread polls it."""

    work: Callable[[Progress], Any]
    finished: threading.Event = field(default_factory=threading.Event)
    cancelled: bool = False
    share: float = 0.0
    result: Any = None
    error: Exception | None = None

    def report(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share

    def run(self, turn: threading.Lock) -> None:
        try:
            with turn:
                self.report(0)
                self.result = self.work(self.report)
        except Exception as error:
            self.error = error
        self.finished.set()


class Job(QObject):
    changed = Signal()
    """Sent while it is busy, many times a second, and once when it stops."""
    cancelled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._tasks: list[_Task] = []  # at most one
        self._turn = threading.Lock()
        self._deliver: tuple[Callable[[Any], object], Callable[[InputError], object]] | None = None
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        tasks = self._tasks
        self.destroyed.connect(lambda: _abandon(tasks))

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    @property
    def share(self) -> float:
        return self._tasks[0].share if self._tasks else 0.0

    def start(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[InputError], object],
    ) -> None:
        """`work` runs on another thread, so it uses only frozen values. The others run on this one."""
        _abandon(self._tasks)
        task = _Task(work)
        self._tasks.append(task)
        self._deliver = done, failed
        self._timer.start()
        threading.Thread(target=task.run, args=[self._turn], daemon=True).start()
        task.finished.wait(_PATIENCE_SECONDS)
        self._poll()

    def wait(self) -> None:
        """Until the work is delivered. The window goes on painting, but takes no input."""
        loop = QEventLoop()
        self.changed.connect(loop.quit)
        while self.busy:
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def cancel(self) -> None:
        if self.busy:
            self.drop()
            self.cancelled.emit()

    def drop(self) -> None:
        """Stop without a word, because the work is out of date."""
        _abandon(self._tasks)
        self._deliver = None
        self._timer.stop()
        self.changed.emit()

    def _poll(self) -> None:
        task = self._tasks[0]
        if not task.finished.is_set():
            self.changed.emit()
            return
        assert self._deliver
        done, failed = self._deliver
        self.drop()
        if task.error is None:
            done(task.result)
        elif isinstance(task.error, InputError):
            failed(task.error)
        else:
            raise task.error


def _abandon(tasks: list[_Task]) -> None:
    while tasks:
        tasks.pop().cancelled = True
