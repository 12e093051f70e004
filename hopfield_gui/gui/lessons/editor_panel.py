"""Making a lesson beside the live page: set the program up, add it as a scene, and say what to look at."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidget, QPlainTextEdit, QSizePolicy

from hopfield_gui.core.language import tr
from hopfield_gui.gui.files.project_files import ProjectFiles
from hopfield_gui.gui.lessons.draft import Draft
from hopfield_gui.gui.lessons.player import LessonPlayer
from hopfield_gui.gui.lessons.staging import capture_stage
from hopfield_gui.gui.pages import PAGES
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button, check_box, configured, tool
from hopfield_gui.gui.widgets.layouts import STRETCH, column, row
from hopfield_gui.gui.widgets.text import label, set_tone
from hopfield_gui.gui.widgets.typing_steps import Typing
from hopfield_gui.lessons.lesson import outcome_prediction


class EditorPanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._workspace = workspace
        self._draft = draft = workspace.part(Draft)
        self.title = configured(QLineEdit(), accessibleName=tr("Title"), placeholderText=tr("Title"))
        self._title = Typing(self.title, draft.set_title)
        self.scenes = configured(QListWidget(), accessibleName=tr("Scenes"))
        self.scenes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scenes.currentRowChanged.connect(draft.select)
        hint = tr("What should the students look at in this scene?")
        self.text = configured(
            QPlainTextEdit(), accessibleName=hint, placeholderText=hint, tabChangesFocus=True
        )
        self._text = Typing(
            self.text, lambda text, run: draft.change_scene(tr("Typing the scene's text"), run, text=text)
        )
        self.predict_box = check_box(tr("Ask for a prediction"), self._set_prediction)
        self.add_button = button(
            tr("Add this screen"), self._add, tr("Add what is on the screen as the next scene"), "plus"
        )
        self._up = tool(action(self, tr("Move the scene up"), partial(draft.move_scene, -1), icon="up"))
        self._down = tool(action(self, tr("Move the scene down"), partial(draft.move_scene, 1), icon="down"))
        self.remove_button = tool(action(self, tr("Remove the scene"), draft.remove_scene, icon="clear"))
        self.question = label(role="muted", wrap=True)
        self.retake_button = tool(
            action(self, tr("Replace the scene with what is on the screen"), self._retake_scene, icon="swap")
        )
        self.saved = label(wrap=True)
        self.saved.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._elsewhere = button(tr("Save as…"), lambda: workspace.part(ProjectFiles).save_as(draft.file))
        self.try_button = button(tr("Try it"), self._try, icon="play")
        self.done_button = button(tr("Done"), draft.finish, primary=True)
        layout = column(
            label(tr("Make a lesson"), "title"),
            self.title,
            self.add_button,
            (self.scenes, 2),
            row(STRETCH, self.retake_button, self._up, self._down, self.remove_button, spacing=0),
            (self.text, 3),
            self.predict_box,
            self.question,
            self.saved,
            self._elsewhere,
            row((self.try_button, 1), (self.done_button, 1)),
        )
        layout.setContentsMargins(10, 8, 8, 8)
        self.setLayout(layout)
        draft.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        draft = self._draft
        if self._workspace.store.lesson is None:
            return
        self._title.show_text(draft.file.value.title)
        self._text.show_text(draft.scene.text)
        with QSignalBlocker(self.scenes):
            while self.scenes.count() > len(draft.scenes):
                self.scenes.takeItem(0)
            self.scenes.addItems([""] * (len(draft.scenes) - self.scenes.count()))
            for place, scene in enumerate(draft.scenes):
                words = " ".join(scene.text.split()[:10]) or tr(PAGES[scene.stage.page].title)
                self.scenes.item(place).setText(f"{place + 1}. {words}")
            self.scenes.setCurrentRow(draft.place)
        stage = draft.scene.stage
        self.predict_box.setChecked(draft.scene.prediction is not None)
        self.predict_box.setEnabled(stage.page == "recall" and bool(stage.document.stored))
        prediction = draft.scene.prediction
        self.question.setText(
            " · ".join([prediction.question, *(each.text for each in prediction.answers)])
            if prediction
            else ""
        )
        self._up.defaultAction().setEnabled(draft.place > 0)
        self._down.defaultAction().setEnabled(draft.place + 1 < len(draft.scenes))
        self.remove_button.defaultAction().setEnabled(len(draft.scenes) > 1)
        self._elsewhere.setVisible(draft.file.problem is not None)
        if draft.file.problem:
            self.saved.setText(tr("Not saved: {cause}", cause=draft.file.problem.cause))
        else:
            self.saved.setText(
                tr("Every change is saved in {name}. Hand that file out.", name=draft.file.name)
            )
        set_tone(self.saved, "warning" if draft.file.problem else "muted")

    def _add(self) -> None:
        self._draft.add_scene()
        self.text.setFocus()

    def _retake_scene(self) -> None:
        stage = capture_stage(self._workspace)
        answerable = stage.page == "recall" and stage.document.stored
        self._draft.change_scene(
            tr("Replace the scene"),
            stage=stage,
            claims=(),
            prediction=self._draft.scene.prediction if answerable else None,
        )

    def _set_prediction(self, wanted: bool) -> None:
        self._draft.change_scene(
            tr("Ask for a prediction"), prediction=outcome_prediction() if wanted else None
        )

    def _try(self) -> None:
        draft = self._draft
        self._workspace.part(LessonPlayer).begin(draft.file.value, Path(), draft.place)
