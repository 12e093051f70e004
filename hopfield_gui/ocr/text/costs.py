"""The bias of each stored glyph: the evidence that it needs before it may be read."""

from collections import Counter

import numpy as np

from hopfield_gui.ocr.page.grid import GreyLevels
from hopfield_gui.ocr.text.alphabet import CharacterKind, accent_group, rarity
from hopfield_gui.ocr.text.templates import Templates


def temperature(noise: float) -> float:
    """The difference of scores that makes one glyph e times as likely as another."""
    return 0.12 + 1.2 * noise


def label_rarities(labels: list[str], seen: Counter[str]) -> GreyLevels:
    """-log of how likely each label is. What the page has been `seen` to use is likelier."""
    accented: Counter[str | None] = Counter()
    for label, count in seen.items():
        accented[accent_group(label)] += count
    total = seen.total()

    def one(label: str) -> float:
        usual = np.exp(-rarity(label))
        if group := accent_group(label):
            # A page has a language's accents throughout or not at all, so one or two prove little.
            usual *= min(1, (3 + accented[group] ** 2) / (6 + (0.04 * total + 2) ** 2))
        return -np.log(min(1, usual + 15 * max(seen[label] - 2, 0) / (total + 30)))

    return np.array([one(label) for label in labels])


def glyph_costs(store: Templates, noise: float, rarities: GreyLevels | None = None) -> GreyLevels:
    """Every glyph has a price, or specks would be read as marks and m as rn. Unusual ones cost more."""
    if rarities is None:
        rarities = np.array([rarity(label) + 2 * bool(accent_group(label)) for label in store.labels])
    marks = (store.kinds == CharacterKind.MARK.value)[store.label_of]
    heat = temperature(noise)
    crowding = store.tight * (0.7 + heat) * (1 + 2 * marks)
    price = 0.7 * (1 - 0.85 * marks) + heat * (2 + rarities[store.label_of])
    return (price + crowding + 0.5 * store.emphasis).astype(np.float32)
