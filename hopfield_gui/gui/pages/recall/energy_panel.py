"""The panel that follows the energy as the recall plays."""

from hopfield_gui.core.language import tr
from hopfield_gui.gui.charts.timeline import Timeline, timeline_title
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
        self.timeline.show_run(run)
        self.title.setText(timeline_title(run.trace, self._playback.step) if run else tr("Energy"))
        if run and run.trace.curves.glyphs:
            self.about = tr(
                "This network has no energy, so each curve is one stored glyph's score. "
                "The scores push each other down until only the best is left."
            )
        else:
            self.about = tr(
                "The curve is the network's energy at each step, and the dashed lines are the stored "
                "glyphs' energies. Every agreement with the memory subtracts from the energy, so it is "
                "usually negative, and the lower it is the better the state fits."
            )
