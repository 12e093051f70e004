import csv

import pytest

from hopfield_gui.cli.main import main


def test_it_works_the_four_neuron_example_by_default(capsys):
    assert main(["by-hand"]) == 0
    output = capsys.readouterr().out
    assert "X·Xᵀ" in output and "It settles in 0101" in output


def test_steps_as_csv(capsys):
    assert main(["by-hand", "A=1010", "B=-+-+", "--cue=1,-1,-1,1", "--show", "steps", "--csv"]) == 0
    rows = list(csv.DictReader(capsys.readouterr().out.splitlines()))
    assert [float(row["Sum"]) for row in rows] == [-2, 2, -4, 2, -4, 2, -4, 2]


def test_every_state_of_a_typed_matrix(capsys):
    assert main(["by-hand", "--weights", "0 1; -1 0", "--coding", "bipolar", "--show", "states"]) == 0
    assert "0 fixed points. 1 cycle." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["1012"], "vectors: Vector A: “2”"),
        (["--cue", "10"], "cue: The cue's length is 2"),
        (["--ties", "x"], "ties must be"),
    ],
)
def test_bad_input_is_one_line(capsys, words, cause):
    assert main(["by-hand", *words]) == 2
    output, error = capsys.readouterr()
    assert not output and cause in error and error.count("\n") == 1
