"""A letter with a thin stroke is easily read as two glyphs: L as “l.”, P as “I'”, J as “.l”."""

import numpy as np

from hopfield_gui.ocr.page.grid import GreyLevels
from hopfield_gui.ocr.text.alphabet import Script
from hopfield_gui.ocr.text.search import SearchPath
from hopfield_gui.ocr.text.spacing import word_starts

_SPLINTERS = set(".,:;!')]")
"""Marks that seldom stand right before a letter or a digit."""
_SLACK = 2
"""Fine columns, by which a glyph may reach into its neighbour."""


def mended(path: SearchPath, everywhere: GreyLevels, script: Script, price: float) -> SearchPath:
    """One glyph in place of such a mark and its neighbour, if its score is within `price` of their sum.

    `everywhere` is what `Store.scores` gives for two phases.
    """
    store, labels = path.store, path.labels
    opens = np.append(word_starts(path), True)
    scores = everywhere.reshape(len(everywhere), -1)
    glyphs, starts, totals = path.glyphs.copy(), path.starts.copy(), path.scores.copy()
    ends = path.centres + path.widths
    kept, free = np.ones((2, len(labels)), bool)
    for index, label in enumerate(labels):
        if label not in _SPLINTERS or opens[index + 1] or not labels[index + 1].isalnum():
            continue
        options = []
        for first in (index,) if opens[index] else (index - 1, index):
            places = np.arange(max(starts[first] - _SLACK, 0), starts[first] + 2 * _SLACK)
            reach = places + 2 * store.widths[:, None] - ends[first + 1]
            fitting = (reach >= -2 * _SLACK) & (reach <= _SLACK) & (store.scripts & script > 0)[:, None]
            whole = np.where(fitting, scores.take(places, axis=1, mode="clip"), -np.inf)
            glyph, place = divmod(int(whole.argmax()), len(places))
            if free[first : first + 2].all():
                loss = totals[first : first + 2].sum() - whole.max()
                options.append((loss, first, glyph, places[place], whole.max()))
        if options and min(options)[0] < price:
            _, first, glyph, start, total = min(options)
            glyphs[first], starts[first], totals[first] = glyph, start, total
            kept[first + 1] = free[first] = free[first + 1] = False
    return SearchPath(store, glyphs, starts, totals).only(kept)
