"""The bias of each stored glyph: the evidence that it needs before it may be read."""

from collections import Counter

import numpy as np

from hopfield_gui.ocr.text.alphabet import rarity
from hopfield_gui.ocr.text.grid import Levels
from hopfield_gui.ocr.text.store import Store


def temperature(noise: float) -> float:
    """The difference of scores that makes one glyph e times as likely as another."""
    return 0.12 + 1.2 * noise


def glyph_costs(store: Store, noise: float, seen: Counter[str] | None = None) -> Levels:
    """Every glyph has a price, or specks would be read as marks and m as rn. Unusual ones cost more.

    A character that the page has been `seen` to use often is no longer unusual.
    """
    unusual = np.array([rarity(label) for label in store.labels])
    if seen:
        shares = np.array([max(seen[label] - 1, 0) for label in store.labels]) / (seen.total() + 30)
        unusual = -np.log(np.minimum(np.exp(-unusual) + 15 * shares, 1))
    return (0.4 + temperature(noise) * (2 + unusual[store.label_of])).astype(np.float32)
