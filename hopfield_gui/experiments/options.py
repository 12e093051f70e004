"""The options of each experiment, declared as the networks' are, so that a document can check them."""

import re
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import translatable
from hopfield_gui.core.numbers import parse_number
from hopfield_gui.core.parameters import Choice, Number, Options, Parameter
from hopfield_gui.networks import options

MAX_LEVELS = 101
CLOSE_OVERLAP = 0.9
_DECIMAL_COMMA = re.compile(r"\d+,\d|0,\d+")


@dataclass(frozen=True)
class Levels(Parameter):
    """Shares from 0 to 1, kept in rising order. They may be given as text."""

    def check(self, value: Any) -> tuple[float, ...]:
        value = parse_levels(value) if isinstance(value, str) else value
        try:
            shares = np.unique(np.asarray(value, float).clip(-1, 2).round(10))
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
    pieces = (
        [word] if len(words) > 1 and _DECIMAL_COMMA.fullmatch(word) else word.split(",") for word in words
    )
    try:
        numbers = [parse_number(word) for word in chain(*pieces) if word]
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
NOISE_LEVELS = Levels(
    "levels",
    translatable("Noise, %"),
    translatable("The shares of pixels to flip, such as 10, 20, 35."),
    (0.0, 0.1, 0.2, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0),
)
SURVIVAL = Number(
    "survival",
    translatable("Pass mark"),
    translatable(
        "A glyph survives a level if this share of its trials succeed, there and at every lower level."
    ),
    0.9,
    0.01,
    1,
    step=0.05,
    percent=True,
)
CUT_LEVELS = Levels(
    "levels",
    translatable("Weights cut, %"),
    translatable("The shares of connections to cut, such as 20, 50, 90."),
    (0.0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0),
)
MAX_LOAD = Number(
    "max_load",
    translatable("Highest load"),
    translatable("Patterns for each neuron at the end of the range. At 1 there are as many as neurons."),
    0.3,
    0.01,
    10,
    step=0.1,
    relevant=is_random,
)
START = Choice(
    "start",
    translatable("Start from"),
    translatable("A mixture is a false memory: the majority vote of three glyphs."),
    "noisy",
    {"noisy": translatable("noisy glyphs"), "mixture": translatable("a mixture")},
)
MAX_TEMPERATURE = Number(
    "max_temperature",
    translatable("Hottest"),
    translatable("The temperature at the end of the range. Memories melt near 1."),
    1.6,
    0.01,
    1e6,
    step=0.2,
)

PARAMETERS: dict[str, tuple[Parameter, ...]] = {
    "noise": (*PATTERNS, NOISE_LEVELS, replace(UPDATE, default="both"), TRIALS_EACH, SURVIVAL),
    "capacity": (
        replace(SOURCE, default="random"),
        replace(NEURONS, default=256),
        INK_SHARE,
        MAX_LOAD,
        POINTS,
        replace(NOISE, default=0.0),
        UPDATE,
        replace(CRITERION, default="close"),
        replace(TRIALS, default=50),
    ),
    "attractors": (
        *PATTERNS,
        UPDATE,
        replace(TRIALS, title=translatable("Random starts"), default=1000, step=100),
    ),
    "confusion": (
        *PATTERNS,
        replace(NOISE, default=0.35),
        UPDATE,
        replace(TRIALS_EACH, default=50),
    ),
    "temperature": (
        *PATTERNS,
        START,
        replace(NOISE, default=0.2, relevant=lambda values: values["start"] == "noisy"),
        replace(options.SCHEDULE, relevant=lambda values: True),
        MAX_TEMPERATURE,
        replace(POINTS, default=9),
        UPDATE,
        CRITERION,
        replace(TRIALS, default=40),
    ),
    "damage": (
        *PATTERNS,
        CUT_LEVELS,
        NOISE,
        UPDATE,
        CRITERION,
        replace(TRIALS, default=60),
    ),
}
