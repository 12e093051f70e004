"""The order of updates and when to stop, for every network that relaxes one layer of neurons.

A neuron's margin is its spin times (field - threshold): positive where it is content. It flips when its
margin is below a limit, and both the tie rule and the temperature are expressed in that limit.
"""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol, cast

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.parameters import Options
from hopfield_gui.core.progress import Progress, held_at
from hopfield_gui.networks.bands import bands
from hopfield_gui.networks.memory import Memory, NeuronWork, spins_of
from hopfield_gui.networks.trace import Stride, Trace
from hopfield_gui.networks.verdict import Kind, Verdict

MAX_HOT_STEPS = 20_000_000
# Each flip looks at every neuron, so the time grows as N².
MAX_STRONGEST_NEURONS = 65_536
# Neurons times patterns: about a twentieth of a second.
_VOTES_AT_ONCE = 1_000_000
_STEPS_AT_ONCE = 2_000_000


class Updater(Protocol):
    """A changing state, with whatever makes its next update cheap."""

    spins: Floats

    def margins(self) -> Floats: ...

    def flip(self, neurons: Indices) -> None: ...

    def sweep(self, order: Indices, limits: Floats) -> Indices:
        """Update the neurons in `order`, and return the places in it of those that flipped."""


def tie_limits(spins: Floats, ties: str, tolerance: float) -> Floats:
    """The limits at zero temperature. A margin within `tolerance` of zero is a tie."""
    if ties == "keep":
        return np.full(spins.shape, -tolerance)
    return spins * np.float64(-tolerance if ties == "on" else tolerance)


def _is_strongest(options: Options) -> bool:
    return (options["update"], options["order"]) == ("async", "strongest")


def drawn_order(rng: np.random.Generator, size: int, order: str) -> Indices:
    """The neurons that one sweep visits, where chance chooses them."""
    return rng.integers(size, size=size) if order == "replacement" else rng.permutation(size)


def _stretches(order: Indices) -> Iterator[int]:
    """The bounds of the longest stretches in which no neuron comes twice."""
    met: set[int] = set()
    yield 0
    for place, neuron in enumerate(order.tolist()):
        if neuron in met:
            yield place
            met.clear()
        met.add(neuron)
    yield len(order)


class RelaxingMemory(Memory):
    @property
    @abstractmethod
    def tolerance(self) -> float:
        """A margin no further than this from zero is a tie."""

    @abstractmethod
    def _updater(self, cue: Pixels) -> Updater: ...

    @abstractmethod
    def _margins(self, states: Pixels) -> Floats: ...

    @abstractmethod
    def _flip_energies(self, margins: Floats) -> Floats:
        """The change in energy if each neuron flipped alone."""

    @abstractmethod
    def _energies_after_flips(self, cue: Pixels, neurons: Indices, progress: Progress) -> Floats:
        """The energy of `cue`, and then after each flip in turn."""

    @abstractmethod
    def energy(self, states: Pixels) -> Floats: ...

    def _temperatures(self, options: Options) -> Floats:
        """The temperature of each hot sweep, in energy units."""
        return np.empty(0)

    def _thermal_limits(self, noise: Floats) -> Floats:
        """The limits at which a neuron flips if that changes the energy by less than `noise`."""
        raise NotImplementedError

    def unstable(self, states: Pixels) -> Pixels:
        return self._margins(states) < self._limits(spins_of(states))

    def _limits(self, spins: Floats) -> Floats:
        return tie_limits(spins, self.options["ties"], self.tolerance)

    def _decide(
        self, state: Pixels, neuron: int, weights: Floats, inputs: Floats, threshold: float
    ) -> NeuronWork:
        margins = self._margins(state[None])[0]
        flips = margins[neuron] < self._limits(spins_of(state))[neuron]
        return NeuronWork(
            weights,
            inputs,
            threshold,
            tied=bool(abs(margins[neuron]) <= self.tolerance),
            before=bool(state[neuron]),
            after=bool(state[neuron] ^ flips),
            flip_energy=float(self._flip_energies(margins)[neuron]),
        )

    def _run(self, cue: Pixels, options: Options, seed: int, progress: Progress) -> Trace:
        if _is_strongest(options) and self.size > MAX_STRONGEST_NEURONS:
            raise InputError(
                "The strongest-first order takes at most {limit} neurons. Choose the random order.",
                limit=MAX_STRONGEST_NEURONS,
            )
        return _Relaxation(self, cue, options, seed, progress).run()


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NeuronTrace(Trace):
    """Each step updates one neuron: step k, the neuron `visited[k - 1]`."""

    legend = translatable("The ringed neuron is being updated. Those that have just flipped are orange.")

    visited: Indices

    def _find_energies(self, progress: Progress) -> Floats:
        after_each_flip = cast(RelaxingMemory, self.memory)._energies_after_flips(
            self.cue.ravel(), self.flip_neurons, progress
        )
        energies = np.empty(self.steps + 1)
        for band in bands(len(energies), 1, 0, held_at(progress, 1)):
            flips = np.searchsorted(self.flip_steps, np.arange(band.start, band.stop), side="right")
            energies[band] = after_each_flip[flips]
        return energies

    def neuron_at(self, step: int) -> int | None:
        return int(self.visited[step - 1]) if 0 < step <= self.steps else None

    def stops(self, stride: Stride) -> Indices:
        if stride == Stride.NEURON:
            return super().stops(stride)
        return self.flip_steps if stride == Stride.FLIP else self.sweep_ends

    def position_text(self, step: int) -> list[str]:
        return [tr("sweep {sweep}", sweep=self.sweep_at(step) + 1), *super().position_text(step)]


class _Relaxation:
    """One recall under way."""

    def __init__(
        self, memory: RelaxingMemory, cue: Pixels, options: Options, seed: int, progress: Progress
    ) -> None:
        self.memory, self.cue, self.options, self.progress = memory, cue, options, progress
        self.updater = memory._updater(cue.ravel())
        self.rng = np.random.default_rng(seed)
        self.synchronous = options["update"] == "sync"
        self.steps, self.share = 0, 0.0
        self.sweep_ends: list[int] = []
        self.visited: list[Indices] = []
        self.flip_steps: list[Indices] = []
        self.flip_neurons: list[Indices] = []

    def run(self) -> Trace:
        temperatures = self.memory._temperatures(self.options)
        failure = self._run_hot(temperatures) if len(temperatures) else self._settle()
        record = (
            self.memory,
            self.cue,
            (self.updater.spins > 0).reshape(self.cue.shape),
            self._joined(self.flip_steps),
            self._joined(self.flip_neurons),
            np.array(self.sweep_ends),
            failure,
            tuple(temperatures.tolist()),
            self.options.get("temperature", 0.0),
        )
        return (
            Trace(*record) if self.synchronous else NeuronTrace(*record, visited=self._joined(self.visited))
        )

    def _joined(self, sweeps: list[Indices]) -> Indices:
        """A recall that never rests may have millions of steps, and then even copying them is long."""
        if self.steps <= _STEPS_AT_ONCE:
            return np.concatenate(sweeps)
        whole, start = np.empty(sum(map(len, sweeps)), np.intp), 0
        for sweep in sweeps:
            self.progress(self.share)
            whole[start : start + len(sweep)] = sweep
            start += len(sweep)
        return whole

    def _run_hot(self, temperatures: Floats) -> Verdict | None:
        size = self.memory.size
        if len(temperatures) * size > MAX_HOT_STEPS:
            raise InputError("This grid allows at most {limit} hot sweeps.", limit=MAX_HOT_STEPS // size)
        for done, temperature in enumerate(temperatures):
            self._report(done / len(temperatures))
            # P(ΔE < T × logistic noise) = 1 / (1 + exp(ΔE / T)).
            noise = self.rng.logistic(0, temperature, size)
            self._sweep(noise, self._limits(noise))
        if self.options["schedule"] == "annealing":
            return self._settle()
        return Verdict(Kind.UNSETTLED) if self._restless().any() else None

    def _settle(self) -> Verdict | None:
        # In random order a state may come back by chance, which is no cycle.
        can_cycle = self.synchronous or self.options["order"] not in ("random", "replacement")
        seen: dict[bytes, int] = {}
        for sweep in range(self.options["max_sweeps"]):
            self._report(sweep / self.options["max_sweeps"])
            if can_cycle:
                first_seen = seen.setdefault(np.packbits(self.updater.spins > 0).tobytes(), sweep)
                if first_seen != sweep:
                    return Verdict(Kind.CYCLE, period=sweep - first_seen)
            limits = self._limits(None)
            if not np.count_nonzero(self.updater.margins() < limits):
                self._record(self._order(), np.arange(0))  # the sweep that confirms stability
                return None
            if _is_strongest(self.options):
                neurons = np.fromiter(self._strongest_flips(), np.intp)
                self._record(neurons, np.arange(len(neurons)))
            else:
                self._sweep(None, limits)
        return Verdict(Kind.UNSETTLED) if self._restless().any() else None

    def _report(self, share: float) -> None:
        self.share = share
        self.progress(share)

    def _restless(self) -> Pixels:
        return self.updater.margins() < self.memory._limits(self.updater.spins)

    def _order(self) -> Indices:
        if self.synchronous or self.options["order"] == "sequential":
            return np.arange(self.memory.size)
        return drawn_order(self.rng, self.memory.size, self.options["order"])

    def _limits(self, noise: Floats | None) -> Floats:
        return (
            self.memory._limits(self.updater.spins) if noise is None else self.memory._thermal_limits(noise)
        )

    def _sweep(self, noise: Floats | None, limits: Floats) -> None:
        """`noise` is the heat's, and None in the cold. `limits` are the `_limits` of that."""
        order = self._order()
        if not self.synchronous and self.options["order"] == "replacement":
            self._record(order, np.concatenate(list(self._flips_with_repeats(order, noise))))
            return
        if self.synchronous:
            flipped = np.flatnonzero(self.updater.margins() < limits)
            self.updater.flip(flipped)
            self._record(order, flipped)
        else:
            self._record(order, self._flips(order, limits))

    def _flips(self, order: Indices, limits: Floats) -> Indices:
        """In a large memory a sweep is long, so it goes a piece at a time."""
        piece = _VOTES_AT_ONCE // max(len(self.memory.patterns), 1)
        if len(order) <= piece:
            return self.updater.sweep(order, limits)
        places = []
        for start in range(0, len(order), piece):
            self.progress(self.share)
            places.append(start + self.updater.sweep(order[start : start + piece], limits))
        return np.concatenate(places)

    def _flips_with_repeats(self, order: Indices, noise: Floats | None) -> Iterator[Indices]:
        """An updater meets each neuron at most once, so it is given a stretch at a time. Noise is by step."""
        by_neuron = None if noise is None else np.zeros(len(order))
        for start, end in pairwise(_stretches(order)):
            self.progress(self.share)
            if by_neuron is not None and noise is not None:
                by_neuron[order[start:end]] = noise[start:end]
            yield start + self._flips(order[start:end], self._limits(by_neuron))

    def _strongest_flips(self) -> Iterator[int]:
        """Up to a sweep's worth of flips, each the largest drop in energy; the first among equals."""
        memory, updater = self.memory, self.updater
        for done in range(memory.size):
            self.progress(done / memory.size)
            margins = updater.margins()
            changes = np.where(
                margins < memory._limits(updater.spins), memory._flip_energies(margins), np.inf
            )
            lowest = changes.min()
            if lowest == np.inf:
                return
            neuron = int((changes <= lowest + memory.tolerance).argmax())
            updater.flip(np.array([neuron]))
            yield neuron

    def _record(self, order: Indices, places: Indices) -> None:
        self.flip_neurons.append(order[places])
        if self.synchronous:
            self.flip_steps.append(np.full(len(places), self.steps + 1))
            self.steps += 1
        else:
            self.visited.append(order)
            self.flip_steps.append(places + (self.steps + 1))
            self.steps += len(order)
        self.sweep_ends.append(self.steps)
