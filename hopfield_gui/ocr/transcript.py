"""Putting a reading together, character by character."""

from dataclasses import replace

import numpy as np
from PIL import Image

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.ocr.result import Box, Character, Reading


class Transcript:
    def __init__(self, picture: Grey, noise: float) -> None:
        self._picture, self._noise = picture, noise
        self._restored = Image.new("L", picture.shape[::-1], 255)
        self._characters: list[Character] = []
        self._text = ""
        self._new_line = False
        self.network = "hamming"

    def new_line(self) -> None:
        self._new_line = True

    def add(self, character: Character, glyph: Pixels, opens_word: bool) -> None:
        """Append the character, and draw the recalled `glyph` over its box."""
        if self._text:
            self._text += "\n" if self._new_line else " " if opens_word else ""
        self._new_line = False
        left, top, width, height = character.box
        shape = Image.fromarray(glyph).convert("L").resize((width, height), Image.Resampling.BILINEAR)
        self._restored.paste(0, (left, top), shape)
        box = self._inside(character.box)
        self._characters.append(replace(character, box=box, position=len(self._text)))
        self._text += character.label

    def _inside(self, box: Box) -> Box:
        height, width = self._picture.shape
        left, top = min(max(box.left, 0), width - 1), min(max(box.top, 0), height - 1)
        right, bottom = min(box.left + box.width, width), min(box.top + box.height, height)
        return Box(left, top, max(1, right - left), max(1, bottom - top))

    def reading(self) -> Reading:
        restored = np.array(self._restored)
        return Reading(
            self._text, tuple(self._characters), self._picture, restored, self._noise, self.network
        )
