"""A recall's verdict, with the facts that explain it."""

from dataclasses import dataclass

import numpy as np

from hopfield_gui.networks.trace import Trace
from hopfield_gui.networks.verdict import Kind, Verdict


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    flips: int
    sweeps: int
    source: int | None
    """The stored glyph that the cue was made from, if that is known."""
    nearest_to_cue: tuple[int, ...]
    """The different stored glyphs at the least Hamming distance from the cue."""
    final_distance: int
    """From the final state to the stored glyph nearest to it."""
    crossed: bool
    """The cue came from one glyph and ended in a different one."""
    still_hot: bool
    blank_weights: bool


def explain_outcome(trace: Trace, source: int | None = None) -> Outcome:
    patterns, verdict = trace.memory.patterns, trace.verdict
    distances = trace.memory.distances(trace.cue)
    least = int(distances.min(initial=trace.cue.size))
    distinct = {patterns[k].tobytes(): int(k) for k in np.flatnonzero(distances == least)[::-1]}
    final_distances = trace.memory.distances(trace.state)
    return Outcome(
        verdict,
        flips=len(trace.flip_steps),
        sweeps=len(trace.sweep_ends),
        source=source,
        nearest_to_cue=tuple(sorted(distinct.values())),
        final_distance=int(final_distances.min(initial=trace.cue.size)),
        crossed=verdict.kind == Kind.RECALLED and source is not None and bool(final_distances[source]),
        still_hot=trace.temperature_at(trace.steps) > 0,
        blank_weights=trace.memory.is_blank,
    )
