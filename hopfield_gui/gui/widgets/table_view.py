"""Any table on screen. A click or Enter picks a row or a cell, and Ctrl+C copies the whole."""

from collections.abc import Sequence
from typing import Any, cast

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QFrame, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from hopfield_gui.core.glyphs import Glyph
from hopfield_gui.core.tables import CellValue, RowMark, Table, cell_text, tab_separated
from hopfield_gui.gui.base.keys import with_ends
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.widgets.controls import configured
from hopfield_gui.gui.widgets.drawings import record
from hopfield_gui.gui.widgets.pixels import paint_pixels
from hopfield_gui.gui.widgets.writing import CENTRED, WRAPPED
from hopfield_gui.report.drawing import Drawing

_ROLE = Qt.ItemDataRole
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_NO_TABLE = Table("", (), ())
_SIGNS = {RowMark.GOOD: "✓", RowMark.BAD: "✗"}
_ROWS_MEASURED = 100
"""From each end. Together they cover the largest confusion matrix, whose columns are nearly empty."""
_MOST_GROWTH = 1.7
_LONGEST_NAME, _PICTURE_SIDE, _WRAPPED_PICTURE = 20, 3, 2
"""In lines of text."""
_PRINTED_CELL = QSize(72, 48)
_STYLE = (
    "QHeaderView, QHeaderView::section, QTableCornerButton::section { background: transparent; border: 0; }"
)


class _TableModel(QAbstractTableModel):
    """The row header holds a matrix's first column, or else the signs of good and bad rows."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.table = _NO_TABLE
        self.bold = QFont()
        self._largest = 1.0

    def load(self, table: Table) -> None:
        self.beginResetModel()
        self.table = table
        if table.is_matrix:
            self._largest = max(abs(cast(float, cell)) for row in table.rows for cell in row[1:]) or 1
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.table.header) - self.table.is_matrix

    def cell(self, index: _Index) -> CellValue:
        return self.table.rows[index.row()][index.column() + self.table.is_matrix]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        table = self.table
        if role == _ROLE.ForegroundRole:
            return QColor(theme().muted)
        if role != _ROLE.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return table.header[section + table.is_matrix]
        if table.is_matrix:
            return table.rows[section][0]
        return _SIGNS.get(table.marks[section]) if section in table.marks else None

    def data(self, index: _Index, role: int = _ROLE.DisplayRole) -> Any:
        cell, mark = self.cell(index), self.table.marks.get(index.row())
        if role == (_ROLE.AccessibleTextRole if isinstance(cell, Glyph) else _ROLE.DisplayRole):
            return cell_text(cell)
        if role == _ROLE.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == _ROLE.FontRole and mark == RowMark.IMPORTANT:
            return self.bold
        if role == _ROLE.BackgroundRole and mark in _SIGNS:
            return faded(theme().good if mark == RowMark.GOOD else theme().warning, 0.15)
        if role == _ROLE.BackgroundRole and self.table.is_matrix and isinstance(cell, int | float):
            return faded(theme().positive if cell > 0 else theme().negative, 0.3 * abs(cell) / self._largest)
        return None


class _PictureDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        super().paint(painter, option, index)
        if isinstance(cell := cast(_TableModel, index.model()).cell(index), Glyph):
            _paint_cell(painter, QRectF(option.rect), cell)


def _paint_cell(painter: QPainter, box: QRectF, cell: Glyph) -> None:
    paint_pixels(painter, box.adjusted(4, 4, -4, -4), cell.pixels, getattr(cell, "unknown", None))


def cell_drawing(cell: Glyph) -> Drawing:
    """For a report."""
    drawing = record(
        _PRINTED_CELL, lambda painter: _paint_cell(painter, QRectF(QPointF(), _PRINTED_CELL), cell)
    )
    assert drawing
    return drawing


class TableView(QTableView):
    chosen = Signal(int, int)
    """The row and the column that the selection has moved to."""
    picked = Signal(int, int, bool)
    """A row and a column, and whether Shift was held."""

    def __init__(self, *, whole_rows: bool = True, double_click: bool = False) -> None:
        """With `double_click`, a single click only chooses."""
        super().__init__()
        self._model = _TableModel(self)
        self._double_click = double_click
        self._needed, self._row_height = QSize(), 0
        self._widths: list[int] = []
        self._least: list[int] = []
        """The columns' widths with their words wrapped, for which only rows with pictures have room."""
        self.copied_with: Sequence[Table] = ()
        self.setStyleSheet(_STYLE)
        self.setModel(self._model)
        self.setItemDelegate(_PictureDelegate(self))
        configured(self, wordWrap=False, tabKeyNavigation=False, cornerButtonEnabled=False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        if whole_rows:
            self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            configured(header, minimumSectionSize=8, highlightSections=False, sectionsClickable=False)
            header.setDefaultAlignment(CENTRED | Qt.AlignmentFlag(WRAPPED.value))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.selectionModel().selectionChanged.connect(self._report_choice)
        self._measure()

    @property
    def table(self) -> Table:
        return self._model.table

    def show_table(self, table: Table | None) -> None:
        if (table := table or _NO_TABLE) is not self.table:
            self._model.load(table)
            self.setAccessibleName(table.title)
            self._measure()

    def copy(self) -> None:
        """The whole table, whatever is selected, and those that belong with it."""
        QGuiApplication.clipboard().setText(tab_separated(self.copied_with or [self.table]))

    def selectAll(self) -> None:
        """It shows what Copy takes, and chooses no row."""
        model = self._model
        whole = QItemSelection(model.index(0, 0), model.index(model.rowCount() - 1, model.columnCount() - 1))
        with QSignalBlocker(self):
            self.selectionModel().select(whole, QItemSelectionModel.SelectionFlag.ClearAndSelect)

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

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self._double_click and event.button() == Qt.MouseButton.LeftButton:
            self._pick(self.indexAt(event.position().toPoint()), event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(event)
        if self._double_click and event.button() == Qt.MouseButton.LeftButton:
            self._pick(self.indexAt(event.position().toPoint()), event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif with_ends(event) is not event:
            row = 0 if event.key() == Qt.Key.Key_Up else self._model.rowCount() - 1
            self.setCurrentIndex(self._model.index(row, max(self.currentIndex().column(), 0)))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(self.currentIndex(), event)
        else:
            super().keyPressEvent(event)

    def _pick(self, index: QModelIndex, event: QKeyEvent | QMouseEvent) -> None:
        if index.isValid():
            shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.picked.emit(index.row(), index.column() + self.table.is_matrix, shift)

    def _report_choice(self) -> None:
        for index in self.selectedIndexes()[:1]:
            self.chosen.emit(index.row(), index.column() + self.table.is_matrix)

    def _measure(self) -> None:
        """Qt's own measuring asks for every cell many times over, which stalls a long table."""
        table, plain = self.table, self.fontMetrics()
        line, marks = plain.height(), set(table.marks.values())
        self._model.bold = configured(QFont(self.font()), bold=True)
        metrics = QFontMetrics(self._model.bold) if RowMark.IMPORTANT in marks else plain
        sample = [*table.rows[:_ROWS_MEASURED], *table.rows[_ROWS_MEASURED:][-_ROWS_MEASURED:]]
        padding, longest = line * (3 if table.is_matrix else 4) // 5, _LONGEST_NAME * line
        widths = [
            max(min(plain.horizontalAdvance(title), longest), _widest(cells, metrics)) + padding
            for title, *cells in zip(table.header, *sample, strict=True)
        ]
        widths[:1] = [min(width, longest) for width in widths[:1]]
        narrowest = line * 3 // 2
        if table.is_matrix:
            names, *numbers = widths
            self._widths = [max(*numbers, narrowest)] * len(numbers)
        else:
            names, self._widths = narrowest if marks & _SIGNS.keys() else 0, widths
        pictured = any(isinstance(cell, Glyph) for row in sample for cell in row)
        self._least = self._widths
        if pictured:
            columns = zip(self._widths, zip(table.header, *sample, strict=True), strict=True)
            self._least = [min(width, _wrapped(cells, metrics) + line // 2) for width, cells in columns]
        self.setWordWrap(pictured)
        configured(self.verticalHeader(), fixedWidth=names, visible=bool(names))
        self._row_height = line * (_PICTURE_SIDE if pictured else 1) + 4
        width = names + sum(self._widths) + self.verticalScrollBar().sizeHint().width() + 2
        self._needed = QSize(width, self._row_height * len(table.rows) + line + 8)
        self._spread()

    def _spread(self) -> None:
        """Cells grow into the room that there is, and those of a matrix stay in shape."""
        across = min(self.width() / self._needed.width(), _MOST_GROWTH)
        down = min(self.height() / self._needed.height(), across if self.table.is_matrix else 1.2)
        across = min(across, down) if self.table.is_matrix else across
        give = sum(self._widths) - sum(self._least)
        squeeze = min(max(self._needed.width() - self.width(), 0) / give, 1) if give else 0
        for place, (width, least) in enumerate(zip(self._widths, self._least, strict=True)):
            self.setColumnWidth(place, int(width * max(across, 1) - squeeze * (width - least)))
        self.horizontalHeader().setFixedHeight(self.fontMetrics().height() * (2 if squeeze else 1) + 6)
        self.verticalHeader().setDefaultSectionSize(int(self._row_height * max(down, 1)))


def _wrapped(cells: Sequence[CellValue], metrics: QFontMetrics) -> int:
    """The width in which a heading and the cells under it take about two lines each."""
    if any(isinstance(cell, Glyph) for cell in cells):
        return max(metrics.horizontalAdvance(cell_text(cells[0])), _WRAPPED_PICTURE * metrics.height())

    def halved(words: list[str]) -> int:
        halves = ((" ".join(words[:k]), " ".join(words[k:])) for k in range(len(words) + 1))
        return min(max(map(metrics.horizontalAdvance, pair)) for pair in halves)

    return max(halved(cell_text(cell).split()) for cell in set(cells))


def _widest(cells: Sequence[CellValue], metrics: QFontMetrics) -> int:
    if any(isinstance(cell, Glyph) for cell in cells):
        return _PICTURE_SIDE * metrics.height()
    return max((metrics.horizontalAdvance(cell_text(cell)) for cell in set(cells)), default=0)
