import itertools

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.by_hand.examples import EXAMPLES
from hopfield_gui.core.spreadsheet import csv_text
from hopfield_gui.core.tables import csv_rows, html_tables, tab_separated


def numbers(table):
    return [list(row[1:]) for row in table.rows]


def test_the_four_neuron_example():
    working = hg.by_hand()
    x, product, weights = map(numbers, working.matrices())
    assert x == [[1, -1], [-1, 1], [1, -1], [-1, 1]]
    assert product == (np.array(x) @ np.array(x).T).tolist()
    assert weights == [[0, -2, 2, -2], [-2, 0, -2, 2], [2, -2, 0, -2], [-2, 2, -2, 0]]
    [steps] = working.steps()
    assert steps.column("Neuron") == [1, 2, 3, 4] * 2
    assert steps.column("Sum") == [-2, 2, -4, 2, -4, 2, -4, 2]
    assert steps.column("State after") == ["0001"] + ["0101"] * 7
    assert steps.column("Change") == ["changed"] * 2 + ["kept"] * 6


@pytest.mark.parametrize(
    ("cue", "sums", "after", "ending"),
    [
        ("1010", [2, -4, 2, -4], "1010", "“A”"),
        ("0100", [-2, 0, -2, 2], "0101", "“B”"),
        ("1001", [-2, 0, 0, -2], "0110", "A cycle"),
    ],
)
def test_synchronous_steps(cue, sums, after, ending):
    [steps] = hg.by_hand(cue=cue, update="sync").steps()
    assert (steps.column("Sum")[:4], steps.column("State after")[3]) == (sums, after)
    assert ending in steps.note


@pytest.mark.parametrize(
    ("options", "change"),
    [
        ({"rule": "hebb-binary"}, lambda i, j: i * j),
        ({"network": "anti-hebb"}, lambda i, j: i * (2 * j - 1)),
        ({"table": (1, 2, 3, 4)}, lambda i, j: 1 + 2 * i + j),
    ],
)
def test_the_working_of_other_local_rules(options, change):
    vectors = [[1, 1, 0], [0, 1, 1], [1, 0, 0]]
    *_, whole, weights = map(numbers, hg.by_hand(vectors, **options).matrices())
    expected = np.array([[sum(change(v[i], v[j]) for v in vectors) for j in range(3)] for i in range(3)])
    assert whole == expected.tolist()
    assert weights == (expected * (1 - np.eye(3))).tolist()


@pytest.mark.parametrize(("example", "count"), [("fixed-points", 6), ("diagonal", 14)])
def test_the_fixed_points_of_three_vectors(example, count):
    ends, states = hg.by_hand(example=example).states()
    assert (ends.note, len(ends.rows)) == (f"{count} fixed points.", count)
    assert sum(ends.column("States")) == len(states.rows) == 256


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "how",
    [
        {"update": "sync"},
        {"order": "sequential"},
        {"order": "random"},
        {"order": "strongest"},
        {"order": "replacement"},
    ],
)
def test_every_fate_is_that_of_a_recall(seed, how):
    rng = np.random.default_rng(seed)
    weights, thresholds = rng.integers(-2, 3, (4, 4)), rng.integers(-1, 2, 4)
    weights = weights + weights.T if seed % 2 else weights
    working = hg.by_hand(weights=weights, thresholds=thresholds, **how)
    for state, energy, end, _ in working.states()[1].rows:
        values = np.array(list(map(int, state)))
        assert energy == values @ thresholds - values @ weights @ values / 2
        trace = working.model.recall(values)
        if trace.verdict.kind == "unsettled":
            assert end == "—"
        else:
            assert working.model.text(trace.state) in end.split(" → ")
            assert ("→" in end) == (trace.verdict.kind == "cycle")


def test_transitions_are_the_possible_single_flips():
    space = hg.by_hand(weights="0 1; 1 0", coding="bipolar").state_space(lambda _: None)
    assert sorted(space.moves) == [(1, 0), (1, 3), (2, 0), (2, 3)]


def test_sixteen_neurons_are_listed_and_more_are_refused():
    assert len(hg.by_hand(["1100" * 4, "10" * 8]).states()[1].rows) == 2**16
    with pytest.raises(hg.InputError, match="up to 16"):
        hg.by_hand("1" * 17).states()


def test_hamming_and_maxnet():
    scores, rounds = hg.by_hand(example="hamming").steps()
    assert scores.column("Score") == [4, 2]
    assert [row[2:] for row in rounds.rows] == [(4, 2), (3, 0)]
    [rounds] = hg.by_hand(example="maxnet").steps()
    assert rounds.column("4") == pytest.approx([0.8, 0.56, 0.48, 0.4416, 0.4224, 0.4209], abs=5e-5)
    assert "tie between “A” and “B”" in hg.by_hand(network="hamming").steps()[1].note
    assert "died" in hg.by_hand(scores=[3, 4, 5], epsilon=1).steps()[0].note
    assert hg.by_hand(network="hamming").states()[0].column("States") == [5, 5, 6]


def test_the_default_inhibition_is_the_one_shown():
    [table] = hg.by_hand(scores="1 5 6 7").steps()
    for (_, _, *before), (_, epsilon, *after) in itertools.pairwise(table.rows):
        assert after == pytest.approx([max(0, y - epsilon * (sum(before) - y)) for y in before])


def test_bam_in_both_directions():
    working = hg.by_hand(example="bam")
    assert numbers(working.matrices()[-1])[:2] == [[2, 0, 0, -2], [0, -2, 2, 0]]
    forward, backward = working.steps()
    assert forward.column("Sum")[:4] == [4, 2, -2, -4]
    assert backward.column("Sum")[6:] == [4, -2, 2, -4]
    assert "111000 ↔ 1010: the pair “B”" in backward.note
    with pytest.raises(hg.InputError, match="B has no partner"):
        hg.by_hand("10 -> 1\n01", network="bam")


@pytest.mark.parametrize("ties", ["keep", "on", "off"])
def test_bam_outputs_spell_the_next_state(ties):
    rng = np.random.default_rng(0)
    for _ in range(10):
        working = hg.by_hand(rng.random((4, 7)) < 0.5, rng.random(7) < 0.5, network="bam", ties=ties)
        for table in working.steps():
            spelled = ""
            for output, after in zip(table.column("Output"), table.column("State after"), strict=True):
                spelled += str(output)
                if after:
                    assert spelled == after
                    spelled = ""


def test_the_noise_survived_is_exact_where_every_cue_is_tried():
    vectors = np.array([[1, 1, 1, 1, 0, 0, 0, 0], [1, 1, 0, 0, 1, 1, 0, 1]])
    table, _ = hg.by_hand(vectors, coding="bipolar").noise()
    assert table.column("Network") == ["Hopfield", "Hamming", "BAM", "BAM, from y"] * 2
    memory = hg.train(vectors, "hebb", ties="on")
    lost = [
        np.count_nonzero(cue != vectors[0])
        for cue in itertools.product((0, 1), repeat=8)
        if not np.array_equal(memory.recall(cue, order="sequential").state, vectors[0])
    ]
    assert table.column("Survives")[:2] == [min(lost) - 1, 2]  # the vectors are 5 apart


def test_a_sample_does_not_miss_the_limit_of_a_hamming_network():
    table, _ = hg.by_hand(["1" * 24, "1" * 18 + "0" * 6], coding="bipolar", order="sequential").noise()
    assert table.column("Survives")[1::4] == [2, 2]


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_has_steps(name):
    assert all(table.rows for table in hg.by_hand(example=name).steps())


def test_python_takes_arrays_pictures_and_names():
    expected = numbers(hg.by_hand().matrices()[-1])
    spins = np.array([[1.0, -1, 1, -1], [-1, 1, -1, 1]])
    for vectors in (spins, spins > 0, spins.reshape(2, 2, 2), {"p": spins[0], "q": "0101"}):
        assert numbers(hg.by_hand(vectors).matrices()[-1]) == expected
    for bad in ({"colour": 1}, {"example": "x"}, {"ties": "maybe"}, {"vectors": [[1, 2]]}):
        with pytest.raises(hg.InputError):
            hg.by_hand(**bad)


def test_exports_keep_names_as_text_and_leading_zeros():
    working = hg.by_hand("a<b>&c = 0101")
    assert "a&lt;b&gt;&amp;c" in html_tables(working.matrices())
    assert tab_separated(working.matrices()).startswith("X\n\ta<b>&c\n1\t-1\n")
    assert ",0 1 0 1," in csv_text(csv_rows(working.steps()))


def test_noise_in_y_is_noise_in_x_with_the_layers_swapped():
    pairs = [("11110000", "101010"), ("11001100", "111000")]
    forward, backward = (
        hg.by_hand("\n".join(" -> ".join(pair[::way]) for pair in pairs), coding="bipolar").noise()[0]
        for way in (1, -1)
    )
    for title in ("Survives", "Half the time", "First cue lost", "1", "2"):
        assert forward.column(title)[3::4] == backward.column(title)[2::4]


def test_the_cue_at_each_level_has_that_many_flips_and_its_real_output():
    vectors = ["++++−−−−", "++−−++−+"]
    memory = hg.train([[bit == "+" for bit in vector] for vector in vectors], "hebb", ties="on")
    rows = [
        row
        for row in hg.by_hand(vectors, coding="bipolar").noise()[1].rows
        if tuple(row[:2]) == ("A", "Hopfield")
    ]
    assert [row[-1] > 0 for row in rows] == [False] * (len(rows) - 1) + [True]
    for level, (_, _, flipped, cue, output, distance) in enumerate(rows, 1):
        assert level == flipped == sum(a != b for a, b in zip(cue, vectors[0], strict=True))
        assert distance == sum(a != b for a, b in zip(output, vectors[0], strict=True))
        state = memory.recall([bit == "+" for bit in cue], order="sequential").state
        assert output == "".join("+" if bit else "−" for bit in state)
