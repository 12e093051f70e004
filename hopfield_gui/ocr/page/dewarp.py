"""Flattening a photographed page, whose lines fan out or bow."""

from itertools import pairwise

import numpy as np
from PIL import Image
from scipy import ndimage

from hopfield_gui.core.glyphs import Floats
from hopfield_gui.formats.images.decoding import Grey
from hopfield_gui.formats.images.geometry import resized
from hopfield_gui.ocr.page.deskew import resampling
from hopfield_gui.ocr.page.grid import sampled
from hopfield_gui.ocr.page.ink import Ink

_LETTER = 5
"""The height of a letter in the small picture in which the bend is measured."""
_DEGREES = (4, 2)
_TILES = 24
_LEAST_LINES, _LEAST_LETTERS = 6, 15
"""In letters, the height and the width of the smallest picture that shows its bend."""
_ROUNDS, _SETTLED = 5, 0.25
"""The most steps of the fit, and the move in pixels at which it ends."""
_RIDGE_BLUR = 1.2, 2 * _LETTER
_STIFFNESS = 2e-4
_PROFILE_BLUR = 0.7


def unbend(ink: Ink, grey: Grey, letter_height: float) -> tuple[Ink, Grey]:
    """Both pictures, with each column moved up or down so that the lines are straight."""
    shrink = max(1.0, letter_height / _LETTER)
    shape = (round(grey.shape[0] / shrink), round(grey.shape[1] / shrink))
    if min(shape) < _LEAST_LINES * _LETTER or shape[1] < _LEAST_LETTERS * _LETTER:
        return ink, grey
    small = resized(ink.levels.clip(0, 1), shape, "BOX")
    bend, flat = _measure_bend(small)
    # Moving the columns blurs them, so a page that was flat comes out less sharp.
    if _sharpness(flat) < _sharpness(small):
        return ink, grey
    height, width = grey.shape

    def source(x: int, y: int) -> tuple[float, float]:
        return x, y + shrink * float(
            np.polynomial.legendre.legval2d(2 * x / width - 1, 2 * y / height - 1, bend)
        )

    xs, ys = (np.unique(np.linspace(0, size, _TILES + 1).astype(int)).tolist() for size in (width, height))
    mesh = [
        (
            (left, top, right, low),
            (*source(left, top), *source(left, low), *source(right, low), *source(right, top)),
        )
        for left, right in pairwise(xs)
        for top, low in pairwise(ys)
    ]

    def moved(picture: np.ndarray, paper: int, how: Image.Resampling) -> np.ndarray:
        return np.array(
            Image.fromarray(picture).transform(
                (width, height), Image.Transform.MESH, mesh, how, fillcolor=paper
            )
        )

    return Ink(moved(ink.levels, 0, resampling(letter_height)), ink.variance), moved(
        grey, int(np.median(grey[::4, ::4])), Image.Resampling.BILINEAR
    )


def _measure_bend(small: Floats) -> tuple[Floats, Floats]:
    """The Legendre coefficients of the rise D(x, y), and the picture flattened by it.

    Blurred sideways, a line is a ridge along which the ink I is constant: ∂I/∂x + ∂D/∂x · ∂I/∂y = 0.
    """
    legendre = np.polynomial.legendre
    height, width = small.shape
    across = legendre.legvander(np.linspace(-1, 1, width), _DEGREES[0])
    down = legendre.legvander(np.linspace(-1, 1, height), _DEGREES[1])
    turns = np.gradient(across[:, 1:], axis=0)
    bend, flat = np.zeros((across.shape[1], down.shape[1])), small
    for _ in range(_ROUNDS):
        ridges = ndimage.gaussian_filter(flat, _RIDGE_BLUR, truncate=3)
        rise, run = np.gradient(ridges)
        normal = np.einsum(
            "yab,yc,yd->acbd", np.einsum("yx,xa,xb->yab", rise**2, turns, turns, optimize=True), down, down
        )
        normal = normal.reshape(bend[1:].size, -1)
        pull = -(turns.T @ (rise * run).T @ down).ravel()
        # Where there is no text to say otherwise, the page is flat.
        stiffness = _STIFFNESS * np.trace(normal) / len(normal) + 1e-12
        step = np.linalg.solve(normal + stiffness * np.eye(len(normal)), pull - stiffness * bend[1:].ravel())
        bend[1:] += step.reshape(bend[1:].shape)
        rise = down @ bend.T @ across.T
        flat = sampled(small, np.arange(width, dtype=float), (np.arange(height)[:, None] + rise).T).T
        if np.abs(down @ step.reshape(bend[1:].shape).T @ across[:, 1:].T).max() < _SETTLED:
            break
    return bend, flat


def _sharpness(small: Floats) -> float:
    return float(np.sum(np.diff(ndimage.gaussian_filter1d(small.sum(axis=1), _PROFILE_BLUR)) ** 2))
