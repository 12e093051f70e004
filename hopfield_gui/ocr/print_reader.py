"""Print from its ink to its characters: the layout, which way up it is, the lines, and their recall."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import groupby

from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.progress import Progress, held_at, ignore_progress, reporting, weighted_parts
from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.ocr.page.ink import find_ink
from hopfield_gui.ocr.page.layout import Layout, find_layout
from hopfield_gui.ocr.page.panels import add_panels
from hopfield_gui.ocr.parallel import meanwhile
from hopfield_gui.ocr.result import HAMMING, Choices, Problem, Reading
from hopfield_gui.ocr.text.adaptation import printed_examples
from hopfield_gui.ocr.text.library import Library, builtin_library
from hopfield_gui.ocr.text.line_filter import without_junk
from hopfield_gui.ocr.text.own_recall import recall_own
from hopfield_gui.ocr.text.printed import PrintedPage, first_line, read_print
from hopfield_gui.ocr.text.recall import recall_line
from hopfield_gui.ocr.text.sizing import is_upside_down
from hopfield_gui.ocr.text.typefaces import face_of
from hopfield_gui.ocr.text.words import LineDraft
from hopfield_gui.ocr.transcript import Line, transcript

_HEAVY_INK, _GOOD_AGREEMENT = 0.2, 0.92
"""A picture with more ink than this, and no line that agrees so well, is also read as a negative."""
_LEGIBLE_SHARE = 0.25
"""The picture could not be read if less of its lines' length than this fits the stored glyphs."""
_QUICK_PAGE = 150
"""Characters. A shorter text is read before a first line would be of use."""


@dataclass(eq=False)
class FoundPrint:
    picture: Grey
    noise: float
    heavy: bool
    """Whether there is so much ink that it may be the paper."""
    alphabet: Glyphs | None
    rows: list[int]
    """The number of each band's row."""
    page: PrintedPage = field(default_factory=PrintedPage)
    problem: Problem | None = None
    _recalled: dict[LineDraft, Line] = field(default_factory=dict)
    """With no examples. A line that has been shown need not be recalled again."""

    @property
    def agreement(self) -> float:
        return max(self.page.agreements.values(), default=0)

    def write(self, choices: Choices, progress: Progress) -> list[Line]:
        examples = printed_examples(choices.examples)
        teaching, recalling = weighted_parts(progress, [1 if examples else 0, 1])
        drafts = self.page.taught(examples, teaching) if examples else self.page.drafts
        lines = sorted(drafts)
        if self.alphabet is not None:
            return recall_own(
                [drafts[n] for n in lines], self.alphabet, choices._replace(examples=examples), recalling
            )
        self._recalled = {d: self._recalled[d] for d in self.page.drafts.values() if d in self._recalled}
        known = {} if examples else self._recalled
        # On one thread: these steps are so small that two would only hand the interpreter back and forth.
        for line in reporting([line for line in lines if drafts[line] not in known], recalling):
            known[drafts[line]] = recall_line(
                without_junk(drafts[line]), examples, self.page.agreements[line]
            )
            drafts[line].strip.release()
        rows = groupby(lines, self.rows.__getitem__)
        written = [[each for line in row for each in known[drafts[line]]] for _, row in rows]
        return (
            [[(replace(c, doubtful=True), opens) for c, opens in line] for line in written]
            if self.problem
            else written
        )


def find_print(
    grey: Grey,
    alphabet: Glyphs | None,
    choices: Choices,
    on_lines: Callable[[Reading], None] | None,
    progress: Progress,
) -> FoundPrint:
    own = None if alphabet is None else [face_of(alphabet)]
    loading = meanwhile(lambda: Library(own, own) if own else builtin_library())

    def read(opposite: bool, progress: Progress) -> FoundPrint:
        layout, heavy = _layout(grey, opposite, not own, held_at(progress, 0))
        library = loading.result()
        if not own and is_upside_down(layout.bands, library):
            layout = layout.upside_down()
        rows = [number for number, row in enumerate(layout.rows) for _ in row]
        found = FoundPrint(layout.picture, layout.ink.flipped, heavy, alphabet, rows)
        bands = layout.bands
        length, has_marks = sum(band.length for band in bands), layout.has_marks
        del layout  # Its ink is as large as the picture.

        def show(page: PrintedPage) -> None:
            if on_lines and length > _QUICK_PAGE and any(page.agreements.values()):
                found.page = page
                lines = found.write(choices._replace(examples=()), ignore_progress)
                network = HAMMING if alphabet is None else choices.setup
                on_lines(transcript(lines, found.picture, found.noise, network.name))

        if on_lines and length > _QUICK_PAGE:
            show(first_line(bands, library))
        found.page = read_print(bands, library, show, progress)
        legible = sum(bands[line].length for line, fit in found.page.agreements.items() if fit)
        if (found.page.drafts or has_marks) and legible <= _LEGIBLE_SHARE * length:
            found.problem = Problem.UNKNOWN_TYPE
        return found

    found = read(False, progress)
    # A heavy word, cropped tight, has as much ink as paper. Only reading tells which is which.
    if found.heavy and found.agreement < _GOOD_AGREEMENT:
        found = max(found, read(True, held_at(progress, 1)), key=lambda each: each.agreement)
    return found


def _layout(grey: Grey, opposite: bool, lettered: bool, progress: Progress) -> tuple[Layout, bool]:
    """And whether the picture is heavy with ink."""
    ink = find_ink(grey, opposite)
    heavy = not ink.noisy and bool(ink.levels.mean() > _HEAVY_INK)
    progress(0)
    if lettered and not ink.noisy:
        add_panels(ink, grey)
    return find_layout(ink, grey, lettered, progress), heavy
