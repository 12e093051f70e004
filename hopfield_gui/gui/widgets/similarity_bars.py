"""Named bars for the stored glyphs that are most like the network's state."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hopfield_gui.analysis.wording import number_text
from hopfield_gui.core.language import tr
from hopfield_gui.gui.state.playback import Playback
from hopfield_gui.gui.theme import faded, theme


class SimilarityBars(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__(accessibleName=tr("Similarity to each glyph"))
        self.setToolTip(
            tr("The overlap x·s / N: 1 is the glyph itself, 0 is chance, and −1 is its negative.")
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._playback = playback
        self._labels: Sequence[str] = ()
        playback.moved.connect(self._repaint)

    def show_labels(self, labels: Sequence[str]) -> None:
        self._labels = labels
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(140, 3 * self.fontMetrics().height())

    def bars(self) -> list[tuple[str, float]]:
        """As many as fit, the strongest first."""
        trace = self._playback.trace
        if trace is None:
            return []
        overlaps = trace.memory.overlaps(trace.state_at(self._playback.step))
        room = max(1, self.height() // (self.fontMetrics().height() + 2))
        return [
            (self._labels[k], float(overlaps[k])) for k in np.argsort(-np.abs(overlaps), kind="stable")[:room]
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (bars := self.bars()):
            return
        metrics = self.fontMetrics()
        height = min(self.height() / len(bars), 1.8 * metrics.height())
        names = min(metrics.horizontalAdvance(max(self._labels, key=len) + "  "), self.width() // 4)
        track = QRectF(self.rect()).adjusted(names + 4, 0, -metrics.horizontalAdvance(" −0.888"), 0)
        zero, unit = track.center().x(), track.width() / 2
        middle = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextSingleLine
        with QPainter(self) as painter:
            for place, (name, overlap) in enumerate(bars):
                top, exact = place * height, abs(overlap) == 1
                painter.fillRect(
                    QRectF(track.left(), top + 2, track.width(), height - 4), faded(theme().muted, 0.1)
                )
                colour = theme().warning if overlap < 0 else theme().good if exact else theme().accent
                painter.fillRect(
                    QRectF(zero, top + 2, overlap * unit, height - 4).normalized(), QColor(colour)
                )
                painter.setPen(QColor(theme().text))
                painter.drawText(
                    QRectF(0, top, names, height),
                    middle,
                    metrics.elidedText(name, Qt.TextElideMode.ElideRight, names),
                )
                # Rounding must never make a near miss look exact.
                shown = (
                    number_text(overlap)
                    if exact
                    else f"{np.trunc(overlap * 1000) / 1000:.3f}".replace("-", "−")
                )
                painter.drawText(QRectF(0, top, self.width(), height), middle, shown)
            painter.setPen(QColor(theme().muted))
            painter.drawLine(QLineF(zero, 0, zero, height * len(bars)))

    def _repaint(self) -> None:
        self.update()
