"""Lessons as PDF slides. Where there are several, each opens with a page for its title."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from hopfield_gui.core.progress import Progress, held_at
from hopfield_gui.gui.base.theme import paper_theme, theme
from hopfield_gui.gui.lessons.rich_text import stage_font
from hopfield_gui.gui.lessons.slide import MARGIN, Heading, in_slide_units, paint_slide, still_slide
from hopfield_gui.gui.lessons.slide_controls import paint_knobs
from hopfield_gui.gui.lessons.views.frame import SMALL, paragraph
from hopfield_gui.gui.widgets.writing import BOTTOM, RIGHT, write
from hopfield_gui.lessons.controls import knobs_of
from hopfield_gui.lessons.handout import printed_shots
from hopfield_gui.lessons.lesson import Lesson
from hopfield_gui.lessons.script import Shot

_PAGE = QSizeF(960, 540)
"""In points: the usual slide of 16 by 9."""
_TITLE_SIZE = 40


def slides_pdf(lessons: list[Lesson], progress: Progress) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(lessons[0].title if len(lessons) == 1 else "Hopfield Lab")
    writer.setCreator("Hopfield Lab")
    writer.setResolution(72)
    writer.setPageSize(QPageSize(_PAGE, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    pages = [page for lesson in lessons for page in _pages_of(lesson, titled=len(lessons) > 1)]
    with QPainter(writer) as painter, paper_theme():
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        count = len(pages)
        for done in range(count):
            if done:
                writer.newPage()
            with in_slide_units(painter, _PAGE) as page:
                # Taken off the list, so that its networks are freed.
                pages.pop(0)(painter, page, held_at(progress, done / count))
                painter.setFont(stage_font(SMALL))
                write(
                    painter,
                    page.adjusted(0, 0, -MARGIN, -MARGIN / 2),
                    str(done + 1),
                    theme().muted,
                    RIGHT | BOTTOM,
                )
    return bytes(buffer.data().data())


def _pages_of(lesson: Lesson, *, titled: bool) -> Iterator[Callable[[QPainter, QRectF, Progress], None]]:
    if titled:
        yield partial(_paint_title_page, lesson.title)
    for scene in lesson.scenes:
        shots = printed_shots(scene)
        yield from (partial(_paint_shot, Heading(lesson.title, scene.title), shots, shot) for shot in shots)


def _paint_title_page(title: str, painter: QPainter, page: QRectF, progress: Progress) -> None:
    room = page.adjusted(2 * MARGIN, MARGIN, -2 * MARGIN, -MARGIN)
    paragraph(painter, room, title, theme().accent, _TITLE_SIZE)


def _paint_shot(
    heading: Heading, shots: list[Shot], shot: Shot, painter: QPainter, page: QRectF, progress: Progress
) -> None:
    """With its sliders, which state the settings that the words speak of."""
    places = paint_slide(painter, page, still_slide(heading, shots, shot, progress))
    paint_knobs(painter, places, knobs_of(shot.controls, shot.material.stage))
