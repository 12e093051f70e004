"""Units change the numbers that are shown, and never what the network does."""

from itertools import product

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.captions import option_texts
from hopfield_gui.analysis.weight_histogram import weight_histogram
from hopfield_gui.core.random_patterns import checkerboard, sparse_patterns
from hopfield_gui.networks.setup import Setup
from tests.networks.naive import alike_pixels, all_states, random_pixels

PATTERNS, CUES = random_pixels(6, 101), random_pixels(40, 101, seed=1)
DIVISORS = {"1": 1, "1/N": 101, "1/P": 6}


@pytest.mark.parametrize("name", ["hebb", "anti-hebb", "covariance"])
@pytest.mark.parametrize(("scale", "energy"), list(product(DIVISORS, ["half", "full"])))
def test_units_scale_every_number_and_move_no_flip(name, scale, energy):
    divisor = DIVISORS[scale]
    factor = (2 if energy == "full" else 1) / divisor
    for coding, ties, heat in (("bipolar", "on", 0), ("binary", "off", 0), ("bipolar", "keep", 0.7)):
        plain = hg.train(PATTERNS, name, coding, ties=ties, thresholds=4)
        memory = hg.train(
            PATTERNS, name, coding, ties=ties, thresholds=4 / divisor, scale=scale, energy=energy
        )
        np.testing.assert_allclose(memory.weights * divisor, plain.weights)
        np.testing.assert_allclose(memory.neuron_weights(3) * divisor, plain.weights[3], atol=1e-12)
        np.testing.assert_allclose(memory.thresholds * divisor, plain.thresholds)
        options = {"temperature": heat, "hot_sweeps": 3, "max_sweeps": 5}
        ours, theirs = memory.recall(CUES[0], **options), plain.recall(CUES[0], **options)
        assert np.array_equal(ours.flip_neurons, theirs.flip_neurons)
        np.testing.assert_allclose(ours.energies, factor * theirs.energies, atol=1e-9)
        assert ours.temperatures == pytest.approx([factor * each for each in theirs.temperatures])
        work, expected = memory.work(ours, 0, 5), plain.work(theirs, 0, 5)
        assert (work.total * divisor, work.flip_energy / factor) == pytest.approx(
            (expected.total, expected.flip_energy)
        )
        assert np.array_equal(memory.recall_many(CUES, **options), plain.recall_many(CUES, **options))
        assert np.array_equal(*(each.recall(CUES[0], known=CUES[1]).cue for each in (memory, plain)))


def test_ties_are_exact_after_scaling():
    memory = hg.train(PATTERNS, "hebb", scale="1/N")
    spins = np.where(PATTERNS, 1, -1)
    tied = np.where(CUES, 1, -1) @ (spins.T @ spins - 6 * np.eye(101, dtype=int)) == 0
    assert tied.sum() > 20
    for cue, neuron in np.argwhere(tied):
        assert memory.work(memory.recall(CUES[cue]), 0, neuron).tied


def test_the_energy_without_the_half_is_the_plain_double_sum():
    memory, spins = hg.train(PATTERNS, "hebb", diagonal="keep", energy="full"), np.where(CUES[0], 1, -1)
    assert memory.energy(CUES[:1])[0] == -spins @ memory.weights @ spins


def test_the_landscape_and_the_histogram_follow_the_units():
    letters = hg.builtin_glyphs("latin").pixels[:3]
    plain, scaled = hg.train(letters, "hebb"), hg.train(letters, "hebb", scale="1/N", energy="full")
    first, second = hg.landscape(plain), hg.landscape(scaled)
    places = np.array([valley.position for valley in first.valleys])
    assert [v.energy for v in second.valleys] == [v.energy / 128 for v in first.valleys]
    np.testing.assert_allclose(second.height(places + 0.2), first.height(places + 0.2) / 128, rtol=1e-5)
    histogram = weight_histogram(hg.train(random_pixels(2, 10, 10), "hebb", scale="1/N"))
    assert histogram.exact
    assert histogram.centres == pytest.approx([-0.02, 0, 0.02])


def test_a_checkerboard_has_the_weights_of_the_textbook():
    assert set(hg.train([checkerboard((4, 4))], "hebb", scale="1/N").weights.flat) == {-1 / 16, 0, 1 / 16}


def test_beta_is_one_over_the_temperature():
    memory = hg.train(PATTERNS, "hebb", scale="1/N")
    by_beta = memory.recall(CUES[0], temperature=2, temperature_unit="beta", schedule="fixed")
    by_heat = memory.recall(CUES[0], temperature=0.5, temperature_unit="energy", schedule="fixed")
    assert np.array_equal(by_beta.flip_neurons, by_heat.flip_neurons)
    assert set(by_beta.temperatures) == {0.5}
    texts = option_texts(Setup("hebb", {"temperature": 2, "temperature_unit": "beta"}))
    assert "β: 2" in texts and not any("Temperature" in text for text in texts)


def test_with_replacement_and_any_units_states_have_boltzmann_frequencies():
    memory = hg.train([[1, 0, 1], [1, 1, 0]], "hebb", scale="1/N", energy="full", thresholds=0.1)
    options = {"temperature": 0.5, "temperature_unit": "beta", "schedule": "fixed", "hot_sweeps": 5000}
    trace = memory.recall([0, 0, 0], order="replacement", **options)
    visits = np.bincount([state @ [4, 2, 1] for state in trace.flat_states()])
    chances = np.exp(-0.5 * memory.energy(all_states(3)))
    assert visits / visits.sum() == pytest.approx(chances / chances.sum(), abs=0.025)


def test_with_replacement_a_sweep_misses_about_one_neuron_in_e():
    trace = hg.train(random_pixels(2, 2000), "hebb").recall(random_pixels(2000, seed=3), order="replacement")
    assert len(set(trace.visited[:2000])) / 2000 == pytest.approx(1 - 1 / np.e, abs=0.03)
    assert trace.failure is None


def test_sparse_patterns_with_an_absolute_threshold():
    patterns = sparse_patterns(np.random.default_rng(0), (15, 100), 10)
    memory = hg.train(
        patterns, "covariance", "binary", ties="on", pixels="binary", thresholds=4, threshold_mode="absolute"
    )
    weights = (patterns - 0.1).T @ (patterns - 0.1) * (1 - np.eye(100))
    np.testing.assert_allclose(memory.weights, weights, atol=1e-12)
    assert (memory.thresholds == 4).all()
    assert np.array_equal(
        memory.unstable(CUES[:, :100]), (CUES[:, :100] @ weights >= 4 - 1e-9) != CUES[:, :100]
    )


@pytest.mark.parametrize(("count", "rate"), [(4, 0.05), (30, 1.0)])
def test_ojas_rule_iterated_is_the_naive_loop(count, rate):
    patterns = alike_pixels(count, 16)
    spins = np.where(patterns, 1.0, -1.0)
    weights = spins.T @ spins / (count * 4)
    for x in [*spins] * 3:
        y = (weights @ x)[:, None]
        weights += rate / 16 * y * (x - y * weights)
    memory = hg.train(patterns, "oja", diagonal="keep", learning="iterated", passes=3, forgetting=rate)
    np.testing.assert_allclose(memory.weights, weights, atol=1e-9)


def test_ojas_rule_iterated_finds_the_first_principal_component():
    patterns = alike_pixels(6, 40)
    component = np.linalg.svd(np.where(patterns, 1.0, -1.0))[2][0]
    memory = hg.train(patterns, "oja", diagonal="keep", learning="iterated", passes=400, forgetting=0.01)
    assert np.abs(memory.weights @ component) == pytest.approx(1, abs=0.01)
