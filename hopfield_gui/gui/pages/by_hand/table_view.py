"""One table of working on screen, with its title and note."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from hopfield_gui.by_hand.tables import Table, cell_text
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.widgets.controls import configured

_ROLE = Qt.ItemDataRole
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_ROWS_MEASURED = 64
_MOST_GROWTH = 1.7
_STYLE = (
    "QHeaderView, QHeaderView::section, QTableCornerButton::section { background: transparent; border: 0; }"
)


class _Cells(QAbstractTableModel):
    """A matrix's first column becomes its row header."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.table = Table("", (), ())
        self.bold = QFont()
        self._largest = 1.0

    def load(self, table: Table) -> None:
        self.beginResetModel()
        self.table = table
        if table.is_matrix:
            self._largest = max(abs(float(cell)) for row in table.rows for cell in row[1:]) or 1
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.table.header) - self.table.is_matrix

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if role == _ROLE.ForegroundRole:
            return QColor(theme().muted)
        if role != _ROLE.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.table.header[section + self.table.is_matrix]
        return self.table.rows[section][0] if self.table.is_matrix else None

    def data(self, index: _Index, role: int = _ROLE.DisplayRole) -> Any:
        table = self.table
        cell = table.rows[index.row()][index.column() + table.is_matrix]
        if role == _ROLE.DisplayRole:
            return cell_text(cell)
        if role == _ROLE.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == _ROLE.FontRole and index.row() in table.marked:
            return self.bold
        if role == _ROLE.BackgroundRole and table.is_matrix:
            value = float(cell)
            return faded(
                theme().positive if value > 0 else theme().negative, 0.3 * abs(value) / self._largest
            )
        return None


class TableView(QTableView):
    row_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._cells = _Cells(self)
        self._needed = QSize()
        self._widths: list[int] = []
        self.setStyleSheet(_STYLE)
        self.setModel(self._cells)
        configured(self, wordWrap=False, tabKeyNavigation=False, cornerButtonEnabled=False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            configured(header, minimumSectionSize=8, highlightSections=False, sectionsClickable=False)
            header.setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.selectionModel().selectionChanged.connect(self._report_row)

    @property
    def table(self) -> Table:
        return self._cells.table

    def show_table(self, table: Table) -> None:
        if table is not self.table:
            self._cells.load(table)
            self.setAccessibleName(table.title)
            self.verticalHeader().setVisible(table.is_matrix)
            self._measure()

    def sizeHint(self) -> QSize:
        """All of it, with no scrolling."""
        return self._needed

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 40)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._spread()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._measure()

    def _measure(self) -> None:
        """Qt's own measuring asks for every cell many times over, which stalls a long table."""
        table, bold = self.table, QFont(self.font())
        bold.setBold(True)
        self._cells.bold = bold
        metrics, plain = QFontMetrics(bold if table.marked else self.font()), self.fontMetrics()
        line = plain.height()
        sample = [*table.rows[:_ROWS_MEASURED], *table.rows[-_ROWS_MEASURED:]]
        widths = [
            max(
                plain.horizontalAdvance(title), *(metrics.horizontalAdvance(cell_text(c)) for c in set(cells))
            )
            + line * (3 if table.is_matrix else 4) // 5
            for title, *cells in zip(table.header, *sample, strict=True)
        ]
        if table.is_matrix:
            self.verticalHeader().setFixedWidth(widths[0])
            widths[1:] = [max(*widths[1:], line * 3 // 2)] * len(widths[1:])
        self._widths = widths[table.is_matrix :]
        self.horizontalHeader().setFixedHeight(line + 6)
        bar = self.verticalScrollBar().sizeHint().width()
        self._needed = QSize(sum(widths) + bar + 2, (line + 4) * (len(table.rows) + 1) + 4)
        self._spread()

    def _spread(self) -> None:
        """Cells grow into the room that there is, and those of a matrix stay in shape."""
        across = min(self.width() / self._needed.width(), _MOST_GROWTH)
        down = min(self.height() / self._needed.height(), across if self.table.is_matrix else 1.2)
        across = min(across, down) if self.table.is_matrix else across
        for place, width in enumerate(self._widths):
            self.setColumnWidth(place, int(width * max(across, 1)))
        self.verticalHeader().setDefaultSectionSize(int((self.fontMetrics().height() + 4) * max(down, 1)))

    def _report_row(self) -> None:
        for index in self.selectionModel().selectedRows():
            self.row_chosen.emit(index.row())
