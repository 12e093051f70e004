import shlex

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.cli.main import main
from hopfield_gui.formats.export import glyphs_csv

GLYPHS = hg.Glyphs(np.random.default_rng(5).random((4, 6, 6)) < 0.5, "ABCD")


@pytest.mark.parametrize(
    ("words", "measure", "vary", "settings"),
    [
        (
            "--vary count=12,24 --vary diagonal=zero,keep --neurons 120 --ties on",
            "one_step_error",
            {"count": [12, 24], "diagonal": ["zero", "keep"]},
            {"neurons": 120, "ties": "on"},
        ),
        (
            "a.csv --vary 'noise=0 to 40% by 20' --network hebb bam --by-glyph --limit 0,9 --seed 3",
            "recalled",
            {"noise": [0, 0.2, 0.4]},
            {"patterns": GLYPHS, "network": ["hebb", "bam"], "by_glyph": True, "limit": 0.9, "seed": 3},
        ),
        (
            "--vary temperature=0.2,0.9 --vary patterns=a.csv,random --cooling 0.5 --no-fresh",
            "overlap,sweeps",
            {"temperature": [0.2, 0.9], "patterns": {"a.csv": GLYPHS, "": None}},
            {"cooling": 0.5, "fresh": False},
        ),
        ("--vary network=dense,hebb --beta 2", "stable", {"network": ["dense", "hebb"]}, {"beta": 2}),
    ],
)
def test_it_prints_what_python_gives(words, measure, vary, settings, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_bytes(glyphs_csv(GLYPHS))
    assert main(["sweep", measure, *shlex.split(words), "--trials", "3"]) == 0
    assert capsys.readouterr() == (hg.sweep(measure, vary, trials=3, **settings).csv(), "")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("magic --vary count=1", "no measure magic"),
        ("stable --vary count", "NAME=VALUES"),
        ("stable --vary count=ten", "as numbers"),
        ("stable --vary count=1 --vary count=2", "only once"),
        ("stable --vary patterns=missing.csv", "missing.csv"),
    ],
)
def test_bad_input_is_one_line(words, cause, capsys):
    assert main(["sweep", *words.split()]) == 2
    out, error = capsys.readouterr()
    assert not out and cause in error and error.count("\n") == 1
