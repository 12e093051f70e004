"""Glyphs from typed characters, in any installed font."""

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.document import edits
from hopfield_gui.document.document import Document
from hopfield_gui.formats.fonts import bundled_font, render_characters
from hopfield_gui.formats.installed_fonts import InstalledFont, installed_fonts
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.gallery import Gallery
from hopfield_gui.gui.widgets.controls import Picker, configured
from hopfield_gui.gui.widgets.dialogs import dialog_buttons
from hopfield_gui.gui.widgets.layouts import column, row
from hopfield_gui.gui.widgets.text import label, set_tone


class TypedDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Add typed characters"))
        self.document = self._before = document
        """With the characters added."""
        self._fonts = [InstalledFont("", bundled_font(), 0)]
        self._job, self._font_job = Job(self), Job(self)
        self.characters = configured(
            QLineEdit(), accessibleName=tr("Characters"), placeholderText=tr("For example: ABC ąęł ЖФЯ ♠♥")
        )
        self.characters.textChanged.connect(self._draw)
        self.font_picker = Picker(tr("Font"), {"0": tr("Looking for fonts…")}, self._draw)
        self.font_picker.setMinimumContentsLength(22)
        self.font_picker.setSizeAdjustPolicy(Picker.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.gallery, self.note = Gallery(), label(wrap=True)
        buttons = dialog_buttons(self, tr("Add"))
        self.accept_button = buttons.buttons()[0]
        top = row(label(tr("Characters")), (self.characters, 1), label(tr("Font")), self.font_picker)
        layout = column(top, (self.gallery, 1), self.note, buttons)
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self.resize(48 * self.fontMetrics().height(), 25 * self.fontMetrics().height())
        self.characters.setFocus()
        self._draw("")
        self._font_job.start(lambda progress: installed_fonts(None, progress), self._list_fonts, self._fail)

    def _list_fonts(self, fonts: list[InstalledFont]) -> None:
        self._fonts = fonts
        self.font_picker.clear()
        for number, font in enumerate(fonts):
            self.font_picker.addItem(font.name, str(number))
        self._draw("")

    def _draw(self, _: str) -> None:
        text, font = self.characters.text(), self._fonts[self.font_picker.currentIndex()]
        document = self._before

        def work(progress: Progress) -> tuple[Glyphs, Document]:
            glyphs = render_characters(text, document.shape, font.path, font.face, progress)
            return glyphs, edits.add_glyphs(document, glyphs)

        self.accept_button.setEnabled(False)
        self._job.start(work, self._show, self._fail)

    def _show(self, result: tuple[Glyphs, Document]) -> None:
        glyphs, self.document = result
        self.gallery.show_glyphs(glyphs)
        self.note.clear()
        self.accept_button.setEnabled(True)

    def _fail(self, error: InputError) -> None:
        self.gallery.show_glyphs(None)
        self.note.setText(error.cause)
        set_tone(self.note, "warning" if self.characters.text().strip() else "muted")
