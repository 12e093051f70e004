"""The landscape's speed and accuracy: `python -m tests.benchmarks.landscape`. It needs no display."""

from functools import partial
from string import ascii_letters, digits

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication, QImage, QPainter

import hopfield_gui as hg
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.formats.fonts import render_characters
from hopfield_gui.gui.charts.landscape import Canvas, paint_landscape
from tests.analysis.landscape.checks import places
from tests.benchmarks.timing import best_times, duration, goal, print_table

LETTERS = builtin_glyphs("latin").pixels
NETWORKS = ("projection", "hebb", "dense", "bam")


def recall_of(net, noise=0.25, seed=0):
    run = net.recall(hg.add_noise(net.patterns[seed % len(net.patterns)], noise, seed), seed=seed)
    assert run.energies is not None  # The window has these already.
    return run


def speeds():
    rng = np.random.default_rng(0)
    for title, patterns, names, limit in (
        ("A-Z, 16×16", LETTERS, NETWORKS, 0.15),
        ("62 glyphs, 64×64", render_characters(ascii_letters + digits, (64, 64)).pixels, NETWORKS, 1),
        ("62 random, 50,000 neurons", rng.random((62, 50_000)) < 0.5, NETWORKS[:3], 2),
        ("80 random, 250,000 neurons", rng.random((80, 250_000)) < 0.5, NETWORKS[:1], None),
        ("10,000 random, 2,000 neurons", rng.random((10_000, 2000)) < 0.5, ("hebb", "dense"), None),
    ):
        for name in names:
            run = recall_of(hg.train(patterns, name))
            whole = partial(hg.landscape, run.memory, run)
            (first, again), _ = best_times(whole, partial(whole, previous=whole()), rounds=3 if limit else 1)
            yield title, name, duration(first), duration(again), goal(first < limit) if limit else ""


def errors():
    for name in NETWORKS:
        net = hg.train(LETTERS, name)
        land = hg.landscape(net)
        spots = places(land, 40)
        means = [
            net.energy(np.array([land.sample(spot, k).ravel() for k in range(400)])).mean() for spot in spots
        ]
        ground, ball = np.abs(land.height(spots) - means).max() / land.depth, 0
        for seed in range(60):
            run = recall_of(net, seed / 120, seed)
            land = hg.landscape(net, run, previous=land)
            ball = max(
                ball, np.abs(land.height(land.path) - run.energies)[int(name == "bam") :].max() / land.depth
            )
        yield name, f"{ground:.1%}", f"{ball:.1%}"


def frames():
    run = recall_of(hg.train(LETTERS))
    land = hg.landscape(run.memory, run)
    for width, height in ((410, 240), (1890, 870)):
        image, kept = QImage(width, height, QImage.Format.Format_RGB32), Canvas()

        def paint(canvas, image=image):
            with QPainter(image) as painter:
                paint_landscape(painter, QRectF(image.rect()), land, 200, canvas())

        jobs = (partial(paint, each) for each in (lambda kept=kept: kept, partial(Canvas, True), Canvas))
        yield f"{width}×{height}", *map(duration, best_times(*jobs)[0])


if __name__ == "__main__":
    application = QGuiApplication(["landscape", "-platform", "offscreen"])
    print_table(("Memory", "Network", "Map and ball", "A new cue", "Goal"), speeds())
    print_table(("A-Z under", "Height, worst", "Ball, worst"), errors())
    print_table(("Picture", "A frame of playback", "A frame of reshaping", "Shading it in full"), frames())
