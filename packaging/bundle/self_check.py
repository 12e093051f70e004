"""`hopfield-cli --self-check` in the built app: uses each part that freezing or trimming could have lost."""

import os
import pkgutil
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from openpyxl import Workbook
from PIL import Image, ImageDraw, ImageFont
from PySide6.QtCore import QLibraryInfo, QSettings, QTranslator
from PySide6.QtGui import QFontDatabase, QFontMetrics, QIcon, QImageReader, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication
from scipy import io, ndimage, optimize

import hopfield_gui
from hopfield_gui.core.assets import asset_path, manual_folder
from hopfield_gui.core.progress import ignore_progress
from hopfield_gui.formats.fonts import bundled_font
from hopfield_gui.gui.base.appearance import LANGUAGES
from hopfield_gui.gui.lessons.slides_pdf import slides_pdf
from hopfield_gui.gui.pages import PAGES
from hopfield_gui.gui.shell.launch import make_window
from hopfield_gui.gui.shell.manual import Manual
from hopfield_gui.lessons.lesson import load_lesson
from hopfield_gui.lessons.library import builtin_paths


def check_everything() -> int:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if sys.platform == "win32":  # where Qt finds no fonts off screen
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
    application = QApplication([])
    with TemporaryDirectory() as folder:
        engine = _modules, _scipy, _recall, _workbook, _photos_and_clips, _reading
        for check in (*engine, _translations, _fonts, _manual, _lesson, _window):
            check(Path(folder))
            print(f"{check.__name__.lstrip('_')}: ok", flush=True)
    application.shutdown()
    return 0


def _modules(_: Path) -> None:
    names = [module.name for module in pkgutil.walk_packages(hopfield_gui.__path__, "hopfield_gui.")]
    assert "hopfield_gui.cli.recall" in names
    for name in names:
        if not name.endswith("__main__"):
            import_module(name)
    assert version("hopfield-lab")


def _scipy(folder: Path) -> None:
    io.savemat(folder / "eye.mat", {"eye": np.eye(3)})
    assert ndimage.label(io.loadmat(folder / "eye.mat")["eye"])[1] == 3
    assert optimize.minimize(lambda x: (x[0] - 2) ** 2, [0], method="L-BFGS-B").fun < 1e-6


def _recall(_: Path) -> None:
    patterns = np.random.default_rng(0).random((3, 10, 10)) < 0.5
    cue = patterns[1].copy()
    cue[0] ^= True
    assert hopfield_gui.train(patterns).recall(cue).verdict.index == 1


def _workbook(folder: Path) -> None:
    pixels = hopfield_gui.builtin_glyphs("digits", (9, 7)).pixels[:3]
    book = Workbook()
    for row in pixels.reshape(3, -1).astype(int).tolist():
        book.active.append(row)
    book.save(folder / "digits.xlsx")
    assert np.array_equal(hopfield_gui.load_patterns(folder / "digits.xlsx", 7, 9).pixels, pixels)


def _photos_and_clips(_: Path) -> None:
    for name in ("photos", "clips"):
        patterns = hopfield_gui.builtin_glyphs(name)
        assert hopfield_gui.train(patterns, "continuous").recall(patterns.values[1]).verdict.index == 1
        assert asset_path(name, "NOTICE.txt").is_file()


def _reading(folder: Path) -> None:
    page = Image.new("L", (520, 90), 255)
    ImageDraw.Draw(page).text((20, 20), "Memory works", 0, ImageFont.truetype(bundled_font(), 40))
    for kind in ("png", "jpeg", "tiff", "webp", "gif"):
        page.save(folder / f"page.{kind}")
        assert QImageReader(str(folder / f"page.{kind}")).read().width() == page.width, kind
    assert hopfield_gui.read_text(folder / "page.png").text == "Memory works"
    assert asset_path("samples", "paragraph.png").is_file()


def _translations(_: Path) -> None:
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for code in LANGUAGES.keys() - {"en"}:
        assert QTranslator().load(f"qtbase_{code}", folder), code


def _fonts(_: Path) -> None:
    """With no font, every page would be drawn with boxes for letters, and still pass."""
    assert QFontDatabase.families()
    assert all(QFontMetrics(QApplication.font()).inFontUcs4(ord(letter)) for letter in "AżЖ")


def _manual(folder: Path) -> None:
    assert manual_folder() == asset_path("manual")
    window = make_window(QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat))
    manual = Manual(window, window.page_stack)
    assert manual.pages.count() == len(list(manual_folder().glob("*.md"))) > 1
    assert manual.page.toPlainText()
    window.close()
    pictures = list(manual_folder().rglob("*.png"))
    assert pictures and not any(QImageReader(str(path)).read().isNull() for path in pictures)


def _lesson(_: Path) -> None:
    lessons = [load_lesson(path) for path in builtin_paths()]
    assert slides_pdf(lessons[:1], ignore_progress).rstrip().endswith(b"%%EOF")


def _window(folder: Path) -> None:
    assert not QIcon(str(asset_path("icons", "hopfield-lab.svg"))).pixmap(32).isNull()
    window = make_window(QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat))
    window.show()
    writer = QPdfWriter(str(folder / "pages.pdf"))
    with QPainter(writer) as painter:
        for key in PAGES:
            painter.drawPixmap(0, 0, window.page_stack.page(key).grab())
            writer.newPage()
    del writer  # Windows cannot remove a file that is open
    assert (folder / "pages.pdf").read_bytes().rstrip().endswith(b"%%EOF")
    window.close()
