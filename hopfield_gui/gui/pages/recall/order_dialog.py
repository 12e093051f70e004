"""Making patterns to order, with a preview."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QDialog, QWidget

from hopfield_gui.analysis.subsets import subset_of
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.kinds import INK
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text, percent_text
from hopfield_gui.core.parameters import Options, defaults_of
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.seeds import MAX_SEED
from hopfield_gui.document.document import Document
from hopfield_gui.document.to_order import RECIPE, add_patterns, ordered_patterns
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.pages.recall.pattern_tiles import PatternTiles
from hopfield_gui.gui.widgets.dialogs import dialog_buttons
from hopfield_gui.gui.widgets.layouts import column
from hopfield_gui.gui.widgets.option_form import OptionForm
from hopfield_gui.gui.widgets.text import Paragraph, set_tone

_MOST_COMPARED = 500


class OrderDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Patterns to order"))
        self._document, self._patterns = document, np.zeros((0, *document.shape), bool)
        self._recipe: dict[str, Any] = defaults_of(RECIPE) | {
            "seed": (document.seed + len(document.entries)) % MAX_SEED,  # so that a second order differs
            "ink": max(round(document.shape[0] * document.shape[1] / 10), 1),
            "alone": not document.entries or document.kind is not INK,
            "grid": document.shape[::-1],
        }
        self.job, self.form = Job(self), OptionForm()
        self.form.changed.connect(self._set)
        self.tiles, self.note = PatternTiles(tr("Preview")), Paragraph(lines=2)
        self.buttons = dialog_buttons(self, tr("Add"))
        layout = column(self.form, (self.tiles, 1), self.note, self.buttons)
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self._set("kind", self._recipe["kind"])

    def edited(self) -> Document:
        return add_patterns(self._document, self._patterns, alone=self._recipe["alone"])

    def accept(self) -> None:
        """Enter in a box both changes the order and accepts it."""
        self.job.wait()
        if len(self._patterns):
            super().accept()

    def _set(self, name: str, value: object) -> None:
        self._recipe = self._recipe | {name: value}
        self.form.show_options(RECIPE, self._recipe)
        self.job.start(
            partial(_preview, self._document, self._recipe), lambda made: self._show(*made), self._fail
        )

    def _show(self, patterns: Pixels, note: str) -> None:
        self._patterns = patterns
        self.tiles.show_pictures(list(patterns), [""] * len(patterns))
        self.note.setText(note)
        set_tone(self.note, "muted" if len(patterns) else "warning")
        self.buttons.buttons()[0].setEnabled(bool(len(patterns)))

    def _fail(self, error: InputError) -> None:
        self._show(self._patterns[:0], error.cause)


def overlap_text(mean: float, largest: float) -> str:
    return tr(
        "Overlap of a pair, |x·y| / N: {mean} on average, {largest} at most.",
        mean=number_text(mean),
        largest=number_text(largest),
    )


def _preview(document: Document, recipe: Options, progress: Progress) -> tuple[Pixels, str]:
    patterns = ordered_patterns(document, recipe)
    note = tr("Ink: {share}.", share=percent_text(float(patterns.mean())))
    if 1 < len(patterns) <= _MOST_COMPARED:
        whole = subset_of(patterns.reshape(len(patterns), -1), np.arange(len(patterns)), exact=True)
        note += " " + overlap_text(whole.mean_overlap, whole.largest_overlap)
    return patterns, note
