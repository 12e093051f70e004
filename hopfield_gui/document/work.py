"""Telling what a user has made from settings that were only tried."""

from dataclasses import replace

import numpy as np

from hopfield_gui.by_hand.worksheet import NETWORK
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.kinds import kind_of
from hopfield_gui.document.document import Document
from hopfield_gui.ocr.source import Tab


def is_only_a_look(before: Document, after: Document) -> bool:
    """Whether nothing differs but the Read text page's tab, which is saved and yet is no work."""
    first, second = (replace(each, reading=each.reading.on_tab(Tab.SENTENCE)) for each in (before, after))
    return first == second


def adds_work(before: Document, after: Document) -> bool:
    """Whether anything was drawn, typed, brought in, renamed or deleted.

    Sliders, pickers, tick boxes and the choice of a stored glyph as the cue are set again in a moment.
    """
    known = (before.cue.drawing, *(entry.pixels for entry in after.entries))
    return (
        _is_new(after.cue.drawing, *known)
        or _is_new(after.recognition.drawing, before.recognition.drawing, after.damaged_cue(), *known)
        or _made(before) != _made(after)
    )


def _is_new(drawing: Pixels | None, *known: Pixels | None) -> bool:
    if drawing is None or kind_of(drawing).is_blank(drawing):
        return False
    return not any(pixels is not None and np.array_equal(drawing, pixels) for pixels in known)


def _made(document: Document) -> tuple[object, ...]:
    sheet = document.worksheet
    options = (*(setup.options for setup in (document.setup, *document.other_setups)), sheet.options)
    typed_options = {
        value
        for each in options
        for name, value in each.items()
        if isinstance(value, tuple) or name == "weights"
    }
    return (
        [replace(entry, enabled=True) for entry in document.entries],
        document.test_cues,
        (document.taught, document.recognition.builtin.taught, document.recognition.own.taught),
        replace(sheet, network=NETWORK.default, options={}),
        typed_options,
        (document.lab.named_sets, [run for run in document.lab.runs if run.name]),
        (document.reading.sentence, document.reading.scan, document.reading.strokes),
        replace(document.notebook, reported={}),
    )
