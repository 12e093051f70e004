"""Set up Hopfield Lab and open its window. Needs only Python 3.11 or later."""

import sys
from pathlib import Path

# Kept apart from the rest, so that an older Python gets this far and can say what is wrong.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Hopfield Lab needs Python 3.11 or later, and this is Python " + sys.version.split()[0] + ".")

if __name__ == "__main__":
    sys.dont_write_bytecode = True  # under sudo, that would leave root's files in the checkout
    sys.path.insert(1, str(Path(__file__).resolve().parents[1]))
    from tasks import main

    sys.exit(main(sys.argv[1:]))
