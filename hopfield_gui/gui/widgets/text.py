"""Labels that keep users' text plain, and changing text that never resizes its neighbours."""

import html

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from hopfield_gui.gui.widgets.writing import WRAPPED, scaled


def plain_tip(text: str) -> str:
    """Tooltips guess at HTML, so users' text has to be escaped."""
    return f'<span style="white-space: pre">{html.escape(text)}</span>'


def menu_text(text: str) -> str:
    """Menus and buttons take & for an accelerator."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Roles are title, muted and headline."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("role", role)
    return result


def set_tone(widget: QLabel, tone: str) -> None:
    """Tones are good, warning and muted."""
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().polish(widget)


class Line(QLabel):
    """One line of changing text. It never resizes its neighbours, and ends in … if it must."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.short = ""
        """Shown where the text does not fit."""
        self.tip = ""
        """A fuller text, for whoever points at it."""

    def shown(self) -> str:
        metrics, versions = self.fontMetrics(), (self.text(), self.short or self.text())
        fitting = (each for each in versions if metrics.horizontalAdvance(each) <= self.width())
        return next(fitting, metrics.elidedText(versions[1], Qt.TextElideMode.ElideRight, self.width()))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            whole = self.tip or self.text()
            self.setToolTip(plain_tip(whole.replace(" · ", "\n")) if self.shown() != whole else "")
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, self.shown())


class Paragraph(QLabel):
    """Changing text in a fixed number of lines. Its type shrinks if the text would not fit."""

    def __init__(self, lines: int, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._lines = lines

    def set_lines(self, lines: int) -> None:
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, self._lines * self.fontMetrics().lineSpacing())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def type_scale(self) -> float:
        def fits(scale: float) -> bool:
            needed = QFontMetrics(scaled(self.font(), scale)).boundingRect(self.rect(), WRAPPED, self.text())
            return needed.height() <= self.height() + 1

        return next(filter(fits, (1, 0.92, 0.84, 0.76)), 0.66)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(scaled(self.font(), self.type_scale()))
            painter.drawText(self.rect(), self.alignment() | WRAPPED, self.text())
