"""The Hamming network and MAXNET."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.networks.hamming import maxnet
from tests.networks.naive import bits, random_pixels, word

PROTOTYPES = [[1, -1, -1], [1, 1, -1]]


def test_the_textbook_example():
    memory = hg.train(PROTOTYPES, "hamming", score="full", epsilon=0.5)
    trace = memory.recall([-1, -1, -1])
    assert (memory.weights.tolist(), memory.bias) == (PROTOTYPES, 3)
    assert trace.activations[:2].tolist() == [[4, 2], [3, 0]]
    assert (trace.verdict.index, trace.energies) == (0, None)


def test_half_the_weights_count_matching_pixels():
    assert hg.train(PROTOTYPES, "hamming").recall([-1, -1, -1]).activations[0].tolist() == [2, 1]


def test_the_textbook_competition():
    rounds = [
        [0.2, 0.4, 0.6, 0.8],
        [0, 0.08, 0.32, 0.56],
        [0, 0, 0.192, 0.48],
        [0, 0, 0.096, 0.4416],
        [0, 0, 0.0077, 0.4224],
        [0, 0, 0, 0.4209],
    ]
    np.testing.assert_allclose(maxnet(rounds[0], 0.2), rounds, atol=5e-5)


@pytest.mark.parametrize("count", [2, 50, 3000])
def test_the_nearest_prototype_wins_and_equally_near_ones_tie(count):
    patterns = random_pixels(count, 60)
    memory = hg.train(patterns, "hamming")
    for cue in random_pixels(40, 60, seed=1):
        distances = (patterns != cue).sum(axis=1)
        nearest = tuple(np.flatnonzero(distances == distances.min()))
        trace = memory.recall(cue)
        if len(nearest) == 1:
            assert (trace.verdict.kind, trace.verdict.index) == ("recalled", nearest[0])
        else:
            assert (trace.verdict.kind, trace.verdict.parts, word(trace.state)) == ("tie", nearest, word(cue))


def test_identical_prototypes_tie_but_their_pixels_are_written():
    trace = hg.train(bits("1100", "0011", "1100"), "hamming").recall(bits("1110"))
    assert (trace.verdict.kind, trace.verdict.parts, word(trace.state)) == ("tie", (0, 2), "1100")


def test_too_much_inhibition_leaves_no_winner():
    memory = hg.train(random_pixels(20, 30), "hamming", epsilon=0.5)
    assert memory.recall(memory.patterns[0]).verdict.kind == "unsettled"
