"""What was read from a file, shown before it is used. It asks where the file is ambiguous."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QListWidget, QRadioButton, QWidget

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import size_text
from hopfield_gui.core.kinds import SOUND
from hopfield_gui.core.language import tr, trn
from hopfield_gui.document.document import Document
from hopfield_gui.formats.collection.account import can_only_be_cue
from hopfield_gui.formats.collection.folders import folder_name
from hopfield_gui.formats.collection.opened import Collection, Member
from hopfield_gui.formats.collection.roles import Role, hints_of
from hopfield_gui.formats.options import INVERT, AmbiguousFile, Doubt, ReadChoice, ReadOptions
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.found_glyphs import FoundGlyphs
from hopfield_gui.gui.files.import_preview import ImportPreview, NotRead, Opened, propose, usual_kind
from hopfield_gui.gui.files.reading_form import ReadingForm
from hopfield_gui.gui.files.set_list import SetList
from hopfield_gui.gui.files.use import Use
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.gui.widgets.controls import NumberBox
from hopfield_gui.gui.widgets.dialogs import dialog_buttons
from hopfield_gui.gui.widgets.job_bar import JobBar
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.scrolling import scrolled
from hopfield_gui.gui.widgets.text import Line, label, set_tone

# From so many glyphs on, a few of each label can be asked for.
_MANY = 50


class PreviewDialog(QDialog):
    def __init__(
        self, parent: QWidget, opened: Opened, project: Project, own: Document, use: Use | None
    ) -> None:
        """With no `use`, as after a drop, the glyphs suggest one. `own` is what a new project would close."""
        super().__init__(parent)
        self.setWindowTitle(_title(opened.collection))
        self.proposal: ImportPreview | None = None
        self._opened, self._project, self._document = opened, project, project.value
        self._own = own
        self._opening = Use.REPLACE if own.notebook.blocks or own.notebook.conclusions else Use.OPEN
        self._undecided, self._may_be_cue = use is None, bool(self._document.entries)
        self._candidates: Sequence[ReadChoice] = ()
        self._tried: set[ReadOptions] = set()
        self._job = Job(self)
        self.found = FoundGlyphs()
        self.gallery, self.headline, self.note = self.found.gallery, Line(role="headline"), label(wrap=True)
        self.doubt = label(wrap=True)
        set_tone(self.doubt, "warning")
        self.sets = SetList()
        self.sets.changed.connect(self._read)
        self.sets.replaced.connect(self._start_anew)
        self.found.role_chosen.connect(self.sets.choose)
        self.form = ReadingForm(opened.pictures, opened.first)
        self.form.changed.connect(self._read)
        self.question = label(wrap=True)
        set_tone(self.question, "warning")
        self.answers = QListWidget()
        self.answers.setAccessibleName(tr("Ways to read the file"))
        self.answers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.answers.currentRowChanged.connect(self._answer)
        self._asking = boxed(column(self.question, self.answers))
        self.uses = {
            Use.OPEN: self._radio(tr("Open as a new project")),
            Use.REPLACE: self._radio(tr("Replace the glyphs, keep the report")),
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
        self.uses[self._opening if use == Use.OPEN else use or Use.ADD].setChecked(True)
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
        questions = column(uses, self._sizes, self._asking, self.form, STRETCH, spacing=line // 2)
        side = scrolled(boxed(questions), across=False)
        shown = column(
            self.headline, (self.found, 1), self.note, self.doubt, self.form.encoding_row, self.sets
        )
        layout = column(
            (row((shown, 5), (side, 3), spacing=line), 1), row((JobBar(self._job), 1), self.buttons)
        )
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self._asking.hide()
        self._sizes.hide()
        self.doubt.hide()
        self.gallery.setFocus()
        self.resize(QSize(66 * line, 48 * line).boundedTo(self.screen().availableSize() * 0.88))

    def _decide(self) -> None:
        self._undecided = False
        if self.sets.for_cues != (self.use in (Use.CUE, Use.TESTS)):
            self.sets.asked.clear()
        self._read()

    def _start_anew(self) -> None:
        self.form.forget_size()
        self._tried.clear()
        self._asking.hide()

    def _answer(self, row: int) -> None:
        options = self._candidates[row].options
        self.sets.asked |= {name: role for role in Role for name in options.values[role.value] or ()}
        self.form.answer(options)

    def _read(self) -> None:
        self.proposal = None
        self.accept_button.setEnabled(False)
        verbs = {
            Use.OPEN: tr("Open"),
            Use.REPLACE: tr("Replace"),
            Use.ADD: tr("Add"),
            Use.CUE: tr("Use as the cue"),
            Use.TESTS: tr("Add"),
        }
        self.accept_button.setText(verbs[self.use])
        kind = usual_kind(self._opened, self.use, self._document)
        self.form.suggest(kind, fixed=self.use in (Use.CUE, Use.TESTS))
        try:
            request = (
                self._opened.collection,
                self.form.options(self.sets.names_by_role()),
                self.use,
                self._own if self.use == Use.REPLACE else self._document,
                self.fit_button.isChecked(),
            )
        except InputError as error:
            self._job.drop()
            self._fail(error)
            return
        self._job.start(partial(propose, *request), self._show, self._fail)

    def _likelier_use(self, result: ImportPreview | NotRead) -> Use | None:
        """After a drop or a paste, adding is tried first. What cannot be stored may still be a cue."""
        document, tried_as_cue = self._document, self.use == Use.CUE
        fits = isinstance(result, ImportPreview) and result.read_shape == document.shape
        if tried_as_cue:
            self._undecided, self._may_be_cue = not fits, False
            if isinstance(result, NotRead) or not fits:
                return Use.ADD
            return Use.TESTS if len(result.glyphs) > 1 else None
        unstorable = isinstance(result, NotRead) and not isinstance(result.error, AmbiguousFile)
        if self._may_be_cue and (unstorable or self._opened.named_as_cues):
            return Use.CUE
        if isinstance(result, NotRead):
            return None
        self._undecided = False
        # A whole set on a grid of its own is most likely a course's file, to be worked on as it is.
        is_set = not fits and len(result.glyphs) > 1
        in_use = self._project.has_work or self._project.path
        return self._opening if (is_set and not in_use) or (result.replaces and document.entries) else None

    def _show(self, proposal: ImportPreview | NotRead) -> None:
        if self._undecided and (use := self._likelier_use(proposal)):
            self.uses[use].setChecked(True)
            self._read()
            return
        self.sets.show_sets(proposal.sets, for_cues=self.use in (Use.CUE, Use.TESTS))
        if isinstance(proposal, NotRead):
            self._fail(proposal.error)
            return
        lost = [each for each in proposal.doubts if each.choices[0].options.encoding != self.form.encoding]
        if lost and self.form.ask_encoding():
            return
        other_size = proposal.read_shape != self._document.shape
        self.proposal = proposal
        choosing = proposal.use == Use.CUE and len(proposal.glyphs) > 1
        self.found.show_proposal(proposal)
        self.doubt.setText(" ".join(map(_doubt_text, proposal.doubts)))
        self.doubt.setVisible(bool(proposal.doubts))
        members = [member for each in proposal.sets if each.role != Role.LEAVE_OUT for member in each.members]
        self.form.offer(
            pictures=proposal.pictures,
            many=len(proposal.glyphs) > _MANY,
            by_folder=self.form.label_by != "file" and any(m.label for m in members)
            if _has_folders(self._opened.collection, members)
            else None,
        )
        self.headline.setText(proposal.summary)
        self.form.show_size(proposal.read_shape)
        keeps_size = proposal.use.starts_afresh or proposal.is_drawing or proposal.replaces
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
        self.note.setVisible(bool(self.note.text()))
        set_tone(self.note, "warning" if loses else "muted")
        self.accept_button.setEnabled(True)

    def _fail(self, error: InputError) -> None:
        self.found.show_proposal(None)
        self.doubt.hide()
        self.headline.setText(tr("No glyphs yet"))
        self.note.setText(f"{Path(error.source).name}: {error.cause}" if error.source else error.cause)
        if can_only_be_cue(error) and self.use.stores:
            advice = tr("If this is one, choose “{option}”.", option=self.uses[Use.CUE].text())
            self.note.setText(f"{self.note.text()} {advice}")
        self.note.show()
        set_tone(self.note, "warning")
        if not (isinstance(error, AmbiguousFile) and error.candidates):
            return
        if error.candidates[0].options.encoding != self.form.encoding:
            self.form.ask_encoding()
        else:
            self._ask(error)

    def _ask(self, error: AmbiguousFile) -> None:
        self._candidates = error.candidates
        typed = self.form.size_typed
        choose = tr("Choose the reading that looks right, or type the size.")
        self.question.setText(choose if typed else f"{error.cause} {choose}")
        if (
            error.candidates[0].options.values["shape"] == self.form.asked_shape
        ):  # The size is not in question.
            self.question.setText(self.note.text())
            typed = False
        with QSignalBlocker(self.answers):
            self.answers.clear()
            self.answers.addItems([candidate.title for candidate in error.candidates])
        self._asking.show()
        # On a low screen the corrections need the room. Half a row shows that there are more.
        line = self.answers.sizeHintForRow(0)
        rows = min(self.answers.count(), max(self.height() // line // 6, 2) + 0.5)
        self.answers.setFixedHeight(round(line * rows) + 6)
        if not typed and (likeliest := error.candidates[0].options) not in self._tried:
            self._tried.add(likeliest)
            self.answers.setCurrentRow(0)
            self.answers.setFocus()


def _doubt_text(doubt: Doubt) -> str:
    """The other doubts have a list of their own in the dialog."""
    if (title := doubt.choices[0].title) != tr(INVERT.title):
        return doubt.text
    return doubt.text + " " + tr("If so, tick “{option}”.", option=title)


def _has_folders(collection: Collection, members: Sequence[Member]) -> bool:
    """Whether what is read lies in folders that could be those of classes."""
    beside = {file.folders for file in collection.files if file.folders}
    plain = {
        each
        for each, hint in zip(beside, hints_of(["/".join(each[-1:]) for each in beside]), strict=True)
        if not hint.role
    }
    return len(plain) > 1 and any(member.file.folders in plain for member in members)


def _title(collection: Collection) -> str:
    first, count = collection.files[0], len(collection.files)
    if collection.is_pasted:
        return tr("Import what was pasted or dropped")
    if count > 1 and (first.named or len(first.folders) > first.depth):
        return trn("Import {n} file", "Import {n} files", count)
    return tr(
        "Import {name}", name=folder_name(first.path if first.named else first.path.parents[first.depth])
    )
