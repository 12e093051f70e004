"""What must open, and what must be refused before memory is taken for it."""

import struct
import tracemalloc
import zipfile
import zlib

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.formats.export import glyphs_text
from hopfield_gui.formats.images.decoding import MAX_FILE_BYTES
from hopfield_gui.formats.sources import MAX_LINES
from tests.formats.samples import FLAT, LETTERS, cell_array, grey, image, mat, same, saved, table

HUGE = 10**5


def npy_header(shape):
    return saved(
        np.lib.format.write_array_header_1_0, {"descr": "<f8", "fortran_order": False, "shape": shape}
    )


def npz(**members):
    def write(output):
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(f"{name}.npy", content)

    return saved(write)


def enlarged_mat(value, shape, **options):
    return mat({"X": value}, **options).replace(struct.pack("<2i", *shape), struct.pack("<2i", HUGE, HUGE))


def huge_png():
    content, header = image(grey(LETTERS[0])), b"IHDR" + struct.pack(">2I5B", 30000, 30000, 8, 0, 0, 0, 0)
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


def mat_that_unpacks_hugely():
    small = mat({"X": cell_array(LETTERS)})
    packed = zlib.compress(struct.pack("<2I", 14, 2**31) + small[136:])
    return small[:128] + struct.pack("<2I", 15, len(packed)) + packed


DECLARED = {
    "a.npy": npy_header((HUGE, HUGE)),
    "a.npz": npz(x=npy_header((HUGE, HUGE))),
    "network.npz": npz(arr_0=npy_header((HUGE, HUGE)), arr_1=npy_header((HUGE, HUGE))),
    "many.npz": npz(**{f"a{index}": b"" for index in range(501)}),
    "a.mat": enlarged_mat(FLAT, (3, 35)),
    "version4.mat": enlarged_mat(FLAT * 1.0, (3, 35), format="4"),
    "cells.mat": enlarged_mat(cell_array(LETTERS), (1, 3)),
    "packed.mat": mat_that_unpacks_hugely(),
    "grid.dat": f"{HUGE} {HUGE} 1\n.*\n*.\n",
    "count.dat": f"2 2 {HUGE**3}\n.*\n*.\n",
    "a.png": huge_png(),
    "a.pgm": b"P5\n30000 30000\n255\n\0\0",
    "a.bmp": image(grey(LETTERS[0]), "BMP").replace(
        struct.pack("<2i", 5, 7), struct.pack("<2i", 15000, 15000)
    ),
}


@pytest.mark.parametrize("name", DECLARED)
def test_a_small_file_that_declares_a_huge_size_is_refused_unread(load, name):
    tracemalloc.start()
    try:
        with pytest.raises(hg.InputError, match="limit"):
            load(DECLARED[name], name)
        assert tracemalloc.get_traced_memory()[1] < 20 * 10**6
    finally:
        tracemalloc.stop()


def test_huge_weights_do_not_stop_a_saved_network_from_opening(load):
    columns = saved(np.save, np.ones((150 * 150, 2), np.int8))
    assert load(npz(arr_0=npy_header((150 * 150,) * 2), arr_1=columns), "net.npz").shape == (150, 150)


def test_files_past_the_limits(load, tmp_path):
    with (tmp_path / "sparse.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(hg.InputError, match="200 MB"):
        hg.load_patterns(tmp_path / "sparse.csv")
    with pytest.raises(hg.InputError, match="lines"):
        load("1\n" * (MAX_LINES + 1))
    with pytest.raises(hg.InputError, match="10001 glyphs"):
        load("1,0,0,1\n" * 10_001, "a-2x2.csv")
    with pytest.raises(hg.InputError, match="limit"):
        load(table(FLAT), "a.csv", 100_000, 100_000)
    assert len(load("1,0,0,1\n" * 10_000, "a-2x2.csv")) == 10_000


def test_a_pattern_of_200_by_300(load):
    pixels = np.random.default_rng(0).random((1, 30, 20)).repeat(10, axis=1).repeat(10, axis=2) < 0.3
    same(load(table(pixels.reshape(1, -1) * 1), "a-200x300.csv"), pixels)
    same(load(table(pixels[0] * 1), "a.csv"), pixels)
    same(load(image(grey(pixels[0])), "a.png"), pixels)


def test_2000_patterns_of_32_by_32(load):
    pixels = np.random.default_rng(0).random((2000, 32, 32)) < 0.3
    same(load(glyphs_text(hg.Glyphs(pixels))), pixels)
    same(load(table((pixels.reshape(2000, -1) * 1).tolist()), "a-32x32.csv"), pixels)
    same(load(saved(np.save, pixels), "a.npy"), pixels)


def test_a_photo_of_50_megapixels(load):
    framed = np.pad(LETTERS[0], 1)
    same(load(image(grey(framed, 900), "JPEG"), "photo.jpg", 7, 9), [framed])
