"""The network's state at the step being played."""

from functools import partial

from PySide6.QtCore import Qt

from hopfield_gui.core.kinds import INK, SOUND
from hopfield_gui.core.language import tr
from hopfield_gui.document.pairs import swap_layers
from hopfield_gui.gui.charts.timeline import last_eventful_step
from hopfield_gui.gui.files.cue_and_result import CueAndResult
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.recall.beta_slider import BetaSlider
from hopfield_gui.gui.pages.recall.network_picker import set_option
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, add_choices, button, tool
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.pixel_view import PixelView
from hopfield_gui.gui.widgets.text import Line
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.continuous import AttentionTrace
from hopfield_gui.networks.options import UPDATE
from hopfield_gui.networks.trace import Trace


class NetworkPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Network"))
        self._workspace, self._playback = workspace, workspace.playback
        view_state = self._view_state = workspace.part(RecallViewState)
        self.view = PixelView(tr("The network's state"))
        self.view.hovered.connect(view_state.hover)
        self.view.hovered.connect(self._explain)
        self.view.picked.connect(view_state.pin)
        self.partner_view = PixelView(tr("The other layer"))
        self.position = Line(role="muted")
        self.position.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.menu.addSeparator()
        updates = {value: f"{tr(UPDATE.title)}: {tr(title)}" for value, title in UPDATE.choices.items()}
        self._updates = add_choices(self.menu, updates, "", partial(set_option, workspace, UPDATE.name))
        self.swap_button = button(
            tr("Swap the layers"),
            self._swap,
            tr("Recall the other way: from the partners to the glyphs"),
            "swap",
        )
        self.swap_button.setProperty("role", "slim")
        self.beta = BetaSlider(workspace)
        self.listen_button = button(
            tr("Listen"), self._listen, tr("Play the result in the system's player"), "listen"
        )
        self.save_button = tool(action(self, tr("Save the result"), self._save, icon="save"))
        self._sound = boxed(row((self.listen_button, 1), self.save_button))
        self.footer = boxed(
            column(self._sound, STRETCH, self.position, STRETCH, self.beta, self.swap_button, spacing=0)
        )
        picture = boxed(row((self.view, 3), (self.partner_view, 2)))
        self.set_body(column((picture, 1), self.footer), picture)
        self.remarks = [self.position]
        workspace.simulation.changed.connect(self._show_run)
        self._playback.moved.connect(self._show_step)
        self._show_run()

    def _show_run(self) -> None:
        simulation = self._workspace.simulation
        run, setup = simulation.run, simulation.setup
        self.title.setText(tr("Network: {name}", name=tr(setup.network.title)))
        self.title.short = tr(setup.network.title)
        self.about = self._about_text()
        for value, item in self._updates.items():
            item.setVisible(UPDATE.name in setup.values)
            item.setChecked(value == setup.values.get(UPDATE.name))
        self.swap_button.setVisible(setup.network.takes_partners)
        self.swap_button.setEnabled(run is not None)
        self.partner_view.setVisible(setup.network.takes_partners)
        self._sound.setVisible(self._workspace.store.document.kind is SOUND)
        self._sound.setEnabled(run is not None)
        self._show_step()

    def _about_text(self) -> str:
        if self._workspace.simulation.setup.network.name == "continuous":
            return tr(
                "The state moves towards an average of the stored patterns, each weighted by its share of "
                "attention. The higher β is, the more of the attention goes to the most similar one."
            )
        if self._workspace.store.document.kind is not INK:
            return tr(
                "Each pixel or sample is several neurons; point at one to see them. In its turn a neuron "
                "adds up the weighted votes of the others and follows them, until none wants to change."
            )
        return tr(
            "Each square is a neuron, and a dark one is on. In its turn a neuron adds up the weighted votes "
            "of the others and follows them, until none wants to change."
        )

    def _show_step(self) -> None:
        playback = self._playback
        trace, step = playback.trace, playback.step
        if trace is None and self._workspace.awaits_result:
            self.position.setText(tr("Working…"))  # The last result stays, or a drag would flicker.
            self.position.short = ""
            return
        if trace is None:
            document = self._workspace.store.document
            self.view.show_pixels(document.damaged_cue(), unknown=document.cue.lost())
            self.partner_view.show_pixels(None)
            self.position.clear()
            return
        state, *others = trace.layers_at(step)
        unknown = ~trace.known if playback.unfilled and trace.known is not None else None
        fading = playback.playing and step > 0
        # In the continuous network every pixel moves at every step, so flashes would only tint the picture.
        smooth = isinstance(trace, AttentionTrace) and step > 0
        self.view.show_pixels(
            state,
            playback.active_neuron,
            None if smooth else playback.recent_flips(),
            fading=fading,
            unknown=unknown,
            values=trace.value_at(step) if smooth else None,
        )
        if playback.filling and trace.known is not None and trace.memory.kind is not INK:
            self.view.show_pixels(state)
            self.view.cover = ~trace.known, playback.filling
        self.partner_view.show_pixels(others[0] if others else None)
        text, self.position.short = self._position(trace, step)
        self.position.setText(text)

    def _position(self, trace: Trace, step: int) -> tuple[str, str]:
        """In full, and in short."""
        if self._playback.unfilled:
            return tr("The unknown pixels are filled in first"), tr("Before step 0")
        if step == 0 and trace.filled:
            return tr("Step 0: filled in from the known pixels"), tr("Step 0: filled in")
        if step == 0:
            return tr("It starts from the cue"), tr("Cue")
        parts = brief = trace.position_text(step)
        # The charts leave out the sweep that only confirms the result, so its steps would match nothing.
        if step == trace.steps and not trace.failure and 0 < (end := last_eventful_step(trace)) < step:
            counted, stable = tr("step {step}", step=step), tr("stable by step {step}", step=end)
            parts, brief = [stable if part == counted else part for part in parts], trace.position_text(end)
        return " · ".join(parts), " · ".join(brief[-2:])

    def _explain(self, neuron: int | None) -> None:
        self._view_state.explain_pixel(self.view.pixels, neuron)

    def _listen(self) -> None:
        """What is heard is what is seen."""
        if run := self._workspace.simulation.run:
            self._playback.to_end()
            self._workspace.part(CueAndResult).play_result(run)

    def _save(self) -> None:
        if run := self._workspace.simulation.run:
            self._workspace.part(CueAndResult).save_result(run)

    def _swap(self) -> None:
        store, trained = self._workspace.store, self._workspace.simulation.trained
        if trained and isinstance(trained.memory, BidirectionalMemory):
            store.edit(tr("Swap the layers"), swap_layers(store.document, trained.memory.partners))
