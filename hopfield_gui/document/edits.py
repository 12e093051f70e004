"""Each edit makes a new document from an old one."""

import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from hopfield_gui.analysis.task import Cue, Entry, NamedCue, task_of
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyph, Glyphs, Pixels
from hopfield_gui.core.kinds import INK, SOUND, PatternKind, kind_of
from hopfield_gui.core.kinds.base import NOISE, WHITE, Colour
from hopfield_gui.core.parameters import Links
from hopfield_gui.document.document import Document
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.networks.setup import Setup

DEFAULT_GRID = (16, 16)
_FIRST_NOISE = 0.2


def blank_document(shape: tuple[int, int] = DEFAULT_GRID, kind: PatternKind = INK) -> Document:
    return Document(Cue(kind.blank(shape)))


def document_of(glyphs: Glyphs, noise: float | None = None) -> Document:
    """The patterns stored, and the first as a damaged cue, so that a recall can start at once.

    Without a `noise`, the damage is their kind's usual one.
    """
    damage, amount = glyphs.kind.usual_damage if noise is None else (NOISE, noise)
    stored = add_glyphs(blank_document(glyphs.shape, glyphs.kind), glyphs)
    return with_cue(use_as_cue(stored, 0), **{damage.name: amount})


def welcome_document() -> Document:
    """A few unlike letters, which even Hebb's rule restores."""
    return document_of(builtin_glyphs("opening", DEFAULT_GRID), _FIRST_NOISE)


def with_cue(document: Document, **changes: Any) -> Document:
    return replace(document, cue=replace(document.cue, **changes))


def draw_cue(document: Document, pixels: Pixels, unknown: Pixels | None = None) -> Document:
    """The cue becomes just what is seen, so any damage is now part of the drawing."""
    origin = None if document.kind.is_blank(pixels) else document.cue.origin
    return replace(document, cue=Cue(pixels, origin=origin, unknown=unknown))


def scribble(document: Document, stroke: Pixels, colour: Colour = WHITE) -> Document:
    """Paint the cue, as it is seen, wherever the mask `stroke` is True. On a clip the pen leaves silence."""
    unknown = ~(document.cue.known() | stroke)
    painted = document.kind.painted(document.damaged_cue(), stroke, colour)
    return draw_cue(document, painted, unknown if unknown.any() else None)


def hide(document: Document, stroke: Pixels) -> Document:
    """Make the cue's pixels or samples unknown wherever the mask `stroke` is True."""
    painted = document.cue.unknown
    return with_cue(document, unknown=stroke if painted is None else stroke | painted)


def transform_cue(document: Document, change: Callable[[Pixels], Pixels]) -> Document:
    """Invert or shift the drawing, under the same damage."""
    return with_cue(document, drawing=change(document.cue.drawing))


def use_as_cue(document: Document, index: int) -> Document:
    pixels = document.entries[index].pixels
    return with_cue(document, drawing=pixels, origin=pixels, unknown=None)


def unused_label(document: Document) -> str:
    taken = {entry.label for entry in document.entries}
    return next(str(number) for number in count(len(document.entries) + 1) if str(number) not in taken)


def store_cue(document: Document, label: str) -> Document:
    """Store the drawing without its damage. If that is stored already, the damage is what is wanted."""
    if any(np.array_equal(entry.pixels, document.cue.drawing) for entry in document.entries):
        document = draw_cue(document, document.damaged_cue())
    drawing = document.cue.drawing
    return with_cue(replace(document, entries=(*document.entries, Entry(label, drawing))), origin=drawing)


def add_glyphs(document: Document, glyphs: Glyphs) -> Document:
    """Add them on the document's grid, leaving out those that are stored already.

    A longer clip lengthens the grid. An empty memory takes on another kind, and then the patterns' grid too.
    """
    if glyphs.kind is not document.kind and not (document.entries or document.test_cues):
        blank = Cue(glyphs.kind.blank(glyphs.shape))
        document = replace(on_other_neurons(document), cue=blank)
    document.kind.check_same(glyphs.kind)
    if glyphs.kind is SOUND:
        document = resize_grid(document, max(document.shape, glyphs.shape))
    present = {(entry.label, entry.pixels.tobytes()) for entry in document.entries}
    pairs = zip(glyphs.labels, glyphs.on_grid(document.shape).pixels, strict=True)
    added = (Entry(label, pixels) for label, pixels in pairs if (label, pixels.tobytes()) not in present)
    return replace(document, entries=(*document.entries, *added))


def store_alphabet(document: Document) -> Document:
    """A to Z, in order and switched on, before any other glyphs."""
    document.kind.check_same(INK)
    alphabet = task_of(builtin_glyphs("latin", document.shape)).entries
    own = {(entry.label, entry.pixels.tobytes()): entry for entry in document.entries}
    letters = [replace(own.pop((each.label, each.pixels.tobytes()), each), enabled=True) for each in alphabet]
    return replace(
        document,
        entries=(
            *letters,
            *(entry for entry in document.entries if (entry.label, entry.pixels.tobytes()) in own),
        ),
    )


def empty_memory(document: Document) -> Document:
    """With a blank cue, to draw the first glyph on."""
    return replace(document, entries=(), random_memories=0, cue=Cue(document.kind.blank(document.shape)))


def add_test_cues(document: Document, cues: Iterable[NamedCue]) -> Document:
    """But for those that are there already."""
    cues = list(cues)
    for cue in cues:
        document.kind.check_same(kind_of(cue.pixels))
    present = {(cue.label, cue.pixels.tobytes()): cue for cue in document.test_cues}
    added = (cue for cue in cues if present.get((cue.label, cue.pixels.tobytes())) != cue)
    return replace(document, test_cues=(*document.test_cues, *added))


def as_test_cue(cue: Cue, seed: int, label: str) -> NamedCue:
    """Just as it is shown, with its damage."""
    return NamedCue(label, cue.damaged(seed), cue.lost())


def change_entries(document: Document, indices: Collection[int], **changes: Any) -> Document:
    chosen = set(indices)
    entries = (
        replace(entry, **changes) if k in chosen else entry for k, entry in enumerate(document.entries)
    )
    return replace(document, entries=tuple(entries))


def redraw_entry(document: Document, index: int, glyph: Glyph) -> Document:
    """A cue that was this glyph follows it."""
    was_cue = np.array_equal(document.cue.drawing, document.entries[index].pixels)
    redrawn = change_entries(document, [index], label=glyph.label, pixels=glyph.pixels)
    return use_as_cue(redrawn, index) if was_cue else redrawn


def delete_entries(document: Document, indices: Collection[int]) -> Document:
    gone = set(indices)
    return replace(document, entries=tuple(e for k, e in enumerate(document.entries) if k not in gone))


def choose_network(document: Document, setup: Setup) -> Document:
    """The options of the network that it replaces are kept."""
    setups = (*document.other_setups, document.setup)
    others = tuple(each for each in setups if each.options and each.name != setup.name)
    return replace(document, setup=setup, other_setups=others)


def switch_network(document: Document, name: str) -> Document:
    """With the options that it had last, and the present conventions."""
    earlier = next((each for each in document.other_setups if each.name == name), None)
    return choose_network(document, document.setup.switched_to(name, earlier))


def on_other_neurons(document: Document) -> Document:
    """Without the thresholds and cuts that were set neuron by neuron."""
    others = tuple(each.for_other_neurons() for each in document.other_setups)
    return replace(document, setup=document.setup.for_other_neurons(), other_setups=others)


def toggle_link(document: Document, first: int, second: int) -> Document:
    """Cut the link between two neurons, counted from 0, or mend it."""
    links = Links.pairs(document.setup.values["cut_links"]) ^ Links.pairs((first + 1, second + 1))
    return choose_network(document, document.setup.with_options(cut_links=list(links)))


def resize_grid(document: Document, shape: tuple[int, int], *, stretch: bool = True) -> Document:
    """Stretch every glyph to the new grid, or else keep its pixels and change the margins.

    A photograph is cropped to fill the grid, and a clip is cut short or padded.
    """
    if shape == document.shape:
        return document
    kind = document.kind
    kind.check_grid(len(document.entries), shape)
    pixels = kind.resized(document.glyphs(switched_off_too=True).pixels, shape, stretch=stretch)
    entries = tuple(replace(entry, pixels=new) for entry, new in zip(document.entries, pixels, strict=True))

    def moved(picture: Pixels | None) -> Any:
        if picture is None:
            return None
        is_mask = picture.ndim == 2
        return (kind.resized_mask if is_mask else kind_of(picture).resized)(picture, shape, stretch=stretch)

    cue = document.cue
    return replace(
        on_other_neurons(document),
        cue=replace(cue, drawing=moved(cue.drawing), origin=moved(cue.origin), unknown=moved(cue.unknown)),
        entries=entries,
        test_cues=tuple(NamedCue(c.label, moved(c.pixels), moved(c.unknown)) for c in document.test_cues),
    )


def teach(document: Document, pixels: Pixels, label: str) -> Document:
    """Correcting a character again replaces its earlier example."""
    example = Glyph(unicodedata.normalize("NFC", label).strip(), pixels)
    if len(example.label.split()) > 1:
        raise InputError("Type only the character that this should be, with no spaces.")
    others = (glyph for glyph in document.taught if not np.array_equal(glyph.pixels, example.pixels))
    return replace(document, taught=(*others, example))


def forget(document: Document, index: int) -> Document:
    return replace(document, taught=document.taught[:index] + document.taught[index + 1 :])
