"""Checking pixels, naming glyphs, and moving them to another grid."""

import numpy as np
import pytest

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, as_pixels, check_size
from hopfield_gui.core.resize import resize_pixels


@pytest.mark.parametrize("values", [[True, False], [1, 0], [1, -1], [1.0, -0.0], np.array([1, 0], np.uint8)])
def test_every_coding_gives_the_same_new_array(values):
    pixels = as_pixels(values)
    assert (pixels.dtype, pixels.tolist()) == (bool, [True, False])
    assert not np.shares_memory(pixels, as_pixels(pixels))


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ([1, 0, -1], "mix"),
        ([0.5], "0.5"),
        ([np.inf], "inf"),
        ([np.nan], "NaN"),
        (["1"], "numbers"),
        ([1j], "numbers"),
    ],
)
def test_other_values_are_refused_with_the_cause(values, cause):
    with pytest.raises(InputError, match=cause):
        as_pixels(values)


def test_glyphs_are_numbered_frozen_and_compared_by_value():
    glyphs = Glyphs(np.ones((2, 3, 4)))
    assert (len(glyphs), glyphs.shape, glyphs.labels) == (2, (3, 4), ("1", "2"))
    assert not glyphs.pixels.flags.writeable
    assert glyphs == Glyphs(glyphs.pixels, "12") != Glyphs(glyphs.pixels, "AB")
    with pytest.raises(InputError, match="Labels: 1, but glyphs: 2"):
        Glyphs(glyphs.pixels, "A")


@pytest.mark.parametrize(("count", "size"), [(1, 250_001), (10_001, 1), (81, 250_000)])
def test_sizes_past_a_limit_are_refused(count, size):
    check_size(min(count, 80), min(size, 250_000))
    with pytest.raises(InputError, match="past the limit"):
        check_size(count, size)


def test_enlarging_and_shrinking_back_keeps_a_glyph():
    pixels = np.random.default_rng(0).random((3, 5, 7)) < 0.5
    assert np.array_equal(resize_pixels(resize_pixels(pixels, (15, 14)), (5, 7)), pixels)


def test_shrinking_keeps_a_thin_line_and_a_blank():
    assert np.array_equal(resize_pixels(np.eye(64, dtype=bool), (8, 8)), np.eye(8))
    assert not resize_pixels(np.zeros((64, 64), bool), (8, 8)).any()
