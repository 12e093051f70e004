"""A user's stored glyphs as examples of handwriting. No drawing has a say in which are kept."""

from functools import cache, lru_cache

import numpy as np

from hopfield_gui.core.glyphs import Glyphs, Pixels, read_only
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.ocr.handwriting.builtin import ALPHABETS, handwriting
from hopfield_gui.ocr.handwriting.fitting import fit
from hopfield_gui.ocr.handwriting.mosaic import MAX_EXAMPLES, SHAPE, check_examples, likeness, mosaic
from hopfield_gui.ocr.handwriting.strokes import centre_lines

_PLAUSIBLE_LIKENESS = 0.72
_PLAUSIBLE_SHORTFALL = 0.05


def glyph_examples(glyphs: Glyphs, progress: Progress = ignore_progress) -> tuple[Glyphs, tuple[str, ...]]:
    """The mosaics of every style of every glyph, and the labels that were lent built-in handwriting.

    A glyph's styles are itself and its centre lines. One printed 7 does not tell that people cross it, so a
    glyph that is labelled as a built-in character, and looks like it, also gets that one's handwriting.
    """
    check_examples(len(glyphs))
    drawn, thinned, lent = [], [], {}
    for index, (glyph, label) in enumerate(zip(glyphs.pixels, glyphs.labels, strict=True)):
        progress(index / len(glyphs))
        if glyph.any():
            styles, plausible = _own_styles(np.packbits(glyph).tobytes(), glyph.shape, label)
            drawn.append((styles[0], label))
            thinned.append((styles[1], label))
            if plausible:
                lent[label] = _written(label)
    written = [(pattern, label) for label, patterns in lent.items() for pattern in patterns]
    if len(drawn) + len(thinned) + len(written) > MAX_EXAMPLES:  # So many glyphs show the styles themselves.
        thinned, written, lent = [], [], {}
    examples = [*written, *thinned, *drawn]
    patterns = np.array([pattern for pattern, _ in examples], bool).reshape(-1, *SHAPE)
    return Glyphs(patterns, (label for _, label in examples)), tuple(lent)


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
