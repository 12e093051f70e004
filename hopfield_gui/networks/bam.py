"""Bidirectional associative memory: two layers, one matrix W = Σ x yᵀ, and E = -xᵀWy (+ threshold terms)."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Pixels, as_pixels
from hopfield_gui.core.progress import Progress
from hopfield_gui.networks.dynamics import tie_limits
from hopfield_gui.networks.memory import Axis, Memory, NeuronWork, spins_of
from hopfield_gui.networks.parameters import Options
from hopfield_gui.networks.trace import Trace, changes_between
from hopfield_gui.networks.verdict import Kind, Verdict

MAX_BAM_WEIGHTS = 16_000_000
# The weights are whole numbers and the thresholds halves.
_TOLERANCE = 0.1
_CODE_CANDIDATES = 32
_CORRECTION_WORK = 2e10
_CORRECTION_ROUNDS = 1000
_CORRECTION_MARGIN = 8


def complete_partners(partners: Sequence[ArrayLike | None] | None, count: int) -> Pixels:
    """A partner for each pattern. A missing one gets a code, as unlike the others as a few draws find."""
    listed = [None] * count if partners is None else list(partners)
    if len(listed) != count:
        raise InputError("Partners: {partners}, but patterns: {count}.", partners=len(listed), count=count)
    given = {k: as_pixels(partner) for k, partner in enumerate(listed) if partner is not None}
    shapes = {pixels.shape for pixels in given.values()} or {(8, 8) if count <= 32 else (16, 16)}
    shape = shapes.pop()
    if shapes or len(shape) not in (1, 2) or 0 in shape:
        raise InputError("The partners must be patterns of one size.")
    spins = np.zeros((count, int(np.prod(shape))), np.float32)
    for k, pixels in given.items():
        spins[k] = spins_of(pixels.ravel())
    rng = np.random.default_rng(0)
    for k in sorted(set(range(count)) - given.keys()):
        candidates = spins_of(rng.random((_CODE_CANDIDATES, spins.shape[1])) < 0.5, np.float32)
        spins[k] = candidates[np.abs(candidates @ spins.T).max(axis=1).argmin()]
    return (spins > 0).reshape(count, *shape)


def train_bam(patterns: Pixels, options: Options, progress: Progress) -> "BidirectionalMemory":
    partners = complete_partners(options["partners"], len(patterns))
    x, y = (spins_of(layer.reshape(len(layer), -1)) for layer in (patterns, partners))
    if x.shape[1] * y.shape[1] > MAX_BAM_WEIGHTS:
        raise InputError(
            "These two layers need more than the limit of {limit} weights. Make one of them smaller.",
            limit=MAX_BAM_WEIGHTS,
        )
    memory = BidirectionalMemory(patterns, partners, x.T @ y, options)
    if options["correction"] == "on" and not memory.holds_every_pair():
        memory = BidirectionalMemory(patterns, partners, _corrected(x, y, progress), options)
    return memory


def _corrected(x: Floats, y: Floats, progress: Progress) -> Floats:
    """Add a pair's outer product again, at the neurons of either layer that it holds too weakly."""
    weights = x.T @ y
    rounds = int(np.clip(_CORRECTION_WORK / (len(x) * weights.size), 10, _CORRECTION_ROUNDS))
    for done in range(rounds):
        progress(done / rounds)
        weak_x = x * (y @ weights.T) < _CORRECTION_MARGIN * y.shape[1]
        weak_y = y * (x @ weights) < _CORRECTION_MARGIN * x.shape[1]
        if not (weak_x.any() or weak_y.any()):
            break
        weights += (x * weak_x).T @ y + x.T @ (y * weak_y)
    return weights


class BidirectionalMemory(Memory):
    """Odd steps update the partner layer, which starts off; even steps update the cue's layer."""

    axes = (Axis.NEURON, Axis.PARTNER)

    def __init__(self, patterns: Pixels, partners: Pixels, weights: Floats, options: Options) -> None:
        super().__init__(patterns, options)
        self.partners = partners
        self._weights = weights
        partners.flags.writeable = weights.flags.writeable = False
        self.off_value = -1 if options["coding"] == "bipolar" else 0
        # As for pairwise rules, 0/1 states get the thresholds that keep the bipolar behaviour.
        self.thresholds = weights.sum(axis=1) * (1 + self.off_value) / 2

    @cached_property
    def reverse(self) -> "BidirectionalMemory":
        """The same memory entered from its other layer: its cues are partners."""
        patterns = self.patterns.reshape(-1, *self.shape)
        return BidirectionalMemory(self.partners, patterns, self._weights.T, self.options)

    @property
    def weights(self) -> Floats:
        return self._weights

    def neuron_weights(self, neuron: int) -> Floats:
        return self._weights[neuron].reshape(self.reverse.shape)

    def fields(self, partner_states: Pixels) -> Floats:
        """What the cue's layer hears from flat states of the partner layer."""
        return self._values(partner_states) @ self._weights.T

    def holds_every_pair(self) -> bool:
        partners = self.reverse.patterns
        return np.array_equal(self._forward(self.patterns), partners) and np.array_equal(
            self._respond(self.patterns, partners), self.patterns
        )

    def unstable(self, states: Pixels) -> Pixels:
        return self._respond(states, self._forward(states)) != states

    def energy(self, states: Pixels) -> Floats:
        """With the partner layer at its answer to each state."""
        return self._joint_energy(states, self._forward(states))

    def energies_along(self, trace: Trace) -> Floats:
        states = np.array([trace.state_at(step).ravel() for step in range(trace.steps + 1)])
        return self._joint_energy(states, self._flat_partner_states(trace))

    def work(self, trace: Trace, step: int, neuron: int) -> NeuronWork:
        state, partner = trace.state_at(step).ravel(), self._flat_partner_states(trace)[step]
        excess = self.fields(partner)[neuron] - self.thresholds[neuron]
        return NeuronWork(
            self.neuron_weights(neuron),
            self._values(partner).reshape(self.reverse.shape),
            float(self.thresholds[neuron]),
            tied=bool(abs(excess) <= _TOLERANCE),
            before=bool(state[neuron]),
            after=bool(self._respond(state, partner)[neuron]),
            flip_energy=float((1 - self.off_value) * (excess if state[neuron] else -excess)),
        )

    def _flat_partner_states(self, trace: Trace) -> Pixels:
        assert trace.partner_states is not None
        return trace.partner_states.reshape(trace.steps + 1, -1)

    def _values(self, states: Pixels) -> Floats:
        return np.where(states, 1.0, self.off_value)

    def _joint_energy(self, states: Pixels, partner_states: Pixels) -> Floats:
        own = self._values(states) * (self.thresholds - self.fields(partner_states))
        return own.sum(axis=-1) + self._values(partner_states) @ self.reverse.thresholds

    def _respond(self, states: Pixels, partner_states: Pixels) -> Pixels:
        spins = spins_of(states)
        margins = spins * (self.fields(partner_states) - self.thresholds)
        return states ^ (margins < tie_limits(spins, self.options["ties"], _TOLERANCE))

    def _forward(self, states: Pixels) -> Pixels:
        return self.reverse._respond(np.zeros((len(states), self.reverse.size), bool), states)

    def _run(self, cue: Pixels, options: Options, seed: int, progress: Progress) -> Trace:
        states, partners = [cue.ravel()], [np.zeros(self.reverse.size, bool)]
        failure: Verdict | None = Verdict(Kind.UNSETTLED)
        for _ in range(options["max_sweeps"]):
            partner = self.reverse._respond(partners[-1], states[-1])
            state = self._respond(states[-1], partner)
            states += [states[-1], state]
            partners += [partner, partner]
            if np.array_equal(state, states[-2]):
                failure = None
                break
        return Trace(
            self,
            cue,
            states[-1].reshape(cue.shape),
            *changes_between(np.array(states)),
            failure=failure,
            partner_states=np.array(partners).reshape(-1, *self.reverse.shape),
        )
