"""Examples from textbooks and courses, and the inputs on which other tools go wrong."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.formats.builtin import builtin_glyphs
from tests.networks.naive import all_states, bits, random_pixels, word

FOUR_NEURONS = hg.train(bits("1010", "0101"), "hebb", coding="binary", ties="on")


def test_the_four_neuron_weights():
    assert FOUR_NEURONS.weights.tolist() == [[0, -2, 2, -2], [-2, 0, -2, 2], [2, -2, 0, -2], [-2, 2, -2, 0]]


@pytest.mark.parametrize(
    ("cue", "fields", "after", "kind"),
    [
        ("1010", [2, -4, 2, -4], "1010", "recalled"),
        ("0101", [-4, 2, -4, 2], "0101", "recalled"),
        ("0100", [-2, 0, -2, 2], "0101", "recalled"),
        ("1001", [-2, 0, 0, -2], "0110", "cycle"),
    ],
)
def test_four_neurons_updated_at_once(cue, fields, after, kind):
    trace = FOUR_NEURONS.recall(bits(cue), update="sync")
    assert [FOUR_NEURONS.work(trace, 0, neuron).total for neuron in range(4)] == fields
    assert (word(trace.state_at(1)), trace.verdict.kind) == (after, kind)


def test_four_neurons_one_at_a_time_show_the_confirming_sweep():
    trace = FOUR_NEURONS.recall(bits("1001"), order="sequential")
    assert trace.visited.tolist() == [0, 1, 2, 3] * 2
    assert [FOUR_NEURONS.work(trace, k, k % 4).total for k in range(8)] == [-2, 2, -4, 2, -4, 2, -4, 2]
    assert [word(trace.state_at(step)) for step in range(1, 9)] == ["0001"] + ["0101"] * 7
    assert (trace.verdict.kind, trace.verdict.index) == ("recalled", 1)  # though also the negative of 1010


@pytest.mark.parametrize(("diagonal", "count"), [("keep", 14), ("zero", 6)])
def test_the_fixed_points_of_three_eight_bit_patterns(diagonal, count):
    memory = hg.train(bits("00101001", "00000100", "01100101"), "hebb", diagonal=diagonal, ties="on")
    assert (~memory.unstable(all_states(8)).any(axis=1)).sum() == count


def test_a_synchronous_step_can_raise_the_energy():
    trace = hg.train(bits("1111", "1100", "1010"), "hebb").recall(bits("1110"), update="sync")
    assert word(trace.state_at(1)) == "1001"
    assert trace.energies[:2].tolist() == [0, 6]


def test_a_cycle_is_named_with_its_period():
    trace = hg.train(bits("1010", "0101"), "hebb").recall(bits("1001"), update="sync")
    assert (trace.verdict.kind, trace.verdict.period, word(trace.state)) == ("cycle", 2, "1001")


@pytest.mark.parametrize("network", ["hebb", "projection"])
@pytest.mark.parametrize("update", ["async", "sync"])
def test_each_of_two_patterns_draws_its_own_cue(network, update):
    patterns = bits("0101010101", "1111100000")
    states = hg.train(patterns, network).recall_many(bits("0101010111", "1111100100"), update=update)
    assert np.array_equal(states, patterns)


@pytest.mark.parametrize("seed", range(5))
def test_a_cue_nearer_the_negative_ends_there(seed):
    trace = hg.train([bits("1001")], "hebb").recall(bits("0100"), seed=seed)
    assert (word(trace.state), trace.verdict.kind, trace.verdict.index) == ("0110", "negative", 0)


@pytest.mark.parametrize("update", ["async", "sync"])
def test_a_zero_field_leaves_a_neuron_as_it_is(update):
    assert word(hg.train([[1, 1, 1]], "hebb").recall([1, 1, 0], update=update).state) == "111"


@pytest.mark.parametrize("network", ["hebb", "projection"])
def test_many_int8_patterns_do_not_overflow(network):
    spins = np.where(random_pixels(200, 256, ink=0.1), 1, -1)
    weights = hg.train(spins.astype(np.int8), network).weights
    assert np.array_equal(weights, hg.train(spins.astype(float), network).weights)
    assert network != "hebb" or np.array_equal(weights, spins.T @ spins - 200 * np.eye(256))


@pytest.mark.parametrize("ties", ["keep", "on", "off"])
def test_ties_are_exact_at_a_hundred_neurons(ties):
    spins, states = np.where(random_pixels(10, 100), 1, -1), random_pixels(100, 100, seed=1)
    fields = np.where(states, 1, -1) @ (spins.T @ spins - 10 * np.eye(100, dtype=int))
    assert (fields == 0).sum() > 100
    expected = np.where(fields == 0, {"keep": states, "on": True, "off": False}[ties], fields > 0)
    assert np.array_equal(
        hg.train(spins, "hebb", ties=ties).recall_many(states, update="sync", max_sweeps=1), expected
    )


@pytest.mark.parametrize("coding", ["bipolar", "binary"])
@pytest.mark.parametrize("side", [4, 16, 80])
def test_projection_holds_near_twins_duplicates_and_blanks(coding, side):
    base = random_pixels(4, side * side)
    twin = base[0] ^ (np.arange(side * side) == 3)
    patterns = np.array([*base, twin, base[1], np.zeros_like(twin)])
    memory = hg.train(patterns, coding=coding)
    assert not memory.is_blank
    assert not memory.unstable(patterns).any()
    assert np.array_equal(memory.recall_many(patterns), patterns)


def test_projection_is_blank_with_more_glyphs_than_pixels():
    patterns = random_pixels(40, 25)
    memory = hg.train(patterns)
    assert memory.is_blank
    assert not memory.weights.any()
    assert np.array_equal(memory.recall_many(patterns), patterns)


def test_thin_similar_letters_collapse_into_one_state_that_is_no_letter():
    letters = np.pad(builtin_glyphs("latin", (10, 7)).pixels, ((0, 0), (5, 5), (3, 4)))
    memory = hg.train(letters, "hebb")
    traces = [memory.recall(letter, update="sync") for letter in letters]
    assert len({word(trace.state) for trace in traces}) == 1
    assert all(t.verdict.kind in ("spurious", "mixture") and t.verdict.index is None for t in traces)
