"""Edits that give a project another kind of pattern. Nothing is ever cast: what was stored makes way."""

from dataclasses import fields, replace

from hopfield_gui.analysis.suggestion import suggest_network
from hopfield_gui.analysis.task import RecallTask
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.kinds import COLOUR, GREY, INK
from hopfield_gui.core.noise import Part
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.document import edits
from hopfield_gui.document.document import Document
from hopfield_gui.networks.setup import Setup


def demonstration(glyphs: Glyphs) -> Document:
    """The patterns stored, and the first as the cue: a photograph half hidden, or else as usually damaged."""
    if glyphs.kind in (GREY, COLOUR):
        return edits.with_cue(edits.document_of(glyphs, 0), hidden=Part.RIGHT)
    return edits.document_of(glyphs)


def replace_memory(document: Document, glyphs: Glyphs, progress: Progress = ignore_progress) -> Document:
    """Their demonstration, on a network that suits them. The work on the other pages stays."""
    new = edits.choose_network(demonstration(glyphs), Setup(suggest_network(glyphs, progress=progress)))
    task = {each.name: getattr(new, each.name) for each in fields(RecallTask)}
    return replace(replace(document, **task), seed=document.seed, recognition=document.recognition)


def start_afresh(document: Document) -> Document:
    """An empty memory to draw in. It is of ink, unless there are test cues of another kind."""
    if document.kind is INK or document.test_cues:
        return edits.empty_memory(document)
    return replace(
        document, entries=(), cue=edits.blank_document().cue, setup=document.setup.for_other_neurons()
    )
