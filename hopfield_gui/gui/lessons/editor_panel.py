"""Making a lesson beside the live page: set the program up, add it as a scene, and write the scene."""

from pathlib import Path

from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QSizePolicy

from hopfield_gui.core.language import tr
from hopfield_gui.gui.files.project_files import ProjectFiles
from hopfield_gui.gui.lessons.draft import Draft
from hopfield_gui.gui.lessons.menu import export_slides
from hopfield_gui.gui.lessons.ordered_list import OrderedList
from hopfield_gui.gui.lessons.player import LessonPlayer
from hopfield_gui.gui.lessons.preview import Preview
from hopfield_gui.gui.lessons.scene_dialog import SceneDialog
from hopfield_gui.gui.lessons.staging import project_of
from hopfield_gui.gui.pages import PAGES
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button, configured, tool
from hopfield_gui.gui.widgets.dialogs import run_dialog
from hopfield_gui.gui.widgets.layouts import column, row
from hopfield_gui.gui.widgets.text import label, set_tone
from hopfield_gui.gui.widgets.typing_steps import Typing
from hopfield_gui.lessons.lesson import Scene
from hopfield_gui.lessons.markup import words_of


class EditorPanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._workspace = workspace
        self._draft = draft = workspace.part(Draft)
        self.title = configured(QLineEdit(), accessibleName=tr("Title"), placeholderText=tr("Title"))
        self._title = Typing(self.title, draft.set_title)
        self.add_button = button(
            tr("Add this screen"), draft.add_scene, tr("Add what is on the screen as the next scene"), "plus"
        )
        self.scenes = OrderedList(tr("Scenes"), draft.select, draft.move_scene, draft.remove_scene)
        self.scenes.list.doubleClicked.connect(self._write)
        self.more_menu = QMenu(tr("More"), self)
        for title, run in (
            (tr("Show this scene's network in the app"), self._visit),
            (tr("Replace the scene with what is on the screen"), draft.retake_scene),
            (tr("Add what is on the screen as a beat of the scene"), draft.add_screen_as_beat),
            (tr("Save as PDF slides"), lambda: export_slides(workspace, draft.file.value)),
        ):
            self.more_menu.addAction(action(self, title, run))
        self.scenes.tools.addWidget(tool(self.more_menu, "more"))
        self.preview = Preview()
        self.write_button = button(tr("Write the scene…"), self._write, icon="pen")
        self.saved = label(wrap=True)
        self.saved.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._elsewhere = button(tr("Save as…"), lambda: workspace.part(ProjectFiles).save_as(draft.file))
        self.try_button = button(tr("Try it"), self._try, icon="play")
        self.done_button = button(tr("Done"), draft.finish, primary=True)
        layout = column(
            label(tr("Make a lesson"), "title"),
            self.title,
            self.add_button,
            (self.scenes, 1),
            (configured(self.preview, minimumHeight=1), 2),
            self.write_button,
            self.saved,
            self._elsewhere,
            row((self.try_button, 1), (self.done_button, 1)),
        )
        layout.setContentsMargins(10, 8, 8, 8)
        self.setLayout(layout)
        draft.changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: object) -> None:
        self.preview.setMaximumHeight(self.preview.width() * 9 // 16 + 1)

    def _refresh(self) -> None:
        draft = self._draft
        if self._workspace.store.lesson is None:
            return
        self._title.show_text(draft.file.value.title)
        self.scenes.show_lines([_name(scene) for scene in draft.scenes], draft.place)
        self.preview.show_beat(draft.file.value, draft.place, 0)
        self._elsewhere.setVisible(draft.file.problem is not None)
        if draft.file.problem:
            self.saved.setText(tr("Not saved: {cause}", cause=draft.file.problem.cause))
        else:
            self.saved.setText(
                tr("Every change is saved in {name}. Hand that file out.", name=draft.file.name)
            )
        set_tone(self.saved, "warning" if draft.file.problem else "muted")

    def _write(self) -> None:
        run_dialog(SceneDialog(self._workspace, self))

    def _visit(self) -> None:
        self._workspace.store.visit(project_of(self._draft.scene.stage, _name(self._draft.scene)))

    def _try(self) -> None:
        draft = self._draft
        self._workspace.part(LessonPlayer).begin(draft.file.value, Path(), draft.place)


def _name(scene: Scene) -> str:
    words = " ".join(word.text for word in words_of(scene.beats[0].text)[:10])
    return scene.title or words or tr(PAGES[scene.stage.page].title)
