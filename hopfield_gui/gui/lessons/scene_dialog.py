"""Writing one scene beside a preview: its beats, their words, what they show, and the speaker's notes."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QLineEdit, QMenu, QPlainTextEdit, QSizePolicy, QWidget

from hopfield_gui.core.language import tr, translatable
from hopfield_gui.gui.lessons.answers_form import AnswersForm
from hopfield_gui.gui.lessons.draft import Draft
from hopfield_gui.gui.lessons.ordered_list import OrderedList
from hopfield_gui.gui.lessons.preview import Preview
from hopfield_gui.gui.lessons.showing_form import ShowingForm
from hopfield_gui.gui.state.undo_actions import UndoActions
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import NumberBox, action, button, configured, tool
from hopfield_gui.gui.widgets.formula import is_broken
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.scrolling import scrolled
from hopfield_gui.gui.widgets.tex import unknown_commands
from hopfield_gui.gui.widgets.text import label, set_tone
from hopfield_gui.gui.widgets.typing_steps import Typing
from hopfield_gui.lessons.lesson import BeatKind
from hopfield_gui.lessons.markup import plain_text, words_of

_KINDS = {
    BeatKind.SHOW: (
        translatable("Show", context="beat"),
        translatable("The class reads, and nothing moves."),
    ),
    BeatKind.PREDICT: (
        translatable("Predict", context="beat"),
        translatable("The class is asked a question."),
    ),
    BeatKind.PLAY: (
        translatable("Play", context="beat"),
        translatable("The views run, under the words before."),
    ),
    BeatKind.EXPLAIN: (
        translatable("Explain", context="beat"),
        translatable("The views stand at their result."),
    ),
}
_SIZE = QSize(1080, 640)


class SceneDialog(QDialog):
    """Every change goes to the lesson at once, and can be undone."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Write the scene"))
        self._draft = draft = workspace.part(Draft)
        self.addActions(UndoActions(self, workspace.store).both)
        name = tr("The scene's title")
        self.title = configured(QLineEdit(), accessibleName=name, placeholderText=name)
        self.add_menu = QMenu(self)
        for kind, (title, meaning) in _KINDS.items():
            self.add_menu.addAction(action(self, f"{tr(title)}: {tr(meaning)}", partial(self._add, kind)))
        self.beats = OrderedList(tr("Beats"), draft.select_beat, draft.move_beat, draft.remove_beat)
        self.beats.tools.insertWidget(0, button(tr("Add a beat"), self.add_menu))
        self.meaning = label(role="muted", wrap=True)
        formula = r"$h_i = \sum_j w_{ij} s_j$"
        self.words = _text_box(
            tr("Its words. Write **emphasis**, or a formula such as {formula}", formula=formula)
        )
        self.notes = _text_box(tr("Speaker's notes. Press N in the lesson to see them."))
        self._typing = (
            Typing(
                self.title,
                lambda text, run: draft.change_scene(tr("Typing the scene's title"), run, title=text),
            ),
            Typing(
                self.words, lambda text, run: draft.change_beat(tr("Typing the scene's text"), run, text=text)
            ),
            Typing(
                self.notes,
                lambda text, run: draft.change_scene(tr("Typing the speaker's notes"), run, notes=text),
            ),
        )
        self.until = NumberBox(tr("Pause after so many flips, rows or glyphs"), 0, 100_000, self._set_until)
        self.until.setSpecialValueText(tr("no pause"))
        self._pausing = boxed(column(row(label(self.until.accessibleName()), self.until, STRETCH), STRETCH))
        self.answers, self.showing, self.preview = AnswersForm(draft), ShowingForm(draft), Preview()
        self.page = label(role="muted")
        self.earlier_button = tool(action(self, tr("Back"), partial(self.preview.turn, -1), icon="back"))
        self.later_button = tool(action(self, tr("Next"), partial(self.preview.turn, 1), icon="forward"))
        self._paging = boxed(row(STRETCH, self.earlier_button, self.page, self.later_button, STRETCH))
        self.problem = label(wrap=True)
        set_tone(self.problem, "warning")
        self.close_button = button(tr("Close"), self.accept, primary=True)
        for box in (self.beats.list, self.words):  # They give way, so that the answers need no scrolling.
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
            box.setMinimumHeight(4 * self.fontMetrics().height())
        left = column(
            self.title,
            label(tr("Beats: one for each click"), "title"),
            (self.beats, 3),
            self.meaning,
            (self.words, 2),
            self.problem,
            (self._pausing, 2),
            self.answers,
        )
        right = column(
            (self.preview, 5),
            self._paging,
            self.showing,
            label(tr("Speaker's notes"), "title"),
            (self.notes, 1),
            row(STRETCH, self.close_button),
        )
        layout = row((scrolled(boxed(left), across=False), 4), (right, 5), spacing=14)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - QSize(20, 60)))
        draft.changed.connect(self._refresh)
        self.preview.turned.connect(self._show_page)
        self.finished.connect(self.preview.job.drop)
        self.finished.connect(self.answers.job.drop)
        self._refresh()
        self.words.setFocus()

    def _refresh(self) -> None:
        draft = self._draft
        scene, beat = draft.scene, draft.beat
        lines = [
            f"{tr(_KINDS[each.kind][0])}: {' '.join(plain_text(words_of(each.text)).split())}".rstrip(": ")
            for each in scene.beats
        ]
        self.beats.show_lines(lines, draft.beat_place)
        for typing, text in zip(self._typing, (scene.title, beat.text, scene.notes), strict=True):
            typing.show_text(text)
        self.meaning.setText(tr(_KINDS[beat.kind][1]))
        self.words.setVisible(beat.kind != BeatKind.PLAY)
        self._pausing.setVisible(beat.kind == BeatKind.PLAY)
        self.until.show_value(beat.until or 0)
        self.answers.setVisible(beat.kind == BeatKind.PREDICT)
        self.showing.refresh()
        self.preview.show_beat(draft.file.value, draft.place, draft.beat_place)
        self.answers.refresh(self.preview.pages[0].question)
        self.problem.setText(_formula_problem([beat.text, *(each.text for each in beat.answers)]))
        self.problem.setVisible(bool(self.problem.text()))

    def _show_page(self) -> None:
        number, count = self.preview.page + 1, len(self.preview.pages)
        self._paging.setVisible(count > 1)
        self.page.setText(tr("Page {number} of {count}", number=number, count=count))
        self.earlier_button.defaultAction().setEnabled(number > 1)
        self.later_button.defaultAction().setEnabled(number < count)

    def _add(self, kind: BeatKind) -> None:
        self._draft.add_beat(kind)
        self.words.setFocus()

    def _set_until(self, count: float) -> None:
        self._draft.change_beat(self.until.accessibleName(), True, until=round(count) or None)


def _formula_problem(texts: list[str]) -> str:
    formulas = [
        each.text for text in texts for word in words_of(text) for each in word.pieces if each.formula
    ]
    if unknown := dict.fromkeys(name for each in formulas for name in unknown_commands(each)):
        return tr("These commands are not known, and are shown as typed: {names}", names=" ".join(unknown))
    if broken := next(filter(is_broken, formulas), None):
        return tr("This formula is incomplete, and is shown as typed: {formula}", formula=broken)
    return ""


def _text_box(hint: str) -> QPlainTextEdit:
    return configured(QPlainTextEdit(), accessibleName=hint, placeholderText=hint, tabChangesFocus=True)
