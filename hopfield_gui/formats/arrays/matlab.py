"""Numbers, text and cell arrays in the .mat files of MATLAB 5 to 7.

SciPy's reader is not used for these: one wrong byte in a type code makes it crash the whole process.
A file is a 128-byte header and then elements, each a type, a size and data padded to 8 bytes.
Damage raises any of the ordinary errors of struct, zlib and numpy.
"""

import math
import struct
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.glyphs import check_size

_HEADER, _ENOUGH_FOR_A_NAME = 128, 4096
_MATRIX, _COMPRESSED, _UTF8 = 14, 15, 16
_TYPES = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}
_TYPES |= {17: "u2", 18: "u4"}  # UTF-16 and UTF-32
_CELL, _TEXT, _NUMERIC = 1, 4, range(6, 16)
_COMPLEX = 0x800

Elements = Iterator[tuple[int, memoryview]]


class Stored(NamedTuple):
    """A variable that has not been unpacked yet. `size` is its bytes once it is."""

    name: str
    shape: tuple[int, ...]
    size: int
    read: Callable[[], NDArray[Any]]


def stored_variables(content: bytes) -> Iterator[Stored | None]:
    """Each variable, or None for one of another class, such as a structure or a sparse matrix."""
    order = {b"IM": "<", b"MI": ">"}[content[_HEADER - 2 : _HEADER]]
    for code, data in _elements(memoryview(content)[_HEADER:], order):
        start, size = data, len(data)
        if code == _COMPRESSED:
            opening = zlib.decompressobj().decompress(data[: 2 * _ENOUGH_FOR_A_NAME], _ENOUGH_FOR_A_NAME)
            start, size = memoryview(opening)[8:], struct.unpack_from(f"{order}II", opening)[1]
        elif code != _MATRIX:
            raise ValueError(code)
        parts = _elements(start, order)
        if _flags(parts, order) & 0xFF in (_CELL, _TEXT, *_NUMERIC):
            shape, name = _shape_and_name(parts, order)
            yield Stored(name, shape, size, partial(_unpack, code, data, size, order)) if name else None
        else:
            yield None


def _elements(data: memoryview, order: str) -> Elements:
    position = 0
    while position < len(data):
        code, size = struct.unpack_from(f"{order}II", data, position)
        if code >> 16:  # Up to four bytes of data share the tag.
            yield code & 0xFFFF, data[position + 4 : position + 8][: code >> 16]
            position += 8
            continue
        if position + 8 + size > len(data):
            raise EOFError
        yield code, data[position + 8 : position + 8 + size]
        position += 8 + size + (0 if code == _COMPRESSED else -size % 8)


def _flags(parts: Elements, order: str) -> int:
    return struct.unpack_from(f"{order}I", next(parts)[1])[0]


def _shape_and_name(parts: Elements, order: str) -> tuple[tuple[int, ...], str]:
    shape = np.frombuffer(next(parts)[1][:128], f"{order}u4")
    return tuple(shape.tolist()), str(next(parts)[1], "utf-8", "replace")


def _unpack(code: int, data: memoryview, size: int, order: str) -> NDArray[Any]:
    if code == _COMPRESSED:
        inflater = zlib.decompressobj()
        data = memoryview(inflater.decompress(data, size + 16))[8 : 8 + size]
        if not inflater.eof:
            raise EOFError  # The checksum comes last.
    return _matrix(data, order)


def _matrix(data: memoryview, order: str, in_cell: bool = False) -> NDArray[Any]:
    """Text comes as a string a row, and a cell array as an array of arrays."""
    if not data:
        return np.empty((0, 0))
    parts = _elements(data, order)
    flags = _flags(parts, order)
    shape, _ = _shape_and_name(parts, order)
    if flags & 0xFF == _CELL and not in_cell:
        check_size(math.prod(shape), 1)
        cells = np.empty(math.prod(shape), object)
        for index in range(len(cells)):
            cells[index] = _matrix(next(parts)[1], order, in_cell=True)
        return cells.reshape(shape, order="F")
    if flags & 0xFF not in (_TEXT, *_NUMERIC) or flags & _COMPLEX or 0 in shape:
        return np.empty((0, 0))
    code, values = next(parts)
    if code == _UTF8:
        values, code = memoryview(str(values, "utf-8", "replace").encode("utf-32-le")), 18
        order = "<"
    array = np.frombuffer(values, order + _TYPES[code]).reshape(shape, order="F")
    if flags & 0xFF != _TEXT:
        return array
    rows = np.ascontiguousarray(array.reshape(shape[0], -1), "<u4")
    return np.array([row.tobytes().decode("utf-32-le", "replace").rstrip() for row in rows])
