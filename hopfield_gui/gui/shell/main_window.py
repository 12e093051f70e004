"""The window: its menus, its status bar and its title.

It opens bare and is furnished once it is on screen, so no import at the top may load numpy or the engine.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
)
from PySide6.QtWidgets import QApplication, QDockWidget, QLabel, QMainWindow, QMenu, QMenuBar, QStatusBar

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base import appearance
from hopfield_gui.gui.base.keys import press_in_latin, shortcuts
from hopfield_gui.gui.base.theme import THEMES
from hopfield_gui.gui.shell.curtain import Curtain
from hopfield_gui.gui.shell.display import Display
from hopfield_gui.gui.shell.edit_menu import ClipboardActions
from hopfield_gui.gui.shell.help_dialogs import ShortcutSheet, show_about
from hopfield_gui.gui.state.undo_actions import UndoActions
from hopfield_gui.gui.widgets.controls import action, add_choices, configured
from hopfield_gui.gui.widgets.dialogs import run_dialog
from hopfield_gui.gui.widgets.job_bar import JobBar
from hopfield_gui.gui.widgets.layouts import boxed, column
from hopfield_gui.gui.widgets.space_key import TabWatcher
from hopfield_gui.gui.widgets.text import Line

if TYPE_CHECKING:
    from hopfield_gui.gui.lessons.player import LessonPlayer
    from hopfield_gui.gui.lessons.stage_view import StageView
    from hopfield_gui.gui.shell.manual import Manual
    from hopfield_gui.gui.state.workspace import Workspace

_NOTICE_MILLISECONDS = 6000
_WHOLE_CAPTION = "whole_caption"
_START_KEYS, _LEAVE_KEYS = ("F5", "Shift+F5"), ("Ctrl+Shift+F",)
"""A clicker's button for starting the show sends the former, so they never end it."""


class MainWindow(QMainWindow):
    first_painted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._painted = self._built = False
        self.setWindowTitle("Hopfield Lab")
        self.setCentralWidget(QLabel(tr("Starting…"), alignment=Qt.AlignmentFlag.AlignCenter))

    def build_ui(self, workspace: "Workspace") -> None:
        from hopfield_gui.gui.shell.file_menu import Files

        self.workspace = workspace
        self.files = Files(self)
        TabWatcher(self)
        self.display = Display(self, workspace.settings)
        self.display.presenting_changed.connect(self._offer_presenting_keys)
        self.curtain = Curtain(self)
        self.curtain.drawn.connect(self._hold_the_play)
        self._build()
        self._built = True
        workspace.notice.connect(self._show_notice)
        workspace.side_changed.connect(self._follow_side)
        workspace.store.files_changed.connect(self._show_title)
        workspace.lesson_requested.connect(self._open_lesson)

    def present(self, lesson: Path) -> None:
        """Straight to the stage in full screen, so that the class never sees the pages."""
        self.setUpdatesEnabled(False)
        self.toggle_presentation()
        self._open_lesson(lesson)
        self._player().job.wait()
        self.setUpdatesEnabled(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            self.first_painted.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(not self._built or self.files.may_close())
        if self._built and event.isAccepted() and not self.display.presenting:
            self.workspace.settings.setValue("geometry", self.saveGeometry())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(press_in_latin(self, event))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.files.consider_drag(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.drop(event)

    def _build(self) -> None:
        """Make every widget, in the current language. Qt deletes those that they replace."""
        from hopfield_gui.gui.shell.page_stack import PageStack
        from hopfield_gui.gui.shell.report_dock import ReportDock

        self.page_stack = PageStack(self.workspace)
        self.stage: StageView | None = None
        self._stack = column(self.page_stack)
        self._centre = boxed(self._stack)
        self.setCentralWidget(self._centre)
        self.report = ReportDock(self, self.workspace, self.page_stack)
        self.manual: Manual | None = None
        self._panes_behind_stage: list[QDockWidget] = []
        self.setMenuBar(self._menu_bar())
        self.setStatusBar(self._status_bar())
        self.page_stack.caption_changed.connect(self._show_caption)
        self.workspace.store.changed.connect(self.statusBar().clearMessage)
        self.workspace.page_changed.connect(self.statusBar().clearMessage)
        self._show_caption()
        self._show_title()
        self.page_stack.current_page.first_focus.setFocus()
        if self.workspace.side in ("stage", "lesson"):
            self._player().reword()
            self._follow_side()

    def _menu_bar(self) -> QMenuBar:
        bar = QMenuBar()
        self.file_menu = bar.addMenu(tr("&File"))
        self.files.fill_menu(self.file_menu)
        self.file_menu.addSeparator()
        leave = action(self._centre, tr("Quit"), self.close, "Ctrl+Q")
        self.file_menu.addAction(configured(leave, menuRole=QAction.MenuRole.QuitRole))
        self.edit_menu = bar.addMenu(tr("&Edit"))
        self.edit_menu.addActions(UndoActions(self.edit_menu, self.workspace.store).both)
        self.edit_menu.addSeparator()
        ClipboardActions(self.edit_menu, self, self.files.paste)
        action(self._centre, tr("Menu of what is selected"), self._open_context_menu, "Ctrl+Return")
        self._fill_view_menu(bar.addMenu(tr("&View")))
        self.help_menu = bar.addMenu(tr("&Help"))
        manual = action(self._centre, tr("Manual"), self._show_manual, "F1")
        sheet = action(
            self._centre, tr("Keyboard shortcuts"), lambda: run_dialog(ShortcutSheet(self)), "Ctrl+/"
        )
        about = action(self.help_menu, tr("About Hopfield Lab"), lambda: show_about(self))
        about.setMenuRole(QAction.MenuRole.AboutRole)
        self.help_menu.addActions([manual, sheet, about])
        return bar

    def _fill_view_menu(self, menu: QMenu) -> None:
        settings = self.workspace.settings
        # Not the menu's own, since the stage hides the menus.
        self.present_action = action(
            self._centre, tr("Presentation mode"), self.toggle_presentation, _START_KEYS
        )
        self.present_action.setCheckable(True)
        menu.addAction(self.present_action)
        self._blank_action = action(self._centre, tr("Blank the screen"), self.curtain.draw, ("B", "."))
        self._blank_action.setAutoRepeat(False)
        self._offer_presenting_keys()
        self._escape_action = action(
            self._centre,
            tr("Show all panels, or leave the presentation"),
            self._escape,
            QKeySequence.StandardKey.Cancel,
        )
        self.whole_caption_action = configured(
            action(menu, tr("State every setting in the status bar"), self._toggle_whole_caption),
            checkable=True,
            checked=settings.value(_WHOLE_CAPTION, False, bool),
        )
        menu.addAction(self.whole_caption_action)
        menu.addSeparator()
        themes = {appearance.SYSTEM: tr("System theme")} | {k: tr(each.title) for k, each in THEMES.items()}
        self.theme_items = add_choices(
            menu, themes, appearance.chosen_theme(settings), self.display.choose_theme
        )
        menu.addSeparator()
        language = appearance.chosen_language(settings)
        self.language_items = add_choices(menu, appearance.LANGUAGES, language, self._set_language)

    def _status_bar(self) -> QStatusBar:
        from hopfield_gui.gui.files.recovery_bar import RecoveryWarning

        bar = QStatusBar(sizeGripEnabled=False)
        bar.setContentsMargins(6, 0, 6, 0)
        self.caption = Line(role="muted")
        bar.addWidget(self.caption, 1)
        self.training_bar = JobBar(self.workspace.simulation.job)
        for job_bar in (self.training_bar, *map(JobBar, self.files.jobs)):
            bar.addPermanentWidget(job_bar)
        self.recovery_warning = RecoveryWarning(self.workspace)
        bar.addPermanentWidget(self.recovery_warning)
        bar.setMinimumHeight(self.training_bar.sizeHint().height() + 4)  # or the page would jump
        return bar

    def _show_manual(self) -> "Manual":
        from hopfield_gui.gui.shell.manual import Manual

        self.manual = self.manual or Manual(self, self.page_stack)
        self.manual.open()
        return self.manual

    def _show_caption(self) -> None:
        page = self.page_stack.current_page
        self.caption.setText(page.caption() if self.whole_caption_action.isChecked() else page.status())
        self.caption.tip = page.caption()

    def _toggle_whole_caption(self) -> None:
        self.workspace.settings.setValue(_WHOLE_CAPTION, self.whole_caption_action.isChecked())
        self._show_caption()

    def _show_notice(self, text: str) -> None:
        self.statusBar().showMessage(text, _NOTICE_MILLISECONDS)

    def _show_title(self) -> None:
        project = self.workspace.store.project
        self.setWindowTitle(f"{project.name}[*] – Hopfield Lab")
        self.setWindowModified(project.has_work)

    def _open_lesson(self, path: Path) -> None:
        self._player().open(path.resolve())

    def _player(self) -> "LessonPlayer":
        from hopfield_gui.gui.lessons.player import LessonPlayer

        return self.workspace.part(LessonPlayer)

    def _set_language(self, code: str) -> None:
        self.workspace.settings.setValue("language", code)
        appearance.apply_language(code)
        was_open = self.report.isVisible()
        reading = self.manual.page.source() if self.manual and self.manual.isVisible() else None
        for old in self.findChildren(QDockWidget):
            self.removeDockWidget(old)
            old.deleteLater()
        self._build()
        self._centre.show()  # A pane that is placed before this takes all the room that it likes.
        if reading:
            self._show_manual().page.open(reading)
        if was_open:
            self.report.open()

    def toggle_presentation(self) -> None:
        self.display.toggle_presentation()

    def _offer_presenting_keys(self) -> None:
        presenting = self.display.presenting
        self.present_action.setChecked(presenting)
        self.present_action.setShortcuts(shortcuts(_LEAVE_KEYS if presenting else _START_KEYS))
        self._blank_action.setEnabled(presenting or self.workspace.side == "stage")

    def _hold_the_play(self, held: bool) -> None:
        if self.stage:
            self.stage.hold(held)

    def _open_context_menu(self) -> None:
        """For a keyboard that has no menu key."""
        if focus := self.focusWidget():
            middle = focus.rect().center()
            event = QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, middle, focus.mapToGlobal(middle))
            QApplication.sendEvent(focus, event)

    def _follow_side(self) -> None:
        """The stage has the whole window, so that no key can reach the work that it hides."""
        staged = self.workspace.side == "stage"
        self._offer_presenting_keys()
        if staged and self.stage is None:
            from hopfield_gui.gui.lessons.stage_view import StageView

            self.stage = StageView(self.workspace)
            self.stage.presentation_toggled.connect(self.toggle_presentation)
            self.stage.notes.addActions([self.present_action, self._blank_action, self._escape_action])
            self._stack.addWidget(self.stage)
        if self.stage and (staged or not self.stage.isHidden()):
            self._show_stage(self.stage, staged)
        if not staged:
            self.display.leave_room_for_editor(self.workspace.side == "editor")
        while self._panes_behind_stage and self.workspace.side not in ("stage", "lesson"):
            self._panes_behind_stage.pop().show()

    def _show_stage(self, stage: "StageView", shown: bool) -> None:
        stage.hide()
        self.statusBar().clearMessage()  # One that came while the bar was hidden would cover its caption.
        for part in (self.page_stack, self.menuBar(), self.statusBar()):
            part.setVisible(not shown)
        for menu in (self.file_menu, self.edit_menu):  # On a Mac the menu bar cannot be hidden.
            menu.menuAction().setEnabled(not shown)
        self.files.recovery_bar.setMaximumHeight(0 if shown else self.maximumHeight())
        stage.setVisible(shown)
        if shown:
            for dock in self.findChildren(QDockWidget):
                self._panes_behind_stage += [dock] * dock.isVisible()
                dock.hide()
        else:
            stage.notes.hide()
        (stage if shown else self.page_stack.current_page.first_focus).setFocus()

    def _escape(self) -> None:
        if self.page_stack.isVisible() and self.page_stack.current_page.alone:
            self.page_stack.current_page.show_all_panels()
        elif self.workspace.side == "lesson":
            self._player().return_to_stage()
        elif self.display.presenting:
            self.toggle_presentation()
