"""What the user is pointing at on the Recall page. It is no part of the document."""

from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Signal

from hopfield_gui.analysis.filmstrip import Interval
from hopfield_gui.analysis.votes import neuron_to_watch
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.kinds import INK, kind_of
from hopfield_gui.gui.pages.recall.pixel_neurons import pixel_text
from hopfield_gui.gui.state.workspace import Workspace

TABS = ("weights", "neuron", "stability", "compare")
WEIGHT_VIEWS = ("weights", "learning", "histogram")
STABILITY_VIEWS = ("stability", "overlaps", "distances")


@dataclass
class RecallView:
    """Each project has its own."""

    view: str = TABS[0]
    glyph: int = 0
    """A place in the Memory panel."""
    compared: tuple[str, ...] = ("projection", "hebb", "storkey", "dense")
    pinned: int | None = None
    test_cues: bool = False
    """Their table stands in place of the explanations."""
    neuron_view: str = "wires"
    """Or "products"."""
    chart: str = "energy"
    """Or "overlaps" or "filmstrip"."""
    interval: Interval = field(default_factory=Interval)


class RecallViewState(QObject):
    neuron_changed = Signal()
    glyph_changed = Signal()
    view_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._store, self._notice = workspace.store, workspace.notice
        self._playback = workspace.playback
        self._hovered: int | None = None
        for signal in (self.view_changed, self.glyph_changed):
            self._store.switched.connect(signal)

    @property
    def kept(self) -> RecallView:
        return self._store.project.part(RecallView)

    @property
    def view(self) -> str:
        return self.kept.view if self.kept.view in (*TABS, *WEIGHT_VIEWS, *STABILITY_VIEWS) else TABS[0]

    @property
    def neuron(self) -> int | None:
        """The one under the pointer, or being updated, or last clicked, or about to be updated."""
        trace = self._playback.trace
        if trace is None:
            return None
        upcoming = neuron_to_watch(trace, self._playback.step)
        wanted = (self._hovered, self._playback.active_neuron, self.kept.pinned, upcoming)
        return next(neuron for neuron in wanted if neuron is not None and neuron < trace.cue.size)

    def hover(self, neuron: int | None) -> None:
        self._hovered = neuron
        self.neuron_changed.emit()

    def explain_pixel(self, state: Pixels | None, neuron: int | None) -> None:
        """Where a pixel is several neurons, say which."""
        if state is not None and neuron is not None and kind_of(state) is not INK:
            self._notice.emit(pixel_text(state, neuron))

    def pin(self, neuron: int | None) -> None:
        self.kept.pinned = neuron
        self.neuron_changed.emit()

    def select_glyph(self, index: int) -> None:
        self.kept.glyph = index
        self.glyph_changed.emit()

    def show_test_cues(self, shown: bool) -> None:
        self.kept.test_cues = shown
        self.view_changed.emit()

    def show_view(self, view: str) -> None:
        """One of the `TABS`, the `WEIGHT_VIEWS` or the `STABILITY_VIEWS`. Anything else shows the first."""
        self.kept.view, self.kept.test_cues = view, False
        self.view_changed.emit()
