"""The report's type. Sizes are in the drawings' unit, so that it is the same on every device."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

NOTE, SMALL, CAPTION, BODY, HEADING, TITLE = 10, 11, 12, 13, 17, 24
WRAP = Qt.TextFlag.TextWordWrap


def print_font(size: int, *, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)  # A search of the PDF would not find “ﬁ”.
    return font


def text_height(text: str, font: QFont, width: float) -> float:
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 0), WRAP, text).height() if text else 0
