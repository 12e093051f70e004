"""The corrections to a reading: encoding, kind, size, ink, how many to take, threshold and cells."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.glyphs import MAX_GLYPHS
from hopfield_gui.core.kinds import INK, KINDS, SOUND, PatternKind
from hopfield_gui.core.language import current_language, tr
from hopfield_gui.core.parameters import Options, Parameter
from hopfield_gui.formats.encodings import likely_encodings
from hopfield_gui.formats.labels import FEW
from hopfield_gui.formats.options import (
    ASKED_FOR,
    ENCODING,
    FIRST,
    FOR_ANY_FILE,
    FOR_IMAGES,
    HALFTONE,
    KIND,
    LABEL_BY,
    ReadOptions,
)
from hopfield_gui.gui.widgets.controls import NumberBox, Picker, check_box
from hopfield_gui.gui.widgets.layouts import boxed, column, row
from hopfield_gui.gui.widgets.option_form import OptionForm
from hopfield_gui.gui.widgets.text import label, set_tone


class ReadingForm(QWidget):
    changed = Signal()

    def __init__(self, pictures: bool, first: int | None) -> None:
        super().__init__()
        self.size_typed = False
        self._pictures = pictures
        self._values = ReadOptions(first=first).values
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
        self.first_box = check_box(tr("Only the first of each label:"), self._choose_first)
        self.first_count = NumberBox(
            tr("How many of each label"), 1, MAX_GLYPHS, lambda _: self._choose_first(True)
        )
        self.first_count.expect("888")
        self.first_count.show_value(FEW)
        self._first_row = boxed(row((self.first_box, 1), self.first_count))
        self._first_row.hide()
        self.folder_box = check_box(
            tr("Label by folder"), lambda on: self._set(LABEL_BY.name, "folder" if on else "file")
        )
        self.folder_box.hide()
        self.encoding_picker = Picker(
            tr("Encoding"),
            likely_encodings(current_language()) | {"utf-8-sig": "UTF-8"},
            partial(self._set, ENCODING.name),
        )
        question = label(
            tr("The file is not in UTF-8. Choose the encoding in which the labels read rightly."), wrap=True
        )
        set_tone(question, "warning")
        self.encoding_row = boxed(column(question, self.encoding_picker, spacing=2))
        """The dialog puts it under the labels that it is about."""
        self.encoding_row.hide()
        rows = (self._kind_row, self.halftone_box, self.fields, self._first_row, self.folder_box)
        self.setLayout(column(title, *rows))
        self._show()

    @property
    def kind(self) -> PatternKind:
        return self._usual if self._fixed else self._chosen or self._usual

    @property
    def encoding(self) -> object:
        return self._values[ENCODING.name]

    @property
    def label_by(self) -> object:
        return self._values[LABEL_BY.name]

    @property
    def asked_shape(self) -> object:
        return (None, None) if self.kind is SOUND else self._values["shape"]

    def suggest(self, kind: PatternKind, *, fixed: bool) -> None:
        """The kind until the user chooses one. That of a cue is `fixed` by the memory."""
        self._usual, self._fixed = kind, fixed
        self._show()

    def options(self, roles: Options) -> ReadOptions:
        """With the names that the user gave each role. Raises `InputError` for a size past the limits."""
        invert = self._values["invert"] and self.kind is INK
        kind = {"kind": self.kind.name, "halftone": self._halftone, "invert": invert}
        return ReadOptions.of(
            self._values | {**roles} | kind | ({"shape": (None, None)} if self.kind is SOUND else {})
        )

    def answer(self, options: ReadOptions) -> None:
        """Take one of the readings of an ambiguous file."""
        for name in ("shape", "column_major", "trim", "first", *(parameter.name for parameter in ASKED_FOR)):
            self._values[name] = options.values[name]
        self.size_typed = False
        self._show()
        self.changed.emit()

    def ask_encoding(self) -> bool:
        """Show the list, and try its first. False if the user has been asked already."""
        if self._values[ENCODING.name]:
            return False
        self.encoding_row.show()
        self._set(ENCODING.name, self.encoding_picker.currentData())
        return True

    def forget_size(self) -> None:
        """Another set has a size of its own."""
        self._values |= {
            "shape": (None, None),
            "column_major": False,
            "patterns_in": None,
            "label_column": None,
        }
        self.size_typed = False

    def offer(self, *, pictures: bool, many: bool, by_folder: bool | None) -> None:
        """Show the corrections that suit what was read. `by_folder` is None if there are no folders."""
        self._pictures = pictures
        if many:
            self._first_row.show()
        self.folder_box.setVisible(by_folder is not None)
        self.folder_box.setChecked(bool(by_folder))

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
        self.first_box.setChecked(bool(self._values[FIRST.name]))
        if self._values[FIRST.name]:
            self._first_row.show()

    @property
    def _halftone(self) -> bool:
        return bool(self._values[HALFTONE.name]) and self.kind is INK

    def _choose_kind(self, name: str) -> None:
        self._chosen = KINDS[name]
        self._set(HALFTONE.name, False)

    def _choose_first(self, wanted: bool) -> None:
        self._set(FIRST.name, int(self.first_count.value()) if wanted else None)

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
