"""The notebook: the report's title, its blocks and its conclusions, with the ways to add and to save."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QApplication, QFormLayout, QLineEdit, QMenu, QWidget

from hopfield_gui.analysis.task import RecallTask
from hopfield_gui.by_hand.task import worksheet_task
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress, part_of
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.report.block_list import BlockList
from hopfield_gui.gui.report.cards import GrowingText
from hopfield_gui.gui.report.export import save_report, usual_title
from hopfield_gui.gui.report.freezing import frozen_drafts
from hopfield_gui.gui.report.standard import StandardReport
from hopfield_gui.gui.state.notebook import NotebookState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button, configured, tool
from hopfield_gui.gui.widgets.dialogs import show_error
from hopfield_gui.gui.widgets.job_bar import JobBar
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.live import LiveWidget
from hopfield_gui.gui.widgets.scrolling import scrolled
from hopfield_gui.gui.widgets.text import label, set_tone
from hopfield_gui.gui.widgets.typing_steps import Typing
from hopfield_gui.report import contents
from hopfield_gui.report.blocks import ReportDraft
from hopfield_gui.report.notebook import MAX_TITLE, Block, Heading, Text

_Part = Callable[[RecallTask, Progress], Iterable[ReportDraft]]
_LAYOUT_ROUNDS = 4
"""A card's height follows its width, and the list's follows the cards', a round of events later."""


class NotebookView(LiveWidget):
    """What is typed goes at once into the project, so that a crash cannot take it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._state = workspace, workspace.part(NotebookState)
        self.job = Job(self)
        self.title = QLineEdit(placeholderText=usual_title())
        self.author = QLineEdit(self._state.author)
        self.author.setToolTip(tr("It is printed, but never saved in the project."))
        self.author.textChanged.connect(self._keep_author)
        self.author.setPlaceholderText(tr("Printed, but never saved"))
        self.reminder = label(tr("Type your name at the top, or none is printed."), wrap=True)
        set_tone(self.reminder, "warning")
        form = QFormLayout()
        for name, box in ((tr("Title"), self.title), (tr("Your name"), self.author)):
            form.addRow(name, configured(box, accessibleName=name, maxLength=MAX_TITLE))
        self.blocks, self.standard = BlockList(self._state), StandardReport(workspace, self._add_standard)
        hint = tr("Optional. They are printed at the end, and saved in the project.")
        self.conclusions = GrowingText(tr("Conclusions"), hint, fewest_lines=3)
        self.conclusions.setProperty("role", "")
        self._typing = {
            "title": Typing(self.title, partial(self._keep_words, "title", tr("Typing the report's title"))),
            "conclusions": Typing(
                self.conclusions, partial(self._keep_words, "conclusions", tr("Typing the conclusions"))
            ),
        }
        ending = label(tr("Conclusions"), "title"), self.conclusions
        self._page = boxed(column(self.standard, self.blocks, *ending, STRETCH, spacing=2))
        self.area = scrolled(self._page)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Figures shrink to make room for the bar, and may then fit. Qt would flip it until the stack ran out.
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.insert_menu = self._insert_menu()
        self.text_button = button(tr("Text"), partial(self._write, Text("")), icon="plus")
        self.heading_button = button(tr("Heading"), partial(self._write, Heading("")), icon="plus")
        self.tools = [tool(each) for each in (self.blocks.up, self.blocks.down, self.blocks.delete)]
        adding = self.text_button, self.heading_button, button(tr("Insert"), self.insert_menu)
        self.pdf_button = button(tr("Save PDF…"), partial(self._save, ".pdf"), primary=True)
        tip = tr("An OpenDocument text, for LibreOffice or Word.")
        self.odt_button = button(tr("Save for editing…"), partial(self._save, ".odt"), tip)
        saving = row(STRETCH, self.odt_button, self.pdf_button)
        layout = column(
            form,
            row(*adding, STRETCH, *self.tools, spacing=3),
            (self.area, 1),
            JobBar(self.job),
            self.reminder,
            saving,
        )
        layout.setContentsMargins(6, 4, 6, 4)
        self.setLayout(layout)
        self.follow(self._state.changed)
        self._state.pointed.connect(self._show_block)
        self.blocks.wanted_in_view.connect(self._scroll_to)
        self.conclusions.cursorPositionChanged.connect(self._follow_cursor)

    def refresh(self) -> None:
        notebook = self._state.notebook
        for name, typing in self._typing.items():
            typing.show_text(getattr(notebook, name))
        self.conclusions.updateGeometry()
        before = list(self.blocks.cards)
        self.blocks.show_blocks(notebook.blocks)
        self.standard.setVisible(not notebook.blocks)
        self.standard.refresh()
        self._remind()
        if self.blocks.cards != before:
            self._order_tabs()
        self._follow_cursor()

    def show_part(self, part: str) -> None:
        """A block by its place, or a field by its name."""
        if part.isdigit():
            self._show_block(int(part))
        elif part in self._typing:
            getattr(self, part).setFocus()
            self._follow_cursor()

    def _insert_menu(self) -> QMenu:
        menu = QMenu(self)
        parts: dict[str, _Part] = {
            tr("Stored glyphs"): contents.stored_glyphs,
            tr("The network's diagram"): contents.network_diagram,
            tr("The network's equations"): contents.network_equations,
            tr("Example recalls"): contents.example_recalls,
        }
        items = [action(menu, title, partial(self._add_part, part)) for title, part in parts.items()]
        menu.addActions(items)
        self._glyph_items = items[0], items[-1]
        menu.aboutToShow.connect(self._enable_glyph_items)
        menu.addSeparator()
        menu.addAction(action(menu, tr("The whole standard report"), self._add_standard))
        return menu

    def _enable_glyph_items(self) -> None:
        """A worksheet's vectors and steps are its panels' to add."""
        for item in self._glyph_items:
            item.setEnabled(self._workspace.page != "by_hand")

    def _order_tabs(self) -> None:
        chain: list[QWidget] = [self.standard.adopt_button]
        chain += (widget for card in self.blocks.cards for widget in (card, card.editor))
        for first, second in zip(chain, [*chain[1:], self.conclusions], strict=True):
            self.setTabOrder(first, second)

    def _keep_author(self, name: str) -> None:
        self._state.author = name
        self._remind()

    def _remind(self) -> None:
        """Beside the buttons that save, since a reopened report looks finished but has lost its name."""
        self.reminder.setVisible(bool(self._state.notebook.blocks) and not self._state.author.strip())

    def _keep_words(self, name: str, title: str, text: str, run: Hashable) -> None:
        self._state.edit(title, partial(replace, self._state.notebook, **{name: text}), name, run)

    def _write(self, block: Heading | Text) -> None:
        place = self.blocks.after_chosen
        self._state.add([block], place)
        if card := self.blocks.choose(place):
            card.editor.setFocus()

    def _add_part(self, part: _Part) -> None:
        """Of the project on show or, on the By hand page, of its worksheet."""
        document, by_hand = self._workspace.store.document, self._workspace.page == "by_hand"

        def work(progress: Progress) -> list[Block]:
            task = worksheet_task(document.worksheet) if by_hand else document
            return frozen_drafts(list(part(task, part_of(progress, 0, 2))), part_of(progress, 1, 2))

        self._add_when_done(work)

    def _add_standard(self) -> None:
        self._add_when_done(self.standard.work())

    def _add_when_done(self, work: Callable[[Progress], list[Block]]) -> None:
        own = self._workspace.store.own

        def add(blocks: list[Block]) -> None:
            if self._workspace.store.own is own:
                self._state.add(blocks, self.blocks.after_chosen)

        self.job.start(work, add, self._refuse)

    def _refuse(self, error: InputError) -> None:
        show_error(self, tr("The report was not changed."), error)

    def _save(self, suffix: str) -> None:
        self.job.wait()
        blocks = self._state.notebook.blocks
        save_report(self._workspace, suffix, (lambda _: blocks) if blocks else self.standard.work())

    def _show_block(self, place: int) -> None:
        if self.isVisible() and (card := self.blocks.choose(place)):
            # A cursor left in another block would choose that one again when the window is next active.
            focus = self.window().focusWidget()
            if focus and self.blocks.isAncestorOf(focus) and not card.isAncestorOf(focus):
                card.setFocus()
            self._settle()
            for height in (min(card.height(), self.area.viewport().height()), 0):
                self._scroll_to(card.pos() + QPoint(0, height))

    def _scroll_to(self, place: QPoint) -> None:
        self.area.ensureVisible(0, self.blocks.y() + place.y(), 0, 0)

    def _follow_cursor(self) -> None:
        editor = self.focusWidget()
        if isinstance(editor, GrowingText) and editor.hasFocus():
            self._settle()
            cursor = editor.mapTo(self._page, editor.cursorRect().center())
            self.area.ensureVisible(0, cursor.y(), 0, editor.fontMetrics().height())

    def _settle(self) -> None:
        for _ in range(_LAYOUT_ROUNDS):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
