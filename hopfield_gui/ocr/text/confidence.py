"""Which characters of a line may well be wrong. This marks an answer, and never changes one."""

import numpy as np

from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.ocr.text.alphabet import TO_STORED, rarity
from hopfield_gui.ocr.text.costs import temperature
from hopfield_gui.ocr.text.fit import agreement, misfits
from hopfield_gui.ocr.text.words import LineDraft

WEIGHTS = {
    "constant": -7.8,
    "lead": -1.3,
    "misfit": 8.1,
    "usual misfit": -55.4,
    "line misfit": 69.5,
    "rarity": 1.1,
}
"""Of the log-odds of an error, from one fit by `tests/benchmarks/fit_doubts.py`.

Made pages hardly tell the last two misfits apart, so each fit weighs them differently. Take a new one only if
it marks as many of the errors on real pages.
"""
DOUBTFUL_ODDS = -2.0
"""About 1 to 7."""
_POOR_LINE = 0.32
"""From this misfit of a line, nearly half of its characters are wrong, and all are doubted."""
_NOISY_LEAD, _UNSUITED_HANDICAP, _LONGEST_LEAD = 3.5, 3, 60
"""In temperatures: the lead that is needed under noise, and what a rival loses by not suiting its word."""


def doubts(draft: LineDraft, recalled: list[str], unaided: float) -> Pixels:
    """True where the last recall overruled the search, or an error is likely.

    `unaided` is the line's agreement before the page taught anything, or 0 if it fitted badly.
    """
    if not unaided or (not draft.strip.ink.noisy and _line_misfit(draft, unaided) > _POOR_LINE):
        return np.ones(len(recalled), bool)
    pairs = zip(recalled, draft.labels, strict=True)
    overruled = np.array([a.translate(TO_STORED) != b.translate(TO_STORED) for a, b in pairs], bool)
    if draft.strip.ink.noisy:
        return overruled | (_leads(draft) < _NOISY_LEAD)  # The noise hides how well a glyph fits.
    return overruled | (signs_of_error(draft, unaided) @ list(WEIGHTS.values()) > DOUBTFUL_ODDS)


def signs_of_error(draft: LineDraft, unaided: float) -> Floats:
    """(characters, WEIGHTS)."""
    rarities = [rarity(label) for label in draft.labels]
    misfit = misfits(draft.strip, draft.path)
    signs = 1, np.log1p(_leads(draft)), misfit, np.median(misfit), _line_misfit(draft, unaided), rarities
    return np.stack(np.broadcast_arrays(*signs), axis=1)


def _line_misfit(draft: LineDraft, unaided: float) -> float:
    return float(np.sqrt(np.clip(1 - np.array([unaided, agreement(draft.strip, draft.path)]), 0, 1)).mean())


def _leads(draft: LineDraft) -> Floats:
    heat = temperature(draft.strip.noise)
    over_all = draft.leads(among_all=True) / heat + _UNSUITED_HANDICAP
    return np.minimum(draft.leads() / heat, over_all).clip(0, _LONGEST_LEAD)
