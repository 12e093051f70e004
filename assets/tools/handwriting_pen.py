"""Writing a stroke shape as an unsteady hand would."""

import numpy as np
from PIL import Image, ImageDraw
from scipy.interpolate import CubicSpline

_SHEET = 96


def strokes(shape: str, rng: np.random.Generator, shake: float = 1.0) -> list[np.ndarray]:
    """The shape's curves, each (points, 2) as x and y, together spanning 0 to 1 both ways."""
    # A point that two strokes share moves as one, so that they still nearly meet.
    slips = rng.normal(0, 0.035 * shake, (100, 2))
    curves = []
    for stroke in shape.split("|"):
        gap = rng.normal(0, 0.015 * shake, 2)
        corner: list[int] = []
        for run in stroke.split(","):
            codes = corner + [int(code) for code in run.split()]
            corner = codes[-1:]
            points = np.column_stack(np.divmod(codes, 10)) / 9 + slips[codes] + gap
            curves.append(_curve(points, rng.normal(0, 0.03 * shake)))
    warp = _Warp(rng, shake)
    return [warp(curve - 0.5) for curve in curves]


def _curve(points: np.ndarray, bow: float) -> np.ndarray:
    if len(points) == 2:
        dx, dy = points[1] - points[0]
        points = np.array([points[0], points.mean(axis=0) + bow * np.array([dy, -dx]), points[1]])
    times = np.cumsum([0, *np.sqrt(np.hypot(*np.diff(points, axis=0).T) + 1e-6)])
    return CubicSpline(times, points, bc_type="natural")(np.linspace(0, times[-1], 6 * len(points)))


class _Warp:
    """A random smooth change of proportions, slant and tilt."""

    def __init__(self, rng: np.random.Generator, shake: float) -> None:
        self.bend = rng.normal(0, 0.14 * shake, (3, 2))
        slant, tilt = rng.normal(-0.08, 0.16 * shake), rng.normal(0, 0.09 * shake)
        self.linear = np.array([[rng.uniform(0.55, 1.0), tilt], [slant, 1]])

    def __call__(self, points: np.ndarray) -> np.ndarray:
        x, y = points.T
        return (points + np.column_stack([x * x, x * y, y * y]) @ self.bend) @ self.linear


def write(shape: str, rng: np.random.Generator, pen: float, shake: float = 1.0) -> np.ndarray:
    """A bool picture of the shape. `pen` is the stroke width as a share of the height."""
    scale = _SHEET / 2
    width = max(round(pen * scale), 1)
    sheet = Image.new("1", (_SHEET, _SHEET))
    draw = ImageDraw.Draw(sheet)
    for curve in strokes(shape, rng, shake):
        points = curve * scale + _SHEET / 2
        draw.line(points.ravel().tolist(), fill=1, width=width)
        for point in points.tolist():
            draw.circle(point, (width - 1) / 2, fill=1)
    return np.array(sheet)


def scribble(shape: str, rng: np.random.Generator, side: int = 16, smallest: int = 8) -> np.ndarray:
    """The shape with a one-pixel pen, anywhere and at any size on a small grid."""
    curves = strokes(shape, rng)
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
