"""Pages made to be read, and the measure of a reading."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from hopfield_gui.core.noise import add_noise

OVERSAMPLING = 3


def error_rate(read, truth):
    """Edit distance over the true length, with white space folded."""
    read, truth = " ".join(read.split()), " ".join(truth.split())
    costs = list(range(len(truth) + 1))
    for row, seen in enumerate(read, 1):
        above, costs = costs, [row]
        for column, meant in enumerate(truth):
            costs.append(min(above[column + 1] + 1, costs[-1] + 1, above[column] + (seen != meant)))
    return costs[-1] / len(truth)


def typeset(text, size=32, font=None):
    """Grey levels, in a font file or else in Pillow's own Aileron, which is not among the stored faces."""
    em = size * OVERSAMPLING
    face = ImageFont.truetype(font, em) if font else ImageFont.load_default(em)
    lines = text.split("\n")
    page = Image.new(
        "L", (int(max(map(face.getlength, lines))) + 2 * em, int((1.3 * len(lines) + 2) * em)), 255
    )
    for number, line in enumerate(lines):
        ImageDraw.Draw(page).text((em, em * (1 + 1.3 * number)), line, 0, face)
    return np.array(page.reduce(OVERSAMPLING))


def grey_of(ink):
    return np.where(ink, np.uint8(0), np.uint8(255))


def turned(grey, degrees):
    return np.array(Image.fromarray(grey).rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor=255))


def blurred(grey, radius):
    return np.array(Image.fromarray(grey).filter(ImageFilter.GaussianBlur(radius)))


def thresholded(grey, level=128):
    return grey_of(grey < level)


def flipped(grey, share, seed=0):
    return grey_of(add_noise(grey < 128, share, seed))


def dimly_lit(grey, seed=0):
    """Grey ink, a light that falls to under a half across the page, and a camera's grain."""
    light = (40 + 0.75 * grey) * np.linspace(0.45, 1, grey.shape[1])
    return (light + np.random.default_rng(seed).normal(0, 4, grey.shape)).clip(0, 255).astype(np.uint8)


def bowed(grey, rise):
    """As near the spine of a book: the lower a line, the more its middle sinks, by up to `rise` pixels."""
    rows, columns = np.indices(grey.shape)
    sink = rise * rows / len(grey) * np.sin(np.pi * columns / grey.shape[1])
    return grey[np.rint(rows - sink).astype(int).clip(0), columns]


def dotted(ink, pitch=9):
    """As on a dot-matrix display: a round dot for every fourth pixel of ink."""
    rows, columns = np.indices((pitch, pitch)) - pitch // 2
    return grey_of(np.kron(ink[::4, ::4], np.hypot(rows, columns) < 0.38 * pitch).astype(bool))
