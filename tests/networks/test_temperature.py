"""The statistical network: Boltzmann frequencies, and annealing."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.captions import settings_line
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.networks.building import from_weights
from hopfield_gui.networks.setup import Setup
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


@pytest.mark.parametrize("shape", [(16, 16), (48, 48)])
def test_the_default_temperature_is_fitted_so_that_alike_letters_are_kept(shape):
    stored = builtin_glyphs("latin", shape).pixels[[19, 14, 23]]
    memory, cues = hg.train(stored, "statistical"), np.tile(stored, (4, 1, 1))
    assert (memory.recall_many(cues, temperature=0.5) == cues).all(axis=(1, 2)).mean() < 0.7
    assert np.array_equal(memory.recall_many(cues), cues)
    assert 0.1 <= memory.recall(cues[0]).start_temperature == memory.start_temperature() < 0.5


def test_a_fitted_temperature_is_the_same_as_one_that_is_given():
    memory, cue = hg.train(letters("TOX"), "statistical"), letters("T")[0]
    fitted = memory.recall(cue, seed=3)
    given = hg.train(letters("TOX"), "hebb").recall(cue, seed=3, temperature=fitted.start_temperature)
    assert np.array_equal(fitted.flip_neurons, given.flip_neurons)
    assert memory.recall(cue, temperature=0).temperatures == ()
    assert hg.train(letters("ABC"), "statistical").start_temperature() == 0.5


def test_the_settings_line_says_which_temperature_was_fitted():
    assert "Temperature: 0.3, fitted to the glyphs" in settings_line(Setup("statistical"), (4, 4), 0, 0.3)
    assert "Temperature: 0.5 · " in settings_line(Setup("statistical", {"temperature": 0.5}), (4, 4), 0, 0.5)
    assert Setup("statistical", {"temperature": 0.02 - 0.05}) == Setup("statistical")
