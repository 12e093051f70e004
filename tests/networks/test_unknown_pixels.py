"""Unknown pixels are filled from the known ones alone, and then nothing is clamped."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.core.noise import Part, cover_part, part_mask
from hopfield_gui.core.seeds import trial_seeds
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.networks.building import from_weights
from tests.networks.naive import alike_pixels, random_pixels

PATTERNS = random_pixels(3, 10, 12)
LOWER = ~part_mask((10, 12), Part.TOP)
every_network = pytest.mark.parametrize("name", hg.NETWORKS)


@every_network
@pytest.mark.parametrize("seed", range(3))
def test_what_the_cue_holds_at_unknown_pixels_plays_no_part(name, seed):
    memory = hg.train(alike_pixels(5, 40, seed), name, ("bipolar", "binary")[seed % 2], "keep")
    cue, other, known = random_pixels(3, 40, seed=seed + 10)
    first = memory.recall(cue, known=known, seed=seed)
    assert np.array_equal(first.known, known)
    assert np.array_equal(first.state_at(0)[known], cue[known])
    for rubbish in (np.where(other, 1, -1), 0, np.nan):
        second = memory.recall(np.where(known, np.where(cue, 1, -1), rubbish), known=known, seed=seed)
        assert np.array_equal(second.state_at(0), first.state_at(0))
        assert np.array_equal(second.flip_neurons, first.flip_neurons)


@every_network
def test_after_the_fill_it_is_a_plain_recall(name):
    memory = hg.train(PATTERNS, name)
    trace = memory.recall(hg.add_noise(PATTERNS[1], 0.1), known=LOWER, seed=3)
    plain = memory.recall(trace.state_at(0), known=np.ones(120), seed=3)
    assert (trace.filled, plain.filled, plain.known) == (60, 0, None)
    assert np.array_equal(plain.flip_neurons, trace.flip_neurons)


@pytest.mark.parametrize("name", sorted(hg.NETWORKS.keys() - {"hebb-binary", "anti-hebb"}))
@pytest.mark.parametrize("conventions", [(), ("binary",), ("bipolar", "keep")])
def test_the_fill_completes_a_pattern_and_known_noise_is_still_corrected(name, conventions):
    memory = hg.train(PATTERNS, name, *conventions)
    assert np.array_equal(memory.recall(PATTERNS[2] & LOWER, known=LOWER).state_at(0), PATTERNS[2])
    assert np.array_equal(memory.recall(hg.add_noise(PATTERNS[2], 0.1), known=LOWER).state, PATTERNS[2])


@pytest.mark.parametrize("name", ["projection", "mpf", "covariance", "bam"])
def test_both_codings_fill_alike(name):
    cue, known = random_pixels(2, 40, seed=5)
    fills = [
        hg.train(alike_pixels(6, 40), name, c).recall(cue, known=known).cue for c in ("bipolar", "binary")
    ]
    assert np.array_equal(*fills)


def test_the_pairwise_fill_equals_a_plain_loop():
    rng = np.random.default_rng(0)
    for seed in range(10):
        weights, thresholds = rng.normal(size=(12, 12)), rng.normal(size=12)
        cue, known = random_pixels(2, 12, seed=seed)
        guess, unknown = np.where(cue, 1.0, -1.0) * known, np.flatnonzero(~known)
        for _ in range(60):
            heard = np.abs(guess).mean()
            fields = np.array(
                [
                    sum(weights[i, j] * guess[j] for j in range(12) if j != i) - heard * thresholds[i]
                    for i in unknown
                ]
            )
            guess[unknown] = (guess[unknown] + np.tanh(fields / np.abs(fields).mean())) / 2
        assert np.array_equal(
            from_weights(weights, thresholds).recall(cue, known=known).cue[unknown], fields > 0
        )


@pytest.mark.parametrize("name", ["hebb", "projection", "bam"])
@pytest.mark.parametrize("ties", ["keep", "on"])
def test_with_nothing_known_every_pixel_is_a_tie(name, ties):
    trace = hg.train(PATTERNS, name, ties=ties).recall(PATTERNS[0], known=np.zeros(120))
    assert (trace.cue == (ties == "on")).all()


@every_network
@pytest.mark.parametrize(
    "known", [LOWER, LOWER.ravel(), random_pixels(4, 10, 12, seed=8), random_pixels(4, 120)]
)
def test_many_cues_end_as_each_would_alone(name, known):
    memory, cues = hg.train(PATTERNS, name), random_pixels(4, 10, 12, seed=3)
    masks = np.broadcast_to(known.reshape(-1, 120), (4, 120))
    alone = map(
        lambda cue, mask, seed: memory.recall(cue, known=mask, seed=seed), cues, masks, trial_seeds(2, 4)
    )
    assert np.array_equal(memory.recall_many(cues, 2, known=known), [trace.state for trace in alone])


@pytest.mark.parametrize("known", [LOWER.T, LOWER[1:], True, "yes", np.full(120, 0.5)])
def test_a_bad_mask_is_refused(known):
    with pytest.raises(hg.InputError):
        hg.train(PATTERNS).recall(PATTERNS[0], known=known)


def test_filling_restores_more_letters_than_covering_does():
    letters = builtin_glyphs("latin").pixels
    memory = hg.train(letters)
    filled = memory.recall_many(letters, known=~part_mask((16, 16), Part.TOP))
    covered = memory.recall_many([cover_part(letter, Part.TOP, 1) for letter in letters])
    assert (filled == letters).all(axis=(1, 2)).sum() >= (covered == letters).all(axis=(1, 2)).sum() + 8
