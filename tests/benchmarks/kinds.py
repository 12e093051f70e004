"""Photographs and sound: `python -m tests.benchmarks.kinds [DATA_FOLDER]`. It needs no display.

The folder has photographs in `photos/`, and may have WAV files in `clips/`. Each recall is the window's:
a project's cue with its damage, run with every energy and the verdict worked out.
"""

import sys
import tracemalloc
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

import hopfield_gui as hg
from hopfield_gui.analysis.study import train_stored
from hopfield_gui.analysis.task import Cue
from hopfield_gui.core.noise import Part
from hopfield_gui.document.edits import document_of
from hopfield_gui.networks.setup import Setup
from tests.benchmarks.timing import best_times, duration, print_table

HALVES = [{"hidden": part} for part in (Part.TOP, Part.BOTTOM, Part.LEFT, Part.RIGHT)]
PHOTO_DAMAGE = {
    "Half hidden": HALVES,
    "30% of bits flipped": [{"noise": 0.3}] * 2,
    "80% static": [{"static": 0.8}] * 2,
    "30% darker": [{"darker": 0.3}],
}
SOUND_DAMAGE = {
    "Half cut out": HALVES[2:],
    "30% of bits flipped": [{"noise": 0.3}] * 2,
    "Hiss as loud as the clip": [{"hiss": 1.0}] * 5,
}
NETWORKS = ("projection", "dense", "continuous")


def recall(document, trained):
    return hg.run_document(document, trained).work_ahead()


def score(glyphs, network, damages):
    """How many cues came back, and the median time of one."""
    document = replace(document_of(glyphs), setup=Setup(network))
    trained, right, times = train_stored(document), 0, []
    for turn, damage in enumerate(damages):
        for index, pixels in enumerate(glyphs.pixels):
            task = replace(document, cue=Cue(pixels, **damage), seed=turn * len(glyphs) + index)
            (time,), (run,) = best_times(partial(recall, task, trained), rounds=1)
            right += run.trace.ends_in(index) and np.array_equal(run.trace.state, pixels)
            times.append(time)
    return f"{right} of {len(times)}, {duration(np.median(times))}"


def restoring(sets, damages):
    rows = (
        [title, f"`{network}`", *(score(glyphs, network, each) for each in damages.values())]
        for title, glyphs in sets.items()
        for network in NETWORKS
    )
    print_table(["Stored", "Network", *damages], rows)


def costs(glyphs):
    document = document_of(glyphs)
    (trial, training), (name, trained) = best_times(
        partial(hg.suggest_network, glyphs), partial(train_stored, document), rounds=1
    )
    run = recall(replace(document, setup=Setup(name)), trained)
    (mapping,), _ = best_times(partial(hg.landscape, run.trained.memory, run), rounds=2)
    tracemalloc.start()
    run = recall(replace(document, setup=Setup(name)), None)
    hg.landscape(run.trained.memory, run)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"`{name}`", duration(trial), duration(training), duration(mapping), f"{peak / 1e6:.0f} MB"


def main(folder=None):
    photos = {"8 built-in, 128×128": hg.builtin_glyphs("photos", (128, 128))}
    clips = {"8 built-in, 1 s": hg.builtin_glyphs("clips")}
    if folder:
        own = hg.load_patterns(Path(folder, "photos"), 64, 64, kind="colour")
        photos = {f"{len(own)} pictures, 64×64": own, **photos}
    if folder and Path(folder, "clips").exists():
        own = hg.load_patterns(Path(folder, "clips"), kind="sound", trim=True)
        clips[f"{len(own)} recordings, {own.kind.size_text(own.shape)}"] = own
    restoring(photos, PHOTO_DAMAGE)
    restoring(clips, SOUND_DAMAGE)
    print_table(
        ["Stored", "The trial's choice", "The trial", "Training `projection`", "Landscape", "Memory"],
        ([title, *costs(glyphs)] for title, glyphs in (photos | clips).items()),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
