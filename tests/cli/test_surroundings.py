"""The commands with pipes, closed or full streams, odd file names and missing libraries."""

import os
import subprocess
import sys
from importlib.metadata import version

import numpy as np
import pytest

import hopfield_gui as hg
from hopfield_gui.cli.main import main
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.formats.export import glyphs_text, pixels_text
from hopfield_gui.formats.images.decoding import read_grey
from hopfield_gui.gui.preflight import LIBRARIES
from tests.formats.samples import LETTERS, grey, image

F = np.pad(LETTERS[0], 1)
PNG = image(grey(F))
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev, and file names of any bytes")


def shell(line, folder, **options):
    cli = f'"{sys.executable}" -c "from hopfield_gui.cli.main import main; raise SystemExit(main())"'
    return subprocess.run(line.format(cli=cli), shell=True, cwd=folder, capture_output=True, **options)


@pytest.fixture
def png(tmp_path):
    (tmp_path / "F.png").write_bytes(PNG)
    return str(tmp_path / "F.png")


@pytest.mark.parametrize("command", ["read", "patterns"])
def test_without_qts_libraries_one_line_says_what_to_install(png, monkeypatch, capfd, command):
    monkeypatch.setitem(sys.modules, "PySide6.QtGui", None)
    assert main([command, png]) == 2
    out, error = capfd.readouterr()
    assert (out, error.count("\n"), error.count(png)) == ("", 1, 1)
    packages = LIBRARIES["any"].values() if sys.platform == "linux" else []
    assert set(error.partition("apt-get install")[2].split()) == set(packages)


@pytest.mark.parametrize(("system", "advice"), [("win32", "Windows 10"), ("darwin", "macOS 14")])
def test_other_systems_get_advice_of_their_own(monkeypatch, system, advice):
    with monkeypatch.context() as patch, pytest.raises(hg.InputError) as error:
        patch.setitem(sys.modules, "PySide6.QtGui", None)
        patch.setattr(sys, "platform", system)
        read_grey(PNG)
    assert advice in str(error.value) and "apt-get" not in str(error.value)


@pytest.mark.parametrize("command", ["read", "patterns"])
def test_libpng_adds_nothing_to_the_error(tmp_path, capfd, command):
    (tmp_path / "cut.png").write_bytes(PNG[:-25])
    assert main([command, str(tmp_path / "cut.png")]) == 2
    assert capfd.readouterr() == (
        "",
        f"hopfield-cli: {tmp_path / 'cut.png'}: The image is damaged or cut short.\n",
    )


def test_files_may_stand_on_both_sides_of_an_option(png, capsys):
    assert main(["patterns", png, "--shape", "7x9", png]) == 0
    assert capsys.readouterr().out.startswith("2 glyphs")
    for words in (["patterns", png, "--shap3"], ["read", png, png]):
        with pytest.raises(SystemExit, match="2"):
            main(words)


def test_too_many_glyphs_for_a_network_names_their_file(tmp_path, capsys):
    np.save(tmp_path / "many.npy", np.tile(F, (301, 1, 1)))
    assert main(["recall", str(tmp_path / "many.npy"), "--network", "perceptron"]) == 2
    assert "many.npy: On this grid" in capsys.readouterr().err


def test_an_empty_name_is_not_the_current_folder(png, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["patterns", ""]) == main(["recall", png, "--cue", ""]) == 2


def test_a_noisy_light_cue_is_recalled_and_not_its_negative(tmp_path, capsys):
    glyphs = builtin_glyphs("latin")
    (tmp_path / "latin.txt").write_text(glyphs_text(glyphs), "utf-8")
    (tmp_path / "cue.png").write_bytes(image(grey(~hg.add_noise(glyphs.pixels[10], 0.2))))
    assert main(["recall", str(tmp_path / "latin.txt"), "--cue", str(tmp_path / "cue.png")]) == 0
    assert "Recalled “K”" in capsys.readouterr().out


@on_linux
def test_an_image_comes_through_a_pipe(tmp_path):
    assert pixels_text(F) in shell("{cli} patterns /dev/stdin", tmp_path, input=PNG).stdout.decode()


@on_linux
@pytest.mark.parametrize(("name", "label"), [("Ж".encode(), "Ж"), (b"\xc6", "\ufffd")])
def test_an_image_opens_though_the_locale_cannot_spell_its_name(tmp_path, name, label):
    (tmp_path / os.fsdecode(name + b".png")).write_bytes(PNG)
    done = shell("LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0 {cli} patterns *.png", tmp_path)
    assert f'"{label}"\n{pixels_text(F)}' in done.stdout.decode()


@on_linux
def test_closed_and_full_streams(png, tmp_path):
    assert shell("{cli} patterns F.png 2>&-", tmp_path).stdout.startswith(b"1 glyph")
    closed = shell("{cli} patterns F.png >&-", tmp_path)
    assert (closed.returncode, closed.stderr) == (0, b"")
    full = shell("{cli} patterns F.png >/dev/full", tmp_path)
    assert (full.returncode, full.stderr) == (2, b"hopfield-cli: standard output: No space left on device.\n")


def test_the_version(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["--version"])
    assert stop.value.code == 0
    assert capsys.readouterr().out == f"Hopfield Lab {version('hopfield-lab')}\n"
