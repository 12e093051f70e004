"""Where both programs of the built app start. The program's name says which one this is."""

import os
import sys
from pathlib import Path


def main() -> int:
    if sys.platform == "linux":
        # This process has its libraries; a PDF viewer that it starts must not get them too.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    if Path(sys.executable).stem == "hopfield-gui":
        from hopfield_gui.gui.app import main as open_window

        return open_window()
    if sys.argv[1:] == ["--self-check"]:
        from self_check import check_everything

        return check_everything()
    from hopfield_gui.cli.main import main as run_command

    return run_command()


if __name__ == "__main__":
    sys.exit(main())
