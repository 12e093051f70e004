"""Which stored glyphs a memory holds, why it loses the others, and what would hold them."""

import numpy as np

from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.networks.memory import Memory, spins_of
from hopfield_gui.networks.setup import Setup

_CURES = ("projection", "dense", "hamming")
_NAMED_RIVALS = 3


def rivals(memory: Memory, index: int, flipping: Pixels) -> tuple[int, ...]:
    """The glyphs that push hardest against glyph `index` at its `flipping` pixels, strongest first.

    Glyph y adds y_i (y·x) to the field of x at pixel i. That crosstalk is exact for Hebb's rule; for
    the others it still finds the glyphs that are much like x and differ just there.
    """
    spins = spins_of(memory.patterns, np.float32)
    own = spins[index]
    push = -(spins @ own) * (spins @ (own * flipping.ravel()))
    strongest = np.argsort(-push, kind="stable")[:_NAMED_RIVALS]
    return tuple(int(k) for k in strongest if push[k] > 0)


def network_that_holds(patterns: Pixels, progress: Progress = ignore_progress) -> str | None:
    """The simplest network that, tried with its defaults, keeps every pattern stable and can restore."""
    for name in _CURES:
        memory = Setup(name).train(patterns, progress=progress)
        if not memory.is_blank and not memory.unstable(memory.patterns).any():
            return name
    return None


def overlaps_between(first: Pixels, second: Pixels) -> Floats:
    """x·y / N for flat patterns: 1 if equal, 0 if orthogonal, -1 if each other's negative."""
    return spins_of(first, np.float32) @ spins_of(second, np.float32).T / np.float64(first.shape[1])


def distances_between(first: Pixels, second: Pixels) -> Floats:
    """Hamming distances: how many pixels differ."""
    return np.rint((1 - overlaps_between(first, second)) * first.shape[1] / 2)
