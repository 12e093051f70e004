"""Atomic saving, and errors that name their file."""

import os

import pytest

from hopfield_gui.core.atomic import write_atomically
from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.language import trn


def test_saving_replaces_the_content_and_keeps_the_mode(tmp_path):
    path = tmp_path / "work"
    write_atomically(path, b"old")
    path.chmod(0o640)
    mode = path.stat().st_mode
    write_atomically(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode, list(tmp_path.iterdir())) == (b"new", mode, [path])


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "work"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="work: No space left"):
        write_atomically(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_an_error_names_the_innermost_file_and_leaves_braces_in_values_alone():
    with pytest.raises(ValueError) as error, about_file("folder"), about_file("a.csv"):
        raise InputError("No glyph {name}.", name="{x}")
    assert str(error.value) == "a.csv: No glyph {x}."


def test_english_plurals():
    assert [trn("{n} flip", "{n} flips", n) for n in (0, 1, 2)] == ["0 flips", "1 flip", "2 flips"]
