"""Print as people bring it, in a face that is not stored unless a test says so."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

import hopfield_gui as hg
from hopfield_gui.ocr.text.rendering import render_text
from tests.ocr.text import pages

TEXT = "A network keeps 12 glyphs,\nand brings back the right one."
SPOILS = {
    "clean": lambda: pages.typeset(TEXT),
    "small": lambda: pages.typeset(TEXT, 17),
    "large": lambda: pages.typeset(TEXT, 130),
    "skewed": lambda: pages.turned(pages.typeset(TEXT), 7),
    "uneven light": lambda: pages.dimly_lit(pages.typeset(TEXT)),
    "light on dark": lambda: 255 - pages.typeset(TEXT),
    "on a table": lambda: pages.dimly_lit(
        pages.turned(np.pad(np.pad(pages.typeset(TEXT), 60, constant_values=255), 70, constant_values=60), 3)[
            30:-30, 30:-30
        ]
    ),
    "framed": lambda: np.pad(np.pad(pages.typeset(TEXT), 100, constant_values=255), 25),
}


@pytest.mark.parametrize("spoil", SPOILS)
def test_a_page_is_read_line_by_line(spoil):
    text = hg.read_text(SPOILS[spoil]()).text
    assert pages.error_rate(text, TEXT) <= 0.04
    assert text.count("\n") == 1


@pytest.mark.parametrize("word", ["HOME", "summer"])
@pytest.mark.parametrize("light_on_dark", [False, True])
def test_a_heavy_word_cropped_tight_is_read(word, light_on_dark):
    ink = ndimage.binary_dilation(render_text(word), iterations=2)
    ink = ink[ndimage.find_objects(ink.astype(int))[0]]
    assert ink.mean() > 0.5
    assert hg.read_text(ink ^ light_on_dark).text == word


def test_a_line_that_fits_badly_is_kept_and_doubted():
    ink = render_text("the first line is plain\nand the second is crooked\nbut the last one is not")
    rows, columns = np.indices(ink.shape)
    wobble = np.rint(4 * np.sin(rows / 3) * (rows > 72) * (rows < 132)).astype(int)
    reading = hg.read_text(ink[rows, (columns + wobble) % ink.shape[1]])
    first, second, last = reading.text.split("\n")
    assert (first, last) == ("the first line is plain", "but the last one is not")
    doubted = "".join(character.label for character in reading.characters if character.doubtful)
    assert second.replace(" ", "") in doubted
    assert len(doubted) < len(second) + 3


def test_halves_of_the_neighbouring_lines_in_a_crop_are_no_text():
    ink = render_text(
        "the gypsy jumped quickly by\nand Jones found nothing\nThe Bold Khalif held hills", "serif"
    )
    assert hg.read_text(ink[46:166]).text == "and Jones found nothing"


def test_print_that_has_lost_its_hairlines_is_read():
    text = "the essence of these eleven (1974) cases"
    worn = pages.thresholded(pages.blurred(pages.grey_of(render_text(text, "serif", 60)), 1.3), 105)
    assert pages.error_rate(hg.read_text(worn).text, text) <= 0.03


def test_letters_that_touch_need_no_cutting():
    ink = render_text("seven brown horses came home")
    inked = ink.any(axis=0)
    crowded = ink[:, inked | ~ndimage.binary_closing(inked, np.ones(9))]
    assert ndimage.label(crowded, np.ones((3, 3)))[1] < 12
    assert hg.read_text(crowded).text == "seven brown horses came home"


def test_a_bowed_page_is_flattened():
    text = "\n".join(["the lines of this page sink in the middle"] * 4)
    assert pages.error_rate(hg.read_text(pages.bowed(pages.typeset(text, 24), 30)).text, text) <= 0.04


@pytest.mark.parametrize(
    ("text", "typeface"),
    [
        ("Zażółć gęślą jaźń, Łukaszu!", "serif"),
        ("Сеть помнит образы: 25 букв.", "sans"),
        ("Сеть Hopfield хранит pattern", "serif"),
        ("I fill 101 boxes (Oslo)", "sans"),
        ("total = 40% of 1,250", "typewriter"),
        ("НЕЙРОН", "serif"),
        ("HELLO", "sans"),
        ("gypsy", "serif"),
        ("7", "typewriter"),
    ],
)
def test_typed_text_comes_back_exactly(text, typeface):
    assert hg.read_text(render_text(text, typeface)).text == text


@pytest.mark.parametrize("negative", [False, True])
def test_the_noise_is_measured_and_read_through(negative):
    picture = pages.flipped(pages.typeset(TEXT, 44), 0.25)
    reading = hg.read_text(255 - picture if negative else picture)
    assert reading.noise == pytest.approx(0.25, abs=0.015)
    assert pages.error_rate(reading.text, TEXT) <= 0.08


def test_a_heading_and_its_text_differ_in_size():
    heading, body = pages.typeset("Memory", 60), pages.typeset("comes back when it is called", 22)
    width = max(heading.shape[1], body.shape[1])
    page = np.vstack([np.pad(p, ((0, 0), (0, width - p.shape[1])), "edge") for p in (heading, body)])
    assert hg.read_text(page).text == "Memory\ncomes back when it is called"


def shapes():
    picture = Image.new("L", (400, 260), 255)
    ImageDraw.Draw(picture).rectangle((30, 30, 200, 130), outline=0, width=3)
    ImageDraw.Draw(picture).ellipse((230, 60, 370, 230), fill=0)
    return np.array(picture)


def field(blur):
    return ndimage.gaussian_filter(np.random.default_rng(1).normal(size=(160, 240)), blur)


TEXTLESS = {
    "blank": lambda: np.full((80, 200), 255),
    "one pixel": lambda: [[0]],
    "dim paper": lambda: pages.dimly_lit(np.full((160, 240), 255)),
    "noise": lambda: hg.add_noise(np.zeros((160, 240), bool), 0.3),
    "even noise": lambda: hg.add_noise(np.zeros((160, 240), bool), 0.5),
    "blots": lambda: field(4) > 0.09,
    "shapes": shapes,
    "dots": lambda: render_text("..."),
}


@pytest.mark.parametrize("handwriting", [False, True])
@pytest.mark.parametrize("name", TEXTLESS)
def test_a_picture_without_text_gives_none(name, handwriting):
    reading = hg.read_text(TEXTLESS[name](), handwriting)
    assert (reading.text, reading.characters) == ("", ())
    assert (reading.restored == 255).all()
