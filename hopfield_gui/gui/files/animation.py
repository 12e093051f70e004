"""A recall as an animated GIF: the cue, the state, the energy so far, the verdict and the settings."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QImage, QPainter

from hopfield_gui.analysis.captions import recall_caption
from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.landscape import Landscape
from hopfield_gui.analysis.landscape import landscape as landscape_of
from hopfield_gui.analysis.study import Run
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr, trn
from hopfield_gui.core.progress import Progress, between, ignore_progress
from hopfield_gui.formats.export import gif_bytes
from hopfield_gui.gui.base.pacing import duration, step_at
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.charts.landscape import Canvas, map_area, paint_scene
from hopfield_gui.gui.charts.landscape_scene import blended, scene_at
from hopfield_gui.gui.charts.timeline import paint_timeline, timeline_title
from hopfield_gui.gui.widgets.pixels import paint_flashes, paint_pixels
from hopfield_gui.gui.widgets.writing import LEFT, TOP, scaled_type, write, write_wrapped

_CUE, _STATE = QRectF(20, 46, 256, 256), QRectF(296, 46, 256, 256)
_MAP, _MAP_CAPTION = QRectF(572, 46, 572, 440), QRectF(572, 490, 572, 36)
# The picture's width and height, and the chart's place: alone, and beside the landscape.
_PLAIN, _WITH_MAP = (960, 424, QRectF(572, 40, 372, 270)), (1160, 636, QRectF(20, 346, 532, 176))
_WORDS_HEIGHT = 106
_FRAME_MILLISECONDS = 70
_HOLD_MILLISECONDS = 1600
_FLASH_FRAMES, _RESHAPING_FRAMES = 3, 8


def recall_gif(
    run: Run, progress: Progress = ignore_progress, *, landscape: bool | Landscape = False
) -> bytes:
    """It takes as long as the recall does in the window. A script needs no display to call it.

    `landscape` adds the energy landscape, if the network has one. Given a map, it keeps that one's layout.
    """
    if QGuiApplication.instance() is None:
        QGuiApplication(["hopfield-gui", "-platform", "offscreen"])  # Qt draws no text without one.
    settings, land = recall_caption(run), None
    if landscape:
        previous = landscape if isinstance(landscape, Landscape) else None
        with suppress(InputError):
            land = landscape_of(run.trace.memory, run, previous=previous, progress=between(progress, 0, 0.1))
    frames = _frames(run, land, settings, between(progress, 0.1, 1))
    return gif_bytes(frames, _FRAME_MILLISECONDS, _HOLD_MILLISECONDS, settings)


def _frames(
    run: Run, land: Landscape | None, settings: str, progress: Progress
) -> Iterator[NDArray[np.uint8]]:
    trace = run.trace
    times = np.arange(0, duration(trace), _FRAME_MILLISECONDS / 1000).tolist()
    steps = [0, *(step_at(trace, time) for time in times[1:]), trace.steps]
    (width, height, chart), canvas = _WITH_MAP if land else _PLAIN, Canvas()
    font = QFont()
    font.setPixelSize(13)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    for number, step in enumerate(steps):
        progress(number / len(steps))
        image = QImage(width, height, QImage.Format.Format_RGBX8888)
        image.fill(QColor(theme().card))
        with QPainter(image) as painter:
            painter.setFont(font)
            _paint_grids(painter, run, step, [*steps[max(number - _FLASH_FRAMES, 0) : number], step])
            _title(painter, chart, timeline_title(trace, step))
            paint_timeline(painter, chart, run, step)
            if land:
                moved = 1 if step == trace.steps else sum(map(bool, steps[: number + 1])) / _RESHAPING_FRAMES
                _paint_map(painter, land, step, moved, canvas)
            _paint_words(painter, QRectF(20, height - _WORDS_HEIGHT, width - 40, 32), run, step, settings)
        yield np.array(image.constBits(), np.uint8).reshape(height, width, 4)


def _paint_grids(painter: QPainter, run: Run, step: int, recent_steps: list[int]) -> None:
    trace = run.trace
    _title(painter, _CUE, tr("Cue"))
    cue = run.cue.damaged(run.seed)
    unknown = ~trace.known.reshape(cue.shape[:2]) if trace.known is not None else None
    paint_pixels(painter, _CUE, cue, unknown, ruled=True)
    _title(painter, _STATE, tr("Network: {name}", name=tr(run.setup.network.title)))
    state = np.atleast_2d(trace.state_at(step))
    grid = paint_pixels(painter, _STATE, state, ruled=True, values=trace.value_at(step))
    if step < trace.steps:
        opacity = np.zeros(state.size, np.uint32)
        for age, (since, until) in enumerate(pairwise(recent_steps), _FLASH_FRAMES + 2 - len(recent_steps)):
            flipped = trace.changed_at(until, since)
            opacity[flipped] = 235 * age // _FLASH_FRAMES
        paint_flashes(painter, grid, opacity.reshape(state.shape))


def _paint_map(painter: QPainter, land: Landscape, step: int, moved: float, canvas: Canvas) -> None:
    """`moved` is how far the ground and the view have changed from what they were before play."""
    _title(painter, _MAP, tr("Energy landscape"))
    line = painter.fontMetrics().height()
    before, now = (scene_at(land, each, map_area(_MAP, line), line) for each in (0, step))
    paint_scene(painter, blended(replace(before, ball=None), now, moved), canvas)
    caption = " ".join([*land.notes, tr("Heights are true; areas and distances mean little.")])
    write_wrapped(painter, _MAP_CAPTION, caption, theme().muted, TOP)


def _paint_words(painter: QPainter, first_line: QRectF, run: Run, step: int, settings: str) -> None:
    if step == run.trace.steps:
        headline, detail, success = describe(run)
        colour = theme().good if success else theme().warning
    else:
        headline, colour = tr("Recalling…") if step else tr("It starts from the cue"), theme().muted
        flips = trn("{n} flip", "{n} flips", run.trace.flips_until(step))
        detail = " · ".join([tr("step {step}", step=step), flips])
    with scaled_type(painter, 1.85, bold=True):
        write(painter, first_line, headline, colour, LEFT)
    with scaled_type(painter, 1.15):
        write(painter, first_line.adjusted(0, 33, 0, 23), detail, theme().text, LEFT)
    write_wrapped(
        painter, first_line.adjusted(0, 64, 0, 70), settings, theme().muted, Qt.AlignmentFlag.AlignVCenter
    )


def _title(painter: QPainter, over: QRectF, text: str) -> None:
    with scaled_type(painter, 1.25, bold=True):
        write(
            painter, QRectF(over.left(), max(over.top() - 32, 14), over.width(), 24), text, theme().text, LEFT
        )
