"""A recall as a row of frames: the cue, some of the steps, and the result."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hopfield_gui.analysis.overlaps import states_at
from hopfield_gui.core.glyphs import Indices, Pixels
from hopfield_gui.core.language import translatable
from hopfield_gui.networks.trace import Trace


class Spacing(NamedTuple):
    title: str
    usual: int
    least: int = 1


SPACINGS = {
    "evenly": Spacing(translatable("n frames, evenly"), 6, least=2),
    "flips": Spacing(translatable("every n flips"), 10),
    "steps": Spacing(translatable("every n steps"), 50),
    "sweeps": Spacing(translatable("every n sweeps"), 1),
}
# A saved picture holds every frame, and a large grid's frames are slow to draw as shapes.
_MOST_FRAMES, _FEWEST_ALLOWED, _MOST_PIXELS = 300, 24, 250_000


@dataclass(frozen=True)
class Interval:
    spacing: str = "evenly"
    """One of the `SPACINGS`."""
    n: int = SPACINGS["evenly"].usual


class Frame(NamedTuple):
    step: int
    pixels: Pixels
    energy: float | None
    unknown: Pixels | None = None


class Filmstrip(NamedTuple):
    frames: list[Frame]
    thinning: int
    """If the interval asks for too many frames, only one in this many is kept."""


def filmstrip(trace: Trace, interval: Interval) -> Filmstrip:
    """Steps from the last change on look like the result, so they get no frames of their own."""
    between = _steps_between(trace, interval)
    between = between[between < _last_change(trace)]
    most = int(np.clip(_MOST_PIXELS // trace.cue.size, _FEWEST_ALLOWED, _MOST_FRAMES))
    thinning = max(math.ceil(len(between) / most), 1)
    steps = np.concatenate([[0], between[thinning - 1 :: thinning], [trace.steps]])
    energies = trace.energies
    frames = [
        Frame(step, state, None if energies is None else float(energies[step]))
        for step, state in zip(steps.tolist(), states_at(trace, steps), strict=True)
    ]
    if trace.known is not None:
        # With unknown pixels the cue is no state yet, and has no energy.
        frames.insert(0, Frame(0, trace.memory.kind.erased(trace.cue, trace.known), None, ~trace.known))
    return Filmstrip(frames, thinning)


def _steps_between(trace: Trace, interval: Interval) -> Indices:
    n, flips = max(interval.n, 1), trace.flip_steps
    if interval.spacing == "steps":
        return np.arange(n, trace.steps, n)
    if interval.spacing == "sweeps":
        return trace.sweep_ends[n - 1 :: n]
    if interval.spacing == "flips":
        return _distinct(flips[n - 1 :: n])
    # Most steps change nothing, so even frames are equally many changes apart.
    changes = _distinct(flips)
    places = np.linspace(0, len(changes), min(n, len(changes) + 1)).round().astype(np.intp)
    return changes[places[1:] - 1]


def _distinct(rising: Indices) -> Indices:
    return rising[np.diff(rising, prepend=0) > 0]


def _last_change(trace: Trace) -> int:
    """Of the state or, since another layer may change alone, of the energy."""
    last = int(trace.flip_steps[-1]) if len(trace.flip_steps) else 0
    if trace.energies is None:
        return last
    return last + int(np.flatnonzero(np.diff(trace.energies[last:])).max(initial=-1)) + 1
