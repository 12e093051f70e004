"""Tables of 0/1 or ±1, as programs, spreadsheets and people write them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import MAX_GLYPHS, MAX_TOTAL_PIXELS, as_pixels
from hopfield_gui.core.progress import Progress
from hopfield_gui.formats.layout import Break, Layout, Shape, commonest
from hopfield_gui.formats.spreadsheet import unguard

# A cell's kind is a byte; the first three are the pixels -1, 0 and 1.
_MINUS, _ZERO, _ONE, _EMPTY, _NUMBER, _FAULT, _WORD = range(7)
_SPELLED = {"true": _ONE, "false": _ZERO, "(1)": _MINUS, "1-": _MINUS, "": _EMPTY}
_NUMERAL = re.compile(r"[+-]?(0|[1-9][0-9]*)([.,][0-9]*)?(e[+-]?[0-9]+)?")
_MISSING = re.compile(r"[+-]?(nan|inf|infinity)|n/a|#.+[!?a]")
_LABEL_HEADING = re.compile(r"|label|name|class|letter|char(acter)?|digit|symbol|target|id|index", re.I)
_PIXEL_HEADING = re.compile(r"r([1-9][0-9]{0,8})c([1-9][0-9]{0,8})")
_OWN_HEADER = re.compile(r'^"?label"?([,;\t]) ?"?r1c1\b', re.MULTILINE)
_NO_BRACKETS = str.maketrans("[]{}", "    ")
_SAMPLE = 100_000


class _Row(NamedTuple):
    line: int
    kinds: bytes
    cells: list[str]


def find_delimiter(text: str) -> str | None:
    """What parts the numbers, or None if the text is no table of numbers."""
    if own := _OWN_HEADER.search(text[:_SAMPLE]):
        return own[1]
    sample = unicodedata.normalize("NFKC", text[-_SAMPLE:]).lower()
    value = r"[-+−–(]?(?:[0-9]+|true|false)"
    counts = {
        delimiter: len(re.findall(rf'[0-9e][.)-]?"?{gap}"?(?={value})', sample))
        for delimiter, gap in (("\t", " ?\t *"), (";", " ?; *"), (",", " ?, *"), (" ", " +"))
    }
    counts[","] //= 3 if counts["\t"] or counts[";"] else 1  # These may be decimal commas.
    delimiter = max(counts, key=lambda key: counts[key])
    lines = [line.split(delimiter if delimiter != " " else None) for line in sample.split("\n")[-500:]]
    wide = [cells for cells in lines if len(cells) > 1] if counts[delimiter] * 4 > len(lines) else lines
    rows = [bytes(_kind(cell.strip('"[]{}')) for cell in cells) for cells in wide]
    kinds = b"".join(row.rstrip(bytes([_EMPTY])) for row in rows if _is_data(row))
    drawn = sum(len(line) for line in sample.split("\n")[-500:] if _looks_drawn(line))
    values = set(kinds) & {_MINUS, _ZERO, _ONE}
    if len(values) == 1 and _MINUS not in values:
        # One digit among gaps is a drawing.
        solid = _EMPTY not in kinds and len({len(row) for row in rows if _is_data(row)}) == 1
        return delimiter if solid and not drawn and not re.search(r"^ |[01]  ", sample, re.M) else None
    return delimiter if values and len(kinds) > drawn else None


def _looks_drawn(line: str) -> bool:
    marks = set(line) - set(" \t,;=-[]{}`")
    return 0 < len(marks) <= 2 and any(
        len(word) > 1 and _kind(word) > _ONE and not word.endswith(":")
        for word in re.split(r'[\s,;"\[\]{}]+', line)
    )


def read_table(text: str, delimiter: str, progress: Progress) -> Layout:
    gaps = text.count(delimiter) if delimiter != " " else text.count("0 ") + text.count("1 ")
    if gaps > MAX_TOTAL_PIXELS * 1.02 + 3 * MAX_GLYPHS:
        raise InputError("The file holds more than the limit of {limit} pixels.", limit=MAX_TOTAL_PIXELS)
    own = bool(_OWN_HEADER.search(text[:_SAMPLE]))
    data: list[_Row] = []
    others: list[tuple[int, _Row]] = []
    for row in _rows(text, delimiter, own, progress):
        if _is_data(row.kinds[own:]) and (data or not _counts_up(row.cells)):
            data.append(row)
        else:
            others.append((len(data), row))
    if not data:
        raise InputError("The table holds no rows of 0 and 1, or of -1 and +1.")
    width = commonest([len(row.kinds) for row in data])
    header, breaks = _sort_others(others, width, delimiter)
    for row in data:
        if len(row.kinds) != width:
            raise InputError(
                "Line {line} has {count} values, but others have {usual}.",
                line=row.line,
                count=len(row.kinds),
                usual=width,
            )
    kinds = np.frombuffer(b"".join(row.kinds for row in data), np.uint8).reshape(len(data), width)
    first, last = (1, width) if own else _pixel_columns(data, kinds, header)
    for index in np.flatnonzero((kinds[:, first:last] > _ONE).any(axis=1))[:1]:
        raise _not_a_pixel(data[index], first)
    pixels = as_pixels(kinds[:, first:last].view(np.int8) - 1)
    if own:
        shape = _shape_in(header, pixels.shape[1])
        return Layout(
            pixels, row_labels=[unguard(row.cells[0]) for row in data], shape=shape, patterns_in="rows"
        )
    labels = _labels(data, kinds, header, [*range(first), *range(last, width)])
    return Layout(pixels, breaks, labels, [cell.strip() for cell in header[first:last]])


@lru_cache(maxsize=4096)
def _kind(cell: str) -> int:
    word = unicodedata.normalize("NFKC", cell).strip().lower().replace("−", "-").replace("–", "-")
    if word in _SPELLED:
        return _SPELLED[word]
    if _NUMERAL.fullmatch(word):
        return {-1.0: _MINUS, 0.0: _ZERO, 1.0: _ONE}.get(float(word.replace(",", ".")), _NUMBER)
    return _FAULT if _MISSING.fullmatch(word) else _WORD


def _is_data(kinds: bytes) -> bool:
    pixels = kinds.count(_MINUS) + kinds.count(_ZERO) + kinds.count(_ONE)
    return 2 * pixels > len(kinds) - kinds.count(_EMPTY)


def _counts_up(cells: list[str]) -> bool:
    """Whether the cells are 0, 1, 2, ... or 1, 2, 3, ...: a numbering, not pixels."""
    numbers = [cell.strip() for cell in cells if cell.strip()]
    return len(numbers) > 2 and any(
        all(cell == str(index) for index, cell in enumerate(numbers, start)) for start in (0, 1)
    )


def _rows(text: str, delimiter: str, verbatim: bool, progress: Progress) -> Iterator[_Row]:
    """Each line's cells, without the empty ones at its end."""
    stream = io.StringIO(text)
    lines = (line if verbatim or '"' in line else line.translate(_NO_BRACKETS) for line in stream)
    if delimiter == " ":
        lines = (line.replace("\t", " ").replace("\xa0", " ").strip(" \n;,") for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if reader.line_num % 64 == 0:
                progress(stream.tell() / len(text))
            kinds = bytes(map(_kind, cells)).rstrip(bytes([_EMPTY]))
            del cells[len(kinds) :]
            if len(cells) > 8 and max(kinds[2:-1]) <= _ONE:
                cells = [*cells[:2], *cells[-1:]]  # Only possible labels are needed again.
            yield _Row(reader.line_num, kinds, cells)
    except csv.Error as error:
        raise InputError("Line {line} cannot be split into values.", line=reader.line_num) from error


def _sort_others(others: list[tuple[int, _Row]], width: int, delimiter: str) -> tuple[list[str], list[Break]]:
    """The column headings, and the other lines without pixels. A spoilt row of pixels is never skipped."""
    header: list[str] = []
    breaks = []
    for position, row in others:
        words = row.kinds.count(_WORD)
        wide = len(row.kinds) == width > 1 and (width > 3 or words > 1 or _counts_up(row.cells))
        comment = bool(row.cells) and row.cells[0].startswith(("#", "%")) and row.kinds[0] == _WORD
        heading = (
            words == width - row.kinds.count(_EMPTY) or _counts_up(row.cells) or _counts_up(row.cells[1:])
        )
        heading = heading or _counts_up(row.cells[:-1])
        if wide and heading and (position == 0 or row.cells == header):
            header = row.cells
        elif wide and not comment and (delimiter != " " or words * 2 < width):
            raise _not_a_pixel(row, int(row.kinds[0] == _WORD))
        else:
            breaks.append(Break(position, " ".join(row.cells).strip()))
    return header, breaks


def _pixel_columns(data: list[_Row], kinds: NDArray[np.uint8], header: list[str]) -> tuple[int, int]:
    """The range of columns that is left without up to two of labels in front and one behind."""

    def holds_labels(column: int) -> bool:
        if header and _LABEL_HEADING.fullmatch(header[column].strip()):
            return True
        cells = kinds[:, column]
        others = np.count_nonzero((cells > _ONE) & (cells != _FAULT))
        if others * 2 > len(data) or _counts_up([row.cells[column] for row in data[:1000]]):
            return True
        # Classes 0, 1, 2 in any order, as against one mistyped pixel.
        digits = others > 1 and all(row.cells[column].strip().isdecimal() for row in data)
        return bool(digits)

    width, first = kinds.shape[1], 0
    while first < min(2, width - 1) and holds_labels(first):
        first += 1
    return first, width - (width - first > 1 and holds_labels(-1))


def _labels(data: list[_Row], kinds: NDArray[np.uint8], header: list[str], columns: list[int]) -> list[str]:
    """The wordiest of the label columns. One with no heading that only counts the rows names nothing."""
    for column in sorted(columns, key=lambda column: (-np.count_nonzero(kinds[:, column] == _WORD), column)):
        labels = [row.cells[column if column < kinds.shape[1] - 1 else -1].strip() for row in data]
        if any(labels) and not (header and not header[column].strip() and labels[0] in ("0", "1")):
            return labels
    return []


def _shape_in(header: list[str], pixels: int) -> Shape | None:
    corner = _PIXEL_HEADING.fullmatch(header[-1].strip()) if header else None
    return (int(corner[1]), int(corner[2])) if corner and int(corner[1]) * int(corner[2]) == pixels else None


def _not_a_pixel(row: _Row, first: int) -> InputError:
    column = next((index for index, kind in enumerate(row.kinds) if kind > _ONE and index >= first), 0)
    return InputError(
        "Line {line}, column {column} holds “{value}”; pixels are 0 and 1, or -1 and +1.",
        line=row.line,
        column=column + 1,
        value=" ".join(row.cells[min(column, len(row.cells) - 1)].split())[:20],
    )
