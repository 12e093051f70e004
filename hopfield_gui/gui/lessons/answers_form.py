"""The answers to a question: typed and ticked by the lecturer, or ready ones that the network decides."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit, QMenu, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.lessons.draft import Draft
from hopfield_gui.gui.widgets.controls import action, button, check_box, configured
from hopfield_gui.gui.widgets.layouts import column, row
from hopfield_gui.gui.widgets.text import label
from hopfield_gui.gui.widgets.typing_steps import Typing
from hopfield_gui.lessons.lesson import MAX_ANSWERS, Beat, PossibleAnswer
from hopfield_gui.lessons.questions import ready_questions, retyped
from hopfield_gui.lessons.script import Question


class AnswersForm(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.ready_menu = QMenu(self)
        self.ready_menu.aboutToShow.connect(self._list_ready)
        self._ready = button(tr("Ready questions"), self.ready_menu)
        self.hint = label(role="muted", wrap=True)
        self.job = Job(self)
        self.boxes, self.ticks, self._typing = [], [], []
        grid = configured(QGridLayout(), spacing=3)
        for place in range(MAX_ANSWERS):
            name = tr("Answer {number}", number=place + 1)
            self.boxes.append(box := configured(QLineEdit(), accessibleName=name, placeholderText=name))
            self._typing.append(Typing(box, partial(self._type, place)))
            self.ticks.append(tick := check_box("", partial(self._tick, place), tr("This answer is right")))
            tick.setAccessibleName(f"{name}: {tick.toolTip()}")
            grid.addLayout(row(tick, (box, 1), spacing=0), *divmod(place, 2))
        self.setLayout(column(row((self.hint, 1), self._ready), grid, spacing=3))

    def refresh(self, question: Question | None) -> None:
        """The network ticks the answers that it decides, so that its choice is seen before the lecture."""
        answers = self._answers()
        for answer, typing, tick in zip(answers, self._typing, self.ticks, strict=True):
            typing.show_text(answer.text)
            tick.setChecked(answer.right)
            tick.setEnabled(answer.claim is None)
        self.job.drop()
        decided = {bool(answer.claim) for answer in answers if answer.text.strip()}
        if True not in decided:
            self.hint.setText(tr("Tick the right answer."))
        elif False in decided:
            self.hint.setText(
                tr("The network cannot judge an answer that you typed. Tick it if it is right.")
            )
        else:
            self.hint.setText(tr("The network decides which is right."))
        if question and True in decided:
            self.job.start(
                Question(tuple(answers), question.about).right_answers, self._show_right, lambda _: None
            )
        self._ready.setEnabled(bool(ready_questions(self._draft.shot.material.stage)))

    def _show_right(self, right: list[int]) -> None:
        for place in right:
            self.ticks[place].setChecked(True)

    def _answers(self) -> list[PossibleAnswer]:
        answers = self._draft.beat.answers
        return [*answers, *[PossibleAnswer("")] * (MAX_ANSWERS - len(answers))]

    def _change(self, title: str, place: int, run: object, answer: PossibleAnswer) -> None:
        answers = self._answers()
        answers[place] = answer
        while answers and answers[-1] == PossibleAnswer(""):
            answers.pop()
        self._draft.change_beat(title, run, answers=tuple(answers))

    def _type(self, place: int, text: str, run: object) -> None:
        shot = self._draft.shot
        stage = (shot.question.about if shot.question else shot.material).stage
        self._change(tr("Typing an answer"), place, run, retyped(self._answers(), place, text, stage))

    def _tick(self, place: int, right: bool) -> None:
        self._change(tr("This answer is right"), place, None, replace(self._answers()[place], right=right))

    def _list_ready(self) -> None:
        self.ready_menu.clear()
        for question in ready_questions(self._draft.shot.material.stage):
            self.ready_menu.addAction(action(self.ready_menu, question.text, partial(self._take, question)))
        own = replace(self._draft.beat, answers=())
        self.ready_menu.addSeparator()
        self.ready_menu.addAction(action(self.ready_menu, tr("My own answers"), partial(self._take, own)))

    def _take(self, question: Beat) -> None:
        self._draft.change_beat(tr("Ready questions"), text=question.text, answers=question.answers)
