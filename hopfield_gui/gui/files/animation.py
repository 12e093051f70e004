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
from hopfield_gui.core.numbers import number_text
from hopfield_gui.core.progress import Progress, ignore_progress
from hopfield_gui.formats.export import gif_bytes
from hopfield_gui.gui.base.pacing import duration, step_at
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.charts.axes import Axes, Scale
from hopfield_gui.gui.widgets.pixel_view import paint_flashes, paint_pixels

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
    for number, step in enumerate(steps):
        progress(number / len(steps))
        image = QImage(_WIDTH, _HEIGHT, QImage.Format.Format_RGBX8888)
        image.fill(QColor(theme().card))
        with QPainter(image) as painter:
            _paint_grids(painter, run, step, [*steps[max(number - _FLASH_FRAMES, 0) : number], step])
            _paint_chart(painter, run, step)
            _paint_words(painter, run, step, settings)
        yield np.array(image.constBits(), np.uint8).reshape(_HEIGHT, _WIDTH, 4)


def _paint_grids(painter: QPainter, run: Run, step: int, recent_steps: list[int]) -> None:
    trace = run.trace
    _title(painter, _CUE, tr("Cue"))
    paint_pixels(painter, _CUE, run.cue.damaged(run.seed))
    _title(painter, _STATE, tr("Network: {name}", name=tr(run.setup.network.title)))
    state = np.atleast_2d(trace.state_at(step))
    grid = paint_pixels(painter, _STATE, state)
    if step < trace.steps:
        opacity = np.zeros(state.size, np.uint32)
        for age, (since, until) in enumerate(pairwise(recent_steps), _FLASH_FRAMES + 2 - len(recent_steps)):
            flipped = trace.changed_at(until, since)
            opacity[flipped] = 235 * age // _FLASH_FRAMES
        paint_flashes(painter, grid, opacity.reshape(state.shape))


def _paint_chart(painter: QPainter, run: Run, step: int) -> None:
    trace, (title, curves, _) = run.trace, run.trace.curves
    _title(painter, _CHART, tr(title, value=number_text(curves[step, 0], 5)))
    painter.setFont(_font(13))
    axes = Axes(painter, _CHART, Scale(0, trace.steps, tr("step"), whole=True), Scale.around(curves))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for values, colour in reversed(list(zip(curves.T, theme().series, strict=False))):
        axes.paint_until(values, step, colour)


def _paint_words(painter: QPainter, run: Run, step: int, settings: str) -> None:
    if step == run.trace.steps:
        headline, detail, success = describe(run)
        colour = theme().good if success else theme().warning
    else:
        headline, colour = tr("Recalling…") if step else tr("It starts from the cue"), theme().muted
        flips = trn("{n} flip", "{n} flips", run.trace.flips_until(step))
        detail = " · ".join([tr("step {step}", step=step), flips])
    _write(painter, _HEADLINE, headline, _font(24, bold=True), colour)
    _write(painter, _DETAIL, detail, _font(15), theme().text)
    painter.setFont(_font(13))
    painter.setPen(QColor(theme().muted))
    painter.drawText(_SETTINGS, Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter, settings)


def _title(painter: QPainter, over: QRectF, text: str) -> None:
    _write(painter, QRectF(over.left(), 14, over.width(), 24), text, _font(16, bold=True), theme().text)


def _write(painter: QPainter, box: QRectF, text: str, font: QFont, colour: str) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)


def _font(pixels: int, *, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font
