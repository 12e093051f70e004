"""Which stored glyphs compete for each character: those of its word's script, and of its kind.

No pixel tells Russian о from Latin o, and in many faces none tells l from I or O from 0. There is no
dictionary: a word keeps to one script, and to small letters, capitals or digits unless the ink insists.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from hopfield_gui.core.glyphs import Floats, Indices, Pixels
from hopfield_gui.ocr.page.strips import Strip
from hopfield_gui.ocr.text.alphabet import CharacterKind, Script, kind_of
from hopfield_gui.ocr.text.bending import BEND, bending_gains
from hopfield_gui.ocr.text.costs import glyph_costs, temperature
from hopfield_gui.ocr.text.merge_splits import mended
from hopfield_gui.ocr.text.search import Matches, SearchPath, placed
from hopfield_gui.ocr.text.spacing import word_starts
from hopfield_gui.ocr.text.templates import UNMATCHED, Templates

_BEYOND_BENDING = 6.0
"""A lead that no bending of a rival makes up."""
SCRIPTS = (Script.LATIN.value, Script.CYRILLIC.value)
_VOWELS = set("aeiouyąęóäöüéèà")
_CLOSING = set(")]!?/")
"""Marks that look like a 1, an I or a J, and seldom stand right before a letter or a digit."""
# From (row) and to (column): small, capital, digit, mark.
_KIND_CHANGES = np.array([[0, 2.5, 2.5, 0.5], [1.2, 0, 2, 0.5], [2, 2, 0, 0.3], [0.5, 0.5, 0.3, 0.5]])
_LEAST_UNIT = 0.6
"""The price of a change of script or kind is counted in a unit of this score and two temperatures."""
_MENDING_PRICE, _SCRIPT_CHANGE, _PAGE_SCRIPT, _LATIN_TIE, _ODD_MARK = 2.5, 2, 1.5, 0.01, 3
"""In those units."""
_STRAY_PROOF = 0.5, 4
"""Under noise, the score that a stray mark needs, and the temperatures on top."""
_BENT_LEADERS, _FAR_RARER = 5, 1.5


@dataclass(frozen=True, eq=False)
class LineDraft:
    """One reading of a line. Arrays run over its characters, and then over the store's labels."""

    strip: Strip
    path: SearchPath
    opens_word: Pixels
    cyrillic: Pixels
    lead: float
    """By how much the line reads better as Russian than as Latin."""
    glyphs: Indices
    """The best glyph of each label."""
    bends: Floats
    scores: Floats
    competing: Pixels

    @cached_property
    def winners(self) -> Indices:
        return np.where(self.competing, self.scores, -np.inf).argmax(axis=1)

    @cached_property
    def labels(self) -> list[str]:
        return [self.path.store.labels[winner] for winner in self.winners]

    def only(self, kept: Pixels) -> "LineDraft":
        opens_word = np.diff(self.opens_word.cumsum()[kept], prepend=0) > 0
        arrays = ("cyrillic", "glyphs", "bends", "scores", "competing")
        return replace(
            self,
            path=self.path.only(kept),
            opens_word=opens_word,
            **{name: getattr(self, name)[kept] for name in arrays},
        )

    def leads(self, among_all: bool = False) -> Floats:
        """Of each winner over the next label that competed, or over the next of all."""
        rows = np.arange(len(self.scores))
        others = np.where(self.competing | among_all, self.scores, -np.inf)
        others[rows, self.winners] = -np.inf
        return self.scores[rows, self.winners] - others.max(axis=1)


def read_line(strip: Strip, store: Templates, untaught: Floats, page_lead: float) -> LineDraft:
    """`untaught` are the rarities. `page_lead`, from -1 to 1, is how Russian the whole page has looked."""
    rarities = untaught.copy()
    rarities[store.label_of[store.origins == "user"]] = 0
    costs = glyph_costs(store, strip.noise, rarities)
    scripts = np.array([store.scripts[store.newest] & script > 0 for script in SCRIPTS])
    matches = Matches(store, [strip], costs, phases=2)
    unit = _LEAST_UNIT + 2 * temperature(strip.noise)
    latin, russian = (mended(matches.best_path(s), matches, s, _MENDING_PRICE * unit) for s in SCRIPTS)
    path, cyrillic = _merge(latin, russian, unit, page_lead)
    if strip.ink.noisy:
        kept = _not_stray(path, _STRAY_PROOF[0] + _STRAY_PROOF[1] * temperature(strip.noise))
        path, cyrillic = path.only(kept), cyrillic[kept]
    opens_word = word_starts(path)
    cues = placed(strip.soft, path)
    every = store.compare(cues, path.widths) - costs
    glyphs = store.best_by_label(every)
    scores = np.take_along_axis(every, glyphs, axis=1)
    leaders = np.argsort(-np.where(scripts[cyrillic.astype(int)], scores, -np.inf))[:, :_BENT_LEADERS]
    first, second = np.take_along_axis(scores, leaders[:, [0, min(1, leaders.shape[1] - 1)]], axis=1).T
    rows = np.flatnonzero(first - second < _BEYOND_BENDING * unit)[:, None]
    leaders = leaders[rows[:, 0]]
    bends = np.zeros((*scores.shape, BEND), np.float16)
    gains, bends[rows, leaders] = bending_gains(
        cues[rows[:, 0]], store.weights_of(glyphs[rows, leaders]), strip.noise
    )
    scores[rows, leaders] += gains
    competing = np.zeros(scores.shape, bool)
    for start, stop in pairwise([*np.flatnonzero(opens_word), len(scores)]):
        cyrillic[start:stop] = cyrillic[start:stop].mean() > 0.5
        in_script = scripts[int(cyrillic[start])]
        competing[start:stop] = _of_one_kind(scores[start:stop], store, in_script, unit)
    winners = np.where(competing, scores, -np.inf).argmax(axis=1)
    # The last recall has no biases, so a far rarer label that has lost here does not enter it.
    competing &= (rarities <= untaught[winners, None] + _FAR_RARER) & (scores > UNMATCHED)
    competing[np.arange(len(winners)), winners] = True
    lead = float(russian.scores.sum() - latin.scores.sum())
    return LineDraft(strip, path, opens_word, cyrillic, lead, glyphs, bends, scores, competing)


def _merge(
    latin: SearchPath, russian: SearchPath, unit: float, page_lead: float
) -> tuple[SearchPath, Pixels]:
    """Each word from the reading that suits it, though a change of script needs good reason."""
    paths = (latin, russian)
    gaps = [_spaces(path) for path in paths]
    cuts = [
        (max(start, other_start) + min(stop, other_stop)) / 2
        for start, stop in gaps[0]
        for other_start, other_stop in gaps[1]
        if max(start, other_start) < min(stop, other_stop)
    ]
    words = [np.searchsorted(cuts, path.starts) for path in paths]
    totals = np.stack([np.bincount(w, p.scores, len(cuts) + 1) for w, p in zip(words, paths, strict=True)], 1)
    totals = totals / unit + np.array([0, _PAGE_SCRIPT * page_lead - _LATIN_TIE])
    choice = likeliest(totals, [_SCRIPT_CHANGE * (1 - np.eye(2))] * len(cuts))
    parts = [
        path.only(choice[word] == script)
        for script, (path, word) in enumerate(zip(paths, words, strict=True))
    ]
    glyphs, starts, scores = (
        np.concatenate([getattr(part, name) for part in parts]) for name in ("glyphs", "starts", "scores")
    )
    order = np.argsort(starts)
    return SearchPath(latin.store, glyphs, starts, scores).only(order), order >= len(parts[0].glyphs)


def _not_stray(path: SearchPath, proof: float) -> Pixels:
    """False for specks: a mark needs more `proof` anywhere but at the end of a word, as does a lone glyph."""
    labels = path.labels
    kept = np.ones(len(labels), bool)
    # The faintest go first, since a speck can hide the end of the word before it.
    for needed in (proof / 2, proof):
        left = np.flatnonzero(kept)
        opens = np.append(word_starts(path.only(left)), True)
        for place, index in enumerate(left):
            is_mark = kind_of(labels[index]) is CharacterKind.MARK
            after_letter = not opens[place] and labels[left[place - 1]] not in ".,:;-'"
            closing = (
                labels[index] in ".,:;"
                and after_letter
                and (opens[place + 1] or labels[left[place + 1]] in '")')
            )
            suspect = not closing if is_mark else opens[place] and opens[place + 1]
            kept[index] = not suspect or path.scores[index] > needed
    return kept


def _spaces(path: SearchPath) -> list[tuple[int, int]]:
    ends = path.centres + path.widths
    return [(ends[i - 1], path.starts[i]) for i in np.flatnonzero(word_starts(path))[1:]]


def _of_one_kind(scores: Floats, store: Templates, in_script: Pixels, unit: float) -> Pixels:
    """(characters, labels): the labels that compete in a word."""
    labels, kinds = store.labels, store.kinds
    members = (kinds == np.arange(len(CharacterKind))[:, None]) & in_script
    masked = np.where(members, scores[:, None], -1e6)
    best, winners = masked.max(axis=2) / unit, masked.argmax(axis=2)
    first = int((best.argmax(axis=1) != CharacterKind.MARK.value).argmax())
    changes = np.repeat(_KIND_CHANGES[None], len(scores), axis=0)
    changes[first, CharacterKind.CAPITAL.value, CharacterKind.SMALL.value] = 0
    small = [labels[winner] for winner in winners[:, CharacterKind.SMALL.value]]
    if small[first] == "l" and not _VOWELS.intersection(small[first + 1 : first + 2]):
        best[first, CharacterKind.SMALL.value] -= 1
    leading = best.argmax(axis=1).tolist()
    for place in range(len(scores) if len(scores) > 1 else 0):
        mark, after = labels[winners[place, CharacterKind.MARK.value]], leading[place + 1 : place + 2]
        if (
            mark in _CLOSING and after not in ([], [CharacterKind.MARK.value]) and (mark != "/" or not place)
        ) or (mark == "$" and CharacterKind.DIGIT.value not in leading):
            best[place, CharacterKind.MARK.value] -= _ODD_MARK
    return members[likeliest(best, list(changes[:-1]))]


def likeliest(scores: Floats, changes: Sequence[Floats]) -> Indices:
    """Viterbi: the state at each of (steps, states) with the best sum, less changes[step][from, to]."""
    totals, origins = scores[0], []
    for score, change in zip(scores[1:], changes, strict=True):
        options = totals[:, None] - change
        origins.append(options.argmax(axis=0))
        totals = options.max(axis=0) + score
    states = [int(totals.argmax())]
    for origin in reversed(origins):
        states.append(int(origin[states[-1]]))
    return np.array(states[::-1])
