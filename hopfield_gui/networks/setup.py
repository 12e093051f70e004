"""A network together with its chosen options, as documents, experiments and commands hold it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import ArrayLike

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.parameters import Parameter, Value, changed_options
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.networks.building import DAMAGE
from hopfield_gui.networks.catalogue import DEFAULT_NETWORK, Network, find_network, train
from hopfield_gui.networks.memory import Memory
from hopfield_gui.networks.options import FITTED, HOTTEST_FITTED
from hopfield_gui.networks.trace import Trace

# These mean the same in every network that has them, so they survive a change of network.
_SHARED = frozenset({"coding", "diagonal", "ties", "scale", "energy", "update", "order", "max_sweeps"})


@dataclass(frozen=True)
class Setup:
    """`options` holds only what differs from the network's defaults."""

    name: str = DEFAULT_NETWORK
    options: Mapping[str, Value] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "options", changed_options(self.network.parameters, self.options))

    @property
    def network(self) -> Network:
        return find_network(self.name)

    @property
    def defaults(self) -> dict[str, Any]:
        return dict(self.network.defaults)

    @property
    def values(self) -> dict[str, Any]:
        return self.defaults | dict(self.options)

    @property
    def training_options(self) -> dict[str, Any]:
        return self._chosen(self.network.training)

    @property
    def recall_options(self) -> dict[str, Any]:
        return self._chosen(self.network.recalling)

    @property
    def is_damaged(self) -> bool:
        return any(name in self.options for name in DAMAGE)

    @property
    def is_seeded(self) -> bool:
        """Whether training depends on the seed."""
        drawn = self.network.seeded and "weights" not in self.options
        return drawn or "cut" in self.options or "asymmetry" in self.options

    @property
    def fits_temperature(self) -> bool:
        return self.values.get("temperature") == FITTED

    def unfitted(self) -> "Setup":
        """For work that trains a memory for each trial: a fit would be slow, and would hide the trend."""
        if not self.fits_temperature:
            return self
        unit = "energy" if self.options.get("temperature_unit") == "energy" else "relative"
        return self.with_options(temperature=HOTTEST_FITTED, temperature_unit=unit)

    def with_options(self, **options: Any) -> "Setup":
        return Setup(self.name, {**self.options, **options})

    def switched_to(self, name: str, earlier: "Setup | None" = None) -> "Setup":
        """Another network, with the conventions that the two have in common, and the rest as `earlier`."""
        if name == self.name:
            return self
        shared = _SHARED & find_network(name).defaults.keys() & self.network.defaults.keys()
        own = {key: value for key, value in (earlier.options if earlier else {}).items() if key not in shared}
        return Setup(name, own | {key: value for key, value in self.options.items() if key in shared})

    def for_other_neurons(self) -> "Setup":
        """Thresholds and cuts that were set neuron by neuron mean nothing on another grid."""
        by_neuron = {
            name for name in ("thresholds", "cut_links") if isinstance(self.options.get(name), tuple)
        }
        return Setup(self.name, {key: value for key, value in self.options.items() if key not in by_neuron})

    def train(
        self,
        patterns: ArrayLike,
        seed: int = 0,
        partners: Sequence[Pixels | None] | None = None,
        progress: Progress = ignore_progress,
    ) -> Memory:
        partners = partners if self.network.takes_partners else None
        return train(
            patterns, self.name, seed=seed, partners=partners, progress=progress, **self.training_options
        )

    def recall(
        self,
        memory: Memory,
        cue: ArrayLike,
        seed: int,
        progress: Progress = ignore_progress,
        known: Pixels | None = None,
    ) -> Trace:
        return memory.recall(cue, seed=seed, known=known, progress=progress, **self.recall_options)

    def _chosen(self, parameters: tuple[Parameter, ...]) -> dict[str, Any]:
        return {p.name: self.options[p.name] for p in parameters if p.name in self.options}
