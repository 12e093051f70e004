"""The two pictures' panels, side by side or one above the other, whichever shows them larger."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.read_text.picture_views import BoxedView, RestoredView
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, tool
from hopfield_gui.gui.widgets.layouts import column
from hopfield_gui.gui.widgets.zoom_view import ZOOM_STEP


class Pictures(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._state = workspace.part(ReadingState)
        self.boxed, self.restored = BoxedView(workspace), RestoredView(workspace)
        self._source = self._shown_source()
        first, second = Panel(tr("Picture: click a character")), Panel(tr("Restored from the memory"))
        first.figure_title = tr("Picture")
        first.set_body(self.boxed)
        second.set_body(self.restored)
        zoom = self.boxed.zoom_by
        self.zoom_in_button = tool(
            action(self, tr("Zoom in, or turn the wheel"), partial(zoom, ZOOM_STEP), "Ctrl++", "plus")
        )
        zoom_out = tool(action(self, tr("Zoom out"), partial(zoom, 1 / ZOOM_STEP), "Ctrl+-", "minus"))
        self.whole_button = tool(
            action(self, tr("Show the whole picture"), partial(zoom, 0), "Ctrl+0", "fit")
        )
        first.add_to_header(self.zoom_in_button, zoom_out, self.whole_button)
        self._layout = column((first, 1), (second, 1))
        self.setLayout(self._layout)
        self._state.changed.connect(self._follow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _shown_source(self) -> object:
        return None if self._state.source.typed else self._state.source.scan

    def _follow(self) -> None:
        if self._shown_source() is not self._source:
            self._source = self._shown_source()
            self.boxed.viewport.move()
        self._arrange()

    def _arrange(self) -> None:
        if (picture := self._state.picture) is None:
            return
        height, width = picture.preview.shape
        header = 2.5 * self.fontMetrics().height()
        beside = min(self.width() / 2 / width, (self.height() - header) / height)
        above = min(self.width() / width, (self.height() / 2 - header) / height)
        # A sentence stays put while it is being typed.
        across = beside > above and not self._state.source.typed
        self._layout.setDirection(
            QBoxLayout.Direction.LeftToRight if across else QBoxLayout.Direction.TopToBottom
        )
