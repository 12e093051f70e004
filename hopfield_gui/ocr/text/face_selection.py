"""Finding the typefaces of a page, by which stored glyphs explain its lines best."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from hopfield_gui.core.glyphs import Floats, Indices
from hopfield_gui.core.progress import Progress, held_at
from hopfield_gui.formats.images.geometry import resized
from hopfield_gui.ocr.page.grid import GreyLevels
from hopfield_gui.ocr.page.strips import Strip
from hopfield_gui.ocr.parallel import in_parallel
from hopfield_gui.ocr.text.costs import glyph_costs
from hopfield_gui.ocr.text.fit import agreement
from hopfield_gui.ocr.text.library import Library
from hopfield_gui.ocr.text.search import quick_paths, totals_by_cut
from hopfield_gui.ocr.text.templates import CLOSE, TemplateCut, Templates

_STRETCHES = (0.78, 0.88, 1.0, 1.11, 1.25)
_SAMPLE = 360
"""Fine columns: about fifteen letters."""
_STYLE_SLACK = 0.05
"""A face suits a line if it scores within this share of the best, and within what chance allows."""
_CUTS, _CUTS_FOR_FEW, _FEW_LINES, _CUTS_IF_CLOSE = 12, 20, 3, 5
"""How many cuts a style stores: usually, if it has few lines, and if the best fit closely."""
_SMALLEST_FELLOW = 0.8
"""Smaller print is more blurred, and would spoil what a style learns."""
_LEADERS = 3
_AT_ONCE = 5
_LONG_LINE, _CLOSE_FIT = 15, 0.975


@dataclass(frozen=True, eq=False)
class Style:
    """Lines that are set alike, by their numbers, and the cuts that suit them, the best first."""

    lines: list[int]
    cuts: list[TemplateCut]
    spare: Sequence[TemplateCut] = ()
    """All the cuts that were tried, for a line with a character that its fellows did not have."""


def face_scores(strips: Sequence[Strip], store: Templates, stretches: Sequence[float] = (1.0,)) -> Floats:
    """(lines, stretches, cuts): how well each cut explains the inkiest part of a line, stretched so."""
    # Squeezing the line is far cheaper than stretching every glyph.
    squeezed = [
        resized(line, (round(len(line) / each / 2), line.shape[1]), "BICUBIC")
        for line in map(_inkiest_part, strips)
        for each in stretches
    ]
    costs = glyph_costs(store, float(np.median([strip.noise for strip in strips])))
    totals = totals_by_cut(store, squeezed, [*stretches] * len(strips), costs, strips[0].ink.noisy)
    return np.array(stretches)[:, None] * totals.reshape(len(strips), len(stretches), -1)


def _inkiest_part(strip: Strip) -> GreyLevels:
    if len(strip.soft) <= _SAMPLE:
        return strip.soft
    ink = strip.soft.sum(axis=1).cumsum()
    return strip.soft[(ink[_SAMPLE:] - ink[:-_SAMPLE]).argmax() :][:_SAMPLE]


def find_styles(by_line: dict[int, Strip], library: Library, progress: Progress) -> list[Style]:
    """Group the lines by the faces that suit them, and choose each group's cuts."""
    if not by_line:
        return []
    numbers, strips = np.array(list(by_line)), list(by_line.values())
    batches = [strips[first : first + _AT_ONCE] for first in range(0, len(strips), _AT_ONCE)]
    scores = np.concatenate(in_parallel(partial(face_scores, store=library.everything), batches, progress))[
        :, 0
    ]
    best = scores.max(axis=1).clip(0)
    noise, sizes = np.array([(strip.noise, strip.down) for strip in strips]).T
    slack = _STYLE_SLACK * best + 2 * np.sqrt(noise * best) + 2
    groups, left = [], np.arange(len(strips))
    while len(left):
        suits = scores[left] >= (best - slack)[left, None]
        face = int((suits * (scores[left].clip(0) + 1)).sum(axis=0).argmax())
        chosen = suits[:, face] & (sizes[left] > _SMALLEST_FELLOW * np.median(sizes[left][suits[:, face]]))
        lines, left = left[chosen], left[~chosen]
        groups.append(lines)

    def style(lines: Indices) -> Style:
        longest = sorted(lines, key=lambda line: -best[line])
        return Style(numbers[lines].tolist(), _choose_cuts([strips[line] for line in longest], library))

    return in_parallel(style, groups, held_at(progress, 1))


def best_cuts(strips: list[Strip], library: Library) -> list[TemplateCut]:
    """Every face at the width that suits the lines, the best first, and the best few at a second width."""
    scores = np.sum([face_scores([strip], library.everything, _STRETCHES)[0] for strip in strips], axis=0)
    first, second = np.argsort(-scores, axis=0)[:2]
    choices = [(first[face], face) for face in range(scores.shape[1])]
    choices += [(second[face], face) for face in np.argsort(-scores.max(axis=0))[:_LEADERS]]
    choices.sort(key=lambda choice: -scores[choice])
    return [library.cut(library.faces[face], _STRETCHES[width]) for width, face in choices]


def _fit_closely(cuts: list[TemplateCut], strip: Strip) -> bool:
    """Whether a long line is set in one of these faces, or one very like it, so that others need no trial."""
    [path] = quick_paths(Templates(cuts, detail=CLOSE), [strip])
    return len(path.glyphs) > _LONG_LINE and agreement(strip, path) > _CLOSE_FIT


def _choose_cuts(strips: list[Strip], library: Library) -> list[TemplateCut]:
    # Few lines teach little about their own face, and take little time, so they get more faces.
    cuts = best_cuts(strips[:2], library)[: _CUTS_FOR_FEW if len(strips) < _FEW_LINES else _CUTS]
    if not strips[0].ink.noisy and _fit_closely(cuts[:2], strips[0]):
        cuts = cuts[:_CUTS_IF_CLOSE]
    faces = [cut.face for cut in cuts]
    cuts += [library.cut(cut.face, cut.stretch, tight=True) for cut in cuts[:_LEADERS]]
    if strips[0].ink.noisy:
        return cuts
    return cuts + [library.cut(face, emphasis=True) for face in library.emphases if face not in faces]
