"""The last word on each character of print: a Hamming network over black and white glyphs.

The winner is the stored glyph that shares the most pixels with the cue, which is where MAXNET ends.
`Character.replay` builds that very network.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hopfield_gui.core.glyphs import Glyphs, Pixels
from hopfield_gui.formats.images.geometry import ink_box
from hopfield_gui.ocr.page.grid import COLUMNS, ROWS, GreyLevels, windows
from hopfield_gui.ocr.page.strips import Strip
from hopfield_gui.ocr.result import Box, Character, Example, Rival
from hopfield_gui.ocr.text.alphabet import TO_CYRILLIC, TO_STORED
from hopfield_gui.ocr.text.bending import bent
from hopfield_gui.ocr.text.confidence import doubts
from hopfield_gui.ocr.text.words import WordDraft

_RIVALS = 6
_BENT = 3
_MOVES = np.array([(across, down) for across in (0, -1, 1, -2, 2) for down in (0, -1, 1)])


def recall_line(
    draft: WordDraft, examples: Sequence[Example], unaided: float
) -> list[tuple[Character, Pixels]]:
    """Each character, and the glyph that it was recalled as, cropped. See `doubts` for `unaided`."""
    recalled = [_recall(draft, index, examples) for index in range(len(draft.labels))]
    doubtful = doubts(draft, [character.label for character, _, _ in recalled], unaided)
    return [
        (replace(character, doubtful=bool((doubt or character.doubtful) and not as_taught)), shape)
        for (character, shape, as_taught), doubt in zip(recalled, doubtful, strict=True)
    ]


def _recall(draft: WordDraft, index: int, examples: Sequence[Example]) -> tuple[Character, Pixels, bool]:
    """The character, doubtful if it tied; its glyph; and whether it is just as the user taught it."""
    store = draft.path.store
    ranked = np.argsort(-draft.scores[index], kind="stable")
    labels = ranked[draft.competing[index, ranked]][:_RIVALS]
    spelling = TO_CYRILLIC if draft.cyrillic[index] else {}
    names = [store.labels[label].translate(spelling) for label in labels]
    pairs = np.array([draft.glyphs[index, labels], store.newest[labels]]).T

    centre, span = int(draft.path.centres[index]), 2 * int(draft.path.widths[index]) + 2
    source = _cut_here(draft.strip, centre, examples)
    if source:
        centre, span = source[1], source[0].pixels.shape[1]
    width = min(COLUMNS, max(span, 2 * int(store.widths[pairs].max())) + 8)
    pixels = windows(draft.strip.fine, [centre - span // 2], span)[0] > 0.5
    cue = _centred(pixels, width)
    crop = slice((COLUMNS - width) // 2, (COLUMNS + width) // 2)
    shapes = np.array([[store.picture(glyph)[crop] for glyph in pair] for pair in pairs])
    for place, label in enumerate(labels[:_BENT]):
        if store.origins[pairs[place, 1]] == "font":  # The page has taught nothing about this label.
            shapes[place, 1] = bent(store.picture(pairs[place, 0]), draft.bends[index, label])[crop]
    stored = _laid_on(cue, _forms(shapes))
    if examples:
        # The nearest example always competes, and stands for its label if it is the nearer glyph.
        forms = _laid_on(cue, np.array([_centred(e.pixels.T, width) for e in examples])[:, None])
        nearest = int((forms != cue).sum(axis=(1, 2)).argmin())
        name = examples[nearest].label
        if source:
            name = source[0].label
        elif not store.own_glyphs:
            name = name.translate(TO_STORED).translate(spelling)
        stored, names = np.concatenate([[cue if source else forms[nearest]], stored]), [name, *names]
    distances = (stored != cue).sum(axis=(1, 2)).tolist()

    winner = int(np.argmin(distances))
    nearest_of = {names[i]: i for i in np.argsort(distances, kind="stable")[::-1].tolist()}
    rivals = sorted((i for i in nearest_of.values() if i != winner), key=distances.__getitem__)
    # MAXNET cannot part equal scores, so of tied glyphs only the one that the search preferred enters.
    entered = [winner, *(i for i in rivals if distances[i] > distances[winner])][:_RIVALS]
    leaders = [store.labels[label].translate(spelling) for label in ranked[:2]]
    box, shape = _placed(stored[winner], draft.strip, centre)
    character = Character(
        label=names[winner],
        box=box,
        position=0,
        doubtful=any(distances[i] == distances[winner] for i in rivals),
        similarity=1 - distances[winner] / cue.size,
        runners_up=tuple(Rival(names[i], 1 - distances[i] / cue.size) for i in entered[1:]),
        cue=cue.T,
        stored=Glyphs(stored[entered].transpose(0, 2, 1), [names[i] for i in entered]),
        pixels=pixels.T,
        look_alikes=tuple(name for name in leaders if name not in [names[i] for i in entered]),
    )
    return character, shape, bool(examples) and winner == 0 and distances[0] < 0.1 * cue.sum()


def _forms(shapes: GreyLevels) -> Pixels:
    """From (labels, glyphs, columns, ROWS): each as it is, and a little bolder and lighter.

    Moved by half a pixel, a sharp stem can gain or lose just one column.
    """
    between = (shapes + np.roll(shapes, 1, axis=2)) / 2
    return np.concatenate(
        [shapes > 0.5, shapes > 0.25, shapes > 0.75, between > 0.35, between > 0.65], axis=1
    )


def _cut_here(strip: Strip, centre: int, examples: Sequence[Example]) -> tuple[Example, int] | None:
    """The example that was cut from this very place, and its centre. It is cut out again as it was then."""
    for example in reversed(examples):
        span = example.pixels.shape[1]
        centres = centre + np.arange(-(span // 4), span // 4 + 1)
        same = ((windows(strip.fine, centres - span // 2, span) > 0.5) == example.pixels.T).all(axis=(1, 2))
        if same.any():
            return example, int(centres[same.argmax()])
    return None


def _centred(pixels: Pixels, width: int) -> Pixels:
    return windows(pixels.astype(np.float32), [(len(pixels) - width) // 2], width)[0].astype(bool)


def _placed(glyph: Pixels, strip: Strip, centre: int) -> tuple[Box, Pixels]:
    columns, rows = ink_box(glyph if glyph.any() else ~glyph)
    origin = centre - len(glyph) // 2
    left, top = strip.locate(origin + columns.start, rows.start)
    right, bottom = strip.locate(origin + columns.stop, rows.stop)
    box = Box(round(left), round(top), max(1, round(right) - round(left)), max(1, round(bottom) - round(top)))
    return box, glyph[columns, rows].T


def _laid_on(cue: Pixels, forms: Pixels) -> Pixels:
    """Of each label's (labels, forms, columns, ROWS), the form and the small move nearest to the cue."""
    width = len(cue)
    roomy = np.full((width + 4, ROWS + 2), -1, np.float32)
    roomy[2:-2, 1:-1] += 2 * cue
    moved = np.array([roomy[2 + x : 2 + x + width, 1 + y : 1 + y + ROWS] for x, y in _MOVES.tolist()])
    gains = forms.reshape(-1, cue.size).astype(np.float32) @ moved.reshape(len(moved), -1).T
    chosen, moves = np.divmod(gains.reshape(len(forms), -1).argmax(axis=1), len(_MOVES))
    laid = np.zeros((len(forms), *roomy.shape), bool)
    for place, (x, y) in enumerate(_MOVES[moves].tolist()):
        laid[place, 2 + x : 2 + x + width, 1 + y : 1 + y + ROWS] = forms[place, chosen[place]]
    return laid[:, 2:-2, 1:-1]
