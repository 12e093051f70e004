"""Glyphs from files, folders and pasted data of any supported kind."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.glyphs import Glyphs, Pixels, check_size, size_text
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.formats.arrange import FileGlyphs, arrange
from hopfield_gui.formats.arrays.variables import Arrays
from hopfield_gui.formats.images.pictures import Picture, read_pictures
from hopfield_gui.formats.layout import INK, PAPER, UNKNOWN, Layout, Shape, all_known
from hopfield_gui.formats.options import AmbiguousFile, ReadOptions
from hopfield_gui.formats.sources import Source, stem_of
from hopfield_gui.formats.text.art import Art


class LoadedGlyphs(NamedTuple):
    glyphs: Glyphs
    notes: tuple[str, ...]
    """What was assumed, translated."""
    known: Pixels
    """(count, height, width). False where a cue's file marks a pixel as unknown; `glyphs` has paper there."""
    named: tuple[bool, ...]
    """For each glyph, whether its label comes from its file or the file's name, and not from counting."""


def read_sources(
    sources: Sequence[Source],
    options: ReadOptions,
    grid: Shape | None = None,
    progress: Progress = ignore_progress,
    stored: Pixels | None = None,
) -> LoadedGlyphs:
    """Cut decoded files into glyphs. A preview calls this again for every change of `options`.

    `grid` is the stored glyphs' (height, width), for a cue: images are fitted to it, and numbers that give
    no size take it. A file with another size of its own keeps that. `stored` is their pixels, and
    makes these cues: they may have unknown pixels, and where their kind of ink is in doubt they are read
    the way in which they are like a stored glyph.
    """
    if not sources:
        raise InputError("No file was given.")
    parts = _read_matrices(sources, options, grid, stored)
    pictures = {index: item for index, (_, item) in enumerate(sources) if isinstance(item, Picture)}
    notes: list[str] = []
    if pictures:
        with about_file(sources[next(iter(pictures))].path):
            shape = _shape(parts) or grid
            read, notes = read_pictures(list(pictures.values()), options, shape, progress, stored)
        parts.update(zip(pictures, read, strict=True))
    ordered = [parts[index] for index in range(len(sources))]
    notes += [note for part in ordered for note in part.notes]
    names: list[str | None] = []
    # A file's name says which glyph a cue should end in, and tells glyphs apart that have a file each.
    by_file = stored is not None or (len(ordered) > 1 and all(len(part.labels) == 1 for part in ordered))
    for source, part in zip(sources, ordered, strict=True):
        with about_file(source.path):
            _check_joins(part, ordered[0], len(names))
        names += [stem_of(source.path) or None] if by_file and part.labels == [None] else part.labels
    marks = np.concatenate([part.pixels for part in ordered])
    labels = [number if name is None else name for number, name in enumerate(names, 1)]
    return LoadedGlyphs(
        Glyphs(marks == (PAPER if options.invert else INK), labels),
        tuple(dict.fromkeys(notes)),
        np.ascontiguousarray(marks != UNKNOWN),
        tuple(name is not None for name in names),
    )


def _read_matrices(
    sources: Sequence[Source], options: ReadOptions, grid: Shape | None, stored: Pixels | None
) -> dict[int, FileGlyphs]:
    """All but the images, by position. A file that gives no size takes it from one that does."""
    parts: dict[int, FileGlyphs] = {}
    open_questions = []
    for index, (path, content) in enumerate(sources):
        if not isinstance(content, Picture):
            try:
                parts[index] = _read_matrix(path, content, options, _shape(parts) or grid, stored)
            except AmbiguousFile:
                open_questions.append((index, path, content))
    for index, path, content in open_questions:
        parts[index] = _read_matrix(path, content, options, _shape(parts) or grid, stored)
    return parts


def _read_matrix(
    path: str, content: Layout | Art | Arrays, options: ReadOptions, grid: Shape | None, stored: Pixels | None
) -> FileGlyphs:
    name = stem_of(path)
    with about_file(path):
        if isinstance(content, Art):
            content = content.layout(options, stored)
        elif isinstance(content, Arrays):
            content = content.layout(name, options, grid, cues=stored is not None)
        if stored is None:
            all_known(content.rows)
        return arrange(content, name, options, grid)


def _shape(parts: dict[int, FileGlyphs]) -> Shape | None:
    return next(((part.pixels.shape[1], part.pixels.shape[2]) for part in parts.values()), None)


def _check_joins(part: FileGlyphs, first: FileGlyphs, count_before: int) -> None:
    if part.pixels.shape[1:] != first.pixels.shape[1:]:
        raise InputError(
            "Its glyphs are {size}, but those of the first file are {other}.",
            size=size_text(part.pixels.shape[1:]),
            other=size_text(first.pixels.shape[1:]),
        )
    check_size(count_before + len(part.pixels), part.pixels[0].size)
