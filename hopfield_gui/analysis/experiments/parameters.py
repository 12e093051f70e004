"""The settings that several experiments share, declared as the networks' options are."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import translatable
from hopfield_gui.networks import options
from hopfield_gui.networks.parameters import Choice, Number, Options, Parameter

MAX_LEVELS = 101
CLOSE_OVERLAP = 0.9
_DECIMAL_COMMA = re.compile(r"\d+,\d|0,\d+")


@dataclass(frozen=True)
class Levels(Parameter):
    """Shares from 0 to 1, kept in rising order. They may be given as text."""

    def check(self, value: Any) -> tuple[float, ...]:
        value = parse_levels(value) if isinstance(value, str) else value
        try:
            shares = np.unique(np.round(np.asarray(value, float), 10))
        except (TypeError, ValueError):
            shares = np.array([np.nan])
        if not 1 <= len(shares) <= MAX_LEVELS:
            raise InputError("Give from 1 to {limit} levels.", limit=MAX_LEVELS)
        if not ((shares >= 0) & (shares <= 1)).all():
            raise InputError("Each level must be from 0% to 100% (as a share, from 0 to 1).")
        return tuple(shares.tolist())


def parse_levels(text: str, *, percent: bool = False) -> tuple[float, ...]:
    """Read "10, 20, 35%", "10,20,35" or "12,5; 25". With no % and nothing above 1, they are shares."""
    words = re.split(r",?[\s;]+", text.replace("%", " ").strip(" ,;"))
    if len(words) > 1:
        words = [word.replace(",", ".") if _DECIMAL_COMMA.fullmatch(word) else word for word in words]
    try:
        numbers = [float(word) for word in ",".join(words).split(",") if word]
    except ValueError:
        raise InputError("Write the levels as numbers, such as 10, 20, 35.") from None
    unit = 100 if percent or "%" in text or max(numbers, default=0) > 1 else 1
    return tuple(number / unit for number in numbers)


def levels_text(shares: tuple[float, ...]) -> str:
    return ", ".join(f"{100 * share:g}" for share in shares)


def is_random(values: Options) -> bool:
    return bool(values["source"] == "random")


SOURCE = Choice(
    "source",
    translatable("Patterns"),
    translatable("What the networks store."),
    "glyphs",
    {"glyphs": translatable("stored glyphs"), "random": translatable("random patterns")},
)
COUNT = Number(
    "count",
    translatable("How many"),
    translatable("How many random patterns are stored."),
    5,
    1,
    1000,
    relevant=is_random,
)
NEURONS = Number(
    "neurons",
    translatable("Neurons"),
    translatable("The number of pixels in a random pattern."),
    100,
    4,
    10_000,
    step=50,
    relevant=is_random,
)
INK_SHARE = Number(
    "ink_share",
    translatable("Ink"),
    translatable("The chance that a pixel of a random pattern is ink."),
    0.5,
    0.01,
    0.99,
    step=0.05,
    percent=True,
    relevant=is_random,
)
PATTERNS = (SOURCE, COUNT, NEURONS, INK_SHARE)

TRIALS = Number(
    "trials",
    translatable("Trials"),
    translatable("Independent trials for each point. More of them narrow the confidence intervals."),
    40,
    1,
    100_000,
    step=10,
)
TRIALS_EACH = Number(
    "trials",
    translatable("Trials per glyph"),
    translatable("Independent trials of each glyph. More of them narrow the confidence intervals."),
    10,
    1,
    100_000,
    step=10,
)
NOISE = Number(
    "noise",
    translatable("Noise"),
    translatable("The share of pixels flipped in each cue."),
    0.1,
    0,
    1,
    step=0.05,
    percent=True,
)
UPDATE = Choice(
    "update",
    options.UPDATE.title,
    options.UPDATE.help,
    "async",
    {**options.UPDATE.choices, "both": translatable("both ways")},
)
POINTS = Number(
    "points",
    translatable("Points"),
    translatable("How many evenly spaced values are tried."),
    15,
    2,
    MAX_LEVELS,
)
CRITERION = Choice(
    "criterion",
    translatable("Success"),
    translatable("Whether a recall must restore every pixel, or only come close."),
    "exact",
    {"exact": translatable("exact recall"), "close": translatable("overlap above 0.9")},
)
