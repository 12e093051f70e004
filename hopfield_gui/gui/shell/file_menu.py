"""The window's dealings with files, gathered: the File menu, drops, pastes and closing."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from hopfield_gui.core.language import tr
from hopfield_gui.document.project_file import is_project
from hopfield_gui.gui.files.exporting import Exporter
from hopfield_gui.gui.files.importing import Importer, local_files
from hopfield_gui.gui.files.project_files import ProjectFiles
from hopfield_gui.gui.files.recovery import Recovery
from hopfield_gui.gui.files.recovery_bar import RecoveryBar
from hopfield_gui.gui.files.saving import Saver
from hopfield_gui.gui.files.use import Use
from hopfield_gui.gui.files.weights_import import WeightsImporter
from hopfield_gui.gui.widgets.clipboard import DRAWING
from hopfield_gui.gui.widgets.controls import action
from hopfield_gui.gui.widgets.pixel_editor import PixelEditor
from hopfield_gui.gui.widgets.text import menu_text
from hopfield_gui.lessons.library import is_lesson

if TYPE_CHECKING:
    from hopfield_gui.gui.shell.main_window import MainWindow

_KEYS = QKeySequence.StandardKey


class Files(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, workspace = window, window.workspace
        self.projects, self.recovery = workspace.part(ProjectFiles), workspace.part(Recovery)
        self.importer, self.exporter = workspace.part(Importer), workspace.part(Exporter)
        self.saver, self.weights = workspace.part(Saver), workspace.part(WeightsImporter)
        self.jobs = self.importer.job, self.saver.job, self.weights.job
        self.recovery_bar = RecoveryBar(workspace)
        window.addToolBar(self.recovery_bar)
        window.setAcceptDrops(True)
        self.recovery_bar.offer()

    def open(self, paths: Sequence[Path]) -> None:
        """The files of the command line."""
        self.importer.open_at_once(paths)

    def fill_menu(self, menu: QMenu) -> None:
        projects, importer = self.projects, self.importer
        menu.addAction(action(menu, tr("New"), projects.new, _KEYS.New))
        menu.addAction(action(menu, tr("Open…"), partial(importer.choose_files, Use.OPEN), _KEYS.Open))
        menu.addAction(
            action(menu, tr("Open a folder of images…"), partial(importer.choose_folder, Use.OPEN))
        )
        self.recent_menu = menu.addMenu(tr("Recent files"))
        menu.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        menu.addAction(action(menu, tr("Save"), projects.save, _KEYS.Save))
        menu.addAction(action(menu, tr("Save as…"), projects.save_as, "Ctrl+Shift+S"))
        menu.addSeparator()
        self.import_menu = menu.addMenu(tr("Import"))
        self._fill_import_menu(self.import_menu)
        self.export_menu = menu.addMenu(tr("Export"))
        self.exporter.fill_menu(self.export_menu)
        menu.addAction(
            action(menu, tr("Lab report…"), self._window.workspace.report_requested.emit, "Ctrl+P")
        )
        self.recovery_bar.retranslate()

    def _fill_import_menu(self, menu: QMenu) -> None:
        """What goes into the project that is open."""
        choose = self.importer.choose_files
        self.importer.offer_adding(menu)
        menu.addSeparator()
        menu.addAction(action(menu, tr("Load the cue from a file…"), partial(choose, Use.CUE)))
        menu.addAction(action(menu, tr("Add test cues from files…"), partial(choose, Use.TESTS)))
        menu.addSeparator()
        menu.addAction(action(menu, tr("Import weights…"), self.weights.choose_file))

    def may_close(self) -> bool:
        if not (self.saver.may_stop() and self.projects.may_discard(*self._window.workspace.store.unsaved())):
            return False
        self.projects.job.wait()
        for job in self.jobs:
            job.drop()
        self.recovery_bar.put_off()
        self.recovery.finish()
        return True

    def consider_drag(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasUrls() or data.hasImage() or data.hasText():
            _accept_as_copy(event)

    def drop(self, event: QDropEvent) -> None:
        on_canvas = isinstance(self._window.childAt(event.position()), PixelEditor)
        data = _copy_of(event.mimeData())
        _accept_as_copy(event)
        # Later, because the program that the drag came from waits until this returns.
        QTimer.singleShot(0, self, lambda: self._receive(data, on_canvas))

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData() or QMimeData()
        self._receive(data, data.hasFormat(DRAWING) and isinstance(self._window.focusWidget(), PixelEditor))

    def _receive(self, data: QMimeData, on_canvas: bool) -> None:
        paths = local_files(data)
        if any(is_project(path) or is_lesson(path) for path in paths):
            self.importer.bring(paths, Use.OPEN)
        elif not self._window.page_stack.current_page.take(data):
            self.importer.receive(data, Use.CUE if on_canvas else None)

    def _list_recent(self) -> None:
        menu = self.recent_menu
        menu.clear()
        for name in self.projects.recent():
            menu.addAction(
                action(menu, menu_text(name), partial(self.importer.bring, [Path(name)], Use.OPEN))
            )
        menu.setEnabled(not menu.isEmpty())


def _accept_as_copy(event: QDropEvent) -> None:
    """After a move, the other program would delete the original."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def _copy_of(data: QMimeData) -> QMimeData:
    copy = QMimeData()
    if data.hasUrls():
        copy.setUrls(data.urls())
    if data.hasImage():
        copy.setImageData(data.imageData())
    if data.hasText():
        copy.setText(data.text())
    return copy
