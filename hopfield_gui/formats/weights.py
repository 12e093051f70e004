"""A square weight matrix from a table of numbers, or from a .npy, .npz or .mat file."""

import codecs
import csv
import io
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.glyphs import Floats
from hopfield_gui.core.numbers import parse_number
from hopfield_gui.core.packed_matrix import MAX_NEURONS, check_neurons, checked_matrix
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.formats.arrays.files import NamedArray, mat_variables, npy_variables, npz_variables

MAX_FILE_BYTES = 500_000_000
"""The largest matrix, written out with every digit."""

_SPARE_ROWS = 100
_LONGEST_LINE = 100 * MAX_NEURONS
_USUAL_NAMES = ("w", "weights")
_TIDY = str.maketrans("−–[]{}", "--    ")
_SPACED_NUMBERS = re.compile(r'[0-9.]"? +"?[-+.0-9]')
_ACCOUNTING = re.compile(r"^\((.+)\)$|^(.+)-$")
_COMMENT = re.compile(r'[ "]*[#%](?!N/A|[A-Z/0]+[!?])')  # A spreadsheet's #DIV/0! is none.
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")


class _Row(NamedTuple):
    line: int
    numbers: Floats


def load_weights(path: str | os.PathLike[str], progress: Progress = ignore_progress) -> Floats:
    """(neurons, neurons), where row i holds the weights into neuron i. Titles and headings are left out."""
    with about_file(path), Path(path).open("rb") as file:
        length = os.fstat(file.fileno()).st_size
        if length > MAX_FILE_BYTES:
            raise InputError("The file is past the limit of {limit} MB.", limit=MAX_FILE_BYTES // 10**6)
        head = file.peek(16)
        if head.startswith(b"\x93NUMPY"):
            return _square_array(npy_variables(file.read()))
        if head.startswith(b"PK\3\4"):
            return _square_array(npz_variables(lambda: Path(path).open("rb")))
        if head.startswith(b"MATLAB "):
            return _square_array(mat_variables(file.read()))
        wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        with io.TextIOWrapper(file, "utf-16" if wide else "utf-8-sig", "replace") as text:
            return _square_table(_lines(text, length, progress))


def _square_array(variables: dict[str, NamedArray]) -> Floats:
    square = {name: each for name, each in variables.items() if each.shape == each.shape[:1] * 2 > ()}
    names = [name for name in square if name.lower() in _USUAL_NAMES] or [
        name for name in square if square[name].shape[0] > 1 or len(square) == 1
    ]
    if not names:
        raise InputError("The weights must be a square table of numbers.")
    if len(names) > 1:
        raise InputError(
            "The file has several square arrays: {names}. Name the weights W.", names=", ".join(names)
        )
    check_neurons(square[names[0]].shape[0])
    return checked_matrix(square[names[0]].read())


def _lines(text: IO[str], length: int, progress: Progress) -> Iterator[str]:
    read = 0
    while line := text.readline(_LONGEST_LINE):
        if "\0" in line or len(line) == _LONGEST_LINE:
            raise InputError("The weights must be a square table of numbers.")
        progress(min(read / (length or 1), 1))
        read += len(line)
        yield line


def _square_table(lines: Iterator[str]) -> Floats:
    rows: list[_Row] = []
    faults: dict[int, InputError] = {}
    for number, line in enumerate(lines, 1):
        try:
            numbers = _numbers(line, number)
        except InputError as fault:  # A title, unless the table turns out to lack this line.
            if len(faults) < _SPARE_ROWS:
                faults[number] = fault
            continue
        if numbers.size:
            rows.append(_Row(number, numbers))
        if max(len(rows), numbers.size) > MAX_NEURONS + _SPARE_ROWS:
            check_neurons(max(len(rows), numbers.size))
    if not rows:
        raise next(iter(faults.values()), InputError("The weights must be a square table of numbers."))
    width = max(Counter(len(row.numbers) for row in rows).items(), key=lambda each: each[0] * each[1])[0]
    body = [row for row in rows if len(row.numbers) == width]
    for row in rows:
        if len(row.numbers) != width:
            faults[row.line] = InputError(
                "Line {line} has {count} numbers, but the others have {width}.",
                line=row.line,
                count=len(row.numbers),
                width=width,
            )
    # With a row missing, a faulty line beside the table is no title. Headings lack only the corner.
    margin = int(len(body) < width)
    headings = [row for row in rows if len(row.numbers) == len(body) and _counts_up(row.numbers)]
    if headings and headings[0].line < body[0].line:
        faults.pop(headings[0].line, None)
    if spoiled := [line for line in faults if body[0].line - margin <= line <= body[-1].line + margin]:
        raise faults[min(spoiled)]
    matrix = _without_numbering(np.array([row.numbers for row in body]))
    if matrix.shape[0] != matrix.shape[1]:
        raise InputError(
            "The weights must be square, but here are {rows} rows of {columns} numbers.",
            rows=matrix.shape[0],
            columns=matrix.shape[1],
        )
    check_neurons(len(matrix))
    return checked_matrix(matrix)


def _without_numbering(table: Floats) -> Floats:
    """A first row or column that counts the neurons is dropped, where that makes the table square."""
    rows, columns = table.shape
    if rows == columns + 1 and _counts_up(table[0]):
        return table[1:]
    return table[:, 1:] if columns == rows + 1 and _counts_up(table[:, 0]) else table


def _counts_up(numbers: Floats) -> bool:
    return len(numbers) > 1 and numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())


def _numbers(line: str, number: int) -> Floats:
    """Those after the line's label, if it has one."""
    if _COMMENT.match(line):
        return np.empty(0)
    line = unicodedata.normalize("NFKC", line).translate(_TIDY).strip().rstrip(";,\t\x1a ")
    marked = (mark for mark in "\t;|" if mark in line)
    delimiter = next(
        marked,
        " " if _SPACED_NUMBERS.search(line, 0, 200) and line.count(" ") >= line.count(",") // 2 else ",",
    )
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        return np.array(cells, float)
    except csv.Error as error:
        raise InputError("Line {line} cannot be split into values.", line=number) from error
    except ValueError:
        values = [_value(cell.strip(), delimiter) for cell in cells]
    start = next((place for place, value in enumerate(values) if value is not None), len(values))
    if None in values[start:]:
        cell = cells[values.index(None, start)].strip()[:30]
        raise InputError(
            "Line {line}: “{cell}” is not a plain number, such as -0.25.", line=number, cell=cell
        )
    return np.array(values[start:], float)


def _value(cell: str, delimiter: str) -> float | None:
    if delimiter == "," and _THOUSANDS.fullmatch(cell):  # It could as well have a decimal comma.
        return None
    above, slash, below = _ACCOUNTING.sub(r"-\1\2", cell).partition("/")
    try:
        return parse_number(above) / (parse_number(below) if slash else 1)
    except (ValueError, ZeroDivisionError):
        return None
