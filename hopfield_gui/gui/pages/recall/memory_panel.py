"""The Memory panel, with everything that can be done to its glyphs."""

from collections.abc import Collection, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QModelIndex, QPoint, QSize, Qt
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from hopfield_gui.analysis.captions import task_settings
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.kinds import INK
from hopfield_gui.core.language import tr, trc, trn
from hopfield_gui.document import edits
from hopfield_gui.document.kind_edits import start_afresh
from hopfield_gui.document.pairs import set_partner
from hopfield_gui.document.to_order import switch_on_only
from hopfield_gui.formats.builtin import BUILTIN_SETS, BUNDLED_SETS, builtin_glyphs
from hopfield_gui.gui.files.importing import Importer
from hopfield_gui.gui.pages.common.panel import PANEL_MARGINS, Panel
from hopfield_gui.gui.pages.recall.glyph_dialog import GlyphDialog, PartnerDialog
from hopfield_gui.gui.pages.recall.memory_model import MemoryModel
from hopfield_gui.gui.pages.recall.memory_view import MemoryView
from hopfield_gui.gui.pages.recall.other_kinds import OtherKinds
from hopfield_gui.gui.pages.recall.overload_control import OverloadControl
from hopfield_gui.gui.pages.recall.survival_state import SurvivalState
from hopfield_gui.gui.pages.recall.to_order_actions import ToOrderActions
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button, tool
from hopfield_gui.gui.widgets.dialogs import run_dialog, show_error
from hopfield_gui.gui.widgets.layouts import column, row, width_unit
from hopfield_gui.gui.widgets.text import Line, Paragraph, set_tone
from hopfield_gui.report.notebook import Block

_LINES_FOR_A_KEY = 26
"""A lower panel leaves the key to the marks to its "?"."""
_LINES_FOR_A_ONE_LINE_KEY = 12
_PRINT_SIZE = QSize(640, 140)
"""A row of tiles. It grows if they need more."""


class MemoryPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Memory"))
        self.about = tr(
            "These glyphs are stored in the network's weights. A percentage is the most noise that the "
            "glyph came back from in a short trial, “!” counts the pixels that flip even with no noise, and "
            "the bar is its likeness to the network's state."
        )
        self._workspace, self._store = workspace, workspace.store
        self._view_state = workspace.part(RecallViewState)
        self.view = MemoryView(MemoryModel(workspace, self))
        self.view.chosen.connect(self._use_as_cue)
        self.view.switched.connect(lambda index: self._switch([index]))
        self.view.cut_out.connect(self._delete)
        self.view.doubleClicked.connect(self._edit)
        self.view.selectionModel().currentChanged.connect(self._attend)
        self.view.selectionModel().selectionChanged.connect(self._refresh)
        self.view.glyphs.modelReset.connect(self._refresh)  # It clears the selection without a signal.
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_glyph_menu)
        store = action(self, tr("Store the drawing"), self._store_drawing, "S")
        self.store_button = button(tr("Store"), store.trigger, store.toolTip(), "plus")
        self.overload = OverloadControl(workspace, self)
        self.to_order = ToOrderActions(workspace, self, self.view.selected_rows)
        self.other_kinds = OtherKinds(workspace, self)
        self.add_menu = self._add_menu()
        self.glyph_menu = self._glyph_menu()
        self.stable = Line()
        self.marks = Paragraph(1, "muted")
        self.alphabet_button = button("A–Z", self._store_alphabet, tr("Store the whole Latin alphabet"))
        self.photos_button = button(
            tr("Photos"),
            partial(self.other_kinds.store, "photos"),
            tr("Store eight photographs, and restore half of one"),
        )
        self.empty_button = button(
            tr("Empty"), self._empty, tr("Take every glyph out, to start with your own")
        )
        self.why_button = button(tr("Why?"), self._explain, tr("Why is this glyph not stable?"))
        self._glyph_tools = tool(self.edit_action), tool(self.delete_action)
        for glyph_tool in self._glyph_tools:
            glyph_tool.setProperty("role", "slim")
        self.add_to_header(*self._glyph_tools)
        self.add_button = button(tr("Add"), self.add_menu)
        summary = column(row((self.stable, 1), self.why_button), self.marks, spacing=0)
        self._starts = self.alphabet_button, self.photos_button, self.empty_button
        for each in self._starts:
            each.setProperty("role", "slim")
        self._rows = [row(spacing=4) for _ in range(4)]
        self._arrange_buttons()
        self.set_body(
            column(column(*self._rows, spacing=4), (self.view, 1), summary, self.overload), self.view
        )
        self.figure_title = tr("Stored glyphs")
        self.view.rearranged.connect(self._show_key)
        self.print_size = _PRINT_SIZE
        workspace.part(SurvivalState).changed.connect(self._refresh)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        return self.view.minimumSizeHint().grownBy(PANEL_MARGINS)

    def report_blocks(self) -> list[Block]:
        """The glyphs with their marks. Only shares of attention have to do with the present cue."""
        if not self.view.glyphs.entries:
            return []
        self.view.on_paper = True
        try:
            return super().report_blocks()
        finally:
            self.view.on_paper = False

    def figure_notes(self) -> list[str]:
        if self.view.glyphs.shows_attention:
            return [self.marks.text()]
        results, notes = self._workspace.part(SurvivalState).results, []
        if any(not each.flipping and each.noise is not None for each in results):
            notes.append(tr("A percentage is the most noise that the glyph came back from in a short trial."))
        if any(each.flipping for each in results):
            notes.append(tr("“!” counts the pixels that flip even with no noise."))
        if not all(entry.enabled for entry in self.view.glyphs.entries):
            notes.append(tr("The pale glyphs are switched off."))
        return [" ".join(notes)]

    def figure_settings(self) -> str:
        shares = self.view.glyphs.shows_attention
        return super().figure_settings() if shares else task_settings(self._store.document)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange_buttons()
        self.marks.setVisible(self.height() >= _LINES_FOR_A_KEY * self.fontMetrics().height())
        self.marks.set_lines(1 if self.width() >= _LINES_FOR_A_ONE_LINE_KEY * width_unit(self) else 2)

    def _arrange_buttons(self) -> None:
        """In as few rows as the width allows."""
        room = self.rect().marginsRemoved(PANEL_MARGINS).width()
        store, add, starts = self.store_button, self.add_button, self._starts

        def fits(buttons: Sequence[QWidget]) -> bool:
            return sum(each.sizeHint().width() + 4 for each in buttons) - 4 <= room

        ways: list[list[Sequence[QWidget]]] = [
            [(store, add), starts],
            [(store,), (add,), starts],
            [(store,), (add, starts[0]), starts[1:]],
            [(store,), (add,), starts[:2], starts[2:]],
        ]
        way = next((each for each in ways if all(map(fits, each))), ways[-1])
        for line, buttons in zip(self._rows, way, strict=False):
            if [line.indexOf(each) for each in buttons] != list(range(len(buttons))):
                for each in buttons:
                    line.addWidget(each, 1)

    def _add_menu(self) -> QMenu:
        menu = QMenu(self)
        for key, builtin in BUILTIN_SETS.items():
            menu.addAction(action(self, tr(builtin.title), partial(self._add_builtin, key)))
        menu.addAction(action(self, tr("Random memories"), self.overload.open))
        menu.addSeparator()
        for key, bundled in BUNDLED_SETS.items():
            menu.addAction(action(self, tr(bundled.title), partial(self.other_kinds.store, key, asking=True)))
        menu.addSeparator()
        self._workspace.part(Importer).offer_adding(menu)
        menu.addActions([self.to_order.patterns, menu.addSeparator(), self.to_order.subset])
        return menu

    def _glyph_menu(self) -> QMenu:
        view = self.view
        self.edit_action = action(view, tr("Edit the glyph…"), self._edit, icon="pen")
        self.delete_action = action(
            view,
            tr("Delete the selected glyphs"),
            self._delete,
            QKeySequence.StandardKey.Delete,
            "clear",
            local=True,
        )
        menu = QMenu(self)
        menu.addActions(
            [
                action(view, tr("Rename"), lambda: view.edit(view.currentIndex()), "F2", local=True),
                self.edit_action,
                action(view, tr("Pair with a partner, for BAM…"), self._pair),
                action(
                    view, tr("Switch on or off"), lambda: self._switch(view.selected_rows()), "O", local=True
                ),
                action(view, tr("Switch on only these"), self._switch_on_only),
                action(
                    view,
                    tr("Switch on all"),
                    lambda: self._set_enabled(range(len(view.glyphs.entries)), True),
                ),
                action(
                    view, tr("Why is this glyph not stable?"), lambda: self._view_state.show_view("stability")
                ),
                self.to_order.majority,
                self.delete_action,
            ]
        )
        return menu

    def _refresh(self) -> None:
        for each in self.glyph_menu.actions():
            each.setEnabled(self.view.selectionModel().hasSelection())
        for glyph_tool in reversed(self._glyph_tools):
            self.want(glyph_tool, self.view.selectionModel().hasSelection())
        results = self._workspace.part(SurvivalState).results
        count, stable = len(results), sum(not each.flipping for each in results)
        self.stable.setText(tr("{stable} of {count} stable", stable=stable, count=count) if count else "")
        self.stable.short = f"{stable} / {count}"
        set_tone(self.stable, "warning" if any(each.is_fragile for each in results) else "good")
        self.why_button.setVisible(stable < count)
        self._show_key()
        self.empty_button.setEnabled(
            bool(self._store.document.entries) or self._store.document.kind is not INK
        )

    def _show_key(self) -> None:
        """Of what the tiles show, the first thing that does not explain itself."""
        results = self._workspace.part(SurvivalState).results
        if self.view.glyphs.shows_attention:
            key = tr("% is the share of attention")
        elif any(each.flipping for each in results):
            key = tr("! counts pixels that flip")
        else:
            key = (
                tr("Bar: likeness to the state")
                if self.view.marks_in_words
                else tr("% is the noise survived")
            )
        self.marks.setText(key if results else "")

    def _show_glyph_menu(self, position: QPoint) -> None:
        if self.view.selectionModel().hasSelection():
            self.glyph_menu.popup(self.view.viewport().mapToGlobal(position))

    def _attend(self, current: QModelIndex) -> None:
        if current.isValid():
            self._view_state.select_glyph(current.row())

    def _explain(self) -> None:
        model = self.view.glyphs
        rows = [self.view.currentIndex().row(), *range(len(model.entries))]
        self.view.setCurrentIndex(
            model.index(
                next(
                    row
                    for row in rows
                    if row >= 0 and (survival := model.survival_of(row)) and survival.flipping
                )
            )
        )
        self._view_state.show_view("stability")

    def _use_as_cue(self, index: int) -> None:
        self._store.edit(tr("Use as the cue"), edits.use_as_cue(self._store.document, index))

    def _store_drawing(self) -> None:
        document = self._store.document
        try:
            self._store.edit(trc("undo", "Store"), edits.store_cue(document, edits.unused_label(document)))
        except InputError as error:
            show_error(self, tr("The glyphs were not added."), error)
            return
        added = self.view.glyphs.index(len(document.entries))
        self.view.setFocus()
        self.view.setCurrentIndex(added)
        self.view.edit(added)
        as_shown = np.array_equal(self._store.document.entries[-1].pixels, document.damaged_cue())
        self._workspace.notice.emit(
            tr("Stored. Type its name and press Enter.")
            if as_shown
            else tr("Stored without its noise. Type its name and press Enter.")
        )

    def _store_alphabet(self) -> None:
        if self._store.document.kind is not INK:
            self.other_kinds.store("latin")
            return
        try:
            self._store.edit(tr("Add glyphs"), edits.store_alphabet(self._store.document))
        except InputError as error:
            show_error(self, tr("The glyphs were not added."), error)

    def _empty(self) -> None:
        self._store.edit(tr("Empty the memory"), start_afresh(self._store.document))
        self._workspace.notice.emit(tr("The memory is empty. Undo brings the glyphs back."))

    def _add_builtin(self, key: str) -> None:
        document = self._store.document
        if document.kind is not INK:
            self.other_kinds.store(key, asking=True)
            return
        try:
            self._store.edit(
                tr("Add glyphs"), edits.add_glyphs(document, builtin_glyphs(key, document.shape))
            )
        except InputError as error:
            show_error(self, tr("The glyphs were not added."), error)
            return
        if added := len(self._store.document.entries) - len(document.entries):
            self.view.scrollTo(
                self.view.glyphs.index(len(document.entries)), MemoryView.ScrollHint.PositionAtTop
            )
        self._workspace.notice.emit(trn("Added {n} new glyph.", "Added {n} new glyphs.", added))

    def _switch(self, rows: list[int]) -> None:
        self._set_enabled(rows, not all(self._store.document.entries[row].enabled for row in rows))

    def _set_enabled(self, rows: Collection[int], enabled: bool) -> None:
        self._store.edit(
            tr("Switch on or off"), edits.change_entries(self._store.document, rows, enabled=enabled)
        )

    def _switch_on_only(self) -> None:
        self._store.edit(
            tr("Switch on or off"), switch_on_only(self._store.document, self.view.selected_rows())
        )

    def _delete(self) -> None:
        self._store.edit(
            trc("undo", "Delete"), edits.delete_entries(self._store.document, self.view.selected_rows())
        )

    def _edit(self) -> None:
        index = self.view.currentIndex().row()
        dialog = GlyphDialog(self, tr("Edit the glyph"), self._store.document.entries[index])
        if run_dialog(dialog):
            self._store.edit(
                tr("Edit the glyph"), edits.redraw_entry(self._store.document, index, dialog.glyph())
            )

    def _pair(self) -> None:
        index = self.view.currentIndex().row()
        dialog = PartnerDialog(self, self._store.document, index)
        if run_dialog(dialog):
            paired = set_partner(self._store.document, index, dialog.partner())
            if dialog.partner():
                paired = edits.switch_network(paired, "bam")
            self._store.edit(tr("Pair"), paired)
