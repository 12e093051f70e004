import math

import numpy as np
import pytest

import hopfield_gui as hg
from tests.networks.naive import NaivePolynomial, random_pixels

LETTERS = hg.builtin_glyphs("latin").pixels


@pytest.mark.parametrize(
    ("power", "stable", "restored"), [(2, 0, 0), (3, 12, 0.41), (4, 26, 0.94), (6, 26, 1)]
)
def test_a_higher_power_holds_more_of_the_alphabet(power, stable, restored):
    memory = hg.train(LETTERS, "polynomial", power=power)
    assert np.count_nonzero(~memory.unstable(memory.patterns).any(axis=1)) == stable
    wanted = np.repeat(LETTERS, 8, axis=0)
    states = memory.recall_many([hg.add_noise(each, 0.2, seed) for seed, each in enumerate(wanted)])
    assert (states == wanted).all(axis=(1, 2)).mean() == pytest.approx(restored, abs=0.05)


@pytest.mark.parametrize("ties", ["keep", "on", "off"])
def test_the_unrectified_square_is_hebbs_rule(ties):
    patterns = random_pixels(6, 41)
    square = hg.train(patterns, "polynomial", ties=ties, power=2, rectify="off")
    hebb = hg.train(patterns, "hebb", ties=ties)
    for seed, cue in enumerate(random_pixels(10, 41, seed=1)):
        ours, his = square.recall(cue, seed=seed), hebb.recall(cue, seed=seed)
        assert np.array_equal(ours.flip_neurons, his.flip_neurons)
        assert np.array_equal(ours.energies, 2 * his.energies - patterns.size)


def test_the_one_step_error_is_that_of_krotov_and_hopfield():
    """The formula takes the crosstalk for normal, and at this size its tails are a little heavier."""
    size, count = 100, 360
    memories = [
        hg.train(random_pixels(count, size, seed=seed), "polynomial", power=3, rectify="off")
        for seed in range(10)
    ]
    measured = np.mean([memory.unstable(memory.patterns).mean() for memory in memories])
    assert measured == pytest.approx(math.erfc(math.sqrt(size**2 / (2 * count * 3))) / 2, abs=0.0005)


def test_an_unknown_pixel_goes_the_way_that_lowers_the_energy_of_the_known_ones():
    patterns, cue, known = random_pixels(7, 30), random_pixels(30, seed=1), random_pixels(30, seed=2)
    filled = hg.train(patterns, "polynomial").recall(cue, known=known).cue
    for neuron in np.flatnonzero(~known):
        heard = [*np.flatnonzero(known), neuron]
        assert filled[neuron] == (NaivePolynomial(patterns[:, heard], 4).excess(cue[heard], -1) > 0)


def test_the_highest_power_works_on_a_large_grid():
    patterns = random_pixels(3, 100_000)
    trace = hg.train(patterns, "polynomial", power=20).recall(hg.add_noise(patterns[1], 0.3))
    assert trace.ends_in(1)
    assert trace.final_energy == pytest.approx(-1e100)
