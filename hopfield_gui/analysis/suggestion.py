"""Which network suits a set of glyphs, by a short seeded trial."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.analysis.budget import SECOND, USUAL_SWEEPS, sweep_work, training_work
from hopfield_gui.analysis.task import Cue
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.kinds import INK, SOUND, kind_of
from hopfield_gui.core.kinds.base import NOISE
from hopfield_gui.core.kinds.sound import HISS
from hopfield_gui.core.language import tr, translatable
from hopfield_gui.core.numbers import percent_text
from hopfield_gui.core.parameters import Number
from hopfield_gui.core.progress import Progress, ignore_progress, part_of
from hopfield_gui.networks.catalogue import DEFAULT_NETWORK, NETWORKS, checked_patterns, train

CANDIDATES = (DEFAULT_NETWORK, "dense", "mpf", "continuous")
"""Among equals the earlier wins: Dense needs no training. The last is not tried on ink."""

# The default is the one that a course can follow, so it may fall this far short of the best.
_ALLOWANCE = 0.05
_FEWEST_CUES, _MOST_CUES = 3, 400
# Under hiss some clips fare far worse than others, so each is tried, up to this many.
_CLIPS_TRIED = 16
_RECALL_WORK, _TRAINING_WORK = 0.25 * SECOND, 0.6 * SECOND
_UNDER_NOISE = translatable(
    "The network is {network}, chosen by a short trial. Restored from {noise} noise: {scores}."
)
_UNDER_HISS = translatable(
    "The network is {network}, chosen by a short trial. Restored from hiss as loud as the clip: {scores}."
)


@dataclass(frozen=True)
class Suggestion:
    name: str
    scores: Mapping[str, float]
    """The share of the cues that each network restored. Any too slow, or unable to win, is left out."""
    noise: float
    """The amount of the `damage`."""
    damage: Number = NOISE

    @property
    def text(self) -> str:
        """Why, in a sentence."""
        scores = (f"{tr(NETWORKS[name].title)} {percent_text(share)}" for name, share in self.scores.items())
        sentence = _UNDER_HISS if self.damage is HISS else _UNDER_NOISE
        return tr(
            sentence,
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
    """Give each network the same copies, with their kind's usual damage.

    Projection wins if it is within 5 points of the best.
    """
    pixels = checked_patterns(patterns)
    count, size, kind = len(pixels), pixels[0].size, kind_of(pixels[0])
    damage, noise = kind.usual_damage[0], max(kind.usual_damage[1], 1 / size)
    cue_count = int(np.clip(_RECALL_WORK / USUAL_SWEEPS / sweep_work(count, size), _FEWEST_CUES, _MOST_CUES))
    if kind is SOUND:
        cue_count = max(cue_count, min(count, _CLIPS_TRIED))
    wanted = pixels[np.arange(cue_count) * count // cue_count]
    amount: dict[str, Any] = {damage.name: noise}
    cues = np.array([Cue(np.atleast_2d(each), **amount).damaged(seed) for seed, each in enumerate(wanted)])
    wanted, cues = wanted.reshape(cue_count, size), cues.reshape(cue_count, size)
    names = [name for name in (CANDIDATES[:-1] if kind is INK else CANDIDATES) if name in among]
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
    return Suggestion(max(standing, key=standing.__getitem__), scores, noise, damage)
