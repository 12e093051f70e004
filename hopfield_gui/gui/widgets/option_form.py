"""A form made from declared parameters."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QLabel, QLineEdit, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.core.packed_matrix import MatrixOption
from hopfield_gui.core.parameters import Choice, Links, Number, Options, Pair, Parameter, Switch
from hopfield_gui.gui.widgets.controls import NumberBox, Picker, check_box, configured, show_value, slider
from hopfield_gui.gui.widgets.layouts import column, row
from hopfield_gui.gui.widgets.text import label

_DECIMALS = 6
"""Further digits are dropped as they are typed, and error limits and learning rates are small."""


class OptionForm(QWidget):
    changed = Signal(str, object)
    """A parameter's name, and its new value."""

    def __init__(self) -> None:
        super().__init__()
        self.controls: dict[str, Control] = {}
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
            self.retitle(parameter.name, tr(parameter.title))

    def retitle(self, name: str, title: str) -> None:
        """Until the options are next shown."""
        if name in self.controls and isinstance(
            shown := self._form.labelForField(self.controls[name]), QLabel
        ):
            shown.setText(title)

    def _build(self, parameters: Sequence[Parameter]) -> None:
        while self._form.rowCount():
            self._form.removeRow(0)
        self._parameters = parameters
        self.controls = {parameter.name: self._control(parameter) for parameter in parameters}
        for parameter in parameters:
            control = self.controls[parameter.name]
            control.setToolTip(tr(parameter.help))
            if isinstance(parameter, Switch | Pair):  # These show their own titles.
                self._form.addRow(control)
            else:
                self._form.addRow(configured(label(tr(parameter.title)), toolTip=control.toolTip()), control)

    def _control(self, parameter: Parameter) -> "Control":
        def report(value: object) -> None:
            self.changed.emit(parameter.name, value)

        if isinstance(parameter, Choice):
            titles = {value: tr(title) for value, title in parameter.choices.items()}
            return Picker(tr(parameter.title), titles, report)
        if isinstance(parameter, Number):
            return (_Level if parameter.default is None else _Amount)(parameter, report)
        if isinstance(parameter, MatrixOption):
            return _Summary(parameter)
        if isinstance(parameter, Links):
            return _LinkList(parameter, report)
        if isinstance(parameter, Pair):
            return _TwoCounts(parameter, report)
        return _Tick(parameter, report) if isinstance(parameter, Switch) else _Table(report)


class _Tick(QCheckBox):
    def __init__(self, parameter: Switch, report: Callable[[object], None]) -> None:
        super().__init__(tr(parameter.title))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: report(self.isChecked()))

    def show_value(self, value: Any) -> None:
        self.setChecked(value)


class _Amount(NumberBox):
    def __init__(self, parameter: Number, report: Callable[[object], None]) -> None:
        kind = parameter.kind
        self._factor = factor = 100 if parameter.percent else 1
        super().__init__(
            tr(parameter.title),
            parameter.low * factor,
            parameter.high * factor,
            lambda value: report(kind(value / factor)),
            decimals=0 if kind is int or parameter.percent else _DECIMALS,
        )
        self.setSingleStep(parameter.step * factor)
        self.expect("88888.888")
        self.setSpecialValueText(parameter.lowest_means and tr(parameter.lowest_means))
        self.setSuffix("%" if parameter.percent else "")

    def show_value(self, value: Any) -> None:
        per_neuron = isinstance(value, tuple)
        super().show_value(0 if per_neuron else value * self._factor)
        self.setEnabled(not per_neuron)


class _Level(QWidget):
    """An optional number. Moving the slider takes it out of the program's hands."""

    def __init__(self, parameter: Number, report: Callable[[object], None]) -> None:
        super().__init__()
        self._low, self._span = parameter.low, parameter.high - parameter.low

        def level() -> object:
            return parameter.kind(self._low + self._span * self.slider.value() / 100)

        self.slider = slider(tr(parameter.title), 0, 100, lambda _: report(level()))
        self.automatic = check_box(tr("Automatic"), lambda on: report(None if on else level()))
        show_value(self.slider, 50)
        self.setLayout(row((self.slider, 1), self.automatic))

    def show_value(self, value: Any) -> None:
        self.automatic.setChecked(value is None)
        if value is not None:
            show_value(self.slider, round(100 * (value - self._low) / self._span))


class _TwoCounts(QWidget):
    def __init__(self, parameter: Pair, report: Callable[[object], None]) -> None:
        super().__init__()
        self.boxes: list[NumberBox] = []
        line = row()
        for part in parameter.parts:
            box = NumberBox(
                tr(part.title),
                part.low,
                part.high,
                lambda _: report(tuple(int(b.value()) for b in self.boxes)),
            )
            box.expect("8888")
            self.boxes.append(box)
            line.addWidget(label(tr(part.title)))
            line.addWidget(box, 1)
        self.setLayout(column(label(tr(parameter.title), "muted"), line, spacing=2))

    def show_value(self, value: Any) -> None:
        for box, count in zip(self.boxes, value or (1, 1), strict=True):
            if box.value() != count:  # Or a number that is being typed would be lost.
                box.show_value(count)


class _Summary(QLabel):
    """For a value that is set elsewhere."""

    def __init__(self, parameter: Parameter) -> None:
        super().__init__()
        self._parameter = parameter

    def show_value(self, value: Any) -> None:
        self.setText(self._parameter.summary(value))


class _LinkList(QLineEdit):
    def __init__(self, parameter: Links, report: Callable[[object], None]) -> None:
        super().__init__(placeholderText="1-2, 3-7", maxLength=2**30)
        self.setAccessibleName(tr(parameter.title))
        self._report = report
        self.editingFinished.connect(self._finish)

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._report(Links.words(self.text()))

    def show_value(self, value: Any) -> None:
        if not self.isModified():
            self.setText(Links.text(value))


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
                box = NumberBox(name, -99, 99, lambda _: report([each.value() for each in self.boxes]), 4)
                box.expect("−88.88")
                self.boxes.append(box)
                grid.addWidget(box, i + 1, j + 1)

    def show_value(self, value: Any) -> None:
        for box, entry in zip(self.boxes, value, strict=True):
            box.show_value(entry)


Control = Picker | _Tick | _Amount | _Level | _TwoCounts | _Table | _Summary | _LinkList
