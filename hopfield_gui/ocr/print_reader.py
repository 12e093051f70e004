"""Print from its ink to its characters: the layout, which way up it is, the lines, and their recall."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import groupby

from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.progress import Progress, held_at, ignore_progress, weighted_parts
from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.ocr.page.ink import Ink, find_ink
from hopfield_gui.ocr.page.layout import Layout, find_layout
from hopfield_gui.ocr.page.panels import with_panels
from hopfield_gui.ocr.parallel import in_parallel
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
        new = [line for line in lines if drafts[line] not in known]

        def recall(line: int) -> Line:
            return recall_line(without_junk(drafts[line]), examples, self.page.agreements[line])

        known |= zip((drafts[line] for line in new), in_parallel(recall, new, recalling), strict=True)
        rows = groupby(lines, self.rows.__getitem__)
        written = [[each for line in row for each in known[drafts[line]]] for _, row in rows]
        return (
            [[(replace(c, doubtful=True), opens) for c, opens in line] for line in written]
            if self.problem
            else written
        )


def find_print(
    ink: Ink,
    grey: Grey,
    alphabet: Glyphs | None,
    choices: Choices,
    on_lines: Callable[[Reading], None] | None,
    progress: Progress,
) -> FoundPrint:
    library = builtin_library() if alphabet is None else Library(own := [face_of(alphabet)], own)

    def read(ink: Ink, progress: Progress) -> FoundPrint:
        layout = _upright_layout(ink, grey, library, held_at(progress, 0))
        found = FoundPrint(layout.picture, alphabet, [n for n, row in enumerate(layout.rows) for _ in row])
        bands = layout.bands
        length, has_marks = sum(band.length for band in bands), layout.has_marks
        del layout  # Its ink is as large as the picture.

        def show(page: PrintedPage) -> None:
            if on_lines and length > _QUICK_PAGE and any(page.agreements.values()):
                found.page = page
                lines = found.write(choices._replace(examples=()), ignore_progress)
                network = HAMMING if alphabet is None else choices.setup
                on_lines(transcript(lines, found.picture, ink.flipped, network.name))

        if on_lines and length > _QUICK_PAGE:
            show(first_line(bands, library))
        found.page = read_print(bands, library, show, progress)
        legible = sum(bands[line].length for line, fit in found.page.agreements.items() if fit)
        if (found.page.drafts or has_marks) and legible <= _LEGIBLE_SHARE * length:
            found.problem = Problem.UNKNOWN_TYPE
        return found

    found = read(ink, progress)
    # A heavy word, cropped tight, has as much ink as paper. Only reading tells which is which.
    if not ink.noisy and ink.levels.mean() > _HEAVY_INK and found.agreement < _GOOD_AGREEMENT:
        found = max(
            found, read(find_ink(grey, opposite=True), held_at(progress, 1)), key=lambda f: f.agreement
        )
    return found


def _upright_layout(ink: Ink, grey: Grey, library: Library, progress: Progress) -> Layout:
    if library.is_builtin and not ink.noisy:
        ink = with_panels(ink, grey)
    layout = find_layout(ink, grey, library.is_builtin, progress)
    return layout.upside_down() if library.is_builtin and is_upside_down(layout.bands, library) else layout
