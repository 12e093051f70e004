"""Cues that only their pixels or a program's calls give away, and folders whose names mislead."""

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.document.loading import open_collection, select
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.formats.collection.copies import noisy_places
from hopfield_gui.formats.options import ReadOptions
from tests.formats.samples import LETTERS, NAMES, drawings, grey, image, same, table, write

LARGE = LETTERS.repeat(2, axis=1).repeat(2, axis=2)
SPECKLED = LARGE ^ (np.arange(140).reshape(14, 10) % 17 == 3)


def read(folder, files, *size, **options):
    write(folder, files)
    return select(open_collection([folder]), ReadOptions(*size, **options))


def pictures(form, glyphs, names=NAMES):
    return {form.format(name): image(grey(glyph)) for name, glyph in zip(names, glyphs, strict=True)}


def art(glyphs):
    return "\n".join(drawings(glyphs=glyphs))


def test_a_noisy_copy_with_a_plain_name_is_stored_with_an_offer_to_make_it_a_cue(tmp_path):
    glyphs = zip("abcd", [*LARGE, SPECKLED[0]], strict=True)
    files = {"a.py": "".join(f"{name} = {(glyph * 1).tolist()}\n" for name, glyph in glyphs)}
    loaded = read(tmp_path, files).loaded
    [doubt] = loaded.doubts
    assert len(loaded.glyphs) == 4 and doubt.text.endswith("may be cues: “d”.")
    settled = select(open_collection([tmp_path]), doubt.choices[0].options)
    same(settled.loaded.glyphs, LARGE)
    same(settled.cues[0].glyphs, SPECKLED[:1])
    assert not settled.loaded.doubts
    assert not read(tmp_path, files, store=("all",)).loaded.doubts


@pytest.mark.parametrize("shape", [(7, 7), (10, 10), (16, 16)])
def test_letters_that_differ_by_a_stroke_are_no_copies(shape):
    letters = builtin_glyphs("latin", shape)
    assert not noisy_places(letters.pixels)
    assert not noisy_places(letters.pixels[[letters.labels.index(name) for name in "EFOQPR"]])


def test_a_file_of_noisy_copies_is_the_cues_though_it_comes_first(tmp_path):
    selection = read(tmp_path, {"a.txt": art(SPECKLED), "b.txt": art(LARGE)})
    same(selection.loaded.glyphs, LARGE)
    same(selection.cues[0].glyphs, SPECKLED)


def test_of_random_patterns_the_fewer_are_the_originals(tmp_path):
    random = np.random.default_rng(0)
    stored = random.random((2, 100)) < 0.5
    cues = stored[[0, 0, 1, 1, 1]] ^ (random.random((5, 100)) < 0.08)
    selection = read(tmp_path, {"a.csv": table(cues * 1), "b.csv": table(stored * 1)}, 10, 10)
    same(selection.loaded.glyphs, stored.reshape(2, 10, 10))
    assert len(selection.cues[0].glyphs) == 5


@pytest.mark.parametrize(
    "files",
    [
        pictures("test{}.png", LARGE) | pictures("noise{}.png", SPECKLED),
        pictures("train/{}.png", LARGE)
        | pictures("test/{}.png", SPECKLED)
        | pictures("plot{}.png", ~LARGE[:2], "12"),
        pictures("sign_{}.png", LARGE, "123") | pictures("sign_{}.png", SPECKLED[:1], ["mystery"]),
    ],
    ids=["all named as cues", "illustrations", "broken series"],
)
def test_the_clean_images_of_a_folder_are_stored(tmp_path, files):
    selection = read(tmp_path, files)
    assert sorted(map(bytes, selection.loaded.glyphs.pixels)) == sorted(map(bytes, LARGE))
    assert selection.cues


def test_the_matrix_that_a_program_learns_is_stored_though_another_is_larger(load):
    text = "s = [1 1 -1; -1 1 1; 1 -1 -1; -1 -1 1]\nm = [1 -1 1; -1 1 1]\nw = net_learning(m)\nstep(w, s)"
    same(load(text, "a.m"), np.array([[[1, 0, 1]], [[0, 1, 1]]]) > 0)


@pytest.mark.parametrize("cue", [[1, 1, 0], [1, 1, 1]])
def test_a_vector_that_is_only_recalled_from_is_a_cue(tmp_path, cue):
    text = f"v1 = [1, 0, 1]\nv2 = [0, 1, 0]\nv3 = {cue}\nnet = Net(v1, v2)\nnet.recall(v1)\nnet.recall(v3)"
    selection = read(tmp_path, {"a.py": text})
    assert selection.loaded.glyphs.labels == ("v1", "v2")
    same(selection.cues[0].glyphs, np.array([[cue]]) > 0)


def test_runs_of_several_sizes_are_sets_but_one_odd_glyph_is_a_slip(load):
    text = art(LETTERS) + "\n\n" + art(LARGE)
    same(load(text, store=("part 1",)), LETTERS)
    same(load(text, store=("part 2",)), LARGE)
    with pytest.raises(hg.InputError):
        load(art(LETTERS) + "\n" + art(LETTERS[:1, :, :4]))


def test_memories_that_are_given_to_a_recall_stay_stored(load):
    text = "m = [[1, 0, 1, 1], [0, 1, 0, 1]]\nq = [1, 1, 0, 0]\nshow(q)\nrecall(m, q)"
    assert len(load(text, "a.py")) == 2


def test_a_noisy_file_is_pointed_out_though_it_comes_before_its_original(tmp_path):
    glyphs = [SPECKLED[2], *LARGE, *LARGE[:, ::-1, ::-1]]
    [doubt] = read(tmp_path, pictures("{}.png", glyphs, "ABCDEFG")).loaded.doubts
    assert doubt.text.endswith("may be cues: “A”.")


def test_a_capital_beside_a_series_of_variables_is_not_stored_in_silence(load, caplog):
    load("A1 = [1 -1 1 -1]; A2 = [-1 1 1 -1]; A3 = [-1 -1 1 1]; C = [-1 1 -1 -1];", "a.m")
    assert "cues: “C”" in caplog.text


def test_numbered_variables_stay_stored_beside_a_cue_that_is_named(load):
    glyphs = zip(("shape", "shape2", "shape3", "shapeNoisy"), [*LARGE, SPECKLED[0]], strict=True)
    same(load("".join(f"{name} = {(glyph * 1).tolist()}\n" for name, glyph in glyphs), "a.py"), LARGE)


def test_a_copy_with_half_of_it_random_is_pointed_out_but_no_letter_is():
    letters = builtin_glyphs("latin", (32, 32)).pixels
    spoilt = letters[0].copy()
    spoilt[:, 16:] = np.random.default_rng(0).random((32, 16)) < 0.5
    assert noisy_places(np.array([*letters, spoilt])) == [26]
    assert noisy_places(letters) == []


SERIES = "x1 = (1, -1, 1, -1, 1, 1), x2 = (1, 1, 1, -1, -1, -1).\n"


@pytest.mark.parametrize(
    "lead",
    [
        "Test with y = ",
        "Przetestuj sieć dla y = ",
        "Sprawdź wynik dla x = ",
        "Подайте зашумлённый вектор y = ",
        "Task 2. Feed the distorted pattern and report the result:\n\n",
    ],
)
def test_the_words_before_a_vector_outside_the_series_make_it_a_cue(tmp_path, lead):
    selection = read(tmp_path, {"a.txt": f"Store {SERIES}{lead}[1, 1, 1, -1, 1, 1]"})
    assert selection.loaded.glyphs.labels == ("x1", "x2")
    same(selection.cues[0].glyphs, [[[1, 1, 1, 0, 1, 1]]])


@pytest.mark.parametrize("lead", ["Add y = ", "Test the network with one more, x3 = "])
def test_other_words_or_a_name_of_the_series_do_not(tmp_path, lead):
    text = f"To test it, store {SERIES}{lead}[1, 1, 1, -1, 1, 1]"
    assert len(read(tmp_path, {"a.txt": text}).loaded.glyphs) == 3
