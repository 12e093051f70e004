"""Many cues of a small pairwise network recalled together, each exactly as it would be alone.

In each round every cue skips to the next neuron in its own order that wants to flip, and flips it.
"""

from collections.abc import Sequence

import numpy as np

from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.progress import Progress

# A round costs several passes over each state, which pays only for many small ones.
MAX_BATCH_NEURONS = 400
MIN_BATCH_CUES = 32
CUES_AT_ONCE = 256


def settle_together(
    states: Pixels,
    fields: Floats,
    columns: Floats,
    cutoffs: Floats,
    seeds: Sequence[int],
    max_sweeps: int,
    progress: Progress,
) -> None:
    """Update `states` (cues, N) in place, asynchronously and in random order, from their `fields`.

    Neuron i ends on if its field is at least `cutoffs[0, i]` when it is off, or `cutoffs[1, i]` when on.
    """
    size = states.shape[1]
    generators = [np.random.default_rng(seed) for seed in seeds]
    changes = np.concatenate([columns, -columns, np.zeros_like(columns[:1])])
    cues = np.arange(len(states))
    for sweep in range(max_sweeps):
        progress(sweep / max_sweeps)
        on = states[cues]
        needed = np.where(on, cutoffs[1], cutoffs[0])
        restless = ((fields >= needed) != on).any(axis=1)
        if not restless.any():
            return
        cues, on, fields, needed = cues[restless], on[restless], fields[restless], needed[restless]
        rows = np.arange(len(cues))
        # A neuron's turn counts down from N, so the largest among those still to come is the next.
        turns = np.empty(on.shape, np.int16)
        turns[rows[:, None], [generators[cue].permutation(size) for cue in cues]] = np.arange(size, 0, -1)
        now = np.full(len(cues), size + 1, np.int16)
        while True:
            waiting = turns * (((fields >= needed) != on) & (turns < now[:, None]))
            neurons = waiting.argmax(axis=1)
            now = waiting[rows, neurons]
            flips = now > 0
            if not flips.any():
                break
            was_on = on[rows, neurons]
            on[rows, neurons] = was_on ^ flips
            fields += changes.take(np.where(flips, neurons + size * was_on, 2 * size), axis=0)
        states[cues] = on
