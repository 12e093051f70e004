"""The settings that the sentence does not name: those of the patterns, the trials and the networks."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from PySide6.QtWidgets import QFormLayout, QWidget

from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.parameters import Parameter
from hopfield_gui.experiments import options
from hopfield_gui.experiments.rewording import foreign_damages
from hopfield_gui.experiments.sweep import Sweep
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.widgets.controls import button
from hopfield_gui.gui.widgets.layouts import STRETCH, column
from hopfield_gui.gui.widgets.option_form import OptionForm
from hopfield_gui.gui.widgets.text import label
from hopfield_gui.networks.catalogue import find_network

_SHOWN = "shown"
_GROUPS = {
    translatable("Patterns"): options.OF_PATTERNS[1:],
    translatable("Cues and trials"): (
        options.TRIALS,
        *options.OF_CUES,
        options.CRITERION,
        options.INDEPENDENT,
        options.SEED,
    ),
    translatable("Crossing a limit"): (options.CROSSING, options.LIMIT),
}


class _Form(OptionForm):
    def __init__(self) -> None:
        super().__init__()
        self._form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)


def _shown_by_name(parameters: Iterable[Parameter]) -> tuple[Parameter, ...]:
    """Whether a setting has an effect depends on the varied ones, which only the sweep knows."""

    def wrapped(parameter: Parameter) -> Parameter:
        return replace(parameter, relevant=lambda values: parameter.name in values[_SHOWN])

    return tuple(map(wrapped, parameters))


@cache
def _options_of(networks: tuple[str, ...]) -> tuple[Parameter, ...]:
    found: dict[str, Parameter] = {}
    for parameter in (each for name in networks for each in find_network(name).parameters):
        found.setdefault(parameter.name, parameter)
    return _shown_by_name(found.values())


class OtherSettings(QWidget):
    def __init__(self, state: ExperimentState) -> None:
        super().__init__()
        self._state = state
        self._groups = [
            (label(tr(title), "title"), _Form(), _shown_by_name(own)) for title, own in _GROUPS.items()
        ]
        self._networks = _Form()
        self.copy_button = button(
            tr("Copy from the Recall page"),
            self._copy,
            tr("Take the options that are set there. An experiment never follows them by itself."),
        )
        self.reset_button = button(tr("Defaults"), lambda: state.configure(state.experiment.name))
        parts = [part for heading, form, _ in self._groups for part in (heading, form)]
        networks = label(tr("Network"), "title"), self._networks
        self.setLayout(column(*parts, *networks, self.copy_button, self.reset_button, STRETCH))
        for form in self._forms():
            form.changed.connect(self._set)

    @property
    def controls(self) -> dict[str, Any]:
        return {name: control for form in self._forms() for name, control in form.controls.items()}

    def show_sweep(self, sweep: Sweep) -> None:
        document = self._state.document
        unusable = foreign_damages(document.lab, document) - sweep.options.keys()
        shown = sweep.worth_stating - sweep.varied.keys() - unusable
        for heading, form, parameters in self._groups:
            form.show_options(parameters, {**sweep.values, _SHOWN: shown})
            heading.setVisible(any(parameter.name in shown for parameter in parameters))
        values = {name: value for setup in reversed(sweep.setups) for name, value in setup.values.items()}
        names = tuple(setup.name for setup in sweep.setups)
        self._networks.show_options(_options_of(names), {**values, _SHOWN: shown})

    def _forms(self) -> list[_Form]:
        return [*(form for _, form, _ in self._groups), self._networks]

    def _set(self, name: str, value: Any) -> None:
        title = tr({**{p.name: p for p in options.SETTINGS}, **self._state.sweep.parameters}[name].title)
        self._state.change(title, lambda sweep: sweep.with_setting(name, value), run=name)

    def _copy(self) -> None:
        setup = self._state.document.setup

        def copied(sweep: Sweep) -> Sweep:
            compared = "network" in sweep.varied
            return replace(
                sweep, setups=tuple(setup.switched_to(s.name) if compared else setup for s in sweep.setups)
            )

        self._state.change(tr("Copy from the Recall page"), copied)
