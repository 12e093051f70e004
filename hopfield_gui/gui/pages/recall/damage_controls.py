"""A slider for each damage that the cue's kind can have, and the choice of a part to hide."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from hopfield_gui.core.kinds import INK, KINDS, SOUND
from hopfield_gui.core.kinds.base import NOISE
from hopfield_gui.core.language import tr
from hopfield_gui.core.noise import Part, flip_count
from hopfield_gui.core.parameters import Number
from hopfield_gui.document import edits
from hopfield_gui.gui.state.store import Store
from hopfield_gui.gui.widgets.controls import NumberBox, Picker, show_value, slider
from hopfield_gui.gui.widgets.layouts import GAP
from hopfield_gui.gui.widgets.text import label

_COVERED = " covered"


class DamageSliders(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        damages = {damage.name: damage for kind in KINDS.values() for damage in kind.damages}
        self._titles = {name: label(tr(damage.title)) for name, damage in damages.items()}
        self.sliders, self.boxes = {}, {}
        self.flipped = label(role="muted")
        self.flipped.setToolTip(tr("How many pixels the noise flips"))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(GAP)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(1, 1)
        for place, (name, damage) in enumerate(damages.items()):
            title, most, change = tr(damage.title), round(100 * damage.high), partial(self._set, damage)
            self.sliders[name] = slider(title, 0, most, change)
            self.boxes[name] = NumberBox(title, 0, most, change)
            self.boxes[name].setSuffix("%")
            for across, control in enumerate(self._row(name)):
                control.setToolTip(tr(damage.help))
                grid.addWidget(control, place, across)
        grid.addWidget(self.flipped, 0, 3)
        store.changed.connect(self._refresh)
        self._refresh()

    def _row(self, name: str) -> tuple[QWidget, ...]:
        return self._titles[name], self.sliders[name], self.boxes[name]

    def _refresh(self) -> None:
        cue = self._store.document.cue
        for name, amount in cue.amounts.items():
            show_value(self.sliders[name], round(100 * amount))
            self.boxes[name].show_value(round(100 * amount))
            for control in self._row(name):
                control.setVisible(any(damage.name == name for damage in cue.kind.damages))
        self.flipped.setVisible(cue.kind is INK)
        self.flipped.setText(tr("= {count} px", count=flip_count(cue.amounts[NOISE.name], cue.drawing.size)))
        widest = tr("= {count} px", count="8" * len(str(cue.drawing.size)))
        self.flipped.setMinimumWidth(self.flipped.fontMetrics().horizontalAdvance(widest))

    def _set(self, damage: Number, percent: float) -> None:
        damaged = edits.with_cue(self._store.document, **{damage.name: percent / 100})
        self._store.edit(tr(damage.title), damaged, run=True)


class PartPicker(Picker):
    def __init__(self, store: Store) -> None:
        super().__init__(tr("Hidden part"), {}, self._hide)
        self._store = store
        self._for_sound: bool | None = None
        self.setSizeAdjustPolicy(Picker.SizeAdjustPolicy.AdjustToContents)
        self.setToolTip(
            tr(
                "The network is told which pixels are hidden, and fills them in. Scrambled ones it takes "
                "for real."
            )
        )
        store.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        cue = self._store.document.cue
        if self._for_sound != (cue.kind is SOUND):
            self._for_sound = cue.kind is SOUND
            self.clear()
            for part, title in (_cuts() if self._for_sound else _parts()).items():
                self.addItem(title, str(part))
            if not self._for_sound:
                self.insertSeparator(len(Part))
            self.setMaxVisibleItems(self.count())
        self.show_value(cue.hidden + _COVERED * (cue.covered and cue.hidden != Part.NONE))

    def _hide(self, part: str) -> None:
        hiding = {"hidden": Part(part.removesuffix(_COVERED)), "covered": part.endswith(_COVERED)}
        self._store.edit(tr("Hidden part"), edits.with_cue(self._store.document, **hiding))


def _cuts() -> dict[str, str]:
    return {
        Part.NONE: tr("Cut nothing"),
        Part.LEFT: tr("Cut the start"),
        Part.MIDDLE: tr("Cut the middle"),
        Part.RIGHT: tr("Cut the end"),
    }


def _parts() -> dict[str, str]:
    return {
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
