"""How well stored glyphs match the network's state, as bars."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter

from hopfield_gui.core.glyphs import Glyphs, Pixels
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.playback import Playback
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.gui.widgets.pixels import paint_pixels
from hopfield_gui.gui.widgets.writing import write
from hopfield_gui.ocr.handwriting.mosaic import MIDDLE, SHAPE

_PLACES = 6


def paint_bar(painter: QPainter, track: QRectF, share: float, *, upwards: bool = False) -> None:
    """A `share` from -1 to 1, to the left or right of the middle. `upwards`, from 0 to 1 off the floor."""
    if upwards:
        bar = track.adjusted(0, track.height() * (1 - max(share, 0)), 0, 0)
        zero = QLineF(track.bottomLeft(), track.bottomRight())
    else:
        bar = QRectF(track.center().x(), track.top(), share * track.width() / 2, track.height())
        zero = QLineF(bar.topLeft(), bar.bottomLeft())
    painter.fillRect(track, faded(theme().muted, 0.16))
    painter.fillRect(bar.normalized(), QColor(theme().sign(share)))
    painter.setPen(QColor(theme().muted))
    painter.drawLine(zero)


def match_text(value: float) -> str:
    """Rounded as by hand, except that a near miss of ±1 never looks exact."""
    near_miss = 0.999 < abs(value) < 1 - 1e-9
    return number_text(np.sign(value) * 0.999 if near_miss else round(value, 3))


class CandidateBar(NamedTuple):
    label: str
    pixels: Pixels
    share: float
    """Of a full bar."""
    figure: str = ""


class CandidateBars(PaintedView):
    """The few glyphs that compete for a cue, each under its bar."""

    def __init__(self, playback: Playback) -> None:
        super().__init__(tr("The competing glyphs"))
        self._playback = playback
        self._glyphs: Glyphs | None = None
        self.repaint_on(playback.moved)

    def show_glyphs(self, glyphs: Glyphs | None) -> None:
        """Those that the playback's network has stored."""
        self._glyphs = glyphs
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 5 * self.fontMetrics().height())

    def candidates(self) -> list[CandidateBar]:
        """The best match to the cue first."""
        glyphs, trace = self._glyphs, self._playback.trace
        if glyphs is None or trace is None:
            return []
        matches = trace.matches_at(self._playback.step)
        # At this size, only the middle of a handwriting mosaic can be made out.
        shown = MIDDLE if glyphs.shape == SHAPE else np.s_[:, :]
        return [
            CandidateBar(glyphs.labels[k], glyphs.pixels[k][shown], matches.shares[k])
            for k in np.argsort(-trace.matches_at(0).values, kind="stable")[:_PLACES]
        ]

    def paint(self, painter: QPainter) -> None:
        candidates = self.candidates()
        line, width = self.fontMetrics().height(), self.width() / max(len(candidates), _PLACES - 1)
        top = line if any(candidate.figure for candidate in candidates) else 0
        side = min(width - 6, (self.height() - top - line) * 0.6)
        for place, candidate in enumerate(candidates):
            left, foot = place * width, self.height() - line - side - 2
            track = QRectF(left + width / 4, top, width / 2, foot - top - 4)
            paint_bar(painter, track, candidate.share, upwards=True)
            painter.setOpacity(1 if candidate.share > 0 else 0.4)
            paint_pixels(painter, QRectF(left + 3, foot, width - 6, side), candidate.pixels)
            painter.setOpacity(1)
            write(painter, QRectF(left, 0, width, line), candidate.figure, theme().muted, cut=False)
            write(painter, QRectF(left, self.height() - line, width, line), candidate.label, theme().text)
