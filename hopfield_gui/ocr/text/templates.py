"""The stored glyphs as the first layer of a Hamming network that looks at every place in a line."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hopfield_gui.core.glyphs import Indices
from hopfield_gui.ocr.page.grid import (
    BLUR,
    COARSE_COLUMNS,
    COARSE_ROWS,
    COLUMNS,
    HALVE_ROWS,
    ROWS,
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
ROUGH, CLOSE = 10, 18
"""Components of a column: enough to tell sizes and faces apart, and enough to tell glyphs apart."""
_MOST_ROOM, _BASIS_SAMPLE = 5, 500
"""The fine columns that a glyph may claim beside its span, and the glyphs that give the components."""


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
        return replace(self, face=self.face.only(glyphs))

    @cached_property
    def widths(self) -> Indices:
        spans, lefts, rights = self.face.metrics.T
        room = -0.5 if self.tight else (lefts + rights - 0.5).clip(0, _MOST_ROOM)
        return np.rint((spans + room) * self.stretch / 2).astype(np.intp).clip(2, WIDEST)

    @cached_property
    def weights(self) -> GreyLevels:
        """(count, COARSE_COLUMNS, COARSE_ROWS). A glyph of width w starts at column MIDDLE - w // 2."""
        rows = self.face.pictures.reshape(-1, ROWS).astype(np.float32)
        halved = (rows @ (HALVE_ROWS / 255)).reshape(-1, COLUMNS, COARSE_ROWS)
        weights = np.empty((len(halved), COARSE_COLUMNS, COARSE_ROWS), np.float32)
        columns = np.arange(COARSE_COLUMNS) - MIDDLE
        for odd in (0, 1):
            centres = (2 * columns + 1 - odd) / self.stretch + COLUMNS / 2
            chosen = self.widths % 2 == odd
            weights[chosen] = sampling(centres, COLUMNS, BLUR / self.stretch) @ halved[chosen]
        return weights * span_masks(self.widths)[:, :, None]


def span_masks(widths: Indices) -> np.ndarray:
    """(count, COARSE_COLUMNS): True inside each glyph's span."""
    columns = np.arange(COARSE_COLUMNS) - MIDDLE + widths[:, None] // 2
    return (columns >= 0) & (columns < widths[:, None])


def _main_components(sample: GreyLevels, count: int) -> GreyLevels:
    """(COARSE_ROWS, count): the orthonormal profiles that the glyphs' columns are mostly made of."""
    # A dot counts as much as a letter, or marks and accents would be the first to go.
    sizes = np.sqrt(np.einsum("gcr,gcr->g", sample, sample) + 1)
    columns = (sample / sizes[:, None, None]).reshape(-1, COARSE_ROWS)
    return np.ascontiguousarray(np.linalg.eigh(columns.T @ columns)[1][:, -count:])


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
        self.cuts = tuple(cuts)
        widths = np.concatenate([cut.widths for cut in cuts])
        self.own_glyphs = cuts[0].face.origin == "glyphs"
        labels = [label for cut in cuts for label in cut.face.labels]
        scripts = np.array([Script.BOTH if self.own_glyphs else script_of(label) for label in labels], int)
        order = np.lexsort([scripts, widths]) if by_script else np.argsort(widths, kind="stable")
        cut_of = np.repeat(np.arange(len(cuts)), [len(cut.widths) for cut in cuts])
        if likely is not None:
            whole = np.array([n < WHOLE_CUTS or cut.face.origin != "font" for n, cut in enumerate(cuts)])
            order = order[(whole[cut_of] | [label in likely for label in labels])[order]]
        self.scripts = scripts[order]
        self.widths = widths[order]
        self.cut_of = cut_of[order]
        self.index_in_cut = np.concatenate([np.arange(len(cut.widths)) for cut in cuts])[order]
        names, label_of = np.unique(np.array(labels)[order], return_inverse=True)
        self.labels: list[str] = names.tolist()
        self.label_of = label_of
        self.spans = np.concatenate([cut.face.metrics[:, 0] * cut.stretch for cut in cuts])[order]
        self.origins = np.array([cut.face.origin for cut in cuts])[self.cut_of]
        self.tight = np.array([cut.tight for cut in cuts])[self.cut_of]
        self.emphasis = np.array([cut.emphasis for cut in cuts])[self.cut_of]
        places = zip(self.cut_of.tolist(), self.index_in_cut.tolist(), strict=True)
        self.weights = [cuts[cut].weights[index] for cut, index in places]
        """Views of the cuts' own, since a page keeps many stores of much the same cuts."""
        self._forms: dict[int, Packed] = {}
        self._basis = _main_components(np.array(self.weights[:: len(order) // _BASIS_SAMPLE + 1]), detail)
        self.energies = np.einsum("gi,gi->g", self._terse, self._terse)

    @cached_property
    def _terse(self) -> GreyLevels:
        """(glyphs, COARSE_COLUMNS × detail): the weights by their main components."""
        terse = np.empty((len(self.widths), COARSE_COLUMNS * self._basis.shape[1]), np.float32)
        for number, cut in enumerate(self.cuts):
            own = np.flatnonzero(self.cut_of == number)
            terse[own] = self._shortened(cut.weights).reshape(len(cut.widths), -1)[self.index_in_cut[own]]
        return terse

    def release(self) -> None:
        """Free the largest array until it is needed again. The lines keep their store for long."""
        self.__dict__.pop("_terse", None)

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

    def weights_of(self, glyphs: Indices) -> GreyLevels:
        """(..., COARSE_COLUMNS, COARSE_ROWS)."""
        weights = np.array([self.weights[glyph] for glyph in glyphs.ravel().tolist()], np.float32)
        return weights.reshape(*glyphs.shape, COARSE_COLUMNS, COARSE_ROWS)

    def forms(self, glyph: int) -> Packed:
        if glyph not in self._forms:
            self._forms[glyph] = forms_of(self.picture(glyph))
        return self._forms[glyph]

    def scores(self, line: GreyLevels, costs: GreyLevels) -> GreyLevels:
        """(glyphs, columns, phases): 2 w·x - w·w - cost for the window x that starts at each place.

        That is x·x less the squared distance from the glyph w, which for black and white pixels is
        the Hamming distance. `line` is (columns, phases, COARSE_ROWS): with two phases, the second
        lies half a column to the right of the first.
        """
        line = self._shortened(line)
        length, phases, detail = line.shape
        padded = np.concatenate([2 * line, np.zeros((WIDEST, phases, detail), np.float32)])
        every = np.lib.stride_tricks.sliding_window_view(padded, self.widths[-1], axis=0)[:length]
        seen = np.ascontiguousarray(every.swapaxes(2, 3).reshape(length * phases, -1))
        scores = np.empty((len(self.widths), len(seen)), np.float32)
        biases = (self.energies + costs)[:, None]
        for width, first, count in zip(*np.unique(self.widths, True, return_counts=True), strict=True):
            start, size = (MIDDLE - width // 2) * detail, width * detail
            glyphs = slice(first, first + count)
            np.matmul(self._terse[glyphs, start : start + size], seen[:, :size].T, out=scores[glyphs])
            scores[glyphs] -= biases[glyphs]
        return scores.reshape(-1, length, phases)

    def compare(self, cues: GreyLevels, glyphs: Indices | slice = np.s_[:]) -> GreyLevels:
        """(cues, glyphs): 2 w·x - w·w at the best of the places that `search.placed` offers."""
        inked = np.flatnonzero(cues.any(axis=(0, 1, 3)))
        first, stop = (inked[0], inked[-1] + 1) if len(inked) else (0, 1)
        detail = self._basis.shape[1]
        flat = self._terse[glyphs, first * detail : stop * detail]
        products = self._shortened(cues[:, :, first:stop]).reshape(-1, flat.shape[1]) @ flat.T
        return 2 * products.reshape(*cues.shape[:2], len(flat)).max(axis=1) - self.energies[glyphs]

    def best_by_label(self, scores: GreyLevels) -> Indices:
        """(cues, labels): for each label, the glyph with the highest of the (cues, glyphs) `scores`."""
        return self._by_label[np.arange(len(self.labels)), scores[:, self._by_label].argmax(axis=2)]

    @cached_property
    def _by_label(self) -> Indices:
        counts = np.bincount(self.label_of)
        members = np.argsort(self.label_of, kind="stable")
        # Every label's glyphs in a row of one length; a short row repeats its last glyph.
        return members[
            (counts.cumsum() - counts)[:, None] + np.minimum(np.arange(counts.max()), counts[:, None] - 1)
        ]
