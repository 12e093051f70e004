"""The By hand page's own network: what was typed, exactly as it was typed, and its conventions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from hopfield_gui.core.language import translatable
from hopfield_gui.core.parameters import Choice, Parameter, Value, changed_options, defaults_of
from hopfield_gui.networks import options as option
from hopfield_gui.networks.catalogue import NETWORKS

NETWORK = Choice(
    "network",
    translatable("Network"),
    translatable("The network that is worked out."),
    "hopfield",
    {
        "hopfield": translatable("Hopfield, from vectors"),
        "weights": translatable("Hopfield, from typed weights"),
        "hamming": NETWORKS["hamming"].title,
        "maxnet": translatable("MAXNET alone"),
        "bam": NETWORKS["bam"].title,
    },
)
RULE = Choice(
    "rule",
    translatable("Rule"),
    translatable("Fills in the rule table, which you can then change."),
    "hebb",
    {name: NETWORKS[name].title for name in ("hebb", "hebb-binary", "anti-hebb")},
)
# The defaults are the four-neuron example's conventions.
CODING = replace(option.CODING, default="binary")
TIES = replace(option.TIES, default="on")
ORDER = replace(
    option.ORDER,
    default="sequential",
    choices={**option.ORDER.choices, "sequential": translatable("in turn")},
)
SEED = replace(
    option.DAMAGE_SEED,
    default=1,
    help=translatable("Fixes the random order."),
    relevant=lambda values: values["update"] == "async" and values["order"] in ("random", "replacement"),
)
_UPDATING = (TIES, option.UPDATE, ORDER, SEED)
PARAMETERS: dict[str, tuple[Parameter, ...]] = {
    "hopfield": (RULE, option.TABLE, option.DIAGONAL, CODING, *_UPDATING),
    "weights": (CODING, *_UPDATING),
    "hamming": (option.SCORE, option.EPSILON),
    "maxnet": (option.EPSILON,),
    "bam": (CODING, TIES),
}
OPTIONS = {each.name: each for group in PARAMETERS.values() for each in group}
TEXTS = {
    "hopfield": ("vectors", "thresholds", "cue"),
    "weights": ("weights", "thresholds", "cue"),
    "hamming": ("vectors", "cue"),
    "maxnet": ("scores",),
    "bam": ("vectors", "cue", "partner_cue"),
}
"""The typed fields that each network reads."""


@dataclass(frozen=True)
class Worksheet:
    """The texts may be unfinished or wrong. They are saved all the same."""

    network: str = NETWORK.default
    vectors: str = "A = 1010\nB = 0101"
    weights: str = ""
    thresholds: str = ""
    cue: str = "1001"
    partner_cue: str = ""
    scores: str = "0.2 0.4 0.6 0.8"
    options: Mapping[str, Value] = field(default_factory=dict)
    """Only those that differ from their defaults. The default table is the rule's own."""

    def __post_init__(self) -> None:
        NETWORK.check(self.network)
        table = replace(option.TABLE, default=_table_of(self.options.get("rule", RULE.default)))
        object.__setattr__(
            self, "options", changed_options((OPTIONS | {"table": table}).values(), self.options)
        )

    @cached_property
    def values(self) -> dict[str, Any]:
        """Every option."""
        values = defaults_of(OPTIONS.values()) | dict(self.options)
        return values | {"table": self.options.get("table", _table_of(values["rule"]))}

    @property
    def off_value(self) -> int:
        """The value of a neuron that is off. A Hamming network is always bipolar."""
        return 0 if self.values["coding"] == "binary" and self.network != "hamming" else -1

    def changed(self, **changes: Any) -> "Worksheet":
        """With other texts, options or both. A new rule brings its own table."""
        kept = {
            name: value for name, value in self.options.items() if name != "table" or "rule" not in changes
        }
        options = {name: changes.pop(name) for name in OPTIONS if name in changes}
        return replace(self, **changes, options=kept | options)


def _table_of(rule: Value) -> tuple[float, ...]:
    return NETWORKS[RULE.check(rule)].defaults["table"]
