"""Glyphs from files, folders and pasted data of any supported kind."""

import os
from collections.abc import Sequence
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np

from hopfield_gui.core.errors import InputError, about_file, check_names
from hopfield_gui.core.glyphs import Glyphs, Pixels, check_size, size_text
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.formats.arrange import RowGroup, arrange
from hopfield_gui.formats.arrays.variables import Arrays
from hopfield_gui.formats.images.pictures import Picture, read_pictures
from hopfield_gui.formats.layout import Layout, Shape
from hopfield_gui.formats.options import AmbiguousFile, ReadOptions
from hopfield_gui.formats.sources import Source, open_paths, stem_of
from hopfield_gui.formats.text.art import Art


class LoadedGlyphs(NamedTuple):
    """The glyphs, with translated notes on what was assumed."""

    glyphs: Glyphs
    notes: tuple[str, ...]


def load_patterns(
    path: str | os.PathLike[str],
    width: int | None = None,
    height: int | None = None,
    column_major: bool = False,
    **options: Any,
) -> Glyphs:
    """The glyphs in a file or a folder. Other keywords are the fields of `ReadOptions`."""
    check_names(options, [field.name for field in fields(ReadOptions)])
    return load_files([path], ReadOptions(width, height, column_major, **options))


def load_files(
    paths: Sequence[str | os.PathLike[str]],
    options: ReadOptions,
    grid: Shape | None = None,
    progress: Progress = ignore_progress,
) -> Glyphs:
    """Several files or folders joined on one grid."""
    return read_sources(open_paths(paths, progress), options, grid).glyphs


def read_sources(
    sources: Sequence[Source],
    options: ReadOptions,
    grid: Shape | None = None,
    progress: Progress = ignore_progress,
    stored: Pixels | None = None,
) -> LoadedGlyphs:
    """Cut decoded files into glyphs. A preview calls this again for every change of `options`.

    `grid` is the stored glyphs' (height, width), for a cue: images are fitted to it, and numbers that give
    no size take it. A file with another size of its own keeps that. `stored` is their pixels: an image
    that leaves its kind of ink in doubt is read the way in which it is like one of them.
    """
    if not sources:
        raise InputError("No file was given.")
    parts = _read_matrices(sources, options, grid)
    pictures = {index: item for index, (_, item) in enumerate(sources) if isinstance(item, Picture)}
    notes: list[str] = []
    if pictures:
        with about_file(sources[next(iter(pictures))].path):
            shape = _shape(parts) or grid
            read, notes = read_pictures(list(pictures.values()), options, shape, progress, stored)
        parts.update(zip(pictures, read, strict=True))
    ordered = [parts[index] for index in range(len(sources))]
    notes += [note for part in ordered for note in part.notes]
    labels: list[str] = []
    by_file = len(ordered) > 1 and all(len(part.labels) == 1 for part in ordered)
    for source, part in zip(sources, ordered, strict=True):
        with about_file(source.path):
            _check_joins(part, ordered[0], len(labels))
        for label in part.labels:
            unnamed = stem_of(source.path) if by_file else str(len(labels) + 1)
            labels.append(unnamed if label is None else label)
    pixels = np.concatenate([part.pixels for part in ordered])
    return LoadedGlyphs(
        Glyphs(np.ascontiguousarray(pixels ^ bool(options.invert)), labels), tuple(dict.fromkeys(notes))
    )


def _read_matrices(
    sources: Sequence[Source], options: ReadOptions, grid: Shape | None
) -> dict[int, RowGroup]:
    """All but the images, by position. A file that gives no size takes it from one that does."""
    parts: dict[int, RowGroup] = {}
    open_questions = []
    for index, (path, content) in enumerate(sources):
        if not isinstance(content, Picture):
            try:
                parts[index] = _read_matrix(path, content, options, _shape(parts) or grid)
            except AmbiguousFile:
                open_questions.append((index, path, content))
    for index, path, content in open_questions:
        parts[index] = _read_matrix(path, content, options, _shape(parts) or grid)
    return parts


def _read_matrix(
    path: str, content: Layout | Art | Arrays, options: ReadOptions, grid: Shape | None
) -> RowGroup:
    name = stem_of(path)
    with about_file(path):
        if isinstance(content, Art):
            content = content.inked(options)
        elif isinstance(content, Arrays):
            content = content.layout(name, options, grid)
        return arrange(content, name, options, grid)


def _shape(parts: dict[int, RowGroup]) -> Shape | None:
    return next(((part.pixels.shape[1], part.pixels.shape[2]) for part in parts.values()), None)


def _check_joins(part: RowGroup, first: RowGroup, count_before: int) -> None:
    if part.pixels.shape[1:] != first.pixels.shape[1:]:
        raise InputError(
            "Its glyphs are {size}, but those of the first file are {other}.",
            size=size_text(part.pixels.shape[1:]),
            other=size_text(first.pixels.shape[1:]),
        )
    check_size(count_before + len(part.pixels), part.pixels[0].size)
