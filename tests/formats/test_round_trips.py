import csv
import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

import hopfield_gui as hg
from hopfield_gui.core.spreadsheet import csv_text
from hopfield_gui.formats.export import gif_bytes, glyphs_csv, glyphs_text, npy_bytes, write_folder
from tests.formats.samples import LETTERS, grey

LABELS = ["=1+1", "<b>", "../x", "CON", "a", "A", "A", "Ż", "0", "1", "-1", "", "'q", "'=q", 'x,"y"', "#.#"]
LABELS += [
    " a ",
    "a;=b",
    "a\tb",
    "two\nlines",
    "[1]",
    "@x",
    "r1c1",
    "label",
    "3x4",
    "😀",
    "NaN",
    "C:\\x" * 30,
]


def random_glyphs(seed):
    rng = np.random.default_rng(seed)
    count, height, width = rng.integers(1, rng.choice([3, 9, 20]), 3)
    pixels = rng.random((count, height, width)) < rng.choice([0, 0.5, 0.9, 1], (count, 1, 1))
    return hg.Glyphs(pixels, rng.choice(LABELS, count))


def test_csv_and_text_read_back_identically(load):
    for seed in range(250):
        glyphs = random_glyphs(seed)
        assert load(glyphs_csv(glyphs), "a-2x2.csv") == glyphs, seed
        assert load(glyphs_text(glyphs), "a-2x2.txt") == glyphs, seed


def test_png_folders_read_back_identically_and_stay_in_their_folder(tmp_path):
    for seed in range(40):
        glyphs, folder = random_glyphs(seed), tmp_path / str(seed)
        paths = write_folder(folder, glyphs)
        assert sorted(folder.iterdir()) == paths
        assert hg.load_patterns(folder) == glyphs, seed


def test_a_renamed_png_takes_its_name_and_old_images_are_not_mixed_in(tmp_path):
    write_folder(tmp_path, hg.Glyphs(LETTERS, "FPL"))[0].rename(tmp_path / "E.png")
    assert hg.load_patterns(tmp_path).labels == ("P", "L", "E")
    with pytest.raises(hg.InputError, match="other images"):
        write_folder(tmp_path, hg.Glyphs(LETTERS))


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_however_a_spreadsheet_splits(delimiter):
    text = csv_text([label, -1.5] for label in ["=1+1", "+A1", "-A1", "@x", " =1", "a;=b", "a\t=b"])
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@")) and cell != "-1.5"]


def test_npy_keeps_values_and_type():
    weights = np.random.default_rng(0).normal(size=(4, 4))
    np.testing.assert_array_equal(np.load(io.BytesIO(npy_bytes(weights))), weights, strict=True)


def test_a_gif_shows_every_frame_and_rests_at_both_ends():
    frames = [np.dstack([grey(glyph)] * 3) for glyph in LETTERS]
    animation = Image.open(io.BytesIO(gif_bytes(frames, 50, 900, "projection, seed 4 · Ż")))
    assert animation.info["comment"].decode() == "projection, seed 4 · Ż"
    shown = [
        (
            np.asarray(frame.convert("L").resize((5, 7), Image.Resampling.NEAREST)) < 128,
            frame.info["duration"],
        )
        for frame in ImageSequence.Iterator(animation)
    ]
    np.testing.assert_array_equal([pixels for pixels, _ in shown], LETTERS)
    assert [duration for _, duration in shown] == [900, 50, 900]
