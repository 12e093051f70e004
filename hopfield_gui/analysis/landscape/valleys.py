"""The search for a map's fixed points, within a fixed budget of work."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from hopfield_gui.analysis.stability import overlaps_between
from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.seeds import Stream, random_stream
from hopfield_gui.networks.memory import Memory

_RANDOM_STARTS = 60
_MOST_FROM_GLYPHS, _MOST_FROM_NOISE = 12, 4
# False memories that differ in fewer of their pixels look like one, and the deepest stands for them.
_ALIKE = 0.05
# The budget, in multiplications: about 0.3 s. Handling a neuron costs as much as 300 of them, and
# fetching the weights as much as updating 8 states.
_BUDGET, _NEURON_COST, _FETCHING = 6e9, 300, 8
_FEWEST_ROUNDS, _USUAL_ROUNDS, _MOST_ROUNDS = 24, 100, 200
# So that Cancel is heard within a round too.
_NEURONS_AT_ONCE = 3_000_000
# The share of the restless neurons that flip in a round. Small shares follow an asynchronous recall
# closely; large ones finish quickly, and a smaller one between them breaks any cycle.
_FIRST_SHARES, _LATER_SHARES = (0.25, 0.25, 0.25, 0.25, 0.5, 0.5, 0.5), (1.0, 0.6)


@dataclass(frozen=True, eq=False)
class Found:
    states: Pixels
    """(K, N): fixed points, the stored patterns first."""
    drains: dict[int, int | None]
    """For each unstable stored pattern, the one of `states` that it runs down to, or is nearest to that."""
    from_noise: Pixels
    """Where the random starts came to rest."""
    mirrored: bool
    """Whether every state has the energy of its negative, as it does with no thresholds."""


def find_valleys(
    memory: Memory, glyphs: Indices, state_cost: int, seed: int, elsewhere: Found | None, progress: Progress
) -> Found:
    """The stable ones of these stored patterns, the endings of the others, and common endings of noise.

    What was found `elsewhere` in the same network spares the noise its way down.
    """
    rng = random_stream(seed, Stream.LANDSCAPE)
    patterns = memory.patterns[glyphs]
    progress(0)
    restless = memory.unstable_among(glyphs)
    starts = int(np.clip(_updates(memory, state_cost) / _USUAL_ROUNDS - _FETCHING, 2, _RANDOM_STARTS))
    progress(0)
    noise = elsewhere.from_noise if elsewhere else rng.random((starts, memory.size)) < 0.5
    endings, settled = settle(memory, np.vstack([patterns[restless], noise]), state_cost, rng, progress)
    progress(1)
    from_glyph = np.arange(len(endings)) < restless.sum()
    from_noise = endings[settled & ~from_glyph]
    mirrored = elsewhere.mirrored if elsewhere else _is_mirrored(memory)
    if mirrored and len(noise):
        familiar = np.vstack([patterns, endings[from_glyph & settled]])
        endings[~from_glyph] = _folded(memory, endings[~from_glyph], familiar)
    # Noise that ends in a stored pattern has found no false memory, whether or not that one is shown.
    settled &= from_glyph | np.array([memory.distances(ending).all() for ending in endings], bool)
    kept = list(patterns[~restless])
    false: list[Pixels] = []
    for chosen, most in ((from_glyph, _MOST_FROM_GLYPHS), (~from_glyph, _MOST_FROM_NOISE)):
        progress(1)
        false += _commonest(memory, endings[chosen & settled], kept, false, most)
    states = np.array(kept + false, bool).reshape(-1, memory.size)
    drains = {
        int(glyph): int(np.count_nonzero(states != ending, axis=1).argmin()) if rests else None
        for glyph, ending, rests in zip(glyphs[restless], endings, settled, strict=False)
    }
    return Found(states, drains, from_noise, mirrored)


def settle(
    memory: Memory, starts: Pixels, state_cost: int, rng: np.random.Generator, progress: Progress
) -> tuple[Pixels, Pixels]:
    """Run all the `starts` (n, N) downhill together. Returns where they got to, and which are at rest."""
    states, moving = starts.copy(), np.arange(len(starts))
    left = budget = _updates(memory, state_cost)
    for done in range(_MOST_ROUNDS):
        if not len(moving) or (left < 0 and done >= _FEWEST_ROUNDS):
            break
        share = _FIRST_SHARES[done] if done < len(_FIRST_SHARES) else _LATER_SHARES[done % 2]
        still_moving = []
        for part in np.array_split(moving, len(moving) * memory.size // _NEURONS_AT_ONCE + 1):
            progress(min(1 - left / budget, 1))
            restless = memory.unstable(states[part])
            rows, neurons = np.divmod(np.flatnonzero(restless), memory.size)
            flips = rng.random(len(rows)) < share
            states[part[rows[flips]], neurons[flips]] ^= True
            still_moving.append(part[restless.any(axis=1)])
        left -= len(moving) + _FETCHING
        moving = np.concatenate(still_moving)
    return states, ~np.isin(np.arange(len(states)), moving)


def energies_of(memory: Memory, states: Pixels) -> Floats:
    return np.asarray(memory.energy(states), float) if len(states) else np.empty(0)


def _is_mirrored(memory: Memory) -> bool:
    probes = np.vstack([memory.patterns[:2], np.random.default_rng(0).random((2, memory.size)) < 0.5])
    own, negative = np.split(energies_of(memory, np.vstack([probes, ~probes])), 2)
    return bool(np.abs(own - negative).max() <= 1e-6 * np.abs(own).max())


def _updates(memory: Memory, state_cost: int) -> float:
    return _BUDGET / (state_cost + _NEURON_COST * memory.size)


def _folded(memory: Memory, states: Pixels, familiar: Pixels) -> Pixels:
    """Of each state and its negative, if that is stable, the one that is nearer to a familiar state."""
    overlaps = overlaps_between(states, familiar)
    turned = (overlaps.max(axis=1, initial=0) < -overlaps.min(axis=1, initial=0)) & ~memory.unstable(
        ~states
    ).any(axis=1)
    return states ^ turned[:, None]


def _commonest(
    memory: Memory, endings: Pixels, stable: list[Pixels], known: list[Pixels], most: int
) -> list[Pixels]:
    """The deepest of each group of like endings, leaving out those that are on the map already."""
    stored = {state.tobytes() for state in stable}
    leaders, alike = list(known), _ALIKE * memory.size
    counts: Counter[int] = Counter()
    for ending in endings[np.argsort(energies_of(memory, endings), kind="stable")]:
        if ending.tobytes() not in stored:
            like = (k for k, other in enumerate(leaders) if np.count_nonzero(other != ending) <= alike)
            group = next(like, len(leaders))
            leaders[group:] = leaders[group:] or [ending]
            counts[group] += 1
    return [leaders[group] for group, _ in counts.most_common() if group >= len(known)][:most]
