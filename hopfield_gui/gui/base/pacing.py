"""When each step of a trace is shown, so that a recall takes a few seconds at any size."""

from bisect import bisect_right
from functools import partial

import numpy as np

from hopfield_gui.networks.trace import Stride, Trace

_USUAL_SECONDS = 4.0
_HOT_SECONDS = 8.0
_MOST_SECONDS_A_STEP = 0.6
# Most steps change nothing, so the time goes mainly to those that do.
_TIME_ON_FLIPS = 0.75


def seconds_at(trace: Trace, step: int) -> float:
    usual = _HOT_SECONDS if trace.temperatures else _USUAL_SECONDS
    events = trace.stops(Stride.FLIP)
    on_steps = min(usual * (1 - _TIME_ON_FLIPS), (trace.steps - len(events)) * _MOST_SECONDS_A_STEP)
    on_events = min(usual - on_steps, len(events) * _MOST_SECONDS_A_STEP)
    # Among idle steps the pause comes after a flip, so that the neuron that flipped is the one on show.
    done = int(np.searchsorted(events, step, side="left" if len(events) < trace.steps else "right"))
    return on_steps * step / trace.steps + on_events * done / max(len(events), 1)


def duration(trace: Trace) -> float:
    return seconds_at(trace, trace.steps)


def step_at(trace: Trace, seconds: float) -> int:
    """The last step that has begun by then."""
    return max(bisect_right(range(trace.steps + 1), seconds, key=partial(seconds_at, trace)) - 1, 0)
