"""A recall as an animated GIF: the cue, the state, the energy so far, the verdict and the settings."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QImage, QPainter

from hopfield_gui.analysis.captions import recall_caption
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.study import Run
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.formats.export import gif_bytes
from hopfield_gui.gui.base.pacing import duration, step_at
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.charts.timeline import paint_timeline, timeline_title
from hopfield_gui.gui.widgets.pixels import paint_flashes, paint_pixels
from hopfield_gui.gui.widgets.writing import LEFT, scaled_type, write, write_wrapped

_WIDTH, _HEIGHT = 960, 424
_CUE, _STATE, _CHART = QRectF(20, 46, 256, 256), QRectF(296, 46, 256, 256), QRectF(572, 40, 372, 270)
_HEADLINE, _DETAIL, _SETTINGS = QRectF(20, 318, 920, 32), QRectF(20, 351, 920, 22), QRectF(20, 382, 920, 38)
_FRAME_MILLISECONDS = 70
_HOLD_MILLISECONDS = 1600
_FLASH_FRAMES = 3


def recall_gif(run: Run, progress: Progress = ignore_progress) -> bytes:
    """It takes as long as the recall does in the window. A script needs no display to call it."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["hopfield-gui", "-platform", "offscreen"])  # Qt draws no text without one.
    settings = recall_caption(run)
    return gif_bytes(_frames(run, settings, progress), _FRAME_MILLISECONDS, _HOLD_MILLISECONDS, settings)


def _frames(run: Run, settings: str, progress: Progress) -> Iterator[NDArray[np.uint8]]:
    trace = run.trace
    times = np.arange(0, duration(trace), _FRAME_MILLISECONDS / 1000).tolist()
    steps = [0, *(step_at(trace, time) for time in times[1:]), trace.steps]
    font = QFont()
    font.setPixelSize(13)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    for number, step in enumerate(steps):
        progress(number / len(steps))
        image = QImage(_WIDTH, _HEIGHT, QImage.Format.Format_RGBX8888)
        image.fill(QColor(theme().card))
        with QPainter(image) as painter:
            painter.setFont(font)
            _paint_grids(painter, run, step, [*steps[max(number - _FLASH_FRAMES, 0) : number], step])
            _title(painter, _CHART, timeline_title(trace, step))
            paint_timeline(painter, _CHART, run, step)
            _paint_words(painter, run, step, settings)
        yield np.array(image.constBits(), np.uint8).reshape(_HEIGHT, _WIDTH, 4)


def _paint_grids(painter: QPainter, run: Run, step: int, recent_steps: list[int]) -> None:
    trace = run.trace
    _title(painter, _CUE, tr("Cue"))
    cue = run.cue.damaged(run.seed)
    unknown = ~trace.known.reshape(cue.shape) if trace.known is not None else None
    paint_pixels(painter, _CUE, cue, unknown, ruled=True)
    _title(painter, _STATE, tr("Network: {name}", name=tr(run.setup.network.title)))
    state = np.atleast_2d(trace.state_at(step))
    grid = paint_pixels(painter, _STATE, state, ruled=True)
    if step < trace.steps:
        opacity = np.zeros(state.size, np.uint32)
        for age, (since, until) in enumerate(pairwise(recent_steps), _FLASH_FRAMES + 2 - len(recent_steps)):
            flipped = trace.changed_at(until, since)
            opacity[flipped] = 235 * age // _FLASH_FRAMES
        paint_flashes(painter, grid, opacity.reshape(state.shape))


def _paint_words(painter: QPainter, run: Run, step: int, settings: str) -> None:
    if step == run.trace.steps:
        headline, detail, success = describe(run)
        colour = theme().good if success else theme().warning
    else:
        headline, colour = tr("Recalling…") if step else tr("It starts from the cue"), theme().muted
        flips = trn("{n} flip", "{n} flips", run.trace.flips_until(step))
        detail = " · ".join([tr("step {step}", step=step), flips])
    with scaled_type(painter, 1.85, bold=True):
        write(painter, _HEADLINE, headline, colour, LEFT)
    with scaled_type(painter, 1.15):
        write(painter, _DETAIL, detail, theme().text, LEFT)
    write_wrapped(painter, _SETTINGS, settings, theme().muted, Qt.AlignmentFlag.AlignVCenter)


def _title(painter: QPainter, over: QRectF, text: str) -> None:
    with scaled_type(painter, 1.25, bold=True):
        write(painter, QRectF(over.left(), 14, over.width(), 24), text, theme().text, LEFT)
