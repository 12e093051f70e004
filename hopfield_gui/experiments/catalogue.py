"""Every experiment, and the function that runs one from Python."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.glyphs import Glyphs, as_pixels
from hopfield_gui.core.parameters import check_options
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.experiments.attractors import ATTRACTORS
from hopfield_gui.experiments.capacity import CAPACITY
from hopfield_gui.experiments.confusion import CONFUSION
from hopfield_gui.experiments.damage import DAMAGE
from hopfield_gui.experiments.lab import check_experiment
from hopfield_gui.experiments.noise import NOISE
from hopfield_gui.experiments.plan import Experiment, plan_for_glyphs
from hopfield_gui.experiments.results import Result, run_plan
from hopfield_gui.experiments.temperature import TEMPERATURE
from hopfield_gui.networks.catalogue import find_network
from hopfield_gui.networks.setup import Setup

EXPERIMENTS = {each.name: each for each in (NOISE, CAPACITY, ATTRACTORS, CONFUSION, TEMPERATURE, DAMAGE)}


def find_experiment(name: str) -> Experiment:
    return EXPERIMENTS[check_experiment(name)]


def experiment(
    name: str,
    patterns: ArrayLike | Glyphs | None = None,
    network: str | Sequence[str] | None = None,
    seed: int = 0,
    *,
    progress: Progress = ignore_progress,
    **options: Any,
) -> Result:
    """Run an experiment on `patterns`, or on random ones, with one network or several.

    `options` are the experiment's settings, and the options of any of the networks.
    """
    chosen = find_experiment(name)
    names = chosen.networks if network is None else dict.fromkeys(np.ravel(network).tolist())
    networks = [find_network(each) for each in names]
    theirs = [p for each in networks for p in each.parameters if p.name != chosen.varies]
    check_options([*theirs, *chosen.parameters], options)
    own = {key: options.pop(key) for key in chosen.defaults if key in options}
    setups = [Setup(n.name, {key: options[key] for key in options if key in n.defaults}) for n in networks]
    return run_plan(plan_for_glyphs(chosen, _as_glyphs(patterns), setups, own, seed), progress)


def _as_glyphs(patterns: ArrayLike | Glyphs | None) -> Glyphs | None:
    if patterns is None or isinstance(patterns, Glyphs):
        return patterns
    pixels = as_pixels(patterns)
    if pixels.ndim not in (2, 3):
        raise InputError("Patterns must have the shape (count, pixels) or (count, height, width).")
    return Glyphs(pixels[:, None] if pixels.ndim == 2 else pixels)
