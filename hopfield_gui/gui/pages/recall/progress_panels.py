"""The two panels that follow the playback: the energy, and the similarity to each glyph."""

from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.charts.similarity_bars import SimilarityBars
from hopfield_gui.gui.charts.timeline import Timeline
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.state.workspace import Workspace


class EnergyPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Energy"))
        self._simulation, self._playback = workspace.simulation, workspace.playback
        self.timeline = Timeline(self._playback)
        self.set_body(self.timeline)
        self._playback.moved.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        run = self._simulation.run
        if run is None:
            self.title.setText(tr("Energy"))
            return
        self.timeline.show_glyphs(run.trained.labels, run.trained.levels)
        self.timeline.show_temperatures_from(run.setup.values.get("temperature", 0))
        title, values, _ = run.trace.curves
        self.title.setText(tr(title, value=number_text(values[self._playback.step, 0], 5)))


class SimilarityPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Similarity to each glyph"))
        self._simulation = workspace.simulation
        self.bars = SimilarityBars(workspace.playback)
        self.set_body(self.bars)
        self._simulation.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        run = self._simulation.run
        self.title.setText(tr(run.trace.matches_at(0).title) if run else self.accessibleName())
        self.bars.show_labels(run.trained.labels if run else ())
