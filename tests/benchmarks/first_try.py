"""What works at the first try: `python -m tests.benchmarks.first_try`."""

import time
from dataclasses import replace

import numpy as np

import hopfield_gui as hg
from hopfield_gui.analysis.diagnosis import diagnose
from hopfield_gui.analysis.study import train_stored
from hopfield_gui.analysis.survival import noise_survival
from hopfield_gui.analysis.task import Cue, task_of
from hopfield_gui.core.noise import Part
from hopfield_gui.networks.setup import Setup
from tests.benchmarks.letters import Trials, percent
from tests.benchmarks.timing import print_table

HALVES = (Part.TOP, Part.BOTTOM, Part.LEFT, Part.RIGHT)
LATIN = hg.builtin_glyphs("latin")


def window_rate(trained, seeds, noise, hidden=Part.NONE, covered=False):
    """Every glyph with each seed, by the Recall page's own path."""
    cues = [Cue(entry.pixels, noise, hidden, covered=covered) for entry in trained.entries]
    return np.mean(
        [
            trained.run(cue, trained.setup, seed).trace.ends_in(k)
            for seed in range(seeds)
            for k, cue in enumerate(cues)
        ]
    )


def hidden_half_rows():
    for name, seeds, networks in (
        ("opening", 200, ("projection", "hebb")),
        ("latin", 20, ("projection", "mpf", "bam", "dense", "hamming")),
    ):
        for network in networks:
            trained = train_stored(replace(task_of(hg.builtin_glyphs(name)), setup=Setup(network)))
            worst = (min(window_rate(trained, seeds, 0.2, half, c) for half in HALVES) for c in (False, True))
            yield name, network, percent(window_rate(trained, seeds, 0.3)), *map(percent, worst)


def annealing_rows():
    for text in ("ABC", "AKZ", "TOX", "CDHL"):
        stored = LATIN.pixels[[LATIN.labels.index(letter) for letter in text]]
        memory, escapes = hg.train(stored, "statistical"), "–"
        if len(text) == 3:
            ends = memory.recall_many([stored.sum(axis=0) >= 2] * 500)
            escapes = percent((ends[:, None] == stored).all(axis=(2, 3)).any(axis=1).mean())
        trials = Trials(stored, 504)
        rates = trials.rate("hebb"), trials.rate("statistical"), trials.rate("statistical", temperature=0.5)
        yield " ".join(text), f"{memory.start_temperature():g}", escapes, *map(percent, rates)


def partner_rows():
    trials = Trials(LATIN.pixels, 1040)
    own = np.arange(1040) % 26

    def unpaired_rate(digits):
        memory = hg.train(trials.glyphs, "bam", partners=[*digits, *[None] * (26 - len(digits))])
        return (memory.recall_many(trials.cues) == trials.wanted).all(axis=1)[own >= len(digits)].mean()

    for height, width in ((7, 5), (8, 8), (12, 10), (16, 16)):
        digits = hg.builtin_glyphs("digits", (height, width)).pixels
        yield f"{width}×{height}", *(percent(unpaired_rate(digits[:count])) for count in (1, 3, 10))


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), f"{time.process_time() - start:.2f} s"


def trial_rows():
    rng = np.random.default_rng(0)
    sets = {"A–Z, 16×16": LATIN, "A–Z, 5×7": hg.builtin_glyphs("latin", (7, 5))}
    for count, side in ((300, 32), (10_000, 16), (80, 500)):
        sets[f"{count:,} random, {side}×{side}"] = hg.Glyphs(
            rng.random((count, side, side), np.float32) < 0.5
        )
    hg.train(LATIN, "mpf")  # so that loading scipy is not timed
    for title, glyphs in sets.items():
        name, choosing = timed(hg.suggest_network, glyphs)
        task = replace(
            task_of(glyphs), setup=Setup(name), cue=Cue(glyphs.pixels[0], 0.55, origin=glyphs.pixels[0])
        )
        trained = train_stored(task)
        run = trained.run(task.cue, task.setup, task.seed).work_ahead()
        marks, marking = timed(noise_survival, trained, task.setup)
        tried = sum(mark.noise is not None for mark in marks)
        yield title, name, choosing, marking, tried, timed(diagnose, task, run)[1]


def main():
    print_table(("Set", "Network", "30% noise", "A half unknown", "A half covered"), hidden_half_rows())
    print_table(
        ("Stored", "Fitted", "Mixture to a letter", "20% noise: cold", "fitted", "at 0.5"), annealing_rows()
    )
    print_table(("Partner", "1 letter paired", "3", "10"), partner_rows())
    print_table(
        ("Memory", "Suggested", "Choosing", "Noise survived", "Glyphs tried", "Diagnosis"), trial_rows()
    )


if __name__ == "__main__":
    main()
