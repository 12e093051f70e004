"""The overlap m = x·s / N of the state s with each stored pattern x, along a recall."""

from collections.abc import Iterator

import numpy as np

from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.networks.trace import Trace

# A chart has no use for more points. With very many glyphs it gets fewer, so that it is ready at once.
_FEWEST_POINTS, _MOST_POINTS = 24, 300
_MOST_COMPARISONS = 500_000_000
_KEPT_FROM_THE_CUE = 2


def states_at(trace: Trace, steps: Indices) -> Iterator[Pixels]:
    """The states at rising `steps`, in one pass over the flips. An unchanged state is the same array."""
    state, reached = trace.cue, 0
    for done in np.searchsorted(trace.flip_steps, steps, "right").tolist():
        if done > reached:
            flips = np.bincount(trace.flip_neurons[reached:done], minlength=state.size)
            state, reached = state ^ (flips & 1).astype(bool).reshape(state.shape), done
        yield state


def overlaps_at(trace: Trace, steps: Indices, progress: Progress = ignore_progress) -> Floats:
    """(steps, patterns), for rising `steps`. With d differing pixels, x·s = N - 2d."""
    memory, last = trace.memory, None
    sums = np.empty((len(steps), len(memory.patterns)))
    for place, state in enumerate(states_at(trace, steps)):
        if state is last:
            sums[place] = sums[place - 1]
        else:
            progress(place / len(steps))
            sums[place], last = memory.size - 2 * memory.distances(state), state
    return sums / memory.size


class OverlapCurves:
    """The overlaps at evenly spaced `steps` from 0 to `end`. `values` is (steps, patterns)."""

    def __init__(self, trace: Trace, end: int) -> None:
        self.trace = trace
        points = np.clip(_MOST_COMPARISONS // trace.memory.patterns.size, _FEWEST_POINTS, _MOST_POINTS)
        self.steps: Indices = np.unique(np.linspace(0, end, points).round().astype(np.intp))
        self.values = overlaps_at(trace, self.steps)
        self.ranking = _best_first(self.values[0])
        """By the cue alone, so that it tells nothing of what is to come."""
        self.lowest, self.highest = self.values.min(axis=1), self.values.max(axis=1)

    def at(self, step: int) -> Floats:
        return overlaps_at(self.trace, np.array([step]))[0]

    def leaders(self, now: Floats, count: int) -> list[int]:
        """The patterns that matter: the nearest `now`, and those that were nearest to the cue."""
        best = _best_first(now)[:count].tolist()
        return list(dict.fromkeys([best[0], *self.ranking[:_KEPT_FROM_THE_CUE].tolist(), *best]))[:count]


def _best_first(overlaps: Floats) -> Indices:
    """A negative is as near as the pattern itself."""
    return np.argsort(-np.abs(overlaps), kind="stable")
