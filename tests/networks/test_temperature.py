"""The statistical network: Boltzmann frequencies, and annealing."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.networks.building import from_weights
from tests.networks.naive import NaivePairwise, all_states

LATIN = builtin_glyphs("latin")


def letters(text):
    return LATIN.pixels[[LATIN.labels.index(letter) for letter in text]]


@pytest.mark.parametrize("coding", ["bipolar", "binary"])
@pytest.mark.parametrize("diagonal", [0, 1.5])
def test_a_fixed_temperature_visits_states_with_boltzmann_frequencies(coding, diagonal):
    weights = np.array([[0, 1, -2], [1, 0, 0.5], [-2, 0.5, 0]]) + diagonal * np.eye(3)
    thresholds, temperature, sweeps = np.array([0.5, -1, 0]), 2.0, 15_000
    trace = from_weights(weights, thresholds, coding).recall(
        [0, 0, 0], temperature=temperature, temperature_unit="energy", schedule="fixed", hot_sweeps=sweeps
    )
    codes = np.bitwise_xor.accumulate(np.r_[0, 4 >> trace.flip_neurons])
    frequencies = np.bincount(codes[list(map(trace.flips_until, range(trace.steps + 1)))], minlength=8) / (
        trace.steps + 1
    )
    model = NaivePairwise(weights, thresholds, coding)
    odds = np.exp([-model.energy(state) / temperature for state in all_states(3)])
    np.testing.assert_allclose(frequencies, odds / odds.sum(), atol=0.015)


def test_default_annealing_restores_unlike_letters():
    wanted = np.tile(letters("ABC"), (20, 1, 1))
    cues = [hg.add_noise(letter, 0.2, k) for k, letter in enumerate(wanted)]
    assert np.array_equal(hg.train(letters("ABC"), "statistical").recall_many(cues), wanted)


def test_default_annealing_leaves_a_mixture_in_which_plain_recall_stays():
    stored = letters("ABC")
    mixture = stored.sum(axis=0) >= 2
    plain, annealed = (hg.train(stored, network) for network in ("hebb", "statistical"))
    assert plain.recall(mixture).verdict.kind == "mixture"
    traces = [annealed.recall(mixture, seed=seed) for seed in range(40)]
    assert sum(trace.verdict.kind == "recalled" for trace in traces) >= 38
    assert traces[0].energies[-1] < traces[0].energies[0] < traces[0].energies.max()


@pytest.mark.parametrize("network", ["hebb", "projection"])
def test_memories_melt_near_one_relative_degree(network):
    memory = hg.train(letters("AKZ"), network)

    def overlap(temperature):
        trace = memory.recall(letters("A")[0], temperature=temperature, schedule="fixed")
        assert trace.verdict.kind == "unsettled"
        return abs(memory.overlaps(trace.state)[0])

    assert overlap(0.6) > 0.7
    assert overlap(1.6) < 0.35
