"""Sweeps as users run them, beside hopfieldkit's own scan: `python -m tests.benchmarks.sweeps`.

Both sides draw fresh patterns in each trial, store them by Hebb's rule, and recall one with 15% noise.
"""

import time
from functools import partial
from itertools import pairwise

import numpy as np
from hopfieldkit import HopfieldNetwork, empirical_capacity_scan

import hopfield_gui as hg
from tests.benchmarks.timing import best_times, duration, goal, print_table

NOISE, POINTS, GOAL = 0.15, 10, 10
# Neurons, and trials for a point.
SIZES = ((100, 200), (256, 50), (256, 200), (1024, 5))
ORDER_PARAMETER = {
    "neurons": 200,
    "scale": "1/N",
    "temperature": 2,
    "temperature_unit": "beta",
    "schedule": "fixed",
    "hot_sweeps": 1000,
    "trials": 100,
}


def beside_the_peer(size, trials):
    counts = [round(0.2 * size * step / POINTS) for step in range(1, POINTS + 1)]
    both = {"network": "hebb", "neurons": size, "noise": NOISE, "ties": "on", "trials": trials}
    times, (experiment, sweep, theirs) = best_times(
        lambda: hg.experiment("capacity", max_load=0.2, points=POINTS, criterion="exact", **both).rows,
        lambda: hg.sweep("recalled", {"count": counts}, **both).rows,
        lambda: empirical_capacity_scan(size, counts, trials, NOISE, seed=0)["success_rates"],
        rounds=3,
    )
    for rows in (experiment, sweep):
        rates = [row["value"] for row in rows if row["measure"] == "recalled"]
        assert abs(np.mean(rates) - np.mean(theirs)) < 2 / np.sqrt(POINTS * trials)
    return ratios("fresh, against load", size, trials, times)


def on_stored_glyphs():
    """Both sides train once. The peer's cues are made beforehand, and ours as part of the work."""
    glyphs = hg.Glyphs(hg.builtin_glyphs("latin").pixels[:20])
    spins = np.where(glyphs.pixels.reshape(len(glyphs), -1), 1.0, -1.0)
    levels, trials = [step / 20 for step in range(POINTS)], 200
    cues = [np.where(hg.add_noise(spins[k % 20], x, k), 1.0, -1.0) for x in levels for k in range(trials)]
    both = {"patterns": glyphs, "network": "hebb", "ties": "on", "update": "async"}

    def theirs():
        peer = HopfieldNetwork(256).fit(spins)
        return [peer.recall(cue, seed=k) for k, cue in enumerate(cues)]

    times, _ = best_times(
        lambda: hg.experiment("noise", levels=levels, trials=trials // 20, **both).rows,
        lambda: hg.sweep("recalled", {"noise": levels}, trials=trials, **both).rows,
        theirs,
        rounds=3,
    )
    return ratios("20 letters, against noise", 256, trials, times)


def ratios(work, size, trials, times):
    for name, ours in zip(("`hg.experiment`", "`hg.sweep`"), times, strict=False):
        ratio = times[2] / ours
        yield (
            name,
            work,
            f"{size:,}",
            trials,
            duration(ours),
            duration(times[2]),
            f"{ratio:.1f}×",
            goal(ratio >= GOAL),
        )


def note_time(moments, share):
    moments.append(time.process_time())


def lab_questions():
    counts = {"count": [12, 24, 48, 70, 100, 120], "diagonal": ["zero", "keep"]}
    work = {
        "One-step error, N = 120, 6 counts × 2 diagonals × 200 sets": (
            lambda **more: hg.sweep("one_step_error", counts, neurons=120, ties="on", trials=200, **more),
            3,
        ),
        **{
            f"Order parameter, N = 200, P = 7 and 45, 100 sets × 200,000 updates, order `{order}`": (
                lambda order=order, **more: hg.sweep(
                    "mean_overlap", {"count": [7, 45]}, order=order, **ORDER_PARAMETER, **more
                ),
                10,
            )
            for order in ("sequential", "random", "replacement")
        },
        "The phase diagram": (lambda **more: hg.experiment("phase", **more), None),
    }
    for title, (run, seconds) in work.items():
        moments = [time.process_time()]
        (took,), _ = best_times(partial(run, progress=partial(note_time, moments)), rounds=1)
        wait = max(later - earlier for earlier, later in pairwise(moments[1:]))
        met = wait < 0.3 and (seconds is None or took < seconds)
        yield title, duration(took), f"{seconds} s" if seconds else "", duration(wait), goal(met)


if __name__ == "__main__":
    header = (
        "Through",
        "Patterns",
        "Neurons",
        "Trials a point",
        "Ours",
        "hopfieldkit",
        "Ratio",
        f"Goal of {GOAL}×",
    )
    print_table(header, [*(row for size in SIZES for row in beside_the_peer(*size)), *on_stored_glyphs()])
    print_table(("Sweep", "Time", "Goal", "Longest wait for Cancel", "Result"), lab_questions())
