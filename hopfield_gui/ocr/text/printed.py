"""Reading the lines of a page: some teach it their size and face, and the like lines then follow quickly."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.progress import (
    Progress,
    between,
    held_at,
    ignore_progress,
    part_of,
    reporting,
    weighted_parts,
)
from hopfield_gui.ocr.page.grid import BASELINE, X_HEIGHT
from hopfield_gui.ocr.page.lines import Band
from hopfield_gui.ocr.page.strips import Strip
from hopfield_gui.ocr.parallel import in_parallel
from hopfield_gui.ocr.result import Example
from hopfield_gui.ocr.text.adaptation import page_face, taught_face, useful_cuts
from hopfield_gui.ocr.text.alphabet import Script, script_of
from hopfield_gui.ocr.text.costs import label_rarities, temperature
from hopfield_gui.ocr.text.face_selection import Style, find_styles
from hopfield_gui.ocr.text.fit import agreement, misfits, refitted
from hopfield_gui.ocr.text.library import Library
from hopfield_gui.ocr.text.line_filter import text_lines
from hopfield_gui.ocr.text.sizing import quick_size, settle, size_lines
from hopfield_gui.ocr.text.templates import CLOSE, TemplateCut, Templates
from hopfield_gui.ocr.text.words import LineDraft, read_line

MAX_CHARACTERS = 20_000
MAX_LINE = 500
"""Characters. Both are judged beforehand, from the length and the height of the lines."""
_THICKEST_RULE = 8
"""Pixels."""
_LESSON = 260
"""Band heights, each about a character: enough text to learn the common letters from."""
_SAME_HEIGHT = 0.1
_FOLLOWER_HEIGHTS = 0.85, 1.6
"""A band may be in a style if it is this many of its small letters high: up to that of its capitals."""
_FOLLOWER_SLACK = 0.03
"""By how much a follower's agreement may fall short of its teachers', whose own glyphs were learned."""
_STRANGE = 0.26
"""A character whose misfit is this much above the usual one may need a glyph that was not learned."""
_CLOSE_CALL = 2.0
"""In temperatures."""
_DECISIVE_LEAD = 30
"""In temperatures: by this much, one script's lead makes the page Russian or Latin."""
_SURE_SCRIPT, _RARE = 0.95, 5.2
"""From this lead the other script is unlikely, and from this rarity a label is."""
_FIRST_LINES = 5
_SHARE_A_ROUND = 0.6
"""For the progress, since the number of rounds is not known."""

Reader = Callable[[Strip], LineDraft]
Drafts = dict[int, LineDraft]
"""By the number of the line's band."""
_WORTH_FOLLOWING, _NOT_WORTH_READING = 1.5 * _LESSON, 4 * _FOLLOWER_SLACK


@dataclass(eq=False)
class PrintedPage:
    """The lines as they read with no examples. `styles` hold nothing that their own lines taught."""

    drafts: Drafts = field(default_factory=dict)
    styles: list[Style] = field(default_factory=list)
    agreements: dict[int, float] = field(default_factory=dict)
    """Of each line before it taught anything, since what is learned from a blot fits that blot.
    It is 0 for a line that fits badly."""
    learned: list[TemplateCut] = field(default_factory=list)
    """The glyphs of the styles that other lines have followed."""

    def taught(self, examples: Sequence[Example], progress: Progress) -> Drafts:
        """Learn the page anew, with the examples. The lines stay put, so each example meets its own cue."""
        first, second = weighted_parts(progress, [1, 1])
        taught = TemplateCut(taught_face(examples))
        styles = [Style(style.lines, [*style.cuts, taught]) for style in self.styles]
        strips = {line: draft.strip for line, draft in self.drafts.items()}
        drafts = _read_lines(strips, styles, self.drafts, first)
        # A line in which no example is met keeps its reading.
        met = {line: strips[line] for line, draft in drafts.items() if _has_example(draft)}
        styles = [_adapted(style, drafts) for style in styles if met.keys() & style.lines]
        return self.drafts | _read_lines(met, styles, drafts, second)


def read_print(
    bands: list[Band], library: Library, show: Callable[[PrintedPage], None], progress: Progress
) -> PrintedPage:
    """`show` is called whenever lines have been added."""
    # A long, thin band is a rule or the edge of the sheet.
    pending = {n: b for n, b in enumerate(bands) if b.height > _THICKEST_RULE or b.length < MAX_LINE}
    if sum(band.length for band in pending.values()) > MAX_CHARACTERS:
        raise InputError("The picture has more than {limit} characters.", limit=MAX_CHARACTERS)
    if any(band.length > MAX_LINE for band in pending.values()):
        raise InputError("A line of the picture has more than {limit} characters.", limit=MAX_LINE)
    page, followed = PrintedPage(), library.is_builtin
    while pending:
        learning, following = weighted_parts(between(progress, 0, _SHARE_A_ROUND), [1, 1])
        progress = between(progress, _SHARE_A_ROUND, 1)
        teachers = _teachers(pending) if followed else pending
        styles = _learn(page, teachers, library, learning)
        show(page)
        pending = {line: band for line, band in pending.items() if line not in teachers}
        known = len(page.drafts)
        for done, style in enumerate(styles):
            waiting = {line: band for line, band in pending.items() if line not in page.drafts}
            _follow(page, style, waiting, show, part_of(following, done, len(styles)))
        pending = {line: band for line, band in pending.items() if line not in page.drafts}
        followed = len(page.drafts) > known
    return page


def first_line(bands: list[Band], library: Library) -> PrintedPage:
    """A quick reading of the first line that fits, to be shown while the page is being learned."""
    for line, band in enumerate(bands[:_FIRST_LINES]):
        strips = {line: quick_size(band, library)} if band.length < MAX_LINE else {}
        drafts = _read_lines(strips, [Style([line], list(library.scouting.cuts))], {}, ignore_progress)
        if any((kept := text_lines(drafts, [])).values()):
            return PrintedPage(drafts, [], kept)
    return PrintedPage()


def _teachers(bands: dict[int, Band]) -> dict[int, Band]:
    """The first long lines of the commonest height; or all, if they are few, or noise makes each count."""
    lengths = np.array([band.length for band in bands.values()])
    heights = np.log([band.height for band in bands.values()])
    alike = np.abs(heights[:, None] - heights) < _SAME_HEIGHT
    usual = alike[(alike @ lengths).argmax()]
    if lengths[usual].sum() < _WORTH_FOLLOWING or next(iter(bands.values())).ink.noisy:
        return bands
    long = np.flatnonzero(usual & (lengths >= np.median(lengths[usual]) / 2))
    count = max(2, 1 + int(np.searchsorted(lengths[long].cumsum(), _LESSON)))
    lines = list(bands)
    return {lines[i]: bands[lines[i]] for i in long[:count]}


def _learn(page: PrintedPage, bands: dict[int, Band], library: Library, progress: Progress) -> list[Style]:
    """Add these lines to the page: find their size and face, read, learn their glyphs, and read again."""
    sizing, surveying, first, second, third = weighted_parts(progress, [2, 2, 4, 2, 1])
    strips = size_lines(bands, library, sizing)
    # A line that was left over, as for a bold word, is mostly in a face that the page has taught.
    styles = [Style(new.lines, new.cuts + page.learned) for new in find_styles(strips, library, surveying)]
    drafts = _read_lines(strips, styles, page.drafts, first)
    # What is text is settled before the page teaches anything, or blots would learn to pass for letters.
    kept = text_lines(drafts, [draft for line, draft in page.drafts.items() if page.agreements[line]])
    # A line that fits badly teaches nothing to those that fit.
    groups = [
        [line for line in style.lines if line in kept and bool(kept[line]) == fits]
        for style in styles
        for fits in (True, False)
    ]
    styles = [
        Style(lines, useful_cuts([drafts[line] for line in lines]), drafts[lines[0]].path.store.cuts)
        for lines in groups
        if lines
    ]
    page.drafts |= {line: drafts[line] for line in kept}
    page.agreements |= kept
    page.styles += styles
    # Under noise the second reading is still poor enough to be worth learning from again.
    for rereading in (second, third) if next(iter(bands.values())).ink.noisy else (second,):
        strips = {line: _refitted(page.drafts[line]) for line in kept}
        adapted = [_adapted(style, page.drafts) for style in styles]
        page.drafts |= _read_lines(strips, adapted, page.drafts, rereading)
    return [style for style in styles if kept[style.lines[0]]]


def _follow(
    page: PrintedPage,
    style: Style,
    bands: dict[int, Band],
    show: Callable[[PrintedPage], None],
    progress: Progress,
) -> None:
    """Add the lines that read as well in the style's size and learned glyphs as its own lines do."""
    models = [page.drafts[line] for line in style.lines]
    scale, gain, sharpening = np.median([(m.strip.down, m.strip.gain, m.strip.sharpening) for m in models], 0)
    low, high = (X_HEIGHT * scale * height for height in _FOLLOWER_HEIGHTS)
    waiting = [line for line, band in bands.items() if low < band.height < high]
    needed = np.median([agreement(model.strip, model.path) for model in models]) - _FOLLOWER_SLACK
    before = np.median([page.agreements[line] for line in style.lines]) - needed - _FOLLOWER_SLACK

    def follow(read: Reader, rough: Templates, line: int) -> LineDraft | None:
        band = bands[line]
        strip = Strip.of(band, (BASELINE - band.height / scale, BASELINE), float(gain), float(sharpening))
        [fit] = settle([strip], rough)
        if fit.agreement < needed - _NOT_WORTH_READING:
            return None
        draft = read(fit.strip)
        return draft if len(draft.labels) > 2 and agreement(draft.strip, draft.path) > needed else None

    # The glyphs are learned anew each time the text has doubled.
    done, size = 0, 2 * len(models)
    while some := waiting[done : done + size]:
        cuts = _adapted(style, page.drafts).cuts
        rough = Templates([TemplateCut(cuts[0].face.usual, cuts[0].stretch), cuts[-1]], detail=CLOSE)
        work = partial(follow, _reader(cuts, page.drafts), rough)
        share = between(progress, done / len(waiting), (done + len(some)) / len(waiting))
        for line, draft in zip(some, in_parallel(work, some, share), strict=True):
            if draft:
                page.drafts[line] = draft
                page.agreements[line] = agreement(draft.strip, draft.path) + before
                style.lines.append(line)
        show(page)
        done, size = done + size, 2 * size
    if len(style.lines) > len(models):
        _look_again(page, style, held_at(progress, 1))


def _look_again(page: PrintedPage, style: Style, progress: Progress) -> None:
    """With all that the style has learned, read again its lines that have a close call or a strange glyph."""
    drafts = {line: page.drafts[line] for line in style.lines}
    misfit = {line: misfits(draft.strip, draft.path) for line, draft in drafts.items()}
    usual = np.median(np.concatenate(list(misfit.values())))
    strange = [line for line in drafts if misfit[line].max() > usual + _STRANGE]
    close = [
        line
        for line, draft in drafts.items()
        if line not in strange and draft.leads().min() < _CLOSE_CALL * temperature(draft.strip.noise)
    ]
    learned = _adapted(style, page.drafts).cuts[len(style.cuts) :]
    page.learned += learned
    styles = [Style(close, [*style.cuts, *learned]), Style(strange, [*style.spare, *learned])]
    page.drafts |= _read_lines(
        {n: _refitted(drafts[n]) for n in close + strange}, styles, page.drafts, progress
    )


def _refitted(draft: LineDraft) -> Strip:
    return refitted(draft.strip, draft.path)


def _has_example(draft: LineDraft) -> bool:
    glyphs = draft.glyphs[np.arange(len(draft.winners)), draft.winners]
    return bool((draft.path.store.origins[np.append(glyphs, draft.path.glyphs)] == "user").any())


def _adapted(style: Style, drafts: Drafts) -> Style:
    if not (learned := page_face([drafts[line] for line in style.lines])):
        return style
    return Style(style.lines, [*style.cuts, TemplateCut(learned, tight=True), TemplateCut(learned)])


def _reader(cuts: list[TemplateCut], earlier: Drafts) -> Reader:
    seen = Counter(label for draft in earlier.values() for label in draft.labels)
    lead = sum(draft.lead / temperature(draft.strip.noise) for draft in earlier.values())
    lead = float(np.tanh(lead / _DECISIVE_LEAD))
    script = Script.BOTH if abs(lead) < _SURE_SCRIPT else Script.CYRILLIC if lead > 0 else Script.LATIN
    labels = list({label for cut in cuts for label in cut.face.labels})
    rarities = dict(zip(labels, label_rarities(labels, seen), strict=True))
    likely = {label for label in labels if script_of(label) & script and rarities[label] < _RARE}
    store = Templates(cuts, by_script=True, detail=CLOSE, likely=likely)
    untaught = np.array([rarities[label] for label in store.labels])
    return partial(read_line, store=store, untaught=untaught, page_lead=lead)


def _read_lines(strips: dict[int, Strip], styles: list[Style], earlier: Drafts, progress: Progress) -> Drafts:
    styles = [style for style in styles if strips.keys() & style.lines]
    readers = [_reader(style.cuts, earlier) for style in reporting(styles, held_at(progress, 0))]
    by_line = {line: read for style, read in zip(styles, readers, strict=True) for line in style.lines}
    lines = sorted(by_line.keys() & strips)
    return dict(zip(lines, in_parallel(lambda n: by_line[n](strips[n]), lines, progress), strict=True))
