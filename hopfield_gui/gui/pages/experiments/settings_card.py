"""The chosen experiment's networks and settings, and its Run button."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFormLayout, QFrame, QLineEdit, QMenu

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.parameters import Number, Parameter
from hopfield_gui.core.seeds import MAX_SEED
from hopfield_gui.experiments.options import Levels, levels_text, parse_levels
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.widgets.controls import button
from hopfield_gui.gui.widgets.job_bar import JobBar
from hopfield_gui.gui.widgets.layouts import STRETCH, column, row
from hopfield_gui.gui.widgets.network_menu import add_network_items
from hopfield_gui.gui.widgets.option_form import OptionForm
from hopfield_gui.gui.widgets.text import Paragraph, label
from hopfield_gui.networks.catalogue import NETWORKS
from hopfield_gui.networks.setup import Setup

_SEED = Number(
    "seed", translatable("Seed"), translatable("The same seed gives the same numbers."), 0, 0, MAX_SEED
)
_WIDTH_IN_LINES = 20


class _LevelsBox(QLineEdit):
    """Text that is no list of numbers is reported as it is, so that the experiment refuses it."""

    def __init__(self, name: str, report: Callable[[object], None]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._report = report
        self.editingFinished.connect(self._finish)

    def show_value(self, value: Any) -> None:
        self.setText(value if isinstance(value, str) else levels_text(value).replace(",", ""))
        self.setCursorPosition(0)

    def minimumSizeHint(self) -> QSize:
        """Wide enough to get a row of its own."""
        return QSize((_WIDTH_IN_LINES - 3) * self.fontMetrics().height(), super().minimumSizeHint().height())

    def _finish(self) -> None:
        value: object = self.text()
        with suppress(InputError):
            value = parse_levels(self.text(), percent=True)
        self._report(value)


class _Form(OptionForm):
    def __init__(self) -> None:
        super().__init__()
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._form.setVerticalSpacing(3)

    def _control(self, parameter: Parameter) -> Any:
        if isinstance(parameter, Levels):
            return _LevelsBox(tr(parameter.title), lambda value: self.changed.emit(parameter.name, value))
        return super()._control(parameter)


class SettingsCard(QFrame):
    def __init__(self, state: ExperimentState, run: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._state = state
        self._shown: object = None
        self.network_menu = QMenu(self)
        self.network_items = add_network_items(self.network_menu, self._toggle_network)
        tip = tr("Tick every network to compare. Their options are those set on the Recall page.")
        self.network_button = button(tr("Choose"), self.network_menu, tip)
        self.network_button.setAccessibleName(tr("Networks"))
        self.networks = Paragraph(2)
        self.form = _Form()
        self.form.changed.connect(self._set_option)
        self.run_button = button(tr("Run"), run, icon="play", primary=True)
        self.reset_button = button(tr("Defaults"), lambda: state.configure(state.experiment.name))
        self.job_bar = JobBar(state.job)
        layout = column(
            row(label(tr("Networks"), "title"), STRETCH, self.network_button),
            self.networks,
            self.form,
            row((self.run_button, 1), self.reset_button),
            self.job_bar,
            STRETCH,
        )
        layout.setContentsMargins(8, 6, 8, 8)
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        """The same for every experiment, so that the plot stays where it is."""
        return QSize(_WIDTH_IN_LINES * self.fontMetrics().height(), super().sizeHint().height())

    def refresh(self) -> None:
        experiment, settings = self._state.experiment, self._state.settings
        options = {**settings.options, **self._state.mistyped}
        if (settings, options) == self._shown:
            return  # or each new point would wipe out what is being typed
        self._shown = settings, options
        self.form.show_options(
            (*experiment.parameters, _SEED),
            {**experiment.defaults, **options, "seed": settings.seed},
        )
        self.networks.setText(", ".join(tr(NETWORKS[name].title) for name in settings.networks))
        for name, item in self.network_items.items():
            item.setChecked(name in settings.networks)
            item.setEnabled(experiment.takes(Setup(name)) or name in settings.networks)

    def _toggle_network(self, name: str) -> None:
        chosen = set(self._state.settings.networks) ^ {name}
        self._state.set_networks([each for each in NETWORKS if each in chosen])

    def _set_option(self, name: str, value: Any) -> None:
        if name == _SEED.name:
            self._state.set_seed(value)
        else:
            self._state.set_option(name, value)
