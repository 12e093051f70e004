"""The corrections to a reading: kind, size, transposition and ink, and an image's threshold and cells."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.kinds import INK, KINDS, SOUND, PatternKind
from hopfield_gui.core.language import tr
from hopfield_gui.core.parameters import Parameter
from hopfield_gui.formats.options import ASKED_FOR, FOR_ANY_FILE, FOR_IMAGES, HALFTONE, KIND, ReadOptions
from hopfield_gui.gui.widgets.controls import Picker, check_box
from hopfield_gui.gui.widgets.layouts import boxed, column, row
from hopfield_gui.gui.widgets.option_form import OptionForm
from hopfield_gui.gui.widgets.text import label


class ReadingForm(QWidget):
    changed = Signal()

    def __init__(self, pictures: bool) -> None:
        super().__init__()
        self.size_typed = False
        self._pictures = pictures
        self._values = ReadOptions().values
        self._size = (1, 1)  # In the boxes: as typed, or else as read.
        self.fields = OptionForm()
        self.fields.changed.connect(self._set)
        self._usual: PatternKind = INK
        self._chosen: PatternKind | None = None
        self._fixed = False
        kinds = {name: tr(kind.title) for name, kind in KINDS.items() if not (pictures and kind is SOUND)}
        self.kind_picker = Picker(tr(KIND.title), kinds, self._choose_kind)
        self.halftone_box = check_box(tr(HALFTONE.title), self._choose_halftone, tr(HALFTONE.help))
        self._kind_row = boxed(row(label(tr(KIND.title)), (self.kind_picker, 1)))
        title = label(tr("Correct the reading"), "title")
        self.setLayout(column(title, self._kind_row, self.halftone_box, self.fields))
        self._show()

    @property
    def kind(self) -> PatternKind:
        return self._usual if self._fixed else self._chosen or self._usual

    def suggest(self, kind: PatternKind, *, fixed: bool) -> None:
        """The kind until the user chooses one. That of a cue is `fixed` by the memory."""
        self._usual, self._fixed = kind, fixed
        self._show()

    def options(self) -> ReadOptions:
        """Raises `InputError` for a size past the limits."""
        invert = self._values["invert"] and self.kind is INK
        kind = {"kind": self.kind.name, "halftone": self._halftone, "invert": invert}
        return ReadOptions.of(self._values | kind | ({"shape": (None, None)} if self.kind is SOUND else {}))

    def answer(self, options: ReadOptions) -> None:
        """Take one of the readings of an ambiguous file."""
        for name in ("shape", "column_major", "trim", *(parameter.name for parameter in ASKED_FOR)):
            self._values[name] = options.values[name]
        self.size_typed = False
        self._show()
        self.changed.emit()

    def show_size(self, shape: tuple[int, int]) -> None:
        self._size = shape[::-1]
        self._show()

    def _show(self) -> None:
        parameters: tuple[Parameter, ...] = (*FOR_ANY_FILE, *FOR_IMAGES) if self._pictures else FOR_ANY_FILE
        unused = ("threshold", "invert") if self.kind is not INK else ("threshold",) * self._halftone
        parameters = tuple(each for each in parameters if each.name not in unused)
        self.fields.show_options(parameters, self._values | {"shape": self._size})
        self.fields.setVisible(self.kind is not SOUND)
        self.kind_picker.show_value(self.kind.name)
        self._kind_row.setVisible(not self._fixed)
        self.halftone_box.setVisible(self._pictures and (self.kind is INK or not self._fixed))
        self.halftone_box.setChecked(self._halftone)

    @property
    def _halftone(self) -> bool:
        return bool(self._values[HALFTONE.name]) and self.kind is INK

    def _choose_kind(self, name: str) -> None:
        self._chosen = KINDS[name]
        self._set(HALFTONE.name, False)

    def _choose_halftone(self, wanted: bool) -> None:
        self._chosen = INK if wanted else None
        self._set(HALFTONE.name, wanted)

    def _set(self, name: str, value: Any) -> None:
        if name == "shape":
            sides = zip(value, self._size, self._values["shape"], strict=True)
            self._size, self.size_typed = value, True
            if self._pictures:  # An image keeps its proportions until both sides are given.
                value = tuple(given if side == shown else side for side, shown, given in sides)
        elif name == "column_major" and self._pictures:
            self._values["shape"] = self._values["shape"][::-1]
        elif name == "cells" and value == (1, 1):
            value = None
        self._values[name] = value
        self._show()
        self.changed.emit()
