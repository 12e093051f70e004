"""Reading print: find the lines, their size and face, read, learn the page's own glyphs, read again."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.progress import Progress
from hopfield_gui.ocr.text.adaptation import page_face, taught_face, useful_cuts
from hopfield_gui.ocr.text.alphabet import Kind, kind_of
from hopfield_gui.ocr.text.costs import temperature
from hopfield_gui.ocr.text.grid import X_HEIGHT
from hopfield_gui.ocr.text.ink import Ink
from hopfield_gui.ocr.text.library import Library, builtin_library
from hopfield_gui.ocr.text.lines import find_bands
from hopfield_gui.ocr.text.recall import recall_character
from hopfield_gui.ocr.text.result import Example
from hopfield_gui.ocr.text.sizing import agreement, evidence, size_lines
from hopfield_gui.ocr.text.store import Cut, Store
from hopfield_gui.ocr.text.strips import Strip
from hopfield_gui.ocr.text.survey import Style, face_scores, find_styles
from hopfield_gui.ocr.text.transcript import Stage, Transcript, stages
from hopfield_gui.ocr.text.typefaces import face_of
from hopfield_gui.ocr.text.words import Draft, read_line

MAX_CHARACTERS = 20_000
MAX_LINE = 500
"""Characters. Both are judged beforehand, from the length and the height of the lines."""


def read_print(
    ink: Ink, alphabet: Glyphs | None, examples: Sequence[Example], out: Transcript, progress: Progress
) -> None:
    library = builtin_library() if alphabet is None else Library(own := [face_of(alphabet)], own)
    sizing, surveying, first, second, third, recalling = stages(progress, [2, 2, 4, 1.5, 1.5, 1.5])
    # A long, thin band is a rule or the edge of the sheet.
    bands = [b for b in find_bands(ink) if b.height > 8 or b.right - b.left < MAX_LINE * b.height]
    lengths = [(band.right - band.left) / band.height for band in bands]
    if sum(lengths) > MAX_CHARACTERS:
        raise InputError("The picture has more than {limit} characters.", limit=MAX_CHARACTERS)
    if max(lengths, default=0) > MAX_LINE:
        raise InputError("A line of the picture has more than {limit} characters.", limit=MAX_LINE)
    strips = size_lines(ink, bands, library, sizing)
    if not strips:
        return
    styles = find_styles(
        strips, np.array([face_scores(s, library.everything) for s in surveying(strips)]), library
    )
    # Corrections join only now, so that they leave the size and the face of the print as they were found.
    taught = [Cut(face)] if (face := taught_face(examples)) else []
    drafts = _read_lines(strips, [Style(style.lines, style.cuts + taught) for style in styles], [], first)
    # What is text is settled before the page teaches anything, or blots would learn to pass for letters.
    kept = _text_lines(drafts)
    groups = [[line for line in style.lines if line in kept] for style in styles]
    styles = [
        Style([kept.index(i) for i in lines], useful_cuts([drafts[i] for i in lines]) + taught)
        for lines in groups
        if lines
    ]
    drafts = [drafts[line] for line in kept]
    for watched in (second, third):
        strips = [draft.strip.fitted_to(draft.path.restored(len(draft.strip.coarse))) for draft in drafts]
        drafts = _read_lines(strips, [_adapted(style, drafts) for style in styles], drafts, watched)

    for draft in recalling(drafts):
        out.new_line()
        for index, opens_word in enumerate(draft.opens_word.tolist()):
            out.add(*recall_character(draft, index), opens_word)


def _adapted(style: Style, drafts: list[Draft]) -> Style:
    learned = page_face([drafts[line] for line in style.lines])
    return Style(style.lines, [*style.cuts, Cut(learned, tight=True), Cut(learned)]) if learned else style


def _read_lines(
    strips: list[Strip], styles: list[Style], earlier: list[Draft], watched: Stage
) -> list[Draft]:
    seen = Counter(label for draft in earlier for label in draft.labels)
    lead = float(np.tanh(sum(draft.lead / temperature(draft.strip.noise) for draft in earlier) / 30))
    store_of = lru_cache(1)(lambda style: Store(style.cuts, by_script=True))
    lines = [(line, style) for style in styles for line in style.lines]
    drafts = {line: read_line(strips[line], store_of(style), seen, lead) for line, style in watched(lines)}
    return [drafts[line] for line in range(len(strips))]


def _text_lines(drafts: list[Draft]) -> list[int]:
    """The numbers of the drafts that are text. Of two in the same rows, the one that explains more stays."""

    def rows(draft: Draft) -> tuple[float, float]:
        baseline = float(draft.strip.baseline.mean())
        return baseline - X_HEIGHT * draft.strip.down, baseline

    def explained(line: int) -> float:
        draft = drafts[line]
        return float(draft.path.scores.sum()) * (draft.strip.down / draft.strip.gain) ** 2

    sure = [draft for draft in drafts if len(draft.path.glyphs) >= 10 and _is_text(draft, 0)]
    kept: list[int] = []
    for line, draft in enumerate(drafts):
        among_text = any(0.7 < draft.strip.down / other.strip.down < 1.4 for other in sure)
        if not _is_text(draft, 0.12 if among_text else 0):
            continue
        if kept and rows(draft)[0] < rows(drafts[kept[-1]])[1] + X_HEIGHT / 8 * draft.strip.down:
            kept[-1] = max(kept[-1], line, key=explained)
        else:
            kept.append(line)
    return kept


def _is_text(draft: Draft, leniency: float) -> bool:
    """Anything can be paved with glyphs, but only print is paved well, and with letters and digits."""
    strip, path = draft.strip, draft.path
    if not len(path.glyphs) or X_HEIGHT * strip.down > 0.9 * len(strip.ink.levels):
        return False
    if len(path.glyphs) < 6 and X_HEIGHT * strip.down < 7:
        return False  # So small, a dot is as good as a letter.
    letters = (
        1 if path.store.own_glyphs else np.mean([kind_of(label) is not Kind.MARK for label in draft.labels])
    )
    if path.store.own_glyphs and not strip.ink.noisy:
        return agreement(strip, path) > 0.6
    if strip.ink.noisy:
        return bool(letters > 0.4 and evidence(strip, path) > 15 and agreement(strip, path) > 0.6)
    # Marks, or a glyph or two, fit by chance more easily than a line of letters.
    needed = np.interp(letters, [0.2, 0.7], [0.93, 0.8])
    needed += np.interp(len(path.glyphs), [1, 3, 10], [0.13, 0.09, 0])
    return bool(letters > 0 and agreement(strip, path) > needed - leniency)
