"""The cue: the canvas, the damage done to it, and the seed."""

from collections.abc import Sequence

from PySide6.QtGui import QAction

from hopfield_gui.core.kinds import INK, SOUND
from hopfield_gui.core.language import tr
from hopfield_gui.gui.files.cue_and_result import CueAndResult
from hopfield_gui.gui.pages.common.drawing_pad import DrawingPad
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.common.seed_control import SeedControl
from hopfield_gui.gui.pages.recall.damage_controls import DamageSliders, PartPicker
from hopfield_gui.gui.pages.recall.grid_dialog import GridDialog
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button, tool
from hopfield_gui.gui.widgets.dialogs import run_dialog
from hopfield_gui.gui.widgets.layouts import boxed, column, row
from hopfield_gui.gui.widgets.popover import Popover


class CuePanel(Panel):
    def __init__(self, workspace: Workspace, history: Sequence[QAction]) -> None:
        super().__init__(tr("Cue: draw here"))
        self.title.short = self.figure_title = tr("Cue")
        self._store = workspace.store
        self.pad = DrawingPad(tr("Cue"), self._store, history, with_unknown=True)
        self._view_state = workspace.part(RecallViewState)
        self.pad.editor.hovered.connect(self._view_state.hover)
        self.pad.editor.hovered.connect(self._explain)
        # Clearing is the first thing that a newcomer needs, so it gets a word, not an icon.
        self.pad.clear_button.hide()
        self.clear_button = button(
            tr("Clear"), self.pad.clear_action.trigger, self.pad.clear_action.toolTip()
        )
        resize = action(self, tr("Resize the grid…"), self._resize_grid, "Ctrl+G")
        self.grid_button = button("", resize.trigger, resize.toolTip())
        for each in (self.grid_button, self.clear_button):
            each.setProperty("role", "slim")
        self.add_to_header(self.grid_button, self.clear_button)
        self.want(self.grid_button, True)
        self.menu.addActions([self.menu.addSeparator(), resize])
        self.damages, self.part = DamageSliders(self._store), PartPicker(self._store)
        self.noise_slider, self.noise_box = self.damages.sliders["noise"], self.damages.boxes["noise"]
        self.flipped = self.damages.flipped
        files = workspace.part(CueAndResult)
        self.listen_button = button(
            tr("Listen"), files.play_cue, tr("Play the cue in the system's player"), "listen"
        )
        self.save_button = tool(action(self, tr("Save the cue"), files.save_cue, icon="save"))
        self._sound = boxed(row((self.listen_button, 1), self.save_button))
        self.seed = SeedControl(self._store)
        self.addAction(self.seed.reseed_button.defaultAction())  # Its key works with the popover closed.
        folded = column(self.part, self.damages.others, self.seed)
        self.more = Popover(self, tr("Hide a part, other damage, and the seed"), folded, text=tr("More"))
        self.part.activated.connect(self.more.close)  # It covers the Recall button, which comes next.
        self.damages.line.addWidget(self.more.button)
        self.damages.refresh()
        self.footer = boxed(column(self._sound, self.damages, spacing=4))
        self.set_body(column((self.pad, 1), self.footer), self.pad.editor)
        self._store.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        document = self._store.document
        if document.kind is INK:
            self.about = tr(
                "The cue is where the network starts: each pixel sets one neuron on or off. Damage a stored "
                "glyph, or draw on it, and see whether it comes back."
            )
        else:
            self.about = tr(
                "The cue is where the network starts: each pixel or sample sets several neurons. Damage a "
                "stored pattern, or scribble on it, and see whether it comes back."
            )
        self._sound.setVisible(document.kind is SOUND)
        self.grid_button.setText(document.kind.size_text(document.shape))
        self.title.setText(tr("Cue: draw here") if document.kind is INK else tr("Cue"))

    def _explain(self, neuron: int | None) -> None:
        self._view_state.explain_pixel(self.pad.editor.pixels, neuron)

    def _resize_grid(self) -> None:
        dialog = GridDialog(self, self._store.document)
        if run_dialog(dialog):
            self._store.edit(tr("Resize the grid"), dialog.resized(self._store.document))
