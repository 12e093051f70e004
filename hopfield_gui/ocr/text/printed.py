"""Reading print: find the lines, their size and face, read, learn the page's own glyphs, read again."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.progress import Progress, reporting, weighted_parts
from hopfield_gui.ocr.page.ink import Ink
from hopfield_gui.ocr.page.lines import find_bands
from hopfield_gui.ocr.page.strips import Strip
from hopfield_gui.ocr.result import Choices, Example
from hopfield_gui.ocr.text.adaptation import page_face, printed_examples, taught_face, useful_cuts
from hopfield_gui.ocr.text.costs import temperature
from hopfield_gui.ocr.text.face_selection import Style, face_scores, find_styles
from hopfield_gui.ocr.text.library import Library, builtin_library
from hopfield_gui.ocr.text.line_filter import text_lines
from hopfield_gui.ocr.text.own_recall import recall_own
from hopfield_gui.ocr.text.recall import recall_line
from hopfield_gui.ocr.text.sizing import size_lines
from hopfield_gui.ocr.text.templates import CLOSE, TemplateCut, Templates
from hopfield_gui.ocr.text.typefaces import face_of
from hopfield_gui.ocr.text.words import WordDraft, read_line
from hopfield_gui.ocr.transcript import Line

MAX_CHARACTERS = 20_000
MAX_LINE = 500
"""Characters. Both are judged beforehand, from the length and the height of the lines."""


@dataclass(frozen=True, eq=False)
class PrintedPage:
    """The lines as they read with no examples. `styles` hold nothing that was learned from the page."""

    drafts: list[WordDraft]
    styles: list[Style]
    agreements: list[float]
    """Of each line before the page taught anything, since what is learned from a blot fits that blot."""
    alphabet: Glyphs | None

    @property
    def agreement(self) -> float:
        return max(self.agreements, default=0)

    def write(self, choices: Choices, progress: Progress) -> list[Line]:
        examples = printed_examples(choices.examples)
        first, second, recalling = weighted_parts(progress, [1, 1, 2] if examples else [0, 0, 1])
        drafts = self._taught(examples, first, second) if examples else self.drafts
        if self.alphabet is not None:
            return recall_own(drafts, self.alphabet, choices._replace(examples=examples), recalling)
        lines = zip(reporting(drafts, recalling), self.agreements, strict=True)
        return [recall_line(draft, examples, unaided) for draft, unaided in lines]

    def _taught(self, examples: list[Example], first: Progress, second: Progress) -> list[WordDraft]:
        """Learn the page anew, with the examples. The lines stay put, so each example meets its own cue."""
        taught = TemplateCut(taught_face(examples))
        styles = [Style(style.lines, [*style.cuts, taught]) for style in self.styles]
        strips = {line: draft.strip for line, draft in enumerate(self.drafts)}
        drafts = list(_read_lines(strips, styles, self.drafts, first).values())
        # A line in which no example is met keeps its reading.
        met = {line: strips[line] for line, draft in enumerate(drafts) if _has_example(draft)}
        styles = [_adapted(style, drafts) for style in styles if met.keys() & style.lines]
        return list((dict(enumerate(self.drafts)) | _read_lines(met, styles, drafts, second)).values())


def read_print(ink: Ink, alphabet: Glyphs | None, progress: Progress) -> PrintedPage:
    library = builtin_library() if alphabet is None else Library(own := [face_of(alphabet)], own)
    sizing, surveying, first, second, third = weighted_parts(progress, [2, 2, 4, 2, 1])
    # A long, thin band is a rule or the edge of the sheet.
    bands = [b for b in find_bands(ink) if b.height > 8 or b.right - b.left < MAX_LINE * b.height]
    lengths = [(band.right - band.left) / band.height for band in bands]
    if sum(lengths) > MAX_CHARACTERS:
        raise InputError("The picture has more than {limit} characters.", limit=MAX_CHARACTERS)
    if max(lengths, default=0) > MAX_LINE:
        raise InputError("A line of the picture has more than {limit} characters.", limit=MAX_LINE)
    strips = size_lines(ink, bands, library, sizing)
    if not strips:
        return PrintedPage([], [], [], alphabet)
    styles = find_styles(
        strips, np.array([face_scores(s, library.everything) for s in reporting(strips, surveying)]), library
    )
    drafts = list(_read_lines(dict(enumerate(strips)), styles, [], first).values())
    # What is text is settled before the page teaches anything, or blots would learn to pass for letters.
    kept = text_lines(drafts)
    places = {line: place for place, line in enumerate(kept)}
    # A line that fits badly teaches nothing to those that fit.
    groups = [
        [line for line in style.lines if line in kept and bool(kept[line]) == fits]
        for style in styles
        for fits in (True, False)
    ]
    styles = [
        Style([places[line] for line in lines], useful_cuts([drafts[line] for line in lines]))
        for lines in groups
        if lines
    ]
    drafts = [drafts[line] for line in kept]
    unsettled = list(range(len(drafts)))
    for rereading in (second, third):
        refitted = {line: _refitted(drafts[line]) for line in unsettled}
        adapted = [_adapted(style, drafts) for style in styles if refitted.keys() & style.lines]
        again = _read_lines(refitted, adapted, drafts, rereading)
        unsettled = [line for line in again if not _is_settled(again[line], drafts[line])]
        drafts = [again.get(line, draft) for line, draft in enumerate(drafts)]
    return PrintedPage(drafts, styles, list(kept.values()), alphabet)


def _refitted(draft: WordDraft) -> Strip:
    return draft.strip.fitted_to(draft.path.restored(len(draft.strip.coarse)))


def _is_settled(draft: WordDraft, earlier: WordDraft) -> bool:
    """Sharp, clean print that has twice been read alike, with no close call, needs no third reading."""
    if draft.strip.ink.noisy or draft.strip.sharpening or draft.labels != earlier.labels:
        return False
    return bool(np.all(draft.leads() > 3 * temperature(draft.strip.noise)))


def _has_example(draft: WordDraft) -> bool:
    glyphs = draft.glyphs[np.arange(len(draft.winners)), draft.winners]
    return bool((draft.path.store.origins[np.append(glyphs, draft.path.glyphs)] == "user").any())


def _adapted(style: Style, drafts: list[WordDraft]) -> Style:
    learned = page_face([drafts[line] for line in style.lines])
    return (
        Style(style.lines, [*style.cuts, TemplateCut(learned, tight=True), TemplateCut(learned)])
        if learned
        else style
    )


def _read_lines(
    strips: dict[int, Strip], styles: list[Style], earlier: list[WordDraft], progress: Progress
) -> dict[int, WordDraft]:
    seen = Counter(label for draft in earlier for label in draft.labels)
    lead = float(np.tanh(sum(draft.lead / temperature(draft.strip.noise) for draft in earlier) / 30))
    store_of = lru_cache(1)(lambda style: Templates(style.cuts, by_script=True, detail=CLOSE))
    lines = [(line, style) for style in styles for line in style.lines if line in strips]
    drafts = {
        line: read_line(strips[line], store_of(style), seen, lead)
        for line, style in reporting(lines, progress)
    }
    return {line: drafts[line] for line in strips}
