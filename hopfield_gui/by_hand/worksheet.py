"""The By hand page's own network: what was typed, exactly as it was typed, and its conventions."""

from dataclasses import dataclass, replace
from typing import Any

from hopfield_gui.core.language import translatable
from hopfield_gui.core.parameters import Choice, Parameter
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
ORDER = replace(option.ORDER, choices={**option.ORDER.choices, "sequential": translatable("in turn")})
SEED = replace(
    option.DAMAGE_SEED,
    help=translatable("Fixes the random order."),
    relevant=lambda values: (values["update"], values["order"]) == ("async", "random"),
)
_UPDATING = (option.TIES, option.UPDATE, ORDER, SEED)
PARAMETERS: dict[str, tuple[Parameter, ...]] = {
    "hopfield": (RULE, option.TABLE, option.DIAGONAL, option.CODING, *_UPDATING),
    "weights": (option.CODING, *_UPDATING),
    "hamming": (option.SCORE, option.EPSILON),
    "maxnet": (option.EPSILON,),
    "bam": (option.CODING, option.TIES),
}
OPTIONS = {each.name: each for group in ((NETWORK,), *PARAMETERS.values()) for each in group}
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
    rule: str = RULE.default
    table: tuple[float, ...] | None = None
    """None is the rule's own table."""
    coding: str = "binary"
    diagonal: str = "zero"
    ties: str = "on"
    update: str = "async"
    order: str = "sequential"
    seed: int = 1
    score: str = option.SCORE.default
    epsilon: float = option.EPSILON.default

    def __post_init__(self) -> None:
        for name, parameter in OPTIONS.items():
            if name != "table" or self.table is not None:
                object.__setattr__(self, name, parameter.check(getattr(self, name)))

    @property
    def values(self) -> dict[str, Any]:
        """Every option, with the rule table filled in."""
        table = self.table or NETWORKS[self.rule].defaults["table"]
        return {name: getattr(self, name) for name in OPTIONS} | {"table": table}

    @property
    def off_value(self) -> int:
        """The value of a neuron that is off. A Hamming network is always bipolar."""
        return 0 if self.coding == "binary" and self.network != "hamming" else -1
