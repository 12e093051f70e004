"""Weights that are random or given, made symmetric, or cut."""

import base64
import zlib

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.core.packed_matrix import pack_matrix, unpack_matrix
from hopfield_gui.networks.setup import Setup
from tests.networks.naive import NaivePairwise, naive_recall, random_pixels

PATTERNS, CUE = random_pixels(2, 200), random_pixels(200, seed=1)


def test_random_weights_wander_until_they_are_made_symmetric():
    memory = hg.train(PATTERNS, "own", seed=3)
    assert (memory.weights.mean(), memory.weights.std()) == pytest.approx((0, 1), abs=0.02)
    assert not memory.weights.diagonal().any()
    trace = memory.recall(CUE)
    assert trace.verdict.kind == "unsettled" and np.diff(trace.energies).max() > 0
    symmetric = hg.train(PATTERNS, "own", seed=3, symmetric="on")
    assert np.array_equal(symmetric.weights, (memory.weights + memory.weights.T) / 2)
    trace = symmetric.recall(CUE)
    assert trace.failure is None and np.diff(trace.energies).max() <= 0


def test_random_weights_follow_the_seed_and_not_the_patterns():
    assert np.array_equal(hg.train(PATTERNS, "own").weights, hg.train([CUE], "own").weights)
    assert not np.array_equal(hg.train(PATTERNS, "own").weights, hg.train(PATTERNS, "own", seed=1).weights)


def test_given_weights_are_run_as_they_are():
    weights = np.random.default_rng(0).integers(-3, 4, (9, 9))
    memory = hg.train(PATTERNS[:, :9], "own", weights=weights, thresholds=1)
    assert np.array_equal(memory.weights, weights)
    expected = naive_recall(NaivePairwise(weights, np.ones(9), "bipolar"), CUE[:9])
    np.testing.assert_allclose(memory.recall(CUE[:9]).energies, expected.energies)
    with pytest.raises(hg.InputError, match="for 9 neurons, but the grid has 200"):
        hg.train(PATTERNS, "own", weights=weights)


def test_a_cut_link_is_zero_both_ways_and_nothing_else_changes():
    expected = hg.train(PATTERNS[:1], "hebb").weights.copy()
    expected[[0, 4, 2, 199], [4, 0, 199, 2]] = 0
    assert np.array_equal(
        hg.train(PATTERNS[:1], "hebb", cut_links=[(5, 1), (3, 200), (1, 5)]).weights, expected
    )
    assert Setup("hebb", {"cut_links": [(5, 1), (1, 5)]}).for_other_neurons() == Setup("hebb")


@pytest.mark.parametrize("links", [[1], [0, 1], [1.5, 2], [1, 201], "x"])
def test_a_link_that_does_not_exist_is_refused(links):
    with pytest.raises(hg.InputError):
        hg.train(PATTERNS, "hebb", cut_links=links)


def test_a_packed_matrix_is_exact_and_small():
    real = np.random.default_rng(0).standard_normal((200, 200))
    hebb = hg.train(random_pixels(9, 200), "hebb", scale="1/N").weights
    for matrix, bytes_each in (
        (real, 11),
        (real + real.T, 5.5),
        (hebb, 0.4),
        (real.round(2), 2.5),
        ([[7]], 50),
    ):
        text = pack_matrix(matrix)
        assert np.array_equal(unpack_matrix(text), matrix)
        assert len(text) <= bytes_each * np.size(matrix)


def test_a_large_matrix_of_real_numbers_keeps_seven_digits():
    real = np.random.default_rng(0).standard_normal((1025, 1025))
    assert np.array_equal(unpack_matrix(pack_matrix(real)), real.astype(np.float32))


def packed(head, data):
    return head + base64.b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    "weights",
    [
        [[1, 2]],
        [[1, 2], [3]],
        [[np.nan]],
        [[1j]],
        "weights.csv",
        pack_matrix(np.eye(30))[:-8],
        packed("2:whole:f8:0:", bytes(10_000)),
        packed("2:whole:u1:1:", bytes(8) + b"\0\0\0\7"),
        packed("1:whole:f8:0:", np.float64("inf").tobytes()),
        packed("9999:whole:f8:0:", b""),
    ],
    ids=range(10),
)
def test_bad_weights_are_refused(weights):
    with pytest.raises(hg.InputError):
        Setup("own", {"weights": weights})
