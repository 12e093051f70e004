"""Named bars for the stored glyphs that are most like the network's state."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.playback import Playback
from hopfield_gui.gui.base.theme import faded, theme


class SimilarityBars(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__(accessibleName=tr("Similarity to each glyph"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._playback = playback
        self._labels: Sequence[str] = ()
        playback.moved.connect(self._repaint)

    def show_labels(self, labels: Sequence[str]) -> None:
        self._labels = labels
        trace = self._playback.trace
        overlap = tr("The overlap x·s / N: 1 is the glyph itself, 0 is chance, and −1 is its negative.")
        self.setToolTip(overlap if trace and trace.energies is not None else "")
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(140, 3 * self.fontMetrics().height())

    def bars(self) -> list[tuple[str, float]]:
        """As many as fit, the strongest first: overlaps, or the scores of units that compete."""
        trace, step = self._playback.trace, self._playback.step
        if trace is None:
            return []
        values = ranks = trace.matches_at(step).values
        room = max(1, self.height() // (self.fontMetrics().height() + 2))
        return [(self._labels[k], float(values[k])) for k in np.argsort(-np.abs(ranks), kind="stable")[:room]]

    def paintEvent(self, event: QPaintEvent) -> None:
        trace, bars = self._playback.trace, self.bars()
        if trace is None or not bars:
            return
        metrics = self.fontMetrics()
        height = min(self.height() / len(bars), 1.8 * metrics.height())
        names = min(metrics.horizontalAdvance(max(self._labels, key=len) + "  "), self.width() // 4)
        track = QRectF(self.rect()).adjusted(names + 4, 0, -metrics.horizontalAdvance(" −0.888"), 0)
        zero, unit = track.center().x(), track.width() / 2
        if trace.energies is None:
            zero, unit = track.left(), track.width() / (trace.curves.values.max() or 1)
        middle = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextSingleLine
        with QPainter(self) as painter:
            for place, (name, value) in enumerate(bars):
                top, is_overlap = place * height, trace.energies is not None
                painter.fillRect(
                    QRectF(track.left(), top + 2, track.width(), height - 4), faded(theme().muted, 0.1)
                )
                colour = (
                    theme().warning
                    if value < 0
                    else theme().good
                    if is_overlap and value == 1
                    else theme().accent
                )
                painter.fillRect(QRectF(zero, top + 2, value * unit, height - 4).normalized(), QColor(colour))
                painter.setPen(QColor(theme().text))
                shown = metrics.elidedText(name, Qt.TextElideMode.ElideRight, names)
                painter.drawText(QRectF(0, top, names, height), middle, shown)
                figure = _overlap_text(value) if is_overlap else number_text(value)
                painter.drawText(QRectF(0, top, self.width(), height), middle, figure)
            painter.setPen(QColor(theme().muted))
            painter.drawLine(QLineF(zero, 0, zero, height * len(bars)))

    def _repaint(self) -> None:
        self.update()


def _overlap_text(overlap: float) -> str:
    """Cut, not rounded, so that a near miss never looks exact."""
    return (
        number_text(overlap)
        if abs(overlap) == 1
        else f"{np.trunc(overlap * 1000) / 1000:.3f}".replace("-", "−")
    )
