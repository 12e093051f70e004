"""Test cues: what their names point to, and the table of their runs."""

from dataclasses import replace

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.analysis.cue_names import CueNames
from hopfield_gui.analysis.cue_set import CueMark, run_test_cues, score_text
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.task import NamedCue, task_of
from hopfield_gui.core.noise import Part, part_mask
from hopfield_gui.document.document import document_for
from hopfield_gui.document.project_file import PROJECT
from hopfield_gui.networks.setup import Setup

GLYPHS = hg.builtin_glyphs("opening")
A, C, K = GLYPHS.pixels[:3]
TASK = replace(
    task_of(GLYPHS),
    test_cues=(
        NamedCue("A_noisy", hg.add_noise(A, 0.2)),
        NamedCue("c2", C, part_mask((16, 16), Part.TOP)),
        NamedCue("V", K),
        NamedCue("", ~K),
    ),
)


@pytest.mark.parametrize(
    ("labels", "name", "label"),
    [
        ("H L Z", "L", "L"),
        ("H L Z", "L_noisy", "L"),
        ("H L Z", "noisy-H (2)", "H"),
        ("H L Z", "noisyH", "H"),
        ("H L Z", "z", "Z"),
        ("H L Z", "Hello", None),
        ("H L Z", "H or L", None),
        ("H L Z", "", None),
        ("A H", "a noisy H", "H"),
        ("a c e", "c2", "c"),
        ("c C", "C2", "C"),
        ("ab AB", "Ab", None),
        ("x1 x4 x", "x4 copy", "x4"),
        ("x1 x4", "x41", None),
        ("x1 x2", "2", None),
        ("1 2 3", "2_noisy", "2"),
        ("1 2 3", "noisy 3 (2)", "3"),
        ("1 2 3", "3_1", "3"),
        ("1 2 3", "chalmers-cue-2", None),
        ("1 2 3", "test1", None),
        ("cat big_cat", "big cat 2", "big_cat"),
        ("H_clean L_clean", "L_noisy", "L_clean"),
        ("Ж Ł ♠", "ж_шум", "Ж"),
        ("Ж Ł ♠", "♠2", "♠"),
    ],
)
def test_what_a_name_points_to(labels, name, label):
    assert CueNames(labels.split()).label_for(name) == label


def test_a_cue_is_right_only_if_it_ends_in_the_glyph_that_it_names():
    rows = run_test_cues(TASK)
    assert [row.mark for row in rows] == [CueMark.RIGHT, CueMark.RIGHT, CueMark.WRONG, CueMark.UNNAMED]
    assert (rows[2].headline, rows[3].title) == ("Recalled “K”, not “V”", "Cue 4")
    assert score_text(rows) == "2 of 3 right. 1 more cue has no expected answer."
    assert score_text(rows[3:]).startswith("0 of 1 ended in a stored glyph.")


@pytest.mark.parametrize("network", ["projection", "hamming", "bam", "continuous"])
def test_a_row_is_what_its_cue_gives_when_it_is_loaded(network):
    task = replace(TASK, setup=Setup(network), seed=7)
    for row in run_test_cues(task):
        run = hg.run_document(replace(task, cue=row.cue))
        assert np.array_equal(run.trace.state, row.state)
        assert (run.trace.verdict, describe(run).headline) == (row.verdict, row.headline)
        assert row.energy == (None if network == "hamming" else pytest.approx(run.trace.energies[-1]))
        assert row.cue_energy == (None if network == "hamming" else pytest.approx(run.trace.energies[0]))


def test_any_example_with_the_named_label_is_right():
    task = replace(task_of(hg.Glyphs([A, C, K], "XXY")), test_cues=(NamedCue("X1", C), NamedCue("X2", A)))
    assert score_text(run_test_cues(task)) == "2 of 2 right."


def test_the_score_says_when_all_cues_end_in_one_state():
    task = replace(TASK, test_cues=(NamedCue("A", A), NamedCue("C", hg.add_noise(A, 0.1))))
    assert score_text(run_test_cues(task)) == "1 of 2 right. All the cues end in one state."


def test_a_project_keeps_its_test_cues():
    document = document_for(TASK)
    assert PROJECT.decode(PROJECT.encode(document)) == document != replace(document, test_cues=())


def test_a_cue_or_a_mask_of_another_size_is_refused():
    with pytest.raises(hg.InputError, match="mask"):
        NamedCue("A", A, A[1:])
    with pytest.raises(hg.InputError, match="of size 16×15"):
        run_test_cues(replace(TASK, test_cues=(NamedCue("A", A[1:]),)))
