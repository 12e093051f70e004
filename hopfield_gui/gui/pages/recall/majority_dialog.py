"""Making a cue from the signed majority of chosen glyphs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QDialog, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.document.document import Document
from hopfield_gui.document.to_order import majority_cue, majority_votes
from hopfield_gui.gui.pages.recall.pattern_tiles import PatternTiles
from hopfield_gui.gui.widgets.controls import action
from hopfield_gui.gui.widgets.dialogs import dialog_buttons
from hopfield_gui.gui.widgets.layouts import column, row
from hopfield_gui.gui.widgets.pixel_view import PixelView
from hopfield_gui.gui.widgets.text import Line, Paragraph, label

_SIGNS = {1: "+ ", -1: "− ", 0: ""}
_NEXT_SIGN = {0: 1, 1: -1, -1: 0}
_USUAL_COUNT = 3


class MajorityDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, chosen: Sequence[int] = ()) -> None:
        """Unless several are `chosen`, it starts with the first three that are switched on."""
        super().__init__(parent)
        self.setWindowTitle(tr("A cue from a majority"))
        self._document, entries = document, document.entries
        first = [index for index, entry in enumerate(entries) if entry.enabled][:_USUAL_COUNT]
        self._signs = dict.fromkeys(chosen if len(chosen) > 1 else first, 1)
        self.tiles, self.picture = PatternTiles(tr("Memory")), PixelView(tr("Preview"))
        self.tiles.show_pictures(
            [entry.pixels for entry in entries], list(map(self._caption, range(len(entries))))
        )
        self.tiles.pressed.connect(self._turn)
        self.tiles.doubleClicked.connect(self._turn)
        action(self.tiles, "", lambda: self._turn(self.tiles.currentIndex()), "Space", local=True)
        self.picture.setMinimumWidth(9 * self.fontMetrics().height())
        self.picture.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.formula, self.note = Line(role="title"), Paragraph(lines=2, role="muted")
        self.buttons = dialog_buttons(self, tr("Use as the cue"))
        hint = label(
            tr("Click a glyph to add it, again to subtract it, and again to leave it out."),
            "muted",
            wrap=True,
        )
        layout = column(
            hint, (row((self.tiles, 2), (self.picture, 1)), 1), self.formula, self.note, self.buttons
        )
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self._preview()

    def edited(self) -> Document:
        return replace(self._document, cue=majority_cue(self._document, self._signs))

    def _caption(self, index: int) -> str:
        return _SIGNS[self._signs.get(index, 0)] + self._document.entries[index].label

    def _turn(self, place: QModelIndex) -> None:
        if place.isValid():
            if sign := _NEXT_SIGN[self._signs.pop(place.row(), 0)]:
                self._signs[place.row()] = sign
            self.tiles.captions.setData(place, self._caption(place.row()))
            self._preview()

    def _preview(self) -> None:
        pixels = majority_cue(self._document, self._signs).drawing
        tied = majority_votes(self._document, self._signs) == 0
        self.tiles.faded = set(range(len(self._document.entries))) - self._signs.keys()
        self.tiles.viewport().update()
        self.picture.show_pixels(pixels)
        terms = " ".join(map(self._caption, sorted(self._signs))).removeprefix("+ ")
        self.formula.setText(f"sign({terms})" if self._signs else "")
        count = int(np.count_nonzero(tied))
        note = (
            tr("Tied pixels, which become ink: {count}.", count=count)
            if pixels[tied].any()
            else tr("Tied pixels, which become paper: {count}.", count=count)
        )
        self.note.setText(note if count and self._signs else "")
        self.buttons.buttons()[0].setEnabled(bool(self._signs))
