"""Many recalls of small pairwise networks run together, each exactly as it would be alone."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.core.parameters import Options
from hopfield_gui.core.progress import Progress, held_at
from hopfield_gui.networks.fast.generators import generators, shuffled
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

    def picks(self, rows: Indices) -> Indices:
        """(rows, N) of neurons, drawn with replacement."""
        self.reusable = False
        return np.array(
            [self._generators[row].integers(self._size, size=self._size) for row in rows.tolist()]
        )

    def heat(self, temperatures: Floats) -> Floats:
        """(recalls, N) of logistic noise."""
        self.reusable = False
        each = zip(self._generators, temperatures.tolist(), strict=True)
        return np.array([rng.logistic(0, scale, self._size) for rng, scale in each])

    def _shuffled(self, rows: Indices) -> Indices:
        return shuffled([self._generators[row] for row in rows.tolist()], self._size)

    @cached_property
    def _generators(self) -> list[np.random.Generator]:
        return generators(self._seeds)


def has_batch_order(options: Options, *, hebb: bool = False) -> bool:
    """Only a `HebbStack` can meet a neuron twice in a sweep."""
    return options["update"] == "sync" or options["order"] in ("random", "sequential", hebb and "replacement")


def cold_cutoffs(memory: "PairwiseMemory", dtype: np.dtype[Any]) -> Floats:
    """(2, N): the least field with which each neuron ends on, if it is off and if it is on."""
    spins = spins_of(np.repeat([[False], [True]], memory.size, axis=1))
    return field_cutoffs(_thresholds(memory), spins, memory._limits(spins), dtype)


def off_value(memory: "PairwiseMemory") -> float:
    """Of a neuron that is off, divided by the span between off and on."""
    return memory.off_value / (1 - memory.off_value)


def _thresholds(memory: "PairwiseMemory") -> Floats:
    return memory.raw_thresholds / (1 - memory.off_value)


class Batch:
    """`memory` gives the thresholds and conventions, and `stack` the weights. `states` is (recalls, N)."""

    def __init__(
        self, memory: "PairwiseMemory", stack: Stack, states: Pixels, options: Options, dice: Dice
    ) -> None:
        self._memory, self._stack, self._options, self._dice = memory, stack, options, dice
        self._states, self._off, self._size = states.copy(), off_value(memory), memory.size
        self._synchronous = options["update"] == "sync"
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
        shares = None if self._steps_on is None else self._steps_on / (self._sweeps[:, None] * self._size)
        return Endings(self._states, self._settled, self._sweeps, shares)

    def _heat(self, temperatures: Floats, progress: Progress) -> None:
        rows, thresholds = np.arange(len(self._states)), _thresholds(self._memory)
        for done, each in enumerate(temperatures.T):
            progress(done / temperatures.shape[1])
            limits = self._memory._thermal_limits(self._dice.heat(each))
            if self._synchronous:
                self._all_at_once(rows, self._fields(rows) >= thresholds + spins_of(self._states) * limits)
                continue
            orders = self._orders(rows)
            # With replacement the noise belongs to the step, and otherwise to the neuron.
            if self._options["order"] == "random":
                limits = limits.take(orders + self._size * rows[:, None])
            self._in_step(rows, orders, np.array([thresholds[orders] - limits, thresholds[orders] + limits]))

    def _settle(self, most: int, progress: Progress) -> None:
        rows = np.arange(len(self._states))
        fields = self._fields(rows)
        when_off, when_on = cutoffs = cold_cutoffs(self._memory, fields.dtype)
        can_cycle = self._synchronous or self._options["order"] == "sequential"
        seen: set[tuple[int, bytes]] = set()
        for sweep in range(most + 1):
            alive = held_at(progress, sweep / (most + 1))
            alive(0)
            on = self._states[rows]
            needed = np.where(on, when_on, when_off)
            wanted = fields >= needed
            restless = (wanted != on).any(axis=1)
            self._settled[resting := rows[~restless]] = True
            if sweep == most:
                return
            self._count(resting, on[~restless])  # the sweep that confirms stability
            if can_cycle:
                keys = list(zip(rows.tolist(), map(bytes, np.packbits(on, axis=1)), strict=True))
                restless &= [key not in seen for key in keys]
                seen.update(keys)
            if not len(rows := rows[restless]):
                return
            if self._synchronous:
                self._all_at_once(rows, wanted[restless])
            elif self._options["order"] == "replacement":
                orders = self._orders(rows)
                self._in_step(rows, orders, cutoffs[:, orders])
            else:
                fields = self._from_flip_to_flip(rows, fields[restless], needed[restless], alive)
                continue
            fields = self._fields(rows)

    def _all_at_once(self, rows: Indices, after: Pixels) -> None:
        self._states[rows] = after
        self._count(rows, after)

    def _in_step(self, rows: Indices, orders: Indices, cutoffs: Floats) -> None:
        assert isinstance(self._stack, HebbStack)
        before = self._states[rows]
        changes = self._stack.in_step(rows, before, self._off, orders, cutoffs)
        places = (orders + self._size * np.arange(len(rows))[:, None]).ravel()
        self._count(rows, before)
        self._states[rows] = before + np.bincount(places, changes.ravel(), before.size).reshape(before.shape)
        if self._steps_on is not None:
            lasting = changes * np.arange(self._size, 0, -1)
            self._steps_on[rows] += np.bincount(places, lasting.ravel(), before.size).reshape(before.shape)

    def _from_flip_to_flip(self, rows: Indices, fields: Floats, cutoffs: Floats, alive: Progress) -> Floats:
        """Returns the fields after the sweep."""
        before = self._states[rows]
        # A neuron's turn counts down from N, so the largest among those still to come is the next.
        turns: NDArray[Any] = np.empty(before.shape, np.int16)
        places = self._orders(rows) + self._size * np.arange(len(rows))[:, None]
        turns.ravel()[places] = np.arange(self._size, 0, -1, dtype=np.int16)
        self._states[rows] = after = _skip_to_flips(self._stack, rows, before, fields, cutoffs, turns, alive)
        self._count(rows, before)
        if self._steps_on is not None:
            self._steps_on[rows] += (after.astype(np.int16) - before) * turns
        return fields

    def _orders(self, rows: Indices) -> Indices:
        if self._options["order"] == "sequential":
            return np.broadcast_to(np.arange(self._size), (len(rows), self._size))
        if self._options["order"] == "replacement":
            return self._dice.picks(rows)
        self._done += 1
        return self._dice.orders(self._done - 1, rows)

    def _count(self, rows: Indices, on: Pixels) -> None:
        self._sweeps[rows] += 1
        if self._steps_on is not None:
            self._steps_on[rows] += on * self._size

    def _fields(self, rows: Indices) -> Floats:
        return self._stack.fields(rows, self._states[rows] + np.float32(self._off))


def _skip_to_flips(
    stack: Stack,
    rows: Indices,
    on: Pixels,
    final_fields: Floats,
    cutoffs: Floats,
    turns: Indices,
    alive: Progress,
) -> Pixels:
    """One sweep. In each round every recall goes straight to its next neuron that wants to flip."""
    after, fields = on.copy(), final_fields
    own = places = np.arange(len(on))
    now = np.full(len(on), on.shape[1] + 1, np.int16)
    while True:
        alive(0)
        waiting = turns * (((fields >= cutoffs) != on) & (turns < now[:, None]))
        neurons = waiting.argmax(axis=1)
        now = waiting[places, neurons]
        flips = now > 0
        if 3 * (busy := np.count_nonzero(flips)) <= 2 * len(own):
            final_fields[own] = fields
            if not busy:
                return after
            kept = np.flatnonzero(flips)
            own, rows, places, flips = own[kept], rows[kept], places[:busy], flips[kept]
            on, fields, cutoffs = on[kept], fields[kept], cutoffs[kept]
            turns, now, neurons = turns[kept], now[kept], neurons[kept]
        after[own, neurons] ^= flips
        fields += stack.changes(rows, neurons, np.where(on[places, neurons], -1, 1) * flips)
