"""A small network worked by hand: its graph, its matrix, all its states and its tables."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from hopfield_gui.by_hand.moments import shown_at
from hopfield_gui.by_hand.states import state_number
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.tables import Table
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.lessons.rich_text import stage_font
from hopfield_gui.gui.lessons.views.films import row_number, step_of, working_rows
from hopfield_gui.gui.lessons.views.frame import (
    LARGE,
    LINE,
    SMALL,
    USUAL,
    Frame,
    below,
    caption,
    columns,
    paint_secret,
)
from hopfield_gui.gui.lessons.views.weights import outline_weights, paint_matrix
from hopfield_gui.gui.pages.by_hand.graph_painting import GraphPainting
from hopfield_gui.gui.pages.by_hand.transitions_painting import TransitionsPainting
from hopfield_gui.lessons import material as parts
from hopfield_gui.lessons.material import NOT_IN_THE_SCENE, Material

_STATE_LINE, _FEW_NODES = 30, 6


def paint_graph(painter: QPainter, area: QRectF, frame: Frame) -> None:
    material = frame.material
    working, moment = (
        material[parts.working],
        material[working_rows][row_number(material, frame.share)].moment,
    )
    graph, room = working.graph, area.adjusted(0, 0, 0, -_STATE_LINE)
    few = max(graph.first_layer or 0, len(graph.labels) - (graph.first_layer or 0)) <= _FEW_NODES
    painter.setFont(stage_font(LARGE + 1 if few else SMALL + 1))
    chosen = frame.neuron(len(graph.labels)) if moment.node is None else moment.node
    line = painter.fontMetrics().height() * (1.2 if few else 1)
    painting, foot = GraphPainting(room, line, graph, moment, chosen), below(room, area, _STATE_LINE - 3)
    painting.paint(painter)
    if working.model and graph.first_layer is None:
        state = working.model.text(shown_at(moment).on[: working.model.memory.size])
        text = tr("State: {state}", state=state)
        caption(painter, foot, text, theme().text, LARGE + 3, bold=True)
    elif moment.levels and (total := painting.sum):
        fits = QFontMetricsF(stage_font(USUAL)).horizontalAdvance(total.text) < foot.width()
        caption(painter, foot, total.text if fits else total.short, theme().text, LARGE)


def paint_small_matrix(painter: QPainter, area: QRectF, frame: Frame) -> None:
    material = frame.material
    graph, moment = (
        material[parts.working].graph,
        material[working_rows][row_number(material, frame.share)].moment,
    )
    grid = paint_matrix(painter, area.adjusted(0, 0, 0, -LINE - 3), graph.weights, graph.labels, graph.labels)
    caption(painter, below(grid, grid), tr("Weights"))
    neurons = frame.highlight.neurons if moment.node is None else (moment.node + 1,)
    outline_weights(painter, grid, graph.weights.shape, neurons)


def paint_transitions(painter: QPainter, area: QRectF, frame: Frame) -> None:
    space = frame.material[parts.state_space]
    if space.moves is None or space.energies is None:
        raise InputError(NOT_IN_THE_SCENE)
    if frame.secret:
        paint_secret(painter, area)
        return
    painter.setFont(stage_font(LARGE - 2))
    TransitionsPainting(space, path_so_far(frame), area, painter.fontMetrics()).paint(painter)


def path_so_far(frame: Frame) -> list[int]:
    """The numbers of the states that the cue has gone through."""
    trace, last = frame.material[parts.run].trace, step_of(frame.material, frame.share)
    return list(dict.fromkeys(int(state_number(trace.state_at(step).ravel())) for step in range(last + 1)))


def survey_table(material: Material, progress: Progress) -> Table | None:
    """That of the stage's tab, unless it is the steps."""
    if material.stage.view == "noise":
        return material.get(parts.working, progress).noise(progress)[0]
    return material.get(parts.state_space, progress).tables[0] if material.stage.view == "states" else None


def paint_table(painter: QPainter, area: QRectF, frame: Frame) -> None:
    """The steps so far, or as many of the latest as fit."""
    material, fit = frame.material, max(int(area.height() / LINE) - 1, 1)
    if table := material[survey_table]:
        header, *rows = table.texts()
        shown, lit = [] if frame.secret else rows[:fit], False
        if len(rows) > fit and shown:
            shown[-1] = ["…"] * len(header)
    else:
        table, index, _ = material[working_rows][row_number(material, frame.share)]
        header, *rows = table.texts()
        count = index + 1 if index is not None else len(rows) * bool(frame.share)
        shown, lit = rows[:count][-fit:], index is not None
    painter.setFont(stage_font(SMALL))
    widths = [
        max(map(painter.fontMetrics().horizontalAdvance, cells)) + 6
        for cells in zip(header, *rows[:200], strict=True)
    ]
    height = min(area.height() / (min(len(rows), fit) + 1), 1.8 * LINE)
    size = int(min(SMALL * area.width() / sum(widths), height / 1.3, LARGE))
    top = area.center().y() - height * (min(len(rows), fit) + 1) / 2
    for number, cells in enumerate([header, *shown]):
        line = QRectF(area.left(), top + number * height, area.width(), height)
        if not number or (lit and number == len(shown)):
            painter.fillRect(line, QColor(theme().hover if number else theme().window))
        for box, text in zip(columns(line, [float(each) for each in widths], 0), cells, strict=True):
            caption(painter, box, text, theme().text, max(size, SMALL))
