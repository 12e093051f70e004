"""The landscape's ground as a picture: tinted by height, lit from the upper left, and with contours."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

from hopfield_gui.analysis.landscape.terrain import Terrain
from hopfield_gui.core.glyphs import Floats
from hopfield_gui.gui.base.theme import THEMES, theme

# The first is placed so that neither end of the scale lies on one, and the top terrace has the top's tint.
_CONTOURS, _FIRST_CONTOUR = 10, 0.5
_TERRACING = 0.65
_TINTS, _LIGHTS = 512, 129


@dataclass(frozen=True)
class Palette:
    """Brightness runs one way along `ramp`, so that height never depends on telling hues apart."""

    ramp: tuple[tuple[float, str], ...]
    """From the lowest ground, at 0, to the highest, at 1."""
    sun: str
    shade: str
    relief: float
    """How strongly the slopes are lit."""
    lips: float
    shadows: float
    ball: str = "#ff3d5a"
    casing: str = "#ffffff"
    """Around the ball and its trail."""

    def colour_at(self, level: float) -> QColor:
        return QColor(*self._tints[round(float(np.clip(level, 0, 1)) * (_TINTS - 1))].astype(int).tolist())

    @cached_property
    def table(self) -> NDArray[np.uint32]:
        """(tints, lights): RGB for each height, from deep shade to full sun."""
        light = np.linspace(-1, 1, _LIGHTS)[:, None]
        # A shadow deepens the ground's own colour, since grey would muddy it.
        shaded = self._tints**2 / 255 * _rgb(self.shade) / 255
        towards = np.where(light > 0, _rgb(self.sun), shaded[:, None])
        mixed = self._tints[:, None] + np.abs(light) * (towards - self._tints[:, None])
        return (np.rint(mixed) @ [1 << 16, 1 << 8, 1] + (255 << 24)).astype(np.uint32)

    @cached_property
    def _tints(self) -> Floats:
        levels, colours = zip(*self.ramp, strict=True)
        channels = np.array([_rgb(colour) for colour in colours]).T
        return np.column_stack([np.interp(np.linspace(0, 1, _TINTS), levels, each) for each in channels])


_DAY = Palette(
    (
        (0.0, "#14246b"),
        (0.16, "#1a459c"),
        (0.34, "#1c74bd"),
        (0.52, "#27a5c6"),
        (0.68, "#63cbc0"),
        (0.82, "#b0e4bd"),
        (0.92, "#e8efc6"),
        (1.0, "#fbf5e2"),
    ),
    sun="#ffffff",
    shade="#3f6f96",
    relief=0.26,
    lips=0.4,
    shadows=0.55,
)
_NIGHT = Palette(
    (
        (0.0, "#12b3b0"),
        (0.18, "#0f93bb"),
        (0.38, "#1f69c0"),
        (0.58, "#3446a8"),
        (0.76, "#352f7c"),
        (0.9, "#272450"),
        (1.0, "#191c30"),
    ),
    sun="#a8f0ff",
    shade="#303a70",
    relief=0.2,
    lips=0.3,
    shadows=0.75,
    ball="#ff5470",
)
_STARK = Palette(
    ((0.0, "#0070d8"), (0.45, "#0a3cb4"), (0.85, "#06104a"), (1.0, "#000000")),
    sun="#ffffff",
    shade="#000000",
    relief=0.08,
    lips=0.75,
    shadows=0.5,
    ball="#ffe600",
    casing="#000000",
)


def ground_palette() -> Palette:
    return _STARK if theme() is THEMES["contrast"] else _NIGHT if theme() is THEMES["dark"] else _DAY


def level_of(terrain: Terrain, energy: float) -> float:
    """1 for the highest ground, and 0 for the lowest unless the map is flat."""
    return 1 + (energy - terrain.span[1]) / terrain.depth


def levels_at(terrain: Terrain, xs: Floats, ys: Floats) -> Floats:
    """(len(ys), len(xs)). Beyond the grid the upland goes on."""
    grid = terrain.grid
    levels = (1 + (grid.heights - terrain.span[1]) / terrain.depth).astype(np.float32)
    rows, down = _spline((ys - grid.corner[1]) / grid.cell, levels.shape[0])
    columns, across = _spline((xs - grid.corner[0]) / grid.cell, levels.shape[1])
    return down @ levels[rows, columns] @ across.T


def ground_image(levels: Floats, pixels_an_edge: float, line_width: float, palette: Palette) -> QImage:
    """Each contour is the lip of a terrace: bright where it faces the sun, and casting a shadow where not."""
    down, across = np.gradient(levels)
    steepness = np.sqrt(across * across + down * down) + 1e-7
    # In a hollow it is the far slope, to the lower right, that faces the sun.
    facing = (0.6 * across + 0.8 * down) / steepness
    slope = steepness * pixels_an_edge
    light = facing * slope / (slope + 1.5) * palette.relief
    steps = levels * _CONTOURS + _FIRST_CONTOUR
    nearest = np.rint(steps)
    pixels_a_step = 1 / (steepness * _CONTOURS)
    above = (steps - nearest) * pixels_a_step
    # Contours fade where they crowd.
    clarity = np.clip(pixels_a_step / line_width / 2 - 0.5, 0, 1) * np.clip(slope * 12, 0, 1)
    lip = np.clip(line_width / 2 + 0.5 - np.abs(above - line_width / 2), 0, 1)
    length = np.minimum(line_width * (4 - 2.2 * facing), pixels_a_step / 2)
    shadow = np.clip(1 + above / length, 0, 1) * np.clip(0.5 - above, 0, 1)
    light += clarity * (
        lip * palette.lips * (0.7 + 0.3 * facing) - shadow * palette.shadows * (0.65 - 0.35 * facing)
    )
    terrace = (nearest + np.clip(above, -0.5, 0.5) - _FIRST_CONTOUR) / _CONTOURS
    tints = np.clip(levels + _TERRACING * clarity * (terrace - levels), 0, 1) * (_TINTS - 1)
    lights = np.clip(light, -1, 1) * (_LIGHTS // 2) + _LIGHTS / 2
    colours = palette.table.take(tints.astype(np.int32) * _LIGHTS + lights.astype(np.int32))
    return image_of(colours, QImage.Format.Format_RGB32)


def image_of(colours: NDArray[np.uint32], kind: QImage.Format) -> QImage:
    """A copy, since a QImage would only point into the array."""
    rows = np.ascontiguousarray(colours)
    return QImage(rows.data, rows.shape[1], rows.shape[0], rows.strides[0], kind).copy()


def _rgb(colour: str) -> Floats:
    value = QColor(colour)
    return np.array([value.red(), value.green(), value.blue()], float)


def _spline(places: Floats, count: int) -> tuple[slice, Floats]:
    """The samples that are needed, and their weights for each place, by a cubic B-spline."""
    places = np.clip(places, 1, count - 2.001)
    first, part = places.astype(int) - 1, (places % 1)[:, None]
    weights = np.zeros((len(places), first.max() - first.min() + 4), np.float32)
    basis = np.array([[1, 4, 1, 0], [-3, 0, 3, 0], [3, -6, 3, 0], [-1, 3, -3, 1]]) / 6
    np.put_along_axis(weights, (first - first.min())[:, None] + np.arange(4), part ** np.arange(4) @ basis, 1)
    return slice(first.min(), first.max() + 4), weights
