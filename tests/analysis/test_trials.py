"""The suggested network, and the noise that each glyph survives."""

from dataclasses import replace

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.study import train_stored
from hopfield_gui.analysis.suggestion import try_networks
from hopfield_gui.analysis.survival import noise_survival
from hopfield_gui.analysis.task import task_of
from hopfield_gui.core.progress import Cancelled
from hopfield_gui.networks.setup import Setup
from tests.networks.naive import random_pixels

SMALL = hg.builtin_glyphs("latin", (7, 5))


def survival(glyphs, setup, **options):
    return noise_survival(train_stored(replace(task_of(glyphs), setup=setup)), setup, **options)


def cancel(share):
    raise Cancelled


@pytest.mark.parametrize("name", ["opening", "latin", "digits"])
def test_projection_is_kept_where_it_works(name):
    assert hg.suggest_network(hg.builtin_glyphs(name)) == "projection"


def test_a_small_alphabet_gets_the_network_that_restores_it():
    trial = try_networks(SMALL)
    assert trial == try_networks(SMALL.pixels.reshape(26, -1).astype(int).tolist())
    assert trial.name == "dense"
    assert trial.scores["projection"] < 0.3 < 0.7 < trial.scores["dense"]
    assert trial.text.startswith("The network is Dense")
    assert try_networks(SMALL, ["projection", "mpf"]).name == "mpf"


def test_a_network_that_would_be_slow_is_left_out():
    assert try_networks(random_pixels(2100, 2100)).scores == {"dense": 1}


def test_bad_patterns_are_refused():
    with pytest.raises(hg.InputError, match="no patterns"):
        hg.suggest_network([])


def test_the_trials_can_be_cancelled():
    with pytest.raises(Cancelled):
        hg.suggest_network(SMALL, progress=cancel)
    with pytest.raises(Cancelled):
        survival(SMALL, Setup("dense"), progress=cancel)


def test_a_glyph_comes_back_from_the_noise_that_it_is_said_to_survive():
    glyphs = hg.builtin_glyphs("digits")
    memory = hg.train(glyphs)
    for pixels, found in zip(glyphs.pixels, survival(glyphs, Setup()), strict=True):
        ends = [memory.recall(hg.add_noise(pixels, found.noise, seed), seed=seed).state for seed in range(10)]
        assert found.noise >= 0.15
        assert sum(np.array_equal(end, pixels) for end in ends) == found.restored >= 9
    assert found.text("9").startswith(f"“9” survives {found.noise:.0%} noise.")


def test_a_stable_glyph_may_survive_no_noise_and_an_unstable_one_is_not_tried():
    fragile = min(survival(SMALL, Setup()), key=lambda each: each.noise)
    assert (fragile.flipping, fragile.noise) == (0, 0)
    assert "even the least noise" in fragile.text("A")
    lost = survival(SMALL, Setup("hebb"))[0]
    assert lost.noise is None
    assert "not stable" in lost.text("A")


def test_the_options_of_the_recall_count():
    glyphs = hg.builtin_glyphs("opening")
    assert {
        each.noise for each in survival(glyphs, Setup("hebb", {"temperature": 3, "schedule": "fixed"}))
    } == {0}


def test_a_large_memory_tries_the_glyphs_that_are_asked_for_first():
    found = survival(hg.Glyphs(random_pixels(5000, 16, 16)), Setup("dense"), first=[4999])
    assert found[4999].noise >= 0.2
    assert found[0].noise >= 0.2
    assert found[4000].text("x") == "“x” is stable: no neuron would flip."
