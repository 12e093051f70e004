"""A form made from declared parameters."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QGridLayout, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.core.parameters import Choice, Number, Options, Parameter
from hopfield_gui.gui.widgets.controls import NumberBox, Picker
from hopfield_gui.gui.widgets.text import label


class OptionForm(QWidget):
    changed = Signal(str, object)
    """A parameter's name, and its new value."""

    def __init__(self) -> None:
        super().__init__()
        self.controls: dict[str, Picker | _Amount | _Table] = {}
        self._parameters: Sequence[Parameter] = ()
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(3)

    def show_options(self, parameters: Sequence[Parameter], values: Options) -> None:
        """Parameters that have no effect with these values stay out of sight."""
        if parameters != self._parameters:
            self._build(parameters)
        for parameter in parameters:
            control = self.controls[parameter.name]
            control.show_value(values[parameter.name])
            self._form.setRowVisible(control, parameter.relevant(values))

    def _build(self, parameters: Sequence[Parameter]) -> None:
        while self._form.rowCount():
            self._form.removeRow(0)
        self._parameters = parameters
        self.controls = {parameter.name: self._control(parameter) for parameter in parameters}
        for parameter in parameters:
            title, control = label(tr(parameter.title)), self.controls[parameter.name]
            for widget in (title, control):
                widget.setToolTip(tr(parameter.help))
            self._form.addRow(title, control)

    def _control(self, parameter: Parameter) -> "Picker | _Amount | _Table":
        def report(value: object) -> None:
            self.changed.emit(parameter.name, value)

        if isinstance(parameter, Choice):
            titles = {value: tr(title) for value, title in parameter.choices.items()}
            return Picker(tr(parameter.title), titles, report)
        return _Amount(parameter, report) if isinstance(parameter, Number) else _Table(report)


class _Amount(NumberBox):
    def __init__(self, parameter: Number, report: Callable[[object], None]) -> None:
        kind = type(parameter.default)
        self._factor = factor = 100 if parameter.percent else 1
        super().__init__(
            tr(parameter.title),
            parameter.low * factor,
            parameter.high * factor,
            lambda value: report(kind(value / factor)),
            decimals=0 if kind is int or parameter.percent else 3,
        )
        self.setSingleStep(parameter.step * factor)
        self.expect("88888.888")
        self.setSpecialValueText(parameter.lowest_means and tr(parameter.lowest_means))
        self.setSuffix("%" if parameter.percent else "")

    def show_value(self, value: Any) -> None:
        per_neuron = isinstance(value, tuple)
        super().show_value(0 if per_neuron else value * self._factor)
        self.setEnabled(not per_neuron)


class _Table(QWidget):
    def __init__(self, report: Callable[[object], None]) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        self.boxes: list[NumberBox] = []
        for i in (0, 1):
            grid.addWidget(label(f"xᵢ = {i}", "muted"), i + 1, 0)
            grid.addWidget(label(f"xⱼ = {i}", "muted"), 0, i + 1)
            for j in (0, 1):
                name = f"xᵢ = {i}, xⱼ = {j}"
                box = NumberBox(name, -99, 99, lambda _: report([each.value() for each in self.boxes]), 2)
                self.boxes.append(box)
                grid.addWidget(box, i + 1, j + 1)

    def show_value(self, value: Any) -> None:
        for box, entry in zip(self.boxes, value, strict=True):
            box.show_value(entry)
