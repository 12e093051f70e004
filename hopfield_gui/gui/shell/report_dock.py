"""The notebook's place in the window."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMainWindow

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.keys import COMMANDS
from hopfield_gui.gui.shell.side_dock import SideDock
from hopfield_gui.gui.state.open_file import REPORT, Step
from hopfield_gui.gui.state.workspace import Workspace

if TYPE_CHECKING:
    from hopfield_gui.gui.report.notebook_view import NotebookView
    from hopfield_gui.gui.shell.page_stack import PageStack

_KEY = Qt.Key
_DELETE = _KEY.Key_Delete, _KEY.Key_Backspace


class ReportDock(SideDock):
    def __init__(self, window: QMainWindow, workspace: Workspace, pages: "PageStack") -> None:
        super().__init__(tr("Lab report"), window, pages)
        self._workspace = workspace
        workspace.report_requested.connect(self.open)
        workspace.store.stepped.connect(self._show_step)
        pages.report_toggled.connect(self._toggle)
        self.toggleViewAction().toggled.connect(pages.report_button.setChecked)

    @cached_property
    def view(self) -> "NotebookView":
        """Made on first use, so that the launch does not wait for it."""
        from hopfield_gui.gui.report.notebook_view import NotebookView

        self.furnish(view := NotebookView(self._workspace))
        return view

    def open(self) -> None:
        view, was_hidden = self.view, self.isHidden()
        super().open()
        if was_hidden:
            (view.pdf_button if view.author.text() else view.author).setFocus()

    def event(self, event: QEvent) -> bool:
        """Plain keys that are pressed in here are not for the page behind."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            shared = event.key() in _DELETE or _KEY.Key_F1 <= event.key() <= _KEY.Key_F12
            event.setAccepted(not (shared or event.modifiers() & COMMANDS))
            return True
        return super().event(event)

    def _toggle(self) -> None:
        if self.isHidden():
            self.open()
        else:
            self.hide()

    def _show_step(self, step: Step[Any]) -> None:
        if step.place.page == REPORT:
            self.open()
            self.view.show_part(step.place.part)
