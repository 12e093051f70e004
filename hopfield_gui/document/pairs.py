"""Edits of the pairs that a bidirectional memory stores."""

from dataclasses import replace

from hopfield_gui.core.language import tr
from hopfield_gui.core.resize import resize_pixels
from hopfield_gui.document.document import Document, Entry, Glyph
from hopfield_gui.document.edits import for_other_neurons
from hopfield_gui.networks.bam import complete_partners


def set_partner(document: Document, index: int, partner: Glyph | None) -> Document:
    """The other partners move to the new one's grid."""
    entries = list(document.entries)
    entries[index] = replace(entries[index], partner=partner)
    if partner is not None:
        height, width = partner.pixels.shape
        entries = [
            replace(e, partner=Glyph(e.partner.label, resize_pixels(e.partner.pixels, (height, width))))
            if e.partner
            else e
            for e in entries
        ]
    return replace(document, entries=tuple(entries))


def partner_label(entry: Entry) -> str:
    return entry.partner.label if entry.partner else tr("code {label}", label=entry.label)


def swap_layers(document: Document) -> Document:
    """Put the partners on the shelf and the glyphs in their place, so that recall runs the other way."""
    # Glyphs that are switched on come first, and so get the very codes that the memory gave them.
    order = sorted(range(len(document.entries)), key=lambda k: not document.entries[k].enabled)
    given = [partner.pixels if (partner := document.entries[k].partner) else None for k in order]
    partners = dict(zip(order, complete_partners(given, len(given)), strict=True))
    entries = tuple(
        Entry(partner_label(entry), partners[k], entry.enabled, Glyph(entry.label, entry.pixels))
        for k, entry in enumerate(document.entries)
    )
    origin = document.cue.origin
    same = (k for k in order if origin is not None and (document.entries[k].pixels == origin).all())
    pixels = partners[next(same, order[0])]
    cue = replace(document.cue, drawing=pixels, origin=pixels)
    return replace(document, entries=entries, cue=cue, setup=for_other_neurons(document.setup))
