"""The views made of pictures: the memory, the recall, stability, similarity and rival networks."""

from functools import reduce

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.study import Run
from hopfield_gui.core.kinds import INK
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.icons import paint_icon
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.arrows import box_around
from hopfield_gui.gui.charts.bars import match_text, paint_bar
from hopfield_gui.gui.lessons.rich_text import stage_font
from hopfield_gui.gui.lessons.views.films import recall_moment
from hopfield_gui.gui.lessons.views.frame import (
    LARGE,
    LINE,
    SMALL,
    Frame,
    above,
    below,
    caption,
    columns,
    paint_outline,
    paragraph,
    tiles,
)
from hopfield_gui.gui.widgets.pixels import (
    cell_rect,
    drawn_shape,
    grid_rect,
    paint_flashes,
    paint_hatching,
    paint_pixels,
    paint_ring,
)
from hopfield_gui.lessons import material as parts
from hopfield_gui.lessons.controls import Control
from hopfield_gui.networks.continuous import AttentionTrace
from hopfield_gui.networks.verdict import Kind

_MOST_TILES, _MOST_BARS = 40, 8
_ARROW, _VERDICT = 34, 26
_NEAR_MISS = 0.1
"""From the back row it would pass for a stored glyph, so the pixels that differ are marked."""


def paint_memory(painter: QPainter, area: QRectF, frame: Frame) -> None:
    """In a band its words stand before and after the pictures, and otherwise over and under them."""
    document = frame.material.document
    glyphs, random = document.stored[:_MOST_TILES], document.random_memories
    if not glyphs:
        return
    rest = f"+ {len(document.stored) - len(glyphs)}" if len(glyphs) < len(document.stored) else ""
    if random or Control.LOAD in frame.live:
        load = number_text((len(document.stored) + random) / document.cue.drawing.size, 2)
        rest += " " + tr("+ {count} random; load {load}", count=random, load=load)
    name, is_band = tr("Stored:"), area.height() < 5 * LINE
    before, after = painter.fontMetrics().horizontalAdvance(name) + 12, area.width() / 2 * bool(rest)
    room = (
        area.adjusted(before, 3, -after, -3)
        if is_band
        else area.adjusted(3, LINE + 3, -3, -_VERDICT - 2 * LINE * bool(rest))
    )
    boxes = tiles(
        room, len(glyphs), drawn_shape(document.cue.drawing.shape), 0, 6 if len(glyphs) > 12 else 12
    )
    taken = reduce(QRectF.united, boxes)
    if is_band:
        caption(painter, QRectF(taken.left() - before, area.top(), before - 12, area.height()), name)
        paragraph(painter, QRectF(taken.right(), area.top(), after, area.height()), rest, theme().text)
    else:
        caption(painter, above(taken, area), name)
        paragraph(painter, below(taken, area, 3 * LINE), rest, theme().text)
    for place, (entry, box) in enumerate(zip(glyphs, boxes, strict=True)):
        rect = paint_pixels(painter, box, entry.pixels, ruled=not is_band)
        _ring_neurons(painter, rect, entry.pixels.shape, frame)
        if entry.label in frame.highlight.glyphs:
            paint_outline(painter, rect)
        if Control.CUE in frame.live:
            frame.spots["glyph", place] = rect


def paint_recall(painter: QPainter, area: QRectF, frame: Frame) -> None:
    run = frame.material[parts.run]
    shape = drawn_shape(run.cue.drawing.shape)
    left, right = tiles(area.adjusted(2, LINE + 3, -2, 0), 2, shape, _VERDICT + 3, _ARROW)[:2]
    if right.top() > left.top():  # A narrow place has room only for the network.
        paint_network(painter, area, frame)
        return
    cue = paint_pixels(painter, left, run.cue.damaged(run.seed), run.cue.lost(), ruled=True)
    caption(painter, above(cue, cue), tr("Cue"))
    if Control.PEN in frame.live:
        frame.spots["pen",] = cue
    paint_icon(painter, box_around((left.center() + right.center()) / 2, 28, 28), "forward", theme().muted)
    state = _paint_state(painter, right, run, frame)
    caption(
        painter, above(state, right.adjusted(-_ARROW, 0, 2, 0).translated(_ARROW / 2, 0)), _network_name(run)
    )
    _paint_verdict(painter, below(cue, area, _VERDICT), run, frame)


def paint_network(painter: QPainter, area: QRectF, frame: Frame) -> None:
    run = frame.material[parts.run]
    state = _paint_state(painter, area.adjusted(2, LINE + 3, -2, -_VERDICT - 3), run, frame)
    caption(painter, above(state, area), _network_name(run))
    if Control.PEN in frame.live and not frame.share:
        frame.spots["pen",] = state
    spare = area.bottom() - state.bottom() > 2 * LINE + 3
    _paint_verdict(painter, below(state, area, _VERDICT), run, frame, may_wrap=spare)


def paint_compared(painter: QPainter, area: QRectF, frame: Frame) -> None:
    runs = frame.material[parts.compared]
    for run, place in zip(runs, columns(area, [1] * max(len(runs), 1), 16), strict=False):
        state = _paint_state(painter, place.adjusted(2, _VERDICT + 3, -2, -2 * LINE - 3), run, frame)
        name = tr(run.setup.network.title)
        caption(painter, above(state, place, _VERDICT), name, theme().text, LARGE, bold=True)
        _paint_verdict(painter, below(state, place, _VERDICT), run, frame, may_wrap=True)


def paint_stability(painter: QPainter, area: QRectF, frame: Frame) -> None:
    trained = frame.material[parts.trained]
    count, shown = trained.glyph_count, min(trained.glyph_count, _MOST_TILES)
    shape, few = trained.memory.shape, shown <= 12
    boxes = tiles(
        area.adjusted(4, 4, -4, -_VERDICT - 8), shown, drawn_shape(shape), 30 * few, 14 if few else 10
    )
    for index, box in enumerate(boxes):
        rect = paint_pixels(painter, box, trained.entries[index].pixels, ruled=few)
        if frame.secret:
            continue
        stable = not trained.flip_counts[index]
        colour = theme().good if stable else theme().warning
        paint_flashes(painter, rect, (235 * trained.flipping[index]).astype(np.uint32).reshape(shape))
        paint_outline(painter, rect.adjusted(1, 1, -1, -1), colour)
        if few:
            sign = box_around(below(rect, rect, 30).center(), 24, 24)
            paint_icon(painter, sign, "tick" if stable else "close", colour)
    if not frame.secret:
        held = trained.flip_counts[:count].count(0)
        name = tr(trained.setup.network.title)
        text = tr("{network}: {stable} of {count} stable", network=name, stable=held, count=count)
        box = below(boxes[-1].adjusted(0, 0, 0, 30 * few + 4), area, _VERDICT)
        caption(painter, box, text, theme().good if held == count else theme().warning, LARGE, bold=True)


def paint_similarity(painter: QPainter, area: QRectF, frame: Frame) -> None:
    """The stored patterns keep their order, but of many only those most like the cue are shown."""
    run = frame.material[parts.run]
    trace, entries = run.trace, run.trained.entries
    moment = recall_moment(trace, frame.share)
    matches = trace.matches_at(moment.step)
    caption(painter, QRectF(area.left(), area.top(), area.width(), LINE), tr(matches.title))
    shown = np.sort(np.argsort(-np.abs(trace.matches_at(0).values), kind="stable")[:_MOST_BARS]).tolist()
    pitch = min((area.height() - LINE - 4) / len(shown), 64)
    figures = painter.fontMetrics().horizontalAdvance("−0.888") + 8
    signed = bool((trace.matches_at(0).shares < 0).any() or (matches.shares < 0).any())
    for place, index in enumerate(shown):
        row = QRectF(area.left(), area.top() + LINE + 4 + place * pitch, area.width(), pitch - 6)
        paint_pixels(painter, QRectF(row.left() + 2, row.top(), pitch, row.height()), entries[index].pixels)
        track = row.adjusted(pitch + 10, row.height() / 6, -figures, -row.height() / 6)
        share = 0 if frame.secret or moment.unfilled else float(matches.shares[index])
        if signed:
            paint_bar(painter, track, share)
        else:
            painter.fillRect(track, faded(theme().muted, 0.16))
            painter.fillRect(track.adjusted(0, 0, (share - 1) * track.width(), 0), QColor(theme().positive))
        text = "?" if frame.secret or moment.unfilled else match_text(matches.values[index])
        caption(painter, QRectF(track.right(), row.top(), figures, row.height()), text, theme().text)


def _network_name(run: Run) -> str:
    return tr("Network: {name}", name=tr(run.setup.network.title))


def _paint_state(painter: QPainter, area: QRectF, run: Run, frame: Frame) -> QRectF:
    trace = run.trace
    step, since, unfilled = recall_moment(trace, frame.share)
    state, *others = trace.layers_at(step)
    whole = grid_rect(area, state.shape)
    if others:
        area, beside = columns(area, [3, 2], 10)
        whole = grid_rect(area, state.shape) | paint_pixels(painter, beside, others[0], ruled=True)
    lost = None if trace.known is None else ~trace.known
    # In the continuous network every pixel moves at every step, so flashes would only tint the picture.
    smooth = isinstance(trace, AttentionTrace)
    values = trace.value_at(step) if smooth and step else None
    rect = paint_pixels(painter, area, state, lost if unfilled == 1 else None, ruled=True, values=values)
    if lost is not None and 0 < unfilled < 1:
        painter.save()
        painter.setOpacity(unfilled * painter.opacity())
        paint_hatching(painter, rect, lost)
        painter.restore()
    if step and not frame.ended and not smooth and trace.memory.kind is INK:
        flipped, opacity = (
            trace.changed_at(step, since if frame.playing else None),
            np.zeros(state.size, np.uint32),
        )
        opacity[flipped] = np.linspace(40, 235, len(flipped) + 1)[1:]
        paint_flashes(painter, rect, opacity.reshape(state.shape))
    if frame.ended and run.source is not None and trace.memory.kind is INK and not smooth:
        wrong = state != run.cue.origin
        if wrong.mean() >= _NEAR_MISS:
            wrong = state != trace.memory.patterns[run.final_distances.argmin()].reshape(state.shape)
        if trace.verdict.kind != Kind.RECALLED and wrong.mean() < _NEAR_MISS:
            paint_flashes(painter, rect, (235 * wrong).astype(np.uint32))
    _ring_neurons(painter, rect, state.shape, frame)
    return whole


def _ring_neurons(painter: QPainter, rect: QRectF, shape: tuple[int, ...], frame: Frame) -> None:
    for neuron in frame.highlight.neurons if len(shape) == 2 else ():
        if 1 <= neuron <= shape[0] * shape[1]:
            cell = cell_rect(rect, shape, *divmod(neuron - 1, shape[1]))
            inset = cell.width() / 4 * (cell.width() > 25)
            paint_ring(painter, cell.adjusted(inset, inset, -inset, -inset))


def _headline(run: Run) -> str:
    """In the landscape's word for it. A mixture with minus signs would need a lesson of its own."""
    verdict = run.trace.verdict
    if verdict.kind == Kind.SPURIOUS or (verdict.kind == Kind.MIXTURE and verdict.negated):
        return tr("A false memory")
    return describe(run).headline


def _halves(text: str) -> list[str]:
    """Parted at the space nearest to its middle."""
    spaces = [place for place, each in enumerate(text) if each == " "]
    middle = min(spaces, key=lambda place: abs(2 * place - len(text)), default=len(text))
    return [text[:middle], text[middle + 1 :]]


def _paint_verdict(painter: QPainter, box: QRectF, run: Run, frame: Frame, *, may_wrap: bool = False) -> None:
    if frame.ended:
        success = describe(run).success
        # A drawn or random cue has no right answer to compare with, so its end is not praised.
        colour = theme().warning if not success else theme().text if run.source is None else theme().good
        headline, kind = _headline(run), run.trace.verdict.kind
        lines = QFontMetricsF(stage_font(SMALL + 1, bold=True)).horizontalAdvance(headline) / box.width()
        if lines > 1 + may_wrap and kind != Kind.RECALLED:
            headline, lines = tr("No stored pattern"), 1
        if lines > 1 and may_wrap:
            for place, text in enumerate(_halves(headline)):
                row = QRectF(box.left(), box.top() + place * LINE, box.width(), LINE)
                caption(painter, row, text, colour, LARGE - 2, bold=True)
        else:
            caption(painter, box, headline, colour, LARGE, bold=True)
    elif frame.share:
        step = recall_moment(run.trace, frame.share).step
        flips = trn("{n} flip", "{n} flips", run.trace.flips_until(step))
        counted = run.trace.neuron_at(1) is not None
        caption(painter, box, flips if counted else run.trace.position_text(step)[0], size=SMALL + 2)
