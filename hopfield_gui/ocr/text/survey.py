"""Finding each line's size and typeface, by which stored glyphs explain it best."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy import ndimage

from hopfield_gui.core.glyphs import Floats
from hopfield_gui.ocr.text.costs import glyph_costs
from hopfield_gui.ocr.text.decoder import best_path, totals_by_cut
from hopfield_gui.ocr.text.grid import Levels
from hopfield_gui.ocr.text.ink import Ink
from hopfield_gui.ocr.text.lines import Band
from hopfield_gui.ocr.text.store import Cut, Store
from hopfield_gui.ocr.text.strips import Strip
from hopfield_gui.ocr.text.typefaces import Face, builtin_face, builtin_faces

_SCOUTS = ("sans", "serif", "slab-typewriter", "wide-sans-bold", "narrow", "serif-italic", "modern-bold")
_EMPHASES = ("sans-bold", "serif-bold", "sans-italic", "serif-italic", "news-italic")
_STRETCHES = (0.82, 0.91, 1.0, 1.1)
_SAMPLE = 200
"""Coarse columns: about fifteen letters."""


@dataclass(frozen=True, eq=False)
class Library:
    """The faces that a page may be set in."""

    faces: Sequence[Face]
    scouts: Sequence[Face]
    """A few unlike faces, enough to find the size of the print."""
    emphases: Sequence[Face] = ()
    """Kept in store whatever the page's face, for a bold or italic word."""

    @cached_property
    def everything(self) -> Store:
        return Store([Cut(face) for face in self.faces])

    def cut(self, face: Face, stretch: float = 1.0) -> Cut:
        return self.everything.cuts[self.faces.index(face)] if stretch == 1 else Cut(face, stretch)

    @cached_property
    def scouting(self) -> Store:
        return Store([self.cut(face) for face in self.scouts])


@cache
def builtin_library() -> Library:
    return Library(builtin_faces(), list(map(builtin_face, _SCOUTS)), list(map(builtin_face, _EMPHASES)))


@dataclass(frozen=True, eq=False)
class Style:
    """Lines that are set alike, by their numbers, and the cuts that suit them, the best first."""

    lines: list[int]
    cuts: list[Cut]


def agreement(strip: Strip, restored: Levels) -> float:
    """The share of the line's ink, less its noise, that `restored` explains: a squared correlation."""
    noise = strip.noise_energy * len(restored)
    energy = max(float(np.sum(strip.coarse**2)) - noise, 0.15 * noise, 1e-3)
    return float(np.sum(strip.coarse * restored)) ** 2 / max(float(np.sum(restored**2)), 1e-3) / energy


def settle(strip: Strip, store: Store, rounds: int) -> tuple[Strip, float]:
    """Read and refit the line in turn. Gives the fitted line and its last agreement."""
    for _ in range(rounds):
        path = best_path(store, strip.coarse, glyph_costs(store, strip.noise))
        restored = path.restored(len(strip.coarse))
        strip = strip.fitted_to(restored)
    return strip, agreement(strip, restored)


def size_line(ink: Ink, band: Band, library: Library) -> tuple[Strip, float]:
    """The line on the grid, under the best guess at what its band is."""
    guesses = [settle(Strip.of(ink, band, rows), library.scouting, 2) for rows in library.faces[0].bands]
    # Capitals made small look much like Russian small letters, so the first guess needs no handicap.
    strip, fit = max(guesses, key=lambda guess: guess[1])
    return strip.unstretched(), fit


def conform(sized: list[tuple[Strip, float]], library: Library) -> list[Strip]:
    """Give a line the page's usual size if it reads as well so. A short line says little by itself."""
    sizes = np.log([strip.down for strip, _ in sized])
    weights = np.array([len(strip.baseline) * strip.across * min(fit, 1) ** 2 for strip, fit in sized])
    near = np.abs(sizes[:, None] - sizes) < 0.05
    peers = near[(near @ weights).argmax()]
    usual = float(np.exp(np.average(sizes[peers], weights=weights[peers] + 1e-9)))
    strips = []
    for (strip, fit), peer in zip(sized, peers, strict=True):
        if peer:
            strip = strip.rescaled(usual)
        elif 0.6 < strip.down / usual < 1.7:
            moves = [strip.rescaled(usual, row) for row in (46, 22, 13)]
            other, other_fit = max((settle(s, library.scouting, 2) for s in moves), key=lambda s: s[1])
            strip = other if other_fit > fit - 0.02 - 0.1 * min(strip.noise, 1) else strip
        strips.append(strip)
    return strips


def sample(strip: Strip) -> Levels:
    """The part of the line with the most ink."""
    if len(strip.coarse) <= _SAMPLE:
        return strip.coarse
    ink = ndimage.uniform_filter1d(strip.coarse.sum(axis=1), _SAMPLE, mode="constant")
    start = int(ink[_SAMPLE // 2 : -_SAMPLE // 2].argmax())
    return strip.coarse[start : start + _SAMPLE]


def face_scores(strip: Strip, store: Store) -> Floats:
    return totals_by_cut(store, sample(strip), glyph_costs(store, strip.noise))


def find_styles(strips: list[Strip], scores: Floats, library: Library) -> list[Style]:
    """Group the lines by `scores`, (lines, faces), and choose each group's cuts."""
    best = scores.max(axis=1).clip(0)
    noise = np.array([strip.noise for strip in strips])
    slack = 0.05 * best + 2 * np.sqrt(noise * best) + 2
    styles, left = [], np.arange(len(strips))
    while len(left):
        suits = scores[left] >= (best - slack)[left, None]
        face = int((suits * (scores[left].clip(0) + 1)).sum(axis=0).argmax())
        lines, left = left[suits[:, face]], left[~suits[:, face]]
        ranked = np.argsort(-scores[lines].sum(axis=0))[:6]
        faces = [library.faces[index] for index in ranked]
        longest = sorted(lines, key=lambda line: -best[line])[:4]
        styles.append(Style(lines.tolist(), _choose_cuts([strips[i] for i in longest], faces, library)))
    return styles


def _choose_cuts(strips: list[Strip], faces: list[Face], library: Library) -> list[Cut]:
    store = Store([library.cut(face, stretch) for face in faces for stretch in _STRETCHES])
    scores = np.sum([face_scores(strip, store) for strip in strips], axis=0)
    cuts = [store.cuts[index] for index in np.argsort(-scores)[:10]]
    if strips[0].ink.noisy:
        return cuts
    return cuts + [library.cut(face) for face in library.emphases if face not in faces]
