"""`python -m hopfield_gui` opens the window."""

import sys

from hopfield_gui.gui.app import main

sys.exit(main())
