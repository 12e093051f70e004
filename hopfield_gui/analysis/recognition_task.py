"""What Recognise mode holds. The names of the fields are keys of saved files."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import ComparedByValue, Glyph, Pixels
from hopfield_gui.ocr.handwriting.builtin import memory_file

PAD_SIDE = 128
# About a sixteenth of a letter's height, like the pens that the built-in handwriting was written with.
PEN_WIDTH = 7


class Mode(StrEnum):
    RESTORE = "restore"
    RECOGNISE = "recognise"


@dataclass(frozen=True)
class Examples:
    """What one memory of handwriting is told to hold."""

    sets: tuple[str, ...] = ()
    """Names of built-in handwriting."""
    taught: tuple[Glyph, ...] = ()

    def __post_init__(self) -> None:
        for name in self.sets:
            memory_file(name)


@dataclass(frozen=True, eq=False)
class RecognitionTask(ComparedByValue):
    drawing: Pixels | None = None
    """Of any size, since a cue or a file may have given it. None while the pad is blank."""
    uses_own: bool = False
    builtin: Examples = field(default_factory=lambda: Examples(("latin",)))
    own: Examples = field(default_factory=Examples)
    """What that memory holds besides the stored glyphs."""

    def __post_init__(self) -> None:
        taught = (each.pixels for each in (*self.builtin.taught, *self.own.taught))
        if any(each is not None and each.ndim != 2 for each in (self.drawing, *taught)):
            raise InputError("A drawing must have the shape (height, width).")

    @property
    def examples(self) -> Examples:
        """Of the memory in use."""
        return self.own if self.uses_own else self.builtin

    def with_examples(self, **changes: Any) -> "RecognitionTask":
        changed = replace(self.examples, **changes)
        return replace(self, own=changed) if self.uses_own else replace(self, builtin=changed)

    def with_set(self, name: str, *, held: bool = True) -> "RecognitionTask":
        others = tuple(each for each in self.examples.sets if each != name)
        return self.with_examples(sets=(*others, name) if held else others)

    def with_drawing(self, drawing: Pixels | None) -> "RecognitionTask":
        return replace(self, drawing=drawing if drawing is not None and drawing.any() else None)
