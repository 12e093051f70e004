"""Many recalls of small pairwise networks run together, each exactly as it would be alone."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.core.parameters import Options
from hopfield_gui.core.progress import Progress, held_at
from hopfield_gui.networks.fast.stacks import HebbStack, Stack
from hopfield_gui.networks.fast.updaters import field_cutoffs
from hopfield_gui.networks.memory import spins_of

if TYPE_CHECKING:
    from hopfield_gui.networks.pairwise import PairwiseMemory

# A round costs several passes over each state, which pays only for many small ones.
MAX_BATCH_NEURONS = 400
MIN_BATCH_CUES = 32
CUES_AT_ONCE = 256
_KEPT_SWEEPS = 32
# Going through all the neurons in step costs as much as skipping to this many flips, times N, in all.
_FLIPS_FOR_A_SWEEP_IN_STEP = 4


class Endings(NamedTuple):
    """One row for each recall."""

    states: Pixels
    settled: Pixels
    sweeps: Indices
    """With the one that confirms stability."""
    ink_shares: Floats | None = None
    """(recalls, N): after what share of the steps each neuron was on."""


class Dice:
    """Each recall's own random numbers. Cold recalls with the same seeds can use the same orders again."""

    def __init__(self, seeds: Sequence[int], size: int) -> None:
        self._seeds, self._size = seeds, size
        self._generators: dict[int, np.random.Generator] = {}
        self._orders: list[Indices] = []
        self._drawn = np.zeros(len(seeds), int)
        self.reusable = True

    def orders(self, sweep: int, rows: Indices) -> Indices:
        self.reusable &= sweep < _KEPT_SWEEPS
        if not self.reusable and sweep >= len(self._orders):
            return self._shuffled(rows)
        if sweep == len(self._orders):
            self._orders.append(np.empty((len(self._seeds), self._size), np.intp))
        new = rows[self._drawn[rows] == sweep]
        self._orders[sweep][new] = self._shuffled(new)
        self._drawn[new] += 1
        return self._orders[sweep][rows]

    def heat(self, temperatures: Floats) -> Floats:
        """(recalls, N) of logistic noise."""
        self.reusable = False
        each = enumerate(temperatures.tolist())
        return np.array([self._generator(row).logistic(0, scale, self._size) for row, scale in each])

    def _shuffled(self, rows: Indices) -> Indices:
        orders = np.tile(np.arange(self._size), (len(rows), 1))
        for row, order in zip(rows.tolist(), orders, strict=True):
            self._generator(row).shuffle(order)
        return orders

    def _generator(self, row: int) -> np.random.Generator:
        if row not in self._generators:
            self._generators[row] = np.random.default_rng(self._seeds[row])
        return self._generators[row]


def has_batch_order(options: Options) -> bool:
    return options["update"] == "sync" or options["order"] in ("random", "sequential")


def cold_cutoffs(memory: "PairwiseMemory", dtype: np.dtype[Any]) -> Floats:
    """(2, N): the least field with which each neuron ends on, if it is off and if it is on."""
    spins = spins_of(np.repeat([[False], [True]], memory.size, axis=1))
    return field_cutoffs(_thresholds(memory), spins, memory._limits(spins), dtype)


def batch_values(memory: "PairwiseMemory", states: Pixels) -> Floats:
    """In the memory's coding, divided by the span between off and on."""
    return states + np.float32(memory.off_value / (1 - memory.off_value))


def _thresholds(memory: "PairwiseMemory") -> Floats:
    return memory.raw_thresholds / (1 - memory.off_value)


class Batch:
    """`memory` gives the thresholds and conventions, and `stack` the weights. `states` is (recalls, N)."""

    def __init__(
        self, memory: "PairwiseMemory", stack: Stack, states: Pixels, options: Options, dice: Dice
    ) -> None:
        self._memory, self._stack, self._options, self._dice = memory, stack, options, dice
        self._states = states.copy()
        self._synchronous = options["update"] == "sync"
        self._values = partial(batch_values, memory)
        self._settled = np.zeros(len(states), bool)
        self._sweeps = np.zeros(len(states), np.intp)
        self._done = 0
        self._steps_on: Floats | None = None

    def run(self, progress: Progress, temperatures: Floats | None = None, *, watch: bool = False) -> Endings:
        """`temperatures` is (recalls, hot sweeps), in energy units. `watch` also gives the ink shares."""
        self._steps_on = np.zeros(self._states.shape) if watch else None
        most = self._options["max_sweeps"]
        if temperatures is not None:
            self._heat(temperatures, progress)
            most *= self._options["schedule"] == "annealing"
            progress = held_at(progress, 1)
        self._settle(most, progress)
        steps = self._sweeps[:, None] * self._memory.size
        shares = None if self._steps_on is None else self._steps_on / steps
        return Endings(self._states, self._settled, self._sweeps, shares)

    def _heat(self, temperatures: Floats, progress: Progress) -> None:
        rows = np.arange(len(self._states))
        for done, each in enumerate(temperatures.T):
            progress(done / temperatures.shape[1])
            limits = self._memory._thermal_limits(self._dice.heat(each))
            cutoffs = _thresholds(self._memory) + spins_of(self._states) * limits
            self._sweep(rows, self._stack, cutoffs, None)

    def _settle(self, most: int, progress: Progress) -> None:
        rows, stack = np.arange(len(self._states)), self._stack
        fields = stack.fields(self._values(self._states))
        when_off, when_on = cold_cutoffs(self._memory, fields.dtype)
        can_cycle = self._synchronous or self._options["order"] != "random"
        seen: set[tuple[int, bytes]] = set()
        for sweep in range(most + 1):
            progress(sweep / (most + 1))
            on = self._states[rows]
            above = fields >= when_on
            wrong = (on & ~above) | (~on & (fields >= when_off))
            restless = wrong.any(axis=1)
            self._settled[resting := rows[~restless]] = True
            if sweep == most:
                return
            self._count(resting, on[~restless])  # the sweep that confirms stability
            if can_cycle:
                keys = list(zip(rows.tolist(), map(bytes, np.packbits(on, axis=1)), strict=True))
                restless &= [key not in seen for key in keys]
                seen.update(keys)
            if not len(kept := np.flatnonzero(restless)):
                return
            rows, stack, on = rows[kept], stack.select(kept), on[kept]
            busy = np.count_nonzero(wrong) > _FLIPS_FOR_A_SWEEP_IN_STEP * on.shape[1]
            known = None if busy and isinstance(stack, HebbStack) and not self._synchronous else fields[kept]
            self._sweep(rows, stack, np.where(on, when_on, when_off), known)
            fields = stack.fields(self._values(self._states[rows]))

    def _sweep(self, rows: Indices, stack: Stack, cutoffs: Floats, fields: Floats | None) -> None:
        """A neuron ends on if its field is at least its cutoff. With no `fields`, Hebb's goes in step."""
        before = self._states[rows]
        if self._synchronous:
            after = (stack.fields(self._values(before)) if fields is None else fields) >= cutoffs
            self._states[rows] = after
            self._count(rows, after)
            return
        size = self._memory.size
        if self._options["order"] == "random":
            orders = self._dice.orders(self._done, rows)
        else:
            orders = np.tile(np.arange(size), (len(rows), 1))
        self._done += 1
        # A neuron's turn counts down from N, so the largest among those still to come is the next.
        turns: NDArray[Any] = np.empty(before.shape, np.int16)
        turns.put(orders + size * np.arange(len(rows))[:, None], np.arange(size, 0, -1))
        if fields is None and isinstance(stack, HebbStack):
            after = stack.in_step(self._values(before), before, orders, cutoffs)
        else:
            fields = stack.fields(self._values(before)) if fields is None else fields
            after = _skip_to_flips(stack, before, fields, cutoffs, turns)
        self._states[rows] = after
        self._count(rows, before)
        if self._steps_on is not None:
            self._steps_on[rows] += (after.astype(np.int16) - before) * turns

    def _count(self, rows: Indices, on: Pixels) -> None:
        self._sweeps[rows] += 1
        if self._steps_on is not None:
            self._steps_on[rows] += on * self._memory.size


def _skip_to_flips(stack: Stack, on: Pixels, fields: Floats, cutoffs: Floats, turns: Indices) -> Pixels:
    """One sweep. In each round every recall goes straight to its next neuron that wants to flip."""
    after = on.copy()
    rows = places = np.arange(len(on))
    now = np.full(len(on), on.shape[1] + 1, np.int16)
    while True:
        waiting = turns * (((fields >= cutoffs) != on) & (turns < now[:, None]))
        neurons = waiting.argmax(axis=1)
        now = waiting[places, neurons]
        flips = now > 0
        if not (busy := np.count_nonzero(flips)):
            return after
        if 2 * busy <= len(rows):
            kept = np.flatnonzero(flips)
            rows, places, stack, flips = rows[kept], places[:busy], stack.select(kept), flips[kept]
            on, fields, cutoffs = on[kept], fields[kept], cutoffs[kept]
            turns, now, neurons = turns[kept], now[kept], neurons[kept]
        was_on = on[places, neurons]
        after[rows, neurons] ^= flips
        fields += stack.changes(neurons, np.where(was_on, -1, 1) * flips)
