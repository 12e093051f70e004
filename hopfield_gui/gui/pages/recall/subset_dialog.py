"""Finding the most or the least orthogonal glyphs, or the most that the network holds."""

from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from hopfield_gui.analysis.subsets import Subset, orthogonal_subset, stable_subset
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.document.document import Document
from hopfield_gui.document.to_order import switch_on_only
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.pages.recall.order_dialog import overlap_text
from hopfield_gui.gui.pages.recall.pattern_tiles import PatternTiles
from hopfield_gui.gui.widgets.controls import NumberBox, Picker
from hopfield_gui.gui.widgets.dialogs import dialog_buttons
from hopfield_gui.gui.widgets.layouts import column, row
from hopfield_gui.gui.widgets.text import Paragraph, label, set_tone

_USUAL_COUNT = 4


class SubsetDialog(QDialog):
    """It chooses from all the glyphs, switched on or not."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Find a set of glyphs"))
        self._document, self._indices = document, tuple[int, ...]()
        aims = {
            "most": tr("The most orthogonal"),
            "least": tr("The least orthogonal"),
            "stable": tr("As many as {network} keeps stable", network=tr(document.setup.network.title)),
        }
        self.aim = Picker(self.windowTitle(), aims, self._search)
        self.count_box = NumberBox(tr("How many"), 2, max(len(document.entries), 2), self._search)
        self.count_box.show_value(min(_USUAL_COUNT, len(document.entries) - 1))
        self.job, self.tiles, self.note = Job(self), PatternTiles(tr("Preview")), Paragraph(lines=3)
        self.finished.connect(self.job.drop)
        self.buttons = dialog_buttons(self, tr("Switch on only these"))
        choice = row((self.aim, 1), label(tr("How many")), self.count_box)
        layout = column(choice, (self.tiles, 1), self.note, self.buttons)
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self._search(None)

    def edited(self) -> Document:
        return switch_on_only(self._document, self._indices)

    def _search(self, _: object) -> None:
        aim = self.aim.currentData()
        self.count_box.setEnabled(aim != "stable")
        self._show((), tr("Working…"))
        self.job.start(
            partial(_find, self._document, aim, int(self.count_box.value())), self._take, self._fail
        )

    def _take(self, found: Subset) -> None:
        sentences = [
            tr("Glyphs found: {count}.", count=len(found.indices)),
            overlap_text(found.mean_overlap, found.largest_overlap) if len(found.indices) > 1 else "",
            tr("No other set is better.")
            if found.exact
            else tr("This is the best that a search found; a better set may exist."),
        ]
        self._show(found.indices, " ".join(filter(None, sentences)))

    def _fail(self, error: InputError) -> None:
        self._show((), error.cause, "warning")

    def _show(self, indices: tuple[int, ...], note: str, tone: str = "muted") -> None:
        self._indices, entries = indices, [self._document.entries[index] for index in indices]
        self.tiles.show_pictures([entry.pixels for entry in entries], [entry.label for entry in entries])
        self.note.setText(note)
        set_tone(self.note, tone)
        self.buttons.buttons()[0].setEnabled(bool(indices))


def _find(document: Document, aim: str, count: int, progress: Progress) -> Subset:
    patterns = document.glyphs(switched_off_too=True).pixels.reshape(len(document.entries), -1)
    if aim == "stable":
        return stable_subset(patterns, document.setup, document.seed, progress)
    return orthogonal_subset(patterns, count, most=aim == "most", progress=progress)
