"""What a report leaves out, and the note on a curve that starts low."""

import pytest

import hopfield_gui as hg
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.report.condense import short_table, sole_reading, varied_trials

ALPHABET = builtin_glyphs("latin", (16, 16))


@pytest.fixture(scope="module")
def figures():
    result = hg.experiment("noise", ALPHABET, levels=[0, 0.02, 0.05, 0.9], trials=1, update="async")
    return {figure.title: figure for figure in result.figures()}


def test_what_repeats_is_said_once(figures):
    table, words = short_table(figures["Recall against noise"])
    assert table.texts() == [["Noise", "Projection"], ["0% … 5%", "100% (87–100)"], ["90%", "0% (0–13)"]]
    assert words == "Hebb: 0% (0–13) throughout."
    assert [title for title, figure in figures.items() if sole_reading(figure)] == ["By glyph: Hebb"]


def test_typical_trials_show_different_glyphs(figures):
    points = figures["Recall against noise"].points
    assert len({trial.pattern for trial in varied_trials(points[row, 0] for row in range(4))}) == 4


@pytest.mark.parametrize(("name", "options"), [("temperature", {"points": 2}), ("damage", {"levels": [0.5]})])
def test_only_unstable_glyphs_are_blamed_for_a_low_curve(name, options):
    recall = hg.experiment(name, ALPHABET, trials=4, noise=0.5, **options).figures()[0]
    assert recall.points[0, 0].value == recall.points[0, 1].value == 0
    assert recall.note.startswith("Hebb: some glyphs are not stable")
