"""Large grids in the whole app, each in a new process: `python -m tests.benchmarks.large_grids [FOLDER]`.

FOLDER holds, at any depth, custom-150x150.csv (GitHub: Michalski-Artur/Hopfield-Network). The time runs from
asking the window to open the input until it shows the verdict of a recall, with the weight panel drawn.
"""

import multiprocessing
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from hopfield_gui.gui.pages.recall.network_picker import choose_network
from tests.benchmarks.driving import measure, megabytes, open_window
from tests.benchmarks.timing import duration, goal, print_table


def write_pictures(folder):
    """Ten 200×300 pictures of blobs, of which Hebb's rule can hold each."""
    for k in range(10):
        blobs = Image.fromarray(np.random.default_rng(k).integers(256, size=(30, 20), dtype=np.uint8))
        picture = blobs.resize((200, 300), Image.Resampling.BICUBIC).point(lambda grey: 255 * (grey > 110))
        picture.save(folder / f"{k}.png")
    return folder


def open_and_recall(path, network):
    with tempfile.TemporaryDirectory() as folder:
        window = open_window(folder)
        workspace, page = window.workspace, window.page_stack.page("recall")
        steps = (
            partial(window.files.open, [path]),
            partial(choose_network, workspace, network),
            workspace.playback.to_end,
        )
        totals, stalls = zip(*(measure(window, step) for step in steps), strict=True)
        assert page.inspector.weights.heat_map.matrix.shape[0] >= 150 * 150
        window.files.recovery.finish()
        return (
            sum(totals),
            max(stalls),
            megabytes("VmHWM"),
            page.memory.stable.text(),
            page.verdict.headline.text(),
        )


def rows(sources):
    for title, path in sources:
        for network in ("projection", "hebb"):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                seconds, stall, peak, *found = pool.apply(open_and_recall, (path, network))
            yield (
                title,
                network,
                duration(seconds),
                duration(stall),
                f"{peak:.0f} MB",
                *found,
                goal(seconds < 2 and peak < 500),
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sources = [
            (path.name, path) for folder in sys.argv[1:] for path in Path(folder).rglob("custom-150x150.csv")
        ]
        sources.append(("Ten 200×300 pictures", write_pictures(Path(scratch))))
        print_table(
            ("Input", "Network", "Time", "Longest stall", "Peak memory", "Stable", "Verdict", "2 s, 500 MB"),
            rows(sources),
        )
