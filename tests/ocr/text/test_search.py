"""The first layer and the dynamic programme against plain loops."""

from functools import cache

import numpy as np
import pytest

from hopfield_gui.ocr.page.grid import COARSE_ROWS
from hopfield_gui.ocr.text.search import best_paths
from hopfield_gui.ocr.text.templates import MIDDLE, TemplateCut, Templates
from hopfield_gui.ocr.text.typefaces import builtin_face


@pytest.mark.parametrize("seed", range(3))
def test_the_path_is_the_best_of_all(seed):
    random = np.random.default_rng(seed)
    store = Templates([TemplateCut(builtin_face("serif")).only(random.choice(60, 8, replace=False))])
    length, costs = 45, random.random(8).astype(np.float32)
    line = (random.random((length, 2, COARSE_ROWS)) ** 2).astype(np.float32)

    def score(glyph, start):
        width = store.widths[glyph]
        window = line.reshape(-1, COARSE_ROWS)[start : start + 2 * width : 2]
        weights = store.weights[glyph][MIDDLE - width // 2 :][:width]
        return np.sum(window**2) - np.sum((window - weights) ** 2) - costs[glyph]

    @cache
    def best(start):
        fitting = [g for g in range(8) if start // 2 + store.widths[g] <= length]
        return (
            max([best(start + 1), *(score(g, start) + best(start + 2 * store.widths[g]) for g in fitting)])
            if fitting
            else 0
        )

    (path,) = best_paths(store, store.scores(line, costs), np.zeros(8, int), [[0]])
    assert len(path.glyphs) > 1
    assert (np.diff(path.starts) >= 2 * path.widths[:-1]).all()
    assert sum(map(score, path.glyphs, path.starts)) == pytest.approx(best(0), rel=1e-4)
