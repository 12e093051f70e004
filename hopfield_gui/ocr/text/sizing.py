"""Finding the size and the baseline of each line, by trying to read it at each likely size."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from hopfield_gui.core.progress import Progress, reporting
from hopfield_gui.ocr.page.grid import BASELINE, CAP_HEIGHT, X_HEIGHT
from hopfield_gui.ocr.page.ink import Ink
from hopfield_gui.ocr.page.lines import Band
from hopfield_gui.ocr.page.strips import Strip
from hopfield_gui.ocr.text.costs import glyph_costs
from hopfield_gui.ocr.text.face_selection import best_cuts
from hopfield_gui.ocr.text.fit import agreement, evidence
from hopfield_gui.ocr.text.library import Library
from hopfield_gui.ocr.text.search import best_path
from hopfield_gui.ocr.text.templates import Templates

_SHORT = 14
"""Band heights. The band of a shorter line may be anything, as in “gypsy” or “TIE”."""
_TAILS = BASELINE + 10
_WHOLE_LINE = [(BASELINE - top, end) for top in (X_HEIGHT, CAP_HEIGHT) for end in (BASELINE, _TAILS)]


@dataclass(frozen=True, eq=False)
class Fit:
    strip: Strip
    agreement: float
    merit: float
    """For comparing guesses at one line: the agreement, or under noise the evidence."""


def size_lines(ink: Ink, bands: list[Band], library: Library, progress: Progress) -> list[Strip]:
    """The lines on the grid, without those that look like no print at any size."""
    fits: dict[Band, Fit] = {}
    models: list[Band] = []
    for band in reporting(sorted(bands, key=lambda band: band.left - band.right), progress):
        model = next((model for model in models if abs(model.height / band.height - 1) < 0.07), None)
        if model:
            rows = (BASELINE - model.height / fits[model].strip.down, BASELINE)
            fits[band] = _settle(Strip.of(ink, band, rows), library.scouting, 1)
            if library.faces[0].origin == "font" and fits[band].agreement > fits[model].agreement - 0.06:
                continue
        fits[band] = _search(ink, band, library)
        if fits[band].agreement > 0.75 and band.right - band.left > _SHORT * band.height:
            models.append(band)
    return _conform([fits[band] for band in bands if _promising(fits[band])], library)


def _promising(fit: Fit) -> bool:
    return fit.agreement > 0.3 and fit.merit > 0


def _settle(strip: Strip, store: Templates, rounds: int = 2) -> Fit:
    """Read and refit the line in turn."""
    for _ in range(rounds):
        read = strip
        path = best_path(store, strip.coarse, glyph_costs(store, strip.noise))
        strip = strip.fitted_to(path.restored(len(strip.coarse)))
    share = agreement(read, path)
    return Fit(strip.unstretched(), share, evidence(read, path) if strip.ink.noisy else share)


def _best(fits: Iterable[Fit]) -> Fit:
    return max(fits, key=lambda fit: fit.merit)


def _search(ink: Ink, band: Band, library: Library) -> Fit:
    guesses = [Strip.of(ink, band, rows) for rows in library.faces[0].bands]
    if band.right - band.left < _SHORT * band.whole.height:
        extents = _WHOLE_LINE if library.faces[0].origin == "font" else library.faces[0].bands
        guesses += [Strip.of(ink, band.whole, rows) for rows in extents]
    fits = [_settle(guess, library.scouting) for guess in guesses]
    best = _best(fits)
    # Capitals look much like Russian small letters, and it takes the right face to tell them apart.
    close = [best]
    for fit in sorted(fits, key=lambda fit: -fit.merit):
        new = all(abs(fit.strip.down / other.strip.down - 1) > 0.05 for other in close)
        if new and fit.merit > (0.85 if ink.noisy else 0.955) * best.merit:
            close.append(fit)
    if len(close) == 1 or not _promising(best):
        return best
    final = _best(_in_best_face(fit.strip, library) for fit in close[:3])
    return Fit(final.strip, best.agreement, best.merit)


def _in_best_face(strip: Strip, library: Library) -> Fit:
    return _settle(strip, Templates(best_cuts([strip], library)[:4]))


def _conform(fits: list[Fit], library: Library) -> list[Strip]:
    """Give a line the page's usual size if it reads as well so. A short line says little by itself."""
    if not fits:
        return []
    sizes = np.log([fit.strip.down for fit in fits])
    weights = np.array([len(f.strip.baseline) * f.strip.across * min(f.agreement, 1) ** 2 for f in fits])
    near = np.abs(sizes[:, None] - sizes) < 0.05
    peers = near[(near @ weights).argmax()]
    usual = float(np.exp(np.average(sizes[peers], weights=weights[peers])))
    strips = []
    for fit, peer in zip(fits, peers, strict=True):
        strip = fit.strip
        if peer:
            strip = strip.rescaled(usual)
        elif 0.6 < strip.down / usual < 1.7:
            anchors = (BASELINE, BASELINE - X_HEIGHT, BASELINE - CAP_HEIGHT)
            other = _best(_settle(strip.rescaled(usual, row), library.scouting) for row in anchors)
            strip = other.strip if other.merit > (0.9 if strip.ink.noisy else 0.98) * fit.merit else strip
        strips.append(strip)
    return strips
