"""Edits of the pairs that a bidirectional memory stores."""

from dataclasses import replace

import numpy as np

from hopfield_gui.analysis.task import Entry, partner_label
from hopfield_gui.core.glyphs import Glyph, Pixels
from hopfield_gui.core.kinds import kind_of
from hopfield_gui.document.document import Document
from hopfield_gui.document.edits import on_other_neurons


def set_partner(document: Document, index: int, partner: Glyph | None) -> Document:
    """The other partners move to the new one's grid."""
    entries = list(document.entries)
    entries[index] = replace(entries[index], partner=partner)
    if partner is not None:
        kind, (height, width) = kind_of(partner.pixels), partner.pixels.shape[:2]
        for entry in entries:
            kind.check_same(kind_of(entry.partner.pixels) if entry.partner else kind)
        entries = [
            replace(e, partner=Glyph(e.partner.label, kind.resized(e.partner.pixels, (height, width))))
            if e.partner
            else e
            for e in entries
        ]
    return replace(document, entries=tuple(entries))


def swap_layers(document: Document, partners: Pixels) -> Document:
    """Store the partners, with the glyphs as theirs, so that recall runs the other way.

    `partners` are the memory's own, codes included: one for each glyph that is switched on.
    """
    in_memory, rng, kind = iter(partners), np.random.default_rng(0), kind_of(partners[0])

    def swapped(entry: Entry) -> Entry:
        grid = partners.shape[1], partners.shape[2]
        own = (
            kind.resized(entry.partner.pixels, grid)
            if entry.partner
            else rng.random(partners.shape[1:]) < 0.5
        )
        pixels = next(in_memory) if entry.enabled else own
        return Entry(partner_label(entry), pixels, entry.enabled, Glyph(entry.label, entry.pixels))

    pixels = partners[document.index_of(document.cue.origin) or 0]
    return replace(
        on_other_neurons(document),
        entries=tuple(map(swapped, document.entries)),
        cue=replace(
            document.cue, drawing=pixels, origin=pixels, unknown=None, static=0.0, darker=0.0, hiss=0.0
        ),
        layers_swapped=not document.layers_swapped,
    )
