"""Letting a stored glyph give a little, since no two faces draw a letter quite alike.

This is tangent distance: a small move, stretch, slant or change of weight of a glyph w adds a multiple
of a fixed picture, such as x·∂w/∂x for a stretch, so the best of them all is one least-squares fit.
"""

import numpy as np

from hopfield_gui.ocr.text.grid import BASELINE, COARSE_COLUMNS, COARSE_ROWS, X_HEIGHT, Levels

_ACROSS = (np.arange(COARSE_COLUMNS, dtype=np.float32)[:, None] + 0.5 - COARSE_COLUMNS / 2) / 6
_DOWN = (np.arange(COARSE_ROWS, dtype=np.float32) + 0.5 - (BASELINE - X_HEIGHT / 2) / 2) / 8


def bending_gains(cues: Levels, glyphs: Levels, noise: float) -> Levels:
    """(cues, rivals): by how much each squared distance falls when the glyph may bend.

    `cues` is (cues, places, columns, rows) and `glyphs` is (cues, rivals, columns, rows).
    """
    count, rivals = glyphs.shape[:2]
    size = COARSE_COLUMNS * COARSE_ROWS
    flat_cues, flat_glyphs = cues.reshape(*cues.shape[:2], size), glyphs.reshape(count, rivals, size)
    places = (flat_glyphs @ flat_cues.swapaxes(1, 2)).argmax(axis=2)
    errors = flat_cues[np.arange(count)[:, None], places] - flat_glyphs
    across, down = np.gradient(glyphs, axis=(2, 3))
    bends = [across, down, across * _ACROSS, down * _DOWN, across * _DOWN, 0.3 * glyphs]
    bends += [np.abs(across) / 2, np.abs(down) / 2]
    tangents = np.stack(bends, axis=2).reshape(count, rivals, len(bends), size)
    pulls = tangents @ errors[..., None]
    stiffness = (1 + 6 * noise) * np.eye(len(bends), dtype=np.float32)
    amounts = np.linalg.solve(tangents @ tangents.swapaxes(2, 3) + stiffness, pulls)
    return np.sum(amounts * pulls, axis=(2, 3))
