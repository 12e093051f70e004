"""Fitting the first temperature to a memory. The heat that frees A, B and C melts T, O and X."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from hopfield_gui.core.glyphs import Pixels
from hopfield_gui.core.noise import add_noise
from hopfield_gui.core.parameters import Options
from hopfield_gui.core.progress import Progress, part_of
from hopfield_gui.networks.options import HOTTEST_FITTED

if TYPE_CHECKING:
    from hopfield_gui.networks.pairwise import PairwiseMemory

_STEPS = 10
_PROBES = 5
"""The temperatures that the search tries, at most."""
_NOISE_LEVELS = (0.0, 0.2)
# Well under the 5 points that heat may cost, since the cues are only a sample.
_ALLOWED_LOSS = 0.016
_FEWEST_CUES, _MOST_CUES = 4, 130
_UPDATES_FOR_A_LEVEL = 1_000_000
_MOST_HOT_SWEEPS = 100
# A larger network is tried on a sample of its neurons, which keeps the overlaps and leaves the load small.
_FEWEST_NEURONS, _NEURONS_FOR_A_PATTERN, _MOST_NEURONS = 1024, 40, 2500


def fit_temperature(memory: "PairwiseMemory", options: Options, progress: Progress) -> float:
    """The hottest of 0, 0.05, … 0.5 at which clean and noisy patterns come back about as often as cold."""
    whole = memory.size
    size = int(np.clip(_NEURONS_FOR_A_PATTERN * len(memory.patterns), _FEWEST_NEURONS, _MOST_NEURONS))
    if size < whole:
        memory = memory.part(np.sort(np.random.default_rng(0).permutation(whole)[:size]))
    unit = memory.size / whole if options["temperature_unit"] == "energy" else 1
    options = {**options, "hot_sweeps": min(options["hot_sweeps"], _MOST_HOT_SWEEPS)}
    count = int(np.clip(_UPDATES_FOR_A_LEVEL / memory.size / options["hot_sweeps"], _FEWEST_CUES, _MOST_CUES))
    indices = np.linspace(0, len(memory.patterns), count, endpoint=False).astype(int)
    # Each pattern in turn, so that one which melts is met early.
    indices = indices[np.argsort(np.arange(count) - np.searchsorted(indices, indices), kind="stable")]
    wanted = memory.patterns[indices]
    groups = [[add_noise(each, noise, k) for k, each in enumerate(wanted)] for noise in _NOISE_LEVELS]

    def trial(cues: list[Pixels], temperature: float, report: Progress) -> Callable[[int], bool]:
        chosen = {**options, "temperature": temperature * unit}
        return lambda k: memory.recall(
            cues[k], seed=k, progress=lambda _: report(k / count), **chosen
        ).ends_in(indices[k])

    cold = [sum(map(trial(cues, 0, lambda _: progress(0)), range(count))) for cues in groups]
    # The hottest is tried first, since it suits most memories; then the rest are bisected.
    safe, too_hot, step = 0, _STEPS + 1, _STEPS
    for probe in range(_PROBES):
        reports = (part_of(progress, 2 * probe + group, 2 * _PROBES) for group in range(len(groups)))
        if all(
            _reaches(trial(cues, _temperature(step), report), count, restored - int(_ALLOWED_LOSS * count))
            for cues, restored, report in zip(groups, cold, reports, strict=True)
        ):
            safe = step
        else:
            too_hot = step
        if (step := (safe + too_hot) // 2) == safe:
            break
    return _temperature(safe)


def _temperature(step: int) -> float:
    return step * HOTTEST_FITTED / _STEPS


def _reaches(restores: Callable[[int], bool], count: int, needed: int) -> bool:
    """Whether `needed` of the `count` cues come back. It stops as soon as that is decided."""
    for k in range(count):
        if not 0 < needed <= count - k:
            break
        needed -= restores(k)
    return needed <= 0
