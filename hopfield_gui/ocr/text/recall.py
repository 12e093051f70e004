"""The last word on each character of print: a Hamming network over black and white glyphs.

The networks of a line run together in the engine. `Character.replay` builds any one of them alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hopfield_gui.core.glyphs import Glyphs, Pixels
from hopfield_gui.formats.images.geometry import ink_box
from hopfield_gui.networks.hamming import recall_each
from hopfield_gui.ocr.page.grid import COLUMNS, ROWS, GreyLevels, windows
from hopfield_gui.ocr.page.strips import Strip
from hopfield_gui.ocr.result import Box, Character, Example, Rival
from hopfield_gui.ocr.text.alphabet import TO_CYRILLIC, TO_STORED
from hopfield_gui.ocr.text.bending import bent
from hopfield_gui.ocr.text.confidence import doubts
from hopfield_gui.ocr.text.words import WordDraft
from hopfield_gui.ocr.transcript import Line

RIVALS = 6
_BENT = 3
_MOVES = np.array([(across, down) for across in (0, -1, 1, -2, 2) for down in (0, -1, 1)])


class _Network(NamedTuple):
    """One character's Hamming network and its cue, as (columns, ROWS)."""

    names: list[str]
    stored: Pixels
    cue: Pixels
    pixels: Pixels
    centre: int
    tied: bool
    """A rival was kept out, since MAXNET cannot part equal scores."""
    leaders: list[str]
    example: int | None
    """Which of `stored` is a correction."""


def recall_line(draft: WordDraft, examples: Sequence[Example], unaided: float) -> Line:
    """See `doubts` for `unaided`."""
    networks = [_network(draft, index, examples) for index in range(len(draft.labels))]
    winners = recall_each([each.stored for each in networks], [each.cue for each in networks]).tolist()
    doubtful = doubts(draft, [each.names[i] for each, i in zip(networks, winners, strict=True)], unaided)
    return [
        (_character(network, winner, draft.strip, bool(doubt)), bool(opens))
        for network, winner, doubt, opens in zip(networks, winners, doubtful, draft.opens_word, strict=True)
    ]


def _network(draft: WordDraft, index: int, examples: Sequence[Example]) -> _Network:
    store = draft.path.store
    ranked = np.argsort(-draft.scores[index], kind="stable")
    labels = ranked[draft.competing[index, ranked]][:RIVALS]
    spelling = TO_CYRILLIC if draft.cyrillic[index] else {}
    names = [store.labels[label].translate(spelling) for label in labels]
    pairs = np.array([draft.glyphs[index, labels], store.newest[labels]]).T

    centre, span = int(draft.path.centres[index]), 2 * int(draft.path.widths[index]) + 2
    source = cut_here(draft.strip, centre, examples)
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

    first, *others = sorted(range(len(names)), key=distances.__getitem__)
    rivals = [i for i in {names[i]: i for i in reversed(others)}.values() if names[i] != names[first]]
    # Of tied glyphs, only the one that the search preferred enters.
    entered = sorted(
        [first, *(i for i in rivals if distances[i] > distances[first])], key=distances.__getitem__
    )[:RIVALS]
    return _Network(
        [names[i] for i in entered],
        stored[entered],
        cue,
        pixels,
        centre,
        tied=any(distances[i] == distances[first] for i in rivals),
        leaders=[store.labels[label].translate(spelling) for label in ranked[:2]],
        example=entered.index(0) if examples and 0 in entered else None,
    )


def _character(network: _Network, winner: int, strip: Strip, doubtful: bool) -> Character:
    names, cue, glyph = network.names, network.cue, network.stored[winner]
    distances = (network.stored != cue).sum(axis=(1, 2)).tolist()
    as_taught = winner == network.example and distances[winner] < 0.1 * cue.sum()
    columns, rows = ink_box(glyph if glyph.any() else ~glyph)
    origin = network.centre - len(glyph) // 2
    return Character(
        label=names[winner],
        box=box_of(strip, (origin + columns.start, rows.start), (origin + columns.stop, rows.stop)),
        position=0,
        doubtful=(doubtful or network.tied) and not as_taught,
        similarity=1 - distances[winner] / cue.size,
        runners_up=tuple(
            Rival(name, 1 - distances[i] / cue.size) for i, name in enumerate(names) if i != winner
        ),
        cue=cue.T,
        stored=Glyphs(network.stored.transpose(0, 2, 1), names),
        pixels=network.pixels.T,
        restored=glyph[columns, rows].T,
        look_alikes=tuple(name for name in network.leaders if name not in names),
    )


def _forms(shapes: GreyLevels) -> Pixels:
    """From (labels, glyphs, columns, ROWS): each as it is, and a little bolder and lighter.

    Moved by half a pixel, a sharp stem can gain or lose just one column.
    """
    between = (shapes + np.roll(shapes, 1, axis=2)) / 2
    return np.concatenate(
        [shapes > 0.5, shapes > 0.25, shapes > 0.75, between > 0.35, between > 0.65], axis=1
    )


def cut_here(strip: Strip, centre: int, examples: Sequence[Example]) -> tuple[Example, int] | None:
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


def box_of(strip: Strip, corner: tuple[float, float], opposite: tuple[float, float]) -> Box:
    """In the picture, from two (column, row) of the fine grid."""
    left, top, right, bottom = map(round, (*strip.locate(*corner), *strip.locate(*opposite)))
    return Box(left, top, max(1, right - left), max(1, bottom - top))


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
