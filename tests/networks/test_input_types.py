"""The Python names take values as numpy gives them, and refuse the rest with InputError."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.networks.catalogue import NETWORKS

PATTERNS = np.random.default_rng(0).random((5, 40)) < 0.5


@pytest.mark.parametrize("network", NETWORKS)
def test_memory_order_and_object_arrays_give_the_very_same_weights(network):
    weights = hg.train(PATTERNS, network).weights
    for form in (np.asfortranarray(PATTERNS * 1.0), PATTERNS.astype(int).astype(object)):
        assert np.array_equal(hg.train(form, network).weights, weights)


@pytest.mark.parametrize("kind", [np.uint8, np.array])
def test_numpy_scalars_serve_as_options(tmp_path, kind):
    plain = hg.train(PATTERNS, thresholds=1).recall(~PATTERNS[0], seed=200, max_sweeps=100)
    run = hg.train(PATTERNS, thresholds=kind(1)).recall(~PATTERNS[0], seed=kind(200), max_sweeps=kind(100))
    assert np.array_equal(run.energies, plain.energies)
    np.savetxt(tmp_path / "a.txt", np.tile(PATTERNS, 10), "%d")
    assert hg.load_patterns(tmp_path / "a.txt", kind(20), kind(20)).pixels.shape == (5, 20, 20)


@pytest.mark.parametrize(
    "call",
    [
        lambda: hg.load_patterns(None),
        lambda: hg.load_patterns("a\0b"),
        lambda: hg.load_patterns("a.png", widht=3),
        lambda: hg.load_patterns("a.png", cells=3),
        lambda: hg.load_patterns("a.png", threshold="half"),
        lambda: hg.read_text("a\0b"),
        lambda: hg.add_noise(PATTERNS, "20%"),
        lambda: hg.train([[1, None]]),
        lambda: hg.train(PATTERNS, "dense", beta=np.complex64(1)),
        lambda: hg.Recognizer(np.array(1), np.array(1)),
    ],
)
def test_a_value_of_the_wrong_kind_is_an_input_error(call):
    with pytest.raises(hg.InputError):
        call()


@pytest.mark.parametrize("size", [1, 7, 64, 65, 300])
def test_distances_count_the_differing_pixels(size):
    *patterns, state = np.random.default_rng(size).random((6, size)) < 0.5
    expected = [sum(a != b for a, b in zip(pattern, state, strict=True)) for pattern in patterns]
    assert hg.train(patterns, "hebb").distances(state).tolist() == expected
