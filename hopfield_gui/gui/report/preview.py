"""A frozen block as it will be printed: on paper, whatever the theme, and shrunk to the room there is."""

from dataclasses import replace
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.theme import paper_theme
from hopfield_gui.gui.report.sheet import Sheet
from hopfield_gui.gui.report.tables import table_parts
from hopfield_gui.report.drawing import PAGE_WIDTH
from hopfield_gui.report.notebook import FrozenEquations, FrozenFigure, FrozenTable

_ROWS_SHOWN = 8
_MARGIN = 6


class Preview(QWidget):
    def __init__(self, block: FrozenFigure | FrozenTable | FrozenEquations) -> None:
        super().__init__()
        self._block = block
        self._image = QImage()
        self._parts = table_parts(block) if isinstance(block, FrozenTable) else []
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    @cached_property
    def _extent(self) -> QRectF:
        """Where it lies on a page."""
        block, scrap = self._block, QImage(1, 1, QImage.Format.Format_RGB32)
        if isinstance(block, FrozenFigure):
            width, height = block.drawing.fit()
        else:
            width = max(sum(self._parts[0].widths), PAGE_WIDTH / 2) if self._parts else PAGE_WIDTH
            with QPainter(scrap) as painter:
                height = self._lay_out(painter)
        return QRectF((PAGE_WIDTH - width) / 2, 0, width, height).adjusted(
            -_MARGIN, -_MARGIN, _MARGIN, _MARGIN
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(round(self._extent.height() * self._scale()))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._image.size() != self.size() * ratio:
            self._image = QImage(self.size() * ratio, QImage.Format.Format_RGB32)
            self._image.fill(Qt.GlobalColor.white)
            with QPainter(self._image) as painter:
                painter.translate(QRectF(self._image.rect()).center())
                painter.scale(ratio * self._scale(), ratio * self._scale())
                painter.translate(-self._extent.center())
                self._lay_out(painter)
            self._image.setDevicePixelRatio(ratio)
        with QPainter(self) as painter:
            painter.drawImage(QPointF(), self._image)

    def _scale(self) -> float:
        return min(self.width() / self._extent.width(), 1)

    def _lay_out(self, painter: QPainter) -> float:
        """Returns its height."""
        block, sheet = self._block, Sheet(painter, float("inf"), lambda: None)
        with paper_theme():
            if isinstance(block, FrozenFigure):
                sheet.drawing(block.drawing)
            elif isinstance(block, FrozenEquations):
                for step in block.steps:
                    sheet.step(step, 0)
            else:
                first = self._parts[0]
                sheet.table(replace(first, rows=first.rows[: _ROWS_SHOWN + 1]), block.bold_rows, "")
                if len(self._parts) > 1 or len(first.rows) > _ROWS_SHOWN + 1:
                    sheet.note(tr("The rest is printed too."))
        return sheet.top
