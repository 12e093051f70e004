"""The picture or the pad, and what was restored: side by side or one above the other, whichever is larger."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from hopfield_gui.core.language import tr, trc
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.read_text.pad_view import PadView
from hopfield_gui.gui.pages.read_text.picture_views import RestoredView
from hopfield_gui.gui.pages.read_text.scan_view import ScanView
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, tool
from hopfield_gui.gui.widgets.layouts import column
from hopfield_gui.gui.widgets.zoom_view import ZOOM_STEP
from hopfield_gui.ocr.source import PAD_SIZE, Tab

_FRAME_LINES = 3.3
"""The height of a panel's header and margins, in lines of text."""
_SENTENCE_SIZE = 720, 150
"""That of two lines. Its own is not used, so that a sentence stays put while it is being typed."""


class Pictures(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._state = workspace.part(ReadingState)
        self.scan, self.pad, self.restored = ScanView(workspace), PadView(workspace), RestoredView(workspace)
        self._source = self._shown_source()
        self._first, self._second = Panel(tr("Picture")), Panel(tr("Restored from the memory"))
        self._first.figure_title = self._first.title.short = tr("Picture")
        self._second.title.short = trc("picture", "Restored")
        self._first.set_body(column(self.scan, self.pad))
        self._second.set_body(self.restored)
        zoom = self.scan.zoom_by
        self.zoom_in_button = tool(
            action(
                self, tr("Zoom in, or turn the wheel"), partial(zoom, ZOOM_STEP), ("Ctrl++", "Ctrl+="), "plus"
            )
        )
        zoom_out = tool(action(self, tr("Zoom out"), partial(zoom, 1 / ZOOM_STEP), "Ctrl+-", "minus"))
        self.whole_button = tool(
            action(self, tr("Show the whole picture"), partial(zoom, 0), "Ctrl+0", "fit")
        )
        self._zoom_buttons = self.zoom_in_button, zoom_out, self.whole_button
        self._first.add_to_header(*self._zoom_buttons)
        self._layout = column((self._first, 1), (self._second, 1))
        self.setLayout(self._layout)
        self._state.changed.connect(self._follow)
        self.scan.selecting_changed.connect(self._name)
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _shown_source(self) -> object:
        source = self._state.source
        return (source.scan, source.region) if source.tab is Tab.SCAN else source.tab

    def _follow(self) -> None:
        if self._shown_source() != self._source:
            self._source = self._shown_source()
            self.scan.set_selecting(False)
            self.scan.viewport.move()
        on_pad = self._state.source.tab is Tab.PAD
        for widget in (self.scan, *self._zoom_buttons):
            widget.setVisible(not on_pad)
        self.pad.setVisible(on_pad)
        self._layout.setStretch(0, 2 if on_pad else 1)
        self._name()
        self._arrange()

    def _name(self) -> None:
        if self._state.source.tab is Tab.PAD:
            title = tr("Pad")
        elif self.scan.selecting:
            title = tr("Drag over the part to read")
        else:
            title = tr("Picture: click a character")
        self._first.title.setText(title)

    def _arrange(self) -> None:
        tab, picture = self._state.source.tab, self.restored.layers
        width, height = PAD_SIZE if tab is Tab.PAD else _SENTENCE_SIZE
        if tab is Tab.SCAN and picture:
            height, width = picture.grey.shape
        header = _FRAME_LINES * self.fontMetrics().height()
        share = self._layout.stretch(0) / (self._layout.stretch(0) + 1)
        beside = min(self.width() * share / width, (self.height() - header) / height)
        above = min(self.height() * share, self.height() - self._second.minimumSizeHint().height())
        across = beside > min(self.width() / width, (above - header) / height)
        self._layout.setDirection(
            QBoxLayout.Direction.LeftToRight if across else QBoxLayout.Direction.TopToBottom
        )
