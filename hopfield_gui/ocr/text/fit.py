"""How well a row of glyphs accounts for a line."""

import numpy as np

from hopfield_gui.core.glyphs import Floats
from hopfield_gui.ocr.page.strips import Strip
from hopfield_gui.ocr.text.search import SearchPath

_LEAST_SIGNAL = 0.15
"""Of the noise's energy. What is left of a line's after subtracting that is no more exact."""
_GLYPH_EVIDENCE = 6
"""What choosing each glyph freely gains by chance."""
_LEAST_GLYPH = 3
"""Energy that is added to each glyph's, or any speck beside a full stop would be a large misfit."""


def refitted(strip: Strip, path: SearchPath) -> Strip:
    return strip.fitted_to(path.restored(len(strip.coarse)))


def agreement(strip: Strip, path: SearchPath) -> float:
    """The share of the line's ink, less its noise, that the path explains: a squared correlation."""
    line, restored = strip.coarse, path.restored(len(strip.coarse))
    noise = strip.noise_energy * len(line)
    energy = max(float(np.vdot(line, line)) - noise, _LEAST_SIGNAL * noise, 1e-3)
    return float(np.vdot(line, restored)) ** 2 / max(float(np.vdot(restored, restored)), 1e-3) / energy


def evidence(strip: Strip, path: SearchPath) -> float:
    """The log of how much likelier the noisy line is if it holds these glyphs than if it is blank."""
    restored = path.restored_finely(len(strip.fine))
    explained = max(float(np.sum(strip.fine * restored)), 0) ** 2 / max(float(np.sum(restored**2)), 1e-3)
    return explained / (8 * strip.noise) - _GLYPH_EVIDENCE * len(path.glyphs)


def misfits(strip: Strip, path: SearchPath) -> Floats:
    """From 0 to 1: the ink in and beside each glyph that is unexplained or missing, against its own."""
    line = strip.coarse
    left_over = line - path.restored(len(line))
    errors = np.vecdot(left_over, left_over) - strip.noise_energy
    totals = np.append(0, errors.cumsum(dtype=float))
    starts, stops = (np.clip(path.starts // 2 + reach, 0, len(line)) for reach in (-1, path.widths + 2))
    return np.sqrt(
        ((totals[stops] - totals[starts]) / (path.store.energies[path.glyphs] + _LEAST_GLYPH)).clip(0, 1)
    )
