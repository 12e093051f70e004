"""Keeps the landscape in step with the recall, for as long as somebody asks for it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.progress import Progress
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.networks.trace import Trace

if TYPE_CHECKING:
    from hopfield_gui.analysis.landscape import Landscape


class LandscapeState(QObject):
    """`land` stays until its successor is ready, so that nothing flickers. It may be out of date."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.land: Landscape | None = None
        self.problem: InputError | None = None
        self.whole = False
        """The view never zooms in."""
        self.picked: tuple[Pixels, Floats] | None = None
        """The last cue that was taken from the map, and its place there."""
        self.job = Job(self)
        self._simulation = workspace.simulation
        self._wanted: Trace | None = None
        self.latest: Landscape | None = None
        """The last map that there was, whose layout the next one keeps."""

    @property
    def current(self) -> bool:
        run = self._simulation.run
        return self.land is not None and run is not None and self.land.trace is run.trace

    def catch_up(self) -> None:
        run = self._simulation.run
        if run is None:
            if not self._simulation.job.busy:
                self.rest()
                self.land = self.problem = None
            return
        trace = run.trace
        # Work on the same network is left to finish, or a dragged slider would keep any map from coming.
        if trace is self._wanted or (self.job.busy and self._wanted and self._wanted.memory is trace.memory):
            return
        self._wanted = trace
        near = self.picked[1] if self.picked and self.picked[0].tobytes() == trace.cue.tobytes() else None
        self.job.start(partial(_work, trace, self.latest, near), self._show, self._fail)

    def rest(self) -> None:
        if self.job.busy or self._simulation.run is None:
            self.job.drop()
            self._wanted = None

    def _show(self, land: "Landscape") -> None:
        self.land = self.latest = land
        self.problem = None
        self.changed.emit()

    def _fail(self, problem: InputError) -> None:
        self.land, self.problem = None, problem
        self.changed.emit()


def _work(trace: Trace, previous: "Landscape | None", near: Floats | None, progress: Progress) -> "Landscape":
    from hopfield_gui.analysis.landscape import landscape

    land = landscape(trace.memory, trace, previous=previous, near=near, progress=progress)
    _ = land.ball and land.ball.track
    return land
