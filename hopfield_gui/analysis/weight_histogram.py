"""How many weights there are of each size."""

import math
from dataclasses import dataclass

import numpy as np

from hopfield_gui.core.glyphs import Floats, Indices
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.core.progress import Progress, ignore_progress, reporting
from hopfield_gui.networks.memory import Axis, Memory

MOST_COUNTED = 2**21
"""Past so many weights, a sample is counted."""
# Weights that share a row are alike, so many small blocks make a far better sample than one large block.
_BLOCKS, _BLOCK_SIDE = 64, 128
_MOST_OWN_BARS, _USUAL_BARS = 101, 50
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class WeightHistogram:
    """Bar k counts the weights within half a `width` of `centres[k]`."""

    centres: Floats
    width: float
    counts: Indices
    exact: bool
    """Each bar holds one value only, its centre."""
    sampled: bool
    without_diagonal: bool
    mean: float
    deviation: float

    @property
    def shares(self) -> Floats:
        return self.counts / self.counts.sum()


def weight_histogram(memory: Memory, progress: Progress = ignore_progress) -> WeightHistogram | None:
    """None for a lone neuron with no weight of its own. A diagonal that is held at zero is left out."""
    shape = memory.weights_shape
    no_diagonal = memory.axes == (Axis.NEURON, Axis.NEURON) and memory.options.get("diagonal") != "keep"
    sampled = math.prod(shape) > MOST_COUNTED
    blocks = _random_blocks(shape) if sampled else [(np.arange(shape[0]), np.arange(shape[1]))]
    weights = np.concatenate(
        [
            memory.weight_block(rows, columns)[(rows[:, None] != columns) | (not no_diagonal)]
            for rows, columns in reporting(blocks, progress)
        ],
        dtype=float,
    )
    if not weights.size:
        return None
    sums = weights if memory.divisor == 1 else np.round(weights * memory.divisor, 9)
    origin, width, exact = _bars(sums)
    origin, width = origin / memory.divisor, width / memory.divisor
    bars = np.floor((weights - origin) / width + 0.5).astype(np.intp)
    centres = origin + width * np.arange(bars.min(), bars.max() + 1)
    counts = np.bincount(bars - bars.min())
    return WeightHistogram(
        centres, width, counts, exact, sampled, no_diagonal, float(weights.mean()), float(weights.std())
    )


def describe_histogram(histogram: WeightHistogram) -> str:
    count = int(histogram.counts.sum())
    sentences = [
        tr("Weights drawn at random, as there are too many to count: {count}.", count=count)
        if histogram.sampled
        else tr("Weights counted: {count}.", count=count),
        tr(
            "Mean {mean}, standard deviation {deviation}.",
            mean=number_text(histogram.mean),
            deviation=number_text(histogram.deviation),
        ),
    ]
    if histogram.without_diagonal:
        sentences.append(tr("The zero diagonal is left out."))
    return " ".join(sentences)


def _random_blocks(shape: tuple[int, ...]) -> list[tuple[Indices, Indices]]:
    """Rows and columns are drawn independently, so every weight is as likely as any other."""
    rng = np.random.default_rng(0)
    rows, columns = (rng.integers(side, size=(_BLOCKS, _BLOCK_SIDE)) for side in shape)
    return list(zip(rows, columns, strict=True))


def _bars(weights: Floats) -> tuple[float, float, bool]:
    """The centre of one bar, the width of each, and whether each holds a single value."""
    low, span = float(weights.min()), float(np.ptp(weights))
    if span <= _ROUNDING * abs(low):
        return low, abs(low) or 1.0, True
    halves = 2 * weights  # The Hamming network's are ±½.
    if np.abs(halves).max() > 2**53 or not np.array_equal(halves, np.rint(halves)):
        return 0.0, span / _USUAL_BARS, False
    step = int(np.gcd.reduce((halves - 2 * low).astype(np.int64))) / 2
    if span / step < _MOST_OWN_BARS:
        return low, step, True
    # Every bar spans equally many possible values, or the outline would be a comb.
    values = math.ceil(span / step / _USUAL_BARS)
    return (low + step * (values - 1) / 2) % step, values * step, False
