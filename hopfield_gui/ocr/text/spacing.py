"""Where the words of a line part."""

from itertools import pairwise

import numpy as np

from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.ocr.text.search import SearchPath


def word_starts(path: SearchPath) -> Pixels:
    """True for each glyph that opens a word."""
    if len(path.glyphs) < 2:
        return np.ones(len(path.glyphs), bool)
    face = path.store.cuts[0].face
    bearings = dict(zip(face.labels, face.metrics[:, 1:].tolist(), strict=True))
    # Beside a digit, an l or an I is most likely a 1, and has the room of one.
    labels = [
        "1" if label in ("l", "I") and any(map(str.isdigit, path.labels[max(i - 1, 0) : i + 2])) else label
        for i, label in enumerate(path.labels)
    ]
    left, right = np.array([bearings.get(label, [2, 2]) for label in labels]).T
    steps = np.diff(path.centres)
    spans = path.store.spans[path.glyphs]
    gaps = steps - (spans[:-1] + spans[1:]) / 2
    pitch = _fixed_pitch(steps)
    if pitch:
        return np.concatenate([[True], steps > 1.5 * pitch])
    spare = gaps - right[:-1] - left[1:]
    # Digits share one width, so a 1 has more room than its shape suggests.
    spare -= [3 * ((a + b).isdigit() and "1" in a + b) for a, b in pairwise(labels)]
    return np.concatenate([[True], spare > _least_space(spare, min(face.space, 14))])


def _fixed_pitch(steps: Floats) -> float | None:
    """A typewriter moves on by one step, however narrow the letter."""
    if len(steps) < 8:
        return None
    usual = np.quantile(steps, 0.4)
    near = np.abs(steps / usual - 1) < 0.25
    pitch = float(steps[near].mean()) if near.any() else float(usual)
    errors = np.abs(steps / pitch - np.rint(steps / pitch).clip(1))
    return pitch if np.quantile(errors, 0.8) < 0.11 and errors.mean() < 0.075 else None


def _least_space(spare: Floats, space: float) -> float:
    """Halfway between the room left between letters and that between words."""
    tight = float(np.quantile(spare, 0.35)) if len(spare) >= 8 else 0.0
    tight = min(tight, 0.6 * space)
    wide = spare[spare > tight + 0.5 * space]
    loose = float(np.median(wide)) if len(wide) else tight + space
    return tight + float(np.clip(0.55 * (loose - tight), 0.42 * space, space))
