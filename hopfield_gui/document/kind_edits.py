"""Edits that give a project another kind of pattern. Nothing is ever cast: what was stored makes way."""

from dataclasses import fields, replace

from hopfield_gui.analysis.task import RecallTask
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.kinds import COLOUR, GREY, INK
from hopfield_gui.core.noise import Part
from hopfield_gui.document import edits
from hopfield_gui.document.document import Document


def demonstration(glyphs: Glyphs) -> Document:
    """The patterns stored, and the first as the cue: a photograph half hidden, or else as usually damaged."""
    if glyphs.kind in (GREY, COLOUR):
        return edits.with_cue(edits.document_of(glyphs, 0), hidden=Part.RIGHT)
    return edits.document_of(glyphs)


def replace_memory(document: Document, glyphs: Glyphs) -> Document:
    """Their demonstration, on the chosen network if it can learn. The work on the other pages stays."""
    new = demonstration(glyphs)
    task = {each.name: getattr(new, each.name) for each in fields(RecallTask)}
    new = replace(replace(document, **task), seed=document.seed, recognition=document.recognition)
    if not document.setup.network.learns:
        return new
    same_neurons = (glyphs.kind, glyphs.shape) == (document.kind, document.shape)
    own = document if same_neurons else edits.on_other_neurons(document)
    return replace(new, setup=own.setup, other_setups=own.other_setups)


def start_afresh(document: Document) -> Document:
    """An empty memory to draw in. It is of ink, unless there are test cues of another kind."""
    if document.kind is INK or document.test_cues:
        return edits.empty_memory(document)
    return replace(
        document, entries=(), cue=edits.blank_document().cue, setup=document.setup.for_other_neurons()
    )
