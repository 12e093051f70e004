"""The classical Hopfield network: a weight for each pair of neurons, and E = -½ sᵀWs + θᵀs."""

from functools import cached_property

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.networks.coupling import Coupling, FactoredCoupling
from hopfield_gui.networks.dynamics import RelaxingMemory, Walker
from hopfield_gui.networks.memory import Axis, Memory, NeuronWork, spins_of
from hopfield_gui.networks.options import THERMAL
from hopfield_gui.networks.parameters import Options
from hopfield_gui.networks.trace import Trace
from hopfield_gui.networks.walkers import FactorWalker, MatrixWalker

# Up to here a whole matrix is small and makes recall fastest.
_WHOLE_MATRIX_NEURONS = 2048
_ROUNDING = 1e-8
_FLIPS_AT_ONCE = 256


class PairwiseMemory(RelaxingMemory):
    axes = (Axis.NEURON, Axis.NEURON)
    recall_parameters = (*Memory.recall_parameters, *THERMAL)

    def __init__(self, patterns: Pixels, options: Options, coupling: Coupling, thresholds: Floats) -> None:
        super().__init__(patterns, options)
        extra = np.asarray(options.get("thresholds", 0.0))
        if extra.ndim and extra.size != self.size:
            raise InputError("Thresholds: {count}, but neurons: {size}.", count=extra.size, size=self.size)
        self.coupling = coupling
        self.thresholds: Floats = thresholds + extra
        self.thresholds.flags.writeable = False
        self.off_value = -1 if options["coding"] == "bipolar" else 0
        self._span = 1 - self.off_value
        self.tolerance = _ROUNDING * (coupling.scale or 1)

    @property
    def weights(self) -> Floats:
        return self.coupling.matrix

    @property
    def weights_shape(self) -> tuple[int, int]:
        return self.size, self.size

    def weight_block(self, rows: Indices, columns: Indices) -> Floats:
        return self.coupling.block(rows, columns)

    def neuron_weights(self, neuron: int) -> Floats:
        return self.coupling.block(np.array([neuron]), np.arange(self.size)).reshape(self.shape)

    @cached_property
    def is_blank(self) -> bool:
        # Only a zero matrix gives a zero field for a random real vector.
        probe = np.random.default_rng(0).standard_normal(self.size)
        heard = self.coupling.fields(probe) - self.coupling.diagonal * probe
        return bool(np.abs(heard).max() <= 1e-6 * self.coupling.scale)

    @cached_property
    def temperature_scale(self) -> float:
        """One relative degree in energy units: half the mean cost of flipping a stored pixel."""
        if not len(self.patterns):
            return 1.0
        return float(np.abs(self._flip_energies(self._margins(self.patterns))).mean() / 2) or 1.0

    def values(self, states: Pixels) -> Floats:
        """States in this network's coding."""
        return spins_of(states) if self.off_value else states.astype(float)

    def energy(self, states: Pixels) -> Floats:
        values = self.values(states)
        return values @ self.thresholds - (values * self.coupling.fields(values)).sum(axis=-1) / 2

    def work(self, trace: Trace, step: int, neuron: int) -> NeuronWork:
        state = trace.state_at(step).ravel()
        inputs = self.values(state).reshape(self.shape)
        return self._decide(state, neuron, self.neuron_weights(neuron), inputs, self.thresholds[neuron])

    def _walker(self, cue: Pixels) -> Walker:
        start = spins_of(cue), self.values(cue) / self._span, self.thresholds / self._span
        if isinstance(self.coupling, FactoredCoupling) and self.size > _WHOLE_MATRIX_NEURONS:
            return FactorWalker(self.coupling, *start)
        return MatrixWalker(self.coupling, *start)

    def _margins(self, states: Pixels) -> Floats:
        return spins_of(states) * (self.coupling.fields(self.values(states)) - self.thresholds) / self._span

    def _flip_energies(self, margins: Floats) -> Floats:
        # With asymmetric weights this is the neuron's own view of the change.
        return self._span**2 * (margins - self.coupling.diagonal / 2)

    def _thermal_limits(self, noise: Floats) -> Floats:
        return noise / self._span**2 + self.coupling.diagonal / 2

    def _temperatures(self, options: Options) -> Floats | None:
        if not options["temperature"]:
            return None
        unit = self.temperature_scale if options["temperature_unit"] == "relative" else 1
        cooling = options["cooling"] if options["schedule"] == "annealing" else 1.0
        return options["temperature"] * unit * cooling ** np.arange(options["hot_sweeps"])

    def _energies_after_flips(self, cue: Pixels, neurons: Indices) -> Floats:
        values = self.values(cue)
        changes = [self.energy(cue[None])]
        for start in range(0, len(neurons), _FLIPS_AT_ONCE):
            chunk = neurons[start : start + _FLIPS_AT_ONCE]
            earlier = np.tri(len(chunk), k=-1, dtype=bool)
            flipped_before = np.count_nonzero((chunk[:, None] == chunk) & earlier, axis=1)
            deltas = np.where((values[chunk] == 1) ^ (flipped_before % 2 == 1), -self._span, self._span)
            among = self.coupling.block(chunk, chunk)
            if not self.coupling.symmetric:
                among = (among + among.T) / 2
            fields = self.coupling.symmetric_fields(values)[chunk] + (among * earlier) @ deltas
            own = self.coupling.diagonal[chunk] * deltas / 2
            changes.append(deltas * (self.thresholds[chunk] - fields - own))
            np.add.at(values, chunk, deltas)
        return np.cumsum(np.concatenate(changes))
