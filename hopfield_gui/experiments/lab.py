"""The user's lab work: how each experiment is set. Results follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.parameters import Value, changed_options
from hopfield_gui.core.seeds import check_saved_seed
from hopfield_gui.experiments.options import PARAMETERS
from hopfield_gui.networks.catalogue import find_network


def check_experiment(name: str) -> str:
    if not isinstance(name, str) or name not in PARAMETERS:
        raise InputError(
            "There is no experiment {name}. The experiments are: {names}.",
            name=name,
            names=", ".join(PARAMETERS),
        )
    return name


@dataclass(frozen=True)
class ExperimentSettings:
    """`options` holds only what differs from the experiment's defaults."""

    name: str
    networks: tuple[str, ...]
    options: Mapping[str, Value] = field(default_factory=dict)
    seed: int = 0

    def __post_init__(self) -> None:
        parameters = PARAMETERS[check_experiment(self.name)]
        object.__setattr__(self, "options", changed_options(parameters, self.options))
        object.__setattr__(self, "networks", tuple(dict.fromkeys(self.networks)))
        for network in self.networks:
            find_network(network)
        check_saved_seed(self.seed)


def default_settings(name: str) -> ExperimentSettings:
    return ExperimentSettings(name, ("projection", "hamming" if name == "confusion" else "hebb"))


@dataclass(frozen=True)
class Lab:
    experiments: tuple[ExperimentSettings, ...] = ()
    """Only those that differ from their defaults."""

    def __post_init__(self) -> None:
        latest = {each.name: each for each in self.experiments}
        changed = (latest[name] for name in sorted(latest) if latest[name] != default_settings(name))
        object.__setattr__(self, "experiments", tuple(changed))

    def settings(self, name: str) -> ExperimentSettings:
        return next((each for each in self.experiments if each.name == name), None) or default_settings(name)

    def with_settings(self, settings: ExperimentSettings) -> "Lab":
        return replace(self, experiments=(*self.experiments, settings))
