"""A freehand cue and a shelf of stored glyphs, made ready for any network."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, Pixels, read_only
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.networks.verdict import Verdict
from hopfield_gui.ocr.handwriting.answer import Answer, FittedCue, fitted_cue
from hopfield_gui.ocr.handwriting.builtin import ALPHABETS, handwriting
from hopfield_gui.ocr.handwriting.fitting import fit
from hopfield_gui.ocr.handwriting.mosaic import SHAPE, check_examples, likeness, mosaic
from hopfield_gui.ocr.handwriting.strokes import centre_lines

_PLAUSIBLE_LIKENESS = 0.72
_PLAUSIBLE_SHORTFALL = 0.05


@dataclass(frozen=True, eq=False)
class FittedShelf:
    """Train on `patterns.pixels`, which are in the shelf's order, and recall from `cue.pixels`."""

    patterns: Glyphs
    cue: FittedCue
    style_counts: tuple[int, ...]

    def answer(self, verdict: Verdict) -> Answer:
        """Its `label` is None if the drawing is not recognised; its `index` is a place on the shelf."""
        return self.cue.answer(self.patterns, verdict, self.style_counts)


def fit_to_shelf(
    drawing: ArrayLike, glyphs: Glyphs, *, handwritten: bool = True, progress: Progress = ignore_progress
) -> FittedShelf:
    """The cue, and one pattern for each glyph: that glyph in the style most like the drawing.

    A glyph's styles are itself and its centre lines. One printed 7 does not tell that people cross it, so
    with `handwritten` a glyph that is labelled as a digit or a capital, and looks like it, also has the
    built-in handwriting of that character. The choice between glyphs is left to the network.
    """
    if not len(glyphs):
        raise InputError("There are no stored glyphs to compare the drawing with.")
    check_examples(len(glyphs))
    cue = fitted_cue(drawing)
    patterns, counts = np.empty((len(glyphs), *SHAPE), bool), []
    lent: set[str] = set()
    for index, (glyph, label) in enumerate(zip(glyphs.pixels, glyphs.labels, strict=True)):
        progress(index / len(glyphs))
        styles, plausible = _own_styles(np.packbits(glyph).tobytes(), glyph.shape, label)
        # Lent once for a label: two glyphs in the same style would tie.
        if handwritten and plausible and label not in lent:
            lent.add(label)
            styles = np.concatenate([styles, _written(label)])
        patterns[index] = styles[np.count_nonzero(styles != cue.pixels, axis=(1, 2)).argmin()]
        counts.append(len(styles))
    return FittedShelf(Glyphs(patterns, glyphs.labels), cue, tuple(counts))


@lru_cache(maxsize=1024)
def _own_styles(packed: bytes, shape: tuple[int, int], label: str) -> tuple[Pixels, bool]:
    """The glyph's two mosaics, and whether it looks like the character that its label names."""
    glyph = np.unpackbits(np.frombuffer(packed, np.uint8), count=shape[0] * shape[1]).reshape(shape)
    fitting = fit(glyph)
    styles = np.array([mosaic(fitting.ink), mosaic(fit(centre_lines(fitting.sized)).ink)])
    return read_only(styles), any(_looks_like(style, label) for style in styles)


def _looks_like(pattern: Pixels, label: str) -> bool:
    if (alphabet := _alphabet_of(label)) is None:
        return False
    best_of_all = likeness(handwriting(alphabet).pixels, pattern).max()
    own = likeness(_written(label), pattern).max()
    return bool(own >= max(_PLAUSIBLE_LIKENESS, best_of_all - _PLAUSIBLE_SHORTFALL))


def _alphabet_of(label: str) -> str | None:
    return next((name for name, characters in ALPHABETS.items() if label in set(characters)), None)


@cache
def _written(label: str) -> Pixels:
    memory = handwriting(str(_alphabet_of(label)))
    return read_only(memory.pixels[np.array(memory.labels) == label])
