"""The network's state at the step being played."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt

from hopfield_gui.core.language import tr
from hopfield_gui.document.pairs import swap_layers
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.recall.false_memory_menu import FalseMemoryMenu
from hopfield_gui.gui.pages.recall.network_picker import set_option
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import Picker, button, check_box
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.picture_strip import PictureStrip
from hopfield_gui.gui.widgets.pixel_view import PixelView
from hopfield_gui.gui.widgets.text import Line
from hopfield_gui.networks.bam import BidirectionalMemory
from hopfield_gui.networks.options import UPDATE
from hopfield_gui.networks.trace import Trace
from hopfield_gui.ocr.handwriting.mosaic import CAPTION, MIDDLE


class NetworkPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Network"))
        self._workspace, self._playback = workspace, workspace.playback
        view_state = workspace.part(RecallViewState)
        self.view = PixelView(tr("The network's state"))
        self.view.hovered.connect(view_state.hover)
        self.view.picked.connect(view_state.pin)
        self.partner_view = PixelView(tr("The other layer"))
        self.stages = PictureStrip(tr("How the drawing was fitted"))
        self.position = Line(role="muted")
        self.position.setAlignment(Qt.AlignmentFlag.AlignCenter)
        updates = {value: tr(title) for value, title in UPDATE.choices.items()}
        self.update_picker = Picker(tr(UPDATE.title), updates, partial(set_option, workspace, UPDATE.name))
        self.update_picker.setToolTip(tr(UPDATE.help))
        self.swap_button = button(
            tr("Swap the layers"),
            self._swap,
            tr("Recall the other way: from the partners to the glyphs"),
            "swap",
        )
        self.fit_box = check_box(
            tr("Fit the drawing"), self._set_fitting, tr("Correct its position, size, stroke and slant first")
        )
        self.false_memories = FalseMemoryMenu(workspace, self)
        self._show_button = button(
            tr("Show"), self.false_memories, tr("Find a cue that ends in a false memory")
        )
        settings = row(self.update_picker, self.swap_button, STRETCH, self.fit_box, self._show_button)
        self.footer = boxed(column(STRETCH, self.position, STRETCH, settings, spacing=0))
        picture = boxed(column(self.stages, (row((self.view, 3), (self.partner_view, 2)), 1), spacing=2))
        self.set_body(column((picture, 1), self.footer), picture)
        workspace.simulation.changed.connect(self._show_run)
        self._playback.moved.connect(self._show_step)
        self._show_run()

    def _show_run(self) -> None:
        simulation = self._workspace.simulation
        run, setup = simulation.run, simulation.setup
        self.title.setText(tr("Network: {name}", name=tr(setup.network.title)))
        self.title.short = tr(setup.network.title)
        self.update_picker.setVisible(UPDATE.name in setup.values)
        self.update_picker.show_value(setup.values.get(UPDATE.name, UPDATE.default))
        self.swap_button.setVisible(setup.network.takes_partners)
        self.swap_button.setEnabled(run is not None)
        self.partner_view.setVisible(setup.network.takes_partners)
        freehand, fitted = (run.freehand, run.fitted) if run else (False, None)
        self.fit_box.setVisible(freehand)
        self.fit_box.setChecked(self._workspace.store.document.fit_drawings)
        self._show_button.setVisible(not freehand)
        self._show_button.setEnabled(run is not None)
        stages = fitted.cue.fitting.stages[1:] if fitted else ()
        self.stages.show_pictures([(tr(stage.name), stage.picture) for stage in stages])
        self.stages.setVisible(bool(stages))
        self.view.subject = MIDDLE if fitted else None
        self.view.setToolTip(tr(CAPTION) if fitted else "")
        self._show_step()

    def _show_step(self) -> None:
        playback = self._playback
        trace, step = playback.trace, playback.step
        if trace is None:
            self.view.show_pixels(self._workspace.store.document.damaged_cue())
            self.partner_view.show_pixels(None)
            self.position.clear()
            return
        state, *others = trace.layers_at(step)
        self.view.show_pixels(state, playback.active_neuron, playback.recent_flips(), fading=playback.playing)
        self.partner_view.show_pixels(others[0] if others else None)
        text, self.position.short = self._position(trace, step)
        self.position.setText(text)

    def _position(self, trace: Trace, step: int) -> tuple[str, str]:
        """In full, and in short."""
        if self.stages.pictures and not self._playback.playing and step in (0, trace.steps):
            return tr("The fitted drawing, and its edges around it"), tr("The drawing and its edges")
        if step == 0:
            return tr("It starts from the cue"), ""
        parts = trace.position_text(step)
        return " · ".join(parts), " · ".join(parts[-2:])

    def _swap(self) -> None:
        store, shelf = self._workspace.store, self._workspace.simulation.shelf
        if shelf and isinstance(shelf.memory, BidirectionalMemory):
            store.edit(tr("Swap the layers"), swap_layers(store.document, shelf.memory.partners))

    def _set_fitting(self, fit: bool) -> None:
        store = self._workspace.store
        store.edit(tr("Fit the drawing"), replace(store.document, fit_drawings=fit))
