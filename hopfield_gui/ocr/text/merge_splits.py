"""A letter with a thin stroke is easily read as several glyphs: L as “l.”, P as “I'”, T as “'I'”."""

import numpy as np

from hopfield_gui.ocr.text.search import Matches, SearchPath
from hopfield_gui.ocr.text.spacing import word_starts

_SPLINTERS = set(".,:;!')]")
"""Marks that seldom stand right before a letter or a digit."""
_HALVES = set("',-")
"""Two of these are most likely one quotation mark or dash."""
_SLACK = 2
"""Fine columns, by which a glyph may reach into its neighbour."""


def mended(path: SearchPath, matches: Matches, script: int, price: float) -> SearchPath:
    """One glyph in place of such marks and their neighbour, if it loses less than `price` for each mark."""
    store, labels = path.store, path.labels
    if _SPLINTERS.isdisjoint(labels[:-1]) and "-" not in labels:
        return path
    opens = np.append(word_starts(path), True)
    scores = matches.best_scores(script)
    glyphs, starts, totals = path.glyphs.copy(), path.starts.copy(), path.scores.copy()
    ends = path.centres + path.widths
    kept, free = np.ones((2, len(labels)), bool)
    for index in np.flatnonzero(~opens[1:]).tolist():
        options = []
        for first, stop in _suspects(labels, index):
            if first < 0 or opens[first + 1 : stop].any() or not free[first:stop].all():
                continue
            late, short = matches.starts - starts[first], ends[stop - 1] - matches.ends
            fitting = (np.minimum(late, short) >= -_SLACK) & (late < 2 * _SLACK) & (short <= 2 * _SLACK)
            if len(windows := np.flatnonzero(fitting)):
                window = int(windows[scores[windows].argmax()])
                loss = totals[first:stop].sum() - scores[window] - price * (stop - first - 1)
                options.append((loss, first, stop, window))
        if options and min(options)[0] < 0:
            _, first, stop, window = min(options)
            glyphs[first] = matches.best_glyph(window, scores[window])
            starts[first], totals[first] = matches.starts[window], scores[window]
            kept[first + 1 : stop] = free[first:stop] = False
    return SearchPath(store, glyphs, starts, totals).only(kept)


def _suspects(labels: list[str], index: int) -> list[tuple[int, int]]:
    """The runs of glyphs, around one that has another after it in its word, that may be a single glyph."""
    label, following = labels[index : index + 2]
    if label in _HALVES and following == label:
        return [(index, index + 2)]
    if label not in _SPLINTERS or not following.isalnum():
        return []
    flanked = [(index, index + 3)] if _SPLINTERS.intersection(labels[index + 2 : index + 3]) else []
    return [(index - 1, index + 1), (index, index + 2), *flanked]
