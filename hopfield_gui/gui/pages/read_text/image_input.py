"""Pictures that are opened, dropped or pasted on the page."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QGuiApplication, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.formats.images.decoding import IMAGE_SUFFIXES
from hopfield_gui.gui.files.importing import local_files
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.dialogs import choose_files, show_error
from hopfield_gui.gui.widgets.figures import png_bytes


class ImageInput(QObject):
    def __init__(self, workspace: Workspace, page: QWidget) -> None:
        super().__init__(page)
        self._workspace, self._page, self._state = workspace, page, workspace.part(ReadingState)
        self._state.refused.connect(self._refuse)

    def choose(self) -> None:
        kinds = tr("Pictures") + f" ({' '.join(f'*{suffix}' for suffix in IMAGE_SUFFIXES)})"
        if paths := choose_files(self._page, tr("Open a picture"), [kinds], several=False):
            self._state.open_file(paths[0])

    def paste(self) -> None:
        if not self.take(QGuiApplication.clipboard().mimeData()):
            self._refuse(InputError("There is no picture or text on the clipboard."))

    def take(self, offer: QMimeData | None) -> bool:
        """Whether the offer held a picture, or else some text to be the sentence."""
        if offer is None:
            return False
        if paths := _picture_files(offer):
            self._state.open_file(paths[0])
            if len(paths) > 1:
                self._workspace.notice.emit(tr("One picture is read at a time: {name}.", name=paths[0].name))
        elif offer.hasImage():
            self._state.open_picture(tr("Pasted picture"), partial(png_bytes, QImage(offer.imageData())))
        elif offer.text().strip() and not offer.hasUrls():
            self._state.set_sentence(" ".join(offer.text().split()))
        else:
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The sentence's box would swallow the paste of a picture."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        offer = (
            QGuiApplication.clipboard().mimeData() if event.matches(QKeySequence.StandardKey.Paste) else None
        )
        return offer is not None and (offer.hasUrls() or not offer.hasText()) and self.take(offer)

    def _refuse(self, error: InputError) -> None:
        show_error(self._page, tr("The picture was not opened."), error)


def _picture_files(offer: QMimeData) -> list[Path]:
    return [path for path in local_files(offer) if path.suffix.lower() in IMAGE_SUFFIXES]
