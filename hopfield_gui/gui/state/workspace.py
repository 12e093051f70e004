"""All the state of one window. It outlives the widgets, which are made anew when the language changes."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QSettings, Signal

from hopfield_gui.document.document import Document
from hopfield_gui.gui.base.playback import Playback
from hopfield_gui.gui.state.simulation import Simulation
from hopfield_gui.gui.state.store import Store

T = TypeVar("T")


class Workspace(QObject):
    """Widgets connect its signals to their methods, never to lambdas: Qt drops those with the widget."""

    notice = Signal(str)
    """A passing remark for the status bar."""
    page_changed = Signal()
    side_changed = Signal()

    def __init__(self, document: Document, settings: QSettings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = settings
        self.page = "recall"
        self.side: str | None = None
        """What stands beside the page: a "lesson", or the "editor" of one."""
        self.lesson_loan: str | None = None
        """The store's loan while it is a lesson's, whose own panel leads back to the user's work."""
        self.store = Store(document, self)
        self.simulation = Simulation(self.store, self)
        self.playback = Playback(self)
        self._parts: dict[object, Any] = {}
        self._play_when_ready = False
        self.simulation.changed.connect(self._load_trace)
        self._load_trace()

    def part(self, make: Callable[["Workspace"], T]) -> T:
        """The one instance of a page's own state, made on first use."""
        if make not in self._parts:
            self._parts[make] = make(self)
        return self._parts[make]

    def show_page(self, key: str) -> None:
        if key != self.page:
            self.page = key
            self.playback.pause()
            self.page_changed.emit()

    def show_side(self, side: str | None) -> None:
        if side != self.side:
            self.side = side
            self.side_changed.emit()

    def play(self) -> None:
        """Start the recall now, or as soon as it is worked out."""
        simulation = self.simulation
        if simulation.run is None and not simulation.job.busy:
            simulation.restart()  # it was cancelled
        self._play_when_ready = simulation.job.busy
        self.playback.play()

    def _load_trace(self) -> None:
        run = self.simulation.run
        self.playback.load(run.trace if run else None)
        if self._play_when_ready and not self.simulation.job.busy:
            self._play_when_ready = False
            self.playback.play()
