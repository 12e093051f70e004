"""The Lessons menu. What it starts is imported only then, to keep the launch quick."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.files.saving import choose_path
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action
from hopfield_gui.gui.widgets.dialogs import choose_files
from hopfield_gui.lessons.library import SUFFIX, builtin_paths, builtin_title


def side_panel(workspace: Workspace) -> QWidget:
    from hopfield_gui.gui.lessons.editor_panel import EditorPanel
    from hopfield_gui.gui.lessons.lesson_panel import LessonPanel

    return LessonPanel(workspace) if workspace.side == "lesson" else EditorPanel(workspace)


class LessonMenu(QMenu):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._page_stack = workspace, parent
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        if not self.isEmpty():
            return
        for number, path in enumerate(builtin_paths(), 1):
            self.addAction(
                action(
                    self,
                    f"{number}. {builtin_title(path)}",
                    partial(self._workspace.lesson_requested.emit, path),
                )
            )
        self.addSeparator()
        self.addAction(action(self, tr("Open a lesson file…"), self._open))
        self.addAction(action(self, tr("Make a lesson…"), self._make))
        self.addAction(action(self, tr("Edit a lesson…"), self._edit))

    def _choose(self, title: str) -> list[Path]:
        return choose_files(
            self._page_stack, title, [tr("Hopfield Lab lesson") + f" (*{SUFFIX})"], several=False
        )

    def _open(self) -> None:
        for path in self._choose(tr("Open a lesson")):
            self._workspace.lesson_requested.emit(path)

    def _make(self) -> None:
        from hopfield_gui.gui.lessons.draft import Draft

        if path := choose_path(
            self._page_stack, tr("Name the new lesson"), tr("My lesson") + SUFFIX, [SUFFIX]
        ):
            self._workspace.part(Draft).begin(path)

    def _edit(self) -> None:
        from hopfield_gui.gui.lessons.draft import Draft

        for path in self._choose(tr("Edit a lesson")):
            self._workspace.part(Draft).open(path)
