"""A square matrix as one compact text, so that it can be an option: compared, hashed and saved.

The text is `neurons:layout:type:levels:data`, where the data is deflated and then in base 64. The layout
`upper` holds just the upper triangle of a symmetric matrix, and `whole` holds every row. If `levels` is not
0, so many distinct values come first, and each weight is its place among them.
"""

import base64
import re
import zlib
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats
from hopfield_gui.core.language import tr
from hopfield_gui.core.parameters import Parameter, Value

MAX_NEURONS = 4096
LARGEST_WEIGHT = 1e9

# Past this, weights that all differ are kept to 7 digits, or a project could be 170 MB.
_MOST_NEURONS_IN_FULL = 1024
_MOST_LEVELS = 2**16
_HEAD = re.compile(r"([1-9][0-9]{0,3}):(upper|whole):(u1|u2|f4|f8):([0-9]{1,5}):")


@dataclass(frozen=True)
class MatrixOption(Parameter):
    """Given as a square array, and held packed. The empty text stands for none."""

    unset: str
    """What there is in place of a matrix."""

    def check(self, value: Any) -> str:
        if not isinstance(value, str):
            return "" if value is None else pack_matrix(value)
        if value:
            unpack_matrix(value)
        return value

    def summary(self, value: Value) -> str:
        size = len(unpack_matrix(str(value))) if value else 0
        return tr("imported, {size}×{size}", size=size) if size else tr(self.unset)


def checked_matrix(weights: ArrayLike) -> Floats:
    """A new array."""
    try:
        matrix = np.empty(0) if np.iscomplexobj(weights) else np.array(weights, float)
    except (TypeError, ValueError):
        matrix = np.empty(0)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or not matrix.size:
        raise InputError("The weights must be a square table of numbers.")
    return _bounded(matrix)


def check_neurons(count: int) -> None:
    if count > MAX_NEURONS:
        raise InputError(
            "Weights can be given for at most {limit} neurons, and here are {size}.",
            limit=MAX_NEURONS,
            size=count,
        )


def pack_matrix(weights: ArrayLike) -> str:
    matrix = checked_matrix(weights)
    check_neurons(size := len(matrix))
    layout = "upper" if np.array_equal(matrix, matrix.T) else "whole"
    values = matrix[_upper(size)] if layout == "upper" else matrix.ravel()
    levels = np.unique(values)
    if len(levels) <= min(_MOST_LEVELS, len(values) // 2):
        kind, values = "u1" if len(levels) <= 256 else "u2", np.searchsorted(levels, values)
    else:
        kind, levels = "f8" if size <= _MOST_NEURONS_IN_FULL else "f4", levels[:0]
    # Real numbers hardly deflate, and trying takes seconds.
    data = zlib.compress(
        levels.astype("<f8").tobytes() + values.astype("<" + kind).tobytes(), len(levels) > 0
    )
    return f"{size}:{layout}:{kind}:{len(levels)}:{base64.b64encode(data).decode()}"


@lru_cache(maxsize=2)
def unpack_matrix(text: str) -> Floats:
    """Read-only."""
    if not (head := _HEAD.match(text)):
        raise InputError("The weights must be a square table of numbers.")
    size, upper, kind, levels = int(head[1]), head[2] == "upper", np.dtype("<" + head[3]), int(head[4])
    check_neurons(size)
    count = size * (size + 1) // 2 if upper else size**2
    try:
        stream = zlib.decompressobj()
        data = stream.decompress(base64.b64decode(text[head.end() :]), 8 * levels + count * kind.itemsize + 1)
        values = np.frombuffer(data, kind, count, 8 * levels)
        values = np.frombuffer(data, "<f8", levels)[values] if levels else values
        if not stream.eof:
            raise ValueError
    except (ValueError, IndexError, zlib.error) as error:
        raise InputError("The saved weights are damaged.") from error
    matrix = np.empty((size, size))
    if upper:
        matrix[_upper(size)] = matrix.T[_upper(size)] = values
    else:
        matrix[:] = values.reshape(size, size)
    matrix.flags.writeable = False
    return _bounded(matrix)


def _upper(size: int) -> Any:
    return ~np.tri(size, k=-1, dtype=bool)


def _bounded(matrix: Floats) -> Floats:
    if not -LARGEST_WEIGHT <= matrix.min() <= matrix.max() <= LARGEST_WEIGHT:
        raise InputError("Each weight must be a number, at most a billion in size.")
    return matrix
