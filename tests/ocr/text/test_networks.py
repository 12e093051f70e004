"""The last step is a real network's, and each character's task repeats it."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.networks.hamming import recall_each
from hopfield_gui.networks.setup import Setup
from hopfield_gui.ocr.result import NO_GLYPH, Problem
from hopfield_gui.ocr.scan import count_errors

GLYPHS = builtin_glyphs("latin")
TEXT = "A MEMORY CAN RESTORE WHAT THE\nNOISE HAS HIDDEN"
NOISY = hg.add_noise(hg.render_text(TEXT, GLYPHS), 0.25, 1)


@pytest.fixture(scope="module")
def reading():
    return hg.read_text(NOISY, alphabet=GLYPHS, network="hebb", seed=5)


def test_many_hamming_networks_end_as_each_would_alone():
    random = np.random.default_rng(0)
    stored = [random.random((random.integers(1, 7), 12)) < 0.5 for _ in range(200)]
    cues = random.random((200, 12)) < 0.5
    alone = [
        hg.train(each, "hamming").recall(cue).verdict.index for each, cue in zip(stored, cues, strict=True)
    ]
    assert recall_each(stored, cues).tolist() == [-1 if index is None else index for index in alone]
    assert None in alone


def test_hebb_garbles_projection_mends_most_and_dense_all(reading):
    others = [reading.with_network(name) for name in ("projection", "dense")]
    hebb, projection, dense = (count_errors(each.text, TEXT).count for each in (reading, *others))
    assert hebb > 30 > 12 > projection > dense == 0
    assert [each.network for each in (reading, *others)] == ["hebb", "projection", "dense"]
    assert others[0].text == hg.read_text(NOISY, alphabet=GLYPHS, network="projection", seed=5).text


@pytest.mark.parametrize(
    "setup",
    [Setup("hebb"), Setup("projection"), Setup("projection", {"cut": 0.3}), Setup("dense"), Setup("hamming")],
)
def test_a_task_repeats_its_recall_and_no_false_state_is_a_letter(reading, setup):
    for character in reading.with_network(setup).characters:
        glyphs, cue, own_setup, seed = character.task()
        assert (glyphs, own_setup) == (GLYPHS, setup)
        trace = setup.recall(setup.train(glyphs.pixels, seed), cue, seed)
        inked = np.ix_(
            *(
                np.arange(at[0], at[-1] + 1)
                for at in (np.flatnonzero(trace.state.any(axis)) for axis in (1, 0))
            )
        )
        assert np.array_equal(trace.state[inked], character.restored)
        recalled = trace.verdict.kind == "recalled"
        assert character.label == (glyphs.labels[trace.verdict.index] if recalled else NO_GLYPH)
        assert character.recognised == recalled


def test_a_correction_joins_the_users_glyphs(reading):
    dense = reading.with_network("dense")
    corrected = dense.again([dense.characters[3].corrected("Ω")]).characters[3]
    assert (corrected.label, corrected.stored.labels) == ("Ω", (*GLYPHS.labels, "Ω"))


def test_the_built_in_alphabet_takes_no_other_network():
    with pytest.raises(hg.InputError, match="own glyphs"):
        hg.read_text(NOISY, network="hebb")


def test_a_region_is_read_alone():
    picture = hg.render_text("first line\nsecond line")
    assert hg.read_text(picture, region=(-5, 72, 900, 70)).text == "second line"
    assert hg.read_text(picture, region=(0, 0, 9, 9)).problem is Problem.NO_TEXT
    for region, cause in (((900, 0, 5, 5), "no part"), ((1, 2, 3), "four whole"), ((0, 0, -4, 9), "no part")):
        with pytest.raises(hg.InputError, match=cause):
            hg.read_text(picture, region=region)
