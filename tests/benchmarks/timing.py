"""What the benchmarks share: fair timing and Markdown tables."""

import time


def best_times(*jobs, rounds=5):
    """The least CPU time of each job in seconds, and its last result. Jobs take turns, on one BLAS thread."""
    from threadpoolctl import threadpool_limits

    times, results = [float("inf")] * len(jobs), [None] * len(jobs)
    with threadpool_limits(1):
        for _ in range(rounds):
            for place, job in enumerate(jobs):
                results[place] = None  # freed first, so that no job runs beside its own last result
                start = time.process_time()
                results[place] = job()
                times[place] = min(times[place], time.process_time() - start)
    return times, results


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def goal(met):
    return "met" if met else "MISSED"


def print_table(header, rows):
    """Each row is printed as soon as it is made."""
    print("| " + " | ".join(header) + " |")
    print("|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
