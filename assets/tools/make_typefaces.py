"""Render the typefaces that Read text stores, and copy their notices.

    python assets/tools/make_typefaces.py [ROOT]

ROOT (by default /) is where the Debian packages named below are installed, or unpacked with `dpkg -x`.
"""

import shutil
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hopfield_gui.ocr.page.grid import BASELINE, COLUMNS, ROWS, X_HEIGHT
from hopfield_gui.ocr.text.alphabet import LABELS, LIGATURES, PLAIN_FORMS
from hopfield_gui.ocr.text.typefaces import Pictures

TARGET = Path(__file__).parents[1] / "hopfield_assets" / "typefaces"
# The faces get plain names of their own, since several licences reserve the fonts' names.
SOURCES = {
    "fonts-liberation2": {
        "sans": "LiberationSans-Regular.ttf",
        "sans-bold": "LiberationSans-Bold.ttf",
        "sans-italic": "LiberationSans-Italic.ttf",
        "serif": "LiberationSerif-Regular.ttf",
        "serif-bold": "LiberationSerif-Bold.ttf",
        "serif-italic": "LiberationSerif-Italic.ttf",
        "typewriter": "LiberationMono-Regular.ttf",
    },
    "fonts-dejavu-core": {
        "wide-sans": "DejaVuSans.ttf",
        "wide-sans-bold": "DejaVuSans-Bold.ttf",
        "wide-serif": "DejaVuSerif.ttf",
        "wide-serif-bold": "DejaVuSerif-Bold.ttf",
        "terminal": "DejaVuSansMono.ttf",
    },
    "fonts-open-sans": {
        "humanist": "OpenSans-Regular.ttf",
        "black": "OpenSans-ExtraBold.ttf",
        "black-italic": "OpenSans-ExtraBoldItalic.ttf",
    },
    "fonts-crosextra-carlito": {"office": "Carlito-Regular.ttf"},
    "fonts-roboto-unhinted": {
        "narrow": "RobotoCondensed-Regular.ttf",
        "narrow-bold": "RobotoCondensed-Bold.ttf",
    },
    "fonts-sil-andika": {"primer": "Andika-Regular.ttf"},
    "fonts-paratype": {"news": "PTF55F.ttf", "news-italic": "PTF56F.ttf"},
    "fonts-sil-charis": {"sturdy-serif": "CharisSIL-Regular.ttf"},
    "fonts-cmu": {"modern": "cmunrm.ttf", "modern-bold": "cmunbx.ttf", "modern-typewriter": "cmuntt.ttf"},
    "fonts-oldstandard": {"old-print": "OldStandard-Regular.ttf", "old-print-bold": "OldStandard-Bold.ttf"},
    "fonts-linuxlibertine": {"book": "LinLibertine_R.otf"},
    "fonts-ebgaramond": {"renaissance": "EBGaramond12-Regular.otf"},
    "fonts-courier-prime": {
        "slab-typewriter": "Courier Prime.otf",
        "slab-typewriter-bold": "Courier Prime Bold.otf",
    },
    "fonts-texgyre": {
        "grotesque": "texgyreheros-regular.otf",
        "geometric": "texgyreadventor-regular.otf",
        "geometric-bold": "texgyreadventor-bold.otf",
        "calligraphic-serif": "texgyrepagella-regular.otf",
        "schoolbook": "texgyreschola-regular.otf",
        "round-serif": "texgyrebonum-regular.otf",
        "thin-typewriter": "texgyrecursor-regular.otf",
    },
}
MORE_FORMS = PLAIN_FORMS | {"''": '"'}
OVERSAMPLING = 4
GREY_STEP = 17  # Sixteen levels pack much smaller and read as well.
# Neighbours are set under or over these letters' arms: (left, right), in pixels of the grid.
OVERHANGS = dict.fromkeys("TVWYAУ", (2, 2)) | dict.fromkeys("PFLГ", (0, 2))


def sized_font(path: Path) -> ImageFont.FreeTypeFont:
    def at(size: float) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)

    return at(1000 * X_HEIGHT * OVERSAMPLING / -at(1000).getbbox("x", anchor="ls")[1])


def draw(font: ImageFont.FreeTypeFont, text: str, origin: float) -> np.ndarray:
    picture = Image.new("L", (COLUMNS * OVERSAMPLING, ROWS * OVERSAMPLING))
    place = (origin * OVERSAMPLING, BASELINE * OVERSAMPLING)
    ImageDraw.Draw(picture).text(place, text, 255, font, anchor="ls")
    return np.array(picture)


def render_glyph(font: ImageFont.FreeTypeFont, label: str) -> tuple[np.ndarray, list[float]] | None:
    """The glyph centred on its span, and that span with its left and right bearings."""
    text = dict(zip(LIGATURES, "ﬁﬂﬀ", strict=True)).get(label, label)
    advance = font.getlength(text) / OVERSAMPLING
    origin = (COLUMNS - advance) / 2
    trial = draw(font, text, origin)
    if not trial.any() or np.array_equal(trial, draw(font, "\U0010fffd", origin)):
        return None
    if label in LIGATURES and font.getlength("i") == font.getlength("m"):
        return None
    inked = np.flatnonzero(trial.any(axis=0)) / OVERSAMPLING - origin
    over_left, over_right = OVERHANGS.get(label, (0, 0))
    left = max(inked[0] - 0.5, 0) + over_left
    right = min(inked[-1] + 0.75, advance) - over_right
    picture = Image.fromarray(draw(font, text, (COLUMNS - left - right) / 2)).reduce(OVERSAMPLING)
    levels = np.rint(np.array(picture).T / GREY_STEP) * GREY_STEP / 255
    return levels, [right - left, left, advance - right]


def main(root: Path) -> None:
    (TARGET / "notices").mkdir(parents=True, exist_ok=True)
    for package, faces in SOURCES.items():
        shutil.copyfile(root / "usr/share/doc" / package / "copyright", TARGET / "notices" / f"{package}.txt")
        for name, file in faces.items():
            font = sized_font(next((root / "usr/share").rglob(file)))
            glyphs = {
                label: glyph for label in (*LABELS, *MORE_FORMS) if (glyph := render_glyph(font, label))
            }
            pictures = Pictures.of([picture for picture, _ in glyphs.values()])
            np.savez_compressed(
                TARGET / f"{name}.npz",
                labels=[MORE_FORMS.get(label, label) for label in glyphs],
                columns=pictures.columns,
                places=pictures.places.astype(np.uint16),
                metrics=np.array([metrics for _, metrics in glyphs.values()], np.float32),
                space=font.getlength(" ") / OVERSAMPLING,
            )


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/"))
