"""Tables and arrays of numbers as grey pictures, colour pictures or clips, or as the ink that they show."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import GREY_SHARE
from hopfield_gui.core.kinds import COLOUR, SOUND, PatternKind, Values
from hopfield_gui.core.kinds.base import as_numbers
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.formats.arrange import sizes_in
from hopfield_gui.formats.arrays.variables import Arrays
from hopfield_gui.formats.cuts import elongation, shapes_of, size_choice
from hopfield_gui.formats.layout import Shape
from hopfield_gui.formats.options import AmbiguousFile, ReadOptions
from hopfield_gui.formats.text.levels import LevelTable

# Fewer different values than this, below a byte's range, are more likely mistakes than shades.
_FEWEST_SHADES = 8
_DIMMEST_BYTES = 32
_SHAPES_OFFERED = 6


class FileValues(NamedTuple):
    """One file's patterns, before they are coded. A label is None where the file gives none."""

    values: Values
    """uint8 (count, height, width), with a last axis of 3 if it has colours; or floats (count, samples)."""
    labels: list[str | None]
    notes: tuple[str, ...] = ()


def shows_shades(content: LevelTable | Arrays, options: ReadOptions) -> bool:
    """Whether numbers that are not all 0 and 1 are plainly pictures, in which ink can be told from paper."""
    try:
        numbers = content.rows if isinstance(content, LevelTable) else as_numbers(content.largest(options))
    except InputError:
        return False
    if numbers.min(initial=0) < 0 or numbers.max(initial=0) > 255:
        return False
    shaded = (numbers != 0) & (numbers != 1)
    many = shaded.sum() > max(GREY_SHARE * numbers.size, _FEWEST_SHADES)
    if numbers.max() > 1 and 4 * np.count_nonzero(numbers == 1) > shaded.sum():
        return False  # Ink, with a spoilt part.
    return bool(many and (numbers.max() >= _DIMMEST_BYTES or len(np.unique(numbers)) >= _FEWEST_SHADES))


def read_values(
    content: LevelTable | Arrays, name: str, kind: PatternKind, options: ReadOptions, grid: Shape | None
) -> FileValues:
    """`grid` is the size to assume for rows if neither the options nor the file give one."""
    if isinstance(content, Arrays):
        numbers = as_numbers(content.largest(options))
        if numbers.ndim > 2 and kind is not SOUND:
            return _as_bytes(_stack(numbers, kind, content.matlab), content.labels(), options)
        rows = np.atleast_2d(numbers.squeeze())
        if rows.ndim > 2:
            raise InputError("Here are clips of sound, so the values must be a row of floats from -1 to 1.")
        content = LevelTable(rows, content.labels(), headed=True)
    if options.patterns_in == "columns":
        content = LevelTable(content.rows.T, headed=True)
    if kind is SOUND:
        if np.abs(content.rows).max() > 1:
            raise InputError("Here are clips of sound, so the values must be a row of floats from -1 to 1.")
        return FileValues(content.rows.astype(float), _labels(content.labels, len(content.rows)))
    coloured = COLOUR.name in (kind.name, content.kind)
    return _as_bytes(*_cut(content, name, coloured, options, grid), options)


def _stack(numbers: NDArray[Any], kind: PatternKind, matlab: bool) -> NDArray[Any]:
    """With the count first, and any channels last. MATLAB has the count last."""
    one_in_colour = numbers.ndim == 3 and numbers.shape[2] == 3 and (kind is COLOUR or not matlab)
    if one_in_colour:
        return numbers[None]
    if matlab:
        numbers = np.moveaxis(numbers, -1, 0)
    if numbers.ndim == 4 and numbers.shape[1] in (1, 3) and numbers.shape[3] not in (1, 3):
        numbers = np.moveaxis(numbers, 1, -1)
    if numbers.ndim > 4 or numbers.shape[3:] not in ((), (1,), (3,)):
        raise InputError("Pictures have the shape (count, height, width), with a last axis of 3 for colour.")
    return numbers.reshape(numbers.shape[:3]) if numbers.shape[3:] == (1,) else numbers


def _cut(
    table: LevelTable, name: str, coloured: bool, options: ReadOptions, grid: Shape | None
) -> tuple[NDArray[Any], list[str]]:
    """A picture a row, perhaps after its label; or else the whole table as one picture."""
    count, width = table.rows.shape
    asked = [(options.height, options.width)] if options.height and options.width else []
    stated = [table.shape] if table.shape else [*asked, *sizes_in(name)]
    sides = (math.isqrt(width // channels) for channels in (1, 3))
    guessed = [] if count == width else [*([grid] if grid else []), *((side, side) for side in sides)]
    for shape in (*stated, *guessed):
        for channels in ((3,), ()) if coloured else ((),):
            extra = width - math.prod((*shape, *channels))
            if extra == 0 or (extra == 1 and not table.headed):
                labels = [number_text(label, 9) for label in table.rows[:, 0]] if extra else table.labels
                lines = shape[::-1] if options.column_major else shape
                return table.rows[:, extra:].reshape(count, *lines, *channels), list(labels)
        if shape in stated and width == shape[1] and count % shape[0] == 0:
            return table.rows.reshape(-1, *shape), []
    if elongation((count, width)) <= 2 and not table.labels:
        return table.rows[None], []
    shapes = [shape for size in {width, width - (not table.headed)} for shape in shapes_of(size)]
    raise AmbiguousFile(
        "Neither the file nor its name gives the size of a glyph.",
        [
            size_choice(count, shape, replace(options, height=shape[0], width=shape[1]))
            for shape in sorted(shapes, key=elongation)[:_SHAPES_OFFERED]
        ],
    )


def _as_bytes(numbers: NDArray[Any], labels: list[str], options: ReadOptions) -> FileValues:
    """Bytes stay as they are. Any other range is stretched to theirs, with a note."""
    low, high = min(float(numbers.min()), 0), float(numbers.max())
    if low == 0 and _DIMMEST_BYTES <= high <= 255:
        high = 255
    elif high <= 1:
        high = 1
    notes = []
    if (low, high) != (0, 255):
        notes = [tr("Black is {low} and white is {high}.", low=number_text(low), high=number_text(high))]
        numbers = (numbers - low) * (255 / (high - low))
    values = np.rint(numbers).astype(np.uint8)
    return FileValues(
        values.swapaxes(1, 2) if options.column_major else values, _labels(labels, len(values)), tuple(notes)
    )


def _labels(labels: Any, count: int) -> list[str | None]:
    return list(labels) if len(labels) == count else [None] * count
