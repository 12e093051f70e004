"""The stored glyphs as the first layer of a Hamming network that looks at every place in a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hopfield_gui.core.glyphs import Indices
from hopfield_gui.ocr.text.grid import (
    BLUR,
    COARSE_COLUMNS,
    COARSE_ROWS,
    COLUMNS,
    HALVE_ROWS,
    Levels,
    sampling,
)
from hopfield_gui.ocr.text.typefaces import Face, stretched

MIDDLE = COARSE_COLUMNS // 2
WIDEST = COARSE_COLUMNS - 2


@dataclass(frozen=True, eq=False)
class Cut:
    """A face at one width, on the coarse grid."""

    face: Face
    stretch: float = 1.0

    @cached_property
    def widths(self) -> Indices:
        return np.rint(self.face.metrics[:, 0] * self.stretch / 2).astype(np.intp).clip(2, WIDEST)

    @cached_property
    def weights(self) -> Levels:
        """(count, COARSE_COLUMNS, COARSE_ROWS). A glyph of width w starts at column MIDDLE - w // 2."""
        halved = self.face.pictures.astype(np.float32) @ (HALVE_ROWS / 255)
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


class Store:
    """The glyphs of several cuts, in order of width and then of cut."""

    def __init__(self, cuts: Sequence[Cut]) -> None:
        self.cuts = tuple(cuts)
        widths = np.concatenate([cut.widths for cut in cuts])
        order = np.argsort(widths, kind="stable")
        self.widths = widths[order]
        self.cut_of = np.repeat(np.arange(len(cuts)), [len(cut.widths) for cut in cuts])[order]
        self.index_in_cut = np.concatenate([np.arange(len(cut.widths)) for cut in cuts])[order]
        names, label_of = np.unique([name for cut in cuts for name in cut.face.labels], return_inverse=True)
        self.labels: list[str] = names.tolist()
        self.label_of = label_of[order]
        self.weights = np.concatenate([cut.weights for cut in cuts])[order]
        self.energies = np.einsum("gcr,gcr->g", self.weights, self.weights)

    @cached_property
    def newest(self) -> Indices:
        """For each label, its glyph in the last cut that has one."""
        return self.best_by_label(self.cut_of[None].astype(np.float32))[0]

    def label(self, glyph: int) -> str:
        return self.labels[self.label_of[glyph]]

    def picture(self, glyph: int) -> Levels:
        """(COLUMNS, ROWS), on the fine grid."""
        cut = self.cuts[self.cut_of[glyph]]
        return stretched(cut.face.pictures[self.index_in_cut[glyph]], cut.stretch)

    def scores(self, line: Levels, costs: Levels) -> Levels:
        """(glyphs, columns): 2 w·x - w·w - cost for the window x that starts at each column.

        That is x·x less the squared distance from the glyph w, which for black and white pixels is
        the Hamming distance.
        """
        padded = np.pad(2 * line, ((0, WIDEST), (0, 0))).ravel()
        every = np.lib.stride_tricks.sliding_window_view(padded, WIDEST * COARSE_ROWS)
        seen = every[::COARSE_ROWS][: len(line)].copy()
        scores = np.empty((len(self.widths), len(line)), np.float32)
        flat = self.weights.reshape(len(self.widths), -1)
        for width, first, count in zip(*np.unique(self.widths, True, return_counts=True), strict=True):
            start, size = (MIDDLE - width // 2) * COARSE_ROWS, width * COARSE_ROWS
            glyphs = slice(first, first + count)
            np.matmul(flat[glyphs, start : start + size], seen[:, :size].T, out=scores[glyphs])
        scores -= (self.energies + costs)[:, None]
        return scores

    def compare(self, cues: Levels, glyphs: Indices | slice = np.s_[:]) -> Levels:
        """(cues, glyphs): 2 w·x - w·w for characters already cut out and centred, at the best of 3 places."""
        flat = self.weights.reshape(len(self.widths), -1)[glyphs]
        moved = np.stack([np.roll(cues, shift, axis=1) for shift in (-1, 0, 1)])
        products = moved.reshape(-1, flat.shape[1]) @ flat.T
        return 2 * products.reshape(3, len(cues), len(flat)).max(axis=0) - self.energies[glyphs]

    def best_by_label(self, scores: Levels) -> Indices:
        """(cues, labels): for each label, the glyph with the highest of the (cues, glyphs) `scores`."""
        counts = np.bincount(self.label_of)
        members = np.argsort(self.label_of, kind="stable")
        # Every label's glyphs in a row of one length; a short row repeats its last glyph.
        table = members[
            (counts.cumsum() - counts)[:, None] + np.minimum(np.arange(counts.max()), counts[:, None] - 1)
        ]
        return table[np.arange(len(table)), scores[:, table].argmax(axis=2)]
