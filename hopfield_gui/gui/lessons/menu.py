"""The Lessons menu. What it starts is imported only then, to keep the launch quick."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.gui.base.icons import set_icon
from hopfield_gui.gui.files.saving import choose_path, save_file
from hopfield_gui.gui.lessons.own_lessons import own_lessons
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button, configured
from hopfield_gui.gui.widgets.dialogs import choose_files
from hopfield_gui.gui.widgets.text import menu_text
from hopfield_gui.lessons.library import (
    EXTRAS,
    LECTURE,
    SUFFIX,
    TOUR,
    builtin_title,
    course_paths,
    numbered_title,
)

if TYPE_CHECKING:
    from hopfield_gui.lessons.lesson import Lesson

APP_KEY, END_KEY = "A", "Ctrl+W"
_TOUR_OFFERED = "tour_offered"


def editor_panel(workspace: Workspace) -> QWidget:
    from hopfield_gui.gui.lessons.editor_panel import EditorPanel

    return EditorPanel(workspace)


def return_button(workspace: Workspace) -> QWidget:
    """The way back to the stage, while the full app is open on one of its scenes."""

    def go_back() -> None:
        from hopfield_gui.gui.lessons.player import LessonPlayer

        workspace.part(LessonPlayer).return_to_stage()

    result = button(f"{tr('Back to the lesson')} ({APP_KEY})", go_back, primary=True)
    action(result, tr("Back to the lesson"), go_back, APP_KEY)
    return result


class TourButton(QPushButton):
    """It shows in the first window that has room for it. After that the tour is in the menu."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(tr("New here? Take the tour"), parent)
        self._settings = workspace.settings
        configured(
            self, toolTip=tr("Five minutes on what this network does"), focusPolicy=Qt.FocusPolicy.TabFocus
        )
        set_icon(self, "play")
        self.setMinimumWidth(1)  # on a small screen it gives way to the page's own controls
        self.setVisible(not self._settings.value(_TOUR_OFFERED, False, bool))
        self.clicked.connect(lambda: workspace.lesson_requested.emit(course_paths(TOUR)[0]))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._settings.setValue(_TOUR_OFFERED, True)
        super().paintEvent(event)


class LessonMenu(QMenu):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._page_stack = workspace, parent
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        workspace = self._workspace
        for submenu in self.findChildren(QMenu):
            submenu.deleteLater()
        self.clear()
        _list_lessons(self, workspace, workspace.lesson_requested.emit)
        self.addSeparator()
        self.addAction(action(self, tr("Open a lesson file…"), self._open))
        making = self.addMenu(tr("Make a lesson"))
        making.addAction(action(making, tr("Start with this screen…"), self._make))
        _list_lessons(making.addMenu(tr("Start from a copy of")), workspace, self._copy)
        making.addSeparator()
        for path, title in own_lessons(workspace.settings).items():
            text = menu_text(tr("Edit “{title}”", title=title or path.stem))
            making.addAction(action(making, text, partial(self._edit, path)))
        making.addAction(action(making, tr("Edit a lesson file…"), self._choose_and_edit))
        slides = self.addMenu(tr("Save as PDF slides"))
        slides.addAction(
            action(slides, tr("The whole lecture"), partial(export_slides, workspace, *course_paths(LECTURE)))
        )
        _list_lessons(slides, workspace, partial(export_slides, workspace))

    def _choose(self, title: str) -> list[Path]:
        return choose_files(
            self._page_stack, title, [tr("Hopfield Lab lesson") + f" (*{SUFFIX})"], several=False
        )

    def _name(self, name: str) -> Path | None:
        return choose_path(self._page_stack, tr("Name the new lesson"), name + SUFFIX, [SUFFIX])

    def _open(self) -> None:
        for path in self._choose(tr("Open a lesson")):
            self._workspace.lesson_requested.emit(path)

    def _make(self) -> None:
        from hopfield_gui.gui.lessons.draft import Draft

        if path := self._name(tr("My lesson")):
            self._workspace.part(Draft).begin(path)

    def _copy(self, original: Path) -> None:
        from hopfield_gui.gui.lessons.draft import Draft

        if path := self._name(tr("My lesson")):
            self._workspace.part(Draft).copy(original, path)

    def _edit(self, path: Path) -> None:
        from hopfield_gui.gui.lessons.draft import Draft

        self._workspace.part(Draft).open(path)

    def _choose_and_edit(self) -> None:
        for path in self._choose(tr("Edit a lesson")):
            self._edit(path)


def export_slides(workspace: Workspace, *lessons: "Path | Lesson") -> None:
    from hopfield_gui.gui.lessons.slides_pdf import slides_pdf
    from hopfield_gui.lessons.lesson import load_lesson

    def numbered(path: Path) -> "Lesson":
        lesson = load_lesson(path)
        return replace(lesson, title=numbered_title(lesson.title, path))

    def encode(progress: Progress) -> bytes:
        return slides_pdf([numbered(each) if isinstance(each, Path) else each for each in lessons], progress)

    name = lessons[0].stem if isinstance(lessons[0], Path) and len(lessons) == 1 else tr("slides")
    save_file(workspace, tr("Save as PDF slides"), name, {".pdf": encode})


def fill_contents(menu: QMenu, workspace: Workspace, commands: Sequence[QAction]) -> None:
    """On the stage: the scenes of this lesson, the other lessons, and the commands that have no button."""
    from hopfield_gui.gui.lessons.player import LessonPlayer

    player = workspace.part(LessonPlayer)
    assert player.lesson
    for place, scene in enumerate(player.lesson.scenes):
        title = scene.title or tr(
            "Scene {number} of {count}", number=place + 1, count=len(player.lesson.scenes)
        )
        item = action(menu, menu_text(title), partial(player.go_to, place))
        item.setCheckable(True)
        item.setChecked(place == player.place)
        menu.addAction(item)
    menu.addSeparator()
    _list_lessons(menu.addMenu(tr("Lessons")), workspace, workspace.lesson_requested.emit)
    menu.addActions(commands)


def _list_lessons(menu: QMenu, workspace: Workspace, choose: Callable[[Path], object]) -> None:
    def add(where: QMenu, titles: dict[Path, str]) -> None:
        for path, title in titles.items():
            where.addAction(action(where, menu_text(title or path.stem), partial(choose, path)))

    def course(name: str) -> dict[Path, str]:
        return {path: builtin_title(path) for path in course_paths(name)}

    add(menu, course(TOUR))
    menu.addSeparator()
    add(menu, course(LECTURE))
    add(menu.addMenu(tr("Extras")), course(EXTRAS))
    menu.addSeparator()
    add(menu, own_lessons(workspace.settings))
