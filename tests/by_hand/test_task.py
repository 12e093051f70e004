"""A worksheet as a recall task."""

import numpy as np
import pytest

from hopfield_gui.analysis.study import train_stored
from hopfield_gui.by_hand.examples import EXAMPLES
from hopfield_gui.by_hand.model import build_model
from hopfield_gui.by_hand.task import worksheet_task

SHEETS = {name: each.sheet for name, each in EXAMPLES.items() if each.sheet.network != "maxnet"}


@pytest.mark.parametrize("name", SHEETS)
def test_it_is_the_same_network(name):
    own, trained = build_model(SHEETS[name]).memory, train_stored(worksheet_task(SHEETS[name])).memory
    states = np.random.default_rng(0).random((20, own.size)) < 0.5
    assert np.array_equal(own.weights, trained.weights)
    assert np.array_equal(own.energy(states), trained.energy(states))
    assert np.array_equal(own.unstable(states), trained.unstable(states))
