"""Stretches of a row of flags."""

import numpy as np

from hopfield_gui.core.glyphs import Pixels


def runs(flags: Pixels) -> list[slice]:
    """Each unbroken stretch of True."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return [slice(start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True)]
