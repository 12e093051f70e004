"""When each step of a trace is shown, so that a recall takes a few seconds at any size."""

from bisect import bisect_right
from functools import partial

from hopfield_gui.networks.trace import Trace

_USUAL_SECONDS = 4.0
_HOT_SECONDS = 8.0
_MOST_SECONDS_A_STEP = 0.6
# Most steps change nothing, so the time goes mainly to those that do.
_TIME_ON_FLIPS = 0.75


def seconds_at(trace: Trace, step: int) -> float:
    usual = _USUAL_SECONDS if trace.sweep_temperatures is None else _HOT_SECONDS
    if trace.visited is None:
        return step * min(usual / trace.steps, _MOST_SECONDS_A_STEP)
    flips = len(trace.flip_steps)
    on_flips = min(usual * _TIME_ON_FLIPS, flips * _MOST_SECONDS_A_STEP)
    on_steps = usual * (1 - _TIME_ON_FLIPS)
    return on_steps * step / trace.steps + on_flips * trace.flips_until(step) / max(flips, 1)


def duration(trace: Trace) -> float:
    return seconds_at(trace, trace.steps)


def step_at(trace: Trace, seconds: float) -> int:
    """The last step that has begun by then."""
    return max(bisect_right(range(trace.steps + 1), seconds, key=partial(seconds_at, trace)) - 1, 0)
