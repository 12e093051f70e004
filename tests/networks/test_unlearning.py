import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.core.progress import Cancelled
from hopfield_gui.core.random_patterns import random_patterns
from hopfield_gui.core.seeds import Stream, random_stream
from hopfield_gui.networks.catalogue import TooLarge
from hopfield_gui.networks.setup import Setup
from tests.networks.naive import random_pixels

A_TO_E = hg.builtin_glyphs("latin").pixels[:5]


def stable(memory):
    return np.count_nonzero(~memory.unstable(memory.patterns).any(axis=1))


@pytest.mark.parametrize("seed", range(3))
def test_the_weights_are_those_of_a_naive_loop(seed):
    patterns, size = random_pixels(4, 37, seed=seed), 37
    rng, spins = random_stream(seed, Stream.DREAMS), np.where(patterns, 1, -1)
    weights = spins.T @ spins / size
    np.fill_diagonal(weights, 0)
    for _ in range(30):
        state = np.where(random_patterns(rng, (size,)), 1, -1)
        while (state * (weights @ state) < -1e-9).any():
            for neuron in rng.permutation(size):
                if state[neuron] * (weights[neuron] @ state) < -1e-9:
                    state[neuron] *= -1
        weights -= 0.05 * np.outer(state, state) / size
        np.fill_diagonal(weights, 0)
    memory = hg.train(patterns, "unlearning", dreams=30, dream_strength=0.05, seed=seed)
    np.testing.assert_allclose(memory.weights, weights, atol=1e-12)


def test_without_dreams_it_is_hebbs_rule():
    hebb = hg.train(A_TO_E, "hebb", scale="1/N")
    assert np.array_equal(hg.train(A_TO_E, "unlearning", dreams=0).weights, hebb.weights)


def test_dreams_first_cure_and_then_erase():
    before, cured, erased = (
        [stable(hg.train(A_TO_E, "unlearning", dreams=dreams, seed=seed)) for seed in range(5)]
        for dreams in (0, 200, 800)
    )
    assert set(before) == {2} and set(erased) == {0}
    assert (
        min(cured) >= 4 and cured.count(5) >= 4
    )  # the dreams are random, and some seeds leave one letter unstable


@pytest.mark.parametrize("count", range(1, 7))
def test_the_default_grows_with_the_glyphs_and_loses_no_opening_letter(count):
    letters = hg.builtin_glyphs("opening").pixels[:count]
    for seed in range(3):
        memory = hg.train(letters, "unlearning", seed=seed)
        assert stable(memory) == count
    assert np.array_equal(
        memory.weights, hg.train(letters, "unlearning", dreams=40 * count, seed=seed).weights
    )


def test_the_seed_chooses_the_dreams():
    assert Setup("unlearning").is_seeded
    assert not np.array_equal(*(hg.train(A_TO_E, "unlearning", dreams=9, seed=k).weights for k in (0, 1)))


def test_dreaming_can_be_cancelled_and_has_a_limit():
    def cancel(share):
        if share > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        hg.train(A_TO_E, "unlearning", dreams=100_000, progress=cancel)
    with pytest.raises(TooLarge, match="at most 4096 neurons"):
        hg.train(np.ones((1, 4097)), "unlearning", progress=pytest.fail)
