"""Which network suits a set of glyphs, by a short seeded trial."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.analysis.budget import SECOND, USUAL_SWEEPS, sweep_work, training_work
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.language import tr
from hopfield_gui.core.noise import add_noise
from hopfield_gui.core.numbers import percent_text
from hopfield_gui.core.progress import Progress, ignore_progress, part_of
from hopfield_gui.networks.catalogue import DEFAULT_NETWORK, NETWORKS, checked_patterns, train

CANDIDATES = (DEFAULT_NETWORK, "dense", "mpf")
"""Among equals the earlier wins: Dense needs no training."""

_NOISE = 0.1
# The default is the one that a course can follow, so it may fall this far short of the best.
_ALLOWANCE = 0.05
_FEWEST_CUES, _MOST_CUES = 3, 400
_RECALL_WORK, _TRAINING_WORK = 0.25 * SECOND, 0.6 * SECOND


@dataclass(frozen=True)
class Suggestion:
    name: str
    scores: Mapping[str, float]
    """The share of the cues that each network restored. Any too slow, or unable to win, is left out."""
    noise: float

    @property
    def text(self) -> str:
        """Why, in a sentence."""
        scores = (f"{tr(NETWORKS[name].title)} {percent_text(share)}" for name, share in self.scores.items())
        return tr(
            "The network is {network}, chosen by a short trial. Restored from {noise} noise: {scores}.",
            network=tr(NETWORKS[self.name].title),
            noise=percent_text(self.noise),
            scores=", ".join(scores),
        )


def suggest_network(patterns: ArrayLike | Glyphs, *, progress: Progress = ignore_progress) -> str:
    """The name of the network that a new project of these patterns starts with."""
    return try_networks(patterns, progress=progress).name


def try_networks(
    patterns: ArrayLike | Glyphs, among: Collection[str] = CANDIDATES, *, progress: Progress = ignore_progress
) -> Suggestion:
    """Give each network the same noisy copies. Projection wins if it is within 5 points of the best."""
    pixels = checked_patterns(patterns)
    count, size = len(pixels), pixels[0].size
    noise = max(_NOISE, 1 / size)
    cue_count = int(np.clip(_RECALL_WORK / USUAL_SWEEPS / sweep_work(count, size), _FEWEST_CUES, _MOST_CUES))
    wanted = pixels[np.arange(cue_count) * count // cue_count].reshape(cue_count, size)
    cues = np.array([add_noise(pattern, noise, seed) for seed, pattern in enumerate(wanted)])
    names = [name for name in CANDIDATES if name in among]
    names = [name for name in names if training_work(name, count, size) <= _TRAINING_WORK] or names[:1]
    restored: dict[str, int] = {}
    standing: dict[str, float] = {}
    for done, name in enumerate(names):
        memory = train(pixels, name, progress=part_of(progress, 2 * done, 2 * len(names)))
        states = memory.recall_many(cues, progress=part_of(progress, 2 * done + 1, 2 * len(names)))
        restored[name] = int((states == wanted).all(axis=1).sum())
        standing[name] = restored[name] + (_ALLOWANCE * cue_count if name == DEFAULT_NETWORK else 0)
        if standing[name] >= cue_count:
            break
    scores = {name: number / cue_count for name, number in restored.items()}
    return Suggestion(max(standing, key=standing.__getitem__), scores, noise)
