"""What a recall ended in."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from hopfield_gui.core.glyphs import Indices, Pixels

# A mixture's parts are among the glyphs most like it, so the search stays quick in any memory.
_MIXTURE_CANDIDATES = 64


class Kind(StrEnum):
    RECALLED = "recalled"
    NEGATIVE = "negative"
    MIXTURE = "mixture"
    SPURIOUS = "spurious"
    CYCLE = "cycle"
    TIE = "tie"
    UNSETTLED = "unsettled"
    AVERAGE = "average"


@dataclass(frozen=True)
class Verdict:
    """`index` is the stored pattern, for `recalled` and `negative` only.

    `parts` are the patterns of a mixture, a tie or an average, and `negated` those of them that a mixture
    holds as negatives. `period` is a cycle's length in sweeps.
    """

    kind: Kind
    index: int | None = None
    parts: tuple[int, ...] = ()
    negated: tuple[int, ...] = ()
    period: int | None = None


def judge(state: Pixels, patterns: Pixels, distances: Indices | None = None) -> Verdict:
    """Name a stable `state` (pixels,) by the stored `patterns` (count, pixels), at these `distances`."""
    if not len(patterns):
        return Verdict(Kind.SPURIOUS)
    if distances is None:
        distances = np.count_nonzero(patterns != state, axis=1)
    if distances.min() == 0:
        return Verdict(Kind.RECALLED, int(distances.argmin()))
    if distances.max() == state.size:
        return Verdict(Kind.NEGATIVE, int(distances.argmax()))
    if state.all() or not state.any():  # Any three sparse patterns would "vote" for a blank.
        return Verdict(Kind.SPURIOUS)
    overlaps = state.size - 2 * distances
    candidates = np.argsort(-np.abs(overlaps), kind="stable")[:_MIXTURE_CANDIDATES]
    dissent = patterns[candidates] != state
    mixture = _mixture_of_three(dissent) or _mixture_of_more(dissent, overlaps[candidates] < 0)
    if not mixture:
        return Verdict(Kind.SPURIOUS)
    parts = sorted((int(candidates[place]), negated) for place, negated in mixture)
    return Verdict(
        Kind.MIXTURE,
        parts=tuple(index for index, _ in parts),
        negated=tuple(index for index, negated in parts if negated),
    )


def _mixture_of_three(dissent: Pixels) -> list[tuple[int, bool]]:
    """A state is the majority of three exactly when no two of them dissent at the same pixel."""
    count = len(dissent)
    signed = np.concatenate([dissent, ~dissent]).astype(np.float32)
    disjoint = signed @ signed.T == 0
    for first, second in np.argwhere(np.triu(disjoint)):
        thirds = np.flatnonzero(disjoint[first] & disjoint[second])
        if thirds.size:
            return [(int(k % count), bool(k >= count)) for k in (first, second, thirds[0])]
    return []


def _mixture_of_more(dissent: Pixels, negated: Pixels) -> list[tuple[int, bool]]:
    """Try the majority of the five, then the seven, patterns most like the state."""
    for count in (5, 7):
        votes_against = (dissent[:count] ^ negated[:count, None]).sum(axis=0)
        if count <= len(dissent) and votes_against.max() <= count // 2:
            return list(enumerate(negated[:count].tolist()))
    return []
