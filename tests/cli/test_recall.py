"""`hopfield-cli recall`, through the real entry point and real files."""

import numpy as np
import pytest

from hopfield_gui.cli.main import main
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.parameters import Choice, Number
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.formats.export import glyphs_csv, pixels_text
from hopfield_gui.networks.catalogue import NETWORKS

LATIN = builtin_glyphs("latin")
DIGITS = builtin_glyphs("digits", (12, 10))


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, glyphs in {
        "latin": LATIN,
        "abc": Glyphs(LATIN.pixels[:3], "ABC"),
        "digits": Glyphs(DIGITS.pixels[:3], "012"),
        "b": Glyphs(LATIN.pixels[1:2]),
        "four": Glyphs([[[1, 0, 1, 0]], [[0, 1, 0, 1]]], "AB"),
        "between": Glyphs([[[1, 0, 0, 1]]]),
        "full": Glyphs(np.eye(3)[:, None]),
    }.items():
        (tmp_path / f"{name}.csv").write_bytes(glyphs_csv(glyphs))


@pytest.fixture
def recall(capsys):
    def run(command):
        assert main(["recall", *command.split()]) == 0
        captured = capsys.readouterr()
        assert not captured.err
        return captured.out

    return run


def drawn(output, column, height):
    """The first picture in that column of the output."""
    rows = [line.split() for line in output.splitlines() if line[:1] in ("#", ".")]
    return "".join(row[column] + "\n" for row in rows[:height])


def test_a_noisy_copy_of_each_glyph_is_drawn_beside_its_result(recall):
    output = recall("abc.csv")
    clean = pixels_text(LATIN.pixels[0])
    assert sum(a != b for a, b in zip(drawn(output, 0, 16), clean, strict=True)) == 51
    assert drawn(output, 1, 16) == clean
    assert "“B”, projection [recalled]: Recalled “B”." in output
    assert output.endswith("projection: 3 of 3 recalled.\n")


def test_the_seed_repeats_a_run(recall):
    assert recall("abc.csv --seed 4") == recall("abc.csv --seed 4 --noise 20%")
    assert drawn(recall("abc.csv --seed 4"), 0, 16) != drawn(recall("abc.csv"), 0, 16)


def test_a_cue_file_gets_noise_only_on_request(recall):
    assert "no neuron flipped" in recall("abc.csv --cue b.csv")
    assert "[negative]: The negative of “B”" in recall("abc.csv --cue b.csv --noise 1")


def test_the_conventions_of_the_four_neuron_example(recall):
    command = "four.csv --cue between.csv --network hebb --coding binary --ties on"
    assert "Recalled “B”" in recall(command + " --order sequential")
    assert recall(command + " --update sync").endswith("stored glyph. Other endings: 1 cycle.\n")


def test_networks_are_compared_on_the_same_cue_and_explained(recall):
    output = recall("latin.csv --noise 0.05 --network hebb dense --beta 0.5 --diagonal zero --explain")
    assert "Stable: 0 of 26" in output
    assert "“A” is not stable" in output
    assert "--network projection holds them all" in output
    assert drawn(output, 2, 16) == pixels_text(LATIN.pixels[0]) != drawn(output, 1, 16)
    assert "hebb: 0 of 26 recalled; 26 " in output
    assert output.endswith("dense: 26 of 26 recalled.\n")


def test_ending_in_another_glyph_is_not_counted_as_a_recall(recall):
    assert recall("four.csv --noise 1").endswith("0 of 2 recalled; 2 cross-association.\n")


def test_blank_weights_are_said_to_be_so(recall):
    assert "Try --network dense" in recall("full.csv --network projection")


def test_bam_recalls_partners_in_both_directions(recall):
    command = "abc.csv --network bam --partners digits.csv --noise 0.05"
    assert drawn(recall(command), 2, 12) == pixels_text(DIGITS.pixels[0])
    backward = recall(command + " --backward")
    assert "Recalled “0”" in backward
    assert backward.count("The other layer holds its partner, “") == 3
    assert pixels_text(LATIN.pixels[0]).startswith(drawn(backward, 2, 12))


def test_a_lost_partner_is_reported(recall, tmp_path):
    (tmp_path / "twins.csv").write_bytes(glyphs_csv(Glyphs(LATIN.pixels[[0, 0, 1]])))
    assert "does not hold its partner" in recall("twins.csv --network bam --partners digits.csv --noise 0")


def test_the_file_may_follow_the_network(recall):
    assert recall("--network hebb abc.csv") == recall("abc.csv --network hebb")


@pytest.mark.parametrize("name", NETWORKS)
def test_every_option_of_every_network_has_a_flag_that_takes_effect(recall, name):
    parameters = NETWORKS[name].parameters
    command = f"four.csv --network {name}" + " --temperature 0.25" * (
        "temperature" in NETWORKS[name].defaults
    )
    defaults = NETWORKS[name].defaults
    command += " --learning iterated" * ("learning" in defaults) + " --table 1,0,-1,1" * ("table" in defaults)
    plain = recall(command).splitlines()[0]
    for parameter in parameters:
        value = "1-2" if parameter.name == "cut_links" else "0.5,0,0,2"
        if isinstance(parameter, Choice):
            value = list(parameter.choices)[0 if parameter.name == "learning" else -1]
        elif isinstance(parameter, Number):
            value = 3 if isinstance(parameter.default, int) else 0.4
        assert recall(f"{command} --{parameter.name.replace('_', '-')} {value}").splitlines()[0] != plain


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "No file"),
        ("missing.csv", "missing.csv: "),
        ("abc.csv --cue digits.csv", "digits.csv: The cue is of size 10×12"),
        ("--cue b.csv abc.csv", "before --cue"),
        ("abc.csv --noise 20", "0.2 for 20%"),
        ("abc.csv --seed -1", "seed"),
        ("abc.csv --network hebb projecton", "no network projecton"),
        ("abc.csv --beta 2", "--beta is not an option of projection. It is for: dense, continuous."),
        ("abc.csv --cooling 0.5", "--cooling has no effect"),
        ("abc.csv --ties up", "keep, on, off"),
        ("abc.csv --backward", "--network bam"),
        ("latin.csv --network bam --partners digits.csv", "digits.csv: Partners: 3, but patterns: 26"),
    ],
)
def test_bad_input_exits_2_with_one_line(capsys, command, cause):
    assert main(["recall", *command.split()]) == 2
    output, error = capsys.readouterr()
    assert cause in error
    assert (output, error.count("\n")) == ("", 1)
