"""The best row of stored glyphs for a line, by dynamic programming. The line is never cut beforehand."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import ndimage

from hopfield_gui.core.glyphs import Indices, Pixels
from hopfield_gui.core.runs import ranges
from hopfield_gui.ocr.page.grid import COARSE_ROWS, COLUMNS, ROWS, GreyLevels
from hopfield_gui.ocr.page.strips import Strip
from hopfield_gui.ocr.text.alphabet import Script
from hopfield_gui.ocr.text.costs import glyph_costs
from hopfield_gui.ocr.text.templates import UNMATCHED, WIDEST, Templates

_PLACES = 6
_STEM, _STEM_REACH = 4.5, 13
"""A place with this much more ink than the palest of so many coarse columns around it is inside a stem."""
_STROKE, _RUN_TOGETHER = 0.45, 22
"""If strokes of this level go unbroken for so many columns on average, the letters have run together."""
_BLANK, _BLANK_REACH = 0.15, 4
"""A glyph has ink of this level within so many coarse columns of each end."""
_BOTH = Script.BOTH.value


@dataclass(frozen=True, eq=False)
class SearchPath:
    """Glyphs of a store side by side, with the fine column at which each starts, and its score."""

    store: Templates
    glyphs: Indices
    starts: Indices
    scores: GreyLevels

    @cached_property
    def widths(self) -> Indices:
        """In coarse columns."""
        return self.store.widths[self.glyphs]

    @cached_property
    def centres(self) -> Indices:
        return self.starts + self.widths

    @cached_property
    def labels(self) -> list[str]:
        return [self.store.labels[label] for label in self.store.label_of[self.glyphs].tolist()]

    def only(self, chosen: np.ndarray) -> "SearchPath":
        return SearchPath(self.store, self.glyphs[chosen], self.starts[chosen], self.scores[chosen])

    def restored(self, length: int) -> GreyLevels:
        """The line as these glyphs would print it, in `length` coarse columns."""
        halves = np.append(self.store.columns_of(self.glyphs) / 2, np.zeros((1, COARSE_ROWS), np.float32), 0)
        sources = np.full((2, length + WIDEST + 1), -1)
        for source, starts in zip(sources, (self.starts // 2, (self.starts + 1) // 2), strict=True):
            source[ranges(starts, self.widths)] = np.arange(len(halves) - 1)
        return halves.take(sources[0, :length], axis=0) + halves.take(sources[1, :length], axis=0)

    def restored_finely(self, length: int) -> GreyLevels:
        """The same as `restored`, on the fine grid."""
        line = np.zeros((length + 2 * COLUMNS, ROWS), np.float32)
        for glyph, centre in zip(self.glyphs, self.centres.tolist(), strict=True):
            line[centre : centre + COLUMNS] += self.store.picture(glyph)
        return line[COLUMNS // 2 :][:length]


def placed(soft: GreyLevels, path: SearchPath) -> GreyLevels:
    """(characters, places, COARSE_COLUMNS, COARSE_ROWS): the characters of a line, without their neighbours.

    Each is centred, and moved by a fine column or two either way.
    """
    offsets = np.arange(_PLACES)[:, None] + np.arange(0, COLUMNS, 2) - (COLUMNS + _PLACES) // 2
    columns = path.centres[:, None, None] + offsets
    # A column of `soft` is centred on the right edge of the fine column with its number.
    inside = (np.abs(offsets + 1) <= path.widths[:, None, None]) & (columns >= 0) & (columns < len(soft))
    return np.append(soft, np.zeros_like(soft[:1]), axis=0).take(np.where(inside, columns, -1), axis=0)


def _possible_ends(line: GreyLevels, anywhere: bool) -> Pixels:
    """(2, columns): where in a coarse line a glyph may have its first column, and its last.

    In clean print none begins or ends inside a stem, or far from any ink. That spares most windows.
    Where letters have run together, two may share what looks like one stem. Under noise, and in
    the user's own glyphs, which may have any shape, they may be `anywhere`.
    """
    if anywhere:
        return np.ones((2, len(line)), bool)
    rows, ink = line.T.copy(), np.zeros(len(line) + 2, np.float32)
    ink[1:-1], peaks = rows.sum(axis=0), rows.max(axis=0)
    edges = (ink[:-1] + ink[1:]) / 2
    crossed = peaks > _STROKE
    pale = edges <= ndimage.minimum_filter1d(edges, _STEM_REACH) + _STEM
    pale |= np.count_nonzero(crossed) > _RUN_TOGETHER * np.count_nonzero(crossed[1:] > crossed[:-1])
    near = np.convolve(peaks > _BLANK, np.ones(_BLANK_REACH, bool))
    return np.array([pale[:-1] & near[_BLANK_REACH - 1 :], pale[1:] & near[: len(line)]])


def _joined(lines: Sequence[GreyLevels], anywhere: bool) -> tuple[GreyLevels, Pixels, Indices]:
    """The lines as one, too far apart for a window to span two; its possible ends; and where each begins."""
    firsts = np.cumsum([0, *(len(line) + WIDEST for line in lines)])
    whole, ends = np.zeros((firsts[-1], COARSE_ROWS), np.float32), np.zeros((2, firsts[-1]), bool)
    for first, line in zip(firsts[:-1].tolist(), lines, strict=True):
        whole[first : first + len(line)] = line
        ends[:, first : first + len(line)] = _possible_ends(line, anywhere)
    return whole, ends, firsts


def totals_by_cut(
    store: Templates, lines: list[GreyLevels], stretches: Sequence[float], costs: GreyLevels, noisy: bool
) -> GreyLevels:
    """(lines, cuts): how well each cut of the store, alone, can explain each coarse line, squeezed so.

    total[x] = max(total[x - 1], total[x - w] + the best score of a glyph of width w that ends at x).
    """
    whole, ends, firsts = _joined(lines, noisy or store.own_glyphs)
    windows = store.windows(*ends)
    bests = np.full((len(store.cuts), len(windows.starts)), UNMATCHED)
    for block in store.scores(whole, windows, costs):
        for cut, rows in store.groups[block.glyphs.start]:
            np.maximum.reduce(block.scores[rows], 0, out=bests[cut, block.windows])
    lanes = np.searchsorted(firsts, windows.starts, "right") - 1
    # A stretched line has no more glyphs for being longer.
    bests += costs.mean() * (1 - 1 / np.array(stretches, np.float32))[lanes]
    table = np.zeros((max(map(len, lines)) + 1, WIDEST, len(lines), len(store.cuts)), np.float32)
    table[windows.starts + windows.widths - firsts[lanes], WIDEST - windows.widths, lanes] = bests.T
    totals = np.zeros((WIDEST + len(table), *table.shape[2:]), np.float32)
    for end, options in enumerate(table):
        options += totals[end : WIDEST + end]
        np.maximum.reduce(options, 0, out=totals[WIDEST + end])
    return totals[-1]


class Matches:
    """How well the glyphs of each script match each window of some lines, which are laid end to end.

    A place is a fine column, and `origins` are those at which the lines begin.
    With one phase only the even ones are tried, which is quicker.
    """

    def __init__(self, store: Templates, strips: Sequence[Strip], costs: GreyLevels, phases: int) -> None:
        self.store, anywhere = store, strips[0].ink.noisy or store.own_glyphs
        lines = [strip.soft[phase::2] for phase in range(phases) for strip in strips]
        whole, ends, firsts = _joined(lines, anywhere)
        self.origins, self._length = 2 * firsts[: len(strips) + 1], 2 * int(firsts[len(strips)])
        windows = store.windows(*ends)
        # The second phase follows the first in `whole`, and stands for the odd places.
        phase, column = np.divmod(windows.starts, self._length // 2)
        self.starts = 2 * column + phase
        self.ends = self.starts + 2 * windows.widths
        self._by_end = np.argsort(self.ends.astype(np.min_scalar_type(self._length + 1)), kind="stable")
        self._blocks = list(store.scores(whole, windows, costs))
        self._firsts = [block.windows.start for block in self._blocks]
        self._bests = np.full((Script.BOTH + 1, len(self.starts)), UNMATCHED)
        for glyphs, tried, scores in self._blocks:
            for script, rows in store.groups[glyphs.start] if store.by_script else [(_BOTH, slice(None))]:
                np.maximum.reduce(scores[rows], 0, out=self._bests[script, tried])

    def best_scores(self, script: int) -> GreyLevels:
        """For each window, that of its best glyph in the script."""
        return self._bests[np.arange(len(self._bests)) & script > 0].max(axis=0, initial=UNMATCHED)

    def best_glyph(self, window: int, score: float) -> int:
        """The one that has this score, which is among the window's `best_scores`."""
        glyphs, tried, scores = self._blocks[bisect_right(self._firsts, window) - 1]
        return glyphs.start + int((scores[:, window - tried.start] == score).argmax())

    def best_path(self, script: int) -> SearchPath:
        """The windows that do not overlap and have the highest sum of scores."""
        scores = self.best_scores(script)
        # A window is of no use if one that is a column shorter, at either end, scores as well.
        table, step = np.zeros((WIDEST + 1) * (self._length + 2), np.float32), self._length + 2
        cells = (self.ends - self.starts) // 2 * step + self.starts
        table[cells] = scores
        shorter = np.maximum(table[cells - step], table[cells - step + 2])
        windows = self._by_end[(scores > np.maximum(shorter, 0))[self._by_end]]
        # totals[n] is the best sum over the first n windows, of which `free` end before each one starts.
        free = np.bincount(self.ends[windows], minlength=self._length).cumsum()[self.starts[windows]].tolist()
        totals, best = [0.0], 0.0
        for before, score in zip(free, scores[windows].tolist(), strict=True):
            score += totals[before]
            if score > best:
                best = score
            totals.append(best)
        chosen = []
        while best:
            chosen.append(bisect_left(totals, best) - 1)
            best = totals[free[chosen[-1]]]
        windows = windows[chosen[::-1]]
        glyphs = np.array(list(map(self.best_glyph, windows.tolist(), scores[windows])), np.intp)
        return SearchPath(self.store, glyphs, self.starts[windows], scores[windows])


def quick_paths(store: Templates, strips: Sequence[Strip]) -> list[SearchPath]:
    """A rough reading of each line, in any script. Short ones are read far more quickly together."""
    noise = sum(strip.noise for strip in strips) / len(strips)
    matches = Matches(store, strips, glyph_costs(store, noise), phases=1)
    path = matches.best_path(Script.BOTH)
    parts = [slice(*ends) for ends in pairwise(np.searchsorted(path.starts, matches.origins).tolist())]
    return [
        SearchPath(store, path.glyphs[part], path.starts[part] - origin, path.scores[part])
        for part, origin in zip(parts, matches.origins, strict=False)
    ]
