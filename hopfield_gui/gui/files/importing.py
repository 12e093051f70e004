"""Bringing in projects, patterns and images: by menu, drop, paste or the command line.

The readers and the dialogs are imported on first use, so that the launch does not wait for them.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMenu

from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.kinds import INK
from hopfield_gui.core.language import tr, trn
from hopfield_gui.document.codec import Stamp
from hopfield_gui.document.document import Document
from hopfield_gui.document.project_file import PROJECT, SUFFIX, is_project
from hopfield_gui.document.recognition_edits import set_mode
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.places import window_of
from hopfield_gui.gui.files.project_files import ProjectFiles
from hopfield_gui.gui.files.use import Use
from hopfield_gui.gui.state.open_file import Project
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action
from hopfield_gui.gui.widgets.dialogs import (
    choose_files,
    choose_folder,
    remember_folder_of,
    run_dialog,
    show_error,
)
from hopfield_gui.gui.widgets.figures import png_bytes
from hopfield_gui.lessons import library
from hopfield_gui.lessons.library import is_lesson

if TYPE_CHECKING:
    from hopfield_gui.gui.files.import_preview import ImportPreview, Opened


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def news_of(before: Document, after: Document) -> str:
    """What an addition did to the memory."""
    if after.kind is before.kind:
        return trn("Added {n} new glyph.", "Added {n} new glyphs.", len(after.entries) - len(before.entries))
    return tr(
        "The memory now holds {new}, and the network is {network}. Undo brings back the {old}.",
        new=tr(after.kind.plural),
        network=tr(after.setup.network.title),
        old=tr(before.kind.plural),
    )


class Importer(QObject):
    """Files are read before anything is asked or changed, so a bad one leaves the work alone."""

    test_cues_added = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.job = Job(self)
        self._workspace, self._store = workspace, workspace.store
        self._projects = workspace.part(ProjectFiles)

    def offer_adding(self, menu: QMenu) -> None:
        menu.addAction(action(menu, tr("Add glyphs from files…"), partial(self.choose_files, Use.ADD)))
        menu.addAction(action(menu, tr("Add a folder of images…"), partial(self.choose_folder, Use.ADD)))
        menu.addAction(action(menu, tr("Add typed characters…"), self.add_typed))

    def choose_files(self, use: Use) -> None:
        from hopfield_gui.formats.sources import CODE_SUFFIXES, PATTERN_SUFFIXES

        kinds = " ".join(f"*{suffix}" for suffix in dict.fromkeys((*PATTERN_SUFFIXES, *CODE_SUFFIXES)))
        titles = {
            Use.OPEN: tr("Open"),
            Use.ADD: tr("Add glyphs"),
            Use.CUE: tr("Load the cue"),
            Use.TESTS: tr("Add test cues"),
        }
        filters = [tr("Projects, patterns and images") + f" (*{SUFFIX} *{library.SUFFIX} {kinds})"]
        window = window_of(self._workspace)
        if paths := choose_files(window, titles[use], filters, several=use != Use.CUE, on_trial=True):
            self.bring(paths, use)

    def choose_folder(self, use: Use) -> None:
        if folder := choose_folder(
            window_of(self._workspace), tr("Choose a folder of images"), on_trial=True
        ):
            self.bring([folder], use)

    def bring(self, paths: Sequence[Path], use: Use | None) -> None:
        """Preview the files, or open the project."""
        from hopfield_gui.gui.files.opening import open_files

        if len(paths) == 1 and is_lesson(paths[0]):
            remember_folder_of(paths[0])
            self._workspace.lesson_requested.emit(paths[0])
        elif len(paths) == 1 and is_project(paths[0]) and use in (Use.OPEN, None):
            self.job.start(
                lambda _: PROJECT.open(paths[0]), partial(self._open_project, paths[0]), self._refuse
            )
        else:
            self.job.start(partial(open_files, paths), partial(self._preview, paths, use), self._refuse)

    def open_at_once(self, paths: Sequence[Path]) -> None:
        """For the command line: only what leaves a question open gets a preview."""
        from hopfield_gui.gui.files.import_preview import ImportPreview
        from hopfield_gui.gui.files.opening import open_unasked

        def done(result: "ImportPreview | Opened") -> None:
            if isinstance(result, ImportPreview):
                self._apply(paths, result, 0)
            else:
                self._preview(paths, Use.OPEN, result)

        if any(is_project(path) or is_lesson(path) for path in paths):
            self.bring(paths, Use.OPEN)
        else:
            self.job.start(partial(open_unasked, paths, self._store.own.value), done, self._refuse)

    def receive(self, data: QMimeData, use: Use | None) -> None:
        """Files, a picture or text that was dropped or pasted."""
        from hopfield_gui.gui.files.opening import open_pasted

        preview = partial(self._preview, (), use)
        # Spreadsheets offer a picture of the copied cells beside their text; browsers, an address.
        cells = data.hasText() and any(mark in data.text().strip() for mark in "\t\n")
        if paths := local_files(data):
            self.bring(paths, use)
        elif data.hasImage() and not cells:
            image = QImage(data.imageData())
            self.job.start(
                lambda progress: open_pasted(png_bytes(image), progress), preview, self._refuse_data
            )
        elif data.hasUrls():
            self._refuse_data(InputError("This is a link. Save the file on this computer first."))
        elif data.text().strip():
            self.job.start(partial(open_pasted, data.text()), preview, self._refuse_data)
        else:
            self._workspace.notice.emit(tr("There is no text, picture or file to paste."))

    def add_typed(self) -> None:
        from hopfield_gui.gui.files.typed_dialog import TypedDialog

        if (kind := self._target.value.kind) is not INK:
            error = InputError(
                "Typed characters are ink, and the memory holds {own}. Press Empty, or start a new project.",
                own=tr(kind.plural),
            )
            show_error(window_of(self._workspace), tr("The glyphs were not added."), error)
            return
        dialog = TypedDialog(window_of(self._workspace), self._target.value)
        if run_dialog(dialog):
            self._workspace.notice.emit(self._add(dialog.document))

    @property
    def _target(self) -> Project:
        return self._store.owner_of("recall")

    def _open_project(self, path: Path, opened: tuple[Document, Stamp]) -> None:
        project = Project(opened[0], path.resolve(), opened[1], page=self._store.project.page)
        if self._projects.open(project):
            remember_folder_of(path)

    def _preview(self, paths: Sequence[Path], use: Use | None, opened: "Opened") -> None:
        from hopfield_gui.gui.files.preview_dialog import PreviewDialog

        dialog = PreviewDialog(window_of(self._workspace), opened, self._target, self._store.own.value, use)
        if run_dialog(dialog) and dialog.proposal:
            self._apply(paths, dialog.proposal, dialog.gallery.chosen)

    def _apply(self, paths: Sequence[Path], proposal: "ImportPreview", chosen: int) -> None:
        document = proposal.document(chosen)
        if proposal.use == Use.ADD:
            news = self._add(document)
        elif proposal.use == Use.REPLACE:
            if self._store.project is not self._store.own:
                self._store.open(self._store.own)
            self._edit(tr("Replace the glyphs"), document)
            news = tr("Opened: {glyphs}.", glyphs=proposal.summary)
        elif proposal.is_drawing:
            self._edit(tr("Load the cue"), document)
            news = tr("The drawing is on the pad.")
        elif proposal.use == Use.CUE:
            self._edit(tr("Load the cue"), document)
            news = tr("The cue is loaded. Press Space to recall.")
        elif proposal.use == Use.TESTS:
            self._edit(tr("Add test cues"), set_mode(document, Mode.RESTORE))
            self.test_cues_added.emit()
            news = tr("Test cues: {count}", count=len(document.test_cues)) + "."
        elif self._projects.open(Project(document, unsaved=not paths, remark=proposal.remark)):
            if len(paths) == 1:
                self._projects.remember(paths[0])
            news = tr("Opened: {glyphs}.", glyphs=proposal.summary)
        else:
            return
        if paths:
            remember_folder_of(paths[0])
        if proposal.cues and proposal.use.stores:
            self.test_cues_added.emit()
            news += " " + tr("Test cues: {count}", count=len(document.test_cues)) + "."
        self._workspace.notice.emit(" ".join([news, *proposal.notes]))

    def _add(self, document: Document) -> str:
        news = news_of(self._target.value, document)
        if not document.recognition.uses_own:  # or they would arrive unseen
            document = set_mode(document, Mode.RESTORE)
        self._edit(tr("Add glyphs"), document)
        return news

    def _edit(self, title: str, document: Document) -> None:
        self._workspace.show_page("recall")
        self._store.edit(title, document)

    def _refuse(self, error: InputError) -> None:
        show_error(window_of(self._workspace), tr("The file was not opened."), error)

    def _refuse_data(self, error: InputError) -> None:
        show_error(window_of(self._workspace), tr("No glyphs were found in this."), error)
