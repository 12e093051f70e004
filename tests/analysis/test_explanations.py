from dataclasses import replace

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.captions import recall_caption, settings_line
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.stability import distances_between, network_that_holds, rivals
from hopfield_gui.analysis.study import run_document
from hopfield_gui.analysis.task import Cue, task_of
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.noise import Part
from hopfield_gui.core.numbers import number_text
from hopfield_gui.networks.setup import Setup


def random_patterns(count, size):
    return np.random.default_rng(0).random((count, size)) < 0.5


def test_the_rivals_are_the_glyphs_that_outvote_it():
    own, stranger = random_patterns(2, 200)
    near = own ^ (np.arange(200) < 10)
    memory = hg.train([own, stranger, near, near ^ (np.arange(200) == 50)], "hebb")
    flipping = memory.unstable(memory.patterns)[0]
    assert np.flatnonzero(flipping).tolist() == list(range(10))
    assert rivals(memory, 0, flipping)[:2] == (2, 3)


@pytest.mark.parametrize(("count", "cure"), [(20, "projection"), (60, "dense")])
def test_the_offered_network_can_also_restore(count, cure):
    assert network_that_holds(random_patterns(count, 40)) == cure


def test_distances_match_a_plain_count():
    patterns = random_patterns(6, 77)
    assert distances_between(patterns, patterns).tolist() == [
        [(a != b).sum() for b in patterns] for a in patterns
    ]


def test_a_mixture_names_its_parts_with_their_signs():
    patterns = random_patterns(5, 400)
    cue = np.sum([patterns[0], ~patterns[2], patterns[4]], axis=0) >= 2
    task = replace(task_of(Glyphs(patterns[:, None], "abcde")), setup=Setup("hebb"), cue=Cue(cue[None]))
    assert describe(run_document(task)).headline == "A mixture of “a”, −“c” and “e”"


def test_a_duplicate_is_neither_a_cross_association_nor_an_equal_distance():
    pattern = random_patterns(1, 50)
    task = replace(task_of(Glyphs([pattern, pattern])), cue=Cue(pattern, 0.1, origin=pattern))
    detail = "Restored exactly, after 5 flips. “1” and “2” are the same picture."
    assert describe(run_document(task)) == ("Recalled “1”", detail, True)


def test_the_settings_line_states_every_option_in_effect():
    line = settings_line(Setup("hebb", {"update": "sync", "order": "sequential", "cut": 0.25}), (20, 14), 7)
    assert line == (
        "Hebb · 14×20 · bipolar, −1/+1 · zero diagonal · a tie keeps the state · Weights cut: 25%"
        " · synchronous · seed 7"
    )


@pytest.mark.parametrize(
    ("value", "text"), [(-735432.0, "−735432"), (0.12345, "0.123"), (999.7, "1000"), (-1e-12, "0")]
)
def test_numbers(value, text):
    assert number_text(value) == text


def test_a_hidden_part_is_unknown_unless_it_is_covered():
    glyphs = Glyphs(random_patterns(3, 100).reshape(3, 10, 10))
    cue = Cue(glyphs.pixels[1], hidden=Part.TOP, unknown=np.eye(10, dtype=bool))
    run = run_document(replace(task_of(glyphs), cue=cue))
    assert describe(run).detail == "Restored exactly: filled in 55 unknown pixels, and no neuron flipped."
    assert recall_caption(run).endswith("55 unknown pixels")
    covered = run_document(replace(task_of(glyphs), cue=replace(cue, covered=True)))
    assert describe(covered).detail.startswith("Restored exactly: filled in 10 unknown pixels, then ")
    assert "a part under random pixels" in recall_caption(covered)
    nothing = replace(cue, unknown=np.ones((10, 10), bool))
    assert "No pixel is known" in describe(run_document(replace(task_of(glyphs), cue=nothing))).detail
