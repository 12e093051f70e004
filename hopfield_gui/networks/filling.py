"""Unknown pixels: reading a cue that has some, and guessing them from the known ones."""

from collections.abc import Callable
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Pixels, as_pixels, size_text
from hopfield_gui.core.kinds import COLOUR, GREY, SOUND, PatternKind, Values, kind_of_shape
from hopfield_gui.core.progress import Progress

# Soft guesses that firm up slowly restore more than one hard step does; alike glyphs need many rounds.
_MOST_ROUNDS = 60
_DAMPING = 0.5
_SETTLED = 0.002


def read_cue(cue: ArrayLike, known: ArrayLike, *, several: bool = False) -> tuple[Pixels, Pixels]:
    """The cue's pixels and its mask, in one shape. Unknown pixels may hold anything, even NaN.

    For `several` cues, one mask may serve all.
    """
    mask, values = as_pixels(known), _as_array(cue)
    shapes = [values.shape, values.shape[1:]] if several else [values.shape]
    shape = next((shape for shape in shapes if _same_pixels(mask.shape, shape)), None)
    if several and mask.ndim > 1 and len(mask) == len(values) and _same_pixels(mask.shape[1:], shapes[1]):
        shape = values.shape
    if shape is None:
        raise InputError(
            "The mask of known pixels is of size {mask}, but the cue is of size {cue}.",
            mask=size_text(mask.shape) or 1,
            cue=size_text(shapes[-1]) or 1,
        )
    mask = np.broadcast_to(mask.reshape(shape), values.shape)
    pixels = np.zeros(values.shape, bool)
    pixels[mask] = as_pixels(values[mask])
    return pixels, mask


def read_coded_cue(
    kind: PatternKind,
    shape: tuple[int, ...],
    cue: ArrayLike,
    known: ArrayLike | None,
    *,
    several: bool = False,
) -> tuple[Pixels, Pixels | None]:
    """The same for a picture or a clip, given as values or as neurons. The mask has a bool for each pixel."""
    values, grid = _as_array(cue), shape[:2]
    leading, own = values.shape[:several], values.shape[several:]
    coded = values.dtype == bool and own in (shape, (prod(shape),))
    if not coded:
        _check_values(kind, grid, own, values.dtype == bool)
    mask = None
    if known is not None:
        mask = read_cue(np.zeros((*leading, *grid), bool), known, several=several)[1]
        if coded:
            values = np.where(kind.spread(mask).reshape(values.shape), values, False)
        elif values.dtype.kind in "iuf":
            lost = ~mask.reshape(values.shape[: several + min(kind.value_axes, 2)])
            values = values.copy()
            values[lost] = 0
    return values.copy() if coded else kind.encode(values), mask


def _check_values(kind: PatternKind, grid: tuple[int, ...], shape: tuple[int, ...], is_bool: bool) -> None:
    """Tell a cue of another kind from one of another size."""
    if is_bool:
        kind.check_same(kind_of_shape(shape))
    elif len(shape) != kind.value_axes:
        kind.check_same(next((k for k in (SOUND, GREY, COLOUR) if k.value_axes == len(shape)), kind))
    if is_bool or shape != kind.decode(kind.blank(grid)).shape:
        raise InputError(
            "The cue is of size {cue}, but the stored patterns are of size {stored}.",
            cue=size_text(shape[:2]) or 1,
            stored=size_text(grid[-kind.value_axes :]),
        )


def _as_array(cue: ArrayLike) -> Values:
    try:
        return np.asarray(cue)
    except ValueError as error:
        raise InputError("The patterns or their rows differ in size.") from error


def _same_pixels(first: tuple[int, ...], second: tuple[int, ...]) -> bool:
    return first == second or (1 in (len(first), len(second)) and np.prod(first) == np.prod(second))


def soft_answer(fields: Floats, tolerance: float) -> Floats:
    """tanh(field / mean |field|): from -1 to 1 whatever the size of the weights, and 0 for a tie."""
    fields = np.where(np.abs(fields) > tolerance, fields, 0)
    return np.tanh(fields / (np.abs(fields).mean() or 1))


def mean_field(
    cue: Pixels,
    known: Pixels,
    fields: Callable[[Floats], Floats],
    tolerance: float,
    progress: Progress,
) -> Floats:
    """How each unknown neuron leans, from -1 to 1, once they have all heard the known ones and each other.

    `fields(guess)` gives every neuron's field less its threshold. In `guess` the known neurons stay at ±1.
    The others start silent, at 0, and in each round move halfway to their soft answers.
    """
    guess, unknown = np.where(cue, 1.0, -1.0) * known, ~known
    for done in range(_MOST_ROUNDS):
        progress(done / _MOST_ROUNDS)
        answer = soft_answer(fields(guess)[unknown], tolerance)
        change = _DAMPING * (answer - guess[unknown])
        guess[unknown] += change
        if np.abs(change).max() < _SETTLED:
            break
    return answer
