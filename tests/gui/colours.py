"""What a widget has really painted, told by hue, so that tests survive a change of shade or layout."""

import numpy as np
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

# In degrees. They are written out here, not read from the theme, which a mistake could change.
_HUES = {"orange": (15, 45), "green": (125, 165), "blue": (205, 230), "purple": (262, 295)}


class Painting:
    def __init__(self, source):
        """Of a widget, a QImage or a PIL image."""
        if not isinstance(source, Image.Image):
            image = source if isinstance(source, QImage) else source.grab().toImage()
            image = image.convertToFormat(QImage.Format.Format_RGBA8888)
            source = Image.frombytes("RGBA", image.size().toTuple(), bytes(image.constBits()))
        rgb = np.asarray(source.convert("RGB")).astype(int)
        self.lightness, self.strength = rgb @ (0.3, 0.59, 0.11), np.ptp(rgb, axis=2)
        self._hue = np.asarray(source.convert("RGB").convert("HSV"))[..., 0] / 255 * 360

    def mask(self, name, strength=70):
        if name == "dark":
            return (self.lightness < 70) & (self.strength < 40)
        if name == "light":
            return (self.lightness > 215) & (self.strength < 15)
        low, high = _HUES[name]
        return (self.strength >= strength) & (low <= self._hue) & (self._hue <= high)

    def at(self, point):
        """The name of the colour there, even if it is pale."""
        place = int(point.y()), int(point.x())
        return next((name for name in ("dark", "light", *_HUES) if self.mask(name, 15)[place]), "grey")

    def where(self, name, inside=None, strength=70):
        """The xs and the ys of that colour."""
        ys, xs = np.nonzero(self.mask(name, strength))
        if inside is not None:
            box = QRectF(inside)
            kept = (box.left() <= xs) & (xs < box.right()) & (box.top() <= ys) & (ys < box.bottom())
            xs, ys = xs[kept], ys[kept]
        return xs, ys

    def count(self, name, inside=None, strength=70):
        return len(self.where(name, inside, strength)[0])

    def part(self, rect):
        """The lightness inside a rectangle."""
        box = QRectF(rect).toRect()
        return self.lightness[box.top() : box.bottom() + 1, box.left() : box.right() + 1]

    def cells(self, rect, shape):
        """The colour in each cell of a grid, near a corner, where no number or dot is."""
        across, down = rect.width() / shape[1], rect.height() / shape[0]
        ys = (rect.top() + (np.arange(shape[0]) + 0.2) * down).astype(int)
        xs = (rect.left() + (np.arange(shape[1]) + 0.2) * across).astype(int)
        names = ["dark", "light", *_HUES]
        return np.select([self.mask(name, 15)[np.ix_(ys, xs)] for name in names], names, "grey")


def sign_colours(values):
    return np.select([values > 0, values < 0], ["green", "purple"], "light")
