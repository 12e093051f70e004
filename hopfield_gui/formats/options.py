"""What a user can say about a file, and the error that asks for it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import MAX_GLYPHS, MAX_GRID_PIXELS, check_size
from hopfield_gui.core.kinds import INK, KINDS, SOUND
from hopfield_gui.core.language import translatable
from hopfield_gui.core.parameters import Choice, Number, Options, Pair, Switch, TextOption, check_options

SHAPE = Pair(
    "shape",
    translatable("Size of a glyph"),
    translatable("The grid, such as 5x7. Numbers and text art are cut to it, and images are scaled."),
    (None, None),
    (
        Number("width", translatable("Width"), "", None, 1, MAX_GRID_PIXELS),
        Number("height", translatable("Height"), "", None, 1, MAX_GRID_PIXELS),
    ),
)
FOR_ANY_FILE = (
    SHAPE,
    Switch(
        "column_major",
        translatable("Transpose"),
        translatable("The pixels run down the columns, as in MATLAB, and not along the rows."),
        False,
    ),
    Switch(
        "invert", translatable("Swap ink and paper"), translatable("Read the negative of each glyph."), False
    ),
)
FOR_IMAGES = (
    Number(
        "threshold",
        translatable("Threshold"),
        translatable("The grey that parts dark from light, from 0 (black) to 1 (white)."),
        None,
        0.0,
        1.0,
    ),
    Pair(
        "cells",
        translatable("Cut a sheet into cells"),
        translatable("How many glyphs an image holds, across and down."),
        None,
        (
            Number("columns", translatable("Columns"), "", 1, 1, MAX_GLYPHS),
            Number("rows", translatable("Rows"), "", 1, 1, MAX_GLYPHS),
        ),
    ),
)
KIND = Choice(
    "kind",
    translatable("Kind"),
    translatable(
        "What the patterns are. Unless it is given, they are ink, or the kind that their file states."
    ),
    None,
    {name: kind.title for name, kind in KINDS.items()},
)
HALFTONE = Switch(
    "halftone",
    translatable("Halftone"),
    translatable("For ink: show a photograph's greys as dots, as a newspaper does."),
    False,
)
TRIM = Switch(
    "trim", translatable("Trim"), translatable("For sound: keep the start of a clip that is too long."), False
)
FOR_KINDS = (KIND, HALFTONE, TRIM)
# The window has no controls for these: it asks when a file needs one.
ASKED_FOR = (
    TextOption("ink_mark", "Mark", "The mark that is ink in text art.", None, flag="--ink"),
    Choice("patterns_in", "Axis", "Where a matrix holds its patterns.", None, {"rows": "", "columns": ""}),
    TextOption("variable", "Name", "The array to take from a .npz or .mat file.", None),
)
READ_OPTIONS = (*FOR_ANY_FILE, *FOR_IMAGES, *FOR_KINDS, *ASKED_FOR)


@dataclass(frozen=True)
class ReadOptions:
    """The checked values of `READ_OPTIONS`, with `shape` as its two sides. One side gives the other."""

    width: int | None = None
    height: int | None = None
    column_major: bool = False
    invert: bool = False
    ink_mark: str | None = None
    threshold: float | None = None
    cells: tuple[int, int] | None = None
    patterns_in: str | None = None
    variable: str | None = None
    kind: str | None = None
    halftone: bool = False
    trim: bool = False

    def __post_init__(self) -> None:
        for name, value in _by_field(check_options(READ_OPTIONS, self.values)).items():
            object.__setattr__(self, name, value)
        if self.halftone and self.kind not in (None, INK.name):
            raise InputError("A halftone is made of ink. Choose either the halftone or the kind.")
        if self.kind != SOUND.name:
            KINDS[self.kind or INK.name].check_grid(1, (self.height or 1, self.width or 1))
        check_size(math.prod(self.cells or ()), 1)

    @classmethod
    def of(cls, values: Options) -> Self:
        return cls(**_by_field(values))

    @property
    def values(self) -> dict[str, Any]:
        """By the names in `READ_OPTIONS`."""
        values = dict(vars(self))
        values["shape"] = values.pop("width"), values.pop("height")
        return values


def _by_field(values: Options) -> dict[str, Any]:
    fields = dict(values)
    fields["width"], fields["height"] = fields.pop("shape", SHAPE.default)
    return fields


class ReadChoice(NamedTuple):
    """One way to read an ambiguous file: its translated description, and the options that choose it."""

    title: str
    options: ReadOptions


class AmbiguousFile(InputError):
    """The file can be read in several ways, or only in another. `candidates` has the most likely first."""

    def __init__(self, template: str, candidates: Sequence[ReadChoice] = (), /, **values: object) -> None:
        super().__init__(template, **values)
        self.candidates = tuple(candidates)
