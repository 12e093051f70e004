"""The two panels that follow the playback: the energy, and the similarity to each glyph."""

from hopfield_gui.analysis.wording import number_text
from hopfield_gui.core.language import tr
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
        if run.trace.energies is None:
            self.title.setText(tr("MAXNET: the glyphs' scores compete"))
        else:
            self.title.setText(
                tr("Energy: {value}", value=number_text(run.trace.energies[self._playback.step], 5))
            )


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
        competing = run is not None and run.trace.activations is not None
        self.title.setText(tr("Each glyph's score") if competing else tr("Similarity to each glyph"))
        self.bars.show_labels(run.trained.labels if run else ())
