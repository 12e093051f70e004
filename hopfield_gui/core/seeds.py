"""The one seed that users see, and the independent random streams that follow from it."""

from enum import IntEnum

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.scalars import plain

MAX_SEED = 2**31 - 1


class Stream(IntEnum):
    """The order of updates uses the bare seed. Sharing it, the first sweep would visit the noise first.

    These numbers decide the results of saved projects, so they never change.
    """

    NOISE = 1
    HIDING = 2
    PATTERNS = 2  # no trial both draws patterns and hides a part
    TRIAL = 3
    """A trial's own choices: its random start, or which glyphs it stores."""
    LANDSCAPE = 12
    STATIC = 13
    """On a photograph, or the hiss in a clip."""
    RANDOM_MEMORIES = 21
    DREAMS = 41
    WEIGHTS = 42
    ORDERED = 43


def random_stream(seed: int, stream: Stream) -> np.random.Generator:
    return np.random.default_rng([check_seed(seed), stream])


def check_seed(seed: int) -> int:
    seed = plain(seed)
    if not isinstance(seed, int) or seed < 0:
        raise InputError("The seed must be a whole number, 0 or more, not {seed}.", seed=seed)
    return seed


def trial_seeds(seed: int, count: int) -> list[int]:
    """A seed for each of `count` independent trials, so that any one can be run again alone."""
    return np.random.default_rng(check_seed(seed)).integers(MAX_SEED, size=count).tolist()


def check_saved_seed(seed: int) -> int:
    """A seed that the window can show."""
    if not 0 <= seed <= MAX_SEED:
        raise InputError("The seed must be from 0 to {limit}.", limit=MAX_SEED)
    return seed
