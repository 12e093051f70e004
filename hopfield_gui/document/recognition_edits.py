"""The edits of Recognise mode. None of them touches the cue, the stored glyphs or the other memory."""

import unicodedata
from dataclasses import replace

import numpy as np

from hopfield_gui.analysis.recognition_task import Mode
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyph, Pixels
from hopfield_gui.document.document import Document
from hopfield_gui.formats.images.geometry import ink_box


def set_mode(document: Document, mode: Mode) -> Document:
    return replace(document, mode=mode)


def draw_on_pad(document: Document, drawing: Pixels | None) -> Document:
    return replace(document, recognition=document.recognition.with_drawing(drawing))


def use_own_glyphs(document: Document, own: bool) -> Document:
    return replace(document, recognition=replace(document.recognition, uses_own=own))


def hold_set(document: Document, name: str, held: bool) -> Document:
    return replace(document, recognition=document.recognition.with_set(name, held=held))


def teach_drawing(document: Document, label: str) -> Document:
    """Teaching the same drawing again replaces its label."""
    recognition, label = document.recognition, unicodedata.normalize("NFC", label).strip()
    if recognition.drawing is None or not recognition.drawing.any():
        raise InputError("Draw a character first.")
    if not label:
        raise InputError("Every example needs a label.")
    ink = recognition.drawing[ink_box(recognition.drawing)]
    others = (each for each in recognition.examples.taught if not np.array_equal(each.pixels, ink))
    return replace(document, recognition=recognition.with_examples(taught=(*others, Glyph(label, ink))))


def forget_example(document: Document, index: int) -> Document:
    taught = document.recognition.examples.taught
    return replace(
        document, recognition=document.recognition.with_examples(taught=taught[:index] + taught[index + 1 :])
    )
