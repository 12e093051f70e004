"""Standard error: progress, shown only on a terminal, and nothing from libraries."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hopfield_gui.core.progress import Progress, ignore_progress

_STANDARD_ERROR = 2


@contextmanager
def quiet_decoders() -> Iterator[None]:
    """Keep the error to one line: libpng writes its own complaints straight to standard error."""
    kept = os.dup(_STANDARD_ERROR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
    finally:
        os.dup2(kept, _STANDARD_ERROR)
        os.close(kept)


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
