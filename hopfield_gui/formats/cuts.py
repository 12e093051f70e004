"""The ways to cut a matrix into glyphs, and which of them look most like pictures."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hopfield_gui.core.glyphs import MAX_GLYPHS, MAX_GRID_PIXELS, size_text
from hopfield_gui.core.language import trn
from hopfield_gui.formats.layout import INK, Layout, Marks, Shape
from hopfield_gui.formats.options import ReadChoice, ReadOptions

_MOST_CANDIDATES = 8
_MOST_SHAPES_SCORED = 300
_PIXELS_SCORED = 50_000


class Cut(NamedTuple):
    """`pixels` is (count, height, width); a glyph takes `rows_each` rows, or 0 in a stream or in columns."""

    pixels: Marks
    rows_each: int
    in_columns: bool = False


def cut(layout: Layout, shape: Shape, column_major: bool, patterns_in: str | None) -> Cut | None:
    """The glyphs of `shape` (height, width), or None if the rows do not divide that way."""
    rows = layout.rows
    lines, length = shape[::-1] if column_major else shape
    size = lines * length
    if not 0 < size <= MAX_GRID_PIXELS:
        return None
    if layout.trimmed and rows.shape[1] < length <= 2 * rows.shape[1] and len(rows) % lines == 0:
        rows = np.pad(rows, ((0, 0), (0, length - rows.shape[1])))
    elif layout.spaced and length < rows.shape[1] != size and not rows[:, length:].any():
        rows = rows[:, :length]
    count, width = rows.shape
    wrapped = (layout.block_height or count) * width == size and not layout.drawn and layout.shape is None

    def glyphs(values: Marks) -> Marks:
        stack = values.reshape(-1, lines, length)
        return stack.transpose(0, 2, 1) if column_major else stack

    if patterns_in != "columns":
        if width == size or (width == length and count % lines == 0):
            return Cut(glyphs(rows), size // width)
        if 1 in rows.shape and rows.size % size == 0:
            return Cut(glyphs(rows), count if rows.size == size else 0)
        if wrapped and layout.block_height and width > length:
            return Cut(glyphs(rows), size // width)
    if patterns_in != "rows" and count == size and not layout.drawn and layout.block_height in (None, 1):
        return Cut(glyphs(rows.T), 0, in_columns=True)
    return None


def shapes_of(size: int) -> list[Shape]:
    """Every (height, width) with this many pixels."""
    small = [side for side in range(1, math.isqrt(size) + 1) if size % side == 0]
    return sorted({shape for side in small for shape in ((side, size // side), (size // side, side))})


def elongation(shape: tuple[int, ...]) -> float:
    return max(shape) / max(min(shape), 1)


def roughness(pixels: Marks) -> float:
    """How often a pixel differs from the one below it. Pictures cut at the wrong width are rough."""
    sample = _sample(pixels)
    return float(np.mean(sample[:, 1:] != sample[:, :-1])) if sample.shape[1] > 1 else 0.5


def _sample(pixels: Marks) -> Marks:
    return pixels[: 1 + _PIXELS_SCORED // pixels[0].size]


def _unlikeliness(pixels: Marks) -> float:
    count, height, width = pixels.shape
    ink = float(np.mean(_sample(pixels) == INK))
    chance = 2 * ink * (1 - ink) + 1e-9
    # Stacked glyphs are as smooth at any height, so the proportions decide: square, or a little tall.
    proportions = abs(math.log(height / width / 1.1))
    crowding = max(0.0, math.log(count / (height * width)))
    return roughness(pixels) / chance + 0.35 * proportions + 0.3 * crowding + 0.5 * (min(height, width) < 3)


def candidates(layout: Layout, options: ReadOptions) -> list[ReadChoice]:
    """The likely readings, best first. No measure tells a glyph from its transpose, so both are offered."""
    count, width = layout.rows.shape
    axis = options.patterns_in or layout.patterns_in
    if 1 in (count, width):
        sizes = [size for size, _ in shapes_of(layout.rows.size) if size <= MAX_GRID_PIXELS]
        shapes = [
            shape for size in sizes if size * MAX_GLYPHS >= layout.rows.size for shape in shapes_of(size)
        ]
    else:
        shapes = [*shapes_of(width), *((height, width) for height, _ in shapes_of(count))]
    ways = [(shape, axis) for shape in dict.fromkeys(shapes)]
    if min(count, width) > 1 and (axis == "columns" or (axis is None and count > width)):
        ways += [(shape, "columns") for shape in shapes_of(count)]
    scored = {}
    for shape, patterns_in in sorted(ways, key=lambda way: elongation(way[0]))[:_MOST_SHAPES_SCORED]:
        if (reading := cut(layout, shape, False, patterns_in)) and len(reading.pixels) <= MAX_GLYPHS:
            chosen = "rows" if layout.array and count == math.prod(shape) else axis
            chosen = "columns" if reading.in_columns else chosen
            penalty = 0.4 if reading.in_columns and not layout.array else 0.0
            scored[shape, chosen] = (_unlikeliness(reading.pixels) + penalty, len(reading.pixels))
    found = []
    for (shape, patterns_in), (_, glyphs) in sorted(scored.items(), key=lambda item: item[1]):
        for column_major in (True,) if options.column_major else (False, True):
            if column_major and not options.column_major and (shape[1] == width or 1 in shape):
                continue
            height, length = shape[::-1] if column_major else shape
            way = replace(options, width=length, height=height, column_major=column_major)
            if patterns_in != layout.patterns_in:
                way = replace(way, patterns_in=patterns_in)
            found.append(size_choice(glyphs, (height, length), way))
    return found[:_MOST_CANDIDATES]


def size_choice(count: int, shape: Shape, options: ReadOptions) -> ReadChoice:
    size = size_text(shape)
    if options.column_major:
        return ReadChoice(
            trn("{n} glyph of {size}, transposed", "{n} glyphs of {size}, transposed", count, size=size),
            options,
        )
    return ReadChoice(trn("{n} glyph of {size}", "{n} glyphs of {size}", count, size=size), options)
