"""Which characters of a line may well be wrong. This marks an answer, and never changes one.

The weights are those of a logistic regression on the errors in made pages, rounded.
"""

import numpy as np

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.ocr.text.alphabet import TO_STORED, rarity
from hopfield_gui.ocr.text.costs import temperature
from hopfield_gui.ocr.text.fit import agreement, misfits
from hopfield_gui.ocr.text.words import LineDraft


def doubts(draft: LineDraft, recalled: list[str], unaided: float) -> Pixels:
    """True where the last recall overruled the search, or the odds of an error are about 1 to 20 or more.

    `unaided` is the line's agreement before the page taught anything, or 0 if it fitted badly.
    """
    if not unaided:
        return np.ones(len(recalled), bool)
    overruled = np.array(
        [
            a.translate(TO_STORED) != b.translate(TO_STORED)
            for a, b in zip(recalled, draft.labels, strict=True)
        ],
        bool,
    )
    heat = temperature(draft.strip.noise)
    # A look-alike that does not suit the word is a rival still, though a weaker one.
    leads = np.minimum(draft.leads() / heat, draft.leads(among_all=True) / heat + 3).clip(0, 60)
    if draft.strip.ink.noisy:
        return overruled | (leads < 3.5)  # The noise hides how well a glyph fits.
    rarities = np.array([0 if draft.path.store.own_glyphs else rarity(label) for label in draft.labels])
    line_misfit = np.sqrt(np.clip(1 - np.array([unaided, agreement(draft.strip, draft.path)]), 0, 1)).mean()
    log_odds = (
        -6.6
        - 1.1 * np.log1p(leads)
        + 9 * misfits(draft.strip, draft.path)
        + 15 * line_misfit
        + 0.7 * rarities
    )
    return overruled | (log_odds > -3)
