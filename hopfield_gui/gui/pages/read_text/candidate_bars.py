"""The stored glyphs that compete for a character, each with its strength at the step being played."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.pages.read_text.selection import Selection
from hopfield_gui.gui.widgets.pixel_view import paint_pixels
from hopfield_gui.ocr.handwriting.mosaic import MIDDLE, SHAPE

_PLACES = 6


class Candidate(NamedTuple):
    label: str
    pixels: Pixels
    share: float
    """Of a full bar."""
    figure: str


class CandidateBars(QWidget):
    def __init__(self, selection: Selection) -> None:
        super().__init__(accessibleName=tr("The competing glyphs"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._selection = selection
        selection.playback.moved.connect(self._repaint)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 5 * self.fontMetrics().height())

    def candidates(self) -> list[Candidate]:
        """The nearest to the cue first: the units of a Hamming network, or else overlaps with the state."""
        character, playback = self._selection.character, self._selection.playback
        if character is None or (trace := playback.trace) is None:
            return []
        order = np.argsort(-trace.memory.overlaps(trace.cue), kind="stable")[:_PLACES]
        _, values, shares = trace.matches_at(playback.step)
        # Rounding must never make a near miss look exact.
        figures = [number_text(np.trunc(values[k] * 100) / 100, 2) for k in order]
        glyphs = character.stored
        # At this size, only the middle of a handwriting mosaic can be made out.
        shown = MIDDLE if glyphs.shape == SHAPE else np.s_[:, :]
        return [
            Candidate(glyphs.labels[k], glyphs.pixels[k][shown], float(shares[k]), figure)
            for k, figure in zip(order, figures, strict=True)
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        candidates, metrics = self.candidates(), self.fontMetrics()
        line, width = metrics.height(), self.width() / max(len(candidates), _PLACES - 1)
        side = min(width - 6, (self.height() - 2 * line) * 0.6)
        centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine
        with QPainter(self) as painter:
            for place, candidate in enumerate(candidates):
                left, foot = place * width, self.height() - line - side - 2
                track = QRectF(left + width * 0.25, line, width * 0.5, foot - line - 3)
                painter.fillRect(track, faded(theme().muted, 0.1))
                track.setTop(track.bottom() - max(candidate.share, 0) * track.height())
                painter.fillRect(track, QColor(theme().accent))
                painter.setOpacity(1 if candidate.share > 0 else 0.4)
                paint_pixels(painter, QRectF(left + 3, foot, width - 6, side), candidate.pixels)
                painter.setOpacity(1)
                painter.setPen(QColor(theme().muted))
                painter.drawText(QRectF(left, 0, width, line), centred, candidate.figure)
                painter.setPen(QColor(theme().text))
                name = metrics.elidedText(candidate.label, Qt.TextElideMode.ElideRight, int(width))
                painter.drawText(QRectF(left, self.height() - line, width, line), centred, name)

    def _repaint(self) -> None:
        self.update()
