"""The options for reading files: declared once, and checked from the declarations."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.core.parameters import defaults_of
from hopfield_gui.formats.options import READ_OPTIONS, ReadOptions


def test_the_fields_are_the_declared_options_with_their_defaults():
    assert ReadOptions().values == defaults_of(READ_OPTIONS)


def test_values_from_numpy_become_plain():
    options = ReadOptions(np.uint8(200), np.uint8(200), np.True_, threshold=0, cells=np.array([3, 2]))
    assert repr(options) == repr(ReadOptions(200, 200, True, threshold=0.0, cells=(3, 2)))
    assert ReadOptions.of(options.values) == options


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"width": 0}, "width must be a number from 1"),
        ({"height": 2.5}, "height must be a whole number"),
        ({"threshold": float("nan")}, "threshold must be a number from 0 to 1"),
        ({"cells": 3}, "cells must be two numbers: columns, rows"),
        ({"cells": (2, None)}, "rows must be a number"),
        ({"cells": (200, 200)}, "limit"),
        ({"patterns_in": "diagonals"}, "one of rows, columns"),
        ({"invert": "no"}, "one of True, False"),
    ],
)
def test_a_bad_value_is_refused_by_name(options, cause):
    with pytest.raises(hg.InputError, match=cause):
        ReadOptions(**options)
