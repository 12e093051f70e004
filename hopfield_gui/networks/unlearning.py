"""Unlearning (Hopfield, Feinstein and Palmer, 1983): Hebb's rule, then dreams that weaken what they find.

W = XᵀX / N. In each dream the network relaxes from a random state to s, and W ← W - ε ssᵀ / N.
The diagonal is zero throughout. False memories are found most often, so they go first.
"""

import numpy as np

from hopfield_gui.core.glyphs import Floats, Pixels
from hopfield_gui.core.parameters import Options
from hopfield_gui.core.progress import Progress
from hopfield_gui.core.random_patterns import random_patterns
from hopfield_gui.core.seeds import Stream, random_stream
from hopfield_gui.networks.building import assembled
from hopfield_gui.networks.fast.updaters import MatrixUpdater
from hopfield_gui.networks.memory import spins_of
from hopfield_gui.networks.options import DREAM_STRENGTH, DREAMS, DREAMS_FOR_A_GLYPH
from hopfield_gui.networks.pairwise import PairwiseMemory
from hopfield_gui.networks.weight_matrix import WholeMatrix

# Of N·W, whose entries are at most the number of patterns and dreams.
_TIE = 1e-8
# So many rows stay in the processor's cache while a dream is taken from them.
_ROWS_AT_ONCE = 32


def dream_count(options: Options, patterns: int) -> int:
    """Weaker dreams need to be more, for the same effect."""
    if options["dreams"] != DREAMS.default:
        return int(options["dreams"])
    wanted = DREAMS_FOR_A_GLYPH * patterns * DREAM_STRENGTH.default / options["dream_strength"]
    return round(min(wanted, DREAMS.high))


def train_unlearning(patterns: Pixels, options: Options, progress: Progress) -> PairwiseMemory:
    spins = spins_of(patterns.reshape(len(patterns), -1))
    size, dreams = spins.shape[1], dream_count(options, len(patterns))
    sums = spins.T @ spins
    np.fill_diagonal(sums, 0)
    changing = WholeMatrix(sums.view())
    rng = random_stream(options["seed"], Stream.DREAMS)
    for done in range(dreams):
        progress(done / dreams)
        dreamt = _relaxed(changing, spins_of(random_patterns(rng, (size,))), rng)
        weakening = options["dream_strength"] * dreamt
        for top in range(0, size, _ROWS_AT_ONCE):
            sums[top : top + _ROWS_AT_ONCE] -= dreamt[top : top + _ROWS_AT_ONCE, None] * weakening
        np.fill_diagonal(sums, 0)
    return assembled(patterns, options, WholeMatrix(sums), None, size)


def _relaxed(weights: WholeMatrix, start: Floats, rng: np.random.Generator) -> Floats:
    """One neuron at a time, in random order. Each flip lowers the energy, so it ends."""
    updater = MatrixUpdater(weights, start, start / 2, np.zeros(len(start)))
    limits = np.full(len(start), -_TIE)
    while (updater.margins() < limits).any():
        updater.sweep(rng.permutation(len(start)), limits)
    return updater.spins
