"""Stretches of a row: finding them, and listing their places."""

import numpy as np

from hopfield_gui.core.glyphs import Indices, Pixels


def runs(flags: Pixels) -> list[slice]:
    """Each unbroken stretch of True."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return [slice(start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True)]


def firsts_of(counts: Indices) -> Indices:
    """Where each stretch starts, if stretches of these lengths follow one another."""
    return counts.cumsum() - counts


def ranges(starts: Indices, counts: Indices) -> Indices:
    """The numbers from each start on, so many of each, in one array."""
    shifts = (starts - firsts_of(counts)).repeat(counts)
    return shifts + np.arange(len(shifts))
