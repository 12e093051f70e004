"""Large grids, each in a new process: `python -m tests.benchmarks.engine_large [FOLDER]`.

FOLDER holds, at any depth, custom-150x150.csv (GitHub: Michalski-Artur/Hopfield-Network). The time runs from
starting Python through reading the file, training, checking each glyph's stability and a recall at 20% noise,
to its verdict, every energy and a 256×256 block of the weights. Peak memory is read as Linux reports it.
"""

import multiprocessing
import os
import re
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import hopfield_gui as hg
from tests.benchmarks.timing import duration, goal, print_table


def write_pictures(folder):
    """Ten 200×300 pictures of blobs, of which Hebb's rule can hold each."""
    from PIL import Image

    for k in range(10):
        blobs = Image.fromarray(np.random.default_rng(k).integers(256, size=(30, 20), dtype=np.uint8))
        blobs.resize((200, 300), Image.Resampling.BICUBIC).point(lambda grey: 255 * (grey > 110)).save(
            folder / f"{k}.png"
        )
    return folder


def open_and_recall(path, network):
    glyphs = hg.load_patterns(path)
    memory = hg.train(glyphs, network)
    stable = ~memory.unstable(memory.patterns).any(axis=1)
    trace = memory.recall(hg.add_noise(glyphs.pixels[0], 0.2))
    kind, energies = trace.verdict.kind, trace.energies
    shown = np.linspace(0, memory.size - 1, 256).astype(int)
    memory.weight_block(shown, shown)
    seconds = time.process_time()
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6
    assert not memory.unstable(trace.state.reshape(1, -1)).any()
    assert np.isclose(energies[-1], memory.energy(trace.state.reshape(1, -1))[0])
    return seconds, peak, f"{stable.sum()} of {len(stable)}", kind


def rows(sources):
    for title, path in sources:
        for network in ("projection", "hebb"):
            with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
                seconds, peak, *found = min(pool.apply(open_and_recall, (path, network)) for _ in range(3))
            yield (
                title,
                network,
                duration(seconds),
                f"{peak:.0f} MB",
                *found,
                goal(seconds < 2 and peak < 500),
            )


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        sources = [
            (path.name, path) for folder in sys.argv[1:] for path in Path(folder).rglob("custom-150x150.csv")
        ]
        sources.append(("Ten 200×300 pictures", write_pictures(Path(scratch))))
        print_table(
            ("Input", "Network", "Time", "Peak memory", "Stable", "Verdict", "2 s, 500 MB"), rows(sources)
        )
