"""Make the built-in handwriting memories: python -m assets.tools.make_handwriting

Run it after any change to the shapes, the pen, the fitting or the mosaic. Each shape is written many times;
like results are grouped, and each group's majority vote is a pattern. The patterns are then moved a little,
so that each writing lies nearest to one of its own character.
"""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse

from assets.tools.handwriting_pen import scribble, write
from assets.tools.handwriting_shapes import ALPHABETS, OTHERS
from hopfield_gui.ocr.handwriting.builtin import memory_file, others_file
from hopfield_gui.ocr.handwriting.fitting import fit
from hopfield_gui.ocr.handwriting.mosaic import MIDDLE, SHAPE, mosaic

SEED = 1982
WRITTEN_PER_SHAPE = 120
# All five memories must fit in one, with room for taught examples.
STORED_PER_SHAPE = {"digits": 5, "latin": 2, "small": 3, "polish": 3, "cyrillic": 2}
STORED_PER_OTHER_SHAPE = 4
_SHAKES = (0.7, 1.5)
# Pens, as shares of the height.
_FINEST_PEN, _WIDEST_PEN, _WIDEST_MARKER = 0.04, 0.24, 0.45
_ROUNDS, _BATCH, _FIRST_STEP = 8, 512, 0.15
# A pattern that is this many pixels further from a writing has 1/e of the claim to it.
_SOFTNESS = 60
# In pixels: the lead that a writing's own character should have, so that other hands fall inside too.
_MARGIN = 80
_LEAST_PULL = 0.01

Shapes = Mapping[str, list[str]]


@cache
def writings(shape: str) -> np.ndarray:
    """Flat mosaics. They depend on this shape alone."""
    rng = np.random.default_rng([SEED, *shape.encode()])
    drawings = (_drawing(shape, turn, rng) for turn in range(WRITTEN_PER_SHAPE))
    return np.array([mosaic(fit(drawing).ink).ravel() for drawing in drawings])


def _drawing(shape: str, turn: int, rng: np.random.Generator) -> np.ndarray:
    if turn % 12 == 0:
        return scribble(shape, rng, smallest=10)
    widest = _WIDEST_MARKER if _takes_a_marker(shape) else _WIDEST_PEN
    pen = _FINEST_PEN + (widest - _FINEST_PEN) * rng.random() ** 1.7  # fine pens are the commoner
    # Some are written with a steady hand, since a plumb L is fitted differently from a shaky one.
    return write(shape, rng, pen, shake=0.1 if turn % 12 == 3 else rng.uniform(*_SHAKES))


def _takes_a_marker(shape: str) -> bool:
    """It would fill the loops of most characters, but leaves a bare stem or a wide T or X legible."""
    columns = [int(point[0]) for point in re.findall(r"\d\d", shape)]
    width = max(columns) - min(columns)
    return width == 9 and len(columns) == 4 if "|" in shape else width <= 2


def typical(shape: str, count: int) -> np.ndarray:
    """k-means of the shape's writings: up to `count` rows, with each pixel's share of ink."""
    points = writings(shape).astype(np.float32)
    centres = points[1 : count + 1]
    for _ in range(8):
        groups = (2 * points @ centres.T - (centres**2).sum(axis=1)).argmax(axis=1)
        centres = np.array([points[groups == group].mean(axis=0) for group in np.unique(groups)])
    return centres


def sharpened(characters: Shapes, count: int, kept: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The patterns of each shape. Those of the shapes in `kept` are taken as they are.

    This is soft learning vector quantisation. A writing pulls the near patterns of its own character and
    pushes those of the others, by as much as the others have a claim to it.
    """
    shapes = {shape: number for number, ways in enumerate(characters.values()) for shape in ways}
    groups = [kept[shape] if shape in kept else typical(shape, count) for shape in shapes]
    sizes = [len(group) for group in groups]
    shares, owners = np.concatenate(groups, dtype=np.float32), np.repeat(list(shapes.values()), sizes)
    # The middle tile stays the plain picture of the character, which the window shows.
    edges = np.ones(SHAPE, bool)
    edges[MIDDLE] = False
    new = np.array([shape not in kept for shape in shapes])
    free = np.outer(new.repeat(sizes), edges)
    # A kept shape asks for no lead: it would only push the new patterns off their own writings.
    margins = (_MARGIN * new).repeat(WRITTEN_PER_SHAPE).astype(np.float32)
    written = np.concatenate([writings(shape) for shape in shapes])
    writers = np.repeat(list(shapes.values()), WRITTEN_PER_SHAPE)
    rng = np.random.default_rng(SEED)
    for step in np.linspace(_FIRST_STEP, 0, _ROUNDS, endpoint=False).tolist():
        for batch in np.array_split(rng.permutation(len(written)), len(written) // _BATCH + 1):
            moves = _moves(written[batch], shares > 0.5, writers[batch, None] == owners, margins[batch])
            shares = np.clip(shares + step * moves * free, 0, 1)
    return dict(zip(shapes, np.split(shares > 0.5, np.cumsum(sizes)[:-1]), strict=True))


def _moves(written: np.ndarray, patterns: np.ndarray, own: np.ndarray, margins: np.ndarray) -> np.ndarray:
    """The gradient of Σ log(the own patterns' share of the claims) by each pattern's pixels."""
    spins = 2 * written.astype(np.float32) - 1
    nearness = (spins @ patterns.T.astype(np.float32) - margins[:, None] * own) / _SOFTNESS
    claims = np.exp(nearness - nearness.max(axis=1, keepdims=True))
    rightful = claims * own
    pulls = rightful / rightful.sum(axis=1, keepdims=True) - claims / claims.sum(axis=1, keepdims=True)
    return sparse.csr_array(np.where(np.abs(pulls) > _LEAST_PULL, pulls, 0).T) @ spins


def _save(path: Path, characters: Shapes, patterns: Mapping[str, np.ndarray]) -> None:
    stored = [(label, row) for label, ways in characters.items() for way in ways for row in patterns[way]]
    labels, rows = zip(*stored, strict=True)
    np.savez_compressed(path, bits=np.packbits(rows, axis=1), labels=labels)
    print(f"{path.name}: {len(labels)} patterns")


def main() -> None:
    made: dict[str, dict[str, np.ndarray]] = {}
    for name, characters in ALPHABETS.items():
        # Polish keeps the Latin patterns, so that a memory with both sets holds them once.
        made[name] = sharpened(characters, STORED_PER_SHAPE[name], made["latin"] if name == "polish" else {})
        _save(memory_file(name), characters, made[name])
    others = {
        shape: typical(shape, STORED_PER_OTHER_SHAPE) > 0.5 for ways in OTHERS.values() for shape in ways
    }
    _save(others_file(), OTHERS, others)


if __name__ == "__main__":
    main()
