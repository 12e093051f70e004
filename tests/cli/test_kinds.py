import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.cli.main import main
from hopfield_gui.core.assets import asset_path
from hopfield_gui.formats.sound import wav_bytes

PHOTOS = [str(asset_path("photos")), "--kind", "colour", "--shape", "24x24"]
CLIPS = str(asset_path("clips"))


def test_patterns_sketches_each_kind(capsys):
    assert main(["patterns", *PHOTOS]) == main(["patterns", CLIPS]) == 0
    out = capsys.readouterr().out
    assert "Colour pictures: 8 of 24×24, each 6912 neurons" in out and "Clips of sound: 8 of 1 s" in out
    assert max(map(len, out.splitlines())) < 80


def test_half_of_each_photograph_is_restored_and_saved(capsys, tmp_path):
    assert main(["recall", *PHOTOS, "--hide", "left", "--save", str(tmp_path)]) == 0
    out = capsys.readouterr().out
    assert "projection: 8 of 8 recalled." in out and "?" * 12 in out and "noise 0%" in out
    stored = hg.builtin_glyphs("photos", (24, 24)).values[0]
    assert np.array_equal(hg.load_patterns(tmp_path / "01_1_cat_projection.png").values[0], stored)
    assert not hg.load_patterns(tmp_path / "01_1_cat_cue.png").values[0, :, :12].any()


def test_clips_get_hiss_and_a_cue_file_is_sound(capsys, tmp_path):
    assert main(["recall", CLIPS, "--network", "dense", "--save", str(tmp_path)]) == 0
    out = capsys.readouterr().out
    assert "Hiss: 100%" in out and "8 of 8 recalled" in out and "cannot clean a new one" in out
    cue = (tmp_path / "03_3_harp_cue.wav").rename(tmp_path / "3-harp.wav")
    assert main(["recall", CLIPS, "--network", "continuous", "--cue", str(cue)]) == 0
    assert "1 of 1 right" in capsys.readouterr().out


def test_a_long_clip_names_the_flag_that_trims_it(capsys, tmp_path):
    (path := tmp_path / "a.wav").write_bytes(wav_bytes(np.zeros(40_000)))
    assert main(["patterns", str(path)]) == 2 and "--trim" in capsys.readouterr().err
    assert main(["patterns", str(path), "--trim"]) == 0 and "Trimmed" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([*PHOTOS, "--hiss", "1"], "--hiss is not for colour pictures"),
        ([*PHOTOS, "--static", "2"], "static must be a number from 0 to 1"),
        ([*PHOTOS, "--cue", CLIPS], "cannot be read as colour pictures"),
        ([*PHOTOS, "--shape", "300x300"], "144×144 would fit"),
    ],
)
def test_bad_input(capsys, words, cause):
    assert main(["recall", *words]) == 2 and cause in capsys.readouterr().err
