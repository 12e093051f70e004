import numpy as np
import pytest

from hopfield_gui.by_hand.notation import (
    read_cue,
    read_matrix,
    read_scores,
    read_thresholds,
    read_vectors,
)
from hopfield_gui.core.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        "1010\n0101",
        "\ufeff1 0 1 0\r\n\r\n0\t1\t0\t1\r\n",
        "1,-1,1,-1\n-1, +1, -1, +1",
        "+-+-\n− + − +",
        "A = 1010, B = 0101",
        "A: (1, 0, 1, 0)ᵀ\nB = [0 1 0 1]^T  # the second",
        "A 1010\nB 0101",
        "1010, 0101",
        "1;0;1;0\n0;1;0;1",
        "1;-1;1;-1\n-1;1;-1;1",
        "[1 0 1 0; 0 1 0 1]",
        "[[1, 0, 1, 0], [0, 1, 0, 1]]",
        "[[ 1. -1.  1. -1.]\n [-1.  1. -1.  1.]]",
        "1. 0. 1. 0.\n0.0 1.0 0.0 1.0",
        "1. 1010\n2) 0101",
        "1-11-1\n–1\u00a01 –1 1",
        "Буква А = 1010\nx₂ = 01 01",
    ],
)
def test_vectors_as_people_type_them(text):
    assert [vector.bits.tolist() for vector in read_vectors(text)] == [[1, 0, 1, 0], [0, 1, 0, 1]]


def test_unnamed_vectors_take_the_free_letters():
    assert [vector.name for vector in read_vectors("10\nA = 01\n11")] == ["B", "A", "C"]


@pytest.mark.parametrize("text", ["+-+- -> ++", "1010<->11", "A = (1,0,1,0) ↔ (1,1)", "+-+-->++"])
def test_pairs(text):
    [vector] = read_vectors(text)
    assert (vector.bits.tolist(), vector.partner.tolist()) == ([1, 0, 1, 0], [1, 1])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "Type a vector"),
        ("1010\n010", "A has 4, but B has 3"),
        ("1010\n" + "0" * 30 + "2", "Vector B: “2”"),
        ("1 0.1 1", "“0.1”"),
        ("1 0 -1", "Both 0 and -1"),
        ("1 - 1", "“-”"),
        ("A =", "no values"),
        ("A = 10\nA = 01", "named A"),
        ("1" * 65, "at most 64 neurons"),
        ("10\n" * 65, "at most 64 vectors"),
        ("1" * 200_000, "characters"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_vectors_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_vectors(text)


@pytest.mark.parametrize(
    "text",
    [
        "0 0.5\n-2 0",
        "0,.5\n-2,0",
        "0\t0,5\r\n−2\t0\r\n",
        "0;0,5\n-2;0",
        "W = [0 1/2; -2 0];",
        "0,5e-1;-2,0",
        "[[0, 0.5],\n [-2, 0]]",
        "0 0,5; -2 0",
    ],
)
def test_matrices_as_people_type_them(text):
    assert read_matrix(text).tolist() == [[0, 0.5], [-2, 0]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Type a row"),
        ("0 1 2\n1 0\n2 1 0", "row 2: 2"),
        ("0 nan\n1 0", "“nan” is not"),
        ("0 1/0\n1 0", "“1/0” is not"),
        ("0 1e999\n1 0", "too large"),
    ],
)
def test_bad_matrices_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_matrix(text)


def test_thresholds_and_scores():
    assert read_thresholds("", 3).tolist() == [0, 0, 0]
    assert read_thresholds("0,5", 3).tolist() == [0.5] * 3
    assert read_thresholds("θ = 1,2,3", 3).tolist() == [1, 2, 3]
    assert read_thresholds("1. 2 -0,5", 3).tolist() == [1, 2, -0.5]
    assert read_scores("0,2 0,4").tolist() == read_scores("(.2,.4)").tolist() == [0.2, 0.4]
    with pytest.raises(InputError, match="one number or two"):
        read_thresholds("0,5", 2)
    with pytest.raises(InputError, match="Here are 2"):
        read_thresholds("1 2", 3)


def test_a_cue_may_be_a_name_or_nothing():
    patterns = np.array([[True, False], [False, True]])
    assert [read_cue(text, "AB", patterns).tolist() for text in ("B", "", "++")] == [[0, 1], [1, 0], [1, 1]]
