import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

from hopfield_gui.core.noise import add_noise
from hopfield_gui.formats.images.geometry import TOUCHING
from hopfield_gui.ocr.handwriting.answer import fitted_cue
from hopfield_gui.ocr.handwriting.fitting import fit
from hopfield_gui.ocr.handwriting.mosaic import TILE, likeness
from hopfield_gui.ocr.handwriting.specks import without_specks
from hopfield_gui.ocr.handwriting.strokes import centre_lines, junctions


def letter_h(height=40, pen=3, slant=0.0, at=(30, 10), sheet=100):
    image = Image.new("1", (sheet, sheet))
    for line in (((0, 0), (0, 1)), ((0.7, 0), (0.7, 1)), ((0, 0.5), (0.7, 0.5))):
        points = [(at[0] + (x - slant * y) * height, at[1] + y * height) for x, y in line]
        ImageDraw.Draw(image).line(points, fill=1, width=pen)
    return np.array(image)


def alike(first, second):
    return likeness(fitted_cue(first).pixels[None], fitted_cue(second).pixels)[0]


def test_position_makes_no_difference():
    assert alike(letter_h(), letter_h(at=(60, 50))) == 1


@pytest.mark.parametrize(
    "other",
    [
        {"height": 10, "pen": 1},
        {"height": 900, "pen": 1, "sheet": 1000},
        {"pen": 1},
        {"pen": 6},
        {"slant": 0.4},
    ],
)
def test_size_pen_and_slant_matter_less_than_shape(other):
    assert alike(letter_h(), letter_h(**other)) > 0.85 > 0.7 > alike(letter_h(), letter_h().T)


def test_each_stage_does_what_it_is_named_for():
    drawing = letter_h(pen=1, slant=0.4, height=60)
    stages = {stage.name: stage.picture for stage in fit(drawing).stages}
    assert list(stages) == ["As drawn", "Position", "Size", "Stroke", "Slant"]
    assert np.array_equal(stages["As drawn"], drawing)
    assert ndimage.center_of_mass(stages["Position"]) == pytest.approx((49.5, 49.5), abs=1)
    assert np.ptp(np.argwhere(stages["Size"]), axis=0).max() == pytest.approx(40, abs=1)
    assert stages["Stroke"].sum() > 2 * stages["Size"].sum()
    leans = [abs(np.corrcoef(np.nonzero(stages[name]))[0, 1]) for name in ("Stroke", "Slant")]
    assert leans[1] < leans[0] / 4


@pytest.mark.parametrize(("height", "width"), [(10, 7), (7, 5), (14, 12)])
@pytest.mark.parametrize("turn", [np.asarray, np.fliplr])
def test_an_upright_l_stays_upright(height, width, turn):
    letter = np.zeros((height, width), bool)
    letter[:, 0] = letter[-1] = True
    stem = fit(turn(letter)).stages[-1].picture[[8, 20]]
    upper, lower = (np.flatnonzero(row).mean() for row in stem)
    assert upper == pytest.approx(lower, abs=0.5)


@pytest.mark.parametrize(("pen", "flipped"), [(1, 0.05), (5, 0.1)])
def test_noise_is_taken_off_thin_and_bold_strokes(pen, flipped):
    letter = letter_h(pen=pen, at=(15, 10), sheet=60)
    assert not fit(letter).noisy
    for seed in range(5):
        assert fit(noisy := add_noise(letter, flipped, seed)).noisy
        assert alike(letter, noisy) > 0.8


def test_junctions_are_counted_whatever_the_pen():
    assert [junctions(letter_h(pen=pen)) for pen in (1, 3, 7)] == [2, 2, 2]
    assert junctions(np.eye(9, dtype=bool)) == 0


def test_dust_and_far_dots_go_but_the_dots_of_a_letter_stay():
    letter = letter_h(at=(30, 30))
    letter[22:25, 35:38] = True
    dusty = letter.copy()
    dusty[40, 44] = True
    dusty[96:99, 96:99] = True
    assert np.array_equal(without_specks(dusty), letter)


def test_dust_as_fine_as_the_pen_goes_too():
    dusty = letter_h(pen=1)
    dusty[5::11, 3::11] = True
    assert alike(letter_h(pen=1), dusty) > 0.95


def test_centre_lines_keep_every_piece_and_hole():
    def pieces_and_holes(ink):
        return ndimage.label(ink, TOUCHING)[1], ndimage.label(~np.pad(ink, 1))[1]

    for seed in range(20):
        ink = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(40, 40)), 2) > 0
        lines = centre_lines(ink)
        assert pieces_and_holes(lines) == pieces_and_holes(ink)
        assert not (lines & ~ink).any()
        assert not ndimage.binary_erosion(lines, TOUCHING).any()


def test_the_tiles_lie_the_way_that_their_edges_face():
    roof = np.tril(np.ones((30, 30), bool))
    ink = fitted_cue(np.hstack([roof[:, ::-1], roof])).pixels.reshape(3, TILE, 3, TILE).sum(axis=(1, 3))
    assert ink[2, 1] > 2 * ink[0, 1]
    assert min(ink[0, 0], ink[0, 2]) > max(ink[2, 0], ink[2, 2])


def test_likeness_against_a_naive_count():
    patterns = np.random.default_rng(0).random((5, 7, 9)) < 0.3
    naive = [2 * (p & patterns[0]).sum() / (p.sum() + patterns[0].sum()) for p in patterns]
    assert likeness(patterns, patterns[0]) == pytest.approx(naive)
