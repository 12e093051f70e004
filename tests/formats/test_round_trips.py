import contextlib

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.formats.export import glyphs_csv, glyphs_text, write_png_folder

LABELS = ["=1+1", "../x", "CON", "a", "A", "A", "Ż", "0", "", "'q", 'x,"y"', "#.#"]


def random_glyphs(seed):
    rng = np.random.default_rng(seed)
    count, height, width = rng.integers(1, 9, 3)
    pixels = rng.random((count, height, width)) < rng.choice([0, 0.5, 0.9, 1], (count, 1, 1))
    return hg.Glyphs(pixels, rng.choice(LABELS, count))


@pytest.mark.parametrize("seed", range(30))
def test_exports_read_back_identically(tmp_path, seed):
    glyphs = random_glyphs(seed)
    (tmp_path / "g.csv").write_bytes(glyphs_csv(glyphs))
    (tmp_path / "g.txt").write_bytes(glyphs_text(glyphs).encode())
    write_png_folder(tmp_path / "png", glyphs)
    for name in ("g.csv", "png", "g.txt"):
        assert hg.load_patterns(tmp_path / name) == glyphs, name


def test_damaged_text_ends_in_patterns_or_input_error(tmp_path):
    rng = np.random.default_rng(0)
    for seed in range(400):
        glyphs = random_glyphs(seed)
        content = bytearray(glyphs_csv(glyphs) if seed % 2 else glyphs_text(glyphs).encode())
        for place in rng.integers(len(content), size=3):
            content[place] = rng.choice(list(b'01,;\n "#.-x'))
        (tmp_path / "f.txt").write_bytes(content)
        with contextlib.suppress(hg.InputError):
            assert len(hg.load_patterns(tmp_path / "f.txt")) > 0
