"""The promised Python names: defaults, errors, and an import that loads no Qt."""

import subprocess
import sys

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.networks.setup import Setup
from tests.networks.naive import bits, random_pixels

PATTERNS = random_pixels(3, 4, 5)


def test_importing_training_and_recalling_load_no_qt():
    script = (
        "import sys, hopfield_gui as hg\n"
        "assert hg.train([[1, 1, 0, 0]]).recall([1, 1, 0, 1]).verdict.kind == 'recalled'\n"
        "assert not [name for name in sys.modules if name.startswith(('PySide', 'scipy', 'PIL'))]"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_defaults_are_the_promised_ones():
    spelled = hg.train(PATTERNS, network="projection", coding="bipolar", diagonal="zero", ties="keep")
    cue = random_pixels(4, 5, seed=1)
    ours, theirs = hg.train(PATTERNS).recall(cue), spelled.recall(cue, update="async", order="random", seed=0)
    assert np.array_equal(ours.visited, theirs.visited)
    assert np.array_equal(ours.energies, theirs.energies)


def test_each_sweep_and_each_seed_has_an_order_of_its_own():
    memory, cue = hg.train(PATTERNS), hg.add_noise(PATTERNS[0], 0.1)
    first, second = memory.recall(cue).visited[:40].reshape(2, 20)
    assert sorted(first) == sorted(second) == list(range(20))
    assert list(first) != list(second)
    assert list(first) != list(memory.recall(cue, seed=np.int64(1)).visited[:20])


@pytest.mark.parametrize("count", [20, 200])
def test_equal_cues_get_orders_of_their_own(count):
    memory = hg.train(bits("1010", "0101"), "hebb")
    assert len(np.unique(memory.recall_many([bits("1001")] * count), axis=0)) == 2


@pytest.mark.parametrize(
    ("patterns", "options", "cause"),
    [
        ([], {}, "no patterns"),
        (np.zeros((0, 4)), {}, "no patterns"),
        (None, {}, "must be numbers"),
        ([[1, np.nan]], {}, "NaN"),
        ([[0, 255]], {}, "255"),
        ([[1, 0], [1]], {}, "differ in size"),
        ([1, 0, 1], {}, "shape"),
        (PATTERNS, {"network": "hopfield"}, "no network hopfield.*projection"),
        (PATTERNS, {"coding": "ternary"}, "coding must be one of bipolar, binary"),
        (PATTERNS, {"diagonal": True}, "diagonal"),
        (PATTERNS, {"beta": 2}, "no option beta"),
        (PATTERNS, {"cut": 30}, "cut must be a number from 0 to 1"),
        (PATTERNS, {"cut": np.nan}, "cut"),
        (PATTERNS, {"thresholds": [1, 2]}, "Thresholds: 2, but neurons: 20"),
        (PATTERNS, {"network": "mpf", "epochs": 1.5}, "whole"),
        (PATTERNS, {"network": "hebb", "table": [1, 2]}, "four numbers"),
        (PATTERNS, {"partners": PATTERNS}, "partners"),
        (PATTERNS, {"network": "bam", "partners": PATTERNS[:2]}, "Partners: 2, but patterns: 3"),
        (PATTERNS, {"network": "bam", "partners": 3}, "partners must"),
        (PATTERNS, {"network": "bam", "partners": [[1], [1, 0], None]}, "one size"),
        (np.zeros((1, 5000)), {"cut": 0.1}, "at most 4096"),
    ],
)
def test_bad_training_input_names_its_cause(patterns, options, cause):
    with pytest.raises(hg.InputError, match=cause):
        hg.train(patterns, **options)


@pytest.mark.parametrize(
    ("cue", "options", "cause"),
    [
        (np.zeros(19), {}, "size 19.*size 5×4"),
        (np.zeros((5, 4)), {}, "size 4×5.*size 5×4"),
        (1, {}, "size 1"),
        (np.full((4, 5), np.nan), {}, "NaN"),
        (PATTERNS[0], {"update": "both"}, "update"),
        (PATTERNS[0], {"order": "backward"}, "order"),
        (PATTERNS[0], {"seed": -1}, "seed"),
        (PATTERNS[0], {"temperature": -1}, "temperature"),
    ],
)
def test_a_bad_cue_or_option_names_its_cause(cue, options, cause):
    memory = hg.train(PATTERNS)
    with pytest.raises(hg.InputError, match=cause):
        memory.recall(cue, **options)
    if np.ndim(cue):
        with pytest.raises(ValueError, match=cause):
            memory.recall_many([cue] * 40, **options)


def test_a_large_grid_recalls_without_its_matrix_and_refuses_what_would_take_too_long():
    patterns = random_pixels(2, 300, 300)
    memory = hg.train(patterns)
    assert memory.recall(hg.add_noise(patterns[1], 0.02)).verdict.index == 1
    assert memory.neuron_weights(7).shape == (300, 300)
    with pytest.raises(hg.InputError, match="at most 10000 neurons"):
        memory.weights  # noqa: B018
    with pytest.raises(hg.InputError, match="strongest"):
        memory.recall(patterns[0], order="strongest")
    with pytest.raises(hg.InputError, match="hot sweeps"):
        memory.recall(patterns[0], temperature=1, hot_sweeps=1000)


def test_a_setup_keeps_only_what_differs_and_carries_conventions_over():
    setup = Setup("hebb", {"ties": "on", "coding": "bipolar", "cut": 0.1, "update": "sync"})
    assert setup.training_options == {"ties": "on", "cut": 0.1}
    assert setup.recall_options == {"update": "sync"}
    assert setup.switched_to("dense") == Setup("dense", {"ties": "on", "update": "sync"})
    assert setup.switched_to("hamming") == Setup("hamming")
    assert setup.is_damaged
    assert not setup.with_options(cut=0).is_damaged
