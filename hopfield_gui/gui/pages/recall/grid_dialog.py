"""Choosing another grid, with a preview of what becomes of a glyph."""

from PySide6.QtWidgets import QDialog, QWidget

from hopfield_gui.analysis.task import Cue
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.kinds import INK, SOUND
from hopfield_gui.core.kinds.sound import SAMPLE_RATE
from hopfield_gui.core.language import tr, trn
from hopfield_gui.document import edits
from hopfield_gui.document.document import Document
from hopfield_gui.gui.widgets.controls import NumberBox, Picker, button
from hopfield_gui.gui.widgets.dialogs import dialog_buttons
from hopfield_gui.gui.widgets.layouts import STRETCH, column, row
from hopfield_gui.gui.widgets.pixel_view import PixelView
from hopfield_gui.gui.widgets.text import label, set_tone

_LONGEST_SIDE, _LONGEST_CLIP = 2000, 60 * SAMPLE_RATE


class GridDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Resize the grid"))
        self._document = document
        is_sound = document.kind is SOUND
        across, longest = (tr("Samples"), _LONGEST_CLIP) if is_sound else (tr("Width"), _LONGEST_SIDE)
        self.width_box = NumberBox(across, 1, max(longest, document.shape[1]), self._preview)
        self.height_box = NumberBox(tr("Height"), 1, max(_LONGEST_SIDE, document.shape[0]), self._preview)
        for box, side in zip((self.height_box, self.width_box), document.shape, strict=True):
            box.show_value(side)
            box.setKeyboardTracking(True)
        ways = {
            "stretch": tr("Stretch the glyphs")
            if document.kind is INK
            else tr("Scale them, and crop to fill"),
            "margins": tr("Keep their pixels, and change the margins"),
        }
        self.way = Picker(tr("What happens to the glyphs"), ways, self._preview)
        self._picture = PixelView(tr("Preview"))
        self.note = label(wrap=True)
        self.buttons = dialog_buttons(self, tr("Resize"))
        self.fit_button, height = button("", self._fit), label(tr("Height"))
        size = row(label(across), self.width_box, height, self.height_box, STRETCH)
        layout = column(size, self.way, (self._picture, 1), self.note, self.fit_button, self.buttons)
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        for control in (height, self.height_box, self.way):
            control.setVisible(not is_sound)
        self.resize(360, 380)
        self._preview(None)

    def resized(self, document: Document) -> Document:
        return edits.resize_grid(document, self._shape(), stretch=self.way.currentData() == "stretch")

    def _shape(self) -> tuple[int, int]:
        return int(self.height_box.value()), int(self.width_box.value())

    def _largest(self) -> tuple[int, int]:
        return self._document.kind.largest_grid(len(self._document.entries), self._shape())

    def _fit(self) -> None:
        for box, side in zip((self.height_box, self.width_box), self._largest(), strict=True):
            box.show_value(side)
        self._preview(None)

    def _preview(self, _: object) -> None:
        document, (height, width) = self._document, self._shape()
        sample = document.entries[0].pixels if document.entries else document.cue.drawing
        try:
            document.kind.check_grid(len(document.entries), (height, width))
            self._picture.show_pixels(self.resized(Document(Cue(sample))).cue.drawing)
            note, fits = trn("{n} neuron", "{n} neurons", height * width * document.kind.depth), True
            if document.kind is SOUND:
                note = f"{SOUND.size_text((height, width))} · {note}"
        except InputError as error:
            note, fits = error.cause, False
        self.fit_button.setVisible(not fits)
        self.fit_button.setText(tr("Use {size}", size=document.kind.size_text(self._largest())))
        self.note.setText(note)
        set_tone(self.note, "muted" if fits else "warning")
        self.buttons.buttons()[0].setEnabled(fits)
