"""Choosing another grid, with a preview of what becomes of a glyph."""

from PySide6.QtWidgets import QDialog, QWidget

from hopfield_gui.analysis.task import Cue
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import check_size
from hopfield_gui.core.language import tr, trn
from hopfield_gui.document import edits
from hopfield_gui.document.document import Document
from hopfield_gui.gui.widgets.controls import NumberBox, Picker
from hopfield_gui.gui.widgets.dialogs import dialog_buttons
from hopfield_gui.gui.widgets.layouts import STRETCH, column, row
from hopfield_gui.gui.widgets.pixel_view import PixelView
from hopfield_gui.gui.widgets.text import label, set_tone

_LONGEST_SIDE = 2000


class GridDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Resize the grid"))
        self._document = document
        self.width_box = NumberBox(tr("Width"), 1, max(_LONGEST_SIDE, document.shape[1]), self._preview)
        self.height_box = NumberBox(tr("Height"), 1, max(_LONGEST_SIDE, document.shape[0]), self._preview)
        for box, side in zip((self.height_box, self.width_box), document.shape, strict=True):
            box.show_value(side)
            box.setKeyboardTracking(True)
        ways = {
            "stretch": tr("Stretch the glyphs"),
            "margins": tr("Keep their pixels, and change the margins"),
        }
        self.way = Picker(tr("What happens to the glyphs"), ways, self._preview)
        self._picture = PixelView(tr("Preview"))
        self.note = label(wrap=True)
        self.buttons = dialog_buttons(self, tr("Resize"))
        size = row(label(tr("Width")), self.width_box, label(tr("Height")), self.height_box, STRETCH)
        layout = column(size, self.way, (self._picture, 1), self.note, self.buttons)
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self.resize(360, 380)
        self._preview(None)

    def resized(self, document: Document) -> Document:
        return edits.resize_grid(document, self._shape(), stretch=self.way.currentData() == "stretch")

    def _shape(self) -> tuple[int, int]:
        return int(self.height_box.value()), int(self.width_box.value())

    def _preview(self, _: object) -> None:
        document, (height, width) = self._document, self._shape()
        sample = document.entries[0].pixels if document.entries else document.cue.drawing
        try:
            check_size(len(document.entries), height * width)
            self._picture.show_pixels(self.resized(Document(Cue(sample))).cue.drawing)
            note, fits = trn("{n} neuron", "{n} neurons", height * width), True
        except InputError as error:
            note, fits = error.cause, False
        self.note.setText(note)
        set_tone(self.note, "muted" if fits else "warning")
        self.buttons.buttons()[0].setEnabled(fits)
