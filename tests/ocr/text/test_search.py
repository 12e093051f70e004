"""The first layer and the dynamic programmes against plain loops."""

from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

from hopfield_gui.ocr.page.grid import COARSE_ROWS, blurred_across, sampling
from hopfield_gui.ocr.text.alphabet import Script
from hopfield_gui.ocr.text.forms import laid_on, packed, unpacked
from hopfield_gui.ocr.text.search import Matches, quick_paths, totals_by_cut
from hopfield_gui.ocr.text.templates import TemplateCut, Templates
from hopfield_gui.ocr.text.typefaces import builtin_face

LENGTH, GLYPHS = 45, 8


def strip_of(soft, noisy):
    return SimpleNamespace(soft=soft, noise=0.0, ink=SimpleNamespace(noisy=noisy))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("phases", [1, 2])
def test_the_path_is_the_best_of_all(seed, phases):
    random = np.random.default_rng(seed)
    store = Templates([TemplateCut(builtin_face("serif")).only(random.choice(60, GLYPHS, replace=False))])
    costs = random.random(GLYPHS).astype(np.float32)
    line = (random.random((2 * LENGTH, COARSE_ROWS)) ** 2).astype(np.float32)

    def score(glyph, start):
        window = line[start : start + 2 * store.widths[glyph] : 2]
        return np.sum(window**2) - np.sum((window - store.columns_of([glyph])) ** 2) - costs[glyph]

    @cache
    def best(start):
        fitting = [g for g in range(GLYPHS) if start // 2 + store.widths[g] <= LENGTH]
        options = [score(g, start) + best(start + 2 * store.widths[g]) for g in fitting]
        return max([best(start + 2 // phases), *options]) if fitting else 0

    path = Matches(store, [strip_of(line, noisy=True)], costs, phases).best_path(Script.BOTH)
    assert len(path.glyphs) > 1
    assert (np.diff(path.starts) >= 2 * path.widths[:-1]).all()
    assert sum(map(score, path.glyphs, path.starts)) == pytest.approx(best(0), rel=1e-4)
    if phases == 1:
        assert totals_by_cut(store, [line[::2]], [1], costs, True)[0, 0] == pytest.approx(best(0), rel=1e-4)


@pytest.mark.parametrize("face", ["serif", "sans-bold", "serif-italic"])
def test_clean_print_needs_only_some_windows_for_the_same_path(face):
    store = Templates([TemplateCut(builtin_face(face))])
    glyphs = [store.newest[store.labels.index(label)] for label in "Hamming,47"]
    line = np.pad(np.repeat(store.columns_of(glyphs), 2, axis=0), ((20, 20), (0, 0)))
    costs = np.ones(len(store.widths), np.float32)
    some, every = (Matches(store, [strip_of(line, noisy)], costs, 2) for noisy in (False, True))
    assert len(some.starts) < len(every.starts) / 2
    assert some.best_path(Script.LATIN).labels == every.best_path(Script.LATIN).labels == list("Hamming,47")


@pytest.mark.parametrize("noisy", [False, True])
def test_lines_read_together_read_as_each_does_alone(noisy):
    store = Templates([TemplateCut(builtin_face("serif"))])
    words = ["Hamming", "", "47,", "Wm"]
    glyphs = [np.array([store.newest[store.labels.index(label)] for label in word], int) for word in words]
    lines = [np.pad(np.repeat(store.columns_of(each), 2, axis=0), ((4, 4), (0, 0))) for each in glyphs]
    strips = [strip_of(line, noisy) for line in lines]
    together = quick_paths(store, strips)
    assert ["".join(path.labels) for path in together] == words
    for strip, path in zip(strips, together, strict=True):
        assert np.array_equal(quick_paths(store, [strip])[0].starts, path.starts)


def test_a_line_is_blurred_in_blocks_as_it_would_be_whole():
    line = np.random.default_rng(0).random((53, 7), np.float32)
    assert blurred_across(line, 2) == pytest.approx(sampling(np.arange(53) + 0.5, 53, 2) @ line, abs=1e-4)


def test_the_nearest_form_is_laid_on_each_cue():
    random = np.random.default_rng(0)
    forms = np.zeros((70, 3, 30, 60), bool)
    for glyph, margin in zip(forms, random.integers(3, 12, len(forms)), strict=True):
        glyph[:, margin:-margin, 5:-5] = random.random((3, 30 - 2 * margin, 50)) < 0.4
    cues = np.array([np.roll(glyph[n % 3], random.integers(-1, 2), n % 2) for n, glyph in enumerate(forms)])
    assert np.array_equal(unpacked(laid_on(packed(cues), packed(forms))), cues)
