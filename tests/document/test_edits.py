import numpy as np
import pytest

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.document import edits
from hopfield_gui.networks.setup import Setup


@pytest.fixture
def document():
    return edits.document_of(Glyphs(np.random.default_rng(0).random((3, 5, 7)) < 0.4, "abc"))


@pytest.mark.parametrize("stretch", [True, False])
@pytest.mark.parametrize("shape", [(10, 14), (15, 14), (10, 21)])
def test_a_larger_grid_and_back_loses_nothing(document, shape, stretch):
    larger = edits.resize_grid(document, shape, stretch=stretch)
    assert larger.glyphs().shape == shape
    assert edits.resize_grid(larger, (5, 7), stretch=stretch) == document


def test_shrinking_keeps_a_thin_line():
    line = edits.document_of(Glyphs([np.eye(64)]))
    assert np.array_equal(edits.resize_grid(line, (8, 8)).entries[0].pixels, np.eye(8))


def test_thresholds_of_single_neurons_do_not_follow_to_another_grid(document):
    tuned = edits.choose_network(document, Setup("hebb", {"thresholds": range(35), "ties": "on"}))
    assert edits.resize_grid(tuned, (6, 6)).setup == Setup("hebb", {"ties": "on"})


def test_a_grid_past_the_limit_is_refused(document):
    with pytest.raises(InputError, match="past the limit"):
        edits.resize_grid(document, (100_000, 100_000))


def test_a_new_label_is_not_taken(document):
    assert edits.unused_label(edits.change_entries(document, [0], label="4")) == "5"
