"""A typed sentence as a picture, to be damaged and read."""

import textwrap
import unicodedata
from collections.abc import Sequence

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, Pixels
from hopfield_gui.core.language import translatable
from hopfield_gui.ocr.page.grid import COLUMNS, ROWS
from hopfield_gui.ocr.text.alphabet import PLAIN_FORMS, TO_STORED
from hopfield_gui.ocr.text.typefaces import Face, builtin_face, face_of

TYPEFACES = {
    "sans": translatable("Sans"),
    "serif": translatable("Serif"),
    "typewriter": translatable("Typewriter"),
}
"""The names that `render_text` takes, with their titles."""
MAX_TYPED = 1000
_MARGIN = 12
_PLAIN_FORMS = str.maketrans(PLAIN_FORMS | {"−": "-", "…": "..."})


def render_text(text: str, typeface: str | Glyphs = "sans", line_length: int = 32) -> Pixels:
    """`text` as (height, width), True for ink, in one of `TYPEFACES` or in the user's own glyphs.

    Lines are wrapped at `line_length` characters. A letter that the glyphs have only in the other
    case is set in that case.
    """
    if len(text) > MAX_TYPED:
        raise InputError(
            "A text of {count} characters is past the limit of {limit}.", count=len(text), limit=MAX_TYPED
        )
    if isinstance(typeface, str) and typeface not in TYPEFACES:
        raise InputError(
            "There is no typeface “{name}”; choose from {names}.", name=typeface, names=", ".join(TYPEFACES)
        )
    face = builtin_face(typeface) if isinstance(typeface, str) else face_of(typeface)
    paragraphs = unicodedata.normalize("NFC", text).splitlines()
    lines = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, line_length)] or [""]
    placed = [_set_line(line, face) for line in lines]
    width = max(end for _, end in placed) + 2 * _MARGIN
    page = np.zeros((len(lines) * ROWS + 2 * _MARGIN, width + 2 * COLUMNS), bool)
    for number, (glyphs, _) in enumerate(placed):
        top = _MARGIN + number * ROWS
        for index, centre in glyphs:
            left = _MARGIN + centre + COLUMNS // 2
            page[top : top + ROWS, left : left + COLUMNS] |= face.pictures[index].T > 127
    return page[:, COLUMNS:-COLUMNS].copy()


def characters_lacking(text: str, glyphs: Glyphs) -> list[str]:
    """Those of the text that cannot be set in the glyphs, each once."""
    labels = [
        label.strip() for label, pixels in zip(glyphs.labels, glyphs.pixels, strict=True) if pixels.any()
    ]
    plain = _plain(unicodedata.normalize("NFC", text), labels)
    return [each for each in dict.fromkeys(plain) if not each.isspace() and _find(each, labels) is None]


def in_capitals(text: str) -> str:
    return "".join(each.upper() if len(each.upper()) == 1 else each for each in text)  # ß would become SS


def _plain(line: str, labels: Sequence[str]) -> str:
    return "".join(each if each in labels else each.translate(_PLAIN_FORMS) for each in line)


def _set_line(line: str, face: Face) -> tuple[list[tuple[int, int]], int]:
    """Each glyph's index and centre, and where the line ends."""
    glyphs, pen = [], 0.0
    for character in _plain(line, face.labels):
        if character.isspace():
            pen += face.space
            continue
        if (index := _find(character, face.labels)) is None:
            raise InputError("No stored glyph is labelled “{character}”.", character=character)
        span, left, right = face.metrics[index].tolist()
        glyphs.append((index, round(pen + left + span / 2)))
        pen += left + span + right
    return glyphs, round(pen)


def _find(character: str, labels: Sequence[str]) -> int | None:
    forms = character, character.translate(TO_STORED), character.swapcase()
    return next((labels.index(form) for form in forms if form in labels), None)
