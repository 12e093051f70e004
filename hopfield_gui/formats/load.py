"""Glyphs from files and folders of any supported kind."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.formats.options import ReadOptions


def load_patterns(
    path: str | os.PathLike[str],
    width: int | None = None,
    height: int | None = None,
    column_major: bool = False,
) -> Glyphs:
    return load_files([path], ReadOptions(width, height, column_major))


def load_files(
    paths: Sequence[str | os.PathLike[str]], options: ReadOptions, grid: tuple[int, int] | None = None
) -> Glyphs:
    parts = []
    for path in paths:
        with about_file(path):
            named = re.search(r"(\d+)x(\d+)", Path(path).stem)
            height, width = (int(named[2]), int(named[1])) if named else grid or (0, 0)
            try:
                rows = np.loadtxt(path, delimiter=",")
                parts.append(rows.reshape(-1, options.height or height, options.width or width))
            except ValueError as error:
                raise InputError("The file holds no patterns.") from error
    return Glyphs(np.concatenate(parts))
