"""What the page shows of a reading: boxes, the restored picture, replays, teaching and one's own glyphs."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.core.progress import Cancelled
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.ocr.result import Example
from hopfield_gui.ocr.text.rendering import render_text
from tests.ocr.text import pages

TEXT = "Memory mends 42 words.\nСеть помнит всё"
CLEAN = render_text(TEXT)
NOISY = hg.add_noise(CLEAN, 0.25)


@pytest.fixture(scope="module")
def reading():
    return hg.read_text(NOISY)


def test_characters_are_the_text_without_its_spaces(reading):
    assert "".join(c.label for c in reading.characters) == "".join(reading.text.split())
    assert all(reading.text.startswith(c.label, c.position) for c in reading.characters)


def test_the_restored_picture_is_near_the_undamaged_one(reading):
    assert pages.error_rate(reading.text, TEXT) <= 0.05
    assert np.array_equal(reading.picture, pages.grey_of(NOISY))
    assert np.mean((reading.restored < 128) != CLEAN) < 0.035


def test_boxes_hold_the_ink_of_the_straightened_picture():
    reading = hg.read_text(pages.turned(pages.grey_of(CLEAN), 5))
    boxed = np.zeros(reading.picture.shape, bool)
    for left, top, width, height in (character.box for character in reading.characters):
        boxed[top : top + height, left : left + width] = True
    assert boxed[reading.picture < 128].mean() > 0.95
    assert boxed.mean() < 0.3


@pytest.mark.parametrize("share", [0, 0.35])
def test_every_replay_ends_in_the_character_shown(share):
    characters = hg.read_text(hg.add_noise(CLEAN, share)).characters
    assert len(characters) > 25
    for character in characters:
        memory, glyphs, cue = character.replay()
        verdict = memory.recall(cue).verdict
        assert verdict.kind == "recalled"
        assert glyphs.labels[verdict.index] == character.label
        assert character.label not in [rival.label for rival in character.runners_up]
        assert [rival.label for rival in character.runners_up] == list(glyphs.labels[1:])
        assert not set(character.look_alikes) & set(glyphs.labels)
    assert np.median([len(character.stored) for character in characters]) >= 3


def test_doubt_grows_with_noise():
    doubts = [sum(c.doubtful for c in hg.read_text(hg.add_noise(CLEAN, p)).characters) for p in (0, 0.35)]
    assert doubts[0] <= 1 < doubts[1]


@pytest.mark.parametrize("label", ["x", "Ω", "7", "rn", "ж", "о"])
def test_a_saved_correction_is_read_next_time(reading, label):
    character = reading.characters[7]
    example = character.corrected(label)
    again = hg.read_text(NOISY, examples=[Example(example.pixels.tolist(), example.label)])
    assert again.characters[7].label == label
    memory, glyphs, cue = again.characters[7].replay()
    assert glyphs.labels[memory.recall(cue).verdict.index] == label


def test_corrections_win_through_heavy_noise_and_each_other():
    reading = hg.read_text(hg.add_noise(CLEAN, 0.37))
    taught = dict(zip(reading.characters[1::5], "жQо7aXяe", strict=False))
    again = reading.again([character.corrected(label) for character, label in taught.items()], lambda _: None)
    for character, label in taught.items():
        (same,) = (each for each in again.characters if np.array_equal(each.pixels, character.pixels))
        assert (same.label, same.doubtful) == (label, False)
        assert same.runners_up


def test_reading_again_gives_what_a_fresh_reading_would(reading):
    examples = [reading.characters[1].corrected("Σ")]
    corrected = reading.again(examples, lambda _: None)
    assert corrected.text == hg.read_text(NOISY, examples=examples).text != reading.text
    assert corrected.again([], lambda _: None).text == reading.text


def test_the_later_of_two_corrections_holds(reading):
    examples = [reading.characters[2].corrected(label) for label in "ab"]
    assert hg.read_text(NOISY, examples=examples).characters[2].label == "b"


def test_a_correction_carries_over_to_another_page():
    example = hg.read_text(render_text("a § in a word")).characters[1].corrected("Σ")
    assert hg.read_text(render_text("see § 4 and § 5"), examples=[example]).text == "see Σ 4 and Σ 5"


@pytest.mark.parametrize("share", [0, 0.2])
def test_own_glyphs_are_the_alphabet(share):
    glyphs = builtin_glyphs("latin")
    picture = hg.add_noise(render_text("Quick wizards jump", glyphs), share)
    assert hg.read_text(picture, alphabet=glyphs).text == "QUICK WIZARDS JUMP"


def test_own_glyphs_need_not_be_letters():
    glyphs = hg.Glyphs(np.random.default_rng(3).random((4, 6, 5)) < 0.5, "+o#а")
    assert hg.read_text(render_text("+o#а а#+ o+o", glyphs), alphabet=glyphs).text == "+o#а а#+ o+o"


def test_progress_climbs_to_the_end_and_can_cancel():
    shares = []
    hg.read_text(CLEAN, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)

    def cancel_halfway(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        hg.read_text(CLEAN, progress=cancel_halfway)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hg.read_text(np.zeros((4, 4, 3))), "shape"),
        (lambda: hg.read_text([[0, 1], [0]]), "differ in length"),
        (lambda: hg.read_text([[0.5, float("nan")]]), "0 to 255"),
        (lambda: hg.read_text(np.zeros((1, 30_001))), "limit"),
        (lambda: hg.read_text(np.tile(render_text("many " * 6), (1, 30))), "more than 500"),
        (lambda: hg.read_text(b"no image"), "not an image"),
        (lambda: hg.read_text(CLEAN, alphabet=hg.Glyphs(np.zeros((1, 4, 4)))), "empty"),
        (lambda: render_text("漢"), "漢"),
        (lambda: render_text("a" * 1001), "limit"),
        (lambda: render_text("a", "gothic"), "sans, serif"),
        (lambda: Example([[1]], " "), "Type the character"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(hg.InputError, match=cause):
        call()
