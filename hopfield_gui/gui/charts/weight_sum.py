"""The old weights + what a glyph adds = the new weights, under the glyphs that each holds."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from hopfield_gui.analysis.learning import Contribution, LearningStep
from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import quoted
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.heat_colours import colour_limit, heat_colours, paint_colour_scale
from hopfield_gui.gui.charts.heat_labels import paint_numbers
from hopfield_gui.gui.widgets.pixels import drawn_shape, paint_colours, paint_pixels
from hopfield_gui.gui.widgets.writing import scaled_type, write

# In lines of text.
_SIGN_WIDTH, _GLYPH_HEIGHTS, _GAP = 1.3, (1.4, 5), 0.35
_MOST_OBLONG = 3
_FEWEST_ROWS = 8
"""A matrix that grows by rows has room for at least so many, so that a row looks like one."""
_SLIDE = 0.6
"""The share of the animation in which the contribution travels. In the rest it sinks in."""


@dataclass(frozen=True)
class SumPlaces:
    before: QRectF
    added: QRectF
    after: QRectF
    glyph: QRectF


def paint_weight_sum(painter: QPainter, area: QRectF, step: LearningStep, phase: float = 1) -> SumPlaces:
    """As `phase` goes from 0 to 1, the contribution slides onto a copy of the old weights and joins them."""
    line = painter.fontMetrics().height()
    frames, glyph_height = _frames(area, line, step)
    # One scale for all three, or the sum would not look like one.
    limit = max(colour_limit(step.after), colour_limit(step.before) if step.before.any() else 0)
    travelled, sunk = min(phase / _SLIDE, 1), max(phase - _SLIDE, 0) / (1 - _SLIDE)
    added, memory, count = step.added, step.trained.memory, step.count
    patterns = memory.patterns.reshape(-1, *memory.shape)
    terms = (
        (step.before, tr("before"), 0, count - 1),
        (added, quoted(step.label), count - 1, count),
        (step.before + sunk * added, tr("after"), 0, count if sunk else count - 1),
    )
    strips = [
        QRectF(frame.left(), frame.top() - glyph_height - _GAP * line, frame.width(), glyph_height)
        for frame in frames
    ]
    for frame, strip, (values, name, first, end) in zip(frames, strips, terms, strict=True):
        hidden = not phase and frame is frames[2]
        _paint_matrix(painter, frame, step, values[:0] if hidden else values, limit, slice(first, end))
        _paint_glyphs(painter, strip, patterns[first:end])
        write(painter, QRectF(frame.left(), frame.bottom() + 1, frame.width(), line), name, theme().text)
    with scaled_type(painter, _sign_width(area, line) / line, bold=True):
        for sign, left, right in zip("+=", frames, frames[1:], strict=False):
            write(painter, QRectF(left.topRight(), right.bottomLeft()), sign, theme().text, cut=False)
    eased = travelled**2 * (3 - 2 * travelled)
    if eased < 1:  # Until the contribution arrives, the copy alone would make the equation false.
        painter.fillRect(frames[2].adjusted(0.5, 0.5, -0.5, -0.5), faded(theme().card, 1 - eased))
    if not phase:
        with scaled_type(painter, min(3, frames[2].height() / line), bold=True):
            write(painter, frames[2], "?", theme().accent)
    elif phase < 1:
        ghost = frames[1].translated((frames[2].left() - frames[1].left()) * eased, 0)
        painter.setOpacity(0.85 * (1 - sunk))
        _paint_matrix(painter, ghost, step, added, limit, slice(count - 1, count))
        painter.setOpacity(1)
    scale = QRectF(
        0, frames[1].bottom() + line + 2, max(frames[1].width(), min(18 * line, area.width())), line
    )
    scale.moveLeft(area.center().x() - scale.width() / 2)
    clipped = max(np.abs(values).max() for values in (step.before, added, step.after)) > limit
    paint_colour_scale(painter, scale, limit, signed=True, clipped=bool(clipped))
    return SumPlaces(frames[0], frames[1], frames[2], strips[1])


def _sign_width(area: QRectF, line: float) -> float:
    return max(_SIGN_WIDTH * line, area.width() / 30)


def _frames(area: QRectF, line: float, step: LearningStep) -> tuple[list[QRectF], float]:
    """Where the three matrices go, and the height of the glyphs over them."""
    rows, columns = step.trained.memory.weights_shape
    tallness = 1.0 if step.contribution == Contribution.ROW else rows / columns
    tallness = min(max(tallness, 1 / _MOST_OBLONG), _MOST_OBLONG)
    room = area.height() - (2 + _GAP) * line - 6
    width = max((area.width() - 2 * _sign_width(area, line) - 6) // 3, 1)
    height = max(min(width * tallness, room - _GLYPH_HEIGHTS[0] * line) // 1, 1)
    if rows == columns and step.contribution != Contribution.ROW:
        width = height
    elif tallness > 1:
        width = min(width, max(height / tallness, 0.6 * width) // 1)
    glyphs = max(min(room - height, _GLYPH_HEIGHTS[1] * line, width / 3), 1)
    top = area.top() + (room - height - glyphs) // 2 + glyphs + _GAP * line + 3
    pitch = min((area.width() - 6 - width) / 2, width + 3 * _sign_width(area, line))
    lefts = (area.center().x() - width / 2 + place * pitch for place in (-1, 0, 1))
    return [QRectF(round(left), round(top), width, height) for left in lefts], glyphs


def _paint_matrix(
    painter: QPainter, frame: QRectF, step: LearningStep, values: Floats, limit: float, held: slice
) -> None:
    """Where a glyph is a row, only the rows of the `held` glyphs exist."""
    cells = QRectF(frame)
    if step.contribution == Contribution.ROW and values.size:
        places = max(len(step.trained.memory.patterns), _FEWEST_ROWS)
        values = values[(held.start <= step.rows) & (step.rows < held.stop)]
        height = max(frame.height() * (held.stop - held.start) / places, 2)
        top = min(frame.top() + frame.height() * held.start / places, frame.bottom() - height)
        cells = QRectF(frame.left(), top, frame.width(), height)
    if values.size:
        # By the square root, so that one glyph's share still shows beside the sum of hundreds.
        colours = heat_colours(np.sign(values) * np.sqrt(np.abs(values) / limit), 1)
        paint_colours(painter, cells, colours, smooth=False)  # Blended, green and purple would be grey.
        paint_numbers(painter, cells, values, limit, values < -0.36 * limit)
    painter.setPen(QColor(theme().grid))
    painter.drawRect(frame)


def _paint_glyphs(painter: QPainter, strip: QRectF, glyphs: Pixels) -> None:
    """As large as fits. Of too many, the last few follow a count of the others."""
    line, count = painter.fontMetrics().height(), len(glyphs)
    if not count:
        return
    rows, columns = drawn_shape(glyphs.shape[1:])
    wideness, gap = columns / rows, 6
    largest = min(strip.height() * wideness + gap, strip.width())
    pitch = min(max(strip.width() / count, line * min(wideness, 2) + gap), largest)
    fits = count * pitch <= strip.width() + 1
    note = 0 if fits else painter.fontMetrics().horizontalAdvance(f"{count} + ")
    shown = count if fits else max(int((strip.width() - note) // pitch), 0)
    left = strip.center().x() - (note + shown * pitch) / 2
    height = min((pitch - gap) / wideness, strip.height())
    top = strip.bottom() - height
    if not fits:
        others = f"{count - shown} +" if shown else str(count)
        write(painter, QRectF(left, top, note, height), others, theme().muted, cut=False)
    for place, glyph in enumerate(glyphs[count - shown :]):
        box = QRectF(left + note + place * pitch + gap / 2, top, max(pitch - gap, 1), max(height, 1))
        paint_pixels(painter, box, np.atleast_2d(glyph))
