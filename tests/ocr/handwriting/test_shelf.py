import numpy as np
import pytest

import hopfield_gui as hg
from assets.tools.handwriting_pen import scribble
from assets.tools.handwriting_shapes import DIGITS, LATIN
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.networks.verdict import Kind, Verdict
from hopfield_gui.ocr.handwriting.shelf import fit_to_shelf
from hopfield_gui.ocr.handwriting.triage import is_freehand
from tests.ocr.handwriting import damage
from tests.ocr.handwriting.scrawls import KINDS, scrawl


def drawn(shapes, seed):
    rng = np.random.default_rng(seed)
    return hg.Glyphs([scribble(ways[0], rng, smallest=11) for ways in shapes.values()], shapes)


def read(drawing, glyphs, network="dense", **options):
    fitted = fit_to_shelf(drawing, glyphs, **options)
    return fitted.answer(hg.train(fitted.patterns.pixels, network=network).recall(fitted.cue.pixels).verdict)


@pytest.fixture(params=["bold", "drawn"])
def shelf(request):
    return builtin_glyphs("latin") if request.param == "bold" else drawn(LATIN, seed=5)


@pytest.mark.parametrize("network", ["dense", "hamming", "projection"])
def test_thin_letters_anywhere_are_recognised(shelf, network):
    letters = drawn(LATIN, seed=1)
    assert all(is_freehand(letter, shelf) for letter in letters.pixels)
    assert sum(read(letter, shelf, network).index == k for k, letter in enumerate(letters.pixels)) >= 24


def test_the_glyphs_alone_recognise_most():
    letters, shelf = drawn(LATIN, seed=1), builtin_glyphs("latin")
    assert sum(read(ink, shelf, handwritten=False).index == k for k, ink in enumerate(letters.pixels)) >= 21


def test_a_bare_stem_and_one_with_serifs_are_both_the_printed_i():
    for shape in LATIN["I"][:2]:
        assert (
            read(scribble(shape, np.random.default_rng(0), smallest=12), builtin_glyphs("latin")).label == "I"
        )


def test_a_label_does_not_outweigh_the_glyph():
    swapped = hg.Glyphs(builtin_glyphs("latin").pixels[[0, 4]], ["E", "A"])
    assert read(drawn(LATIN, seed=1).pixels[0], swapped).index == 0


def test_examples_of_one_label_do_not_tie():
    printed = builtin_glyphs("digits")
    shelf = hg.Glyphs([*printed.pixels, *printed.pixels], printed.labels * 2)
    for drawing in (drawn(DIGITS, seed=1).pixels[3], printed.pixels[3]):
        assert read(drawing, shelf, "hamming").label == "3"


def test_a_scrawl_is_freehand_and_not_recognised(shelf):
    spiral = scrawl("spiral", np.random.default_rng(0), 16)
    assert is_freehand(spiral, shelf)
    assert read(spiral, shelf).label is None


@pytest.mark.parametrize("kind", KINDS)
def test_most_small_scrawls_are_not_recognised(shelf, kind):
    rng = np.random.default_rng(0)
    assert sum(read(scrawl(kind, rng, 16), shelf).label is None for _ in range(60)) >= 48


def test_a_patch_shaded_with_a_fine_pen_is_not_a_bold_letter():
    patch = np.zeros((16, 16), bool)
    for column, (top, bottom) in enumerate([(5, 8), (6, 11), (7, 14), (5, 12), (3, 13), (5, 14), (7, 13)], 4):
        patch[top:bottom, column] = True
    assert read(patch, builtin_glyphs("latin")).label is None


def test_most_thin_letters_survive_some_noise(shelf):
    noisy = [hg.add_noise(letter, 0.07, seed) for seed, letter in enumerate(drawn(LATIN, seed=1).pixels)]
    assert sum(read(letter, shelf).index == k for k, letter in enumerate(noisy)) >= 20


@pytest.mark.parametrize(
    "verdict", [Verdict(Kind.SPURIOUS), Verdict(Kind.NEGATIVE, 0), Verdict(Kind.TIE, parts=(0, 1))]
)
def test_the_nearest_glyph_is_no_answer_unless_the_network_ends_in_it(shelf, verdict):
    answer = fit_to_shelf(shelf.pixels[0], shelf).answer(verdict)
    assert answer.label is None
    assert answer.runners_up[0].label == "A"


def test_noise_alone_is_never_freehand(shelf):
    for percent in range(101):
        assert not is_freehand(hg.add_noise(shelf.pixels[percent % 26], percent / 100, percent), shelf)


@pytest.mark.parametrize("kind", ["negated", "hidden", "erased", "edited"])
def test_other_damage_is_not_freehand(shelf, kind):
    rng = np.random.default_rng(0)
    assert not any(is_freehand(damage.damaged(glyph, kind, rng), shelf) for glyph in shelf.pixels)


def test_nothing_is_fitted_on_a_blank_or_a_tiny_grid(shelf):
    assert not is_freehand(np.zeros(shelf.shape), shelf)
    assert not is_freehand(np.eye(5), hg.Glyphs(np.ones((1, 5, 5))))


def test_bad_input_is_refused(shelf):
    with pytest.raises(hg.InputError, match="9×9"):
        is_freehand(np.eye(9), shelf)
    with pytest.raises(hg.InputError, match="no stored glyphs"):
        fit_to_shelf(np.eye(16), hg.Glyphs(np.zeros((0, 16, 16))))
