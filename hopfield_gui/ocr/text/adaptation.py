"""Learning the page's own typeface: each label's characters, averaged, become one more stored glyph."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Literal

import numpy as np
from scipy import ndimage

from hopfield_gui.core.glyphs import Indices
from hopfield_gui.ocr.page.grid import COLUMNS, ROWS, GreyLevels, windows
from hopfield_gui.ocr.result import Example
from hopfield_gui.ocr.text.alphabet import BASE_LETTERS, TO_STORED
from hopfield_gui.ocr.text.costs import temperature
from hopfield_gui.ocr.text.search import placed
from hopfield_gui.ocr.text.templates import WHOLE_CUTS, TemplateCut, Templates
from hopfield_gui.ocr.text.typefaces import Face, Pictures, stretched
from hopfield_gui.ocr.text.words import LineDraft

_ENOUGH = 24
"""Characters of one label; more would not make their average any better."""
_CLOSE_RIVALS = 3
_TRUST, _LONE_TRUST, _NOISE_TRUST = 0.7, 1.2, 8
"""The stored glyph counts as so many characters of the page, and more for each unit of noise."""
_STROKE_LEVEL, _STROKE_REACH = 0.3, 7
_MOST_MOVE, _MOVES = 2, (2, 1, 3, 0, 4)
"""Fine columns, and the places that they give, the middle one first."""
_SPAN_ROOM = 1.5
"""Fine columns that a learned glyph keeps beyond its span."""


def useful_cuts(drafts: Sequence[LineDraft]) -> list[TemplateCut]:
    """The best cuts of the drafts' store, and of the others only the glyphs that won or came close."""
    store = drafts[0].path.store
    leaders = [
        np.take_along_axis(d.glyphs, np.argsort(-d.scores)[:, :_CLOSE_RIVALS], 1).ravel() for d in drafts
    ]
    used = np.unique(np.concatenate(leaders + [draft.path.glyphs for draft in drafts]))
    used = used[(store.cut_of[used] >= WHOLE_CUTS)]
    parts = [
        store.cuts[i].only(store.index_in_cut[used[store.cut_of[used] == i]])
        for i in np.unique(store.cut_of[used])
    ]
    return [*store.cuts[:WHOLE_CUTS], *parts]


def page_face(drafts: Sequence[LineDraft]) -> Face | None:
    """The average of each label's characters and of the glyph that they were recalled as.

    That glyph is one of a typeface, not an earlier average, so that errors do not feed on themselves.
    """
    places: dict[str, list[tuple[LineDraft, int]]] = defaultdict(list)
    for draft in drafts:
        for index, label in enumerate(draft.labels):
            places[label].append((draft, index))
    # A character that stands alone would learn to recall itself, so it must be clean and clearly read.
    places = {label: found for label, found in places.items() if len(found) > 1 or _is_clear(*found[0])}
    # The lines may have been read with different stores, and a store may know a label only from the page.
    stores = list(dict.fromkeys(draft.path.store for draft in drafts))
    parents = {label: kind for label in places if (kind := _parents(label, stores))}
    if not (places := {label: places[label] for label in parents}):
        return None
    noise = float(np.mean([draft.strip.noise for draft in drafts]))
    pictures, spans, rooms = [], [], []
    cues_of = cache(lambda draft: placed(draft.strip.soft, draft.path))
    for label, found in places.items():
        found = found[:: len(found) // _ENOUGH + 1]
        cues = np.mean([cues_of(draft)[i] for draft, i in found], axis=0)
        store, kin = parents[label]
        products = cues.reshape(len(cues), -1) @ store.weights_of(kin).reshape(len(kin), -1).T
        glyph = int(kin[(2 * products.max(axis=0) - store.energies[kin]).argmax()])
        parent = store.picture(glyph)
        pieces = [_aligned(draft.strip.fine, int(draft.path.centres[i]), parent) for draft, i in found]
        trust = (_TRUST if len(found) > 1 else _LONE_TRUST) + _NOISE_TRUST * noise
        change = np.sum(pieces - parent, axis=0) / (len(pieces) + trust)
        if drafts[0].strip.ink.noisy:
            # What is grainy, or far from every stroke, is noise and not the face.
            change = ndimage.gaussian_filter(change, 1.0) * (
                ndimage.maximum_filter(parent, _STROKE_REACH) > _STROKE_LEVEL
            )
        mean = parent + change
        span = np.median(
            [draft.path.store.spans[draft.path.glyphs[i]] for draft, i in found] + [store.spans[glyph]]
        )
        pictures.append(
            mean.clip(0, 1)
            * (np.abs(np.arange(COLUMNS) + 0.5 - COLUMNS / 2) < span / 2 + _SPAN_ROOM)[:, None]
        )
        spans.append(span)
        rooms.append(store.cuts[store.cut_of[glyph]].face.metrics[store.index_in_cut[glyph], 1:])
    learned = _face(list(places), pictures, spans, rooms, "page")
    return _with_accents(learned, stores[0].cuts[0])


def _with_accents(learned: Face, cut: TemplateCut) -> Face:
    """With the accents of `cut` on the learned letters, or a learned c would beat every stored ć."""
    font = cut.face
    pairs = [
        (font.labels.index(label), font.labels.index(base), learned.labels.index(base))
        for label, base in BASE_LETTERS.items()
        if label not in learned.labels and base in learned.labels and {label, base} <= font.bearings.keys()
    ]
    if not pairs or font.origin != "font":
        return learned
    accented, plain, bases = np.transpose(pairs)
    pictures = []
    for whole, bare, base in zip(
        *(stretched(font.pictures[each], cut.stretch) for each in (accented, plain)),
        learned.pictures[bases] / np.float32(255),
        strict=True,
    ):
        bare, base = (_aligned(each, COLUMNS // 2, whole) for each in (bare, base))
        pictures.append(np.maximum(base, whole - 2 * bare))
    metrics = learned.metrics[bases] + font.metrics[accented] - font.metrics[plain]
    return replace(
        learned,
        labels=(*learned.labels, *(font.labels[glyph] for glyph in accented)),
        pictures=Pictures.of([*stretched(learned.pictures[:], 1), *pictures]),
        metrics=np.concatenate([learned.metrics, metrics]),
    )


def _parents(label: str, stores: list[Templates]) -> tuple[Templates, Indices] | None:
    """The label's glyphs that were not learned from the page, in the first store that has any."""
    for store in stores:
        if label in store.labels:
            kin = np.flatnonzero((store.label_of == store.labels.index(label)) & (store.origins != "page"))
            if len(kin):
                return store, kin
    return None


def _is_clear(draft: LineDraft, index: int) -> bool:
    return not draft.strip.ink.noisy and bool(draft.leads()[index] > 2 * temperature(0))


def printed_examples(examples: Sequence[Example]) -> list[Example]:
    """The corrected characters of print, which were cut from the grid itself. The last correction holds."""
    printed = [e for e in examples if e.pixels.shape[0] == ROWS and e.pixels.shape[1] <= COLUMNS]
    return list({example.pixels.tobytes(): example for example in printed}.values())


def taught_face(printed: Sequence[Example]) -> Face:
    widths = [example.pixels.shape[1] for example in printed]
    pictures = [
        windows(example.pixels.T.astype(np.float32), [(width - COLUMNS) // 2], COLUMNS)[0]
        for example, width in zip(printed, widths, strict=True)
    ]
    return _face(
        [e.label.translate(TO_STORED) for e in printed],
        pictures,
        [width - 2 for width in widths],
        [(0, 0)] * len(widths),
        "user",
    )


def _face(
    labels: list[str],
    pictures: list[GreyLevels],
    spans: Sequence[float],
    rooms: Sequence[Sequence[float]],
    origin: Literal["page", "user"],
) -> Face:
    metrics = np.array([[span, *room] for span, room in zip(spans, rooms, strict=True)], np.float32)
    return Face(tuple(labels), Pictures.of(pictures), metrics, origin=origin)


def _aligned(line: GreyLevels, centre: int, glyph: GreyLevels) -> GreyLevels:
    """(COLUMNS, ROWS): the fine `line` around `centre`, moved by a pixel or two to lie best on `glyph`."""
    pieces = windows(line, [centre - COLUMNS // 2 - _MOST_MOVE], COLUMNS + 2 * _MOST_MOVE)[0]
    move = max(_MOVES, key=lambda move: np.vdot(pieces[move : move + COLUMNS], glyph))
    return pieces[move : move + COLUMNS]
