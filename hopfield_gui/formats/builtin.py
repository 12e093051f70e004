"""The glyph sets that come with the program, drawn from the bundled font, and its photos and clips."""

from functools import lru_cache
from typing import NamedTuple

from hopfield_gui.core.assets import asset_path
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.kinds import COLOUR, GREY, SOUND, PatternKind
from hopfield_gui.core.language import tr, translatable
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


class BundledSet(NamedTuple):
    title: str
    folder: str
    kind: PatternKind


BUNDLED_SETS = {
    "photos": BundledSet(translatable("Photographs"), "photos", COLOUR),
    "grey-photos": BundledSet(translatable("Grey photographs"), "photos", GREY),
    "clips": BundledSet(translatable("Sounds"), "clips", SOUND),
}
"""The sets that are not ink."""

_LABELS = {
    "photos": (
        translatable("cat"),
        translatable("astronaut"),
        translatable("coffee"),
        translatable("rocket"),
        translatable("dandelion"),
        translatable("photographer"),
        translatable("galaxies"),
        translatable("retina"),
    ),
    "clips": (
        translatable("bell"),
        translatable("bird"),
        translatable("harp"),
        translatable("drum"),
        translatable("cuckoo"),
        translatable("organ"),
        translatable("telephone"),
        translatable("whistle"),
    ),
}
_LETTER_GRID = (16, 16)

_rendered = lru_cache(maxsize=16)(render_characters)


def builtin_glyphs(name: str, shape: tuple[int, int] | None = None) -> Glyphs:
    """The set on a grid of (height, width): by default 16×16 for letters, and 64×64 for photographs."""
    if isinstance(name, str) and name in BUNDLED_SETS:
        glyphs = _bundled(BUNDLED_SETS[name], shape and (shape[0], shape[1]))
        return Glyphs(glyphs.pixels, map(tr, glyphs.labels))
    if not isinstance(name, str) or name not in BUILTIN_SETS:
        raise InputError(
            "There is no glyph set “{name}”; use {names}.",
            name=name,
            names=", ".join([*BUILTIN_SETS, *BUNDLED_SETS]),
        )
    return _rendered(BUILTIN_SETS[name].characters, tuple(shape or _LETTER_GRID))


@lru_cache(maxsize=4)
def _bundled(chosen: BundledSet, shape: tuple[int, int] | None) -> Glyphs:
    from hopfield_gui.formats.load import read_sources  # The launch needs only the letters.
    from hopfield_gui.formats.options import ReadOptions
    from hopfield_gui.formats.sources import open_paths

    height, width = shape or (None, None)
    files = sorted(asset_path(chosen.folder).glob("[0-9]-*"))
    loaded = read_sources(
        open_paths(files), ReadOptions(width, height, kind=chosen.kind.name, trim=True)
    ).glyphs
    return Glyphs(loaded.pixels, _LABELS[chosen.folder])
