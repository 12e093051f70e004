"""A titled card. Any panel can be shown alone, and copied or saved as a picture."""

from PySide6.QtCore import QMargins
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFrame, QLayout, QMenu, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.files.saving import save_file
from hopfield_gui.gui.pages.common.page import page_of
from hopfield_gui.gui.widgets.controls import action, tool
from hopfield_gui.gui.widgets.figures import figure_image, png_bytes
from hopfield_gui.gui.widgets.layouts import boxed, column, row
from hopfield_gui.gui.widgets.text import Line

PANEL_MARGINS = QMargins(8, 4, 8, 8)


class Panel(QFrame):
    def __init__(self, title: str, header: QWidget | None = None) -> None:
        """A `header`, such as a tab bar, stands in for the title."""
        super().__init__()
        self.setAccessibleName(title)
        self.title = Line(title, "title")
        self.figure: QWidget = self
        """The part that goes into a picture."""
        self.figure_title = ""
        """Where the title is an instruction, which has no place in a report."""
        self.menu = QMenu(tr("Panel menu"), self)
        self.menu.addAction(
            action(self, tr("Copy picture"), lambda: QGuiApplication.clipboard().setImage(self.picture()))
        )
        self.menu.addAction(action(self, tr("Save picture…"), self.save_picture))
        self.alone_action = action(self, tr("Show alone"), lambda: page_of(self).toggle_alone(self))
        self.alone_action.setCheckable(True)
        self.menu.addAction(self.alone_action)
        self.menu.aboutToShow.connect(lambda: self.alone_action.setChecked(page_of(self).alone is self))
        self.header = row((self.title, 1), tool(self.menu, "more"), spacing=2)
        self._layout = column(self.header, spacing=3)
        self._layout.setContentsMargins(PANEL_MARGINS)
        self.setLayout(self._layout)
        if header:
            self.title.hide()
            self.header.insertWidget(0, header, 1)

    def set_body(self, body: QWidget | QLayout, figure: QWidget | None = None) -> None:
        widget = boxed(body) if isinstance(body, QLayout) else body
        self._layout.addWidget(widget, 1)
        self.figure = figure or widget

    def add_to_header(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self.header.insertWidget(self.header.count() - 1, widget)

    def picture(self) -> QImage:
        return figure_image(self.figure, self.figure_title or self.title.text(), page_of(self).caption())

    def save_picture(self) -> None:
        picture = self.picture()
        save_file(
            page_of(self).workspace, tr("Save picture"), tr("figure"), {".png": lambda _: png_bytes(picture)}
        )
