"""The best row of stored glyphs for a line, by dynamic programming. The line is never cut beforehand."""

from dataclasses import dataclass

import numpy as np

from hopfield_gui.core.glyphs import Indices
from hopfield_gui.ocr.text.grid import COARSE_COLUMNS, COARSE_ROWS, Levels, windows
from hopfield_gui.ocr.text.store import MIDDLE, WIDEST, Store, span_masks

_NEVER = np.float32(-1e9)


@dataclass(frozen=True, eq=False)
class Path:
    """Glyphs of a store side by side, with the coarse column at which each starts, and its score."""

    store: Store
    glyphs: Indices
    starts: Indices
    scores: Levels

    @property
    def widths(self) -> Indices:
        return self.store.widths[self.glyphs]

    @property
    def labels(self) -> list[str]:
        return [self.store.label(glyph) for glyph in self.glyphs]

    def only(self, chosen: np.ndarray) -> "Path":
        return Path(self.store, self.glyphs[chosen], self.starts[chosen], self.scores[chosen])

    def restored(self, length: int) -> Levels:
        line = np.zeros((length + WIDEST, COARSE_ROWS), np.float32)
        for glyph, start, width in zip(self.glyphs, self.starts, self.widths, strict=True):
            first = MIDDLE - width // 2
            line[start : start + width] = self.store.weights[glyph, first : first + width]
        return line[:length]

    def cues(self, line: Levels) -> Levels:
        """Each character of the coarse `line` without its neighbours, centred as the stored glyphs are."""
        pieces = windows(line, self.starts + self.widths // 2 - MIDDLE, COARSE_COLUMNS)
        return pieces * span_masks(self.widths + 2)[:, :, None]


def best_by_width(store: Store, scores: Levels, group_of: Indices) -> Levels:
    """(columns + 1, WIDEST, groups): the best score of a glyph that ends at each column, widest first."""
    length = scores.shape[1]
    table = np.full((length + 1, WIDEST, group_of.max() + 1), _NEVER)
    firsts = np.flatnonzero(np.diff(store.widths * table.shape[2] + group_of, prepend=-1)).tolist()
    for first, stop in zip(firsts, [*firsts[1:], len(scores)], strict=True):
        width = store.widths[first]
        if width <= length:
            best = scores[first:stop, : length + 1 - width].max(axis=0)
            table[width:, WIDEST - width, group_of[first]] = best
    # Paper is a glyph one column wide that always scores 0.
    table[:, -1] = 0
    return table


def running_totals(table: Levels) -> Levels:
    """(WIDEST + columns + 1, groups): total[x] = max over w of total[x - w] + table[x, w]."""
    totals = np.zeros((WIDEST + len(table), table.shape[2]), np.float32)
    for end in range(1, len(table)):
        totals[WIDEST + end] = (totals[end : WIDEST + end] + table[end]).max(axis=0)
    return totals


def totals_by_cut(store: Store, line: Levels, costs: Levels) -> Levels:
    """How well each cut of the store, alone, can explain the line."""
    return running_totals(best_by_width(store, store.scores(line, costs), store.cut_of))[-1]


def best_paths(store: Store, scores: Levels, choices: list[np.ndarray]) -> list[Path]:
    """The best path for each of `choices`, which are masks of the glyphs that may be used."""
    barred = [np.where(allowed, np.float32(0), _NEVER) for allowed in choices]
    together = np.zeros(len(scores), np.intp)
    table = np.concatenate([best_by_width(store, scores + bar[:, None], together) for bar in barred], axis=2)
    totals = running_totals(table)
    firsts = np.searchsorted(store.widths, np.arange(WIDEST + 2))
    paths = []
    for group, bar in enumerate(barred):
        found, end = [], scores.shape[1]
        while end > 0:
            if totals[WIDEST + end, group] == totals[WIDEST + end - 1, group]:
                end -= 1
                continue
            width = WIDEST - int((totals[end : WIDEST + end, group] + table[end, :, group]).argmax())
            end -= width
            same = slice(firsts[width], firsts[width + 1])
            found.append((same.start + int((scores[same, end] + bar[same]).argmax()), end))
        glyphs, starts = np.array(found[::-1], np.intp).reshape(-1, 2).T
        paths.append(Path(store, glyphs, starts, scores[glyphs, starts]))
    return paths


def best_path(store: Store, line: Levels, costs: Levels) -> Path:
    return best_paths(store, store.scores(line, costs), [np.ones(len(costs), bool)])[0]
