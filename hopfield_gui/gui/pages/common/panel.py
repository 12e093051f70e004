"""A titled card. Any panel can be added to the report, shown alone, and copied or saved as a picture."""

import html

from PySide6.QtCore import QEvent, QMargins, QPoint, QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QMenu, QWidget, QWidgetAction

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.icons import set_icon
from hopfield_gui.gui.base.keys import key_text
from hopfield_gui.gui.files.saving import Encoder, save_file
from hopfield_gui.gui.pages.common.page import page_of
from hopfield_gui.gui.pages.common.reporting import frozen_blocks
from hopfield_gui.gui.state.notebook import NotebookState
from hopfield_gui.gui.widgets.controls import action, configured, tool
from hopfield_gui.gui.widgets.figures import WidgetPicture, png_bytes
from hopfield_gui.gui.widgets.layouts import boxed, column, give_way, row
from hopfield_gui.gui.widgets.text import Line, label
from hopfield_gui.report.notebook import Block

PANEL_MARGINS = QMargins(8, 4, 8, 8)
REPORT_KEYS = "Ctrl+B"
_STATES_SETTINGS = "settings_under_pictures"
_NOTE_LINES = 22
"""The width of the "?" note, in lines of text."""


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
        self.print_size: QSize | None = None
        """Of its figure in a report, where the usual one does not suit."""
        self.remarks: list[QLabel] = []
        """Labels outside the figure whose words belong under it in a report."""
        self.menu = QMenu(tr("Panel menu"), self)
        # The keys are the window's, since one press is for one panel.
        self.report_action = action(
            self, f"{tr('Add to report')}\t{key_text(REPORT_KEYS)}", self.add_to_report, icon="report"
        )
        self.report_action.setToolTip(f"{tr('Add to report')} ({key_text(REPORT_KEYS)})")
        self.menu.addAction(self.report_action)
        self.menu.addAction(action(self, tr("Copy picture"), self.copy))
        self.menu.addAction(action(self, tr("Save picture…"), self.save_picture))
        self.settings_action = action(self, tr("State the settings under pictures"), self._remember_settings)
        self.settings_action.setCheckable(True)
        self.menu.addAction(self.settings_action)
        self.alone_action = action(self, tr("Show alone"), lambda: page_of(self).toggle_alone(self))
        self.alone_action.setCheckable(True)
        self.menu.addAction(self.alone_action)
        self.menu.aboutToShow.connect(self._tick_menu)
        self._about = label(wrap=True)
        note = _note(tr("What does this show?"), self._about, self)
        self.about_button, more = tool(note, "about"), tool(self.menu, "more")
        self._about_item = action(self, note.title(), lambda: note.popup(more.mapToGlobal(QPoint())))
        self._about_item.setVisible(False)
        self.menu.addAction(self._about_item)
        for each in (self.about_button, more):
            each.setProperty("role", "quiet")
            set_icon(each, each.property("icon_name"))
        self.report_button = configured(tool(self.report_action), accessibleName=tr("Add to report"))
        self.report_button.setProperty("role", "slim")
        self._spare: dict[QWidget, bool] = {self.about_button: False, self.report_button: False}
        """Buttons that a narrow header leaves to the menus, and whether each is wanted now."""
        self.header = row((self.title, 1), self.report_button, self.about_button, more, spacing=2)
        self.report_button.hide()
        self.about_button.hide()
        self._layout = column(self.header, spacing=3)
        self._layout.setContentsMargins(PANEL_MARGINS)
        self.setLayout(self._layout)
        if header:
            self.title.hide()
            self.header.insertWidget(0, header, 1)

    @property
    def about(self) -> str:
        """Two sentences on what the panel shows. While there are none, it has no "?" button."""
        return self._about.text()

    @about.setter
    def about(self, text: str) -> None:
        if text != self.about:
            self._about.setText(text)
            self.setAccessibleDescription(text)
            self.about_button.setAccessibleDescription(text)
            self.about_button.setToolTip(f"<p>{html.escape(text)}</p>")  # only rich text is wrapped
            self._about_item.setVisible(bool(text))
            self.want(self.about_button, bool(text))

    def want(self, button: QWidget, wanted: bool) -> None:
        """Show a button of the header if there is room for it, or hide it. A new one goes before "?"."""
        self._spare = self._spare if button in self._spare else {button: wanted} | self._spare
        self._spare[button] = wanted
        self._fit_header()

    def set_body(self, body: QWidget | QLayout, figure: QWidget | None = None) -> None:
        widget = boxed(body) if isinstance(body, QLayout) else body
        self._layout.addWidget(widget, 1)
        self.figure = figure or widget

    def add_to_header(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self.header.insertWidget(self.header.indexOf(self.report_button), widget)

    def picture(self) -> WidgetPicture:
        caption = page_of(self).caption() if self._states_settings() else ""
        return WidgetPicture(self.figure, self.figure_title or self.title.text(), caption)

    def figure_notes(self) -> list[str]:
        """The lines between its caption and its settings in a report."""
        return [each.text() for each in self.remarks]

    def figure_settings(self) -> str:
        return page_of(self).caption()

    def report_blocks(self) -> list[Block]:
        """What it shows now, frozen with its settings."""
        picture = self.picture()
        settings = "\n".join(filter(None, [*self.figure_notes(), self.figure_settings()]))
        return frozen_blocks(picture.widget, picture.title, settings, self.print_size)

    def add_to_report(self) -> None:
        workspace = page_of(self).workspace
        page_of(self).settle()
        if blocks := self.report_blocks():
            workspace.part(NotebookState).add(blocks)
        else:
            workspace.notice.emit(tr("This panel has nothing to add yet."))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit_header()
        elif event.type() == QEvent.Type.Show:
            self.want(self.report_button, page_of(self).reporting)
        return super().event(event)

    def copy(self) -> None:
        QGuiApplication.clipboard().setImage(self.picture().image())

    def save_picture(self) -> None:
        # Widgets can be painted only in the window's thread, and the panel may change while a name is typed.
        picture = self.picture()
        image, svg, pdf = picture.image(), picture.svg(), picture.pdf()
        encoders: dict[str, Encoder] = {
            ".png": lambda _: png_bytes(image),
            ".svg": lambda _: svg,
            ".pdf": lambda _: pdf,
        }
        save_file(page_of(self).workspace, tr("Save picture"), tr("figure"), encoders)

    def _fit_header(self) -> None:
        title = self.title.fontMetrics().horizontalAdvance(self.title.short or self.title.text())
        room = self.contentsRect().marginsRemoved(PANEL_MARGINS).width()
        give_way(self.header, room - (0 if self.title.isHidden() else title), self._spare)

    def _states_settings(self) -> bool:
        return bool(page_of(self).workspace.settings.value(_STATES_SETTINGS, True, bool))

    def _remember_settings(self) -> None:
        page_of(self).workspace.settings.setValue(_STATES_SETTINGS, self.settings_action.isChecked())

    def _tick_menu(self) -> None:
        self.alone_action.setChecked(page_of(self).alone is self)
        self.settings_action.setChecked(self._states_settings())


def _note(title: str, text: QLabel, parent: QWidget) -> QMenu:
    """A pop-up that holds just a paragraph, and stays until the next click or Esc."""

    def fit() -> None:
        width = _NOTE_LINES * text.fontMetrics().height()
        text.setFixedSize(width, text.heightForWidth(width))
        holder.setText(text.text())  # which also makes the menu measure itself again

    menu = QMenu(title, parent)
    holder = QWidgetAction(menu)
    text.setMargin(10)
    holder.setDefaultWidget(text)
    menu.addAction(holder)
    menu.aboutToShow.connect(fit)
    return menu
