"""Reading print: find the lines, their size and face, read, learn the page's own glyphs, read again."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.progress import Progress
from hopfield_gui.ocr.text.adaptation import page_face, taught_face
from hopfield_gui.ocr.text.costs import temperature
from hopfield_gui.ocr.text.ink import Ink
from hopfield_gui.ocr.text.lines import find_bands
from hopfield_gui.ocr.text.recall import recall_character
from hopfield_gui.ocr.text.result import Example
from hopfield_gui.ocr.text.store import Cut, Store
from hopfield_gui.ocr.text.survey import (
    Library,
    agreement,
    builtin_library,
    conform,
    face_scores,
    find_styles,
    size_line,
)
from hopfield_gui.ocr.text.transcript import Transcript, stages
from hopfield_gui.ocr.text.typefaces import face_of
from hopfield_gui.ocr.text.words import Draft, read_line

MAX_CHARACTERS = 20_000
_PASSES = 4


def read_print(
    ink: Ink, alphabet: Glyphs | None, examples: Sequence[Example], out: Transcript, progress: Progress
) -> None:
    library = builtin_library() if alphabet is None else Library(own := [face_of(alphabet)], own)
    sizing, surveying, *passes, recalling = stages(progress, [3, 2, *[1] * _PASSES, 1])
    bands = find_bands(ink)
    if sum((band.right - band.left) / band.height for band in bands) > MAX_CHARACTERS:
        raise InputError("The picture has more than {limit} characters.", limit=MAX_CHARACTERS)
    sized = [size_line(ink, band, library) for band in sizing(bands)]
    sized = [(strip, fit) for strip, fit in sized if fit > 0.3]
    if not sized:
        return
    strips = conform(sized, library)
    scores = np.array([face_scores(strip, library.everything) for strip in surveying(strips)])
    styles = find_styles(strips, scores, library)
    taught = taught_face(examples)

    drafts: list[Draft] = []
    for number, reading in enumerate(passes):
        seen = Counter(label for draft in drafts for label in draft.labels)
        lead = float(np.tanh(sum(draft.lead / temperature(draft.strip.noise) for draft in drafts) / 30))
        stores: dict[int, Store] = {}
        for style in styles:
            cuts = style.cuts + ([Cut(taught)] if taught else [])
            learned = page_face([drafts[i] for i in style.lines], len(cuts)) if number >= 2 else None
            stores |= dict.fromkeys(style.lines, Store(cuts + ([Cut(learned)] if learned else [])))
        if drafts:
            strips = [d.strip.fitted_to(d.path.restored(len(d.strip.coarse))) for d in drafts]
        drafts = [read_line(strip, stores[i], seen, lead) for i, strip in enumerate(reading(strips))]

    for draft in recalling(drafts):
        if _is_text(draft):
            out.new_line()
            for index, opens_word in enumerate(draft.opens_word.tolist()):
                out.add(*recall_character(draft, index), opens_word)


def _is_text(draft: Draft) -> bool:
    """Anything can be paved with glyphs, but only print is paved well."""
    restored = draft.path.restored(len(draft.strip.coarse))
    letters = sum(label.isalnum() for label in draft.labels)
    return letters > 0 and agreement(draft.strip, restored) > 0.6
