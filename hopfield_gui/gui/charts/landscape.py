"""The energy landscape, seen from above. It paints on anything: a widget, a picture or a vector file."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPen

from hopfield_gui.analysis.landscape import Landscape, Valley
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.charts import landscape_symbols as symbols
from hopfield_gui.gui.charts.landscape_ground import ground_image, ground_palette, level_of, levels_at
from hopfield_gui.gui.charts.landscape_scene import LandscapeScene, scene_at
from hopfield_gui.gui.widgets.writing import CENTRE, LEFT, RIGHT, scaled_type, write, write_upwards

# The ground is shaded anew for each frame of a change, and then more coarsely if it is large.
_MOST_PIXELS, _MOST_PIXELS_IN_MOTION = 3_000_000, 170_000
_SMALL_TYPE = 0.86
# In edges of the honeycomb.
_PICTURE, _FALSE_PICTURE, _MARK_PICTURE, _MAKING_WAY = 0.48, 0.36, 0.22, 0.36
_MOST_MARK_PICTURES = 12

Boxes = list[tuple[QRectF, Valley]]


class _Showing(NamedTuple):
    valley: Valley
    opacity: float
    level: float


@dataclass
class Canvas:
    """Keeps the shaded ground from one frame to the next, and where the pictures were last painted."""

    in_motion: bool = False
    boxes: Boxes = field(default_factory=list)
    _view: object = None
    _image: QImage = field(default_factory=QImage)

    def ground(self, scene: LandscapeScene, sharpness: float) -> QImage:
        area, scale = scene.area, scene.camera.scale
        most = _MOST_PIXELS_IN_MOTION if self.in_motion else _MOST_PIXELS
        sharpness = min(sharpness, (most / (area.width() * area.height())) ** 0.5)
        width, height = (max(round(length * sharpness), 2) for length in (area.width(), area.height()))
        layers = [(land.terrain, share) for land, share in scene.layers]
        view = layers, scene.camera, area, ground_palette()
        if view != self._view or (self._image.width() != width and not self.in_motion):
            left, top = scene.position(area.topLeft())
            xs = left + (np.arange(width) + 0.5) / width * area.width() / scale
            ys = top + (np.arange(height) + 0.5) / height * area.height() / scale
            levels = np.add.reduce([share * levels_at(terrain, xs, ys) for terrain, share in layers])
            line_width = float(np.clip(scale / 100, 0.7, 1.7)) * sharpness
            self._view, self._image = (
                view,
                ground_image(levels, scale * sharpness, line_width, ground_palette()),
            )
        return self._image


def map_area(area: QRectF, line: float) -> QRectF:
    """All but the scale. `line` is the height of a line of text."""
    return area.adjusted(0, 0, -round(1.7 * line), 0)


def paint_landscape(
    painter: QPainter, area: QRectF, land: Landscape, step: int, canvas: Canvas | None = None
) -> None:
    """The map with the ball after `step`. Pass the same `canvas` for each frame of an animation."""
    line = painter.fontMetrics().height()
    paint_scene(painter, scene_at(land, step, map_area(area, line), line), canvas or Canvas())


def paint_scene(painter: QPainter, scene: LandscapeScene, canvas: Canvas) -> None:
    """The scale goes to the right of the scene's area."""
    line, showing = painter.fontMetrics().height(), _showing(scene)
    radius = float(np.clip(0.085 * scene.camera.scale, 0.3 * line, 0.9 * line))
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.save()
    clipping = Qt.ClipOperation.IntersectClip if painter.hasClipping() else Qt.ClipOperation.ReplaceClip
    painter.setClipRect(scene.area, clipping)
    painter.drawImage(scene.area, canvas.ground(scene, symbols.sharpness(painter)))
    canvas.boxes = _paint_valleys(painter, scene, showing)
    canvas.boxes += _paint_marks(painter, scene, [box.center() for box, _ in canvas.boxes])
    if scene.land.ball and scene.station:
        stations, track = scene.land.ball.track
        behind = track[stations <= scene.station]
        symbols.paint_trail(painter, behind, [scene.point(each) for each in behind.tolist()], radius)
    for each in showing:
        if _lift(scene, each.valley):
            _paint_lifted(painter, scene, each, radius)
    if scene.ball is not None:
        symbols.paint_ball(painter, scene.point(scene.ball), radius, _heat(scene))
    with scaled_type(painter, _SMALL_TYPE):
        _paint_legend(
            painter, scene, any(each.valley.index is None and each.opacity > 0.5 for each in showing)
        )
    painter.restore()
    _round_off(painter, scene.area, 0.35 * line)
    with scaled_type(painter, _SMALL_TYPE):
        _paint_scale(painter, scene, line)
    painter.restore()


def _heat(scene: LandscapeScene) -> float:
    """From 0 to 1, at the hottest."""
    trace, ball = scene.land.trace, scene.land.ball
    if scene.station is None or trace is None or ball is None or not trace.temperatures:
        return 0
    if scene.station >= ball.length and trace.failure is None:
        return 0
    return trace.temperature_at(int(np.interp(scene.station, ball.stations, ball.steps))) / max(
        trace.temperatures
    )


def _showing(scene: LandscapeScene) -> list[_Showing]:
    """A valley that two maps share is there once, so that it does not flicker between them."""
    showing: dict[object, _Showing] = {}
    for land, share in scene.layers:
        for number, valley in enumerate(land.valleys):
            opacity = share
            if land.ball and number >= len(land.before_play.valleys):
                # A valley that the recall finds shows its picture only as the ball gets there.
                opacity *= ((scene.station or 0) / land.ball.length if land.ball.stations[-1] else 1) ** 3
            key = valley.position, valley.index is None, valley.key if scene.fading else None
            before = showing[key].opacity if key in showing else 0
            showing[key] = _Showing(valley, before + opacity, level_of(land.terrain, valley.energy))
    return list(showing.values())


def _lift(scene: LandscapeScene, valley: Valley) -> float:
    """How far its picture has made way for the ball, from 0 to 1."""
    if scene.ball is None:
        return 0
    away = abs(complex(*scene.ball) - complex(*valley.position))
    return min(max((_MAKING_WAY - away) / (0.4 * _MAKING_WAY), 0), 1)


def _paint_valleys(painter: QPainter, scene: LandscapeScene, showing: list[_Showing]) -> Boxes:
    boxes = []
    for valley, opacity, level in showing:
        false, centre = valley.index is None, scene.point(valley.position)
        side = (_FALSE_PICTURE if false else _PICTURE) * scene.camera.scale
        box = symbols.picture_box(centre, side, valley.state.shape)
        if scene.area.intersects(box):
            ink = symbols.ink_on(ground_palette().colour_at(level + 0.05), false=false)
            painter.setOpacity(opacity)
            if false:
                symbols.paint_false_ring(painter, centre, 0.74 * side, ink)
            painter.setOpacity(opacity * (1 - _lift(scene, valley)))
            symbols.paint_picture(painter, box, valley, ink)
            if opacity > 0.5:
                boxes.append((box, valley))
    painter.setOpacity(1)
    return boxes


def _paint_lifted(painter: QPainter, scene: LandscapeScene, showing: _Showing, radius: float) -> None:
    """The ball would cover the picture, which therefore rises on a card, away from the trail."""
    valley, start, lift = showing.valley, scene.land.start, _lift(scene, showing.valley)
    floor, side = scene.point(valley.position), 0.85 * _PICTURE * scene.camera.scale
    rise = symbols.picture_box(floor, side, valley.state.shape).height() / 2 + 1.2 * radius + 0.28 * side
    from_above = (
        start is not None and valley.position[1] - start[1] > abs(start[0] - valley.position[0]) + 0.1
    )
    above, below = (scene.area.contains(floor + QPointF(0, way * (rise + 0.6 * side))) for way in (-1, 1))
    way = 1 if below and (from_above or not above) else -1
    box = symbols.picture_box(floor + QPointF(0, way * rise * lift), side, valley.state.shape)
    painter.setOpacity(showing.opacity * lift)
    symbols.paint_card(painter, box, false=valley.index is None, tip=floor + QPointF(0, way * 1.15 * radius))
    symbols.paint_picture(painter, box, valley, symbols.CARD_INK)
    painter.setOpacity(1)


def _paint_marks(painter: QPainter, scene: LandscapeScene, floors: list[QPointF]) -> Boxes:
    """A sign at each unstable glyph's own height, and for the first few, their pictures beside it."""
    side = max(_MARK_PICTURE * scene.camera.scale, 0.8 * painter.fontMetrics().height())
    land, share = max(scene.layers, key=lambda layer: layer[1])
    signs = [scene.point(mark.position) for mark in land.marks]
    spots = _label_spots(scene, signs, floors, side) if signs else {}
    painter.setOpacity(max(2 * share - 1, 0))
    painter.setPen(QPen(QColor("#ffffff"), max(side / 16, 1)))
    for number, spot in spots.items():
        painter.drawLine(signs[number], spot)
    boxes: Boxes = []
    for mark, sign in zip(land.marks, signs, strict=True):
        symbols.paint_slope_sign(painter, sign, 0.24 * side)
        boxes.append((symbols.picture_box(sign, 0.5 * side, (1, 1)), mark))
    for number, spot in spots.items():
        box = symbols.picture_box(spot, side, land.marks[number].state.shape)
        symbols.paint_card(painter, box)
        symbols.paint_picture(painter, box, land.marks[number], symbols.CARD_INK)
        boxes.append((box, land.marks[number]))
    painter.setOpacity(1)
    return boxes


def _label_spots(
    scene: LandscapeScene, signs: list[QPointF], floors: list[QPointF], side: float
) -> dict[int, QPointF]:
    """For each sign, the nearest place that is clear of the others, and of the valleys' pictures."""
    turns, scale = np.linspace(0, 2 * np.pi, 16, endpoint=False), scene.camera.scale
    offsets = np.vstack(
        [reach * side * np.column_stack([np.sin(turns), -np.cos(turns)]) for reach in (1.15, 1.7, 2.4, 3.1)]
    )
    taken = [(p.x(), p.y() - rise * scale, 0.27 * scale + 0.65 * side) for p in floors for rise in (0, 0.42)]
    taken += [(p.x(), p.y(), 0.8 * side) for p in signs]
    room = scene.area.adjusted(0.7 * side, 0.7 * side, -0.7 * side, -0.7 * side)
    spots = {}
    for number, sign in enumerate(signs[:_MOST_MARK_PICTURES]):
        tries, others = offsets + np.array([sign.x(), sign.y()]), np.array(taken)
        clear = tries[(np.abs(tries[:, None] - others[:, :2]).max(axis=2) > others[:, 2]).all(axis=1)]
        spot = next(filter(room.contains, (QPointF(x, y) for x, y in clear.tolist())), None)
        if spot is not None and scene.area.contains(sign):
            spots[number] = spot
            taken.append((spot.x(), spot.y(), 1.35 * side))
    return spots


def _paint_scale(painter: QPainter, scene: LandscapeScene, line: float) -> None:
    area, terrain = scene.area, scene.land.terrain
    bar = QRectF(area.right() + 0.35 * line, area.top() + 0.1 * line, 0.45 * line, area.height() - 0.2 * line)
    ramp = QLinearGradient(bar.bottomLeft(), bar.topLeft())
    for level, colour in ground_palette().ramp:
        ramp.setColorAt(level, QColor(colour))
    painter.setBrush(ramp)
    painter.setPen(QPen(faded(theme().muted, 0.6), 0.8))
    painter.drawRoundedRect(bar, bar.width() / 2, bar.width() / 2)
    # Rounding noise about 0 is no energy to show.
    low, high = (number_text(each if abs(each) > 1e-4 * terrain.depth else 0) for each in terrain.span)
    words, title = QRectF(bar.right() + 0.1 * line, bar.top(), 0.8 * line, bar.height()), tr("energy")
    room = bar.height() - 2 * max(map(painter.fontMetrics().horizontalAdvance, (low, high))) - line
    fits = painter.fontMetrics().horizontalAdvance(title) < room
    for text, align in ((low, LEFT), (title * fits, CENTRE), (high, RIGHT)):
        write_upwards(painter, words, text, theme().muted, align)
    if scene.energy is not None and scene.ball is not None:
        rise = float(np.clip(level_of(terrain, scene.energy), 0, 1)) * (bar.height() - bar.width())
        symbols.paint_ball(
            painter, QPointF(bar.center().x(), bar.bottom() - bar.width() / 2 - rise), 0.27 * line
        )


def _paint_legend(painter: QPainter, scene: LandscapeScene, any_false: bool) -> None:
    line = painter.fontMetrics().height()
    corner = scene.area.bottomLeft() + QPointF(0.2, -1.2) * line
    to_sign, ink = QPointF(0.6, 0.5) * line, symbols.ink_on(ground_palette().colour_at(1), false=True)
    if any_false:
        plate = _paint_plate(painter, corner, tr("false memory"), 1.2 * line)
        symbols.paint_false_ring(painter, corner + to_sign, 0.34 * line, ink)
        corner = plate.topRight() + QPointF(0.15 * line, 0)
    if scene.land.marks:
        _paint_plate(painter, corner, tr("unstable glyph"), 1.2 * line)
        symbols.paint_slope_sign(painter, corner + to_sign, 0.28 * line)
    if scene.land.trace and scene.ball is None and not scene.hidden:
        text = (
            tr("The unknown pixels are filled in first")
            if scene.unfilled
            else tr("The cue lies below all of this map.")
        )
        _paint_plate(painter, scene.area.topLeft() + QPointF(0.2, 0.2) * line, text, 0.35 * line)


def _paint_plate(painter: QPainter, corner: QPointF, text: str, indent: float) -> QRectF:
    """Words on a plate that is unseen on the upland, and keeps them legible over a valley."""
    line = painter.fontMetrics().height()
    plate = QRectF(corner, QSizeF(indent + painter.fontMetrics().horizontalAdvance(text) + 0.35 * line, line))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(ground_palette().colour_at(1).name(), 0.88))
    painter.drawRoundedRect(plate, line / 2, line / 2)
    write(painter, plate.adjusted(indent, 0, 0, 0), text, theme().muted, LEFT)
    return plate


def _round_off(painter: QPainter, area: QRectF, radius: float) -> None:
    """A corner at a time, which is far quicker than one path around the whole map."""
    for corner, x, y in (
        (area.topLeft(), 1, 1),
        (area.topRight(), -1, 1),
        (area.bottomLeft(), 1, -1),
        (area.bottomRight(), -1, -1),
    ):
        path = QPainterPath(corner)
        path.lineTo(corner + QPointF(x * radius, 0))
        path.quadTo(corner, corner + QPointF(0, y * radius))
        painter.fillPath(path, QColor(theme().card))
