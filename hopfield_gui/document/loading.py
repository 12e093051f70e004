"""Glyphs from any file that users have: a pattern file, an image, a folder or a project."""

import os
from collections.abc import Sequence
from dataclasses import fields
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from hopfield_gui.core.errors import InputError, about_file, check_names
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.kinds import INK
from hopfield_gui.document.document import Document
from hopfield_gui.document.project_file import is_project, load_project
from hopfield_gui.formats.layout import Layout
from hopfield_gui.formats.load import read_sources
from hopfield_gui.formats.options import ReadOptions
from hopfield_gui.formats.sources import Source, open_paths

AnyPath = str | os.PathLike[str]


def load_patterns(
    path: AnyPath,
    width: int | None = None,
    height: int | None = None,
    column_major: bool = False,
    **options: Any,
) -> Glyphs:
    """The glyphs in a file, a folder or a project. Other keywords are the fields of `ReadOptions`."""
    check_names(options, [field.name for field in fields(ReadOptions)])
    checked = ReadOptions(width, height, column_major, **options)
    return read_sources(open_sources([path]), checked).glyphs


def open_sources(paths: Sequence[AnyPath]) -> list[Source]:
    """Like `open_paths`. A project gives the glyphs that are switched on."""
    sources: list[Source] = []
    for projects, group in groupby(paths, names_a_project):
        some = list(group)
        sources += map(_project_source, some) if projects else open_paths(some)
    return sources


def names_a_project(path: object) -> bool:
    return isinstance(path, str | os.PathLike) and is_project(Path(os.fsdecode(path)))


def project_with_glyphs(path: AnyPath) -> Document:
    document = load_project(Path(path))
    with about_file(path):
        if not document.stored:
            raise InputError("There are no patterns to store.")
    return document


def _project_source(path: AnyPath) -> Source:
    glyphs = project_with_glyphs(path).glyphs()
    if glyphs.kind is not INK:
        return Source(str(path), glyphs)
    rows = glyphs.pixels.reshape(len(glyphs), -1).astype(np.uint8)
    return Source(str(path), Layout(rows, labels=glyphs.labels, shape=glyphs.shape, patterns_in="rows"))
