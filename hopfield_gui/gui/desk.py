"""Everything under the menu bar: the page tabs, the current page, and room for a lesson beside it."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.pages import PAGES
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import STRETCH, Line, action, button, column, row, tab_bar
from hopfield_gui.gui.widgets.page import Page


class Desk(QWidget):
    caption_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._pages: dict[str, Page] = {}
        self.tabs = tab_bar(tr("Pages"), (tr(entry.title) for entry in PAGES.values()), "pages")
        self.tabs.currentChanged.connect(lambda index: workspace.show_page(list(PAGES)[index]))
        for number, (key, entry) in enumerate(PAGES.items(), 1):
            action(self, tr(entry.title), partial(workspace.show_page, key), f"Ctrl+{number}")
        self.top_bar = row(self.tabs, STRETCH)
        self._loan = Line()
        self.back_button = button(tr("Back to my work"), workspace.store.end_loan)
        self.banner = QFrame()
        self.banner.setProperty("role", "banner")
        self.banner.setLayout(row((self._loan, 1), self.back_button))
        self.banner.setContentsMargins(8, 2, 2, 2)
        self._stack = column()
        self.body = row((self._stack, 1))
        layout = column(self.top_bar, self.banner, (self.body, 1), spacing=4)
        layout.setContentsMargins(6, 2, 6, 0)
        self.setLayout(layout)
        workspace.page_changed.connect(self._show_page)
        workspace.store.loan_changed.connect(self._show_loan)
        self._show_page()
        self._show_loan()

    @property
    def current_page(self) -> Page:
        return self.page(self._workspace.page)

    def page(self, key: str) -> Page:
        if key not in self._pages:
            module = import_module(f"hopfield_gui.gui.pages.{key}.page")
            page = self._pages[key] = getattr(module, PAGES[key].class_name)(self._workspace)
            page.caption_changed.connect(self.caption_changed)
            page.hide()
            self._stack.addWidget(page)
            if page.corner:
                page.corner.hide()
                self.top_bar.insertWidget(2, page.corner)
        return self._pages[key]

    def _show_page(self) -> None:
        current = self.current_page
        self.tabs.setCurrentIndex(list(PAGES).index(self._workspace.page))
        # The others are hidden first, or the window would grow to hold two pages at once.
        for page in sorted(self._pages.values(), key=lambda page: page is current):
            page.setVisible(page is current)
            if page.corner:
                page.corner.setVisible(page is current)
        if not self.tabs.hasFocus():
            current.setFocus()
        self.caption_changed.emit()

    def _show_loan(self) -> None:
        loan = self._workspace.store.loan
        self._loan.setText(loan or "")
        self.banner.setVisible(bool(loan))
