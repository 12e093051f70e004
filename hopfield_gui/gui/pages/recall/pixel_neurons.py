"""The neurons that code one pixel of a photograph, or one sample of a clip."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.kinds import SOUND, kind_of
from hopfield_gui.core.kinds.base import Neuron
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.widgets.controls import Picker
from hopfield_gui.gui.widgets.layouts import row
from hopfield_gui.gui.widgets.text import Line


def neurons_beside(state: Pixels, neuron: int) -> list[Neuron]:
    """All those of this neuron's pixel."""
    kind = kind_of(state)
    return kind.neurons_at(state, kind.cell_of(neuron, (state.shape[0], state.shape[1])))


def code_text(state: Pixels, neuron: int) -> str:
    """Each channel's value, and the neurons that give it: Red 136 ●●○○."""
    neurons, bits = neurons_beside(state, neuron), kind_of(state).bits
    channels = (neurons[first : first + bits] for first in range(0, len(neurons), bits))
    return "   ".join(
        f"{tr(own[0].channel)} {number_text(own[0].value)} {''.join('○●'[each.on] for each in own)}"
        for own in channels
    )


def pixel_text(state: Pixels, neuron: int) -> str:
    neurons = neurons_beside(state, neuron)
    code = {"first": neurons[0].number + 1, "last": neurons[-1].number + 1, "code": code_text(state, neuron)}
    down, across = divmod(neuron // len(neurons), state.shape[1])
    if kind_of(state) is SOUND:
        return tr("Sample {sample} is neurons {first} to {last}: {code}", sample=across + 1, **code)
    return tr(
        "Row {row}, column {column} is neurons {first} to {last}: {code}",
        row=down + 1,
        column=across + 1,
        **code,
    )


class PixelNeurons(QWidget):
    """It also chooses among them."""

    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._first = 0
        self.code = Line(role="muted")
        self.picker = Picker(tr("Which of its neurons"), {}, self._pick)
        self.setLayout(row(self.picker, (self.code, 1)))
        self.hide()

    def show_neuron(self, state: Pixels, neuron: int) -> None:
        self.setVisible(kind_of(state).depth > 1)
        if self.isHidden():
            return
        neurons = neurons_beside(state, neuron)
        if self.picker.count() != len(neurons):
            self.picker.clear()
            for place, each in enumerate(neurons):
                self.picker.addItem(
                    tr("{channel}, bit {bit}", channel=tr(each.channel), bit=each.bit), str(place)
                )
        self._first = neurons[0].number
        self.picker.show_value(str(neuron - self._first))
        self.code.setText(code_text(state, neuron))
        self.code.short = " ".join(self.code.text().split()[2::3])

    def _pick(self, place: str) -> None:
        self.picked.emit(self._first + int(place))
