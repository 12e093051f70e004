"""Telling what a user has made from settings that were only tried."""

from dataclasses import replace

import numpy as np

from hopfield_gui.by_hand.worksheet import NETWORK
from hopfield_gui.document.document import Document


def adds_work(before: Document, after: Document) -> bool:
    """Whether anything was drawn, typed, brought in, renamed or deleted.

    Sliders, pickers, tick boxes and the choice of a stored glyph as the cue are set again in a moment.
    """
    drawing = after.cue.drawing
    known = (before.cue.drawing, *(entry.pixels for entry in after.entries))
    drawn = drawing.any() and not any(np.array_equal(drawing, pixels) for pixels in known)
    return bool(drawn) or _made(before) != _made(after)


def _made(document: Document) -> tuple[object, ...]:
    sheet = document.worksheet
    typed_options = [
        value
        for value in (*document.setup.options.values(), *sheet.options.values())
        if isinstance(value, tuple)
    ]
    return (
        [replace(entry, enabled=True) for entry in document.entries],
        document.test_cues,
        document.taught,
        replace(sheet, network=NETWORK.default, options={}),
        typed_options,
        (document.reading.sentence, document.reading.scan),
        replace(document.notebook, reported={}),
    )
