"""What a document asks to have read, for the Read text page and for a lesson alike."""

from dataclasses import replace

from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.language import tr
from hopfield_gui.document.document import Document
from hopfield_gui.document.edits import add_glyphs
from hopfield_gui.formats.fonts import render_characters
from hopfield_gui.ocr.pad import pad_picture
from hopfield_gui.ocr.result import Box
from hopfield_gui.ocr.scan import Request, sample_for
from hopfield_gui.ocr.source import Sentence, Tab, TextSource, Writing
from hopfield_gui.ocr.text.rendering import characters_lacking, in_capitals


def alphabet_of(document: Document) -> Glyphs | None:
    return document.glyphs() if document.reading.own_alphabet else None


def typed_text(document: Document) -> str:
    if document.reading.sentence is None:
        return sample_for(tr("A memory can restore what the noise has hidden"), alphabet_of(document))
    return document.reading.sentence


def noisy_sentence(document: Document) -> Sentence | None:
    source, text = document.reading, typed_text(document)
    return Sentence(text, source.typeface, source.shown_noise, document.seed) if text.strip() else None


def missing_characters(document: Document) -> list[str]:
    """Those of the sentence that no stored glyph stands for. A letter is given as its capital."""
    lacking = characters_lacking(typed_text(document), document.glyphs())
    return list(dict.fromkeys(in_capitals("".join(lacking))))


def store_characters(document: Document, characters: list[str]) -> Document:
    """Switch on the glyphs with these labels, and store the others in the built-in font."""
    entries = tuple(
        replace(each, enabled=True) if each.label in characters else each for each in document.entries
    )
    inked = {each.label for each in entries if each.pixels.any()}
    new = "".join(each for each in characters if each not in inked)
    document = replace(document, entries=entries)
    return (
        add_glyphs(document, render_characters(new, (document.shape[0], document.shape[1])))
        if new
        else document
    )


def may_take_network(source: TextSource) -> bool:
    """Whether it may be print in the user's glyphs. Other readings have a fixed network."""
    may_be_print = source.tab is Tab.SCAN and source.writing is not Writing.HAND
    return source.own_alphabet and (source.typed or may_be_print)


def request_of(document: Document) -> Request | None:
    """None while there is nothing to read."""
    source, alphabet = document.reading, alphabet_of(document)
    if source.typed and (sentence := noisy_sentence(document)):
        request = Request(sentence, Writing.PRINT, alphabet, document.taught)
    elif source.tab is Tab.SCAN and source.scan:
        region = Box(*source.region) if source.region else None
        request = Request(source.scan, source.writing, alphabet, document.taught, region=region)
    elif source.tab is Tab.PAD and source.strokes:
        request = Request(pad_picture(source.strokes), Writing.HAND, alphabet, document.taught)
    else:
        return None
    return (
        replace(request, network=document.setup, seed=document.seed) if may_take_network(source) else request
    )
