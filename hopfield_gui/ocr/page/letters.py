"""Telling the blobs that are text from pictures, icons, frames, rules and the edges of the sheet."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.ocr.page.blobs import Blobs, area_of, chain_boxes, chained, groups, grown
from hopfield_gui.ocr.page.grid import GreyLevels

LINE_GAP = 2.5
"""The widest space within a line, in letter heights."""
_TIGHT_GAP = 0.4
"""In letter heights. Letters stand this close along a line, and lines seldom do."""
_SIDEWAYS_LEAD = 1.5
_SURE_LINE = 6
"""Letters in words. A picture's blobs seldom line up so many."""
_LONG_WORD = 4
_LARGEST_PAIR = 5
"""In usual letters. Two larger blobs side by side are parts of a picture."""
_FEWEST_DOTS, _ALL_DOTS = 7, 0.93
_CLUTTER_REACH = 0.7, 2.5
"""In usual letters: how near to a picture a line of text may come, and how near a word or two may."""
_SHADE, _SHADED_SHARE = 0.2, 0.25
"""A level of ink that paper does not reach, and the share of a neighbourhood that has it in a picture."""
_STRAY_SIZE = 1.3
"""Under this share of a line's height, a blob beside it that is in no word is a mark too."""
_LETTER_SIZES = 0.55, 2.2
"""Of a lone character, against the page's usual letter."""
_MARK_SIZE = 0.62
"""Under this share of a line's height, a blob beside it is a dot, an accent or a stop."""
_MARK_REACH = LINE_GAP, 0.75
"""Across and down, in the heights of the line's letters."""
_RULE_LENGTH = 8
"""In usual letters."""
_DASH_HEIGHT, _DASH_GAP = 0.35, 0.6
"""In usual letters."""
_FRAME_FILL = 0.15
"""A frame or a table's grid fills less of its box than this, and a picture more."""
_CELL = 4
"""Pixels to a cell of the maps of what lies near what."""


@dataclass(frozen=True, eq=False)
class Text:
    blobs: Blobs
    letters: Indices
    marks: Pixels
    """For each blob, whether it is a small thing near a line."""
    height: float
    """Of the usual letter."""

    @property
    def foreign(self) -> Pixels:
        """For each blob, whether it is no part of the text."""
        foreign = ~self.marks
        foreign[self.letters] = False
        return foreign


def is_sideways(blobs: Blobs) -> bool:
    across, down = (sum(map(len, each.words(_TIGHT_GAP))) for each in (blobs, blobs.transposed()))
    return down > _SIDEWAYS_LEAD * across + 2


def is_dotted(blobs: Blobs) -> bool:
    """Whether the ink is all dots or bars, as in dot-matrix or seven-segment type."""
    return len(blobs.boxes) >= _FEWEST_DOTS and bool(blobs.plain.mean() > _ALL_DOTS)


def find_text(blobs: Blobs, levels: GreyLevels) -> Text | None:
    """None if no blobs stand together as a word's do."""
    if not (words := blobs.words()):
        return None
    heights, word_length = blobs.heights, np.zeros(len(blobs.boxes), int)
    word_length[np.concatenate(words)] = np.repeat(lengths := list(map(len, words)), lengths)
    usual = float(np.median(heights[word_length >= min(_LONG_WORD, word_length.max())]))
    low, high = (usual * size for size in _LETTER_SIZES)
    rules = (blobs.widths > _RULE_LENGTH * np.maximum(usual, heights)) & (blobs.plain | (heights < low))
    rules |= _dashes(blobs, usual)
    loose = blobs.letters[~rules[blobs.letters]]
    chains = chained(blobs.boxes[loose], LINE_GAP)
    in_text = np.zeros_like(rules)
    in_text[loose] = np.bincount(chains, word_length[loose] > 2)[chains] >= _SURE_LINE
    large = (np.minimum(heights, blobs.widths) > high) & (blobs.fills > _FRAME_FILL)
    clutter = _clutter(
        blobs, large & (word_length < _LONG_WORD) & ~(in_text & (heights < 2 * high)), levels, usual
    )
    touching, near = (_within(blobs, clutter, reach * usual) for reach in _CLUTTER_REACH)

    lines, strays = [], []
    for line in groups(loose, chains):
        size, longest = float(np.median(heights[line])), word_length[line].max()
        if in_text[line[0]]:
            if touching[line].mean() < 0.5:
                lines.append(line[(word_length[line] >= _LONG_WORD) | ~touching[line]])
        elif near[line].mean() > 0.5 or (len(line) >= _LONG_WORD and blobs.plain[line].all()):
            continue
        elif longest > 2 or (longest and size < _LARGEST_PAIR * usual):
            lines.append(line)
        elif low < size < high:
            strays.append(line)
    size_nearby = _line_sizes(blobs, lines)
    marks = (heights < _MARK_SIZE * size_nearby) & ~rules & ~touching
    for line in strays:
        marks[line] |= heights[line] < _STRAY_SIZE * size_nearby[line]
    kept = [line for line in lines + strays if word_length[line].max() >= _LONG_WORD or not marks[line].all()]
    if not kept:
        return None
    letters = np.concatenate(kept)
    marks[letters] = False
    return Text(blobs, letters, marks, usual)


def _dashes(blobs: Blobs, usual: float) -> Pixels:
    """The parts of dotted and dashed rules."""
    flat = np.flatnonzero(blobs.heights < _DASH_HEIGHT * usual)
    boxes = blobs.boxes[flat]
    boxes[:, 3] = boxes[:, 1] + np.ceil(_DASH_HEIGHT * usual)
    chains = chained(boxes, _DASH_GAP / _DASH_HEIGHT)
    dashes = np.zeros(len(blobs.boxes), bool)
    dashes[flat] = np.bincount(chains)[chains] >= _FEWEST_DOTS
    return dashes


def _clutter(blobs: Blobs, pictures: Pixels, levels: GreyLevels, usual: float) -> Pixels:
    """The cells that show a picture: one of those blobs, or shading in place of paper."""
    cells = np.s_[::_CELL, ::_CELL]
    shaded = (levels[cells] > _SHADE) & ~grown(blobs.labels[cells] > 0, 1)
    share = ndimage.uniform_filter(shaded.astype(np.float32), 2 * round(usual / _CELL) + 1)
    return blobs.pixels_of(pictures, cells) | (share > _SHADED_SHARE)


def _within(blobs: Blobs, cells: Pixels, reach: float) -> Pixels:
    """For each blob, whether its centre is within `reach` of one of the cells."""
    return grown(cells, round(reach / _CELL))[_centre_cells(blobs)]


def _line_sizes(blobs: Blobs, lines: list[Indices]) -> Floats:
    """For each blob, the height of the largest letters in whose reach it lies."""
    sizes = np.zeros(blobs.labels[::_CELL, ::_CELL].shape, np.float32)
    for line in lines:
        height = float(np.median(blobs.heights[line]))
        # A slanting line is followed in short pieces.
        pieces = (blobs.boxes[line, 0] / (4 * height)).astype(int)
        for box in chain_boxes(blobs.boxes[line], pieces):
            cells = sizes[area_of(box // _CELL, *(1 + reach * height / _CELL for reach in _MARK_REACH))]
            np.maximum(cells, height, out=cells)
    return sizes[_centre_cells(blobs)]


def _centre_cells(blobs: Blobs) -> tuple[Indices, Indices]:
    columns, rows = ((blobs.boxes[:, :2] + blobs.boxes[:, 2:] - 1) // (2 * _CELL)).T
    return rows, columns
