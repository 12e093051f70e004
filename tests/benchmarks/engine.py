"""Training and recall beside the packages hopfieldkit and dhnn: `python -m tests.benchmarks.engine`.

Each side gets the same float arrays of -1/+1 and the same cues. Our time includes checking them.
"""

import string

import numpy as np
from dhnn import DHNN
from hopfieldkit import HopfieldNetwork

import hopfield_gui as hg
from hopfield_gui.formats.fonts import render_characters
from tests.benchmarks.timing import best_times, duration, goal, print_table

NOISE = 0.15
# Side of the grid, patterns, cues, and the goal for recall.
SIZES = ((16, 20, 100, 4), (32, 80, 20, 8), (64, 200, 4, 10))
CHARACTERS = (
    string.ascii_uppercase
    + string.digits
    + string.ascii_lowercase
    + "".join(map(chr, (*range(0x410, 0x450), *range(0xC0, 0x10A))))
)


def random_patterns(count, side):
    return np.random.default_rng(count).choice([-1.0, 1.0], (count, side * side))


def glyph_patterns(count, side):
    return np.where(render_characters(CHARACTERS[:count], (side, side)).pixels.reshape(count, -1), 1.0, -1.0)


def noisy_cues(patterns, count):
    wanted = patterns[np.arange(count) % len(patterns)]
    return wanted, np.where([hg.add_noise(pattern, NOISE, k) for k, pattern in enumerate(wanted)], 1.0, -1.0)


def peer_with(weights):
    """Whole weights make the peer's ties exact too, so that its results can be compared with ours."""
    peer = HopfieldNetwork(len(weights))
    peer.weights = np.array(weights, float)
    return peer


def check_recalls(memory, peer, cues, ours, theirs):
    """In sequential order both must end alike; in random order each must be at rest by the other's rule."""
    assert np.array_equal(
        memory.recall(cues[0], order="sequential").state, peer.recall(cues[0], order="sequential") > 0
    )
    assert np.array_equal(np.where(ours, 1.0, -1.0) @ peer.weights >= 0, ours)
    assert not memory.unstable(np.array(theirs) > 0).any()


def row(work, kind, ours, theirs, peer, target):
    ratio = theirs / ours
    return (
        work,
        kind,
        duration(ours),
        f"{duration(theirs)} ({peer})",
        f"{ratio:.1f}×",
        f"{target}×",
        goal(ratio >= target),
    )


def time_recall(kind, patterns, cue_count, target):
    memory = hg.train(patterns, "hebb", ties="on")
    peer = peer_with(memory.weights)
    _, cues = noisy_cues(patterns, cue_count)
    times, results = best_times(
        lambda: [memory.recall(cue, seed=k).state for k, cue in enumerate(cues)],
        lambda: [peer.recall(cue, seed=k) for k, cue in enumerate(cues)],
    )
    check_recalls(memory, peer, cues, *results)
    work = f"Recall, {memory.size:,} neurons, {len(patterns)} patterns"
    return row(work, kind, times[0] / cue_count, times[1] / cue_count, "hopfieldkit", target)


def time_energies(kind, patterns):
    memory = hg.train(patterns, "hebb", ties="on")
    peer = peer_with(memory.weights)
    cue = noisy_cues(patterns, 1)[1][0]
    times, (ours, theirs) = best_times(
        lambda: memory.recall(cue, order="sequential").energies,
        lambda: peer.recall(cue, order="sequential", record_energy=True)[1],
        rounds=3,
    )
    assert np.array_equal(ours, theirs)
    return row(f"Recall with every energy, {memory.size:,} neurons", kind, *times, "hopfieldkit", 100)


def time_training(kind, patterns):
    def theirs():
        peer = DHNN()
        peer.train(patterns)
        return peer.weight

    rounds = 5 + 10**7 // patterns.shape[1] ** 2  # short jobs need many rounds for a steady best
    times, results = best_times(lambda: hg.train(patterns, "hebb").weights, theirs, rounds=rounds)
    assert np.array_equal(*results)
    return row(f"Training, {patterns.shape[1]:,} neurons, {len(patterns)} patterns", kind, *times, "dhnn", 3)


def rows():
    for kind, make in (("random", random_patterns), ("glyphs", glyph_patterns)):
        for side, count, cues, target in SIZES:
            yield time_recall(kind, make(count, side), cues, target)
        yield time_energies(kind, make(80, 32))
        for side, count, _, _ in SIZES:
            yield time_training(kind, make(count, side))


if __name__ == "__main__":
    print_table(("Work", "Patterns", "Ours", "Peer", "Ratio", "Goal", "Result"), rows())
