"""Finding the size and the baseline of each line, by trying to read it at each likely size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hopfield_gui.core.progress import Progress, reporting
from hopfield_gui.ocr.page.grid import BASELINE, CAP_HEIGHT, X_HEIGHT
from hopfield_gui.ocr.page.lines import Band
from hopfield_gui.ocr.page.strips import Strip
from hopfield_gui.ocr.text.face_selection import best_cuts
from hopfield_gui.ocr.text.fit import agreement, evidence, refitted
from hopfield_gui.ocr.text.library import Library
from hopfield_gui.ocr.text.search import quick_paths
from hopfield_gui.ocr.text.templates import CLOSE, Templates

_SHORT = 14
"""Band heights. The band of a shorter line may be anything, as in “gypsy” or “TIE”."""
_SAMPLE = 22
"""Band heights: enough of a clean line to tell its size, and which way up it is."""
_TAILS = BASELINE + 10
_WHOLE_LINE = [(BASELINE - top, end) for top in (X_HEIGHT, CAP_HEIGHT) for end in (BASELINE, _TAILS)]
_SAME_HEIGHT, _SAME_SIZE = 0.07, 0.05
"""As shares: of two bands, and of two fitted lines."""
_HOPELESS, _MODEL, _MODEL_SLACK = 0.3, 0.75, 0.06
"""Agreements: under which a line is no print; from which it lends its size to like bands; and by how
much those may fall short of it."""
_CLOSE_CALL, _AS_GOOD = {False: 0.955, True: 0.85}, {False: 0.98, True: 0.9}
"""Shares of the best merit, in clean print and under noise."""
_CAPITALS_FAVOUR, _SURELY_CAPITALS = 0.005, 12
"""The merit that capitals are granted for each band height of a flat line, up to so many."""
_WORTH_REFITTING = 0.85
"""The share of the best merit that a guess needs at its first reading to get a second."""
_MOST_RIVALS, _FACES_TRIED, _WORTH_A_FACE = 3, 4, 0.65
"""The sizes that are tried in their best faces, those faces, and the agreement from which they are."""
_CONFORMING_SIZES = 0.6, 1.7
_PLAINLY_UPRIGHT, _UPSIDE_DOWN_LEAD, _LINES_TURNED = 0.9, 0.025, 3
"""The agreement at which a line is not turned over, the lead that turning must gain, and the lines tried."""


@dataclass(frozen=True, eq=False)
class Fit:
    strip: Strip
    agreement: float
    merit: float
    """For comparing guesses at one line: the agreement, or under noise the evidence."""

    @property
    def promising(self) -> bool:
        return self.agreement > _HOPELESS and self.merit > 0


def size_lines(bands: dict[int, Band], library: Library, progress: Progress) -> dict[int, Strip]:
    """The lines on the grid, without those that look like no print at any size."""
    fits: dict[Band, Fit] = {}
    models: list[Band] = []
    for band in reporting(sorted(bands.values(), key=lambda band: band.left - band.right), progress):
        model = next((model for model in models if abs(model.height / band.height - 1) < _SAME_HEIGHT), None)
        if model and library.is_builtin and (_as_capitals(model, fits[model]) or not band.in_capitals):
            rows = (BASELINE - model.height / fits[model].strip.down, BASELINE)
            [fits[band]] = settle([Strip.of(band, rows)], library.scouting)
            if fits[band].agreement > fits[model].agreement - _MODEL_SLACK:
                continue
        fits[band] = _search(band, library)
        if fits[band].agreement > _MODEL and band.length > _SHORT:
            models.append(band)
    lines = [line for line, band in bands.items() if fits[band].promising]
    return dict(
        zip(lines, _conform({bands[line]: fits[bands[line]] for line in lines}, library), strict=True)
    )


def is_upside_down(bands: list[Band], library: Library) -> bool:
    """Whether the longest lines are clearly better explained when they are turned over."""
    lead = 0.0
    for band in sorted(bands, key=lambda band: -band.length)[:_LINES_TURNED]:
        sample = band.sample(_SAMPLE)
        upright = _best(_guesses(sample, library))
        if upright.agreement > _PLAINLY_UPRIGHT:
            return False
        turned = _best(_guesses(sample.upside_down(), library))
        if (better := _best([upright, turned])).agreement > _MODEL and better.promising:
            lead += (turned.merit - upright.merit) / better.merit
        if abs(lead) > 2 * _UPSIDE_DOWN_LEAD:
            break
    return lead > _UPSIDE_DOWN_LEAD


def quick_size(band: Band, library: Library) -> Strip:
    return _best(_guesses(band, library)).strip


def settle(strips: Sequence[Strip], store: Templates) -> list[Fit]:
    """Read each line roughly, and refit it to that reading."""
    fits = []
    for strip, path in zip(strips, quick_paths(store, strips), strict=True):
        share = agreement(strip, path)
        merit = evidence(strip, path) if strip.ink.noisy else share
        fits.append(Fit(refitted(strip, path).unstretched(), share, merit))
    return fits


def _best(fits: Iterable[Fit]) -> Fit:
    return max(fits, key=lambda fit: fit.merit)


def _guesses(band: Band, library: Library) -> list[Fit]:
    guesses = [Strip.of(band, rows) for rows in library.faces[0].bands]
    if band.whole.length < _SHORT:
        guesses += [
            Strip.of(band.whole, rows)
            for rows in (_WHOLE_LINE if library.is_builtin else library.faces[0].bands)
        ]
    # Guesses that come to the same are tried once.
    places = np.array([(guess.down * X_HEIGHT, guess.baseline.mean()) for guess in guesses])
    near = band.height * _SAME_SIZE
    distinct = [
        guess
        for number, (guess, place) in enumerate(zip(guesses, places, strict=True))
        if not any(np.abs(place - other).max() <= near for other in places[:number])
    ]
    fits = settle(distinct, library.scouting)
    needed = -np.inf if band.ink.noisy else _WORTH_REFITTING * _best(fits).merit
    return settle([fit.strip for fit in fits if fit.merit >= needed], library.scouting)


def _search(band: Band, library: Library) -> Fit:
    sample = band if band.ink.noisy or band.length < 1.5 * _SAMPLE else band.sample(_SAMPLE)
    fits = sorted(_guesses(sample, library), key=lambda fit: -fit.merit)
    bonus = (
        _CAPITALS_FAVOUR
        * min(band.length, _SURELY_CAPITALS)
        * (library.is_builtin and (band.is_flat or sample.is_flat))
    )

    def favour(fit: Fit) -> float:
        return 1 + bonus * _as_capitals(band, fit)

    # Capitals look much like Russian small letters, and it takes the right face to tell them apart.
    close = [best := fits[0]]
    for fit in fits:
        new = all(abs(fit.strip.down / other.strip.down - 1) > _SAME_SIZE for other in close)
        if new and fit.merit * favour(fit) ** 2 > _CLOSE_CALL[band.ink.noisy] * best.merit:
            close.append(fit)
    if len(close) > 1 and best.promising and (band.ink.noisy or best.agreement > _WORTH_A_FACE):
        rivals = (_in_best_face(fit, library) for fit in close[:_MOST_RIVALS])
        final = max(rivals, key=lambda fit: fit.merit * favour(fit))
        best = Fit(final.strip, best.agreement, best.merit)
    if sample is band:
        return best
    strip = best.strip
    bottom = BASELINE + float(sample.bottom.mean() - strip.baseline.mean()) / strip.down
    rows = bottom - band.height / strip.down, bottom
    return settle([Strip.of(band, rows, strip.gain, strip.sharpening)], library.scouting)[0]


def _as_capitals(band: Band, fit: Fit) -> bool:
    return band.height / fit.strip.down > (X_HEIGHT + CAP_HEIGHT) / 2


def _in_best_face(fit: Fit, library: Library) -> Fit:
    store = Templates(best_cuts([fit.strip], library)[:_FACES_TRIED], detail=CLOSE)
    [again] = settle([settle([fit.strip], store)[0].strip], store)
    # Faces that were chosen amiss must not count against the size.
    return replace(again, merit=max(again.merit, fit.merit))


def _conform(by_band: dict[Band, Fit], library: Library) -> list[Strip]:
    """Give a line the page's usual size if it reads as well so. A short line says little by itself."""
    if not (fits := list(by_band.values())):
        return []
    sizes = np.log([fit.strip.down for fit in fits])
    weights = np.array([len(f.strip.baseline) * f.strip.across * min(f.agreement, 1) ** 2 for f in fits])
    near = np.abs(sizes[:, None] - sizes) < _SAME_SIZE
    peers = near[(near @ weights).argmax()]
    usual = float(np.exp(np.average(sizes[peers], weights=weights[peers])))
    strips = []
    for band, fit, peer in zip(by_band, fits, peers, strict=True):
        strip = fit.strip
        if peer:
            strip = strip.rescaled(usual)
        elif _CONFORMING_SIZES[0] < strip.down / usual < _CONFORMING_SIZES[1] and not band.in_capitals:
            anchors = (BASELINE, BASELINE - X_HEIGHT, BASELINE - CAP_HEIGHT)
            other = _best(settle([strip.rescaled(usual, row) for row in anchors], library.scouting))
            [other] = settle([other.strip], library.scouting)
            strip = other.strip if other.merit > _AS_GOOD[strip.ink.noisy] * fit.merit else strip
        strips.append(strip)
    return strips
