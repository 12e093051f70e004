"""Taking tables away: to the clipboard, for a report or a spreadsheet, or to a CSV file."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.core.spreadsheet import csv_bytes
from hopfield_gui.core.tables import Table, csv_rows, html_tables, tab_separated
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.files.saving import Saver, save_file
from hopfield_gui.gui.pages.common.page import page_of
from hopfield_gui.gui.widgets.controls import configured


class TableExport(QObject):
    def __init__(self, widget: QWidget, tables: Callable[[], Sequence[Table]]) -> None:
        super().__init__(widget)
        self._widget, self._tables = widget, tables
        self._job = Job(self)  # a list of every state can have 65,536 rows

    def copy(self) -> None:
        tables, page = self._tables(), page_of(self._widget)
        caption, fail = page.caption(), page.workspace.part(Saver).refuse
        self._job.start(
            lambda _: (tab_separated(tables), html_tables(tables, caption)), self._fill_clipboard, fail
        )

    def save(self) -> None:
        tables = self._tables()
        encoders = {".csv": lambda _: csv_bytes(csv_rows(tables))}
        save_file(page_of(self._widget).workspace, tr("Save table"), tr("table"), encoders)

    def _fill_clipboard(self, forms: tuple[str, str]) -> None:
        QGuiApplication.clipboard().setMimeData(configured(QMimeData(), text=forms[0], html=forms[1]))
        page_of(self._widget).workspace.notice.emit(tr("Copied. Paste it into a report or a spreadsheet."))
