"""The stored glyphs as the first layer of a Hamming network that looks at every place in a line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided

from hopfield_gui.core.glyphs import Indices, Pixels
from hopfield_gui.core.runs import firsts_of, ranges
from hopfield_gui.ocr.page.grid import (
    BLUR,
    COARSE_COLUMNS,
    COARSE_ROWS,
    COLUMNS,
    HALVE_ROWS,
    GreyLevels,
    sampling,
)
from hopfield_gui.ocr.text.alphabet import Script, kind_of, script_of
from hopfield_gui.ocr.text.forms import Packed, forms_of
from hopfield_gui.ocr.text.typefaces import Face, stretched

MIDDLE = COARSE_COLUMNS // 2
WIDEST = COARSE_COLUMNS - 2
WHOLE_CUTS = 2
"""The best cuts of a style, which keep all their glyphs."""
ROUGH, CLOSE = 10, 16
"""Components of a column: enough to tell sizes and faces apart, and enough to tell glyphs apart."""
_MOST_ROOM, _BASIS_SAMPLE = 5, 4000
"""The fine columns that a glyph may claim beside its span, and the columns that give the components."""
_NARROW = 14
"""Coarse columns. Most glyphs are no wider, so most of their picture is paper and need not be sampled."""
_RIVAL_WIDTHS = 0.3, 2
"""A glyph is compared with a character if their widths differ by at most this share and so many columns."""
UNMATCHED = np.float32(-1e4)
"""The score of a glyph that was not compared."""


@dataclass(frozen=True, eq=False)
class TemplateCut:
    """A face at one width, on the coarse grid."""

    face: Face
    stretch: float = 1.0
    tight: bool = False
    """Without the room that letters usually keep around them, for those that touch."""
    emphasis: bool = False
    """Bold or italic, on a page that mostly is not."""

    def only(self, glyphs: Indices) -> "TemplateCut":
        part = replace(self, face=self.face.only(glyphs))
        vars(part)["columns"] = self.columns[ranges(firsts_of(self.widths)[glyphs], part.widths)]
        return part

    @cached_property
    def widths(self) -> Indices:
        spans, lefts, rights = self.face.metrics.T
        room = -0.5 if self.tight else (lefts + rights - 0.5).clip(0, _MOST_ROOM)
        return np.rint((spans + room) * self.stretch / 2).astype(np.intp).clip(2, WIDEST)

    @cached_property
    def columns(self) -> GreyLevels:
        """(Σ widths, COARSE_ROWS): the glyphs, one after another."""
        columns = np.empty((self.widths.sum(), COARSE_ROWS), np.float32)
        halved, firsts = self.face.pictures.columns.astype(np.float32) @ HALVE_ROWS, firsts_of(self.widths)
        frames = np.where(self.widths > _NARROW, WIDEST, _NARROW) - self.widths % 2
        for frame in set(frames.tolist()):
            glyphs = np.flatnonzero(frames == frame)
            used, weights = _column_sampling(frame, self.stretch)
            places, widths = self.face.pictures.places[glyphs, used], self.widths[glyphs]
            framed = (weights @ halved.take(places, axis=0)).reshape(-1, COARSE_ROWS)
            inside = ranges(np.arange(len(glyphs)) * frame + (frame - widths) // 2, widths)
            columns[ranges(firsts[glyphs], widths)] = framed.take(inside, axis=0)
        return columns


@cache
def _column_sampling(width: int, stretch: float) -> tuple[slice, GreyLevels]:
    """The fine columns that show in so many coarse ones about the middle, and their weights for uint8."""
    weights = sampling((2 * np.arange(width) + 1 - width) / stretch + COLUMNS / 2, COLUMNS, BLUR / stretch)
    first = int(weights.any(axis=0).argmax())
    return slice(first, COLUMNS - first), weights[:, first : COLUMNS - first] / 255


def _main_components(columns: GreyLevels, widths: Indices, count: int) -> GreyLevels:
    """(COARSE_ROWS, count): the orthonormal profiles that the glyphs' columns are mostly made of."""
    # A dot counts as much as a letter, or marks and accents would be the first to go.
    sizes = np.repeat(np.sqrt(_energies(columns, widths) + 1), widths)
    some = np.s_[:: len(columns) // _BASIS_SAMPLE + 1]
    sample = columns[some] / sizes[some, None]
    return np.ascontiguousarray(np.linalg.eigh(sample.T @ sample)[1][:, -count:])


def _energies(columns: GreyLevels, widths: Indices) -> GreyLevels:
    return np.add.reduceat(np.einsum("cr,cr->c", columns, columns), firsts_of(widths))


class Windows(NamedTuple):
    """Pieces of a coarse line, in order of width."""

    starts: Indices
    widths: Indices


class Block(NamedTuple):
    """The (glyphs, windows) scores of a store's glyphs of one width, on the windows of that width."""

    glyphs: slice
    windows: slice
    scores: GreyLevels


class Templates:
    """The glyphs of several cuts, in order of width, and then of cut or else `by_script`."""

    def __init__(
        self,
        cuts: Sequence[TemplateCut],
        by_script: bool = False,
        detail: int = COARSE_ROWS,
        likely: Set[str] | None = None,
    ) -> None:
        """A column is compared by its `detail` main components, which is quicker than by all its rows.

        Labels that are not `likely` are stored only in the best typefaces.
        """
        self.cuts, self.by_script = tuple(cuts), by_script
        widths = np.concatenate([cut.widths for cut in cuts])
        self.own_glyphs = cuts[0].face.origin == "glyphs"
        labels = [label for cut in cuts for label in cut.face.labels]
        names = {name: number for number, name in enumerate(sorted(set(labels)))}
        label_of = np.array([names[label] for label in labels])
        scripts = np.array([Script.BOTH if self.own_glyphs else script_of(name) for name in names], int)[
            label_of
        ]
        order = np.lexsort([scripts, widths]) if by_script else np.argsort(widths, kind="stable")
        cut_of = np.repeat(np.arange(len(cuts)), [len(cut.widths) for cut in cuts])
        if likely is not None:
            whole = np.array([n < WHOLE_CUTS or cut.face.origin != "font" for n, cut in enumerate(cuts)])
            order = order[(whole[cut_of] | np.array([name in likely for name in names])[label_of])[order]]
        self.scripts = scripts[order]
        self.widths = widths[order]
        self.cut_of = cut_of[order]
        self.index_in_cut = np.concatenate([np.arange(len(cut.widths)) for cut in cuts])[order]
        kept, self.label_of = np.unique(label_of[order], return_inverse=True)
        self.labels: list[str] = np.array(list(names))[kept].tolist()
        self.spans = np.concatenate([cut.face.metrics[:, 0] * cut.stretch for cut in cuts])[order]
        self.origins = np.array([cut.face.origin for cut in cuts])[self.cut_of]
        self.tight = np.array([cut.tight for cut in cuts])[self.cut_of]
        self.emphasis = np.array([cut.emphasis for cut in cuts])[self.cut_of]
        self._firsts, places = firsts_of(self.widths), ranges(firsts_of(widths)[order], self.widths)
        self._columns = np.concatenate([cut.columns for cut in cuts]).take(places, axis=0)
        self._forms: dict[int, Packed] = {}
        self._basis = _main_components(self._columns, self.widths, detail)
        terse = self._shortened(self._columns)
        self.energies = _energies(terse, self.widths)
        self._by_width: list[tuple[int, slice, GreyLevels]] = []
        """Each width, its glyphs, and their (glyphs, width × detail) weights by the main components."""
        for width, first, count in np.transpose(np.unique(self.widths, True, return_counts=True)).tolist():
            weights, terse = terse[: count * width].reshape(count, -1), terse[count * width :]
            self._by_width.append((width, slice(first, first + count), weights))

    def _shortened(self, levels: GreyLevels) -> GreyLevels:
        return (levels.reshape(-1, COARSE_ROWS) @ self._basis).reshape(
            *levels.shape[:-1], self._basis.shape[1]
        )

    @cached_property
    def newest(self) -> Indices:
        """For each label, its glyph in the last cut that has one."""
        return self.best_by_label(self.cut_of[None].astype(np.float32))[0]

    @cached_property
    def kinds(self) -> Indices:
        """The `CharacterKind` of each label, by its value."""
        return np.array([kind_of(label).value for label in self.labels])

    def picture(self, glyph: int) -> GreyLevels:
        """(COLUMNS, ROWS), on the fine grid."""
        cut = self.cuts[self.cut_of[glyph]]
        return stretched(cut.face.pictures[self.index_in_cut[glyph]], cut.stretch)

    def columns_of(self, glyphs: Indices) -> GreyLevels:
        """(Σ widths, COARSE_ROWS): these glyphs, one after another."""
        return self._columns.take(ranges(self._firsts[glyphs], self.widths[glyphs]), axis=0)

    def weights_of(self, glyphs: Indices) -> GreyLevels:
        """(..., COARSE_COLUMNS, COARSE_ROWS). A glyph of width w starts at column MIDDLE - w // 2."""
        widths = self.widths[glyphs.ravel()]
        weights = np.zeros((glyphs.size * COARSE_COLUMNS, COARSE_ROWS), np.float32)
        starts = np.arange(glyphs.size) * COARSE_COLUMNS + MIDDLE - widths // 2
        weights[ranges(starts, widths)] = self.columns_of(glyphs.ravel())
        return weights.reshape(*glyphs.shape, COARSE_COLUMNS, COARSE_ROWS)

    def forms(self, glyph: int) -> Packed:
        if glyph not in self._forms:
            self._forms[glyph] = forms_of(self.picture(glyph))
        return self._forms[glyph]

    def windows(self, opens: Pixels, closes: Pixels) -> Windows:
        """Those that some glyph fills, from a column that opens to one that closes."""
        widths, starts = np.array([width for width, _, _ in self._by_width]), np.flatnonzero(opens)
        fitting = np.append(closes, np.zeros(WIDEST, bool))[starts + widths[:, None] - 1]
        kind, start = np.divmod(np.flatnonzero(fitting), max(len(starts), 1))
        return Windows(starts[start], widths[kind])

    def scores(self, line: GreyLevels, windows: Windows, costs: GreyLevels) -> Iterator[Block]:
        """2 w·x - w·w - cost for each glyph w, and each window x of the (columns, COARSE_ROWS) line.

        That is x·x less the squared distance from the glyph, which for black and white pixels is the
        Hamming distance.
        """
        padded = np.zeros((len(line) + WIDEST, self._basis.shape[1]), np.float32)
        np.matmul(line, 2 * self._basis, out=padded[: len(line)])
        pieces = as_strided(padded, (len(line), WIDEST * padded.shape[1]), padded.strides)
        firsts = np.searchsorted(windows.widths, np.arange(WIDEST + 2)).tolist()
        biases = (self.energies + costs)[:, None]
        for width, glyphs, weights in self._by_width:
            if firsts[width] < firsts[width + 1]:
                tried = slice(firsts[width], firsts[width + 1])
                scores = weights @ pieces[windows.starts[tried], : weights.shape[1]].T
                scores -= biases[glyphs]
                yield Block(glyphs, tried, scores)

    @cached_property
    def groups(self) -> dict[int, list[tuple[int, slice]]]:
        """By the first glyph of each block: each script that it has, or else each cut, with its rows."""
        keys = self.scripts if self.by_script else self.cut_of
        edges = np.flatnonzero(np.diff(self.widths, prepend=0, append=0) | np.diff(keys, prepend=0, append=0))
        firsts = np.searchsorted(self.widths, self.widths[edges[:-1]]).tolist()
        groups = defaultdict(list)
        for first, (start, stop) in zip(firsts, pairwise(edges.tolist()), strict=True):
            groups[first].append((int(keys[start]), slice(start - first, stop - first)))
        return groups

    def compare(self, cues: GreyLevels, widths: Indices) -> GreyLevels:
        """(cues, glyphs): 2 w·x - w·w at the best of the places that `search.placed` offers.

        It is UNMATCHED for a glyph that is far from the cue's width.
        """
        order = np.argsort(widths)
        terse = self._shortened(cues)[order].reshape(len(cues) * cues.shape[1], -1 if len(cues) else 0)
        places, detail = cues.shape[1], self._basis.shape[1]
        reach = _RIVAL_WIDTHS[0] * widths[order] + _RIVAL_WIDTHS[1]
        firsts = np.searchsorted(widths[order] + reach, np.arange(WIDEST + 1)).tolist()
        stops = np.searchsorted(widths[order] - reach, np.arange(WIDEST + 1), "right").tolist()
        scores = np.full((len(cues), len(self.widths)), UNMATCHED)
        for width, glyphs, weights in self._by_width:
            first, stop, left = firsts[width], stops[width], (MIDDLE - width // 2) * detail
            if first < stop:
                products = terse[first * places : stop * places, left : left + width * detail] @ weights.T
                scores[first:stop, glyphs] = products.reshape(stop - first, places, -1).max(axis=1)
        return (2 * scores - self.energies)[np.argsort(order)]

    def best_by_label(self, scores: GreyLevels) -> Indices:
        """(cues, labels): for each label, the glyph with the highest of the (cues, glyphs) `scores`."""
        return self._by_label[np.arange(len(self.labels)), scores.take(self._by_label, axis=1).argmax(axis=2)]

    @cached_property
    def _by_label(self) -> Indices:
        counts = np.bincount(self.label_of)
        members = np.argsort(self.label_of, kind="stable")
        # Every label's glyphs in a row of one length; a short row repeats its last glyph.
        return members[firsts_of(counts)[:, None] + np.minimum(np.arange(counts.max()), counts[:, None] - 1)]
