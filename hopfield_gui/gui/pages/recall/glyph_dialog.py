"""Drawing a stored glyph again, or its partner."""

from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QMenu, QWidget

from hopfield_gui.analysis.task import Cue
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyph
from hopfield_gui.core.kinds import kind_of, kind_of_shape
from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import quoted
from hopfield_gui.document import edits
from hopfield_gui.document.document import Document
from hopfield_gui.gui.pages.common.drawing_pad import DrawingPad
from hopfield_gui.gui.state.store import Store
from hopfield_gui.gui.state.undo_actions import UndoActions
from hopfield_gui.gui.widgets.controls import NumberBox, action, button, configured
from hopfield_gui.gui.widgets.dialogs import dialog_buttons, show_error
from hopfield_gui.gui.widgets.layouts import STRETCH, column, row
from hopfield_gui.gui.widgets.text import label, menu_text

_LONGEST_PARTNER_SIDE = 128
_MOST_COPY_ITEMS = 100


class GlyphDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, glyph: Glyph) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._old_label = glyph.label
        self._draft = Store(Document(Cue(glyph.pixels)), self)
        self.name = configured(QLineEdit(glyph.label), accessibleName=tr("Name"))
        self.pad = DrawingPad(title, self._draft, UndoActions(self, self._draft).both)
        self.buttons = dialog_buttons(self, tr("OK"))
        self.rows = column(row(label(tr("Name")), (self.name, 1)), (self.pad, 1), self.buttons)
        self.rows.setContentsMargins(10, 10, 10, 10)
        self.setLayout(self.rows)
        self.resize(500, 520)

    def glyph(self) -> Glyph:
        return Glyph(self.name.text().strip() or self._old_label, self._draft.document.cue.drawing)


class PartnerDialog(GlyphDialog):
    def __init__(self, parent: QWidget, document: Document, index: int) -> None:
        entry = document.entries[index]
        shape = document.partner_shape or entry.pixels.shape
        blank = Glyph(f"{entry.label}′", kind_of_shape(shape).blank(shape[:2]))
        super().__init__(
            parent, tr("The partner of {glyph}", glyph=quoted(entry.label)), entry.partner or blank
        )
        self._removed = False
        longest = max(_LONGEST_PARTNER_SIDE, *self._draft.document.shape)
        self.width_box = NumberBox(tr("Width"), 1, longest, self._resize)
        self.height_box = NumberBox(tr("Height"), 1, longest, self._resize)
        self.copy_menu = QMenu(self)
        for other in document.entries[:_MOST_COPY_ITEMS]:
            self.copy_menu.addAction(action(self, menu_text(quoted(other.label)), partial(self._copy, other)))
        size = row(label(tr("Size of all partners")), self.width_box, label("×"), self.height_box, STRETCH)
        size.addWidget(button(tr("Copy a glyph"), self.copy_menu))
        self.rows.insertLayout(1, size)
        if entry.partner:
            remove = button(tr("No partner"), self._remove)
            self.buttons.addButton(remove, QDialogButtonBox.ButtonRole.ResetRole)
        self._draft.changed.connect(self._show_size)
        self._show_size()

    def partner(self) -> Glyph | None:
        return None if self._removed else self.glyph()

    def _show_size(self) -> None:
        self.height_box.show_value(self._draft.document.shape[0])
        self.width_box.show_value(self._draft.document.shape[1])

    def _resize(self, _: float) -> None:
        shape = int(self.height_box.value()), int(self.width_box.value())
        try:
            self._draft.edit(tr("Resize the grid"), edits.resize_grid(self._draft.document, shape))
        except InputError as error:
            show_error(self, tr("The grid was not changed."), error)
            self._show_size()

    def _copy(self, other: Glyph) -> None:
        draft = self._draft.document
        try:
            draft.kind.check_same(kind_of(other.pixels))
        except InputError as error:
            show_error(self, tr("Copy a glyph"), error)
            return
        self._draft.edit(
            tr("Copy a glyph"), edits.draw_cue(draft, draft.kind.resized(other.pixels, draft.shape))
        )
        self.name.setText(other.label)

    def _remove(self) -> None:
        self._removed = True
        self.accept()
