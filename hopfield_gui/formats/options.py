"""What a user can say about a file, and the error that asks for it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import check_size
from hopfield_gui.core.scalars import plain


@dataclass(frozen=True)
class ReadOptions:
    """Corrections to a reading. The defaults take everything from the file."""

    width: int | None = None
    height: int | None = None
    """The grid. Numbers and text art are cut to it, images are scaled; one side gives the other."""
    column_major: bool = False
    """Pixels run down the columns. A glyph that is already laid out in rows is transposed."""
    invert: bool = False
    """Swap ink and paper."""
    ink_mark: str | None = None
    """The mark that is ink in text art."""
    threshold: float | None = None
    """For images: the grey level that parts dark from light, from 0 (black) to 1 (white)."""
    cells: tuple[int, int] | None = None
    """For images: cut a sheet into (columns, rows) glyphs."""
    patterns_in: str | None = None
    """Whether a matrix holds a pattern in each of its "rows" or "columns"."""
    variable: str | None = None
    """The array to take from a .npz or .mat file."""

    def __post_init__(self) -> None:
        for field in fields(self):
            object.__setattr__(self, field.name, plain(getattr(self, field.name)))
        for side in (self.width, self.height):
            if side is not None and not _is_count(side):
                raise InputError("The width and the height must be whole numbers, 1 or more.")
        check_size(1, (self.width or 1) * (self.height or 1))
        if self.threshold is not None and not (
            isinstance(self.threshold, int | float) and 0 <= self.threshold <= 1
        ):
            raise InputError(
                "The threshold runs from 0 (black) to 1 (white), not {value}.", value=self.threshold
            )
        if self.cells is not None:
            cells = tuple(map(plain, self.cells)) if np.iterable(self.cells) else ()
            if len(cells) != 2 or not all(map(_is_count, cells)):
                raise InputError("A sheet needs 1 or more columns and rows.")
            check_size(cells[0] * cells[1], 1)
            object.__setattr__(self, "cells", cells)
        if self.patterns_in not in (None, "rows", "columns"):
            raise InputError("Patterns lie in “rows” or “columns”, not “{value}”.", value=self.patterns_in)


def _is_count(value: object) -> bool:
    return isinstance(value, int) and value >= 1


class ReadChoice(NamedTuple):
    """One way to read an ambiguous file: its translated description, and the options that choose it."""

    title: str
    options: ReadOptions


class AmbiguousFile(InputError):
    """The file can be read in several ways. `candidates` has the most likely first."""

    def __init__(self, template: str, candidates: Sequence[ReadChoice] = (), /, **values: object) -> None:
        super().__init__(template, **values)
        self.candidates = tuple(candidates)
