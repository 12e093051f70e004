"""A figure's numbers as a table. A click or Enter replays a cell, and Ctrl+C copies the whole."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QFrame, QTableView

from hopfield_gui.core.spreadsheet import guarded
from hopfield_gui.experiments.figures import Cell, Figure
from hopfield_gui.gui.charts.figure_view import ENTER_KEYS, with_shift
from hopfield_gui.gui.widgets.controls import configured

_ROLE = Qt.ItemDataRole
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class _Cells(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.figure: Figure | None = None
        self.headings: list[str] = []

    def load(self, figure: Figure | None) -> None:
        self.beginResetModel()
        self.figure, self.headings = figure, figure.headings if figure else []
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.figure.rows) if self.figure else 0

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        named = role == _ROLE.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.headings[section] if named else None

    def data(self, index: _Index, role: int = _ROLE.DisplayRole) -> Any:
        if role == _ROLE.DisplayRole and self.figure:
            return self.figure.table_text(index.row(), index.column())
        return Qt.AlignmentFlag.AlignCenter if role == _ROLE.TextAlignmentRole else None


class FigureTable(QTableView):
    chosen_changed = Signal(object)
    picked = Signal(object, bool)

    def __init__(self) -> None:
        super().__init__()
        self._cells = _Cells(self)
        self.setModel(self._cells)
        configured(self, wordWrap=False, tabKeyNavigation=False, frameShape=QFrame.Shape.NoFrame)
        configured(self, selectionMode=QTableView.SelectionMode.SingleSelection, alternatingRowColors=True)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionsClickable(False)
        self.selectionModel().currentChanged.connect(self._report)

    def show_figure(self, figure: Figure | None) -> None:
        if figure is self._cells.figure:
            return
        self._cells.load(figure)
        if figure:
            self.setAccessibleName(figure.title)
            metrics = self.fontMetrics()
            for column, title in enumerate(figure.headings):
                texts = [title, *(["8.88% (8.88–88.8)"] if column else figure.rows)]
                self.setColumnWidth(
                    column,
                    min(max(map(metrics.horizontalAdvance, texts)), 20 * metrics.height()) + metrics.height(),
                )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and (
            cell := self._cell(self.indexAt(event.position().toPoint()))
        ):
            self.picked.emit(cell, with_shift(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and (figure := self._cells.figure):
            lines = ("\t".join(guarded(" ".join(text.split())) for text in row) for row in figure.table())
            QGuiApplication.clipboard().setText("\n".join(lines))
        elif event.key() in ENTER_KEYS and (cell := self._cell(self.currentIndex())):
            self.picked.emit(cell, with_shift(event))
        else:
            super().keyPressEvent(event)

    def _cell(self, index: QModelIndex) -> Cell | None:
        cell, figure = (index.row(), index.column() - 1), self._cells.figure
        return cell if figure and cell in figure.points else None

    def _report(self) -> None:
        self.chosen_changed.emit(self._cell(self.currentIndex()))
