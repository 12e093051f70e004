import struct

import numpy as np
import pytest
from scipy.io import wavfile

import hopfield_gui as hg
from hopfield_gui.formats.export import glyphs_csv, write_folder
from hopfield_gui.formats.load import read_sources, suggest_kind
from hopfield_gui.formats.options import ReadOptions
from hopfield_gui.formats.photos_and_clips import TooLong
from hopfield_gui.formats.sound import wav_bytes
from hopfield_gui.formats.sources import open_pasted


def tone(rate, seconds=0.25, pitch=440):
    return 0.5 * np.sin(2 * np.pi * pitch * np.arange(round(rate * seconds)) / rate)


@pytest.mark.parametrize("rate", [4000, 8000, 11025, 44100, 96000])
@pytest.mark.parametrize(("dtype", "channels"), [("u1", 1), ("i2", 2), ("i4", 6), ("f4", 1), ("f8", 2)])
def test_any_usual_wav_becomes_mono_at_8_khz(tmp_path, rate, dtype, channels):
    scale, zero = {"u1": (128, 128), "i2": (2**15, 0), "i4": (2**31, 0)}.get(dtype, (1, 0))
    wavfile.write(
        tmp_path / "a.wav", rate, np.tile(tone(rate)[:, None] * scale + zero, channels).astype(dtype)
    )
    clips = hg.load_patterns(tmp_path / "a.wav", kind="sound")
    assert clips.labels == ("a",) and clips.values.shape == (1, 2000)
    assert np.abs(clips.values[0] - tone(8000))[50:-50].max() < 0.03


def test_24_bits():
    data = np.rint(tone(8000) * 2**23).astype("<i4").view(np.uint8).reshape(-1, 4)[:, :3].tobytes()
    header = (b"RIFF", 36 + len(data), b"WAVEfmt ", 16, 1, 1, 8000, 24000, 3, 24, b"data", len(data))
    sources = open_pasted(struct.pack("<4sI8sIHHIIHH4sI", *header) + data)
    assert suggest_kind(sources).name == "sound"
    assert np.allclose(read_sources(sources, ReadOptions()).glyphs.values[0], tone(8000), atol=0.012)


def test_a_pitch_too_high_to_keep_does_not_fold_down(tmp_path):
    wavfile.write(tmp_path / "a.wav", 44100, tone(44100, pitch=7000))
    assert np.abs(hg.load_patterns(tmp_path / "a.wav").values[0, 50:-50]).max() < 0.005


def test_short_clips_are_padded_and_a_long_one_offers_to_be_trimmed(tmp_path):
    for name, seconds in (("a", 0.1), ("b", 0.3)):
        (tmp_path / f"{name}.wav").write_bytes(wav_bytes(tone(8000, seconds)))
    clips = hg.load_patterns(tmp_path, 64, 64, kind="sound")
    assert clips.values.shape == (2, 2400) and clips.values[0, 799] and not clips.values[0, 800:].any()
    (tmp_path / "c.wav").write_bytes(wav_bytes(tone(8000, 10)))
    with pytest.raises(TooLong, match=r"c\.wav: The clip lasts 10 s, but only 3\.91 s") as refusal:
        hg.load_patterns(tmp_path)
    assert [choice.options for choice in refusal.value.candidates] == [ReadOptions(trim=True)]
    assert hg.load_patterns(tmp_path, trim=True).values.shape == (3, 31_250)
    assert hg.load_patterns(tmp_path, 1000, 1, trim=True).values.shape == (3, 1000)
    with pytest.raises(hg.InputError, match=r"3\.91 s would fit"):
        hg.load_patterns(tmp_path, 40_000, 1, kind="sound")


def test_exported_clips_read_back(tmp_path):
    clips = hg.builtin_glyphs("clips")
    assert write_folder(tmp_path, clips)[0].name == "01_bell.wav"
    assert np.array_equal(hg.load_patterns(tmp_path).pixels, clips.pixels)
    (tmp_path / "clips.csv").write_bytes(glyphs_csv(clips))
    assert hg.load_patterns(tmp_path / "clips.csv") == clips


def test_sound_is_never_a_picture_nor_a_picture_sound(tmp_path):
    sound = write_folder(tmp_path / "a", hg.builtin_glyphs("clips"))[0]
    for kind in ("ink", "grey", "colour"):
        with pytest.raises(hg.InputError, match="Open it as “sound”"):
            hg.load_patterns(sound, kind=kind)
    with pytest.raises(hg.InputError, match="This is not sound"):
        hg.load_patterns(write_folder(tmp_path / "b", hg.builtin_glyphs("digits"))[0], kind="sound")


def test_a_damaged_wav_is_read_or_refused_and_never_crashes():
    rng, whole, read = np.random.default_rng(0), wav_bytes(tone(8000, 0.02)), 0
    for turn in range(600):
        content = bytearray(whole[: rng.integers(12, len(whole))] if turn % 4 == 0 else whole)
        for place in rng.integers(min(len(content), 48), size=turn % 3):
            content[place] = rng.choice([0, 1, 3, 32, 255, rng.integers(256)])
        try:
            values = read_sources(open_pasted(bytes(content)), ReadOptions(kind="sound")).glyphs.values
        except hg.InputError:
            continue
        assert np.abs(values).max() <= 1
        read += 1
    assert 100 < read < 550
