"""What the user is pointing at on the Recall page. It is no part of the document."""

from PySide6.QtCore import QObject, Signal

from hopfield_gui.gui.state.workspace import Workspace

TABS = ("weights", "neuron", "stability", "compare")
STABILITY_VIEWS = ("stability", "overlaps", "distances")


class RecallViewState(QObject):
    neuron_changed = Signal()
    glyph_changed = Signal()
    view_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.view = "weights"
        self.glyph = 0
        """A place on the shelf."""
        self.compared = ["projection", "hebb", "storkey", "dense"]
        self._playback = workspace.playback
        self._hovered: int | None = None
        self._pinned: int | None = None

    @property
    def neuron(self) -> int | None:
        """The one under the pointer, or being updated, or last clicked, or about to be updated."""
        trace = self._playback.trace
        if trace is None:
            return None
        upcoming = trace.neuron_at(min(self._playback.step + 1, trace.steps)) or 0
        wanted = (self._hovered, self._playback.active_neuron, self._pinned, upcoming)
        return next(neuron for neuron in wanted if neuron is not None and neuron < trace.cue.size)

    def hover(self, neuron: int | None) -> None:
        self._hovered = neuron
        self.neuron_changed.emit()

    def pin(self, neuron: int | None) -> None:
        self._pinned = neuron
        self.neuron_changed.emit()

    def select_glyph(self, index: int) -> None:
        self.glyph = index
        self.glyph_changed.emit()

    def show_view(self, view: str) -> None:
        """One of the `TABS` or the `STABILITY_VIEWS`. Anything else shows the first."""
        self.view = view if view in (*TABS, *STABILITY_VIEWS) else TABS[0]
        self.view_changed.emit()
