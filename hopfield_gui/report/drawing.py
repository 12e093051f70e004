"""A picture that never changes: SVG, compressed."""

import re
import zlib

from msgspec import Struct

from hopfield_gui.core.errors import InputError

PAGE_WIDTH, PAGE_HEIGHT = 640, 820
"""The most that a figure may take on A4, in the drawings' unit: 1/96 of an inch."""
UNITS_PER_INCH = 96
_LONGEST_SIDE = 5000
_MOST_BYTES = 50_000_000
# Projects are handed on, and a drawing must not pull its reader's files into a report.
_OUTSIDE = re.compile(rb"""<!DOCTYPE|<!ENTITY|<[^<>]*?href\s*=\s*["'](?!data:image/(?:png|jpeg);base64,)""")


class Drawing(Struct, frozen=True):
    width: int
    height: int
    packed_svg: bytes

    def __post_init__(self) -> None:
        sized = min(self.width, self.height) > 0 and max(self.width, self.height) <= _LONGEST_SIDE
        if not (sized and (svg := self.svg()).startswith(b"<")) or _OUTSIDE.search(svg):
            raise InputError("A picture in the report is damaged or too large.")

    def svg(self) -> bytes:
        unpacker = zlib.decompressobj()
        try:
            svg = unpacker.decompress(self.packed_svg, _MOST_BYTES)
        except zlib.error:
            return b""
        return svg if unpacker.eof else b""

    def fit(self, width: float = PAGE_WIDTH, height: float = PAGE_HEIGHT) -> tuple[float, float]:
        """Its own size, or less where that would not fit."""
        scale = min(1, width / self.width, height / self.height)
        return self.width * scale, self.height * scale


def drawing_of(svg: bytes, width: int, height: int) -> Drawing:
    return Drawing(width, height, zlib.compress(svg))
