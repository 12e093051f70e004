"""Writing a stroke shape as an unsteady hand would."""

import re
from functools import cache

import numpy as np
from PIL import Image, ImageDraw
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d

_HEIGHT = 48
# The standard deviations of a hand's errors, as shares of the letter's height.
_SLIP, _GAP, _BOW, _BEND, _SLANT, _TILT = 0.04, 0.02, 0.035, 0.12, 0.16, 0.09
_FLICK, _REACH, _TURN, _TREMOR = 0.1, 0.09, 0.07, 0.012
# How often a stroke ends in a hook, has its corners rounded, and trails from the stroke before.
_FLICKS, _ROUNDED, _DRAGGED = 0.16, 0.2, 0.05
# The rounding is in points of the curve, and the others are shares of a length.
_ROUNDING, _TRAILS, _LEAST_WRITTEN = (1, 2.5), (0.2, 1.5), 0.65
_SQUEEZE = 0.22
_KNOTS = np.linspace(-1.5, 1.5, 10)
_USUAL_SLANT = -0.08
_WIDTHS = (0.48, 1.3)
_ACCENT_SIZES, _ACCENT_GAPS, _TAIL_SIZES = (0.14, 0.42), (0.03, 0.3), (0.2, 0.5)


def strokes(shape: str, rng: np.random.Generator, shake: float = 1.0) -> list[np.ndarray]:
    """The shape's curves, each (points, 2) as x and y. The letter itself is about 1 high, around 0."""
    body, *mark = re.split("([_^])", shape)
    curves = _shaken(body, rng, shake, careless=True)
    if mark:
        place = _above if mark[0] == "^" else _hanging
        curves += place(_shaken(mark[1], rng, 2 * shake, careless=False), np.concatenate(curves), rng)
    warp = _Warp(rng, shake)
    return [warp(curve - 0.5) for curve in curves]


def _shaken(shape: str, rng: np.random.Generator, shake: float, *, careless: bool) -> list[np.ndarray]:
    # A point that two strokes share moves as one, so that they still nearly meet.
    slips = rng.normal(0, _SLIP * shake, (100, 2))
    curves: list[np.ndarray] = []
    for stroke in shape.split("|"):
        gap = rng.normal(0, _GAP * shake, 2)
        codes: list[int] = []
        runs = []
        for run in stroke.split(","):
            codes = codes[-1:] + [int(code) for code in run.split()]
            points = np.column_stack(np.divmod(codes, 10)) / 9 + slips[codes] + gap
            runs.append(_curve(points, tuple(codes), rng.normal(0, _BOW * shake)))
        curve = np.concatenate([runs[0], *(run[1:] for run in runs[1:])])
        if careless and len(set(codes)) > 1:
            if len(runs) > 1 and rng.random() < _ROUNDED * shake:
                curve[1:-1] = gaussian_filter1d(curve, rng.uniform(*_ROUNDING), 0, mode="nearest")[1:-1]
            if "|" in shape:
                curve += (curve - curve.mean(axis=0)) @ rng.normal(0, _TURN * shake, (2, 2))
            for _ in range(2):
                curve = _flicked(_reaching(curve[::-1], rng.normal(0, _REACH * shake)), rng, shake)
            curve = curve + rng.normal(0, _TREMOR * shake * rng.random() ** 2, curve.shape)
            if curves and rng.random() < _DRAGGED * shake:
                trail = (curves[-1][-1] - curve[0]) * min(1, rng.uniform(*_TRAILS))
                curve = np.vstack([curve[0] + trail, curve])
        curves.append(curve)
    return curves


def _reaching(curve: np.ndarray, further: float) -> np.ndarray:
    """The pen overshoots the stroke's end by so much, or stops short of it."""
    steps = np.hypot(*np.diff(curve, axis=0).T)
    if further > 0:
        return np.vstack([curve, curve[-1] + (curve[-1] - curve[-2]) / steps[-1] * further])
    travelled = np.append(0, steps.cumsum())
    end = max(travelled[-1] + further, _LEAST_WRITTEN * travelled[-1])
    places = np.append(travelled[travelled < end], end)
    return np.column_stack([np.interp(places, travelled, axis) for axis in curve.T])


def _flicked(curve: np.ndarray, rng: np.random.Generator, shake: float) -> np.ndarray:
    """Now and then the pen leaves the paper late, and makes a little hook."""
    if rng.random() > _FLICKS * shake:
        return curve
    return np.vstack([curve, curve[-1] + rng.normal(0, _FLICK, 2)])


def _above(accent: list[np.ndarray], body: np.ndarray, rng: np.random.Generator) -> list[np.ndarray]:
    size, bottom = rng.uniform(*_ACCENT_SIZES), np.concatenate(accent)[:, 1].max()
    place = rng.normal(0.55, 0.13), body[:, 1].min() - rng.uniform(*_ACCENT_GAPS)
    return [(curve - (0.5, bottom)) * (1.3 * size, size) + place for curve in accent]


def _hanging(tail: list[np.ndarray], body: np.ndarray, rng: np.random.Generator) -> list[np.ndarray]:
    place = body[(body @ (1, 2)).argmax()] + rng.normal((-0.05, 0), (0.07, 0.04))
    size = rng.uniform(*_TAIL_SIZES)
    return [(curve - tail[0][0]) * size + place for curve in tail]


def _curve(points: np.ndarray, codes: tuple[int, ...], bow: float) -> np.ndarray:
    if len(points) == 2:
        dx, dy = points[1] - points[0]
        points = np.array([points[0], points.mean(axis=0) + bow * np.array([dy, -dx]), points[1]])
    return _spline(codes) @ points


@cache
def _spline(codes: tuple[int, ...]) -> np.ndarray:
    """The weights that turn the points of a run, however they are shaken, into a curve through them."""
    steps = np.sqrt(np.hypot(*np.diff(np.divmod(codes, 10))) + 1e-6) if len(codes) > 2 else (1, 1)
    times = np.cumsum([0, *steps])
    return CubicSpline(times, np.eye(len(times)), bc_type="natural")(
        np.linspace(0, times[-1], 6 * len(times))
    )


class _Warp:
    """A random smooth change of proportions, slant and tilt."""

    def __init__(self, rng: np.random.Generator, shake: float) -> None:
        steps = np.exp(rng.normal(0, _SQUEEZE * shake, (2, len(_KNOTS)))).cumsum(axis=1)
        self.knots = (steps - steps[:, 4:6].mean(axis=1, keepdims=True)) * (_KNOTS[1] - _KNOTS[0])
        self.bend = rng.normal(0, _BEND * shake, (3, 2))
        slant, tilt = rng.normal(_USUAL_SLANT, _SLANT * shake), rng.normal(0, _TILT * shake)
        self.linear = np.array([[rng.uniform(*_WIDTHS), tilt], [slant, 1]])

    def __call__(self, points: np.ndarray) -> np.ndarray:
        x, y = (np.interp(axis, _KNOTS, knots) for axis, knots in zip(points.T, self.knots, strict=True))
        return (np.column_stack([x, y]) + np.column_stack([x * x, x * y, y * y]) @ self.bend) @ self.linear


def inked(curves: list[np.ndarray], scale: float, width: int) -> np.ndarray:
    """A bool picture of the curves, enlarged by `scale`, with a round pen `width` pixels wide."""
    points = np.concatenate(curves)
    margin = width + 2
    sheet = Image.new("1", tuple((np.ptp(points, axis=0) * scale).astype(int) + 2 * margin))
    draw = ImageDraw.Draw(sheet)
    for curve in curves:
        line = np.rint((curve - points.min(axis=0)) * scale + margin)
        draw.line([*line.ravel().tolist(), *line[-1]], fill=1, width=int(width))
        for point in line.tolist() if width > 1 else ():
            draw.circle(point, (width - 1) / 2, fill=1)
    return np.array(sheet)


def write(shape: str, rng: np.random.Generator, pen: float, shake: float = 1.0) -> np.ndarray:
    """A bool picture of the shape. `pen` is the stroke width as a share of the height."""
    return inked(strokes(shape, rng, shake), _HEIGHT, max(round(pen * _HEIGHT), 1))


def scribble(
    shape: str, rng: np.random.Generator, side: int = 16, smallest: int = 8, shake: float = 1.0
) -> np.ndarray:
    """The shape with a one-pixel pen, anywhere and at any size on a small grid."""
    curves = strokes(shape, rng, shake)
    points = np.concatenate(curves)
    low, span = points.min(axis=0), np.ptp(points, axis=0)
    scale = (rng.uniform(smallest, side) - 1) / span.max()
    offset = rng.uniform(0, side - 1 - span * scale)
    sheet = Image.new("1", (side, side))
    for curve in curves:
        cells = np.rint((curve[::2] - low) * scale + offset).astype(int).ravel().tolist()
        end = np.rint((curve[-1] - low) * scale + offset).astype(int).tolist()
        ImageDraw.Draw(sheet).line(cells + end, fill=1)
    return np.array(sheet)
