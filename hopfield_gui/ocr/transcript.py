"""Putting a reading together, line by line."""

from collections.abc import Iterable
from dataclasses import replace

from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.ocr.result import Box, Character, Problem, Reading

Line = list[tuple[Character, bool]]
"""Each character, and whether it opens a word."""


def transcript(lines: Iterable[Line], picture: Grey, noise: float, network: str) -> Reading:
    characters: list[Character] = []
    text = ""
    for line in lines:
        for place, (character, opens_word) in enumerate(line):
            if text:
                text += "\n" if place == 0 else " " if opens_word else ""
            characters.append(replace(character, box=_inside(character.box, picture), position=len(text)))
            text += character.label
    return Reading(text, tuple(characters), picture, noise, network, None if text else Problem.NO_TEXT)


def _inside(box: Box, picture: Grey) -> Box:
    height, width = picture.shape
    left, top = min(max(box.left, 0), width - 1), min(max(box.top, 0), height - 1)
    right, bottom = min(box.left + box.width, width), min(box.top + box.height, height)
    return Box(left, top, max(1, right - left), max(1, bottom - top))
