"""What can be read from a trial, and turning the readings of many trials into points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.language import translatable
from hopfield_gui.experiments.options import CLOSE_OVERLAP
from hopfield_gui.experiments.plan import Plan
from hopfield_gui.experiments.points import Point, PointKey, mean_point, share_point
from hopfield_gui.experiments.trials import Trial, TrialRunner
from hopfield_gui.networks.trace import Trace
from hopfield_gui.networks.verdict import Kind


@dataclass(frozen=True)
class Measure:
    name: str
    """In the CSV's column `measure`."""
    title: str
    """Of the y axis."""
    read: Callable[[Trace, Trial, Plan], float]
    lowest: float | None = None
    """For a number up to 1, which is averaged. With None, it is a yes or no, and its share is counted."""

    def point(self, place: PointKey, trials: Sequence[Trial], readings: Sequence[float]) -> Point:
        if self.lowest is None:
            return share_point(place, trials, list(map(bool, readings)))
        return mean_point(place, trials, readings, self.lowest)


def read_trials(
    runner: TrialRunner, trials: Sequence[Trial], measures: Sequence[Measure]
) -> dict[Measure, Sequence[float]]:
    """Run each trial once, and give each measure's readings. No trace is kept, since one can be large."""
    traces = zip(map(runner.run, trials), trials, strict=True)
    rows = [[each.read(trace, trial, runner.plan) for each in measures] for trace, trial in traces]
    return dict(zip(measures, zip(*rows, strict=True), strict=True))


def measure_points(
    runner: TrialRunner, trials: Sequence[Trial], measures: Sequence[Measure], series: int, x: float
) -> list[Point]:
    readings = read_trials(runner, trials, measures)
    return [each.point(PointKey(series, each.name, x), trials, readings[each]) for each in measures]


def overlap(state: Pixels, pattern: Pixels) -> float:
    """The share of the pattern's ink that is on, less the share of its paper that is on.

    At half ink this is x·s / N. Unlike that, it gives a blank state no credit for a sparse pattern.
    """
    state = state.reshape(pattern.shape)
    ink = int(np.count_nonzero(pattern))
    lost, added = np.count_nonzero(pattern & ~state), np.count_nonzero(state & ~pattern)
    return float(1 - lost / max(ink, 1) - added / max(pattern.size - ink, 1))


def _target(trace: Trace, trial: Trial) -> Pixels:
    """The pattern that the trial started from or, if there is none, the one that it ended nearest to."""
    memory = trace.memory
    return memory.patterns[memory.overlaps(trace.state).argmax() if trial.pattern is None else trial.pattern]


def _recalled(trace: Trace, trial: Trial, plan: Plan) -> bool:
    if plan.values.get("criterion") == "close":
        return _overlap(trace, trial, plan) > CLOSE_OVERLAP
    return trace.failure is None and np.array_equal(trace.state.ravel(), _target(trace, trial))


def _negative(trace: Trace, trial: Trial, plan: Plan) -> bool:
    return bool((trace.state.ravel() != _target(trace, trial)).all())


def _mixture(trace: Trace, trial: Trial, plan: Plan) -> bool:
    return trace.verdict.kind == Kind.MIXTURE


def _escaped(trace: Trace, trial: Trial, plan: Plan) -> bool:
    return not _mixture(trace, trial, plan) and _recalled(trace, trial, plan)


def _overlap(trace: Trace, trial: Trial, plan: Plan) -> float:
    return overlap(trace.state, _target(trace, trial))


def _one_step_error(trace: Trace, trial: Trial, plan: Plan) -> float:
    return float(trace.memory.unstable(trace.memory.patterns).mean())


RECALLED = Measure("recalled", translatable("Recalled"), _recalled)
NEGATIVE = Measure("negative", translatable("Negatives"), _negative)
MIXTURE = Measure("mixture", translatable("Ended in a mixture"), _mixture)
ESCAPED = Measure("recalled", translatable("Reached a stored glyph"), _escaped)
OVERLAP = Measure("overlap", translatable("Mean overlap"), _overlap, lowest=-1)
ONE_STEP_ERROR = Measure("one_step_error", translatable("Pixels that flip"), _one_step_error, lowest=0)
