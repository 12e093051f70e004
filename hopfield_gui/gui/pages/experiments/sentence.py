"""The question as a sentence: measure this, against that, for each of those, in this network."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QSizePolicy, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.core.parameters import Choice, Number, Parameter
from hopfield_gui.experiments.captions import value_text, values_text
from hopfield_gui.experiments.checks import is_numeric
from hopfield_gui.experiments.measures import MEASURES
from hopfield_gui.experiments.options import NETWORK, PATTERNS, Setting
from hopfield_gui.experiments.rewording import (
    foreign_damages,
    offered_variables,
    with_measure,
    with_patterns,
    with_values,
    with_variable,
)
from hopfield_gui.experiments.sweep import Sweep, Variable
from hopfield_gui.gui.pages.experiments.pattern_sets import PatternSets
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.pages.experiments.values_editor import NumbersBox, TicksButton, Values
from hopfield_gui.gui.widgets.controls import Picker
from hopfield_gui.gui.widgets.layouts import boxed, column
from hopfield_gui.gui.widgets.text import label

_OFFERED_SERIES, _MOST_VARIABLES = 2, 4
_NOTHING = ""


class WordPicker(Picker):
    """It takes the width that it is given, and its list can change."""

    def __init__(self, name: str, choose: Callable[[str], object]) -> None:
        super().__init__(name, {}, choose)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(24)
        self._titles: Mapping[str, str] = {}

    def show_words(
        self, titles: Mapping[str, str], value: str, tips: Mapping[str, str] | None = None
    ) -> None:
        if titles != self._titles:
            self._titles = titles
            self.clear()
            for place, (key, title) in enumerate(titles.items()):
                self.addItem(title, key)
                self.setItemData(place, (tips or {}).get(key), Qt.ItemDataRole.ToolTipRole)
        self.show_value(value)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 2 * self.fontMetrics().height())
        super().showPopup()


class VariableRow:
    """A setting, and under it its values."""

    def __init__(
        self, name: str, choose: Callable[[str], None], report: Callable[[Callable[[], Values]], None]
    ) -> None:
        self.word = label(name, "muted")
        self.picker = WordPicker(name, choose)
        values = tr("{word}: values", word=name)
        self.numbers, self.ticks = NumbersBox(values, report), TicksButton(values, report)
        self.field = boxed(column(self.picker, self.numbers, self.ticks, spacing=2))


class Sentence(QWidget):
    def __init__(self, state: ExperimentState) -> None:
        super().__init__()
        self._state = state
        self.sets = PatternSets(state, self)
        self.measure = WordPicker(tr("Measure"), self._choose_measure)
        words = [tr("against"), tr("for each"), *[tr("and each")] * (_MOST_VARIABLES - 2)]
        self.rows = [
            VariableRow(word, partial(self._choose_variable, k), partial(self._set_values, k))
            for k, word in enumerate(words)
        ]
        self.network = WordPicker(tr("Network"), self._choose_network)
        self.patterns = WordPicker(tr("Patterns"), self._choose_patterns)
        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(6)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(label(tr("Measure"), "muted"), self.measure)
        for each in self.rows:
            form.addRow(each.word, each.field)
        form.addRow(label(tr("network"), "muted"), self.network)
        form.addRow(label(tr("storing"), "muted"), self.patterns)

    def show_sweep(self, sweep: Sweep) -> None:
        titles, tips = (
            {name: tr(getattr(m, part)) for name, m in MEASURES.items()} for part in ("title", "help")
        )
        self.measure.show_words(titles, sweep.measures[0], tips)
        self.measure.setToolTip(tips.get(sweep.measures[0], ""))
        self._form.setRowVisible(self.measure, not sweep.counts_endings)
        variables = [sweep.x, *sweep.each]
        for number, each in enumerate(self.rows):
            variable = variables[number] if number < len(variables) else None
            is_next = number == len(variables) <= _OFFERED_SERIES
            self._form.setRowVisible(each.field, bool(variable or is_next))
            self._show_variable(each, sweep, variable, optional=number > 0)
        networks = {name: tr(title) for name, title in NETWORK.choices.items()}
        self.network.show_words(
            {**networks, sweep.setups[0].name: tr(sweep.setups[0].network.title)}, sweep.setups[0].name
        )
        chosen = sweep.values[PATTERNS.name]
        self.patterns.show_words(self.sets.titles() | {chosen: value_text(PATTERNS, chosen)}, chosen)
        self._form.setRowVisible(self.network, NETWORK.name not in sweep.varied)
        self._form.setRowVisible(self.patterns, PATTERNS.name not in sweep.varied)

    def _show_variable(
        self, line: VariableRow, sweep: Sweep, variable: Variable | None, *, optional: bool
    ) -> None:
        document = self._state.document
        foreign = foreign_damages(document.lab, document)
        offered = {name: each for name, each in offered_variables(sweep).items() if name not in foreign}
        offered |= {variable.name: sweep.parameters[variable.name]} if variable else {}
        titles = {_NOTHING: "–"} if optional else {}
        titles |= {name: tr(each.title) for name, each in offered.items()}
        tips = {name: tr(each.help) for name, each in offered.items()}
        line.picker.show_words(titles, variable.name if variable else _NOTHING, tips)
        typed = bool(variable and is_numeric(sweep, variable.name))
        line.numbers.setVisible(typed)
        line.ticks.setVisible(bool(variable) and not typed)
        if variable:
            parameter = sweep.parameters[variable.name]
            if typed and isinstance(parameter, Number):
                line.numbers.show_text(parameter, values_text(parameter, variable))
            else:
                line.ticks.extend = self.sets.offer if parameter is PATTERNS else None
                line.ticks.show_choices(
                    self._choices(parameter, variable), variable.values, values_text(parameter, variable)
                )

    def _choices(self, parameter: Parameter, variable: Variable) -> dict[Setting, str]:
        every: list[Setting] = [True, False] if isinstance(variable.values[0], bool) else []
        if isinstance(parameter, Choice):
            every += self.sets.titles() if parameter is PATTERNS else parameter.choices
        return {value: value_text(parameter, value) for value in (*every, *variable.values)}

    def _place(self, number: int) -> int:
        """In the sweep's variables. Those that count endings have no first row."""
        return number - self._state.sweep.counts_endings

    def _choose_measure(self, name: str) -> None:
        self._state.change(tr("Measure"), lambda sweep: with_measure(sweep, name))

    def _choose_variable(self, number: int, name: str) -> None:
        place, stored = self._place(number), len(self._state.document.stored)
        self._state.change(tr("What is varied"), lambda sweep: with_variable(sweep, place, name, stored))

    def _set_values(self, number: int, read: Callable[[], Values]) -> None:
        place, sweep = self._place(number), self._state.sweep
        if place < len(sweep.vary):
            title = tr(sweep.parameters[sweep.vary[place].name].title)
            self._state.change(title, lambda sweep: with_values(sweep, place, read()))

    def _choose_network(self, name: str) -> None:
        self._state.change(tr(NETWORK.title), lambda sweep: sweep.with_setting(NETWORK.name, name))

    def _choose_patterns(self, name: str) -> None:
        document = self._state.document
        glyphs = document.lab.glyph_sets(document).get(name)
        self._state.change(tr(PATTERNS.title), lambda sweep: with_patterns(sweep, name, glyphs))
