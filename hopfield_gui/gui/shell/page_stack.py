"""Everything under the menu bar: the page tabs, the current page, and room for a lesson's editor."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QCursor, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.keys import key_text
from hopfield_gui.gui.lessons.menu import LessonMenu, TourButton, editor_panel, return_button
from hopfield_gui.gui.pages import PAGES
from hopfield_gui.gui.pages.common.page import Page
from hopfield_gui.gui.pages.common.panel import REPORT_KEYS, Panel
from hopfield_gui.gui.shell.project_bars import OtherWork, VisitBanner
from hopfield_gui.gui.shell.top_bar import TopBar
from hopfield_gui.gui.state.notebook import NotebookState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button, tab_bar
from hopfield_gui.gui.widgets.layouts import boxed, column, row, width_unit
from hopfield_gui.gui.widgets.scrolling import scrolled

_PAGE_LINES, _SIDE_LINES = 62, 16
_SIDE_SHARE = 0.195
_NARROWEST = 600


class PageStack(QWidget):
    caption_changed = Signal()
    report_toggled = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._pages: dict[str, Page] = {}
        self.tabs = tab_bar(tr("Pages"), (tr(entry.title) for entry in PAGES.values()), "pages")
        self.tabs.currentChanged.connect(lambda index: workspace.show_page(list(PAGES)[index]))
        for number, (key, entry) in enumerate(PAGES.items(), 1):
            action(self, tr(entry.title), partial(workspace.show_page, key), f"Ctrl+{number}")
        action(self, tr("Add the panel under the pointer to the report"), self._add_to_report, REPORT_KEYS)
        self.lesson_menu = LessonMenu(workspace, self)
        self.other_work = OtherWork(workspace)
        self.report_button = button(
            "", self.report_toggled.emit, f"{tr('Lab report')} ({key_text('Ctrl+P')})"
        )
        self.report_button.setCheckable(True)
        self.report_button.toggled.connect(self._offer_adding)
        self._lessons_button = button(tr("Lessons"), self.lesson_menu)
        self.return_button, self.tour_button = return_button(workspace), TourButton(workspace, self)
        buttons = self._lessons_button, self.return_button, self.report_button, self.other_work
        self.top_bar = TopBar(self.tabs, buttons, self.tour_button, self.other_work.reopen_button)
        self.other_work.offered.connect(self.top_bar.offer_reopening)
        self.top_bar.offer_reopening(self.other_work.last is not None)
        self.side: QWidget | None = None
        self.banner = VisitBanner(workspace)
        self._stack = column()
        self.stage = scrolled(boxed(self._stack))
        # A new size and a new type come one after the other, and only the two together count.
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit)
        self.stage.installEventFilter(self)
        self.stage.setMinimumWidth(_NARROWEST)
        self._body = row((self.stage, 1))
        layout = column(self.top_bar, self.banner, (self._body, 1), spacing=4)
        layout.setContentsMargins(6, 2, 6, 0)
        self.setLayout(layout)
        workspace.page_changed.connect(self._show_page)
        workspace.store.switched.connect(self._show_all_panels)
        workspace.side_changed.connect(self._show_side)
        workspace.part(NotebookState).changed.connect(self._count_blocks)
        self._show_page()
        self._show_side()
        self._count_blocks()

    @property
    def current_page(self) -> Page:
        return self.page(self._workspace.page)

    def page(self, key: str) -> Page:
        if key not in self._pages:
            module = import_module(f"hopfield_gui.gui.pages.{key}.page")
            page = self._pages[key] = getattr(module, PAGES[key].class_name)(self._workspace)
            page.caption_changed.connect(self.caption_changed)
            page.reporting = self.report_button.isChecked()
            page.hide()
            self._stack.addWidget(page)
            if page.corner:
                page.corner.hide()
                self.top_bar.corners.addWidget(page.corner)
        return self._pages[key]

    def width_needed(self) -> int:
        """For any page, and what stands beside it."""
        return _PAGE_LINES * width_unit(self) + (self.side.width() if self.side else 0)

    def _add_to_report(self) -> None:
        """Or else the panel with the keyboard."""
        panels = [panel for panel in self.current_page.findChildren(Panel) if panel.isVisible()]
        wanted = (QApplication.widgetAt(QCursor.pos()), self.window().focusWidget())
        found = (p for each in wanted for p in panels if each and (p is each or p.isAncestorOf(each)))
        if panel := next(found, None):
            panel.add_to_report()
        else:
            self._workspace.notice.emit(tr("Point at a panel first."))

    def _offer_adding(self, reporting: bool) -> None:
        for page in self._pages.values():
            page.reporting = reporting
            for panel in page.findChildren(Panel):
                panel.want(panel.report_button, reporting)

    def _count_blocks(self) -> None:
        count = len(self._workspace.part(NotebookState).notebook.blocks)
        self.report_button.setText(tr("Report: {count}", count=count) if count else tr("Report"))

    def _show_page(self) -> None:
        current = self.current_page
        on_tabs = self.tabs.hasFocus()  # asked now, since hiding a page sends its focus there
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(PAGES).index(self._workspace.page))
        if self.isVisible():
            self._fit()
        # The others are hidden first, or the window would grow to hold two pages at once.
        for page in sorted(self._pages.values(), key=lambda page: page is current):
            page.setVisible(page is current)
            if page.corner:
                page.corner.setVisible(page is current)
        if not on_tabs:
            current.first_focus.setFocus()
        self.caption_changed.emit()

    def _show_all_panels(self) -> None:
        for page in self._pages.values():
            page.show_all_panels()

    def _show_side(self) -> None:
        if self.side:
            self.side.hide()
            self.side.deleteLater()
        side = self._workspace.side
        self.side = editor_panel(self._workspace) if side == "editor" else None
        if self.side:
            self._body.addWidget(self.side)
            self._size_side()
        self.return_button.setVisible(side == "lesson")
        self._lessons_button.setVisible(side != "lesson")
        if side:
            self.top_bar.withdraw_tour()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange) and self.isVisible():
            self._fitting.start()
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.current_page.fit(self.stage.size())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_side()

    def _size_side(self) -> None:
        if self.side:
            self.side.setFixedWidth(max(_SIDE_LINES * width_unit(self), round(self.width() * _SIDE_SHARE)))
