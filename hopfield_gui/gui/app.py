"""Open the Hopfield Lab window."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from hopfield_gui.core.threads import use_one_blas_thread
from hopfield_gui.gui.preflight import startup_problem


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="hopfield-gui", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a project, patterns or images")
    files = parser.parse_args(argv).files
    use_one_blas_thread()
    if problem := startup_problem():
        print(f"hopfield-gui: {problem}", file=sys.stderr)
        return 1
    # Not at the top: importing Qt's widgets is itself what fails when a library is missing.
    from hopfield_gui.gui.shell.launch import run_window

    return run_window(files)
