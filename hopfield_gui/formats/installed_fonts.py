"""The font files on this computer. Qt lists families but never tells their files."""

import os
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hopfield_gui.core.progress import Progress, ignore_progress, reporting
from hopfield_gui.formats.fonts import bundled_font

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".pfb")


class InstalledFont(NamedTuple):
    """`path` and `face` are the arguments of `render_characters`."""

    name: str
    path: Path
    face: int


def font_folders() -> list[Path]:
    """Where Linux, macOS and Windows keep fonts, for everyone and for this user."""
    home, setting = Path.home(), os.environ.get
    data = (setting("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return [
        *(Path(folder, "fonts") for folder in (*data, setting("XDG_DATA_HOME") or home / ".local/share")),
        home / ".fonts",
        *(Path(root, "Library/Fonts") for root in ("/System", "/", home)),
        Path(setting("WINDIR", "C:/Windows"), "Fonts"),
        Path(setting("LOCALAPPDATA", home), "Microsoft/Windows/Fonts"),
    ]


def installed_fonts(
    folders: Iterable[Path] | None = None, progress: Progress = ignore_progress
) -> list[InstalledFont]:
    """Every scalable font by name, after the bundled one. Files that cannot be read are left out."""
    paths = [
        path
        for folder in (font_folders() if folders is None else folders)
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in FONT_SUFFIXES
    ]
    bundled = next(_faces(bundled_font()))
    fonts = {}
    for path in reporting(paths, progress):
        fonts.update({font.name: font for font in _faces(path)})
    # An installed copy of the bundled font has more characters, so it takes its place.
    first = fonts.pop(bundled.name, bundled)
    return [first, *sorted(fonts.values(), key=lambda font: font.name.casefold())]


def _faces(path: Path) -> Iterator[InstalledFont]:
    from PIL import ImageFont

    for face in count() if path.suffix.lower() in (".ttc", ".otc") else [0]:
        try:
            family, style = ImageFont.FreeTypeFont(
                path, 160, face, layout_engine=ImageFont.Layout.BASIC
            ).getname()
        except OSError:
            return
        if family and not family.startswith("."):
            yield InstalledFont(
                family if style in (None, "Regular", "Book") else f"{family} {style}", path, face
            )
