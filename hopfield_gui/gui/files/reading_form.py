"""The corrections to a reading: size, transposition and ink, and for images the threshold and the cells."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.glyphs import MAX_GRID_PIXELS
from hopfield_gui.core.language import tr
from hopfield_gui.formats.options import ReadOptions
from hopfield_gui.gui.widgets.controls import NumberBox, check_box, show_value, slider
from hopfield_gui.gui.widgets.layouts import boxed, column, row
from hopfield_gui.gui.widgets.text import label

_MOST_CELLS_A_SIDE = 200


class ReadingForm(QWidget):
    changed = Signal()

    def __init__(self, pictures: bool) -> None:
        super().__init__()
        self._pictures = pictures
        self._values: dict[str, Any] = {}
        self._base = ReadOptions()
        self.width_box = _count_box(tr("Width"), MAX_GRID_PIXELS, lambda _: self._resize("width"))
        self.height_box = _count_box(tr("Height"), MAX_GRID_PIXELS, lambda _: self._resize("height"))
        self.transpose_box = check_box(
            tr("Transpose"), self._transpose, tr("The pixels run down the columns, not along the rows")
        )
        self.invert_box = check_box(tr("Swap ink and paper"), lambda on: self._set(invert=on))
        self.automatic_box = check_box(tr("Automatic threshold"), self._set_automatic)
        self.automatic_box.setChecked(True)
        self.threshold_slider = slider(tr("Threshold"), 0, 100, self._set_threshold)
        show_value(self.threshold_slider, 50)
        self.columns_box = _count_box(tr("Columns"), _MOST_CELLS_A_SIDE, self._set_cells)
        self.rows_box = _count_box(tr("Rows"), _MOST_CELLS_A_SIDE, self._set_cells)
        for_pictures = boxed(
            column(
                self.automatic_box,
                row(label(tr("Threshold")), (self.threshold_slider, 1)),
                label(tr("Cut a sheet into cells"), "title"),
                row(label(tr("Columns")), (self.columns_box, 1), label(tr("Rows")), (self.rows_box, 1)),
            )
        )
        size = row(label(tr("Width")), (self.width_box, 1), label(tr("Height")), (self.height_box, 1))
        title = label(tr("Correct the reading"), "title")
        self.setLayout(column(title, size, self.transpose_box, self.invert_box, for_pictures))
        for_pictures.setVisible(pictures)

    @property
    def size_typed(self) -> bool:
        return "width" in self._values or "height" in self._values

    def options(self) -> ReadOptions:
        """Raises `InputError` for a size past the limits."""
        return replace(self._base, **self._values)

    def answer(self, options: ReadOptions) -> None:
        """Take one of the readings of an ambiguous file."""
        self._base = options
        for name in ("width", "height", "column_major"):
            self._values.pop(name, None)
        self.transpose_box.setChecked(options.column_major)
        self.changed.emit()

    def show_size(self, shape: tuple[int, int]) -> None:
        for box, side in zip((self.height_box, self.width_box), shape, strict=True):
            if box.value() != side:
                box.show_value(side)

    def _set(self, **values: Any) -> None:
        self._values |= values
        self.changed.emit()

    def _resize(self, side: str) -> None:
        sides = {"width": int(self.width_box.value()), "height": int(self.height_box.value())}
        # An image keeps its proportions until both sides are given.
        self._set(**({side: sides[side]} if self._pictures else sides))

    def _transpose(self, on: bool) -> None:
        if self._pictures and self.size_typed:
            self._values |= {"width": self._values.get("height"), "height": self._values.get("width")}
        self._set(column_major=on)

    def _set_automatic(self, on: bool) -> None:
        self._set(threshold=None if on else self.threshold_slider.value() / 100)

    def _set_threshold(self, percent: int) -> None:
        self.automatic_box.setChecked(False)
        self._set(threshold=percent / 100)

    def _set_cells(self, _: float) -> None:
        cells = int(self.columns_box.value()), int(self.rows_box.value())
        self._set(cells=None if cells == (1, 1) else cells)


def _count_box(name: str, most: int, change: Callable[[float], object]) -> NumberBox:
    box = NumberBox(name, 1, most, lambda _: None)
    box.valueChanged.connect(change)
    box.expect("8888")
    return box
