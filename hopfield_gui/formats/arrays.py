"""The arrays in .npy, .npz and .mat files. Sizes are checked from the headers, and nothing is unpickled."""

import io
import math
import struct
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import MAX_GLYPHS, MAX_TOTAL_PIXELS

_MOST_BYTES = 8 * MAX_TOTAL_PIXELS + 2**22
_MAT_HEADER, _MAT_COMPRESSED = 128, 15


class Variable(NamedTuple):
    """An array that is read only when it is wanted: stored weights can be far larger than the patterns."""

    shape: tuple[int, ...]
    read: Callable[[], NDArray[Any]]


@contextmanager
def _damage_reported() -> Iterator[None]:
    # numpy, zipfile and SciPy raise a dozen kinds of error on a damaged file, and warn besides.
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        raise InputError("The file is damaged or cut short.") from error


def _lazy(shape: tuple[int, ...], size: int, read: Callable[[], NDArray[Any]]) -> Variable:
    @cache
    def checked() -> NDArray[Any]:
        if math.prod(shape) > MAX_TOTAL_PIXELS or size > _MOST_BYTES:
            raise InputError("The file holds more than the limit of {limit} pixels.", limit=MAX_TOTAL_PIXELS)
        with _damage_reported():
            return read()

    return Variable(shape, checked)


def _npy_variable(open_stream: Callable[[], IO[bytes]]) -> Variable:
    with open_stream() as stream:
        old = np.lib.format.read_magic(stream) == (1, 0)
        read_header = np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0
        shape, _, dtype = read_header(stream)

    def read() -> NDArray[Any]:
        if dtype.hasobject:
            raise InputError("The array holds Python objects, which are unsafe to open. Save it as numbers.")
        with open_stream() as stream:
            return np.lib.format.read_array(stream, allow_pickle=False)

    return _lazy(shape, math.prod(shape) * dtype.itemsize, read)


def npy_variables(content: bytes) -> dict[str, Variable]:
    with _damage_reported():
        return {"": _npy_variable(lambda: io.BytesIO(content))}


def npz_variables(archive_source: Callable[[], IO[bytes]]) -> dict[str, Variable]:
    @contextmanager
    def member(name: str) -> Iterator[IO[bytes]]:
        with archive_source() as file, zipfile.ZipFile(file) as archive, archive.open(name) as stream:
            yield stream

    with _damage_reported(), archive_source() as file, zipfile.ZipFile(file) as archive:
        names = [name for name in archive.namelist() if name.endswith(".npy")]
        if not names:
            raise InputError("This archive holds no arrays. Save a spreadsheet as CSV, or unpack a ZIP file.")
        _check_count(len(names))
        return {name[:-4]: _npy_variable(partial(member, name)) for name in names}  # type: ignore[arg-type]


def mat_variables(content: bytes) -> dict[str, Variable]:
    from scipy.io import loadmat, whosmat

    if content.startswith(b"MATLAB 7.3"):
        raise InputError("MATLAB 7.3 files cannot be read. Save it again with the -v7 option.")

    def read(name: str) -> NDArray[Any]:
        return loadmat(io.BytesIO(content), variable_names=[name])[name]

    with _damage_reported():
        listed = whosmat(io.BytesIO(content))
        _check_count(len(listed))
        sizes = list(_mat_sizes(content)) if content.startswith(b"MATLAB") else [0] * len(listed)
        return {
            name: _lazy(shape, size, partial(read, name))
            for (name, shape, kind), size in zip(listed, sizes, strict=True)
            if kind not in ("struct", "object", "sparse", "function", "opaque", "unknown")
        }


def _mat_sizes(content: bytes) -> Iterator[int]:
    """Each variable's bytes once unpacked. The shape of a cell array says nothing of what is in it."""
    tag = struct.Struct("<II" if content[_MAT_HEADER - 2 : _MAT_HEADER] == b"IM" else ">II")
    position = _MAT_HEADER
    while position + tag.size <= len(content):
        kind, size = tag.unpack_from(content, position)
        position += tag.size
        if kind == _MAT_COMPRESSED:
            yield tag.unpack(zlib.decompressobj().decompress(content[position : position + 1024], tag.size))[
                1
            ]
        else:
            yield size
        position += size


def _check_count(count: int) -> None:
    if count > MAX_GLYPHS // 20:
        raise InputError("{count} arrays are past the limit of {limit}.", count=count, limit=MAX_GLYPHS // 20)
