"""A small network's basins: each state stands over the one that it first turns into."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from hopfield_gui.by_hand.states import state_number
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.progress import Progress
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.lessons.rich_text import stage_font
from hopfield_gui.gui.lessons.views.by_hand import path_so_far
from hopfield_gui.gui.lessons.views.frame import LARGE, SMALL, Frame, caption, paint_secret
from hopfield_gui.gui.pages.by_hand.transitions_painting import TransitionsPainting
from hopfield_gui.lessons import material as parts
from hopfield_gui.lessons.material import NOT_IN_THE_SCENE, Material

_HEADING, _GAP = 34, 4


def first_changes(material: Material, progress: Progress) -> dict[int, int]:
    """For each state that is not stable, the next in its own recall. States go by their numbers."""
    space, model = material.get(parts.state_space, progress), material.get(parts.working, progress).model
    if space.moves is None or model is None:
        raise InputError(NOT_IN_THE_SCENE)
    changes, digits = {}, np.arange(model.memory.size)[::-1]
    for number in range(len(space.texts)):
        progress(number / len(space.texts))
        trace = model.recall((number >> digits & 1).astype(bool))
        if len(trace.flip_steps):
            changes[number] = int(state_number(trace.state_at(int(trace.flip_steps[0]))))
    return changes


def paint_basins(painter: QPainter, area: QRectF, frame: Frame) -> None:
    material = frame.material
    changes, space = material[first_changes], material[parts.state_space]
    if frame.secret:
        paint_secret(painter, area)
        return
    painter.setFont(stage_font(LARGE))
    painting = BasinsPainting(
        replace(space, moves=list(changes.items())),
        path_so_far(frame),
        area.adjusted(0, _HEADING, 0, 0),
        painter.fontMetrics(),
        [_changes_left(state, changes) for state in range(len(space.texts))],
    )
    model = material[parts.working].model
    names: dict[str, str] = (
        dict(zip(map(model.text, model.memory.patterns), model.names, strict=True)) if model else {}
    )
    for band, (_, end, *_) in zip(painting.bands(), space.tables[0].rows, strict=True):
        gap = min(_GAP, band.width() / 8)
        band.adjust(gap, -_HEADING, -gap, 0)
        painter.setPen(QColor(theme().line))
        painter.setBrush(QColor(theme().window))
        painter.drawRoundedRect(band, 10, 10)
        text = tr("Basin of {name}", name=names.get(str(end), str(end)))
        if painter.fontMetrics().horizontalAdvance(text) * (SMALL + 2) / LARGE < band.width():
            heading = QRectF(band.left(), band.top(), band.width(), _HEADING)
            caption(painter, heading, text, theme().accent, LARGE, bold=True)
    painting.paint(painter)


class BasinsPainting(TransitionsPainting):
    """With one arrow from each state, they can be bold. The heights are no energies, so there is no axis."""

    arrow_width = 2.2

    def _plot(self) -> QRectF:
        return self._area

    def _paint_frame(self, painter: QPainter) -> None:
        """The caller has painted the bands, with their headings."""


def _changes_left(state: int, changes: dict[int, int]) -> int:
    """Until it is stable, or back where it has been."""
    seen = set()
    while state in changes and state not in seen:
        seen.add(state)
        state = changes[state]
    return len(seen)
