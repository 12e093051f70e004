"""Make the built-in handwriting memories: python -m assets.tools.make_handwriting

Run it after any change to the shapes, the fitting or the mosaic. Each shape is written many times; like
results are grouped, and each group's majority vote is stored.
"""

import re

import numpy as np

from assets.tools.handwriting_pen import scribble, write
from assets.tools.handwriting_shapes import ALPHABETS
from hopfield_gui.ocr.handwriting.builtin import memory_file
from hopfield_gui.ocr.handwriting.fitting import fit
from hopfield_gui.ocr.handwriting.mosaic import mosaic

SEED = 1982
WRITTEN_PER_SHAPE = 100
STORED_PER_SHAPE = {"digits": 14, "latin": 10, "cyrillic": 10}


def shape_patterns(shape: str, count: int) -> np.ndarray:
    """Up to `count` flat mosaics. They depend on this shape alone, so editing one leaves the others."""
    rng = np.random.default_rng([SEED, *shape.encode()])
    columns = [int(point[0]) for point in re.findall(r"\d\d", shape)]
    # A marker would fill the loops of other characters, but a bare stem stays legible.
    widest = 0.45 if max(columns) - min(columns) <= 2 else 0.25
    # Some are written with a steady hand, since a plumb L is fitted differently from a shaky one.
    drawings = [
        scribble(shape, rng)
        if turn % 6 == 0
        else write(shape, rng, pen=rng.uniform(0.04, widest), shake=0.1 if turn % 12 == 3 else 1)
        for turn in range(WRITTEN_PER_SHAPE)
    ]
    return _typical(np.array([mosaic(fit(drawing).ink).ravel() for drawing in drawings]), count)


def _typical(patterns: np.ndarray, count: int) -> np.ndarray:
    """k-means, with each centre rounded to bits."""
    points = patterns.astype(np.float32)
    centres = points[:count]
    for _ in range(8):
        groups = (2 * points @ centres.T - (centres**2).sum(axis=1)).argmax(axis=1)
        centres = np.array([points[groups == group].mean(axis=0) for group in np.unique(groups)])
    return centres > 0.5


def main() -> None:
    for alphabet, characters in ALPHABETS.items():
        stored = [
            (label, pattern)
            for label, shapes in characters.items()
            for shape in shapes
            for pattern in shape_patterns(shape, STORED_PER_SHAPE[alphabet])
        ]
        labels, patterns = zip(*stored, strict=True)
        np.savez_compressed(memory_file(alphabet), bits=np.packbits(patterns, axis=1), labels=labels)
        print(f"{alphabet}: {len(labels)} patterns")


if __name__ == "__main__":
    main()
