"""The names and places that every step of the build shares."""

import sys
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build/bundle"
DIST = ROOT / "dist"

NAME = "hopfield-lab"
TITLE = "Hopfield Lab"
VERSION = version(NAME)
ICON = ROOT / "assets/hopfield_assets/icons/hopfield-lab.svg"
ICON_PNG = WORK / "icon.png"
NOTICES = WORK / "THIRD-PARTY-NOTICES.txt"

APP = DIST / (f"{TITLE}.app" if sys.platform == "darwin" else NAME)
PROGRAMS = APP / "Contents/MacOS" if sys.platform == "darwin" else APP
