import numpy as np
import pytest
from PIL import Image
from scipy.io import savemat

import hopfield_gui as hg
from hopfield_gui.core.assets import asset_path
from hopfield_gui.core.kinds import COLOUR, GREY, INK
from hopfield_gui.formats.export import glyphs_csv, write_folder
from hopfield_gui.formats.load import read_sources, suggest_kind
from hopfield_gui.formats.options import AmbiguousFile, ReadOptions
from hopfield_gui.formats.sources import open_paths

PHOTOS = sorted(asset_path("photos").glob("*.jpg"))
GREYS = hg.builtin_glyphs("grey-photos", (12, 12))


def saved(path, array):
    Image.fromarray(np.asarray(array, np.uint8)).save(path)
    return path


def test_a_photograph_is_cropped_to_fill_and_is_ink_unless_asked(tmp_path):
    wide = np.zeros((100, 300, 3))
    wide[:50, 100:200], wide[50:, 100:200] = (255, 0, 34), (0, 170, 0)
    path = saved(tmp_path / "wide.png", wide)
    [value] = hg.load_patterns(path, kind="colour").values
    assert (
        value.shape == (64, 64, 3)
        and (value[:32] == (255, 0, 34)).all()
        and (value[32:] == (0, 170, 0)).all()
    )
    assert hg.load_patterns(path, 20, 10, kind="grey").values.shape == (1, 10, 20)
    assert hg.load_patterns(path, 30, kind="grey").shape == (10, 30)
    assert hg.load_patterns(path, 6, 2, kind="colour", cells=(3, 1)).values.any(axis=(1, 2, 3)).tolist() == [
        0,
        1,
        0,
    ]
    assert hg.load_patterns(path).kind is INK


def test_a_size_past_the_limit_is_refused_before_any_file_is_opened():
    with pytest.raises(hg.InputError, match="144×144 would fit"):
        hg.load_patterns("no such file", 256, 256, kind="colour")


def test_many_photographs_are_made_smaller_and_not_refused():
    loaded = read_sources(open_paths(PHOTOS[:1]) * 420, ReadOptions(kind="colour"))
    assert loaded.glyphs.shape == (62, 62) and loaded.notes == ("Scaled and cropped to fill 62×62.",)


def test_a_halftone_keeps_the_share_of_ink(tmp_path):
    ramp = np.tile(np.linspace(0, 255, 200), (200, 1))
    [dots] = hg.load_patterns(saved(tmp_path / "a.png", ramp), halftone=True).pixels
    assert np.allclose(dots.reshape(96, 4, 24).mean(axis=(0, 2)), [0.875, 0.625, 0.375, 0.125], atol=0.02)


def test_photographs_are_told_from_glyphs(tmp_path):
    assert [suggest_kind(open_paths([path])) for path in PHOTOS] == [COLOUR] * 5 + [GREY] + [COLOUR] * 2
    rng = np.random.default_rng(0)
    for ink in hg.builtin_glyphs("opening", (90, 80)).pixels:
        lit = np.where(np.pad(ink, 20), 0.2, 1) * np.linspace(140, 230, 120) + rng.normal(0, 4, (130, 120))
        images = (
            255 * hg.add_noise(ink, 0.2),
            lit[..., None] * (1, 0.95, 0.85),
            ink[..., None] * (200, 0, 0),
        )
        for image in images:
            assert suggest_kind(open_paths([saved(tmp_path / "a.png", image)])) is INK


@pytest.mark.parametrize("name", ["photos", "grey-photos"])
def test_exports_read_back(tmp_path, name):
    photos = hg.builtin_glyphs(name, (70, 90))
    write_folder(tmp_path, photos)
    assert hg.load_patterns(tmp_path) == photos
    (tmp_path / "a.csv").write_bytes(glyphs_csv(photos))
    assert hg.load_patterns(tmp_path / "a.csv", kind=photos.kind.name) == photos


@pytest.mark.parametrize("header", ["", "label," + ",".join(f"pixel{k}" for k in range(144))])
@pytest.mark.parametrize("scale", [1, 17, 255])
@pytest.mark.parametrize("delimiter", [",", ";", "\t", " "])
def test_a_table_like_mnist(tmp_path, header, scale, delimiter):
    rows = np.column_stack([np.arange(8)[::-1], GREYS.values.reshape(8, -1) / scale])
    rows[0, 1] = 255 / scale
    np.savetxt(
        tmp_path / "a.csv", rows, "%.4g", delimiter, header=header.replace(",", delimiter), comments=""
    )
    grey = hg.load_patterns(tmp_path / "a.csv", kind="grey")
    assert np.array_equal(grey.values[1:], GREYS.values[1:]) and grey.labels == tuple("76543210")
    ink = read_sources(open_paths([tmp_path / "a.csv"]), ReadOptions())
    assert np.array_equal(ink.glyphs.pixels, grey.values > 127) and "“grey”" in ink.notes[0]


def test_a_table_of_no_clear_size_asks(tmp_path):
    np.savetxt(tmp_path / "a.csv", GREYS.values[:, :10].reshape(8, -1), "%d", ",")
    with pytest.raises(AmbiguousFile) as question:
        hg.load_patterns(tmp_path / "a.csv", kind="grey")
    assert (12, 10) in [(c.options.width, c.options.height) for c in question.value.candidates]
    assert np.array_equal(
        hg.load_patterns(tmp_path / "a.csv", 12, 10, kind="grey").values, GREYS.values[:, :10]
    )


def test_arrays(tmp_path):
    colours = hg.builtin_glyphs("photos", (12, 12))
    np.savez(tmp_path / "a.npz", images=GREYS.values, labels=GREYS.labels)
    savemat(tmp_path / "a.mat", {"faces": np.moveaxis(GREYS.values, 0, -1) / 255})
    np.save(tmp_path / "first.npy", np.moveaxis(colours.values, -1, 1))
    np.save(tmp_path / "one.npy", colours.values[0])
    assert hg.load_patterns(tmp_path / "a.npz", kind="grey") == GREYS
    assert np.array_equal(hg.load_patterns(tmp_path / "a.mat", kind="grey").values, GREYS.values)
    assert np.array_equal(hg.load_patterns(tmp_path / "first.npy", kind="colour").values, colours.values)
    assert np.array_equal(hg.load_patterns(tmp_path / "one.npy", kind="colour").values, colours.values[:1])
    assert hg.load_patterns(tmp_path / "a.npz", 6, 6, kind="grey").shape == (6, 6)
    assert [suggest_kind(open_paths([tmp_path / name])) for name in ("a.npz", "one.npy")] == [GREY, COLOUR]


def test_a_cue_file_is_read_as_what_is_stored():
    stored = hg.builtin_glyphs("photos")
    cues = read_sources(open_paths(PHOTOS[2:3]), ReadOptions(), stored.shape, stored=stored.pixels)
    assert np.array_equal(cues.glyphs.pixels[0], stored.pixels[2]) and cues.known.shape == (1, 64, 64)
    with pytest.raises(hg.InputError, match="Read the file as “colour”"):
        read_sources(open_paths(PHOTOS[:1]), ReadOptions(kind="ink"), stored.shape, stored=stored.pixels)


def test_each_bundled_photograph_has_its_notice():
    notice = asset_path("photos", "NOTICE.txt").read_text("utf-8")
    assert len(PHOTOS) == 8 and all(path.name in notice for path in PHOTOS)
    assert [path.stem[2:] for path in PHOTOS] == list(GREYS.labels)
