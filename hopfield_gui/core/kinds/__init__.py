"""The kinds of pattern: ink, grey, colour and sound. Each owns its coding, its damage and its drawing.

A state is always bool. Ink is (height, width). The others have a last axis with the neurons of one pixel or
sample, and its length tells the kind: so any state can be drawn, and none can pass for one of another kind.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels, as_pixels
from hopfield_gui.core.kinds.base import BLACK, WHITE, Colour, PatternKind, Rgb, Values
from hopfield_gui.core.kinds.ink import InkKind
from hopfield_gui.core.kinds.photo import ColourPhoto, GreyPhoto
from hopfield_gui.core.kinds.sound import Sound

__all__ = [
    "COLOUR",
    "GREY",
    "INK",
    "KINDS",
    "SOUND",
    "PatternKind",
    "Rgb",
    "Values",
    "as_state",
    "find_kind",
    "kind_of",
    "kind_of_shape",
    "picture_of",
]

INK, GREY, COLOUR, SOUND = InkKind(), GreyPhoto(), ColourPhoto(), Sound()
KINDS: dict[str, PatternKind] = {kind.name: kind for kind in (INK, GREY, COLOUR, SOUND)}

_BY_LAST_AXES = {kind.last_axes: kind for kind in KINDS.values()}


def find_kind(name: str | PatternKind) -> PatternKind:
    if isinstance(name, PatternKind):
        return name
    if not isinstance(name, str) or name not in KINDS:
        raise InputError("There is no kind “{name}”; use {names}.", name=name, names=", ".join(KINDS))
    return KINDS[name]


def kind_of(state: Pixels) -> PatternKind:
    """The kind of one state. A flat one counts as ink."""
    return kind_of_shape(state.shape)


def kind_of_shape(shape: tuple[int, ...]) -> PatternKind:
    kind = _BY_LAST_AXES.get(shape[2:])
    if kind is None or (kind is SOUND and shape[0] != 1):
        raise InputError(
            "This array is not the neurons of a glyph, a picture or a clip. "
            'Code it first, as in Glyphs(values, kind="colour").'
        )
    return kind


def as_state(array: NDArray[Any]) -> Pixels:
    """The array as one state of any kind. Grey levels are refused, and never taken for ink."""
    state = array if isinstance(array, np.ndarray) and array.dtype == bool else as_pixels(array)
    kind_of(state)
    return state


def picture_of(state: Pixels, ink: Colour = BLACK, paper: Colour = WHITE) -> Rgb:
    """Any state as uint8 (height, width, 3). Glyphs and waveforms are drawn in `ink` on `paper`."""
    kind = kind_of(state)
    return kind.picture(kind.decode(state), ink, paper)
