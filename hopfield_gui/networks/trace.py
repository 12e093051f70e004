"""The record of one recall. It keeps flips, not snapshots, and works out the rest when asked."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.networks.verdict import Verdict, judge

if TYPE_CHECKING:
    from hopfield_gui.networks.memory import Memory


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """Step 0 is the cue; step k is the state after k updates, of one neuron or of a whole layer."""

    memory: "Memory"
    cue: Pixels
    state: Pixels
    flip_steps: Indices
    """The step of each flip, in rising order."""
    flip_neurons: Indices
    sweep_ends: Indices
    """The last step of each sweep."""
    visited: Indices | None = None
    """The neuron updated in step k is `visited[k - 1]`. None where whole layers update."""
    failure: Verdict | None = None
    """Why the network did not come to rest in one state."""
    sweep_temperatures: Floats | None = None
    activations: Floats | None = None
    """(steps + 1, patterns): the competing units of a Hamming network."""
    partner_states: Pixels | None = None
    """(steps + 1, ...): the other layer of a bidirectional memory."""

    def __repr__(self) -> str:
        return f"<Trace of {self.steps} steps and {len(self.flip_steps)} flips: {self.verdict}>"

    @property
    def steps(self) -> int:
        return int(self.sweep_ends[-1])

    @cached_property
    def verdict(self) -> Verdict:
        state = self.state.ravel()
        return self.failure or judge(state, self.memory.patterns, self.memory.distances(state))

    @cached_property
    def energies(self) -> Floats | None:
        """(steps + 1,), from the cue's energy to the final one. None if the network has no energy."""
        return self.memory.energies_along(self)

    def flips_until(self, step: int) -> int:
        return int(np.searchsorted(self.flip_steps, step, side="right"))

    def state_at(self, step: int) -> Pixels:
        counts = np.bincount(self.flip_neurons[: self.flips_until(step)], minlength=self.cue.size)
        return self.cue ^ (counts & 1).astype(bool).reshape(self.cue.shape)

    def flat_states(self) -> Iterator[Pixels]:
        """The state at every step, for a trace whose steps update whole layers."""
        state = self.cue.ravel()
        for flipped in np.split(
            self.flip_neurons, np.searchsorted(self.flip_steps, np.arange(self.steps) + 1)
        ):
            state = state.copy()
            state[flipped] ^= True
            yield state

    def sweep_at(self, step: int) -> int:
        """The sweep, counted from 0, that holds `step`."""
        return int(np.searchsorted(self.sweep_ends, step))

    def temperature_at(self, step: int) -> float:
        temperatures = self.sweep_temperatures
        return 0.0 if temperatures is None else float(temperatures[self.sweep_at(step)])

    def spread_over_steps(self, after_each_flip: Floats) -> Floats:
        """Turn values before the first flip and after each one into a value for every step."""
        return after_each_flip[np.searchsorted(self.flip_steps, np.arange(self.steps + 1), side="right")]


def changes_between(states: Pixels) -> tuple[Indices, Indices, Indices]:
    """The flip steps, flip neurons and sweep ends for the states (steps + 1, pixels) of a whole layer."""
    steps, neurons = np.nonzero(states[1:] != states[:-1])
    return steps + 1, neurons, np.arange(1, len(states))
