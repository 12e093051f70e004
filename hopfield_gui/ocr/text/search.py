"""The best row of stored glyphs for a line, by dynamic programming. The line is never cut beforehand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hopfield_gui.core.glyphs import Indices
from hopfield_gui.ocr.page.grid import COARSE_ROWS, COLUMNS, ROWS, GreyLevels, windows
from hopfield_gui.ocr.text.templates import MIDDLE, WIDEST, Templates

_NEVER = np.float32(-1e9)
_PLACES = 6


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
        line = np.zeros((length + WIDEST + 1, COARSE_ROWS), np.float32)
        for glyph, start, width in zip(self.glyphs, self.starts.tolist(), self.widths.tolist(), strict=True):
            first = MIDDLE - width // 2
            for column in (start // 2, (start + 1) // 2):
                line[column : column + width] += self.store.weights[glyph][first : first + width] / 2
        return line[:length]

    def pieces(self, soft: GreyLevels) -> GreyLevels:
        """(characters, fine columns, COARSE_ROWS): each character, centred, without its neighbours."""
        offsets = np.arange(COLUMNS + _PLACES) - (COLUMNS + _PLACES) // 2
        pieces = windows(soft, self.centres + offsets[0], len(offsets))
        # A column of `soft` is centred on the right edge of the fine column with its number.
        pieces[np.abs(offsets + 1) > self.widths[:, None]] = 0
        return pieces

    def restored_finely(self, length: int) -> GreyLevels:
        """The same as `restored`, on the fine grid."""
        line = np.zeros((length + 2 * COLUMNS, ROWS), np.float32)
        for glyph, centre in zip(self.glyphs, self.centres.tolist(), strict=True):
            line[centre : centre + COLUMNS] += self.store.picture(glyph)
        return line[COLUMNS // 2 :][:length]


def placed(pieces: GreyLevels) -> GreyLevels:
    """(characters, places, COARSE_COLUMNS, COARSE_ROWS): each moved by a fine column or two either way."""
    return np.stack([pieces[:, i : i + COLUMNS : 2] for i in range(_PLACES)], axis=1)


def _best_by_width(store: Templates, scores: GreyLevels, group_of: Indices) -> GreyLevels:
    """(columns + 1, WIDEST, phases, groups): the best score of a glyph that ends there, widest first."""
    _, length, phases = scores.shape
    table = np.full((WIDEST, group_of.max() + 1, length + 1, phases), _NEVER)
    firsts = np.flatnonzero(np.diff(store.widths * table.shape[1] + group_of, prepend=-1)).tolist()
    widths, groups = store.widths.tolist(), group_of.tolist()
    for first, stop in zip(firsts, [*firsts[1:], len(scores)], strict=True):
        width = widths[first]
        if width <= length:
            best = table[WIDEST - width, groups[first], width:]
            np.maximum.reduce(scores[first:stop, : length + 1 - width], 0, out=best)
    return np.ascontiguousarray(table.transpose(2, 0, 3, 1))


def _running_totals(table: GreyLevels) -> GreyLevels:
    """(WIDEST + columns + 1, phases, groups): total[x] = max(total[x - w] + table[x, w], total before x)."""
    totals = np.zeros((WIDEST + len(table), *table.shape[2:]), np.float32)
    sums, add, maximum = np.empty(table.shape[1:], np.float32), np.add, np.maximum
    phased = table.shape[2] > 1
    if not phased:
        table[:, -1] = 0  # No glyph is one column wide, so that width can stand for a blank column.
    for end in range(1, len(table)):
        best = maximum.reduce(add(totals[end : WIDEST + end], table[end], sums), 0, out=totals[WIDEST + end])
        if phased:
            maximum.accumulate(maximum(best, totals[WIDEST + end - 1, -1], out=best), 0, None, best)
    return totals


def totals_by_cut(
    store: Templates, lines: list[GreyLevels], stretches: Sequence[float], costs: GreyLevels
) -> GreyLevels:
    """(lines, cuts): how well each cut of the store, alone, can explain each coarse line, squeezed so."""
    # Side by side as if they were phases, the lines share each step of the loops.
    together = np.zeros((max(map(len, lines)), len(lines), COARSE_ROWS), np.float32)
    for number, line in enumerate(lines):
        together[: len(line), number] = line
    table = _best_by_width(store, store.scores(together, costs), store.cut_of)
    # A stretched line has no more glyphs for being longer.
    table += (costs.mean() * (1 - 1 / np.array(stretches, np.float32)))[:, None]
    return _running_totals(table.reshape(len(table), WIDEST, 1, -1))[-1].reshape(len(lines), -1)


def best_paths(
    store: Templates, scores: GreyLevels, kinds: Indices, choices: list[list[int]]
) -> list[SearchPath]:
    """The best path for each of `choices`, which lists the `kinds` of glyph that it may use."""
    by_kind = _best_by_width(store, scores, kinds)
    table = np.stack(
        [by_kind[..., [k for k in choice if k <= kinds.max()]].max(-1, initial=_NEVER) for choice in choices],
        -1,
    )
    totals = _running_totals(table)
    firsts = np.searchsorted(store.widths, np.arange(WIDEST + 2))
    phases = scores.shape[2]
    paths = []
    for group, choice in enumerate(choices):
        barred = np.where(np.isin(kinds, choice), 0, _NEVER)
        climb = totals[WIDEST:, :, group].ravel().tolist()
        found, place = [], len(climb) - 1
        while place > 0:
            if climb[place] == climb[place - 1]:
                place -= 1
                continue
            end, phase = divmod(place, phases)
            width = WIDEST - int(
                (totals[end : WIDEST + end, phase, group] + table[end, :, phase, group]).argmax()
            )
            place -= width * phases
            same = slice(firsts[width], firsts[width + 1])
            found.append(
                (same.start + int((scores[same, end - width, phase] + barred[same]).argmax()), place)
            )
        glyphs, places = np.array(found[::-1], np.intp).reshape(-1, 2).T
        paths.append(
            SearchPath(store, glyphs, places * 2 // phases, scores[glyphs, places // phases, places % phases])
        )
    return paths


def best_path(store: Templates, line: GreyLevels, costs: GreyLevels) -> SearchPath:
    """A quick reading of the coarse line, in any script."""
    return best_paths(store, store.scores(line[:, None], costs), np.zeros(len(costs), np.intp), [[0]])[0]
