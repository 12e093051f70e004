"""Progress on standard error, shown only on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from hopfield_gui.core.progress import Progress, ignore_progress


@contextmanager
def terminal_progress(title: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield ignore_progress
        return
    shown = ""

    def show(share: float) -> None:
        nonlocal shown
        if (line := f"{title} {share:4.0%}") != shown:
            shown = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print("\r" + " " * len(shown) + "\r", end="", file=sys.stderr, flush=True)
