"""Learning the page's own typeface: each label's characters, averaged, become one more stored glyph."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from hopfield_gui.ocr.text.alphabet import TO_STORED
from hopfield_gui.ocr.text.grid import COLUMNS, ROWS, Levels, windows
from hopfield_gui.ocr.text.result import Example
from hopfield_gui.ocr.text.typefaces import Face
from hopfield_gui.ocr.text.words import Draft

_ENOUGH = 40
"""Characters of one label; more would not make their average any better."""


def page_face(drafts: Sequence[Draft], originals: int) -> Face | None:
    """The average of each label's characters and of the glyph that they were recalled as.

    That glyph is taken from the store's first `originals` cuts, so that errors do not feed on themselves.
    """
    places = defaultdict(list)
    for draft in drafts:
        for index, label in enumerate(draft.labels):
            places[label].append((draft, index))
    if not places:
        return None
    store = drafts[0].path.store
    noise = float(np.mean([draft.strip.noise for draft in drafts]))
    pictures, spans = [], []
    for label, found in places.items():
        found = found[:: len(found) // _ENOUGH + 1]
        cues = np.mean(
            [draft.path.only(np.array([i])).cues(draft.strip.coarse)[0] for draft, i in found], axis=0
        )
        kin = np.flatnonzero(store.label_of == store.labels.index(label))
        if (store.cut_of[kin] < originals).any():
            kin = kin[store.cut_of[kin] < originals]
        glyph = int(kin[store.compare(cues[None], kin).argmax()])
        parent = store.picture(glyph)
        pieces = [aligned(draft.strip.fine, centre_of(draft, i), parent) for draft, i in found]
        trust = 0.7 + 8 * noise
        mean = (np.sum(pieces, axis=0) + trust * parent) / (len(pieces) + trust)
        span = 2.0 * np.median([draft.path.widths[i] for draft, i in found] + [store.widths[glyph]])
        pictures.append(
            mean.clip(0, 1) * (np.abs(np.arange(COLUMNS) + 0.5 - COLUMNS / 2) < span / 2 + 1)[:, None]
        )
        spans.append(span)
    return _face(list(places), pictures, spans)


def taught_face(examples: Sequence[Example]) -> Face | None:
    """The corrected characters of print, which were cut from the grid itself."""
    printed = [e for e in examples if e.pixels.shape[0] == ROWS and e.pixels.shape[1] <= COLUMNS]
    if not printed:
        return None
    widths = [example.pixels.shape[1] for example in printed]
    pictures = [
        windows(example.pixels.T.astype(np.float32), [(width - COLUMNS) // 2], COLUMNS)[0]
        for example, width in zip(printed, widths, strict=True)
    ]
    return _face([e.label.translate(TO_STORED) for e in printed], pictures, [width - 2 for width in widths])


def _face(labels: list[str], pictures: list[Levels], spans: Sequence[float]) -> Face:
    metrics = np.array([[span, 2, 2] for span in spans], np.float32)
    return Face(tuple(labels), np.rint(255 * np.array(pictures)).astype(np.uint8), metrics)


def centre_of(draft: Draft, index: int) -> int:
    """The fine column on which a character is centred."""
    path = draft.path
    return int(2 * path.starts[index] + path.store.widths[path.glyphs[index]])


def aligned(line: Levels, centre: int, glyph: Levels) -> Levels:
    """(COLUMNS, ROWS): the fine `line` around `centre`, moved by a pixel or two to lie best on `glyph`."""
    pieces = windows(line, centre - COLUMNS // 2 + np.array([0, -1, 1, -2, 2]), COLUMNS)
    return pieces[(pieces.reshape(len(pieces), -1) @ glyph.ravel()).argmax()]
