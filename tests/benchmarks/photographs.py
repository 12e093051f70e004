"""Eight colour photographs of 128×128 in the real window: `python -m tests.benchmarks.photographs`."""

import tempfile
import time
from functools import partial

from hopfield_gui.document.edits import with_cue
from hopfield_gui.document.kind_edits import demonstration
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.gui.pages.recall.network_picker import choose_network
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.open_file import Project
from tests.benchmarks.driving import measure, megabytes, open_window
from tests.benchmarks.timing import duration, print_table


def rows(window):
    workspace, frames = window.workspace, []
    playback, view_state = workspace.playback, workspace.part(RecallViewState)
    playback.moved.connect(lambda: frames.append(time.thread_time()))
    document = with_cue(demonstration(builtin_glyphs("photos", (128, 128))), noise=0.3)
    workspace.store.open(Project(document))
    for network, view in (
        ("projection", "weights"),
        ("projection", "neuron"),
        ("projection", "compare"),
        ("continuous", "weights"),
    ):
        view_state.show_view(view)
        measure(window, partial(choose_network, workspace, network))
        frames.clear()
        timing = measure(window, workspace.play, busy=lambda: playback.playing)
        each = duration((frames[-1] - frames[0]) / (len(frames) - 1))
        yield f"`{network}`", view.title(), each, duration(timing.stall), f"{megabytes('VmHWM'):.0f} MB"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        header = "Network", "Tab", "CPU for a frame", "Longest stall", "Peak memory so far"
        print_table(header, rows(open_window(folder)))
