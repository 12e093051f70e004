"""The project's test cues, all run into one table. A click replays a row."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QInputDialog, QMenu

from hopfield_gui.analysis.captions import task_settings
from hopfield_gui.analysis.cue_names import CueNames
from hopfield_gui.analysis.cue_set import CueRow, cue_table, run_test_cues, score_text
from hopfield_gui.analysis.task import Cue, NamedCue
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import level_text
from hopfield_gui.core.tables import Table
from hopfield_gui.document import edits
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.importing import Importer
from hopfield_gui.gui.files.use import Use
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.common.reporting import frozen_blocks
from hopfield_gui.gui.pages.common.table_export import TableExport
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button, configured, tool
from hopfield_gui.gui.widgets.dialogs import run_dialog, show_error
from hopfield_gui.gui.widgets.job_bar import JobBar
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.table_view import TableView
from hopfield_gui.gui.widgets.text import label
from hopfield_gui.report.notebook import Block


class CueSetPanel(Panel):
    """While it is open, the table follows the glyphs, the network and the seed."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Test cues"))
        self.about = tr(
            "Test cues are kept apart from the memory, and are all run with the present network. A cue is "
            "right only if it ends in the glyph that its name points to, as “L noisy” points to L."
        )
        self._workspace, self._store = workspace, workspace.store
        self.job = Job(self)
        self._rows: Sequence[CueRow] = ()
        self._asked: object = None
        self.table = TableView()
        self.table.picked.connect(self._replay)
        self.table.chosen.connect(self._enable)
        self.score, self.hint = label(role="question", wrap=True), label(role="muted", wrap=True)
        importer, export = workspace.part(Importer), TableExport(self, self._exported)
        self.add_menu = QMenu(self)
        self.add_menu.addActions(
            [
                action(self, tr("The present cue…"), self._add_present),
                action(self, tr("Each glyph, damaged as the present cue is"), self._add_copies),
                action(self, tr("From files…"), partial(importer.choose_files, Use.TESTS)),
                action(self, tr("From a folder…"), partial(importer.choose_folder, Use.TESTS)),
            ]
        )
        self.rename_action = action(
            self.table, tr("Rename the test cue…"), self._rename, "F2", "pen", local=True
        )
        self.remove_action = action(
            self.table,
            tr("Remove the test cue"),
            self._remove,
            QKeySequence.StandardKey.Delete,
            "clear",
            local=True,
        )
        self.copy_button = button(
            tr("Copy"), export.copy, tr("Copy as a table for a report or a spreadsheet")
        )
        self.save_button = button(tr("Save as CSV…"), export.save)
        self._remove_all = action(
            self, tr("Remove all the test cues"), lambda: self._set(tr("Remove all the test cues"), ())
        )
        self.menu.insertAction(self.menu.actions()[0], self._remove_all)
        close = action(
            self, tr("Close"), partial(workspace.part(RecallViewState).show_test_cues, False), icon="close"
        )
        self.add_to_header(
            button(tr("Add"), self.add_menu), tool(self.rename_action), tool(self.remove_action)
        )
        self.header.addWidget(tool(close))
        figure = boxed(column(self.score, (self.table, 1)))
        exports = row(self.copy_button, self.save_button, STRETCH)
        self.set_body(column((figure, 1), JobBar(self.job), self.hint, exports), figure)
        self._store.changed.connect(self._follow)
        self.job.cancelled.connect(self._give_up)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def report_blocks(self) -> list[Block]:
        """The page's caption would name the present cue and its noise, which play no part here."""
        settings = task_settings(self._store.document)
        return frozen_blocks(self.figure, self.title.text(), settings) if self._rows else []

    def _follow(self) -> None:
        document = self._store.document
        asked = replace(document, cue=Cue(document.kind.blank(document.shape)))
        if not self.isVisible() or asked == self._asked:
            return
        self._asked = asked
        self.job.drop()
        if not document.test_cues:
            self._show((), tr("There are no test cues yet. Press Add."))
        elif not document.stored:
            self._show((), tr("Store a glyph in the memory, or switch one on."))
        else:
            self._show((), tr("Working…"))
            work = partial(run_test_cues, document, self._workspace.simulation.trained)
            self.job.start(work, self._show, lambda error: self._show((), error.cause))

    def _give_up(self) -> None:
        self._asked = None
        self._show((), tr("Cancelled"))

    def _show(self, rows: Sequence[CueRow], instead: str = "") -> None:
        self._rows = rows
        self.score.setText(instead or score_text(rows))
        hints = [tr("Click a row to watch its recall.")] if rows else []
        if any(each.expected is None for each in rows):
            hints.append(tr("To have a cue marked right or wrong, name it after its glyph."))
        self.hint.setText(" ".join(hints))
        self.table.show_table(
            cue_table(self._rows).without(6) if rows else None
        )  # on screen, ✓ and ✗ say that
        self._enable()

    def _exported(self) -> list[Table]:
        """Without the pictures."""
        return [cue_table(self._rows).without(0, 2)]

    def _enable(self) -> None:
        for each in (self.rename_action, self.remove_action):
            each.setEnabled(bool(self._rows) and self.table.currentIndex().isValid())
        for control in (self.copy_button, self.save_button):
            control.setEnabled(bool(self._rows))
        self._remove_all.setEnabled(bool(self._store.document.test_cues))

    def _replay(self, place: int) -> None:
        self._store.edit(tr("Use as the cue"), replace(self._store.document, cue=self._rows[place].cue))
        self._workspace.playback.to_start()
        self._workspace.play()

    def _add_present(self) -> None:
        document = self._store.document
        source = document.index_of(document.cue.origin)
        if (name := self._ask_name("" if source is None else document.stored[source].label)) is not None:
            self._add([edits.as_test_cue(document.cue, document.seed, name)])

    def _add_copies(self) -> None:
        document = self._store.document
        names, noise = CueNames(entry.label for entry in document.entries), document.cue.noise

        def name_of(glyph: str) -> str:
            """With its noise, to tell several levels apart, if it then still points to the glyph."""
            name = f"{glyph} {level_text(noise)}"
            return name if noise and names.label_for(name) == glyph else glyph

        copies = ((replace(document.cue, drawing=e.pixels), name_of(e.label)) for e in document.stored)
        self._add([edits.as_test_cue(cue, document.seed, name) for cue, name in copies])

    def _add(self, cues: Sequence[NamedCue]) -> None:
        try:
            self._store.edit(tr("Add test cues"), edits.add_test_cues(self._store.document, cues))
        except InputError as error:
            show_error(self, tr("The test cues were not added."), error)

    def _rename(self) -> None:
        cues, place = list(self._store.document.test_cues), self.table.currentIndex().row()
        if (name := self._ask_name(cues[place].label)) is not None:
            cues[place] = replace(cues[place], label=name)
            self._set(tr("Rename"), cues)

    def _remove(self) -> None:
        cues = list(self._store.document.test_cues)
        del cues[self.table.currentIndex().row()]
        self._set(tr("Remove the test cue"), cues)

    def _set(self, title: str, cues: Sequence[NamedCue]) -> None:
        self._store.edit(title, replace(self._store.document, test_cues=tuple(cues)))

    def _ask_name(self, name: str) -> str | None:
        question = tr("Its name. Begin with the name of the glyph in which it should end.")
        dialog = configured(
            QInputDialog(self), windowTitle=tr("Test cues"), labelText=question, textValue=name
        )
        return dialog.textValue().strip() if run_dialog(dialog) else None
