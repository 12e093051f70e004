"""The cue: the canvas, the damage done to it, and the seed."""

from collections.abc import Sequence

from PySide6.QtGui import QAction

from hopfield_gui.core.glyphs import size_text
from hopfield_gui.core.language import tr
from hopfield_gui.core.noise import Part, flip_count
from hopfield_gui.document import edits
from hopfield_gui.gui.pages.common.drawing_pad import DrawingPad
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.common.seed_control import SeedControl
from hopfield_gui.gui.pages.recall.grid_dialog import GridDialog
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets import controls
from hopfield_gui.gui.widgets.controls import NumberBox, Picker, action, button
from hopfield_gui.gui.widgets.dialogs import run_dialog
from hopfield_gui.gui.widgets.layouts import boxed, column, row
from hopfield_gui.gui.widgets.text import label

_COVERED = " covered"


class CuePanel(Panel):
    def __init__(self, workspace: Workspace, history: Sequence[QAction]) -> None:
        super().__init__(tr("Cue: draw here"))
        self.title.short = self.figure_title = tr("Cue")
        self._store = workspace.store
        self.pad = DrawingPad(tr("Cue"), self._store, history, with_unknown=True)
        self.about = tr(
            "The cue is where the network starts: each pixel sets one neuron on or off. Damage a stored "
            "glyph, or draw on it, and see whether it comes back."
        )
        self.pad.editor.hovered.connect(workspace.part(RecallViewState).hover)
        # Clearing is the first thing that a newcomer needs, so it gets a word, not an icon.
        self.pad.clear_button.hide()
        self.clear_button = button(
            tr("Clear"), self.pad.clear_action.trigger, self.pad.clear_action.toolTip()
        )
        resize = action(self, tr("Resize the grid…"), self._resize_grid, "Ctrl+G")
        self.grid_button = button("", resize.trigger, resize.toolTip())
        self.add_to_header(self.grid_button, self.clear_button)
        self.noise_slider = controls.slider(tr("Noise"), 0, 100, self._set_noise)
        self.noise_box = NumberBox(tr("Noise"), 0, 100, self._set_noise)
        self.noise_box.setSuffix("%")
        self.flipped = label(role="muted")
        self.flipped.setToolTip(tr("How many pixels the noise flips"))
        parts: dict[str, str] = {
            Part.NONE: tr("Hide nothing"),
            Part.TOP: tr("Hide the top"),
            Part.BOTTOM: tr("Hide the bottom"),
            Part.LEFT: tr("Hide the left"),
            Part.RIGHT: tr("Hide the right"),
            Part.MIDDLE: tr("Hide the middle"),
            Part.TOP + _COVERED: tr("Scramble the top"),
            Part.BOTTOM + _COVERED: tr("Scramble the bottom"),
            Part.LEFT + _COVERED: tr("Scramble the left"),
            Part.RIGHT + _COVERED: tr("Scramble the right"),
            Part.MIDDLE + _COVERED: tr("Scramble the middle"),
        }
        self.part = Picker(tr("Hidden part"), parts, self._hide)
        self.part.insertSeparator(len(Part))
        self.part.setMaxVisibleItems(self.part.count())
        self.part.setToolTip(
            tr(
                "The network is told which pixels are hidden, and fills them in. Scrambled ones it takes "
                "for real."
            )
        )
        self.seed = SeedControl(self._store)
        self.footer = boxed(
            column(
                row(label(tr("Noise")), (self.noise_slider, 1), self.noise_box, self.flipped),
                row((self.part, 1), self.seed),
                spacing=4,
            )
        )
        self.set_body(column((self.pad, 1), self.footer), self.pad.editor)
        self._store.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        document = self._store.document
        size, percent = document.cue.drawing.size, round(100 * document.cue.noise)
        controls.show_value(self.noise_slider, percent)
        self.noise_box.show_value(percent)
        self.flipped.setText(tr("= {count} px", count=flip_count(document.cue.noise, size)))
        widest = tr("= {count} px", count="8" * len(str(size)))
        self.flipped.setMinimumWidth(self.flipped.fontMetrics().horizontalAdvance(widest))
        cue = document.cue
        self.part.show_value(cue.hidden + _COVERED * (cue.covered and cue.hidden != Part.NONE))
        self.grid_button.setText(size_text(document.shape))

    def _set_noise(self, percent: float) -> None:
        self._store.edit(tr("Noise"), edits.with_cue(self._store.document, noise=percent / 100), run=True)

    def _hide(self, part: str) -> None:
        hiding = {"hidden": Part(part.removesuffix(_COVERED)), "covered": part.endswith(_COVERED)}
        self._store.edit(tr("Hidden part"), edits.with_cue(self._store.document, **hiding))

    def _resize_grid(self) -> None:
        dialog = GridDialog(self, self._store.document)
        if run_dialog(dialog):
            self._store.edit(tr("Resize the grid"), dialog.resized(self._store.document))
