"""The last word on each character of print: a Hamming network over black and white glyphs.

The winner is the stored glyph that shares the most pixels with the cue, which is where MAXNET ends.
`Character.replay` builds that very network.
"""

import numpy as np

from hopfield_gui.core.glyphs import Glyphs, Pixels
from hopfield_gui.ocr.text.alphabet import TO_CYRILLIC
from hopfield_gui.ocr.text.bending import bent
from hopfield_gui.ocr.text.costs import temperature
from hopfield_gui.ocr.text.grid import COLUMNS, ROWS, windows
from hopfield_gui.ocr.text.result import Box, Character, Rival
from hopfield_gui.ocr.text.strips import Strip
from hopfield_gui.ocr.text.words import Draft

_RIVALS = 6
_BENT = 3
_INK_LEVELS = np.array([0.5, 0.25, 0.75])[:, None, None]
"""Each glyph is tried as it is, a little bolder and a little lighter."""
_MOVES = [(across, down) for across in (0, -1, 1, -2, 2) for down in (0, -1, 1)]


def recall_character(draft: Draft, index: int) -> tuple[Character, Pixels]:
    """The character, and the glyph that it was recalled as, cropped to its box."""
    store, scores = draft.path.store, draft.scores[index]
    candidates, entrants = _candidates(draft, index)
    labels, pairs = list(candidates), np.array(list(candidates.values()))

    centre, span = int(draft.path.centres[index]), 2 * int(draft.path.widths[index]) + 2
    width = min(COLUMNS, max(span, 2 * int(store.widths[pairs].max())) + 8)
    pixels = windows(draft.strip.fine, [centre - span // 2], span)[0] > 0.5
    cue = np.pad(pixels, (((width - span) // 2,), (0,)))
    crop = slice((COLUMNS - width) // 2, (COLUMNS + width) // 2)
    shapes = np.array([[store.picture(glyph)[crop] for glyph in pair] for pair in pairs])
    for place, label in enumerate(labels[:_BENT]):
        if store.origins[pairs[place, 1]] == "font":  # The page has taught nothing about this label.
            shapes[place, 1] = bent(store.picture(draft.glyphs[index, label]), draft.bends[index, label])[
                crop
            ]
    stored = _laid_on(cue, (shapes[:, :, None] > _INK_LEVELS).reshape(len(labels), -1, width, ROWS))
    distances = (stored != cue).sum(axis=(1, 2))

    winner, *losers = np.argsort(distances[:entrants], kind="stable").tolist()
    # MAXNET cannot part equal scores, so of tied glyphs only the one that the search preferred enters.
    entered = [winner, *(i for i in losers if distances[i] > distances[winner])]
    names = [store.labels[label] for label in labels]
    if draft.cyrillic[index]:
        names = [name.translate(TO_CYRILLIC) for name in names]
    similarity = (1 - distances / cue.size).tolist()
    lead = scores[labels[winner]] - max((scores[labels[i]] for i in losers), default=-np.inf)
    as_taught = store.origins[pairs[winner, 0]] == "user" and distances[winner] < 0.1 * cue.sum()
    doubtful = len(entered) < entrants or lead < 3 * temperature(draft.strip.noise)
    box, shape = _placed(stored[winner], draft.strip, centre)
    character = Character(
        label=names[winner],
        box=box,
        position=0,
        doubtful=bool(doubtful and not as_taught),
        similarity=similarity[winner],
        runners_up=tuple(Rival(names[i], similarity[i]) for i in np.argsort(distances) if i != winner),
        cue=cue.T,
        stored=Glyphs(stored[entered].transpose(0, 2, 1), [names[i] for i in entered]),
        pixels=pixels.T,
    )
    return character, shape


def _candidates(draft: Draft, index: int) -> tuple[dict[int, tuple[int, int]], int]:
    """Two glyphs for each leading label, and how many of these labels, from the first on, compete.

    The rest are look-alikes that do not suit the word. The user's nearest example always competes.
    """
    store, glyphs, competing = draft.path.store, draft.glyphs[index], draft.competing[index]
    ranked = np.argsort(-draft.scores[index], kind="stable")
    candidates = {}
    if draft.corrections is not None:
        example = draft.corrections[index]
        label = int(store.label_of[example])
        candidates[label] = (example, glyphs[label] if competing[label] else example)
    for label in ranked[competing[ranked]][:_RIVALS].tolist():
        candidates.setdefault(label, (glyphs[label], store.newest[label]))
    entrants = len(candidates)
    for label in ranked[:2].tolist():
        candidates.setdefault(label, (glyphs[label], store.newest[label]))
    return candidates, entrants


def _placed(glyph: Pixels, strip: Strip, centre: int) -> tuple[Box, Pixels]:
    inked = glyph if glyph.any() else ~glyph
    columns, rows = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    origin = centre - len(glyph) // 2
    left, top = strip.locate(origin + columns[0], rows[0])
    right, bottom = strip.locate(origin + columns[-1] + 1, rows[-1] + 1)
    box = Box(round(left), round(top), max(1, round(right) - round(left)), max(1, round(bottom) - round(top)))
    return box, glyph[columns[0] : columns[-1] + 1, rows[0] : rows[-1] + 1].T


def _laid_on(cue: Pixels, forms: Pixels) -> Pixels:
    """Of each label's (labels, forms, columns, ROWS), the form and the small move nearest to the cue."""
    width = len(cue)
    roomy = np.pad(np.where(cue, np.float32(1), np.float32(-1)), ((2,), (1,)), constant_values=-1)
    moved = np.array([roomy[2 + x : 2 + x + width, 1 + y : 1 + y + ROWS].ravel() for x, y in _MOVES])
    gains = forms.reshape(len(forms), -1, cue.size).astype(np.float32) @ moved.T
    best = zip(*np.divmod(gains.reshape(len(forms), -1).argmax(axis=1), len(_MOVES)), strict=True)
    return np.array(
        [np.roll(own[form], _MOVES[move], (0, 1)) for own, (form, move) in zip(forms, best, strict=True)]
    )
