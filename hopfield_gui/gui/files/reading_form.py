"""The corrections to a reading: size, transposition and ink, and for images the threshold and the cells."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.formats.options import ASKED_FOR, FOR_ANY_FILE, FOR_IMAGES, ReadOptions
from hopfield_gui.gui.widgets.layouts import column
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
        self.setLayout(column(label(tr("Correct the reading"), "title"), self.fields))
        self._show()

    def options(self) -> ReadOptions:
        """Raises `InputError` for a size past the limits."""
        return ReadOptions.of(self._values)

    def answer(self, options: ReadOptions) -> None:
        """Take one of the readings of an ambiguous file."""
        for name in ("shape", "column_major", *(parameter.name for parameter in ASKED_FOR)):
            self._values[name] = options.values[name]
        self.size_typed = False
        self._show()
        self.changed.emit()

    def show_size(self, shape: tuple[int, int]) -> None:
        self._size = shape[::-1]
        self._show()

    def _show(self) -> None:
        parameters = (*FOR_ANY_FILE, *FOR_IMAGES) if self._pictures else FOR_ANY_FILE
        self.fields.show_options(parameters, self._values | {"shape": self._size})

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
