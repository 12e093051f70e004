"""One neuron's update as a vote: each link adds weight × input for ink or for paper."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.networks.memory import Axis, NeuronWork
from hopfield_gui.networks.trace import Trace

MOST_WIRES = 8
"""More would hide each other where they meet."""
_CLOSE = 3
"""In cells. A wire from so near has to loop out to be seen, and looks like a link to itself."""
_MOST_GLYPHS = 4
# Weights within this share of the largest count as equal, since they may be in single precision.
_ROUNDING = 1e-5


class Side(NamedTuple):
    """All that pulls one way, as positive numbers."""

    wires: Floats
    """The vote of each link that is drawn, and 0 for those that pull the other way."""
    others: float
    threshold: float

    @property
    def total(self) -> float:
        return float(self.wires.sum()) + self.others + self.threshold


@dataclass(frozen=True, eq=False)
class Tally:
    """`side(1).total - side(-1).total` is the neuron's field less its threshold."""

    work: NeuronWork
    wires: Indices
    """The voters whose links are drawn, the strongest first."""
    outcome: bool
    """It differs from `work.after` where heat overruled the vote."""
    happened: bool = True
    """Or else it is what the neuron would do if its turn came."""

    @property
    def votes(self) -> Floats:
        return (self.work.weights * self.work.inputs).ravel().astype(float)

    @property
    def others(self) -> int:
        """How many links are not drawn."""
        return int(np.count_nonzero(_strengths(self.work.weights))) - len(self.wires)

    def side(self, sign: int) -> Side:
        """1 is for on, and -1 for off. A positive threshold weighs on the side of off."""
        pulls = np.maximum(sign * self.votes, 0)
        others = float(np.delete(pulls, self.wires).sum())
        return Side(pulls[self.wires], others, max(-sign * float(self.work.threshold), 0.0))


@dataclass(frozen=True, eq=False)
class Update:
    neuron: int
    state: Pixels
    """At the step on show, and so after an update that has happened."""
    voters: Axis
    tally: Tally
    energy_change: float


def update_at(trace: Trace, step: int, neuron: int) -> Update | None:
    """The update that `step` gave this neuron, or else the one that it would get next.

    None if the network's pixels do not decide by a weighted sum.
    """
    alone = neuron == trace.neuron_at(step)
    happened = step < trace.steps and (alone or neuron in trace.changed_at(step))
    work = trace.memory.work(trace, step - happened, neuron)
    if work is None:
        return None
    state, (rows, columns) = trace.state_at(step), trace.memory.axes
    outcome = bool(state.flat[neuron]) if happened else work.after
    change = work.flip_energy if outcome != work.before else 0.0
    if happened and alone and trace.energies is not None:
        change = float(trace.energies[step] - trace.energies[step - 1])
    voters: Axis = rows if rows == Axis.GLYPH else columns
    if voters == Axis.GLYPH:
        wires = np.argsort(-work.inputs, kind="stable")[:_MOST_GLYPHS]
    else:
        wires = strongest_links(work.weights, neuron if rows == columns else None, shape=state.shape)
    return Update(neuron, state, voters, Tally(work, wires, outcome, happened), change)


def comparison(work: NeuronWork, signs: str) -> str:
    """The first of the three signs if the votes say on, the second for a tie, and the third for off."""
    return signs[1 if work.tied else 0 if work.after else 2]


def neuron_to_watch(trace: Trace, step: int) -> int:
    """The next to be updated. Where a whole layer updates at once, one that flips now or next."""
    if (upcoming := trace.neuron_at(min(step + 1, trace.steps))) is not None:
        return upcoming
    if not len(trace.flip_steps):
        return 0
    soonest = min(trace.flips_until(step - 1), len(trace.flip_steps) - 1)
    flipping = trace.changed_at(int(trace.flip_steps[soonest]))
    return int(flipping[len(flipping) // 2])


def strongest_links(
    weights: Floats, itself: int | None = None, most: int = MOST_WIRES, shape: tuple[int, ...] = ()
) -> Indices:
    """The largest weights by size, led by a neuron's link to `itself` if it has one.

    Hebb's weights are mostly equal, so equals are taken from all over the grid, not from its first row.
    Given the grid's `shape`, the neuron's close neighbours are passed over if there are other equals.
    """
    strengths = _strengths(weights)
    if itself is not None and strengths[itself]:
        strengths[itself] = 2
    count = min(most, int(np.count_nonzero(strengths)))
    if not count:
        return np.empty(0, np.intp)
    weakest = np.partition(strengths, -count)[-count]
    stronger = np.flatnonzero(strengths > weakest + _ROUNDING)
    equal = np.flatnonzero((np.abs(strengths - weakest) <= _ROUNDING) & (strengths > 0))
    wanted = count - len(stronger)
    if itself is not None and len(shape) == 2:
        apart = np.abs(np.divmod(equal, shape[1]) - np.array(divmod(itself, shape[1]))[:, None]).max(axis=0)
        equal = far if len(far := equal[apart > _CLOSE]) >= wanted else equal
    spaced = equal[((np.arange(wanted) + 0.5) * len(equal) / wanted).astype(int)]
    return np.concatenate([stronger[np.argsort(-strengths[stronger], kind="stable")], spaced])


def _strengths(weights: Floats) -> Floats:
    """Flat, as shares of the largest, and 0 where there is no link."""
    sizes = np.abs(weights, dtype=float).ravel()
    shares = sizes / (sizes.max() or 1)
    return np.where(shares > _ROUNDING, shares, 0)
