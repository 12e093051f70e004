import csv
import io

import pytest

import hopfield_gui as hg
from hopfield_gui.cli.main import main
from hopfield_gui.experiments.presets import EXPERIMENTS
from hopfield_gui.formats.export import glyphs_csv
from hopfield_gui.formats.fonts import render_characters

LETTERS = hg.Glyphs(render_characters("ДЖЯ", (10, 10)).pixels, ["Д", "Ж", "=Я"])


@pytest.fixture
def letters(tmp_path):
    path = tmp_path / "letters.csv"
    path.write_bytes(glyphs_csv(LETTERS))
    return str(path)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_it_prints_what_python_gives(name, letters, capsys):
    assert main(["experiment", name, "--seed", "7", "--trials", "2", "--network", "hebb", letters]) == 0
    assert capsys.readouterr() == (hg.experiment(name, LETTERS, "hebb", 7, trials=2).csv(), "")


def test_with_no_file_it_stores_random_patterns_and_takes_network_options(capsys):
    assert main(["experiment", "temperature", "--count", "3", "--trials", "3", "--cooling", "0.5"]) == 0
    printed = capsys.readouterr().out
    assert printed == hg.experiment("temperature", count=3, trials=3, cooling=0.5).csv()
    assert printed != hg.experiment("temperature", count=3, trials=3).csv()


def test_levels_and_update_make_the_rows_and_labels_stay_text(letters, capsys):
    main(
        ["experiment", "noise", letters, "--levels", "10,35", "--update", "sync", "--network", "hebb", "bam"]
    )
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert {(row["network"], row["update"]) for row in rows} == {("hebb", "sync"), ("bam", "")}
    assert {row["noise"] for row in rows} == {"0.1", "0.35", ""}
    assert {row["glyph"] for row in rows} == {"", "Д", "Ж", "'=Я"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["noise", "missing.csv"], "missing.csv"),
        (["noise", "--levels", "ten"], "as numbers"),
        (["damage", "--network", "bam"], "BAM"),
        (["capacity", "--neurons", "0"], "from 4 to 10000"),
    ],
)
def test_bad_input_is_one_line(words, cause, capsys):
    assert main(["experiment", *words]) == 2
    out, error = capsys.readouterr()
    assert not out and cause in error and error.count("\n") == 1
