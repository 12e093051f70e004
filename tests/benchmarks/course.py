"""Known results on course files: `python -m tests.benchmarks.course FOLDER`.

FOLDER holds, at any depth, pict.dat (GitHub: WangZesen/DD2437-Lab3) and letters-14x20.csv
(GitHub: Michalski-Artur/Hopfield-Network).
"""

import sys
from pathlib import Path

import hopfield_gui as hg
from tests.benchmarks.letters import Trials
from tests.benchmarks.timing import goal, print_table


def stable_count(patterns, network):
    memory = hg.train(patterns, network)
    return int((~memory.unstable(memory.patterns).any(axis=1)).sum())


def exact(title, found, known):
    return title, found, known, goal(found == known)


def picture_rows(path):
    pictures = hg.load_patterns(path, width=32, height=32, column_major=True).pixels
    memory = hg.train(pictures[:3], "hebb")
    energies = [int(energy) for energy in memory.energy(memory.patterns)]
    yield exact("Pictures 1–3, hebb: stable", stable_count(pictures[:3], "hebb"), 3)
    yield exact("Their energies", energies, [-735432, -697672, -747136])
    yield exact("Picture 10 ends in picture", memory.recall(pictures[9]).verdict.index + 1, 1)
    yield exact("Pictures 1–4, hebb: stable", stable_count(pictures[:4], "hebb"), 0)
    yield exact("Pictures 1–4, projection: stable", stable_count(pictures[:4], "projection"), 4)


def letter_rows(path):
    letters = hg.load_patterns(path).pixels
    memory = hg.train(letters, "hebb")
    traces = [memory.recall(letter, update="sync") for letter in letters]
    yield exact("Thin letters, projection: stable", stable_count(letters, "projection"), 26)
    yield exact("hebb, sync: different final states", len({t.state.tobytes() for t in traces}), 1)
    yield exact("hebb, sync: named as a letter", sum(t.verdict.index is not None for t in traces), 0)
    trials = Trials(letters)
    for title, found, known in (
        ("projection", trials.rate("projection"), 0.32),
        ("mpf", trials.rate("mpf"), 0.77),
        ("mpf, strongest", trials.rate("mpf", order="strongest"), 0.89),
        ("dense", trials.rate("dense"), 0.93),
        ("nearest template", trials.limit(), 0.94),
    ):
        yield f"20% noise, {title}", f"{found:.2f}", known, goal(abs(found - known) <= 0.04)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    rows = [
        *picture_rows(next(folder.rglob("pict.dat"))),
        *letter_rows(next(folder.rglob("letters-14x20.csv"))),
    ]
    print_table(("Check", "Found", "Known", "Result"), rows)
