"""Finding separate handwritten characters in a picture, and putting them in lines and words."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import ndimage

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.formats.images.geometry import TOUCHING, ink_box
from hopfield_gui.ocr.page.grid import GreyLevels
from hopfield_gui.ocr.page.ink import Ink
from hopfield_gui.ocr.result import Box

MAX_MARKS = 1500
_SMALLEST = 8
"""The height of a character, in pixels."""
_USUAL_QUANTILE = 0.6
_STROKE_SIZES, _CHARACTER_HEIGHT = (0.08, 5), 0.4
"""In usual heights: what a stroke's longer side lies between, and what a character exceeds."""
_MANY_STROKES, _FEW_TALL = 300, 0.3
_LINE_STEP = 0.6
"""The most that a character climbs or sinks from the last, in heights."""
_SPACE_IN_GAPS, _SPACE_IN_HEIGHTS = 2.1, 0.65
_THICKEST_PEN = 0.2
"""Half its width, in heights."""
_LEVELS, _AS_LOOSE, _PAGE_WIDE = (0.35, 0.5, 0.62), 0.03, 0.6
_DARK, _DARKEST = 0.65, 0.8
_INNER_HEIGHTS = 0.3, 0.5
"""Against the picture's. With its inner strokes outside these, it is a tight crop, and all strokes count."""
_TALLEST_JOINED, _GROWTH, _PART_HEIGHT = 1.6, 1.1, 0.55
_REACH_DOWN, _REACH_BESIDE = 0.2, 0.15
"""In usual heights: how far a part may lie from its character."""


@dataclass(frozen=True, eq=False)
class Mark:
    """Strokes that belong together, cropped to their ink."""

    left: int
    top: int
    pixels: Pixels

    @staticmethod
    def cropped(left: int, top: int, pixels: Pixels) -> "Mark":
        rows, columns = ink_box(pixels)
        return Mark(left + columns.start, top + rows.start, pixels[rows, columns])

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.pixels.shape[1], self.pixels.shape[0])

    @property
    def right(self) -> int:
        return self.left + self.pixels.shape[1]

    @property
    def bottom(self) -> int:
        return self.top + self.pixels.shape[0]

    def joined(self, other: "Mark") -> "Mark":
        left, top = min(self.left, other.left), min(self.top, other.top)
        pixels = np.zeros((max(self.bottom, other.bottom) - top, max(self.right, other.right) - left), bool)
        for mark in (self, other):
            pixels[mark.top - top : mark.bottom - top, mark.left - left : mark.right - left] |= mark.pixels
        return Mark(left, top, pixels)

    def halves(self, column: int) -> list["Mark"]:
        return [
            Mark.cropped(self.left, self.top, self.pixels[:, :column]),
            Mark.cropped(self.left + column, self.top, self.pixels[:, column:]),
        ]


def find_lines(ink: Ink) -> list[list[Mark]]:
    """Lines from top to bottom, each from left to right."""
    strokes = _strokes(ink)
    tall = [stroke for stroke in strokes if stroke.box.height >= _SMALLEST]
    if not tall:
        return []
    all_ink = sum(stroke.pixels.sum() for stroke in strokes)
    heights = np.array([stroke.box.height for stroke in tall])
    usual = float(np.quantile(heights, _USUAL_QUANTILE, weights=heights, method="inverted_cdf"))
    strokes = [s for s in strokes if _STROKE_SIZES[0] < max(s.pixels.shape) / usual < _STROKE_SIZES[1]]
    if (
        len(strokes) > _MANY_STROKES
        and np.mean([stroke.box.height > _CHARACTER_HEIGHT * usual for stroke in strokes]) < _FEW_TALL
    ):
        return []  # Specks of every size, as in a photo of something else.
    if len(strokes) > MAX_MARKS:
        raise InputError("The picture has more than {limit} handwritten marks.", limit=MAX_MARKS)
    marks = [mark for mark in _gathered(strokes, usual) if mark.box.height > _CHARACTER_HEIGHT * usual]
    # In a picture of something else, most of the ink is in blots and specks.
    if sum(mark.pixels.sum() for mark in marks if _is_penned(mark)) < 0.5 * all_ink:
        return []
    lines: list[list[Mark]] = []
    for mark in sorted(marks, key=lambda mark: mark.left):
        # Each line is followed from its last character, so that it may climb or sink.
        line = min(lines, key=lambda line: _step(line[-1], mark), default=None)
        if line and _step(line[-1], mark) < _LINE_STEP:
            line.append(mark)
        else:
            lines.append([mark])
    return sorted(lines, key=lambda line: np.mean([mark.top + mark.bottom for mark in line]))


def word_starts(line: list[Mark]) -> list[bool]:
    """A space is a gap far wider than the line's usual one."""
    gaps = [after.left - before.right for before, after in pairwise(line)]
    height = float(np.median([mark.box.height for mark in line]))
    least = (
        max(_SPACE_IN_GAPS * float(np.median(gaps)), _SPACE_IN_HEIGHTS * height)
        if len(gaps) > 1
        else 2 * height
    )
    return [True, *(gap > least for gap in gaps)]


def _is_penned(mark: Mark) -> bool:
    """Drawn with a pen: nowhere thick for its height."""
    return bool(
        ndimage.distance_transform_edt(np.pad(mark.pixels, 1)).max() < _THICKEST_PEN * mark.box.height + 1
    )


def _strokes(ink: Ink) -> list[Mark]:
    """Connected ink that is dark somewhere. A shadow or a blot along the picture's edge is none."""
    smooth = ink.smooth()
    levels = (0.5,) if ink.noisy else _LEVELS
    # Ruled lines are paler than the pen: the level rises until they no longer tie the writing together.
    tied = np.array([_tied_share(smooth, level) for level in levels])
    labels, _ = ndimage.label(smooth > levels[int((tied < tied.min() + _AS_LOOSE).argmax())], TOUCHING)
    boxes = ndimage.find_objects(labels)
    strokes = []
    for label in np.unique(labels[smooth > _DARK]).tolist():
        rows, columns = boxes[label - 1]
        strokes.append(Mark(columns.start, rows.start, labels[rows, columns] == label))
    height, width = smooth.shape
    inner = [s for s in strokes if s.left and s.top and s.right < width and s.bottom < height]
    tallest = max((stroke.box.height for stroke in inner), default=0)
    return (
        strokes
        if (tallest < _INNER_HEIGHTS[0] * height and len(inner) < 2) or tallest > _INNER_HEIGHTS[1] * height
        else inner
    )


def _tied_share(smooth: GreyLevels, level: float) -> float:
    """The share of the dark ink that, at this level, is part of something nearly as wide as the picture."""
    labels, _ = ndimage.label(smooth > level, TOUCHING)
    wide = [
        columns.stop - columns.start > _PAGE_WIDE * smooth.shape[1]
        for _, columns in ndimage.find_objects(labels)
    ]
    dark = labels[smooth > _DARKEST]
    return float(np.array([False, *wide])[dark].sum() / max(len(dark), 1))


def _gathered(strokes: list[Mark], usual: float) -> list[Mark]:
    """Join the parts of a character: the bar of a 5, the dots of Ё, the pieces of a faint stroke."""
    marks: list[Mark] = []
    for stroke in sorted(strokes, key=lambda stroke: -stroke.box.height):
        costs = [_separation(mark, stroke, usual) for mark in marks]
        if costs and min(costs) < 1:
            nearest = int(np.argmin(costs))
            marks[nearest] = marks[nearest].joined(stroke)
        else:
            marks.append(stroke)
    return marks


def _separation(mark: Mark, stroke: Mark, usual: float) -> float:
    """Under 1 if the stroke, which is the shorter, is part of the mark."""
    across = max(mark.left, stroke.left) - min(mark.right, stroke.right)
    down = max(mark.top, stroke.top) - min(mark.bottom, stroke.bottom)
    if max(mark.bottom, stroke.bottom) - min(mark.top, stroke.top) > max(
        _TALLEST_JOINED * usual, _GROWTH * mark.box.height
    ):
        return np.inf
    if -across > 0.5 * min(mark.box.width, stroke.box.width):
        return 0.5 * max(down, 0) / (_REACH_DOWN * usual)
    if stroke.box.height < _PART_HEIGHT * usual:
        return 0.5 + 0.5 * float(np.hypot(max(across, 0), max(down, 0))) / (_REACH_BESIDE * usual)
    return np.inf


def _step(before: Mark, after: Mark) -> float:
    rise = (before.top + before.bottom - after.top - after.bottom) / 2
    return abs(rise) / max(before.box.height, after.box.height)
