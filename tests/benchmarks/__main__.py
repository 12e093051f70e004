"""Every benchmark, each in a process of its own: `python -m tests.benchmarks [DATA_FOLDER]`.

It needs a display. Without the folder, those that need real files are left out; docs/measurements.md says
what it holds.
"""

import os
import subprocess
import sys
from pathlib import Path

SELF_CONTAINED = (
    "engine",
    "sweeps",
    "landscape",
    "launch",
    "window",
    "stage",
    "large_memories",
    "limits",
    "exports",
    "photographs",
    "large_files",
    "file_readers",
    "interfaces",
    "letters",
    "first_try",
    "capacity",
    "overload",
)
NEED_DATA = {
    "large_grids": "",
    "kinds": "",
    "course": "patterns",
    "handwriting": "handwriting",
    "reading": "scans",
    "read_text_page": "pages",
}


def main(folder=None):
    runs = [[name] for name in SELF_CONTAINED]
    runs += (
        [[name, str(Path(folder, part))] for name, part in NEED_DATA.items()]
        if folder
        else [["large_grids"], ["kinds"]]
    )
    failed = []
    for name, *arguments in runs:
        print(f"## {name}\n", flush=True)
        command = [sys.executable, "-m", f"tests.benchmarks.{name}", *arguments]
        if subprocess.run(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}).returncode:
            failed.append(name)
    return f"These did not run to the end: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
