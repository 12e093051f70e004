"""How much noise each stored glyph survives, worked out once the user pauses."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from hopfield_gui.analysis.study import Trained
from hopfield_gui.analysis.survival import Survival, noise_survival
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.networks.setup import Setup

_PAUSE_MILLISECONDS = 250


class SurvivalState(QObject):
    """`results` has one for each stored glyph, or none. Before the trial they tell only of stability."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.results: list[Survival] = []
        self.job = Job(self)
        self._simulation = workspace.simulation
        self._asked: tuple[Trained | None, Setup] | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._try)
        self._simulation.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        trained = self._simulation.trained
        if (asked := (trained, self._simulation.setup)) != self._asked:
            self._asked = asked
            self.job.drop()
            self._pause.start()
            self._take(list(map(Survival, trained.flip_counts[: trained.glyph_count])) if trained else [])

    def _try(self) -> None:
        if trained := self._simulation.trained:
            self.job.start(
                partial(noise_survival, trained, self._simulation.setup), self._take, lambda _: None
            )

    def _take(self, results: list[Survival]) -> None:
        self.results = results
        self.changed.emit()
