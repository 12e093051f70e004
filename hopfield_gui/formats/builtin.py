"""The glyph sets that come with the program, drawn from the bundled font at any grid."""

from functools import lru_cache
from typing import NamedTuple

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.language import translatable
from hopfield_gui.formats.fonts import render_characters


class BuiltinSet(NamedTuple):
    title: str
    characters: str


BUILTIN_SETS = {
    "digits": BuiltinSet(translatable("Digits"), "0123456789"),
    "latin": BuiltinSet(translatable("Latin capitals"), "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    "polish": BuiltinSet(translatable("Polish capitals"), "AĄBCĆDEĘFGHIJKLŁMNŃOÓPRSŚTUWYZŹŻ"),
    "cyrillic": BuiltinSet(translatable("Cyrillic capitals"), "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"),
    # Of the sets of six capitals with A, Hebb's rule holds this one with the widest margin that was found.
    "opening": BuiltinSet(translatable("Six unlike letters"), "ACKVWZ"),
}


_rendered = lru_cache(maxsize=16)(render_characters)


def builtin_glyphs(name: str, shape: tuple[int, int] = (16, 16)) -> Glyphs:
    """The set on a grid of (height, width), each glyph labelled with its character."""
    if not isinstance(name, str) or name not in BUILTIN_SETS:
        raise InputError(
            "There is no glyph set “{name}”; use {names}.", name=name, names=", ".join(BUILTIN_SETS)
        )
    return _rendered(BUILTIN_SETS[name].characters, tuple(shape))
