import numpy as np
import pytest

import hopfield_gui as hg
from assets.tools.handwriting_pen import scribble
from assets.tools.handwriting_shapes import DIGITS, LATIN
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.networks.verdict import Kind, Verdict
from hopfield_gui.ocr.handwriting.answer import fitted_cue
from hopfield_gui.ocr.handwriting.own_glyphs import glyph_examples
from tests.ocr.handwriting.scrawls import KINDS, scrawl


def drawn(shapes, seed):
    rng = np.random.default_rng(seed)
    return hg.Glyphs([scribble(ways[0], rng, smallest=11, shake=0.6) for ways in shapes.values()], shapes)


def reader(glyphs):
    recognizer = hg.Recognizer.of_mosaics([glyph_examples(glyphs)[0]])
    return lambda drawing: recognizer.recognize(drawing).label


def right(drawings, glyphs):
    read = reader(glyphs)
    return sum(read(ink) == label for ink, label in zip(drawings, glyphs.labels, strict=True))


@pytest.fixture(params=["bold", "drawn"])
def stored(request):
    return builtin_glyphs("latin") if request.param == "bold" else drawn(LATIN, seed=5)


def test_thin_letters_anywhere_are_recognised(stored):
    assert right(drawn(LATIN, seed=1).pixels, stored) >= 24


def test_the_glyphs_alone_recognise_most():
    numbered = hg.Glyphs(builtin_glyphs("latin").pixels, range(101, 127))
    assert glyph_examples(numbered)[1] == ()
    assert right(drawn(LATIN, seed=1).pixels, numbered) >= 21


def test_a_bare_stem_and_one_with_serifs_are_both_the_printed_i():
    read = reader(builtin_glyphs("latin"))
    assert {read(scribble(shape, np.random.default_rng(0), smallest=12)) for shape in LATIN["I"][:2]} == {"I"}


def test_handwriting_is_lent_only_to_a_glyph_that_looks_like_its_label():
    swapped = hg.Glyphs(builtin_glyphs("latin").pixels[[0, 4, 1]], ["E", "A", "B"])
    assert glyph_examples(swapped)[1] == ("B",)
    assert reader(swapped)(drawn(LATIN, seed=1).pixels[0]) == "E"


def test_examples_of_one_label_do_not_tie():
    printed = builtin_glyphs("digits")
    read = reader(hg.Glyphs([*printed.pixels, *printed.pixels], printed.labels * 2))
    assert read(drawn(DIGITS, seed=1).pixels[3]) == read(printed.pixels[3]) == "3"


def test_a_blank_glyph_is_no_example():
    assert (
        glyph_examples(hg.Glyphs([np.eye(9), np.zeros((9, 9))], ["line", "blank"]))[0].labels == ("line",) * 2
    )


@pytest.mark.parametrize("kind", KINDS)
def test_most_small_scrawls_are_not_recognised(stored, kind):
    rng, read = np.random.default_rng(0), reader(stored)
    assert sum(read(scrawl(kind, rng, 16)) is None for _ in range(60)) >= 48


def test_a_patch_shaded_with_a_fine_pen_is_not_a_bold_letter():
    patch = np.zeros((16, 16), bool)
    for column, (top, bottom) in enumerate([(5, 8), (6, 11), (7, 14), (5, 12), (3, 13), (5, 14), (7, 13)], 4):
        patch[top:bottom, column] = True
    assert reader(builtin_glyphs("latin"))(patch) is None


def test_most_thin_letters_survive_some_noise(stored):
    def noisy(hand):
        return [hg.add_noise(ink, 0.07, 26 * hand + k) for k, ink in enumerate(drawn(LATIN, hand).pixels)]

    assert np.mean([right(noisy(hand), stored) for hand in range(4)]) >= 20


@pytest.mark.parametrize(
    "verdict", [Verdict(Kind.SPURIOUS), Verdict(Kind.NEGATIVE, 0), Verdict(Kind.TIE, parts=(0, -1))]
)
def test_the_nearest_glyph_is_no_answer_unless_the_network_ends_in_it(stored, verdict):
    answer = fitted_cue(stored.pixels[0]).answer(glyph_examples(stored)[0], verdict)
    assert answer.label is None
    assert answer.runners_up[0].label == "A"
