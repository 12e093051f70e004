"""Each learning rule equals its definition, and does what its summary promises."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import minimize

import hopfield_gui as hg
from hopfield_gui.networks.building import from_weights
from tests.networks.naive import alike_pixels, random_pixels

PATTERNS = alike_pixels(5, 12)
X = np.where(PATTERNS, 1.0, -1.0)
OFF_DIAGONAL = ~np.eye(12, dtype=bool)


def assert_weights(network, expected, **options):
    np.testing.assert_allclose(
        hg.train(PATTERNS, network, **options).weights, expected * OFF_DIAGONAL, atol=1e-10
    )


def restored(patterns, network, noise=0.0, **options):
    """Whether each pattern comes back exactly."""
    cues = [hg.add_noise(pattern, noise, k) for k, pattern in enumerate(patterns)]
    return (hg.train(patterns, network, **options).recall_many(cues) == patterns).all(axis=1)


@pytest.mark.parametrize(
    ("network", "options", "change"),
    [
        ("hebb-binary", {}, lambda i, j: i * j),
        ("hebb", {}, lambda i, j: (2 * i - 1) * (2 * j - 1)),
        ("anti-hebb", {}, lambda i, j: i * (2 * j - 1)),
        ("hebb", {"table": [[0.5, 2], [-3, 7]]}, lambda i, j: [0.5, 2, -3, 7][2 * i + j]),
    ],
)
def test_local_rules_add_their_table_for_each_pattern(network, options, change):
    sums = np.array(
        [[sum(change(int(x[i]), int(x[j])) for x in PATTERNS) for j in range(12)] for i in range(12)]
    )
    assert_weights(network, sums, **options)
    kept = hg.train(PATTERNS, network, "binary", "keep", **options)
    assert np.array_equal(kept.weights, sums)
    assert not kept.thresholds.any()


def test_projection_is_the_pseudo_inverse_rule():
    assert_weights("projection", np.linalg.pinv(X) @ X)
    np.testing.assert_allclose(hg.train(X, diagonal="keep").weights, np.linalg.pinv(X) @ X, atol=1e-10)


def test_covariance_subtracts_the_mean_pixel():
    assert_weights("covariance", sum(np.outer(x - X.mean(), x - X.mean()) for x in X))


def test_oja_adds_the_product_less_a_decay():
    weights = np.zeros((12, 12))
    for x in X:
        weights += 0.2 * x[:, None] * (x[None, :] - x[:, None] * weights)
    assert_weights("oja", weights, forgetting=0.2)


@pytest.mark.parametrize(("count", "size"), [(5, 12), (12, 6), (13, 6), (150, 5)])
def test_storkey_subtracts_the_local_fields(count, size):
    patterns = np.where(random_pixels(count, size), 1.0, -1.0)
    w = np.zeros((size, size))
    for x in patterns:
        h = np.zeros((size, size))
        for i, j, k in product(range(size), repeat=3):
            h[i, j] += w[i, k] * x[k] * (k not in (i, j))
        for i, j in product(range(size), repeat=2):
            w[i, j] += (i != j) * (x[i] * x[j] - x[i] * h[j, i] - h[i, j] * x[j]) / size
    np.testing.assert_allclose(hg.train(patterns, "storkey").weights, w, atol=1e-9 * np.abs(w).max())


def test_perceptron_corrects_each_weak_neuron():
    weights = np.zeros((12, 12))
    for _ in range(25):
        for x, weak in zip(X, X * (X @ weights) < 1 - 1e-9, strict=True):
            change = 0.05 / 12 * np.outer(x * weak, x) * OFF_DIAGONAL
            weights += change + change.T
    assert_weights("perceptron", weights, epochs=25)


def test_mpf_reaches_the_least_flow_of_any_symmetric_matrix():
    x = np.where(random_pixels(30, 6), 1.0, -1.0)  # too many to hold, so that a least flow exists

    def flow(weights, thresholds):
        return np.exp(-x * (x @ weights - thresholds)).sum()

    def free_flow(numbers):
        upper = np.triu(numbers[:36].reshape(6, 6), 1)
        return flow(upper + upper.T, numbers[36:])

    memory = hg.train(x, "mpf")
    assert flow(memory.weights, memory.thresholds) == pytest.approx(minimize(free_flow, np.zeros(42)).fun)


@pytest.mark.parametrize(
    "network", ["projection", "covariance", "storkey", "oja", "perceptron", "mpf", "bam"]
)
@pytest.mark.parametrize("diagonal", ["zero", "keep"])
def test_binary_states_behave_as_bipolar_ones(network, diagonal):
    patterns, cues = alike_pixels(6, 40), random_pixels(20, 40, seed=8)
    bipolar, binary = (hg.train(patterns, network, coding, diagonal) for coding in ("bipolar", "binary"))
    assert np.array_equal(bipolar.recall_many(cues), binary.recall_many(cues))


def test_covariance_holds_sparse_patterns_that_hebb_loses():
    sparse = np.array([hg.add_noise(np.zeros(400), 0.1, k) for k in range(30)])
    assert not restored(sparse, "hebb").any()
    assert restored(sparse, "covariance", 0.05).mean() > 0.9


def test_each_better_rule_holds_more_random_patterns():
    def held(network, count):
        return restored(random_pixels(count, 100), network).mean()

    assert held("hebb", 25) < 0.3
    assert held("storkey", 25) > 0.9
    assert held("storkey", 70) < 0.3
    assert held("projection", 70) == held("perceptron", 70) == held("mpf", 110) == 1


def test_oja_forgets_the_oldest_patterns_where_hebb_loses_all():
    patterns = random_pixels(120, 200)
    held = restored(patterns, "oja", forgetting=0.1)
    assert held[-3:].all()
    assert not held[:90].any()
    assert not restored(patterns, "hebb").any()


def test_damage_cuts_the_stated_share_repeatably():
    patterns = random_pixels(5, 100)  # an odd count, so that no weight is zero to start with

    def cut(**options):
        return hg.train(patterns, "hebb", **options).weights == 0

    both_ways, one_way = cut(cut=0.3), cut(asymmetry=0.3)
    assert np.array_equal(both_ways, both_ways.T)
    assert both_ways.mean() == pytest.approx(0.3, abs=0.03)
    assert (one_way != one_way.T).mean() == pytest.approx(0.3, abs=0.03)
    assert (one_way & one_way.T).sum() == 100
    assert np.array_equal(both_ways, cut(cut=0.3))
    assert not np.array_equal(both_ways, cut(cut=0.3, seed=1))


@pytest.mark.parametrize("weights", [[], [[1, 2]], [[1], [1, 2]], [["a"]], [[np.nan]], [[1e300]]])
def test_typed_weights_must_be_a_square_of_numbers(weights):
    with pytest.raises(hg.InputError, match="weight"):
        from_weights(weights)
