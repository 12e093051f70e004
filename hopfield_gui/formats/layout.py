"""Rows of pixels as a file holds them, before they are cut into glyphs."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import MAX_TOTAL_PIXELS, as_pixels

Shape = tuple[int, int]
Marks = NDArray[np.uint8]
"""Pixels as a file has them: each is PAPER, INK or UNKNOWN."""
PAPER, INK, UNKNOWN = range(3)

_DECORATION = " \t#%/=-*_~:;,[]"
_LONGEST_NAME = 40


class Break(NamedTuple):
    """A line that holds no pixels: blank, a separator, a name or a title. `row` pixel rows lie above it."""

    row: int
    text: str


@dataclass(frozen=True, eq=False)
class Layout:
    rows: Marks
    """(rows, columns). A row may be a pattern, a pixel row or a whole stream."""
    breaks: Sequence[Break] = ()
    row_labels: Sequence[str] = ()
    column_labels: Sequence[str] = ()
    labels: Sequence[str] = ()
    """A label a glyph, however the rows are cut."""
    shape: Shape | None = None
    """The grid, where the format leaves no doubt."""
    patterns_in: str | None = None
    drawn: bool = field(default=False, kw_only=True)
    """Text art, which looks like what it means."""
    spaced: bool = field(default=False, kw_only=True)
    """Paper is a space, so blank columns on the right may be only spaces at the ends of lines."""
    trimmed: bool = field(default=False, kw_only=True)
    """An editor removed the spaces at the ends of lines, so the true grid may be wider."""
    array: bool = field(default=False, kw_only=True)
    """A matrix, in which patterns lie in columns as often as in rows."""
    unknown_mark: str = field(default="0", kw_only=True)
    """How the file writes an unknown pixel."""

    @cached_property
    def block_starts(self) -> list[int]:
        return sorted({0} | {row for row, _ in self.breaks if row < len(self.rows)})

    @cached_property
    def block_heights(self) -> list[int]:
        return np.diff([*self.block_starts, len(self.rows)]).tolist()

    @cached_property
    def block_height(self) -> int | None:
        """The height of the blocks between breaks, if they agree. A stray blank line does no harm."""
        height = commonest(self.block_heights)
        regular = set(range(0, len(self.rows), height)) <= set(self.block_starts)
        return height if regular and len(self.rows) % height == 0 and height < len(self.rows) else None

    @property
    def label_height(self) -> int | None:
        """The number of rows that share a label, or stand below one, if it is the same throughout."""
        labels = self.row_labels
        starts = [row for row, label in enumerate(labels) if label and (not row or label != labels[row - 1])]
        height = len(labels) // max(len(starts), 1)
        return height if height > 1 and starts == list(range(0, len(labels), height)) else None

    @property
    def preamble(self) -> list[str]:
        return [text for row, text in self.breaks if row == 0 and text]

    def names(self, rows_each: int) -> list[str | None]:
        """The name that the file gives to each glyph of `rows_each` rows."""
        starts = range(0, len(self.rows), rows_each)
        if self.row_labels:
            return [self.row_labels[start] for start in starts]
        found = {row: name for row, text in self.breaks if (name := _name(text)) is not None}
        quoted = any(is_quoted(text) for _, text in self.breaks)
        later = {name for row, name in found.items() if row}
        if not quoted and len(later) == 1 and not any(map(str.isalnum, "".join(later))):
            return [None] * len(starts)  # A sign such as = between all glyphs.
        if 0 not in found and all(start + rows_each in found for start in starts):
            return [found[start + rows_each] for start in starts]
        if len(starts) > 1 and not any(start in found for start in starts[1:]):
            return [None] * len(starts)  # Only a title.
        return [found.get(start) for start in starts]


def as_marks(values: ArrayLike) -> Marks:
    """From 0/1, or from -1/+1 among which 0 is unknown."""
    try:
        return as_pixels(values).view(np.uint8)
    except InputError:
        # Only numbers in rows of one length can be such a mixture.
        with suppress(ValueError, TypeError):
            numbers = np.asarray(values)
            if numbers.dtype.kind in "if" and np.isin(numbers, (-1, 0, 1)).all():
                return np.array([PAPER, UNKNOWN, INK], np.uint8)[numbers.astype(np.int8) + 1]
        raise


def all_known(marks: Marks) -> Marks:
    """The same marks, if they can be stored."""
    if marks.max(initial=PAPER) == UNKNOWN:
        raise InputError("The pixels mix -1, 0 and 1. Only a cue for stored glyphs can have unknown pixels.")
    return marks


def too_many_pixels() -> InputError:
    return InputError("The file holds more than the limit of {limit} pixels.", limit=MAX_TOTAL_PIXELS)


def commonest(sizes: Sequence[int]) -> int:
    """The most frequent size; in a tie, the largest."""
    return max((count, size) for size, count in Counter(sizes).items())[1]


def is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] == text[-1] == '"'


def whole_numbers(text: str) -> list[int]:
    """The numbers of a header such as `10 12 4`, or none if it holds anything else."""
    words = re.split(r"[\s,;]+", text.strip(_DECORATION))
    return [int(word) for word in words] if all(re.fullmatch("[0-9]{1,18}", word) for word in words) else []


def _name(text: str) -> str | None:
    if is_quoted(text):
        with suppress(ValueError):
            return str(json.loads(text))
    if len(text) == 1:
        return text
    name = text.strip(_DECORATION)
    wordy = any(map(str.isalnum, name)) and len(name) <= _LONGEST_NAME
    return name if wordy and len(whole_numbers(name)) < 2 and not name.startswith("```") else None
