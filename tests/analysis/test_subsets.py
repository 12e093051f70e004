from itertools import combinations

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis import subsets
from hopfield_gui.analysis.subsets import orthogonal_subset, stable_subset
from hopfield_gui.networks.setup import Setup
from tests.networks.naive import alike_pixels, random_pixels

LETTERS = hg.builtin_glyphs("latin").pixels.reshape(26, -1)


def mean_overlap(patterns, indices):
    return np.mean([abs(1 - 2 * np.mean(patterns[i] != patterns[j])) for i, j in combinations(indices, 2)])


@pytest.mark.parametrize("swaps", [True, False])
@pytest.mark.parametrize("most", [True, False])
@pytest.mark.parametrize("count", [2, 3, 5, 8, 10])
def test_the_set_is_the_best_of_all(monkeypatch, count, most, swaps):
    monkeypatch.setattr(subsets, "_NUMBERS_AT_ONCE", 100)
    if not swaps:
        monkeypatch.setattr(subsets, "_by_swaps", lambda costs, count, progress: np.arange(count))
    patterns = alike_pixels(10, 40, seed=count)
    best = (min if most else max)(mean_overlap(patterns, each) for each in combinations(range(10), count))
    found = orthogonal_subset(patterns, count, most=most)
    assert found.exact and len(set(found.indices)) == count
    assert (found.mean_overlap, mean_overlap(patterns, found.indices)) == pytest.approx((best, best))


def test_a_search_that_is_cut_short_says_so_and_still_beats_chance(monkeypatch):
    monkeypatch.setattr(subsets, "_NUMBERS_FOR_A_PROOF", 1_000_000)
    patterns = random_pixels(200, 64)
    found = orthogonal_subset(patterns, 12)
    assert not found.exact
    assert found.mean_overlap < mean_overlap(patterns, range(12)) / 2


def test_a_count_that_cannot_be_chosen_is_refused():
    with pytest.raises(hg.InputError, match="from 2 to 26"):
        orthogonal_subset(LETTERS, 27)


def test_the_largest_stable_set_found_is_really_stable(monkeypatch):
    monkeypatch.setattr(subsets, "_MOST_ORDERS", 20)
    found = stable_subset(LETTERS, Setup("hebb"), 0)
    memory = hg.train(LETTERS[list(found.indices)], "hebb")
    assert len(found.indices) >= 6 and not found.exact
    assert not memory.unstable(memory.patterns).any()
    everything = stable_subset(LETTERS, Setup("projection"), 0)
    assert everything.exact and len(everything.indices) == 26
