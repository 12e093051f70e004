"""Making a pairwise network: from a rule with its conventions and damage, or from typed weights."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.parameters import Options, check_options
from hopfield_gui.core.progress import Progress
from hopfield_gui.networks.memory import Memory
from hopfield_gui.networks.options import CODING, THRESHOLDS, TIES
from hopfield_gui.networks.pairwise import PairwiseMemory
from hopfield_gui.networks.rules import Rule
from hopfield_gui.networks.weight_matrix import FactoredMatrix, WeightMatrix, WholeMatrix, damaged

MAX_DAMAGED_NEURONS = 4096

Builder = Callable[[Pixels, Options, Progress], Memory]


def check_damageable(neurons: int) -> None:
    if neurons > MAX_DAMAGED_NEURONS:
        raise InputError(
            "Weights can be damaged for at most {limit} neurons. Choose a smaller grid or no damage.",
            limit=MAX_DAMAGED_NEURONS,
        )


def from_rule(rule: Rule, *, has_diagonal: bool = True) -> Builder:
    def build(patterns: Pixels, options: Options, progress: Progress) -> PairwiseMemory:
        flat = patterns.reshape(len(patterns), -1)
        is_damaged = options["cut"] or options["asymmetry"]
        if is_damaged:
            check_damageable(flat.shape[1])
        learned = rule(flat, options, progress)
        weight_matrix: WeightMatrix = FactoredMatrix(
            learned.left,
            learned.right,
            symmetric=learned.symmetric,
            keep_diagonal=has_diagonal and options["diagonal"] == "keep",
        )
        if is_damaged:
            weight_matrix = damaged(weight_matrix, options["cut"], options["asymmetry"], options["seed"])
        thresholds, silent = np.zeros(weight_matrix.size), 0.0
        if learned.thresholds is not None:
            thresholds += learned.thresholds
            if options["coding"] == "binary":
                thresholds = (thresholds + weight_matrix.fields(np.ones(weight_matrix.size))) / 2
                silent = 0.5
        return PairwiseMemory(patterns, options, weight_matrix, thresholds, silent)

    return build


def from_weights(
    weights: ArrayLike, thresholds: Any = 0.0, coding: str = CODING.default, ties: str = TIES.default
) -> PairwiseMemory:
    """A network with the given W and θ, and no stored patterns. `W[i][j]` leads from j to i."""
    options = check_options(
        (THRESHOLDS, CODING, TIES), {"thresholds": thresholds, "coding": coding, "ties": ties}
    )
    try:
        matrix = np.array(weights, float)
    except (TypeError, ValueError):
        matrix = np.empty(0)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or not matrix.size:
        raise InputError("The weights must be a square table of numbers.")
    if not (np.abs(matrix) <= 1e9).all():
        raise InputError("Each weight must be a number, at most a billion in size.")
    no_patterns = np.zeros((0, len(matrix)), bool)
    return PairwiseMemory(no_patterns, options, WholeMatrix(matrix), np.zeros(len(matrix)))
