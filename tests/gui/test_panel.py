"""What every panel offers: a few words about itself, and its picture."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QLabel

from tests.gui.colours import Painting
from tests.gui.recalling import choose_network, letters, open_glyphs

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def save(user, tmp_path):
    def save(panel, suffix):
        with user.answering(path := tmp_path / f"figure{len(list(tmp_path.iterdir()))}{suffix}"):
            user.choose(panel.menu, "Save picture…")
        return path

    return save


def words_in(path):
    return " ".join("".join(text.itertext()) for text in ElementTree.parse(path).iter(f"{SVG}text"))


def test_the_question_mark_shows_what_the_panel_has_to_say(user, recall):
    panel, notes = recall.energy, []

    def read_and_close():
        popup = QApplication.activePopupWidget()
        note = popup.findChild(QLabel)
        notes.append((note.text(), popup.height() >= note.heightForWidth(note.width())))
        popup.close()

    QTimer.singleShot(0, read_and_close)
    user.click(panel.about_button)
    assert notes == [(panel.about, True)] and "negative" in panel.about_button.toolTip()
    choose_network(user, recall, "Hamming")
    assert "no energy" in panel.accessibleDescription()
    panel.about = ""
    assert not panel.about_button.isVisible()


@pytest.mark.parametrize("suffix", [".svg", ".pdf"])
def test_a_saved_drawing_is_shapes_that_look_like_the_png(user, recall, save, suffix):
    open_glyphs(user, letters("AKV"))
    with Image.open(save(recall.network, ".png")) as png:
        expected, size = Painting(png), png.size
    path = save(recall.network, suffix)
    assert not re.search(rb"<image|/Subtype /Image", path.read_bytes())
    if suffix == ".svg":
        image = QImage(QSize(*size), QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.red)
        with QPainter(image) as painter:
            QSvgRenderer(str(path)).render(painter)
    elif shutil.which("pdftoppm"):
        scale = "-scale-to-x", str(size[0]), "-scale-to-y", str(size[1])
        subprocess.run(["pdftoppm", "-singlefile", *scale, path, path.with_suffix("")], check=True)
        with Image.open(path.with_suffix(".ppm")) as page:
            image = page.copy()
    else:
        pytest.skip("pdftoppm is not installed")
    assert np.mean(np.abs(Painting(image).lightness - expected.lightness) > 100) < 0.03


def test_the_settings_line_can_be_left_out_and_every_panel_remembers(user, recall, save):
    assert "seed" in words_in(save(recall.energy, ".svg"))
    user.choose(recall.network.menu, "State the settings under pictures")
    words = words_in(save(recall.energy, ".svg"))
    assert "Energy" in words and "seed" not in words
    user.choose(recall.energy.menu, "State the settings under pictures")
    assert "seed" in recall.network.picture().caption


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="Qt's own SVG reader ignores clipping")
def test_a_view_that_clips_does_not_cut_off_the_rest_of_its_svg(recall, save):
    recall.inspector.weights.heat_map.zoom_by(37)
    drawing = save(recall.inspector, ".svg")
    with Image.open(save(recall.inspector, ".png")) as png:
        path, size = drawing.with_name("read.png"), ("-w", str(png.width), "-h", str(png.height))
        subprocess.run(["rsvg-convert", *size, "-o", path, drawing], check=True)
        with Image.open(path) as read:
            assert np.mean(Painting(read).mask("green", 30) != Painting(png).mask("green", 30)) < 0.01
