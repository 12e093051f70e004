"""The replay of learning and the histogram of the weights, against plain sums and counts."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis import weight_histogram as histograms
from hopfield_gui.analysis.learning import Contribution, LearningReplay, describe_step, newly_stored
from hopfield_gui.analysis.study import train_stored
from hopfield_gui.analysis.task import task_of
from hopfield_gui.analysis.weight_histogram import describe_histogram, weight_histogram
from hopfield_gui.core.glyphs import Glyph, Glyphs
from hopfield_gui.core.progress import Cancelled
from hopfield_gui.networks.building import from_weights
from hopfield_gui.networks.catalogue import NETWORKS
from hopfield_gui.networks.setup import Setup


def patterns(count, shape=(5, 6), seed=0):
    return np.random.default_rng(seed).random((count, *shape)) < 0.4


def trained_on(pixels, network="hebb", **options):
    return train_stored(replace(task_of(Glyphs(pixels)), setup=Setup(network, options)))


def spins(pixels):
    return np.where(pixels, 1, -1).reshape(len(pixels), -1)


@pytest.mark.parametrize("diagonal", ["zero", "keep"])
def test_hebb_adds_one_outer_product_at_a_time(diagonal):
    pixels = patterns(5)
    replay, total = LearningReplay(trained_on(pixels, diagonal=diagonal)), np.zeros((30, 30))
    for count, x in enumerate(spins(pixels), 1):
        own = np.array([[x[i] * x[j] * (i != j or diagonal == "keep") for j in range(30)] for i in range(30)])
        step = replay.step(count)
        assert np.array_equal(step.before, total) and np.array_equal(step.added, own)
        total = total + own
        assert np.array_equal(step.after, total) and step.contribution == Contribution.PRODUCT


@pytest.mark.parametrize("network", [name for name in NETWORKS if "thresholds" in NETWORKS[name].defaults])
def test_each_stage_is_the_network_trained_on_the_first_glyphs(network):
    pixels = patterns(4)
    step = LearningReplay(trained_on(pixels, network)).step(3)
    assert np.allclose(step.before, hg.train(pixels[:2], network, seed=1).weights)
    assert np.allclose(step.after, hg.train(pixels[:3], network, seed=1).weights)
    is_sum = network in ("hebb", "hebb-binary", "anti-hebb", "statistical")
    assert ("no plain sum" in describe_step(step)) != is_sum


def test_damaged_weights_are_cut_in_the_same_places_at_every_step():
    pixels = patterns(3)
    trained = trained_on(pixels, cut=0.5)
    step, x = LearningReplay(trained).step(2), spins(pixels)[1]
    assert np.array_equal(step.added, np.outer(x, x) * (trained.memory.weights != 0))
    assert step.contribution == Contribution.OWN


def test_a_glyph_in_the_span_of_the_others_teaches_projection_nothing():
    pixels = patterns(2)
    step = LearningReplay(trained_on([*pixels, ~pixels[0]], "projection")).step(3)
    assert step.contribution == Contribution.NOTHING


@pytest.mark.parametrize("network", ["dense", "hamming", "continuous"])
def test_a_glyph_adds_a_row(network):
    pixels = patterns(5)
    step, rows = LearningReplay(trained_on(pixels, network)).step(3), hg.train(pixels[:3], network).weights
    assert np.array_equal(step.after, rows) and np.array_equal(step.added[2], rows[2])
    assert not step.added[:2].any() and "a new row" in describe_step(step)


@pytest.mark.parametrize("swapped", [False, True])
def test_a_pair_adds_its_oblong_product(swapped):
    pixels, partners = patterns(3), patterns(3, (2, 4), 1)
    task = replace(task_of(Glyphs(pixels)), setup=Setup("bam", {"correction": "off"}), layers_swapped=swapped)
    paired = (replace(e, partner=Glyph("", p)) for e, p in zip(task.entries, partners, strict=True))
    step = LearningReplay(train_stored(replace(task, entries=tuple(paired))), swapped=swapped).step(2)
    assert np.array_equal(step.added, np.outer(spins(pixels)[1], spins(partners)[1]))
    assert "partner's" in describe_step(step)


def test_corrected_pairs_keep_their_columns_and_end_in_the_real_matrix():
    trained = trained_on(hg.builtin_glyphs("latin").pixels, "bam")
    replay = LearningReplay(trained)
    assert replay.step(1).after.shape == trained.memory.weights_shape
    assert np.array_equal(replay.step(26).after, trained.memory.weights)
    assert replay.step(26).contribution == Contribution.DIFFERENCE


def test_a_matrix_too_large_to_form_is_shown_in_part_and_says_so():
    pixels = patterns(3, (110, 110))
    step, x = LearningReplay(trained_on(pixels)).step(3), spins(pixels)[2]
    assert np.array_equal(step.added, np.outer(x[step.rows], x[step.columns]) - np.eye(256))
    assert "256×256 of the 12100×12100" in describe_step(step)


def test_stages_are_kept_and_training_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    replay = LearningReplay(trained_on(patterns(4), "storkey"))
    assert replay.step(2).after is replay.step(2, cancel).after
    with pytest.raises(Cancelled):
        replay.step(3, cancel)


def test_only_one_more_pattern_counts_as_newly_stored():
    pixels = patterns(4)
    whole = trained_on(pixels)
    assert [newly_stored(trained_on(np.delete(pixels, k, 0)), whole) for k in range(4)] == [0, 1, 2, 3]
    others = pixels, pixels[:2], patterns(3, seed=1), patterns(3, (4, 4))
    assert [newly_stored(trained_on(other), whole) for other in others] == [None] * 4


@pytest.mark.parametrize(
    ("network", "options"),
    [
        ("hebb", {}),
        ("hebb", {"diagonal": "keep"}),
        ("hebb", {"cut": 0.3}),
        ("anti-hebb", {}),
        ("dense", {}),
        ("hamming", {}),
        ("bam", {"correction": "off"}),
    ],
)
def test_whole_weights_get_a_bar_each(network, options):
    memory = hg.train(patterns(5), network, **options)
    skips = "hebb" in network and "diagonal" not in options
    counted = Counter(w for (i, j), w in np.ndenumerate(memory.weights) if i != j or not skips)
    histogram = weight_histogram(memory)
    assert {c: n for c, n in zip(histogram.centres, histogram.counts, strict=True) if n} == counted
    assert histogram.exact and not histogram.sampled
    assert ("diagonal" in describe_histogram(histogram)) == skips


def test_other_weights_are_counted_in_ranges():
    memory = hg.train(patterns(9), "projection")
    weights, histogram = memory.weights[~np.eye(30, dtype=bool)], weight_histogram(memory)
    inside = [np.count_nonzero(np.abs(weights - c) < histogram.width / 2) for c in histogram.centres]
    assert histogram.counts.tolist() == inside and sum(inside) == 30 * 29
    assert (histogram.mean, histogram.deviation) == pytest.approx((weights.mean(), weights.std()))


def test_bars_of_many_whole_values_each_span_equally_many():
    weights = np.arange(-899, 900, 2).reshape(30, 30)
    memory = from_weights(weights)
    memory.options["diagonal"] = "keep"
    histogram = weight_histogram(memory)
    assert not histogram.exact and len(set(histogram.counts[1:-1])) == 1


def test_a_sample_agrees_with_the_full_count(monkeypatch):
    memory = hg.train(hg.builtin_glyphs("latin", (32, 32)), "hebb")
    full = weight_histogram(memory)
    monkeypatch.setattr(histograms, "MOST_COUNTED", 0)
    sample = weight_histogram(memory)
    shares = dict(zip(sample.centres, sample.shares, strict=True))
    assert [shares.get(centre, 0) for centre in full.centres] == pytest.approx(full.shares, abs=0.003)
    assert "at random" in describe_histogram(sample) and "at random" not in describe_histogram(full)


def test_a_lone_neuron_has_no_histogram_and_blank_weights_one_bar():
    assert weight_histogram(hg.train([[1]], "hebb")) is None
    assert weight_histogram(hg.train([[1, 1], [1, 0]], "hebb")).counts.tolist() == [2]
