import shutil

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.formats.builtin import BUILTIN_SETS, builtin_glyphs
from hopfield_gui.formats.fonts import bundled_font, render_characters
from hopfield_gui.formats.installed_fonts import installed_fonts


@pytest.mark.parametrize("key", BUILTIN_SETS)
def test_built_in_glyphs_all_differ(key):
    glyphs = builtin_glyphs(key)
    assert len(np.unique(glyphs.pixels, axis=0)) == len(glyphs) == len(BUILTIN_SETS[key].characters)


def test_characters_are_upright_and_each_comes_once():
    glyphs = render_characters("L T\nLZ\u0307\u200b", (12, 10))
    assert (glyphs.labels, glyphs.shape) == (("L", "T", "Ż"), (12, 10))
    ell, tee = glyphs.pixels[:2].sum(axis=2)
    assert ell[-1] > ell[0] and tee[0] > tee[-1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("A漢B字",), "lacks these characters: 漢 字$"),
        ((" \n",), "at least one"),
        (("A", (0, 5)), "1 or more"),
        (("A", (10**6, 10**6)), "limit"),
    ],
)
def test_what_cannot_be_drawn_is_reported(arguments, cause):
    with pytest.raises(hg.InputError, match=cause):
        render_characters(*arguments)


def test_installed_fonts_are_listed_and_broken_ones_left_out(tmp_path):
    (tmp_path / "family").mkdir()
    copy = shutil.copy(bundled_font(), tmp_path / "family" / "Шрифт.TTF")
    (tmp_path / "broken.ttf").write_text("not a font")
    (font,) = installed_fonts([tmp_path, tmp_path / "absent"])
    assert font.path == copy
    assert render_characters("Q", font=font.path, face=font.face) == render_characters("Q")
    with pytest.raises(hg.InputError, match=r"broken\.ttf: This is not a scalable font"):
        render_characters("Q", font=tmp_path / "broken.ttf")
