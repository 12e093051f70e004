"""What a recall says of a drawing: the network's own answer, or none if the drawing is nothing like it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.glyphs import Glyphs, Pixels
from hopfield_gui.networks.verdict import Kind, Verdict
from hopfield_gui.ocr.handwriting.fitting import Fitting, fit
from hopfield_gui.ocr.handwriting.mosaic import MIDDLE, likeness, mosaic
from hopfield_gui.ocr.handwriting.strokes import hairlines, junctions, solidity, tangle, thickest

RUNNERS_UP = 4
_SURE_LIKENESS = 0.76
SURE_LEAD = 0.015
# However messy a drawing is, one this near a pattern was taught.
_TAUGHT_LIKENESS = 0.9
# Noise that touched the strokes lowers the likeness and adds to the mess.
_LIKENESS_LOST_TO_NOISE, _MESS_OF_NOISE = 0.03, 0.07


@dataclass(frozen=True)
class Candidate:
    """A label, its pattern that is most like the cue, and their likeness from 0 to 1."""

    label: str
    index: int
    score: float


@dataclass(frozen=True, eq=False)
class Answer:
    label: str | None
    """None for a blank, a scrawl, or a recall that ended in no stored pattern."""
    index: int | None
    score: float
    runners_up: tuple[Candidate, ...]
    """Other labels, best first."""
    doubtful: bool


@dataclass(frozen=True, eq=False)
class FittedCue:
    """A drawing made ready for a network: `pixels` is the cue."""

    fitting: Fitting
    pixels: Pixels

    def answer(self, patterns: Glyphs, verdict: Verdict) -> Answer:
        """Word the end of a recall from this cue.

        A network ends somewhere whatever the cue, so its answer may be withheld here, but is never changed.
        """
        if not self.pixels.any():
            return Answer(None, None, 0.0, (), doubtful=True)
        scores = likeness(patterns.pixels, self.pixels)
        best: dict[str, Candidate] = {}
        for index in np.argsort(-scores, kind="stable").tolist():
            if (name := patterns.labels[index]) not in best:
                best[name] = Candidate(name, index, float(scores[index]))
        recalled = _recalled(verdict, patterns.labels)
        if recalled is None or scores[recalled] < self._least_likeness(patterns, recalled):
            return Answer(None, None, 0.0, tuple(best.values())[:RUNNERS_UP], doubtful=True)
        label, score = patterns.labels[recalled], float(scores[recalled])
        del best[label]
        others = tuple(best.values())[:RUNNERS_UP]
        close = bool(others) and score - others[0].score < SURE_LEAD
        return Answer(label, recalled, score, others, doubtful=close or score < _SURE_LIKENESS)

    def _least_likeness(self, patterns: Glyphs, recalled: int) -> float:
        """The more examples of a label, the nearer one must be. A mess or a blot must be nearer still."""
        examples = patterns.labels.count(patterns.labels[recalled])
        noisy = self.fitting.noisy
        usual = np.interp(np.log10(examples), (0, 2), (0.6, 0.7)) - noisy * _LIKENESS_LOST_TO_NOISE
        mess = _mess(self.fitting, patterns.pixels[recalled][MIDDLE]) - noisy * _MESS_OF_NOISE
        if_solid = np.interp(solidity(self.fitting.sized), (0.33, 0.39), (0, 0.98))
        return float(max(usual, min(usual + mess, _TAUGHT_LIKENESS), if_solid))


def _mess(fitting: Fitting, recalled: Pixels) -> float:
    """The extra likeness asked of a drawing for its crossings, its spare outline and its clots of ink.

    It is about 0 or less for writing, and 0.1 to 0.4 for a scrawl.
    """
    # Sizing smooths a ragged scan, which should not count, but it also melts fine static, which should.
    spare = max(tangle(fitting.sized), tangle(fitting.cropped) / 3) - tangle(recalled)
    # A broad pen fills loops by itself, but a fine one makes a clot only by going back and forth.
    width, fine_pen = thickest(fitting.sized), hairlines(fitting.cropped) > 0.06
    clot = 0.5 * min(width, 0.34) + (max(width - 0.25, 0) if fine_pen else -0.04)
    return 0.019 * junctions(fitting.sized) + 0.19 * spare + clot - 0.19


def _recalled(verdict: Verdict, labels: Sequence[str]) -> int | None:
    """A tie between examples of one label is an answer too."""
    if verdict.kind is Kind.TIE and len({labels[part] for part in verdict.parts}) == 1:
        return verdict.parts[0]
    return verdict.index if verdict.kind is Kind.RECALLED else None


def fitted_cue(drawing: ArrayLike) -> FittedCue:
    fitting = fit(drawing)
    return FittedCue(fitting, mosaic(fitting.ink))
