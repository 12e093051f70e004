"""Typefaces on the reading grid: the built-in ones, and one made of a user's own glyphs."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.assets import asset_path
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, Indices, check_ink
from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.ocr.page.grid import BASELINE, CAP_HEIGHT, COLUMNS, ROWS, X_HEIGHT, GreyLevels, sampling
from hopfield_gui.ocr.text.alphabet import is_usual

MAX_ALPHABET = 1000
_OWN_HEIGHT, _OWN_WIDTH = 40, COLUMNS - 10
"""The room for the user's glyphs on the fine grid."""
_OWN_BEARING, _OWN_SPACE, _OWN_BANDS = 2.5, 20.0, 4
"""Of the user's glyphs: the room beside each, the narrowest space, and how many heights are tried."""


@dataclass(frozen=True, eq=False)
class Pictures:
    """Indexed like a (count, COLUMNS, ROWS) array with 255 for ink, each glyph centred on its span.

    Most columns are paper and many others are alike, so each is kept once, in a tenth of the room.
    """

    columns: Grey
    """(distinct, ROWS)."""
    places: Indices
    """(count, COLUMNS): which of those stands at each place."""

    @staticmethod
    def of(levels: ArrayLike) -> "Pictures":
        """From (count, COLUMNS, ROWS) levels between 0 and 1."""
        columns = np.rint(255 * np.asarray(levels)).astype(np.uint8, "C").reshape(-1, ROWS)
        numbers: dict[bytes, int] = {}
        places = [numbers.setdefault(each, len(numbers)) for each in columns.view(f"V{ROWS}")[:, 0].tolist()]
        distinct = np.frombuffer(b"".join(numbers), np.uint8).reshape(-1, ROWS)
        return Pictures(distinct, np.reshape(places, (-1, COLUMNS)))

    def __getitem__(self, glyphs: int | slice | Indices) -> Grey:
        return self.columns.take(self.places[glyphs], axis=0)


@dataclass(frozen=True, eq=False)
class Face:
    """Glyphs of one style. Lengths are in pixels of the fine grid."""

    labels: tuple[str, ...]
    pictures: Pictures
    metrics: GreyLevels
    """(count, 3): the span that no neighbour may enter, and the usual room to its left and right."""
    space: float = X_HEIGHT / 2
    bands: tuple[tuple[float, float], ...] = (
        (BASELINE - X_HEIGHT, BASELINE),
        (BASELINE - CAP_HEIGHT, BASELINE),
    )
    """The rows that the darkest band of a line may span: that of small letters, or of capitals."""
    origin: Literal["font", "glyphs", "page", "user"] = "font"
    """A font, the user's alphabet, what was learned from the page, or the user's corrections."""

    def only(self, glyphs: Indices) -> "Face":
        labels = tuple(self.labels[glyph] for glyph in glyphs.tolist())
        pictures = Pictures(self.pictures.columns, self.pictures.places[glyphs])
        return replace(self, labels=labels, pictures=pictures, metrics=self.metrics[glyphs])

    @cached_property
    def usual(self) -> "Face":
        """A typeface is known well enough without its accented letters and rare marks."""
        if self.origin != "font":
            return self
        return self.only(np.flatnonzero(list(map(is_usual, self.labels))))

    @cached_property
    def bearings(self) -> dict[str, list[float]]:
        return dict(zip(self.labels, self.metrics[:, 1:].tolist(), strict=True))


@cache
def builtin_face(name: str) -> Face:
    with np.load(asset_path("typefaces", f"{name}.npz")) as file:
        pictures = Pictures(file["columns"], file["places"])
        return Face(tuple(file["labels"].tolist()), pictures, file["metrics"], float(file["space"]))


def builtin_faces() -> list[Face]:
    return [builtin_face(path.stem) for path in sorted(asset_path("typefaces").glob("*.npz"))]


def inked_glyphs(glyphs: Glyphs) -> Glyphs:
    """The glyphs that can stand for a character: those with ink and a label."""
    check_ink(glyphs)
    keep = [i for i, label in enumerate(glyphs.labels) if label.strip() and glyphs.pixels[i].any()]
    if not keep:
        raise InputError("The alphabet is empty: store some glyphs first.")
    if len(keep) > MAX_ALPHABET:
        raise InputError(
            "An alphabet of {count} glyphs is past the limit of {limit}.", count=len(keep), limit=MAX_ALPHABET
        )
    return Glyphs(glyphs.pixels[keep], [glyphs.labels[i].strip() for i in keep])


class Placing(NamedTuple):
    """How the user's glyphs lie on the fine grid."""

    scale: float
    """Fine pixels to one of a glyph's."""
    middle: float
    """The row of a glyph that lies halfway down the grid."""


def placing_of(alphabet: Glyphs) -> Placing:
    pixels = inked_glyphs(alphabet).pixels
    tops, bottoms = _extents(pixels.sum(axis=2) > 0)
    lefts, rights = _extents(pixels.sum(axis=1) > 0)
    scale = min(_OWN_HEIGHT / (bottoms.max() - tops.min()), _OWN_WIDTH / (rights - lefts).max())
    return Placing(float(scale), float(tops.min() + bottoms.max()) / 2)


def face_of(alphabet: Glyphs) -> Face:
    """The user's glyphs as a typeface. They keep their sizes and heights relative to each other."""
    glyphs = inked_glyphs(alphabet)
    height, width = glyphs.shape
    tops, bottoms = _extents(glyphs.pixels.sum(axis=2) > 0)
    lefts, rights = _extents(glyphs.pixels.sum(axis=1) > 0)
    scale, middle = placing_of(glyphs)

    def cells(count: int, centre: float, size: int) -> GreyLevels:
        """(size, count): how much of each pixel of the grid a cell of the glyph covers."""
        edges = (np.arange(count + 1) - centre) * scale + size / 2
        return np.diff(np.clip(edges - np.arange(size)[:, None], 0, 1), axis=1).astype(np.float32)

    rows = cells(height, middle, ROWS)
    pictures = [
        cells(width, (left + right) / 2, COLUMNS) @ pixels.T @ rows.T
        for pixels, left, right in zip(glyphs.pixels, lefts, rights, strict=True)
    ]
    extents = Counter(zip(tops.tolist(), bottoms.tolist(), strict=True)).most_common(_OWN_BANDS)
    bands = tuple(
        ((top - middle) * scale + ROWS / 2, (bottom - middle) * scale + ROWS / 2)
        for (top, bottom), _ in extents
    )
    metrics = np.array(
        [[span, _OWN_BEARING, _OWN_BEARING] for span in (rights - lefts) * scale + 1], np.float32
    )
    space = max(_OWN_SPACE, float(np.median(metrics[:, 0])))
    return Face(glyphs.labels, Pictures.of(pictures), metrics, space, bands, "glyphs")


def _extents(inked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return inked.argmax(axis=1), inked.shape[1] - inked[:, ::-1].argmax(axis=1)


def stretched(pictures: Grey, stretch: float) -> GreyLevels:
    """(..., COLUMNS, ROWS) as levels, made wider or narrower about the middle."""
    levels = pictures.astype(np.float32) / 255
    if stretch == 1:
        return levels
    return _stretching(stretch) @ levels


@cache
def _stretching(stretch: float) -> GreyLevels:
    return sampling((np.arange(COLUMNS) + 0.5 - COLUMNS / 2) / stretch + COLUMNS / 2, COLUMNS, 0.5)
