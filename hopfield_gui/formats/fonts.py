"""Typed characters as glyphs, in the bundled font or any font file."""

import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from hopfield_gui.core.assets import asset_path
from hopfield_gui.core.errors import InputError, about_file
from hopfield_gui.core.glyphs import Glyphs, Pixels, check_size
from hopfield_gui.core.progress import Progress, ignore_progress

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFont import FreeTypeFont

# Drawn large and averaged down, so that hinting and the FreeType version hardly matter.
_SMALLEST_EM, _LARGEST_EM = 160, 1000
# Wide letters fill the grid, which keeps them far apart; I and 1 stay narrow.
_MOST_WIDENING = 1.45
_NEVER_A_CHARACTER = "\U0010ffff"


def bundled_font() -> Path:
    return asset_path("fonts", "DejaVuSans-Bold.ttf")


def render_characters(
    text: str,
    shape: tuple[int, int] = (16, 16),
    font: Path | None = None,
    face: int = 0,
    progress: Progress = ignore_progress,
) -> Glyphs:
    """A glyph of `shape` (height, width) for each different character of `text`, labelled with it.

    `face` picks a font in a collection. Characters that the font lacks raise an `InputError` that lists them.
    """
    characters = _characters(text)
    if not characters:
        raise InputError("Type at least one character.")
    if min(shape) < 1:
        raise InputError("The width and the height must be 1 or more.")
    check_size(len(characters), shape[0] * shape[1])
    pixels, missing = np.zeros((len(characters), *shape), bool), []
    with about_file(font or bundled_font()):
        typeface = _open(font or bundled_font(), face, min(max(_SMALLEST_EM, 4 * max(shape)), _LARGEST_EM))
        box, _ = _draw(typeface, _NEVER_A_CHARACTER)
        capital, top = _draw(typeface, "H")
        capital_height = -top if capital not in (None, box) and top < 0 else round(0.7 * typeface.size)
        for index, character in enumerate(characters):
            progress(index / len(characters))
            drawing, top = _draw(typeface, character)
            if drawing is None or drawing == box:
                missing.append(character)
            else:
                pixels[index] = _fit(drawing, top, capital_height, shape)
    if missing:
        raise InputError("This font lacks these characters: {characters}", characters=" ".join(missing))
    return Glyphs(pixels, characters)


def _characters(text: str) -> list[str]:
    """Without spaces, invisible marks and repeats; a letter and its typed accent count as one."""
    return [
        character
        for character in dict.fromkeys(unicodedata.normalize("NFC", text))
        if not character.isspace()
        and unicodedata.category(character) not in ("Cc", "Cf", "Cs")
        and not "\ufe00" <= character <= "\ufe0f"
    ]


def _open(path: Path, face: int, size: int) -> "FreeTypeFont":
    from PIL import ImageFont

    with path.open("rb") as file:
        try:
            return ImageFont.FreeTypeFont(file, size, face, layout_engine=ImageFont.Layout.BASIC)
        except OSError as error:
            raise InputError("This is not a scalable font, such as TrueType or OpenType.") from error


def _draw(typeface: "FreeTypeFont", character: str) -> tuple["Image | None", int]:
    """The character's ink, cropped, and its top relative to the baseline (negative above it)."""
    from PIL import Image, ImageDraw

    left, top, right, bottom = map(int, typeface.getbbox(character, anchor="ls"))
    if max(right - left, bottom - top) > 10 * typeface.size:
        return None, 0
    canvas = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(canvas).text((-left, -top), character, 255, typeface, anchor="ls")
    ink = canvas.getbbox()
    return (canvas.crop(ink), top + ink[1]) if ink else (None, 0)


def _fit(drawing: "Image", top: int, capital_height: int, shape: tuple[int, int]) -> Pixels:
    """The grid spans a capital's height, more for accents and tails, so that o stays smaller than O."""
    from PIL import Image

    height, width = shape
    ceiling, floor = min(top, -capital_height), max(top + drawing.height, 0)
    band = drawing.crop((0, ceiling - top, drawing.width, floor - top))
    widening = _MOST_WIDENING if drawing.height > 0.9 * capital_height else 1.1
    # Equal margins on both sides keep symmetric letters symmetric.
    margin = round(width * (1 - widening * drawing.width / capital_height) / 2)
    margin = min(max(margin, 0), (width - 1) // 2)
    coverage = np.asarray(band.convert("F").resize((width - 2 * margin, height), Image.Resampling.BOX))
    # Measured against the darkest cell, so that a hairline font does not vanish on a small grid.
    return np.pad(coverage >= 0.5 * coverage.max(), ((0, 0), (margin, margin)))
