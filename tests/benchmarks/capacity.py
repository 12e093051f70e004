"""Hebb's capacity at 1000 neurons against known values: `python -m tests.benchmarks.capacity`."""

import time

import hopfield_gui as hg
from hopfield_gui.experiments.points import wilson
from tests.benchmarks.timing import goal, print_table

# The share of 60 runs that kept an overlap above 0.9, in an independent simulation.
KNOWN_RECALL, KNOWN_RUNS = {0.12: 1.0, 0.14: 0.92, 0.16: 0.65, 0.18: 0.18}, 60
KNOWN_ERROR = {0.105: 0.001, 0.138: 0.0036, 0.185: 0.01, 0.37: 0.05, 0.61: 0.1}


def measure(name, load, trials):
    result = hg.experiment("capacity", network="hebb", neurons=1000, max_load=load, points=2, trials=trials)
    return result.at(0, name, load)


def recall_rows():
    """Both sides are samples, so they agree if their intervals meet."""
    for load, known in KNOWN_RECALL.items():
        point = measure("recalled", load, 300)
        (low, high), (known_low, known_high) = point.interval, wilson(round(known * KNOWN_RUNS), KNOWN_RUNS)
        yield (
            f"recall at {load}",
            f"{point.value:.2f} ({low:.2f}-{high:.2f})",
            f"{known:.2f} ({known_low:.2f}-{known_high:.2f})",
            goal(low <= known_high and known_low <= high),
        )


def error_rows():
    for load, known in KNOWN_ERROR.items():
        value = measure("one_step_error", load, 20).value
        yield f"one-step error at {load}", f"{value:.3g}", known, goal(abs(value / known - 1) < 0.1)


if __name__ == "__main__":
    start = time.process_time()
    print_table(("Hebb, 1000 neurons", "measured", "known", "goal"), [*recall_rows(), *error_rows()])
    print(f"{time.process_time() - start:.0f} s of CPU time")
