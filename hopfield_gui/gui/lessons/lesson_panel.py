"""The lesson beside the live page: what to look at, the prediction, and the way on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from hopfield_gui.core.language import tr
from hopfield_gui.gui.lessons.player import LessonPlayer
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button, tool
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.scrolling import scrolled
from hopfield_gui.gui.widgets.text import label, set_tone
from hopfield_gui.lessons.lesson import MAX_ANSWERS


class LessonPanel(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._workspace = workspace
        self._player = player = workspace.part(LessonPlayer)
        player.reword()
        self.title, self.place = label(role="title", wrap=True), label(role="muted")
        self.text, self.question = label(role="lesson", wrap=True), label(role="question", wrap=True)
        self.answers = [_AnswerButton(partial(player.predict, place)) for place in range(MAX_ANSWERS)]
        self.result, self.why = label(role="question", wrap=True), label(role="lesson", wrap=True)
        back = action(self, tr("Previous scene"), player.back, "PgUp")
        forward = action(self, tr("Next scene"), player.forward, "PgDown")
        self.back_button = button(tr("Back"), back.trigger, back.toolTip())
        self.next_button = button("", forward.trigger, forward.toolTip(), primary=True)
        self.end_button = tool(
            action(self, tr("End the lesson, and go back to my work"), player.end, icon="close")
        )
        again = tool(
            action(self, tr("Set this scene up again"), lambda: player.go_to(player.place), icon="undo")
        )
        words = column(
            self.text,
            self.question,
            column(*self.answers, spacing=3),
            self.result,
            self.why,
            STRETCH,
            spacing=8,
        )
        self.words = scrolled(boxed(words))
        layout = column(
            column(row((self.place, 1), again, self.end_button, spacing=0), self.title, spacing=0),
            (self.words, 1),
            row(self.back_button, (self.next_button, 1)),
        )
        layout.setContentsMargins(10, 4, 8, 8)
        self.setLayout(layout)
        self._told = False
        player.changed.connect(self._refresh)
        workspace.playback.moved.connect(self._follow_playback)
        self._refresh()

    def _follow_playback(self) -> None:
        if self._player.checking and not self._told and not self._workspace.playback.playing:
            self._refresh()

    def _refresh(self) -> None:
        player = self._player
        if player.lesson is None:
            return
        scene, count = player.scene, len(player.lesson.scenes)
        self.title.setText(player.lesson.title)
        self.place.setText(tr("Scene {number} of {count}", number=player.place + 1, count=count))
        self.text.setText(scene.text)
        self.back_button.setEnabled(bool(player.place or player.neighbour(-1)))
        last = player.place + 1 == count
        self.next_button.setText(
            tr("Check") if player.awaits_prediction else tr("Next lesson") if last else tr("Next")
        )
        if player.at_the_end:
            self.next_button.setText(tr("Finish"))
        self._show_prediction()

    def _show_prediction(self) -> None:
        player, prediction = self._player, self._player.scene.prediction
        answers = prediction.answers if prediction else ()
        # The result waits for the playback, so that the network is seen to give it.
        waiting = self._workspace.playback.playing or self._workspace.simulation.job.busy
        right = None if waiting else player.right
        self._told = right is not None
        self.question.setText(prediction.question if prediction else "")
        for place, each in enumerate(self.answers):
            each.setVisible(place < len(answers) and (right is None or place in (*right, player.guess)))
            if place < len(answers):
                each.show_answer(
                    answers[place].text, place == player.guess, None if right is None else place in right
                )
                each.setEnabled(not player.checking)
        result, tone = tr("Watch the network…") if player.checking else "", "muted"
        if right is not None and player.guess in right:
            result, tone = tr("You were right."), "good"
        elif right is not None:
            result, tone = (
                "" if player.guess is None and right else tr("The network did otherwise."),
                "warning",
            )
        self.result.setText(result)
        set_tone(self.result, tone)
        self.why.setText(prediction.why if prediction and right is not None else "")
        for each_text in (self.question, self.result, self.why):
            each_text.setVisible(bool(each_text.text()))


class _AnswerButton(QPushButton):
    """A button whose text wraps."""

    def __init__(self, choose: Callable[[], object]) -> None:
        super().__init__()
        self.words = label(role="lesson", wrap=True)
        layout = column(self.words)
        layout.setContentsMargins(8, 4, 8, 4)
        self.setLayout(layout)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        self.clicked.connect(lambda: choose())

    def show_answer(self, text: str, chosen: bool, right: bool | None) -> None:
        self.words.setText({None: "", True: "✓ ", False: "✗ "}[right] + text)
        self.setAccessibleName(self.words.text())
        self.setChecked(chosen)
        set_tone(self.words, {None: "plain", True: "good", False: "warning"}[right])
