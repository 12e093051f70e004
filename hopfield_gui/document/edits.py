"""Each edit makes a new document from an old one."""

import unicodedata
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from hopfield_gui.analysis.task import Cue, Entry
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyph, Glyphs, Pixels, check_size
from hopfield_gui.core.resize import recentre, resize_pixels
from hopfield_gui.document.document import Document
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.networks.setup import Setup

DEFAULT_GRID = (16, 16)
_FIRST_NOISE = 0.2


def blank_document(shape: tuple[int, int] = DEFAULT_GRID) -> Document:
    return Document(Cue(np.zeros(shape, bool)))


def document_of(glyphs: Glyphs, noise: float = 0.1) -> Document:
    """The glyphs stored, and the first as a noisy cue, so that a recall can start at once."""
    return with_cue(use_as_cue(add_glyphs(blank_document(glyphs.shape), glyphs), 0), noise=noise)


def welcome_document() -> Document:
    """The whole alphabet, so that any letter a newcomer scribbles has a match."""
    return document_of(builtin_glyphs("latin", DEFAULT_GRID), _FIRST_NOISE)


def with_cue(document: Document, **changes: Any) -> Document:
    return replace(document, cue=replace(document.cue, **changes))


def draw_cue(document: Document, pixels: Pixels) -> Document:
    """The cue becomes just what is seen, so any damage is now part of the drawing."""
    return replace(document, cue=Cue(pixels, origin=document.cue.origin if pixels.any() else None))


def stroke_cue(document: Document, pixels: Pixels) -> Document:
    """Like `draw_cue`, for a stroke of the user's own pen."""
    by_pen = document.cue.by_pen or not document.damaged_cue().any()
    return with_cue(draw_cue(document, pixels), by_pen=by_pen)


def transform_cue(document: Document, change: Callable[[Pixels], Pixels]) -> Document:
    """Invert or shift the drawing, under the same damage."""
    return with_cue(document, drawing=change(document.cue.drawing))


def use_as_cue(document: Document, index: int) -> Document:
    pixels = document.entries[index].pixels
    return with_cue(document, drawing=pixels, origin=pixels, by_pen=False, generated=False)


def unused_label(document: Document) -> str:
    taken = {entry.label for entry in document.entries}
    return next(str(number) for number in count(len(document.entries) + 1) if str(number) not in taken)


def store_cue(document: Document, label: str) -> Document:
    """Store the drawing without its damage. If that is on the shelf already, the damage is what is wanted."""
    if any(np.array_equal(entry.pixels, document.cue.drawing) for entry in document.entries):
        document = draw_cue(document, document.damaged_cue())
    drawing = document.cue.drawing
    return with_cue(replace(document, entries=(*document.entries, Entry(label, drawing))), origin=drawing)


def add_glyphs(document: Document, glyphs: Glyphs) -> Document:
    """Add them on the document's grid, leaving out those that are on the shelf already."""
    check_size(len(glyphs), document.cue.drawing.size)
    present = {(entry.label, entry.pixels.tobytes()) for entry in document.entries}
    pairs = zip(glyphs.labels, resize_pixels(glyphs.pixels, document.shape), strict=True)
    added = (Entry(label, pixels) for label, pixels in pairs if (label, pixels.tobytes()) not in present)
    return replace(document, entries=(*document.entries, *added))


def new_entries(before: Document, after: Document) -> list[Entry]:
    """The glyphs that were added or drawn anew, and not just moved to another grid or layer."""
    if (before.shape, before.layers_swapped) != (after.shape, after.layers_swapped):
        return list(after.entries[len(before.entries) :])
    known = {entry.pixels.tobytes() for entry in before.entries}
    return [entry for entry in after.entries if entry.pixels.tobytes() not in known]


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
    return replace(document, setup=setup, network_chosen=True)


def adjust_network(document: Document, setup: Setup) -> Document:
    """Change the options of the network that runs. If the program chose that one, it is now the user's."""
    return (
        replace(document, setup=setup)
        if setup.name == document.setup.name
        else choose_network(document, setup)
    )


def resize_grid(document: Document, shape: tuple[int, int], *, stretch: bool = True) -> Document:
    """Stretch every glyph to the new grid, or else keep its pixels and change the margins."""
    if shape == document.shape:
        return document
    check_size(len(document.entries), shape[0] * shape[1])
    move = resize_pixels if stretch else recentre
    pixels = move(document.glyphs(switched_off_too=True).pixels, shape)
    entries = tuple(replace(entry, pixels=new) for entry, new in zip(document.entries, pixels, strict=True))
    origin = None if document.cue.origin is None else move(document.cue.origin, shape)
    cue = replace(document.cue, drawing=move(document.cue.drawing, shape), origin=origin)
    return replace(document, cue=cue, entries=entries, setup=document.setup.for_other_neurons())


def teach(document: Document, pixels: Pixels, label: str) -> Document:
    """Correcting a character again replaces its earlier example."""
    example = Glyph(unicodedata.normalize("NFC", label).strip(), pixels)
    if len(example.label.split()) > 1:
        raise InputError("Type only the character that this should be, with no spaces.")
    others = (glyph for glyph in document.taught if not np.array_equal(glyph.pixels, example.pixels))
    return replace(document, taught=(*others, example))


def forget(document: Document, index: int) -> Document:
    return replace(document, taught=document.taught[:index] + document.taught[index + 1 :])
