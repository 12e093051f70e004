"""The weights: as wires into one neuron, as a matrix, and being learned. And how alike the glyphs are."""

from collections.abc import Callable, Sequence
from math import ceil

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from hopfield_gui.analysis.learning import MOST_SHOWN, LearningStep
from hopfield_gui.analysis.stability import distances_between, overlaps_between
from hopfield_gui.analysis.votes import Update, update_at
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.charts.heat_colours import colour_limit, heat_colours, paint_colour_scale
from hopfield_gui.gui.charts.heat_labels import paint_numbers
from hopfield_gui.gui.charts.weight_sum import paint_weight_sum
from hopfield_gui.gui.charts.wires import paint_wires
from hopfield_gui.gui.lessons.rich_text import stage_font
from hopfield_gui.gui.lessons.views.films import count_at, recall_moment
from hopfield_gui.gui.lessons.views.frame import LARGE, LINE, Frame, above, below, caption, paint_outline
from hopfield_gui.gui.widgets.pixels import cell_rect, paint_colours, paint_pixels
from hopfield_gui.gui.widgets.writing import scaled_type
from hopfield_gui.lessons import material as parts
from hopfield_gui.lessons.material import Material

_MOST_COMPARED = 16
_LONGEST_LABEL = 2
"""Glyphs with longer names head the rows and columns as pictures."""
_REST = 0.3
"""The share of a glyph's time for which the new weights stand still."""


def watched_update(frame: Frame) -> Update | None:
    """That of the highlighted neuron, or else the latest flip, or else the first that is to come.

    At the end, the neuron that flipped last is seen to stay.
    """
    trace = frame.material[parts.run].trace
    step, neuron = recall_moment(trace, frame.share).step, frame.neuron(trace.cue.size)
    if neuron is None and frame.secret:  # To pick one that flips would tell that it does.
        neuron = trace.neuron_at(step + 1)
    elif neuron is None and len(trace.flip_steps):
        done = trace.flips_until(step)
        neuron = int(trace.flip_neurons[max(done - 1, 0)])
        step = step if frame.ended else int(trace.flip_steps[done - 1]) if done else 0
    return update_at(trace, step, neuron or 0)


def paint_wiring(painter: QPainter, area: QRectF, frame: Frame, *, balance: bool = True) -> None:
    if (update := watched_update(frame)) is None:
        raise InputError("In this network no single neuron decides by a weighted sum.")
    paint_wires(
        painter, area, frame.material[parts.trained], update, weighed=not frame.secret, balance=balance
    )


def sampled_weights(material: Material, progress: Progress) -> Floats:
    memory = material.get(parts.trained, progress).memory
    rows, columns = (
        np.linspace(0, n - 1, min(n, MOST_SHOWN)).round().astype(np.intp) for n in memory.weights_shape
    )
    return memory.weight_block(rows, columns)


def paint_weights(painter: QPainter, area: QRectF, frame: Frame) -> None:
    values = frame.material[sampled_weights]
    shape = frame.material[parts.trained].memory.weights_shape
    grid = paint_matrix(painter, area.adjusted(0, LINE + 3, 0, -LINE - 3), values)
    title = tr("Weights: {rows} × {columns}", rows=shape[0], columns=shape[1])
    fits = painter.fontMetrics().horizontalAdvance(title) <= area.width()
    caption(painter, above(grid, area), title if fits else tr("Weights"))
    limit = colour_limit(values)
    paint_colour_scale(
        painter, below(grid, grid), limit, signed=True, clipped=bool(np.abs(values).max() > limit)
    )
    outline_weights(painter, grid, shape, frame.highlight.neurons)


def paint_matrix(
    painter: QPainter, area: QRectF, values: Floats, rows: Sequence[str] = (), columns: Sequence[str] = ()
) -> QRectF:
    """With its numbers, if those fit. Returns where the cells lie."""
    area = area.adjusted(1.3 * LINE * bool(rows), 1.2 * LINE * bool(columns), 0, 0)
    wideness = float(np.clip(values.shape[1] / values.shape[0], 0.5, 1.5))
    width = min(area.width(), area.height() * wideness)
    grid = QRectF(0, 0, width, width / wideness)
    grid.moveCenter(area.center())
    limit = colour_limit(values)
    paint_colours(painter, grid, heat_colours(values, limit))
    painter.save()
    painter.setFont(stage_font(LARGE + 3 if len(values) <= 4 else LARGE - 2))
    with scaled_type(painter, 1):
        paint_numbers(painter, grid, values, limit)
    painter.restore()
    painter.setPen(QColor(theme().grid))
    painter.setBrush(QColor(0, 0, 0, 0))
    painter.drawRect(grid)
    stride = ceil(0.9 * LINE * len(values) / grid.height())  # Of many, only so many are named as fit.
    for k, name in list(enumerate(rows))[::stride]:
        cell = cell_rect(grid, values.shape, k, 0)
        caption(
            painter, QRectF(grid.left() - 1.3 * LINE, cell.top(), 1.3 * LINE, cell.height()), name, bold=True
        )
    for k, name in list(enumerate(columns))[::stride]:
        cell = cell_rect(grid, values.shape, 0, k)
        spare = (stride - 1) * cell.width() / 2
        caption(painter, above(cell, cell.adjusted(-spare, 0, spare, 0)), name, bold=True)
    return grid


def outline_weights(painter: QPainter, grid: QRectF, shape: tuple[int, ...], neurons: Sequence[int]) -> None:
    """One neuron's row, or the weight between two. They are counted from 1."""
    if neurons and all(1 <= neuron <= size for neuron, size in zip(neurons, shape, strict=False)):
        box = cell_rect(grid, shape, neurons[0] - 1, neurons[1] - 1 if len(neurons) > 1 else 0)
        if len(neurons) == 1:
            box.setRight(grid.right())
        paint_outline(painter, box.adjusted(1, 1, -1, -1), theme().flash)


def learning_at(frame: Frame) -> tuple[LearningStep, float]:
    """The glyph that is being stored, and how far that has got. A pause stands at the end of one."""
    steps = frame.material[parts.learning]
    index = max(len(steps) - 1 - count_at(1 - frame.share, len(steps)), 0)
    return steps[index], min(max(frame.share * len(steps) - index, 0) / (1 - _REST), 1)


def paint_learning(painter: QPainter, area: QRectF, frame: Frame) -> None:
    step, phase = learning_at(frame)
    places = paint_weight_sum(painter, area, step, phase)
    shape = step.trained.memory.weights_shape
    for grid in (places.before, places.added, places.after):
        outline_weights(painter, grid, shape, frame.highlight.neurons)


def paint_overlaps(painter: QPainter, area: QRectF, frame: Frame) -> None:
    _paint_likeness(painter, area, frame, overlaps_between, tr("Overlaps between the glyphs"))


def paint_distances(painter: QPainter, area: QRectF, frame: Frame) -> None:
    _paint_likeness(painter, area, frame, distances_between, tr("Hamming distances between the glyphs"))


def _paint_likeness(
    painter: QPainter, area: QRectF, frame: Frame, measure: Callable[[Pixels, Pixels], Floats], title: str
) -> None:
    trained = frame.material[parts.trained]
    patterns, labels = trained.memory.patterns[:_MOST_COMPARED], trained.labels[:_MOST_COMPARED]
    values, room = measure(patterns, patterns), area.adjusted(0, 0, 0, -LINE - 3)
    if max(map(len, labels)) <= _LONGEST_LABEL:
        grid = paint_matrix(painter, room, values, labels, labels)
    else:
        side = min(room.width(), room.height()) / (len(labels) + 1)
        grid = paint_matrix(painter, room.adjusted(side, side, 0, 0), values)
        for k, entry in enumerate(trained.entries[: len(labels)]):
            for place in (
                cell_rect(grid, values.shape, k, 0).translated(-side, 0),
                cell_rect(grid, values.shape, 0, k).translated(0, -side),
            ):
                paint_pixels(painter, place.adjusted(2, 2, -2, -2), entry.pixels)
    caption(painter, below(grid, area), title)
    named = [labels.index(label) + 1 for label in frame.highlight.glyphs if label in labels]
    outline_weights(painter, grid, (len(labels), len(labels)), named)
