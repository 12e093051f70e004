"""Large memories are worked a band at a time, which must change no answer and no memory's growth."""

import tracemalloc

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.landscape import valleys
from hopfield_gui.core.progress import Cancelled
from hopfield_gui.networks import bands, dynamics, pairwise, rules, weight_matrix
from hopfield_gui.networks import memory as interface
from hopfield_gui.networks.fast import updaters
from tests.networks.naive import alike_pixels, random_pixels


def narrow_bands(monkeypatch):
    monkeypatch.setattr(bands, "MULTIPLICATIONS_AT_ONCE", 6000)
    monkeypatch.setattr(bands, "_NUMBERS_AT_ONCE", 100)
    monkeypatch.setattr(bands, "_NUMBERS_IN_CACHE", 60)
    monkeypatch.setattr(bands, "_FEWEST_ROWS", 2)
    monkeypatch.setattr(interface, "_MANY_PIXELS", 0)
    monkeypatch.setattr(dynamics, "_VOTES_AT_ONCE", 200)
    monkeypatch.setattr(dynamics, "_STEPS_AT_ONCE", 0)
    monkeypatch.setattr(rules, "_RANK_AT_ONCE", 4)


def with_near_copies(count, size):
    patterns = random_pixels(count, size, seed=count)
    patterns[[1, -1, -2]] = patterns[0], patterns[2], ~patterns[3]
    patterns[-1, 0] ^= True
    return patterns


@pytest.mark.parametrize("count", [9, 40])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in hg.NETWORKS if name not in ("mpf", "unlearning")),
        ("hebb", {"coding": "binary", "ties": "on", "thresholds": 1.0}),
        ("hebb", {"ties": "off"}),
        ("dense", {"beta": 0.2}),
    ],
)
def test_bands_give_what_one_piece_gives(monkeypatch, name, options, count):
    patterns, cue = with_near_copies(count, 25), random_pixels(25, seed=5)
    whole = hg.train(patterns, name, **options)
    unstable, energies = whole.unstable(patterns), whole.energy(patterns)
    known, heat = np.arange(25) > 5, {"temperature": 0.2} if name == "statistical" else {}
    expected = whole.recall(cue, known=known, **heat)
    curve = expected.curves.values
    narrow_bands(monkeypatch)
    banded = hg.train(patterns, name, **options)
    assert np.array_equal(banded.stability().flipping, unstable)
    np.testing.assert_allclose(banded.stability().energies, [] if energies is None else energies, atol=1e-8)
    trace = banded.recall(cue, known=known, **heat)
    assert np.array_equal(trace.flip_steps, expected.flip_steps)
    assert np.array_equal(trace.flip_neurons, expected.flip_neurons)
    assert trace.neuron_at(trace.steps) == expected.neuron_at(expected.steps)
    assert np.array_equal(trace.state, expected.state)
    np.testing.assert_allclose(trace.curves.values, curve, rtol=1e-5, atol=1e-8)


@pytest.mark.parametrize(("count", "size"), [(30, 50), (80, 50), (50, 50), (12, 200)])
def test_a_basis_made_in_bands_gives_the_pseudo_inverse(monkeypatch, count, size):
    narrow_bands(monkeypatch)
    monkeypatch.setattr(bands, "_NUMBERS_AT_ONCE", 7 * size)
    monkeypatch.setattr(bands, "MULTIPLICATIONS_AT_ONCE", 10**6)
    for patterns in (with_near_copies(count, size), alike_pixels(count, size)):
        spins = hg.spins_of(patterns)
        basis = rules.orthonormal_basis(spins, lambda _: None)
        assert len(basis) == np.linalg.matrix_rank(spins)
        np.testing.assert_allclose(basis.T @ basis, np.linalg.pinv(spins, 1e-10) @ spins, atol=1e-9)


@pytest.mark.parametrize("name", ["dense", "polynomial", "continuous", "hamming", "hebb"])
def test_stability_never_holds_a_number_for_each_pair_of_patterns(monkeypatch, name):
    monkeypatch.setattr(bands, "_NUMBERS_AT_ONCE", 20_000)
    memory = hg.train(random_pixels(2000, 16), name)
    tracemalloc.start()
    memory.stability()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2000**2


@pytest.mark.parametrize("name", ["dense", "polynomial", "hamming"])
def test_patterns_kept_as_bytes_give_the_same_weights_and_map(monkeypatch, name):
    def seen():
        memory = hg.train(with_near_copies(9, 25), name)
        heights = [] if name == "hamming" else hg.landscape(memory).height([(0, 0), (0.4, 1), (1, 0.2)])
        return memory.weights, memory.weight_block(np.array([7, 2]), np.arange(25)), heights

    expected = seen()
    narrow_bands(monkeypatch)
    for found, wanted in zip(seen(), expected, strict=True):
        np.testing.assert_allclose(found, wanted, rtol=1e-5)


def test_cancelled_stability_leaves_nothing_half_done(monkeypatch):
    narrow_bands(monkeypatch)
    memory = hg.train(random_pixels(40, 25), "hebb")

    def stop_halfway(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        memory.stability(stop_halfway)
    assert np.array_equal(memory.stability().flipping, memory.unstable(memory.patterns))


@pytest.mark.parametrize("order", ["random", "replacement"])
@pytest.mark.parametrize("rule", ["projection", "hebb", "storkey", "anti-hebb"])
def test_passing_over_content_neurons_misses_no_flip(monkeypatch, rule, order):
    """With blocks of two, h moves little in each, and so most of the neurons are passed over."""
    patterns = hg.builtin_glyphs("latin", (20, 20)).pixels[:9]
    cues = [np.zeros_like(patterns[0]), *(hg.add_noise(patterns[2], noise, 1) for noise in (0.05, 0.45))]
    runs = [(cue, heat) for cue in cues for heat in ({}, {"temperature": 0.3, "hot_sweeps": 2})]

    def flips():
        memory = hg.train(patterns, rule)
        return [
            memory.recall(cue, order=order, max_sweeps=8, **heat).flip_steps.tolist() for cue, heat in runs
        ]

    expected = flips()
    monkeypatch.setattr(weight_matrix, "_WHOLE_MATRIX_BYTES", 0)
    monkeypatch.setattr(updaters, "_BLOCK", 2)
    assert flips() == expected


@pytest.mark.parametrize("rule", ["projection", "anti-hebb"])
def test_energies_on_a_large_grid_are_those_of_each_state(monkeypatch, rule):
    monkeypatch.setattr(weight_matrix, "_WHOLE_MATRIX_BYTES", 0)
    monkeypatch.setattr(weight_matrix, "MAX_MATRIX_NEURONS", 0)
    monkeypatch.setattr(pairwise, "_FLIPS_AT_ONCE", 3)
    memory = hg.train(random_pixels(4, 40), rule)
    trace = memory.recall(random_pixels(40, seed=7), temperature=0.5, hot_sweeps=2, max_sweeps=2)
    np.testing.assert_allclose(trace.energies, memory.energy(np.array(list(trace.flat_states()))), atol=1e-9)


@pytest.mark.parametrize("options", [{}, {"coding": "binary"}, {"diagonal": "keep"}])
@pytest.mark.parametrize("rule", ["projection", "hebb", "anti-hebb", "storkey", "oja"])
def test_sums_through_the_factors_are_those_of_the_whole_matrix(monkeypatch, rule, options):
    monkeypatch.setattr(weight_matrix, "_WHOLE_MATRIX_BYTES", 0)
    memory = hg.train(random_pixels(4, 40), rule, **options)
    values, matrix = memory.values(random_pixels(6, 40, seed=3)), memory.weight_matrix
    expected = np.array([[a @ matrix.matrix.T @ b for b in values] for a in values])
    np.testing.assert_allclose(matrix.between(values), expected, atol=1e-8)
    np.testing.assert_allclose(matrix.within(values), expected.diagonal(), atol=1e-8)


def test_lopsided_factors_keep_their_direction(monkeypatch):
    monkeypatch.setattr(weight_matrix, "_WHOLE_MATRIX_BYTES", 0)
    left, right, values = np.random.default_rng(0).standard_normal((3, 4, 9))
    matrix = weight_matrix.FactoredMatrix(left, right, symmetric=False, keep_diagonal=False)
    np.testing.assert_allclose(matrix.between(values), values @ matrix.matrix.T @ values.T)


@pytest.mark.parametrize("name", ["hebb", "dense", "bam"])
def test_a_map_is_the_same_in_parts_and_with_the_stability_known(monkeypatch, name):
    def seen(memory):
        land = hg.landscape(memory)
        return [(each.state.tolist(), each.index) for each in (*land.valleys, *land.marks)]

    patterns = alike_pixels(7, 36)
    expected = seen(hg.train(patterns, name))
    monkeypatch.setattr(valleys, "_NEURONS_AT_ONCE", 200)
    memory = hg.train(patterns, name)
    memory.stability()
    assert seen(memory) == expected
