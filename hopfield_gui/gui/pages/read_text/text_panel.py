"""The text, what became of the reading, and the ways to take the text away."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication

from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.tables import Table
from hopfield_gui.gui.files.saving import save_file
from hopfield_gui.gui.pages.common.page import page_of
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.read_text.alphabet_help import AlphabetHelp
from hopfield_gui.gui.pages.read_text.selection import Selection
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.pages.read_text.text_view import TextView
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button
from hopfield_gui.gui.widgets.job_bar import JobBar
from hopfield_gui.gui.widgets.layouts import boxed, column, row
from hopfield_gui.gui.widgets.table_view import cell_drawing
from hopfield_gui.gui.widgets.text import label, set_tone
from hopfield_gui.ocr.print_or_hand import doubtful_count
from hopfield_gui.ocr.result import NO_GLYPH, Problem
from hopfield_gui.ocr.scan import ScanResult
from hopfield_gui.ocr.source import Tab
from hopfield_gui.report.notebook import Block, frozen_table


class TextPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Text"))
        self._workspace = workspace
        self._state, self._selection = workspace.part(ReadingState), workspace.part(Selection)
        self.view = TextView(workspace)
        self.status = label(role="title", wrap=True)
        self.help = AlphabetHelp(workspace)
        self.warning = label(wrap=True)
        set_tone(self.warning, "warning")
        self.job_bar, opening_bar = JobBar(self._state.job), JobBar(self._state.opening)
        self.again_button = button("", self._skip_or_repeat)
        doubt = action(self, tr("Next doubtful character"), self._selection.next_doubtful, "F3")
        self.doubt_button = button(tr("Next doubt"), doubt.trigger, doubt.toolTip())
        self.copy_button = button(tr("Copy"), self._copy, tr("Copy the whole text"))
        self.save_button = button(tr("Save…"), self._save, tr("Save the text as a file"))
        self.add_to_header(self.doubt_button, self.again_button, self.copy_button, self.save_button)
        self.header.setSpacing(4)
        self._footer = boxed(row(self.help, (self.status, 2), (self.job_bar, 1), (opening_bar, 1)))
        self.set_body(column(self.warning, (self.view, 1), self._footer, spacing=0))
        self._state.changed.connect(self._refresh)
        self._state.revealed.connect(self._refresh)
        self._refresh()

    def report_blocks(self) -> list[Block]:
        """The text as text, a row for each line."""
        rows = [(line,) for line in self._text().splitlines()]
        heading = " · ".join(filter(None, [self.status.text(), self.warning.text()]))
        table = Table(self.title.text(), [heading], rows)
        return (
            [frozen_table(table, page_of(self).caption(), cell_drawing)]
            if rows and not self._state.busy
            else []
        )

    def fit_within(self, most: int) -> int:
        """The height that would show all the text, up to `most`. A text that is longer gets smaller type."""
        outside = self.height() - self.view.height()
        return outside + self.view.fit_within(most - outside)

    def _refresh(self) -> None:
        state = self._state
        reading = state.result.reading if state.result else None
        words, tone = self._status()
        self.status.setText(words)
        set_tone(self.status, tone)
        self._footer.setMinimumHeight(self.job_bar.sizeHint().height())  # or the text would jump
        # Where there is no text, the advice stands in its place.
        unread = bool(reading and reading.problem and not state.source.typed)
        blame = self.help.explain(state.problem, unread)
        self.status.setVisible(not blame or bool(reading and reading.text))
        self.warning.setText(
            blame or tr(reading.problem.value) if reading and reading.problem and reading.text else ""
        )
        self.warning.setVisible(bool(self.warning.text()))
        self.view.setPlaceholderText(blame or self._advice())
        self.view.viewport().update()  # Qt does not repaint a placeholder that has changed.
        again = tr("Show again") if reading or state.busy else tr("Read")
        self.again_button.setText(tr("Skip") if state.revealing else again)
        self.again_button.setEnabled(bool(reading.text if reading else state.request) and not state.busy)
        self.doubt_button.setVisible(bool(reading and doubtful_count(reading)))
        for each in (self.copy_button, self.save_button):
            each.setEnabled(bool(reading and reading.text) and not state.busy)

    def _status(self) -> tuple[str, str]:
        state = self._state
        if state.problem:
            return tr("Not read"), "warning"
        if state.request is None:
            return "", ""
        if state.busy or state.revealing:
            return tr("Reading…"), "muted"
        if state.result is None:
            return tr("Cancelled"), "muted"
        if state.result.reading.problem and not state.result.reading.text:
            return tr("Not read"), "warning"
        return _summary(state.result)

    def _advice(self) -> str:
        state = self._state
        if state.problem:
            return state.problem.cause
        if state.request is None:
            return tr("Type a sentence above.") if state.source.typed else ""
        if state.result is None or state.result.reading.text:
            return ""
        if (problem := state.result.reading.problem) and problem is not Problem.NO_TEXT:
            return tr(problem.value)
        if state.source.tab is Tab.PAD:
            return tr("Nothing was recognised yet. Write large, and keep the characters apart.")
        if state.source.typed:
            return tr("No text was found. Try less noise, or a longer sentence.")
        return tr(
            "No text was found. The page reads level lines of print, or separate handwritten characters."
        )

    def _skip_or_repeat(self) -> None:
        if self._state.revealing:
            self._state.skip()
        else:
            self._state.read_again()

    def _text(self) -> str:
        return self._state.result.reading.text if self._state.result else ""

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._text())
        self._workspace.notice.emit(tr("The text is copied."))

    def _save(self) -> None:
        text, picture = self._text(), self._state.picture
        name = Path(picture.name).stem if picture and picture.name else tr("text")
        save_file(
            self._workspace, tr("Save the text"), f"{name}.txt", {".txt": lambda _: f"{text}\n".encode()}
        )


def _summary(result: ScanResult) -> tuple[str, str]:
    reading, errors = result.reading, result.errors
    doubts = doubtful_count(reading)
    if errors is None:
        parts = [trn("{n} character", "{n} characters", len(reading.characters))]
    elif errors.count:
        parts = [
            trn("{n} error (struck through)", "{n} errors (struck through)", errors.count)
            if len(errors.wrong) == errors.count
            else trn("{n} error", "{n} errors", errors.count),
            trn("{n} character typed", "{n} characters typed", errors.length),
        ]
    else:
        parts = [trn("No errors in {n} character", "No errors in {n} characters", errors.length)]
    if lost := sum(character.label == NO_GLYPH for character in reading.characters):
        parts.append(tr("no stored glyph ({mark}): {count}", mark=NO_GLYPH, count=lost))
    if doubts:
        parts.append(trn("{n} doubtful (underlined)", "{n} doubtful (underlined)", doubts))
    if reading.noise >= 0.02:
        parts.append(tr("noise found: {percent}%", percent=round(100 * reading.noise)))
    return " · ".join(parts), "" if errors is None else "warning" if errors.count else "good"
