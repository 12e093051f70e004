"""A sweep's own settings, declared as the networks' options are. Most of them can be varied too."""

from dataclasses import dataclass, replace
from typing import Any

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import MAX_GLYPHS
from hopfield_gui.core.kinds.photo import DARKER, STATIC
from hopfield_gui.core.kinds.sound import HISS
from hopfield_gui.core.language import translatable
from hopfield_gui.core.noise import Part
from hopfield_gui.core.parameters import Choice, Number, Options, Parameter, Switch, Value
from hopfield_gui.core.seeds import MAX_SEED
from hopfield_gui.networks.catalogue import every_network, find_network

Setting = Value | bool
CLOSE_OVERLAP = 0.9
RANDOM, GLYPHS = "random", "glyphs"


@dataclass(frozen=True)
class _PatternSet(Choice):
    """One of its choices, or the name of a set that is kept with the sweep."""

    def check(self, value: Any) -> str:
        if not isinstance(value, str) or not value:
            raise InputError("There is no set of patterns named “{name}”.", name=value)
        return value


@dataclass(frozen=True)
class _NetworkName(Choice):
    def check(self, value: Any) -> str:
        return find_network(value).name


def is_random(values: Options) -> bool:
    return bool(values["patterns"] == RANDOM)


def _is_counted(values: Options) -> bool:
    return is_random(values) or values["pick"] != "all"


def _is_noisy(values: Options) -> bool:
    return bool(values["start"] == "noisy")


def _has_chance_of_ink(values: Options) -> bool:
    return is_random(values) and values["generator"] != "orthogonal"


NETWORK = _NetworkName(
    "network",
    translatable("Network"),
    translatable("The network that stores the patterns."),
    "hebb",
    {name: network.title for name, network in every_network().items()},
)
PATTERNS = _PatternSet(
    "patterns",
    translatable("Patterns"),
    translatable("What the networks store."),
    RANDOM,
    {GLYPHS: translatable("stored glyphs"), RANDOM: translatable("random patterns")},
)
PICK = Choice(
    "pick",
    translatable("Which of them"),
    translatable("Store every glyph, the first few in their order, or a new random choice in each trial."),
    "all",
    {
        "all": translatable("all"),
        "first": translatable("the first"),
        "random": translatable("a random choice"),
    },
    relevant=lambda values: not is_random(values),
)
COUNT = Number(
    "count",
    translatable("Number of patterns"),
    translatable("How many patterns are stored: P."),
    5,
    1,
    MAX_GLYPHS,
    relevant=lambda values: _is_counted(values) and not values["load"],
)
LOAD = Number(
    "load",
    translatable("Load P/N"),
    translatable("Patterns for each neuron. It stands in for the number of patterns."),
    0.0,
    0,
    MAX_GLYPHS,
    step=0.01,
    lowest_means=translatable("not set"),
    relevant=_is_counted,
)
RANDOM_MEMORIES = Number(
    "random_memories",
    translatable("Random memories"),
    translatable("How many fresh random patterns each trial stores beside the glyphs."),
    0,
    0,
    MAX_GLYPHS,
    relevant=lambda values: not is_random(values),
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
GENERATOR = Choice(
    "generator",
    translatable("Their pixels"),
    translatable(
        "Each pixel is ink by chance, or the ink is counted exactly, or the patterns are orthogonal."
    ),
    "chance",
    {
        "chance": translatable("ink by chance"),
        "exact": translatable("exact ink"),
        "orthogonal": translatable("orthogonal"),
    },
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
    relevant=_has_chance_of_ink,
)
LIKENESS = Number(
    "likeness",
    translatable("Likeness"),
    translatable("The mean correlation between two random patterns."),
    0.0,
    0,
    1,
    step=0.05,
    percent=True,
    relevant=lambda values: is_random(values) and values["generator"] == "chance",
)
FRESH = Switch(
    "fresh",
    translatable("Fresh patterns in each trial"),
    translatable("Otherwise all trials share one set, and an interval holds for that set only."),
    True,
    relevant=is_random,
)
START = Choice(
    "start",
    translatable("Start from"),
    translatable("A mixture is a false memory: the majority vote of three glyphs."),
    "noisy",
    {
        "noisy": translatable("noisy glyphs"),
        "mixture": translatable("a mixture"),
        "random": translatable("random pixels"),
    },
)
NOISE = Number(
    "noise",
    translatable("Noise"),
    translatable("The share of pixels flipped in each cue."),
    0.0,
    0,
    1,
    step=0.05,
    percent=True,
    relevant=_is_noisy,
)
HIDDEN = Choice(
    "hidden",
    translatable("Hidden part"),
    translatable("The part of each cue whose pixels are unknown."),
    Part.NONE.value,
    {
        Part.NONE.value: translatable("Hide nothing"),
        Part.TOP.value: translatable("Hide the top"),
        Part.BOTTOM.value: translatable("Hide the bottom"),
        Part.LEFT.value: translatable("Hide the left"),
        Part.RIGHT.value: translatable("Hide the right"),
        Part.MIDDLE.value: translatable("Hide the middle"),
    },
    relevant=_is_noisy,
)
BY_GLYPH = Switch(
    "by_glyph",
    translatable("Results for each glyph"),
    translatable("Every glyph gets all the trials, and a result of its own."),
    False,
    relevant=lambda values: _is_noisy(values) and (is_random(values) or values["pick"] != "random"),
)
TARGET = Choice(
    "target",
    translatable("Cue made from"),
    translatable("Which of the stored patterns a trial starts from."),
    "in_turn",
    {
        "in_turn": translatable("each in turn"),
        "any": translatable("one at random"),
        "first": translatable("the first one"),
        "last": translatable("the last one"),
    },
    relevant=lambda values: _is_noisy(values) and not (values["by_glyph"] and BY_GLYPH.relevant(values)),
)
CRITERION = Choice(
    "criterion",
    translatable("Success"),
    translatable("Whether a recall must restore every pixel, or only come close."),
    "exact",
    {"exact": translatable("exact recall"), "close": translatable("overlap above 0.9")},
)
CROSSING = Choice(
    "crossing",
    translatable("Find"),
    translatable("Reduces each curve to one number, such as a capacity or the most noise that is borne."),
    "none",
    {
        "none": translatable("only the curves"),
        "between": translatable("where a curve crosses"),
        "last": translatable("its last point that passes"),
        "each": translatable("each trial's last pass"),
    },
)
LIMIT = Number(
    "limit",
    translatable("Limit"),
    translatable("The value of the measure that is crossed. A share is from 0 to 1."),
    0.5,
    -1e9,
    1e9,
    step=0.05,
    relevant=lambda values: values["crossing"] != "none",
)
TRIALS = Number(
    "trials",
    translatable("Trials"),
    translatable("Independent trials for each point. More of them narrow the confidence intervals."),
    50,
    1,
    100_000,
    step=10,
)
INDEPENDENT = Switch(
    "independent",
    translatable("New seeds at each point"),
    translatable("Otherwise a trial keeps its noise and its patterns along the curve, adding to them."),
    False,
)
SEED = Number(
    "seed", translatable("Seed"), translatable("The same seed gives the same numbers."), 0, 0, MAX_SEED
)

DAMAGES = tuple(
    replace(each, relevant=lambda values: _is_noisy(values) and not is_random(values))
    for each in (STATIC, DARKER, HISS)
)
"""Each is for some kinds of pattern only."""
OF_PATTERNS = (PATTERNS, PICK, COUNT, LOAD, RANDOM_MEMORIES, NEURONS, GENERATOR, INK_SHARE, LIKENESS, FRESH)
OF_CUES = (START, NOISE, *DAMAGES, HIDDEN, BY_GLYPH, TARGET)
OF_COUNTING = (CRITERION, CROSSING, LIMIT, TRIALS, INDEPENDENT, SEED)
SETTINGS: tuple[Parameter, ...] = (*OF_PATTERNS, *OF_CUES, *OF_COUNTING)
NEVER_VARIED = (BY_GLYPH.name, CROSSING.name, INDEPENDENT.name)
"""They decide which points there are."""
