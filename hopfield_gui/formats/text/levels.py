"""Tables of grey levels, colours or samples, such as the CSV form of MNIST."""

import csv
import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import GREY_SHARE, MAX_GLYPHS, MAX_TOTAL_PIXELS, Floats
from hopfield_gui.core.kinds import COLOUR, SOUND
from hopfield_gui.core.numbers import parse_number
from hopfield_gui.core.progress import Progress, reporting
from hopfield_gui.core.spreadsheet import unguard
from hopfield_gui.formats.layout import Shape, commonest, too_many_pixels
from hopfield_gui.formats.text.cells import counts_up
from hopfield_gui.formats.text.headings import pixel_columns

# In order of precedence: a comma may be a decimal one where there is another delimiter.
_DELIMITERS = "\t;, "
_NARROWEST = 4
_LINES_SAMPLED = 20
_OWN_COLOUR = re.compile(r"r([0-9]{1,6})c([0-9]{1,6})b")


@dataclass(frozen=True, eq=False)
class LevelTable:
    rows: Floats
    """(rows, columns). Without headings, the first or the last column may still be a label."""
    labels: Sequence[str] = ()
    shape: Shape | None = None
    headed: bool = False
    """Its headings say which columns are pixels."""
    kind: str | None = None
    """What the headings of this program's own CSV say that it is."""
    refusal: InputError | None = None
    """Why it is no table of ink."""


def read_levels(text: str, refusal: InputError, progress: Progress) -> LevelTable | None:
    """None unless it is a table in which many numbers are not 0, 1 or -1."""
    sample = text[-1_000_000:].strip().split("\n")[-_LINES_SAMPLED:]
    delimiter = next((d for d in _DELIMITERS if 2 * sum(d in line for line in sample) > len(sample)), None)
    if delimiter is None or not _holds_levels(_cells("\n".join(sample), delimiter)):
        return None
    if text.count(delimiter) > 2 * MAX_TOTAL_PIXELS:
        raise too_many_pixels()
    rows = _cells(text, delimiter)
    width = commonest([len(cells) for cells in rows.values()])
    lines = [line for line, cells in rows.items() if 2 * len(cells) > width and not cells[0].startswith("# ")]
    if width < _NARROWEST or not lines:
        return None
    header = rows[lines.pop(0)] if len(lines) > 1 and _is_header(rows[lines[0]]) else []
    if len(lines) > MAX_GLYPHS:
        raise InputError("{count} glyphs are past the limit of {limit}.", count=len(lines), limit=MAX_GLYPHS)
    for line in lines:
        if len(rows[line]) != width:
            raise InputError(
                "Line {line} has {count} values, but others have {usual}.",
                line=line,
                count=len(rows[line]),
                usual=width,
            )
    header = [""] * (width - len(header)) + header[:width] if header else []
    order, shape, kind = _columns(header)
    headed = bool(order)
    if not headed:
        worded = [
            k for k in (0, width - 1) if 2 * sum(_number(rows[n][k]) is None for n in lines) > len(lines)
        ]
        order = [k for k in range(width) if k not in worded]
    others = sorted(set(range(width)) - set(order), key=lambda k: (not (header and header[k].strip()), k))
    labels = [unguard(rows[line][others[0]]).strip() for line in lines] if others else []
    values = np.array([_numbers(rows[line], order, line) for line in reporting(lines, progress)])
    return LevelTable(values, labels, shape, headed or bool(others), kind, refusal)


def _cells(text: str, delimiter: str) -> dict[int, list[str]]:
    """By line number, without empty lines and without the empty cells at the ends of lines."""
    reader, rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), {}
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                rows[reader.line_num] = cells
    except csv.Error:
        return {}
    return rows


def _number(cell: str) -> float | None:
    try:
        number = parse_number(cell.strip())
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _holds_levels(rows: dict[int, list[str]]) -> bool:
    """The ends of a row are left out, since they may be labels."""
    numbers = [_number(cell) for cells in rows.values() if not _is_header(cells) for cell in cells[1:-1]]
    levels = sum(number not in (None, -1, 0, 1) for number in numbers)
    return levels > max(GREY_SHARE * len(numbers), _NARROWEST) and 2 * numbers.count(None) < len(numbers)


def _is_header(cells: list[str]) -> bool:
    return 2 * sum(_number(cell) is None for cell in cells) > len(cells) or counts_up(cells[1:-1])


def _columns(header: list[str]) -> tuple[list[int], Shape | None, str | None]:
    """Those that are headed as pixels, in order, with any grid and kind that the headings give."""
    if header[:2] == ["label", "r1c1r"] and (last := _OWN_COLOUR.fullmatch(header[-1])):
        return list(range(1, len(header))), (int(last[1]), int(last[2])), COLOUR.name
    if header[:2] == ["label", "sample1"]:
        return list(range(1, len(header))), None, SOUND.name
    columns = pixel_columns(header)
    return (columns.order, columns.shape, None) if columns else ([], None, None)


def _numbers(cells: list[str], order: list[int], line: int) -> Floats:
    try:
        numbers = np.array([cells[column] for column in order], float)
    except ValueError:
        numbers = np.array([_number(cells[column]) for column in order], float)
    if not np.isfinite(numbers).all():
        column = order[int(np.isfinite(numbers).argmin())]
        raise InputError(
            "Line {line}, column {column} holds “{value}”, which is not a number.",
            line=line,
            column=column + 1,
            value=cells[column][:20],
        )
    return numbers
