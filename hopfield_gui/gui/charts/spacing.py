"""Keeping marks apart."""

import numpy as np

from hopfield_gui.core.glyphs import Floats


def spread(places: Floats, gap: float, low: float = -np.inf, high: float = np.inf) -> Floats:
    """Places near these and in the same order, at least `gap` apart, and within the limits if they fit."""
    order, room = np.argsort(places, kind="stable"), gap * np.arange(len(places))
    # Less the room that those before it need, each place has only to be no lower than the last.
    tight = places[order] - room
    rising = (np.maximum.accumulate(tight) + np.minimum.accumulate(tight[::-1])[::-1]) / 2
    result = np.empty(len(places))
    result[order] = np.maximum(np.minimum(rising, high - gap * (len(places) - 1)), low) + room
    return result
