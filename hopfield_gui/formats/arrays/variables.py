"""Which of a file's arrays are the patterns, and along which axis they lie."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import MAX_GLYPHS, MAX_TOTAL_PIXELS, check_size
from hopfield_gui.formats.arrange import sizes_in
from hopfield_gui.formats.arrays.files import NamedArray
from hopfield_gui.formats.cuts import elongation, size_choice
from hopfield_gui.formats.layout import Break, Layout, Marks, Shape, all_known, as_marks, too_many_pixels
from hopfield_gui.formats.options import AmbiguousFile, ReadChoice, ReadOptions

_LABELS = ("labels", "label", "names", "classes", "classlabels")
_WEIGHTS = ("w", "weights")


@dataclass(frozen=True, eq=False)
class Arrays:
    variables: dict[str, NamedArray]
    matlab: bool = False

    def layout(self, name: str, options: ReadOptions, grid: Shape | None, cues: bool) -> Layout:
        if options.variable is None and (saved := self._saved_network()):
            return saved
        found = self._pixel_arrays(options, cues)
        if len(found) > 1:
            return self._a_glyph_each(found, options)
        ((key, pixels),) = found.items()
        if pixels.ndim == 2:
            return Layout(pixels, labels=self.labels(), array=True)
        labels, variable = self.labels(), self.variables[key]
        if variable.read().dtype != object:
            pixels = self._count_first(pixels, name, options, grid)
        elif len(labels) == variable.shape[0]:  # A row of cells for each class.
            labels = [label for label in labels for _ in range(len(pixels) // len(labels))]
        return _stacked(pixels, labels)

    def largest(self, options: ReadOptions) -> NDArray[Any]:
        """The array that the options name, or else the largest that is not named as labels or weights."""
        key = options.variable
        if key is None or "" in self.variables:
            names = [name for name in self.variables if name.lower() not in (*_LABELS, *_WEIGHTS)]
            key = max(names, key=lambda name: math.prod(self.variables[name].shape), default=None)
        elif key not in self.variables:
            raise InputError(
                "There is no array “{name}”; the file has {names}.", name=key, names=", ".join(self.variables)
            )
        if key is None or not math.prod(self.variables[key].shape):
            raise _empty()
        return self.variables[key].read()

    def _saved_network(self) -> Layout | None:
        """The hopfieldnetwork package saves the weights, then the patterns as columns, on a square grid."""
        if list(self.variables) != ["arr_0", "arr_1"]:
            return None
        weights, patterns = self.variables.values()
        if len(patterns.shape) not in (1, 2) or weights.shape != patterns.shape[:1] * 2:
            return None
        if (
            weights.shape == patterns.shape
            and _is_numeric(weights)
            and (weights.read().diagonal() == 1).any()
        ):
            return None
        size, side = patterns.shape[0], math.isqrt(patterns.shape[0])
        rows = _pixels(patterns.read()).reshape(size, -1).T
        return Layout(rows, shape=(side, side) if side * side == size else None, patterns_in="rows")

    def _pixel_arrays(self, options: ReadOptions, cues: bool) -> dict[str, Marks]:
        if options.variable is not None and "" not in self.variables:
            return {options.variable: _pixels(self.largest(options))}
        found, faults, total = {}, {}, 0
        for key, variable in self.variables.items():
            if len(self.variables) > 1 and (key.lower() in _LABELS or math.prod(variable.shape) < 3):
                continue
            total += min(math.prod(variable.shape), MAX_TOTAL_PIXELS)
            if total > 3 * MAX_TOTAL_PIXELS:
                raise too_many_pixels()
            try:
                marks = _pixels(variable.read())
                # Weights, too, can be -1, 0 and 1.
                found[key] = marks if cues and key.lower() not in _WEIGHTS else all_known(marks)
            except InputError as error:
                faults[key] = error
        suspects = [key for key in faults if key.lower() not in _WEIGHTS]
        if found:
            # Weights and settings are passed over, but not a spoilt glyph among glyphs.
            shapes = {self.variables[key].shape for key in found} if len(found) > 1 else set()
            suspects = [key for key in suspects if self.variables[key].shape in shapes]
            if not suspects:
                return found
        if not faults:
            raise _empty()
        key = max(suspects or faults, key=lambda key: math.prod(self.variables[key].shape))
        if len(self.variables) == 1:
            raise faults[key]
        raise InputError("In the array “{name}”: {cause}", name=key, cause=faults[key].cause)

    def _a_glyph_each(self, found: dict[str, Marks], options: ReadOptions) -> Layout:
        """Arrays A, B, C of one size are glyphs; arrays such as `train` and `test` are a choice."""
        first = next(iter(found.values()))
        if first.ndim == 2 and all(pixels.shape == first.shape for pixels in found.values()):
            if 1 in first.shape:
                rows = np.stack([pixels.ravel() for pixels in found.values()])
                return Layout(rows, labels=list(found), patterns_in="rows")
            if elongation(first.shape) <= 2 and (len(found) > 2 or max(map(len, found)) <= 2):
                return _stacked(np.stack(list(found.values())), list(found))
        largest_first = sorted(found, key=lambda key: -found[key].size)
        raise AmbiguousFile(
            "Several arrays could be the patterns.",
            [
                ReadChoice(
                    "×".join([f"{key}: {len(found[key])}", *map(str, found[key].shape[1:])]),
                    replace(options, variable=key),
                )
                for key in largest_first
            ],
        )

    def _count_first(self, pixels: Marks, name: str, options: ReadOptions, grid: Shape | None) -> Marks:
        """numpy stacks glyphs as (count, height, width), and MATLAB as (height, width, count)."""
        last = pixels.transpose(2, 0, 1)
        usual, other = (last, pixels) if self.matlab else (pixels, last)
        for shape in ((options.height, options.width), *sizes_in(name), grid or ()):
            for stack in (usual, other):
                if stack.shape[1:] == (shape[::-1] if options.column_major else shape):
                    return stack
        square = usual.shape[1] == usual.shape[2]
        usual_fits, other_fits = (elongation(stack.shape[1:]) <= 2 for stack in (usual, other))
        if not self.matlab and (usual_fits or other.shape[1] != other.shape[2]):
            return usual
        if square or (usual_fits and not other_fits):
            return usual
        if self.matlab and other_fits and not usual_fits:
            return other
        ways = []
        for stack in sorted((usual, other), key=lambda stack: elongation(stack.shape[1:])):
            height, width = stack.shape[:0:-1] if options.column_major else stack.shape[1:]
            ways.append(
                size_choice(len(stack), (height, width), replace(options, width=width, height=height))
            )
        raise AmbiguousFile("The glyphs could be stacked along the first axis or the last.", ways)

    def labels(self) -> list[str]:
        for key, variable in self.variables.items():
            if key.lower() in _LABELS and math.prod(variable.shape) <= MAX_GLYPHS * 100:
                try:
                    return [_label(value) for value in variable.read().ravel()[: MAX_GLYPHS + 1]]
                except InputError:
                    continue  # Labels saved as Python objects; the glyphs are still good.
        return []


def _label(value: Any) -> str:
    if isinstance(value, np.ndarray):
        value = value.flat[0] if value.size else ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return f"{value:g}" if isinstance(value, np.floating) else str(value)


def _is_numeric(variable: NamedArray) -> bool:
    return variable.read().dtype.kind in "biuf"


def _empty() -> InputError:
    return InputError("The file holds no patterns.")


def _pixels(values: NDArray[Any]) -> Marks:
    """Two or three dimensions of pixels. A MATLAB cell array holds a glyph in each cell."""
    if values.size == 0 or values.ndim == 0:
        raise _empty()
    if values.dtype == object:
        cells = as_marks(list(values.flat))
        if cells.size == 0:
            raise _empty()
        return cells.reshape(len(cells), -1) if cells.ndim != 3 or 1 in cells.shape[1:] else cells
    if values.ndim > 3:
        values = values.squeeze()
    if values.ndim > 3:
        raise InputError("The array has {count} dimensions; patterns have up to three.", count=values.ndim)
    return np.atleast_2d(as_marks(values))


def _stacked(pixels: Marks, labels: list[str]) -> Layout:
    count, height, width = pixels.shape
    check_size(count, height * width)
    breaks = [Break(row, "") for row in range(0, count * height, height)]
    # Column vectors, as textbooks write them, give no grid.
    shape = None if width == 1 and height > 16 else (height, width)
    rows = pixels.reshape(-1, width if shape else height)
    return Layout(rows, breaks if shape else (), labels=labels, shape=shape, patterns_in="rows")
