"""The first screen's letters under a load of random memories: `python -m tests.benchmarks.overload`."""

from dataclasses import replace

import numpy as np

import hopfield_gui as hg
from hopfield_gui.analysis.study import train_stored
from hopfield_gui.analysis.task import task_of
from hopfield_gui.networks.setup import Setup
from tests.benchmarks.timing import print_table

NOISE, SEEDS = 0.2, range(20)
LOADS = (0.05, 0.1, 0.12, 0.138, 0.16, 0.2, 0.3, 0.4, 0.5, 0.6, 1, 2)
COLUMNS = ("hebb", 16), ("hebb", 32), ("projection", 16), ("dense", 16)


def measure(network, side, load):
    """The share of exact recalls, and the median share of wrong pixels."""
    glyphs, wrong = hg.builtin_glyphs("opening", (side, side)), []
    task = replace(task_of(glyphs), setup=Setup(network), random_memories=round(load * side**2) - len(glyphs))
    for seed in SEEDS:
        memory = train_stored(replace(task, seed=seed)).memory
        for glyph in glyphs.pixels:
            wrong.append(np.mean(memory.recall(hg.add_noise(glyph, NOISE, seed), seed=seed).state != glyph))
    return f"{np.mean(np.equal(wrong, 0)):.0%}, {np.median(wrong):.1%}"


if __name__ == "__main__":
    print_table(
        ("load", *(f"{network}, {side}×{side}" for network, side in COLUMNS)),
        [(f"{load} N", *(measure(*column, load) for column in COLUMNS)) for load in LOADS],
    )
