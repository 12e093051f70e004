"""What was read from a file, shown before it is used. It asks where the file is ambiguous."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QListWidget, QRadioButton, QWidget

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import size_text
from hopfield_gui.core.kinds import SOUND, PatternKind
from hopfield_gui.core.language import tr, trn
from hopfield_gui.formats.options import AmbiguousFile, ReadChoice, ReadOptions
from hopfield_gui.formats.photos_and_clips import TooLong
from hopfield_gui.formats.sources import Source
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.gallery import Gallery
from hopfield_gui.gui.files.import_preview import ImportPreview, Use, only_pictures, propose, usual_kind
from hopfield_gui.gui.files.reading_form import ReadingForm
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.gui.widgets.controls import NumberBox
from hopfield_gui.gui.widgets.dialogs import dialog_buttons
from hopfield_gui.gui.widgets.job_bar import JobBar
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.text import Line, label, set_tone


class PreviewDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        sources: Sequence[Source],
        project: Project,
        use: Use | None,
        likely: PatternKind,
    ) -> None:
        """With no `use`, as after a drop, the glyphs suggest one. `likely` is what they look like."""
        super().__init__(parent)
        self.setWindowTitle(_title(sources))
        self.proposal: ImportPreview | None = None
        self._sources, self._project, self._document = sources, project, project.value
        self._undecided, self._likely = use is None, likely
        self._candidates: Sequence[ReadChoice] = ()
        self._tried: set[ReadOptions] = set()
        self._job = Job(self)
        self.gallery, self.headline, self.note = Gallery(), Line(role="headline"), label(wrap=True)
        self.form = ReadingForm(only_pictures(sources))
        self.form.changed.connect(self._read)
        self.question = label(wrap=True)
        set_tone(self.question, "warning")
        self.answers = QListWidget()
        self.answers.setAccessibleName(tr("Ways to read the file"))
        self.answers.currentRowChanged.connect(lambda row: self.form.answer(self._candidates[row].options))
        self._asking = boxed(column(self.question, self.answers))
        self.uses = {
            Use.OPEN: self._radio(tr("Open as a new project")),
            Use.ADD: self._radio(tr("Add to the memory")),
            Use.CUE: self._radio(tr("Use as the cue")),
            Use.TESTS: self._radio(tr("Add to the test cues")),
        }
        self.mismatch = label(wrap=True)
        set_tone(self.mismatch, "warning")
        self.fit_button = self._radio(tr("Fit them to the grid"))
        self.move_button = self._radio(tr("Change the grid to their size"))
        self._sizes = boxed(column(self.mismatch, self.fit_button, self.move_button, spacing=2))
        self.buttons = dialog_buttons(self, "")
        self.accept_button = self.buttons.buttons()[0]
        self._lay_out()
        self.uses[use or Use.ADD].setChecked(True)
        (self.fit_button if self._document.entries else self.move_button).setChecked(True)
        self._job.cancelled.connect(self.reject)
        self.finished.connect(self._job.drop)
        self._read()

    @property
    def use(self) -> Use:
        return next(use for use, radio in self.uses.items() if radio.isChecked())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter after a typed number shows its effect; it must not accept a reading that nobody has seen.
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (entered and isinstance(self.focusWidget(), NumberBox)):
            super().keyPressEvent(event)

    def _radio(self, text: str) -> QRadioButton:
        radio = QRadioButton(text)
        radio.clicked.connect(self._decide)
        return radio

    def _lay_out(self) -> None:
        line = self.fontMetrics().height()
        uses = boxed(column(label(tr("What to do with it"), "title"), *self.uses.values(), spacing=2))
        side = boxed(column(self._asking, self.form, uses, self._sizes, STRETCH, spacing=line * 2 // 3))
        side.setFixedWidth(max(19 * line, side.minimumSizeHint().width()))
        shown = column(self.headline, (self.gallery, 1), self.note)
        layout = column((row((shown, 1), side, spacing=line), 1), row((JobBar(self._job), 1), self.buttons))
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self._asking.hide()
        self._sizes.hide()
        self.gallery.setFocus()
        self.resize(QSize(58 * line, 38 * line).boundedTo(self.screen().availableSize() * 0.92))

    def _decide(self) -> None:
        self._undecided = False
        self._read()

    def _read(self) -> None:
        self.proposal = None
        self.accept_button.setEnabled(False)
        verbs = {
            Use.OPEN: tr("Open"),
            Use.ADD: tr("Add"),
            Use.CUE: tr("Use as the cue"),
            Use.TESTS: tr("Add"),
        }
        self.accept_button.setText(verbs[self.use])
        kind = usual_kind(self._sources, self._likely, self.use, self._document)
        self.form.suggest(kind, fixed=self.use in (Use.CUE, Use.TESTS))
        try:
            request = (
                self._sources,
                self.form.options(),
                self.use,
                self._document,
                self.fit_button.isChecked(),
            )
        except InputError as error:
            self._job.drop()
            self._fail(error)
            return
        self._job.start(partial(propose, *request), self._show, self._fail)

    def _show(self, proposal: ImportPreview) -> None:
        other_size = proposal.read_shape != self._document.shape
        if self._undecided:
            self._undecided = False
            # A whole set on a grid of its own is most likely a course's file, to be worked on as it is.
            is_set = other_size and len(proposal.glyphs) > 1
            in_use = self._project.has_work or self._project.path
            if (is_set and not in_use) or (proposal.replaces and self._document.entries):
                self.uses[Use.OPEN].setChecked(True)
                self._read()
                return
        self.proposal = proposal
        choosing = proposal.use == Use.CUE and len(proposal.glyphs) > 1
        self.gallery.show_glyphs(proposal.glyphs, choose_one=choosing)
        self.headline.setText(proposal.summary)
        self.form.show_size(proposal.read_shape)
        keeps_size = proposal.use == Use.OPEN or proposal.is_drawing or proposal.replaces
        self._sizes.setVisible(other_size and not keeps_size and proposal.glyphs.kind is not SOUND)
        self.mismatch.setText(
            tr(
                "These are {size}, but the grid is {grid}. Either they or the stored glyphs must be resized.",
                size=size_text(proposal.read_shape),
                grid=size_text(self._document.shape),
            )
        )
        notes = [*proposal.notes, tr("Click the one to use.") if choosing else ""]
        if loses := proposal.replaces and bool(self._document.entries or self._document.test_cues):
            warning = tr(
                "The memory holds {own}, and {other} cannot be mixed with them.",
                own=tr(self._document.kind.plural),
                other=tr(proposal.glyphs.kind.plural),
            )
            notes += [warning, tr("These will take their place, and Undo brings them back.")]
            self.accept_button.setText(tr("Replace"))
        self.note.setText(" ".join(filter(None, notes)))
        set_tone(self.note, "warning" if loses else "muted")
        self.accept_button.setEnabled(True)

    def _fail(self, error: InputError) -> None:
        self.gallery.show_glyphs(None)
        self.headline.setText(tr("No glyphs yet"))
        self.note.setText(f"{Path(error.source).name}: {error.cause}" if error.source else error.cause)
        set_tone(self.note, "warning")
        if isinstance(error, AmbiguousFile) and error.candidates:
            self._ask(error)

    def _ask(self, error: AmbiguousFile) -> None:
        self._candidates = error.candidates
        typed = self.form.size_typed
        choose = tr("Choose the reading that looks right, or type the size.")
        self.question.setText(choose if typed else f"{error.cause} {choose}")
        if isinstance(error, TooLong):
            self.question.setText(error.cause)
            typed = False
        with QSignalBlocker(self.answers):
            self.answers.clear()
            self.answers.addItems([candidate.title for candidate in error.candidates])
        self._asking.show()
        self.answers.setMaximumHeight(self.answers.sizeHintForRow(0) * self.answers.count() + 6)
        if not typed and (likeliest := error.candidates[0].options) not in self._tried:
            self._tried.add(likeliest)
            self.answers.setCurrentRow(0)
            self.answers.setFocus()


def _title(sources: Sequence[Source]) -> str:
    if len(sources) > 1:
        return trn("Import {n} file", "Import {n} files", len(sources))
    name = Path(sources[0].path).name
    return tr("Import {name}", name=name) if name else tr("Import what was pasted or dropped")
