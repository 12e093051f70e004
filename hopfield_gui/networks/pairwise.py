"""The classical Hopfield network: a weight for each pair of neurons, and E = -½ sᵀWs + θᵀs.

It runs on the rule's own sums, which are often whole numbers, so that no choice of units can move a tie.
Weights, thresholds, energies and temperatures are converted only where they come in and go out.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.core.parameters import Options
from hopfield_gui.core.progress import Progress, ignore_progress, part_of
from hopfield_gui.networks.annealing import fit_temperature
from hopfield_gui.networks.dynamics import RelaxingMemory, Updater
from hopfield_gui.networks.fast.batch import (
    CUES_AT_ONCE,
    MAX_BATCH_NEURONS,
    MIN_BATCH_CUES,
    Batch,
    Dice,
    has_batch_order,
)
from hopfield_gui.networks.fast.stacks import OneMatrix
from hopfield_gui.networks.fast.updaters import FactorUpdater, MatrixUpdater
from hopfield_gui.networks.filling import mean_field
from hopfield_gui.networks.memory import Axis, Memory, NeuronWork, spins_of
from hopfield_gui.networks.options import FITTED, FITTED_TEMPERATURE, HEATING, TEMPERATURE
from hopfield_gui.networks.trace import Trace
from hopfield_gui.networks.weight_matrix import MAX_MATRIX_NEURONS, FactoredMatrix, WeightMatrix, WholeMatrix

_ROUNDING = 1e-8
_FLIPS_AT_ONCE = 256
_OFF_AND_ON = np.array([[-1.0], [1.0]])


def _without_beta(options: Options) -> Options:
    """β becomes T = 1/β in energy units. A temperature that is left to be fitted is a relative one."""
    if options["temperature_unit"] != "beta":
        return options
    if (beta := options["temperature"]) > 0:
        return {**options, "temperature": 1 / beta, "temperature_unit": "energy"}
    return {**options, "temperature_unit": "relative"}


class PairwiseMemory(RelaxingMemory):
    axes = (Axis.NEURON, Axis.NEURON)
    recall_parameters = (*Memory.recall_parameters, FITTED_TEMPERATURE, *HEATING)

    def __init__(
        self,
        patterns: Pixels,
        options: Options,
        weight_matrix: WeightMatrix,
        thresholds: Floats,
        silent: float = 0.0,
        divisor: int = 1,
    ) -> None:
        """The matrix and the thresholds are in the rule's own units, before the `divisor`.

        `silent` is the value of a neuron that tells the others nothing.
        """
        super().__init__(patterns, {TEMPERATURE.name: TEMPERATURE.default, **options})
        extra = np.asarray(options.get("thresholds", 0.0))
        if extra.ndim and extra.size != self.size:
            raise InputError("Thresholds: {count}, but neurons: {size}.", count=extra.size, size=self.size)
        self.weight_matrix, self.divisor = weight_matrix, divisor
        self.raw_thresholds: Floats = thresholds + extra * divisor
        self.thresholds: Floats = self.raw_thresholds if divisor == 1 else thresholds / divisor + extra
        self._energy_factor = 2 if options.get("energy") == "full" else 1
        self.thresholds.flags.writeable = False
        self.off_value = -1 if options["coding"] == "bipolar" else 0
        self._span, self._silent = 1 - self.off_value, silent
        self._temperature_scale: float | None = None
        self._fitted: dict[tuple[object, ...], float] = {}

    @cached_property
    def tolerance(self) -> float:
        return _ROUNDING * (self.weight_matrix.scale or 1)

    @cached_property
    def weights(self) -> Floats:
        weights = self._scaled(self.weight_matrix.matrix)
        weights.flags.writeable = False
        return weights

    def _scaled(self, weights: Floats) -> Floats:
        return weights if self.divisor == 1 else np.divide(weights, self.divisor, dtype=float)

    def in_energy_units(self, raw: Floats | float) -> Floats:
        """An energy that was worked out from `weight_matrix` and `raw_thresholds`, with the half."""
        return np.multiply(raw, self._energy_factor, dtype=float) / self.divisor

    @property
    def weights_shape(self) -> tuple[int, int]:
        return self.size, self.size

    def weight_block(self, rows: Indices, columns: Indices) -> Floats:
        return self._scaled(self.weight_matrix.block(rows, columns))

    def neuron_weights(self, neuron: int) -> Floats:
        return self.weight_block(np.array([neuron]), np.arange(self.size)).reshape(self.shape)

    @cached_property
    def is_blank(self) -> bool:
        # Only a zero matrix gives a zero field for a random real vector.
        probe = np.random.default_rng(0).standard_normal(self.size)
        heard = self.weight_matrix.fields(probe) - self.weight_matrix.diagonal * probe
        return bool(np.abs(heard).max() <= 1e-6 * self.weight_matrix.scale)

    @property
    def temperature_scale(self) -> float:
        """One relative degree in energy units: half the mean cost of flipping a stored pixel."""
        if not len(self.patterns):
            return 1.0
        return self._find_temperature_scale(ignore_progress)

    def _find_temperature_scale(self, progress: Progress) -> float:
        if self._temperature_scale is None:
            parts = (self.patterns[band] for band in self._bands(len(self.patterns), progress))
            total = sum(np.abs(self._flip_energies(self._margins(part))).sum() for part in parts)
            self._temperature_scale = float(self.in_energy_units(total / self.patterns.size / 2 or 1.0))
        return self._temperature_scale

    def _fit_options(self, options: Options, progress: Progress) -> Options:
        options = _without_beta(options)
        self.weight_matrix.prepare(progress)
        if options["temperature"] and options["temperature_unit"] == "relative" and len(self.patterns):
            self._find_temperature_scale(progress)
        if options["temperature"] != FITTED:
            return options
        key = tuple(options.values())
        if key not in self._fitted:
            self._fitted[key] = fit_temperature(self, options, progress) if len(self.patterns) else 0.0
        return {**options, "temperature": self._fitted[key]}

    def part(self, neurons: Indices) -> "PairwiseMemory":
        """These neurons alone, with their thresholds shrunk as their fields are."""
        return PairwiseMemory(
            self.patterns[:, neurons],
            {**self.options, "thresholds": 0.0},
            WholeMatrix(self.weight_matrix.block(neurons, neurons)),
            self.raw_thresholds[neurons] * len(neurons) / self.size,
            self._silent,
            self.divisor,
        )

    def values(self, states: Pixels) -> Floats:
        """States in this network's coding."""
        return spins_of(states) if self.off_value else states.astype(float)

    def energy(self, states: Pixels) -> Floats:
        return self.in_energy_units(self._raw_energy(states))

    def _raw_energy(self, states: Pixels) -> Floats:
        values = self.values(states)
        return self._energy_from(values, self.weight_matrix.within(values))

    def _energy_from(self, values: Floats, within: Floats) -> Floats:
        return values @ self.raw_thresholds - within / 2

    def _unstable_and_energy(self, states: Pixels) -> tuple[Pixels, Floats]:
        """Both from one product."""
        values = self.values(states)
        fields = self.weight_matrix.fields(values)
        energies = self._energy_from(values, np.vecdot(values, fields))
        return self._against(states, fields), self.in_energy_units(energies)

    def unstable(self, states: Pixels) -> Pixels:
        return self._against(states, self.weight_matrix.fields(self.values(states)))

    def _against(self, states: Pixels, fields: Floats) -> Pixels:
        when_off, when_on = self._cutoffs
        return (states & (fields < when_on)) | (~states & (fields >= when_off))

    @cached_property
    def _cutoffs(self) -> Floats:
        """(2, N): the least field with which each neuron ends on, if it is off and if it is on."""
        return self.raw_thresholds + self._span * _OFF_AND_ON * self._limits(_OFF_AND_ON)

    @property
    def _state_cost(self) -> int:
        return self.weight_matrix.cost

    def work(self, trace: Trace, step: int, neuron: int) -> NeuronWork:
        state = trace.state_at(step).ravel()
        inputs = self.values(state).reshape(self.shape)
        work = self._decide(state, neuron, self.neuron_weights(neuron), inputs, self.thresholds[neuron])
        return replace(work, flip_energy=float(self.in_energy_units(work.flip_energy)))

    def _leanings(self, cue: Pixels, known: Pixels, progress: Progress) -> Floats:
        """A neuron does not hear itself, and its threshold shrinks with the share of inputs that it hears."""
        matrix, silent = self.weight_matrix, self._silent
        thresholds = self.raw_thresholds - matrix.fields(np.full(self.size, silent))

        def fields(guess: Floats) -> Floats:
            heard = np.abs(guess) * (np.where(guess > 0, 1, self.off_value) - silent)
            return matrix.fields(heard) - matrix.diagonal * heard - thresholds * np.abs(guess).mean()

        return mean_field(cue, known, fields, self.tolerance, progress)

    def _updater(self, cue: Pixels) -> Updater:
        start = spins_of(cue), self.values(cue) / self._span, self.raw_thresholds / self._span
        weight_matrix = self.weight_matrix
        if isinstance(weight_matrix, FactoredMatrix) and not weight_matrix.is_small:
            return FactorUpdater(weight_matrix, *start)
        return MatrixUpdater(weight_matrix, *start)

    def _run_many(self, states: Pixels, options: Options, seeds: list[int], progress: Progress) -> None:
        plain = has_batch_order(options) and not options["temperature"]
        if not plain or self.size > MAX_BATCH_NEURONS or len(states) < MIN_BATCH_CUES:
            super()._run_many(states, options, seeds, progress)
            return
        stack = OneMatrix(self.weight_matrix)
        parts = np.array_split(np.arange(len(states)), -(-len(states) // CUES_AT_ONCE))
        for done, cues in enumerate(parts):
            part = slice(cues[0], cues[-1] + 1)
            batch = Batch(self, stack, states[part], options, Dice(seeds[part], self.size))
            states[part] = batch.run(part_of(progress, done, len(parts))).states

    def _margins(self, states: Pixels) -> Floats:
        return (
            spins_of(states)
            * (self.weight_matrix.fields(self.values(states)) - self.raw_thresholds)
            / self._span
        )

    def _flip_energies(self, margins: Floats) -> Floats:
        # With asymmetric weights this is the neuron's own view of the change.
        return self._span**2 * (margins - self.weight_matrix.diagonal / 2)

    def _thermal_limits(self, noise: Floats) -> Floats:
        return noise / self.in_energy_units(self._span**2) + self.weight_matrix.diagonal / 2

    def _temperatures(self, options: Options) -> Floats:
        if not options["temperature"]:
            return np.empty(0)
        options = _without_beta(options)
        unit = self.temperature_scale if options["temperature_unit"] == "relative" else 1
        cooling = options["cooling"] if options["schedule"] == "annealing" else 1.0
        return options["temperature"] * unit * cooling ** np.arange(options["hot_sweeps"])

    def _energies_after_flips(self, cue: Pixels, neurons: Indices, progress: Progress) -> Floats:
        values = self.values(cue)
        changes, fields_of = [self._raw_energy(cue[None])], self.weight_matrix.follower(values)
        # A chunk costs its square, and on a small grid one product with the whole state too.
        at_once = _FLIPS_AT_ONCE // (1 if self.size <= MAX_MATRIX_NEURONS else 2)
        for start in range(0, len(neurons), at_once):
            progress(start / len(neurons))
            chunk = neurons[start : start + at_once]
            earlier = np.tri(len(chunk), k=-1, dtype=bool)
            flipped_before = np.count_nonzero((chunk[:, None] == chunk) & earlier, axis=1)
            deltas = np.where((values[chunk] == 1) ^ (flipped_before % 2 == 1), -self._span, self._span)
            among = self.weight_matrix.block(chunk, chunk)
            if not self.weight_matrix.symmetric:
                among = (among + among.T) / 2
            fields = fields_of(chunk) + (among * earlier) @ deltas
            own = self.weight_matrix.diagonal[chunk] * deltas / 2
            changes.append(deltas * (self.raw_thresholds[chunk] - fields - own))
            np.add.at(values, chunk, deltas)
        energies = np.concatenate(changes)
        progress(1)
        return self.in_energy_units(np.cumsum(energies, out=energies))
