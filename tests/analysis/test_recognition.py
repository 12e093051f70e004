"""Restore runs what it shows, and Recognise has a memory that no drawing changes."""

from dataclasses import replace

import numpy as np
import pytest

import hopfield_gui as hg
from assets.tools.handwriting_pen import scribble
from assets.tools.handwriting_shapes import ALPHABETS
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.diagnosis import diagnose_with_recognise
from hopfield_gui.analysis.recognition import recognise_cue, run_recognition
from hopfield_gui.analysis.recognition_task import Mode, RecognitionTask
from hopfield_gui.analysis.remedies import Change
from hopfield_gui.analysis.task import Cue, task_of
from hopfield_gui.networks.setup import Setup

LATIN = hg.builtin_glyphs("latin")
ABC = task_of(hg.Glyphs(LATIN.pixels[:3], "ABC"))
OWN = RecognitionTask(uses_own=True)


def written(character):
    shapes = next(each[character] for each in ALPHABETS.values() if character in each)
    return scribble(shapes[0], np.random.default_rng(3), smallest=13, shake=0.6)


def read(character, recognition=None, task=ABC):
    recognition = (recognition or RecognitionTask()).with_drawing(written(character))
    return run_recognition(replace(task, recognition=recognition))


@pytest.mark.parametrize("labels", ["ABC", "AAC"])
def test_restore_runs_the_chosen_network_on_the_very_pixels(labels):
    task = replace(task_of(hg.Glyphs(LATIN.pixels[:3], labels)), setup=Setup("hebb"), cue=Cue(written("B")))
    run, direct = (
        hg.run_document(task),
        hg.train(LATIN.pixels[:3], "hebb").recall(written("B"), seed=task.seed),
    )
    assert run.setup.name == "hebb"
    assert np.array_equal(run.trace.cue, written("B"))
    assert np.array_equal(run.trace.state, direct.state)


def test_a_blank_cue_is_run_but_is_no_success():
    summary = describe(hg.run_document(replace(ABC, setup=Setup("hamming"))))
    assert summary.headline.startswith("Recalled")
    assert "blank" in summary.detail
    assert not summary.success


def test_the_built_in_memory_is_that_of_the_recognizer():
    assert read("R").memory.patterns == hg.Recognizer.builtin("latin").patterns


def test_own_glyphs_read_drawings_from_one_and_the_same_memory():
    runs = [read(character, OWN) for character in "ABC"]
    assert [run.found.label for run in runs] == ["A", "B", "C"]
    assert runs[0].memory.patterns == runs[1].memory.patterns == runs[2].memory.patterns
    assert runs[0].memory.lent == ("A", "B", "C")


def test_an_earlier_memory_is_used_only_while_it_serves():
    memory = read("A", OWN).memory
    task = replace(ABC, recognition=OWN)
    assert run_recognition(task, memory).memory is memory
    assert "C" not in run_recognition(replace(task, entries=task.entries[:2]), memory).memory.patterns.labels


@pytest.mark.parametrize(
    ("character", "alphabet"), [("3", "digits"), ("Ж", "cyrillic"), ("Ś", "polish"), ("d", "small")]
)
def test_a_missing_character_is_named_and_its_set_mends_the_answer(character, alphabet):
    run = read(character)
    assert (run.missing, run.sure_label) == ((character, alphabet), None)
    assert read(character, RecognitionTask().with_set(alphabet)).sure_label == character


@pytest.mark.parametrize("character", "OAHPCX")
def test_a_twin_in_another_set_is_not_missing(character):
    assert read(character).missing is None


def test_a_glyph_under_a_name_of_its_own_is_not_missing():
    run = read("O", OWN, task_of(hg.Glyphs(LATIN.pixels[[14, 23]], ["ring", "cross"])))
    assert (run.found.label, run.missing) == ("ring", None)


def test_an_empty_memory_has_no_answer_but_names_the_character():
    run = read("K", OWN, replace(ABC, entries=()))
    assert (run.found, run.missing) == (None, ("K", "latin"))


@pytest.mark.parametrize(("character", "sets"), [("B", ()), ("R", ("latin",))])
def test_the_cue_is_taken_to_the_pad_with_the_set_that_it_needs(character, sets):
    task, label = recognise_cue(replace(ABC, cue=Cue(written(character))))
    assert (task.mode, task.recognition.examples.sets, label) == (Mode.RECOGNISE, sets, character)
    assert run_recognition(task).sure_label == character
    assert task.entries == ABC.entries


def test_static_is_not_taken_to_the_pad():
    assert recognise_cue(replace(ABC, cue=Cue(LATIN.pixels[0], noise=0.5))) is None


def test_a_moved_and_shrunk_glyph_is_offered_recognise_after_the_other_remedies():
    shifted = replace(
        ABC, cue=Cue(np.roll(np.pad(LATIN.pixels[0][::2, ::2], 4), 4, axis=1), origin=LATIN.pixels[0])
    )
    remedies = diagnose_with_recognise(shifted, hg.run_document(shifted)).remedies
    assert (remedies[-1].change, run_recognition(remedies[-1].task).sure_label) == (Change.RECOGNISE, "A")


def test_a_restored_cue_is_offered_nothing():
    for origin in (LATIN.pixels[1], None):
        task = replace(ABC, cue=Cue(LATIN.pixels[1], noise=0.1, origin=origin))
        assert diagnose_with_recognise(task, hg.run_document(task)) is None
