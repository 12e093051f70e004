"""What the landscape's painter really puts on a picture, in each theme."""

import io

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

import hopfield_gui as hg
from hopfield_gui.gui.base import theme
from hopfield_gui.gui.charts.landscape import Canvas, map_area, paint_scene
from hopfield_gui.gui.charts.landscape_ground import ground_palette
from hopfield_gui.gui.charts.landscape_scene import scene_at
from tests.analysis.landscape.test_any_network import random_case
from tests.gui.colours import Painting
from tests.gui.recalling import letters

LETTERS = letters("ABCDEFGHIJKLMNOPQRSTUVWXYZ").pixels


@pytest.fixture(autouse=True)
def light_afterwards(qapp):
    yield
    theme.set_theme("light")


class Picture:
    def __init__(self, land, step, size=(700, 420)):
        image, self.canvas = QImage(*size, QImage.Format.Format_RGBX8888), Canvas()
        image.fill(QColor(theme.theme().card))
        with QPainter(image) as painter:
            line = painter.fontMetrics().height()
            self.scene = scene_at(land, step, map_area(QRectF(image.rect()), line), line)
            paint_scene(painter, self.scene, self.canvas)
        self.rgb = np.array(image.constBits()).reshape(size[1], size[0], 4)[..., :3].astype(int)
        self.painting = Painting(image)

    def ball_colour(self):
        """The positions on the map that have the colour of the ball and its trail."""
        ys, xs = np.nonzero(np.abs(self.rgb - QColor(ground_palette().ball).getRgb()[:3]).max(axis=2) < 25)
        area, camera = self.scene.area, self.scene.camera
        offsets = np.column_stack([xs - area.center().x(), ys - area.center().y()])[xs < area.right()]
        return offsets / camera.scale + camera[:2]

    def lightness_in_cells(self, box, shape):
        xs = (box.left() + (np.arange(shape[1]) + 0.5) * box.width() / shape[1]).astype(int)
        ys = (box.top() + (np.arange(shape[0]) + 0.5) * box.height() / shape[0]).astype(int)
        return self.painting.lightness[np.ix_(ys, xs)]


def recalled(count, name, cue, **options):
    net = hg.train(LETTERS[:count], name)
    return hg.landscape(net, net.recall(cue, **options))


@pytest.mark.parametrize("name", theme.THEMES)
def test_each_valley_holds_its_picture_and_only_false_ones_are_ringed(name):
    theme.set_theme(name)
    picture = Picture(hg.landscape(hg.train(LETTERS[:3], "hebb")), 0)
    assert len(picture.canvas.boxes) == len(picture.scene.land.valleys)
    for box, valley in picture.canvas.boxes:
        assert np.mean((picture.lightness_in_cells(box, (16, 16)) > 180) == valley.state) > 0.97
        around = picture.painting.count("orange", box.adjusted(-15, -15, 15, 15))
        assert (around - picture.painting.count("orange", box.adjusted(-2, -2, 2, 2)) > 30) == (
            valley.index is None
        )


@pytest.mark.parametrize("name", theme.THEMES)
def test_the_tint_follows_the_true_height(name):
    theme.set_theme(name)
    land = hg.landscape(hg.train(LETTERS[:3], "dense"))
    picture = Picture(land, 0)
    places = np.random.default_rng(0).normal(land.valleys[0].position, 0.6, (400, 2))
    points = [picture.scene.point(place) for place in places]
    clear = [
        picture.scene.area.adjusted(5, 5, -5, -25).contains(point)
        and not any(box.adjusted(-4, -4, 4, 4).contains(point) for box, _ in picture.canvas.boxes)
        for point in points
    ]
    lightness = [picture.painting.lightness[int(p.y()), int(p.x())] for p in np.array(points)[clear]]
    assert np.corrcoef(lightness, land.height(places[clear]))[0, 1] * (1 if name == "light" else -1) > 0.55


@pytest.mark.parametrize("name", theme.THEMES)
def test_the_trail_is_behind_the_ball_and_never_ahead(name):
    theme.set_theme(name)
    land = recalled(3, "hebb", hg.add_noise(LETTERS[1], 0.35))
    for step in (0, 180, land.trace.steps):
        painted = Picture(land, step).ball_colour()
        gaps = np.linalg.norm(painted[:, None] - land.path[: step + 1], axis=2)
        assert gaps.min(axis=1).max() < 0.12
        assert gaps.min(axis=0).max() < 0.09


def test_before_play_two_recalls_of_one_cue_look_the_same_whatever_their_endings():
    first, second = (recalled(26, "projection", hg.add_noise(LETTERS[4], 0.42), seed=seed) for seed in (1, 2))
    for size in ((700, 420), (260, 150)):
        assert np.array_equal(Picture(first, 0, size).rgb, Picture(second, 0, size).rgb)
    assert not np.array_equal(Picture(first, first.trace.steps).rgb, Picture(second, second.trace.steps).rgb)


def test_unstable_glyphs_stand_on_cards():
    picture = Picture(hg.landscape(hg.train(LETTERS[:5], "hebb")), 0, (1000, 600))
    cards = {mark.index: box for box, mark in picture.canvas.boxes if mark in picture.scene.land.marks}
    assert cards.keys() == {1, 3, 4}
    for index, box in cards.items():
        assert np.mean((picture.lightness_in_cells(box, (16, 16)) < 128) == LETTERS[index]) > 0.95


def test_a_hot_ball_glows_until_it_has_cooled():
    land = recalled(3, "statistical", LETTERS[0])

    def glow(step):
        picture = Picture(land, step)
        ball = picture.scene.point(picture.scene.ball)
        box = QRectF(ball.x() - 18, ball.y() - 18, 36, 36).toRect()
        part = picture.rgb[box.top() : box.bottom(), box.left() : box.right()]
        return np.count_nonzero((part[..., 0] > part[..., 2] + 15) & (part[..., 1] > part[..., 2]))

    assert glow(400) > glow(land.trace.steps) + 50


@pytest.mark.parametrize("seed", range(24))
def test_any_map_can_be_painted_at_any_moment_and_size(seed):
    land = hg.landscape(*random_case(seed))
    for step, size in (
        (1, (160, 70)),
        (land.trace.steps // 2 + 1, (300, 500)),
        (land.trace.steps, (420, 240)),
    ):
        picture = Picture(land, step, size)
        assert np.linalg.norm(picture.ball_colour() - picture.scene.ball, axis=1).min() < 0.3


def test_a_script_can_ask_for_the_landscape_in_its_animation():
    run = hg.run_document(hg.welcome_document())
    with Image.open(io.BytesIO(hg.recall_gif(run, landscape=True))) as gif:
        first = np.asarray(gif.convert("RGB"))[:, 572:]
        assert Painting(gif).count("blue") > 10_000
        gif.seek(gif.n_frames - 1)
        assert 0 < np.mean(first != np.asarray(gif.convert("RGB"))[:, 572:]) < 0.9
