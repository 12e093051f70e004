"""Every state at the height of its energy, a basin to a band, with an arrow for each possible change."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from hopfield_gui.by_hand.states import StateSpace
from hopfield_gui.core.tables import cell_text
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts.arrows import box_around, curve, draw_arrow
from hopfield_gui.gui.widgets.writing import scaled, write

_MOST_HEADS = 200


class TransitionsPainting:
    """It is laid out when made, and paints on anything. `path` holds the cue's states."""

    arrow_width = 1.0

    def __init__(
        self,
        space: StateSpace,
        path: list[int],
        area: QRectF,
        metrics: QFontMetrics,
        heights: Sequence[float] = (),
    ) -> None:
        """The states' `heights` are their energies, unless others are given."""
        assert space.energies is not None
        self.space, self.path, self._area, self._metrics = space, path, area, metrics
        energies = heights or space.energies.tolist()
        self._levels = sorted(set(energies), reverse=True)
        groups: dict[tuple[int, int], list[int]] = defaultdict(list)
        for state, energy in enumerate(energies):
            groups[space.basins[state], self._levels.index(energy)].append(state)
        # A band is as wide as its fullest level, and one place more lets lone states stand zigzag.
        self._bands = [0] * (max(space.basins) + 1)
        for (basin, _), states in groups.items():
            self._bands[basin] = max(self._bands[basin], len(states), min(space.basins.count(basin), 2))
        self._places: list[tuple[float, int]] = [(0, 0)] * len(energies)
        for turn, ((basin, level), states) in enumerate(sorted(groups.items())):
            width = self._bands[basin]
            for k, state in enumerate(states):
                zigzag = (turn % 2 - 0.5) * (width - 1) / 1.5 if len(states) == 1 and not heights else 0
                self._places[state] = (
                    sum(self._bands[:basin]) + width * (k + 0.5) / len(states) + zigzag,
                    level,
                )

    def boxes(self) -> tuple[list[QRectF], float]:
        """Each state's box, and the scale of its type: 0 where only dots fit."""
        plot, metrics = self._plot(), self._metrics
        across, down = plot.width() / sum(self._bands), plot.height() / len(self._levels)
        width = max(map(metrics.horizontalAdvance, (self.space.texts[0], self.space.texts[-1]))) + 8
        scale = min(1, across / (width + 3), down / (metrics.height() + 1))
        if scale < 0.6:
            scale, size = 0, (max(3, min(across - 1, down - 1, metrics.height() * 0.6)),) * 2
        else:
            size = width * scale, (metrics.height() + 1) * scale
        points = (plot.topLeft() + QPointF(x * across, (level + 0.5) * down) for x, level in self._places)
        return [box_around(point, *size) for point in points], scale

    def bands(self) -> list[QRectF]:
        """Each basin's place."""
        plot = self._plot()
        edges = [
            plot.left() + plot.width() * each / sum(self._bands) for each in accumulate([0, *self._bands])
        ]
        return [QRectF(left, plot.top(), right - left, plot.height()) for left, right in pairwise(edges)]

    def paint(self, painter: QPainter) -> None:
        self._paint_frame(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        boxes, scale = self.boxes()
        self._paint_moves(painter, self.space.moves or [], boxes)
        painter.setFont(scaled(painter.font(), scale or 1))
        for state, box in enumerate(boxes):
            fixed, visited = state in self.space.tables[1].marks, state in self.path
            painter.setPen(QPen(QColor(theme().flash if visited else theme().muted), 2.5 if visited else 1))
            painter.setBrush(QColor(theme().accent if fixed else theme().card))
            painter.drawRoundedRect(box, 4, 4)
            if scale:
                write(painter, box, self.space.texts[state], theme().on_accent if fixed else theme().text)

    def _plot(self) -> QRectF:
        metrics = self._metrics
        left = max(metrics.horizontalAdvance("E = " + cell_text(level)) for level in self._levels) + 8
        return self._area.adjusted(left, 2, -2, -2)

    def _paint_frame(self, painter: QPainter) -> None:
        plot, line = self._plot(), self._metrics.height()
        down = plot.height() / len(self._levels)
        for band in self.bands()[::2]:
            painter.fillRect(band, faded(theme().hover, 0.5))
        for level in range(len(self._levels) - 1, -1, -int(line // down + 1)):
            y = plot.top() + (level + 0.5) * down
            painter.setPen(faded(theme().line, 0.6))
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            box = QRectF(self._area.left(), y - line / 2, plot.left() - self._area.left() - 4, line)
            write(painter, box, "E = " + cell_text(self._levels[level]), theme().muted)

    def _paint_moves(self, painter: QPainter, moves: list[tuple[int, int]], boxes: list[QRectF]) -> None:
        taken, line = set(pairwise(self.path)), self._metrics.height()
        for source, target in sorted(moves, key=taken.__contains__):
            start, end = boxes[source].center(), boxes[target].center()
            if (source, target) in taken:
                pen = QPen(QColor(theme().flash), line / 6)
            elif len(moves) > _MOST_HEADS:
                painter.setPen(QPen(faded(theme().muted, 0.25), 0))
                painter.drawLine(start, end)
                continue
            else:
                pen = QPen(faded(theme().muted, min(0.6 * self.arrow_width, 1)), self.arrow_width)
            bend = line * 0.9 if start.y() == end.y() else line * 0.3
            draw_arrow(painter, curve(start, end, bend), pen, boxes[target], line * 0.4 + pen.widthF())
