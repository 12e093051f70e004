"""How many patterns fit, and how recall fails past that."""

import string
from math import erfc, sqrt

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.formats.fonts import render_characters
from hopfield_gui.networks.verdict import judge
from tests.networks.naive import bits, random_pixels

LETTERS = render_characters(string.ascii_uppercase + string.ascii_lowercase + string.digits).pixels


def exact_recall(patterns, network="projection", trials=186, **options):
    wanted = patterns[np.arange(trials) % len(patterns)]
    cues = [hg.add_noise(pattern, 0.2, k) for k, pattern in enumerate(wanted)]
    return (hg.train(patterns, network).recall_many(cues, **options) == wanted).all(axis=(1, 2)).mean()


@pytest.mark.parametrize(
    ("load", "low", "high"), [(0.12, 0.95, 1), (0.14, 0.8, 1), (0.16, 0.45, 0.85), (0.18, 0.05, 0.4)]
)
def test_hebb_breaks_down_near_a_load_of_fifteen_percent(load, low, high):
    overlaps = []
    for seed in range(6):
        patterns = random_pixels(round(load * 1000), 1000, seed=seed)
        states = hg.train(patterns, "hebb").recall_many(patterns[:20])
        overlaps += list(2 * (states == patterns[:20]).mean(axis=1) - 1)
    assert low <= np.mean(np.array(overlaps) > 0.9) <= high


@pytest.mark.parametrize(
    ("load", "error"), [(0.105, 0.001), (0.138, 0.0036), (0.185, 0.01), (0.37, 0.05), (0.61, 0.1)]
)
def test_the_one_step_error_follows_the_error_function(load, error):
    patterns = random_pixels(round(load * 2000), 2000)
    assert erfc(sqrt(1 / (2 * load))) / 2 == pytest.approx(error, rel=0.02)
    assert hg.train(patterns, "hebb").unstable(patterns).mean() == pytest.approx(error, rel=0.12)


def test_the_built_in_capitals_are_restored_by_default():
    assert exact_recall(builtin_glyphs("latin").pixels, trials=1300) >= 0.98


@pytest.mark.parametrize(
    ("count", "network", "low", "high"),
    [
        *[(3, network, 0.93, 1) for network in ("hebb", "storkey", "projection", "mpf", "dense")],
        *[(26, network, 0.96, 1) for network in ("projection", "perceptron", "mpf", "dense", "bam")],
        *[(62, network, 0.95, 1) for network in ("dense", "hamming", "bam")],
        (5, "hebb", 0, 0.6),
        (5, "storkey", 0.8, 1),
        (26, "hebb", 0, 0),
        (26, "storkey", 0.05, 0.7),
        (62, "storkey", 0, 0.2),
    ],
)
def test_letters_are_far_harder_than_random_patterns(count, network, low, high):
    assert low <= exact_recall(LETTERS[:count], network) <= high


def test_mpf_and_the_strongest_order_close_most_of_the_gap_that_projection_leaves():
    projection, mpf = exact_recall(LETTERS), exact_recall(LETTERS, "mpf")
    strongest = exact_recall(LETTERS, "mpf", order="strongest")
    assert projection < mpf < strongest
    assert strongest - projection >= 0.7 * (exact_recall(LETTERS, "dense") - projection)


def test_a_cue_of_one_letter_can_end_in_a_similar_one():
    memory, e, f = hg.train(LETTERS[:26]), 4, 5
    assert f in {memory.recall(hg.add_noise(LETTERS[e], 0.35, k), seed=k).verdict.index for k in range(200)}


@pytest.mark.parametrize(("parts", "negated"), [((0, 1, 2), ()), ((1, 3, 4), (3,)), ((0, 1, 2, 3, 4), (1,))])
def test_a_majority_vote_is_stable_and_named_by_its_parts(parts, negated):
    patterns = random_pixels(5, 3000)
    vote = np.mean([patterns[k] ^ (k in negated) for k in parts], axis=0) > 0.5
    trace = hg.train(patterns, "hebb").recall(vote)
    assert np.array_equal(trace.state, vote)
    assert (trace.verdict.kind, trace.verdict.parts, trace.verdict.negated) == ("mixture", parts, negated)


def test_one_wrong_pixel_makes_a_state_spurious():
    assert judge(bits("11110001"), bits("11110000", "10101010", "11001100")).kind == "spurious"
