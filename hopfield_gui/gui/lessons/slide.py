"""One moment of a lesson, painted on anything: the screen, or a page of a PDF.

It is laid out in units of which it is 480 high and at least 640 wide, and scaled to its surface.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.progress import Progress
from hopfield_gui.gui.base.theme import faded, theme
from hopfield_gui.gui.lessons.rich_text import fitted_text, set_text, stage_font
from hopfield_gui.gui.lessons.slide_answers import ROW_HEIGHT, answer_rows, paint_answers
from hopfield_gui.gui.lessons.views import PAINTERS, film_of, needs_of, prepare, share_at
from hopfield_gui.gui.lessons.views.frame import LARGE, SMALL, USUAL, Frame, columns, paragraph
from hopfield_gui.gui.widgets.writing import LEFT, type_at_least, write_fitted
from hopfield_gui.lessons.markup import escaped, words_of
from hopfield_gui.lessons.script import Shot
from hopfield_gui.lessons.views import View

HEIGHT, LEAST_WIDTH = 480, 640
MARGIN = 16
_HEADING_HEIGHT, _LESSON_HEIGHT = 40, 14
BESIDE_THE_TITLE, BESIDE_THE_FOOT = 112, 122
"""Room for the buttons."""
_GAP = 8
_TEXT_HEIGHT = 76
"""Three lines of large type. A longer text is set smaller, and at the smallest takes what it needs."""
_ALONE, _TITLE = 28, 21
_WIDE = 2.1
"""Three views stand in a row only in a place that is so much wider than high."""
_FADED = 0.22


class Heading(NamedTuple):
    lesson: str
    scene: str

    @property
    def title(self) -> str:
        return self.scene or self.lesson


@dataclass(frozen=True)
class Slide:
    heading: Heading
    shots: Sequence[Shot]
    """Those of the scene. They share one layout, so that the views never jump."""
    shot: Shot
    frame: Frame
    guess: int | None = None
    right: Sequence[int] | None = None
    """The right answers, once they may be told."""


class Places(NamedTuple):
    title: QRectF
    text: QRectF
    views: QRectF
    foot: QRectF
    type_size: int


def still_slide(heading: Heading, shots: list[Shot], shot: Shot, progress: Progress) -> Slide:
    """The shot once it has come to rest. This may be slow, and touches no widget."""
    prepare(shot.material, shot.views, progress)
    share = share_at(film_of(shot.material, shot.views), shot.stop)
    frame = Frame(shot.material, share, False, shot.secret, shot.highlight)
    return Slide(heading, shots, shot, frame, None, shot.answers_due(progress))


def scale_of(size: QSizeF) -> float:
    return max(min(size.height() / HEIGHT, size.width() / LEAST_WIDTH), 1e-3)


@contextmanager
def in_slide_units(painter: QPainter, size: QSizeF) -> Iterator[QRectF]:
    """Gives the whole surface, freshly painted over."""
    painter.save()
    painter.fillRect(QRectF(QPointF(), size), QColor(theme().card))
    painter.scale(scale := scale_of(size), scale)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    painter.setFont(stage_font(USUAL))
    try:
        with type_at_least(SMALL):
            yield QRectF(QPointF(), size / scale)
    finally:
        painter.restore()


def places_in(page: QRectF, shots: Sequence[Shot]) -> Places:
    inside = page.adjusted(MARGIN, 2, -MARGIN, -_GAP)
    texts = [shot.words for shot in shots if shot.views]
    room = QRectF(0, 0, inside.width(), _TEXT_HEIGHT)
    size = min((fitted_text(words, range(LARGE, SMALL - 1, -1), room).size for words in texts), default=LARGE)
    height = max((set_text(words, size, inside.width()).height for words in texts), default=0)
    asked = {shot.question for shot in shots if shot.question}
    rows = max([1, *(len(answer_rows(each, inside.width() - BESIDE_THE_FOOT)) for each in asked)])
    foot = inside.adjusted(0, inside.height() - ROW_HEIGHT * rows, 0, 0)
    title = QRectF(inside.left(), inside.top(), inside.width() - BESIDE_THE_TITLE, _HEADING_HEIGHT)
    text = QRectF(inside.left(), title.bottom(), inside.width(), height)
    views = QRectF(text.bottomLeft(), foot.topRight()).adjusted(0, _GAP, 0, -_GAP / 2)
    return Places(title, text, views, foot, size)


def paint_slide(painter: QPainter, page: QRectF, slide: Slide) -> Places:
    shot, places = slide.shot, places_in(page, slide.shots)
    _paint_heading(painter, places.title, slide.heading)
    if shot.views:
        set_text(shot.words, places.type_size, places.text.width()).paint(
            painter, places.text.topLeft(), theme().text
        )
        _paint_views(painter, places.views, shot.views, slide.frame)
    else:
        room = QRectF(places.text.topLeft(), places.views.bottomRight())
        room.adjust(MARGIN, 0, -MARGIN, 0)
        fitted_text(shot.words, range(_ALONE, SMALL - 1, -1), room, 14).paint_centred(
            painter, room, theme().text
        )
    if shot.question:
        foot = places.foot.adjusted(0, 0, -BESIDE_THE_FOOT, 0)
        for place, box in enumerate(paint_answers(painter, foot, shot.question, slide.guess, slide.right)):
            slide.frame.spots["answer", place] = box
    return places


def view_places(area: QRectF, views: Sequence[View]) -> list[tuple[View, QRectF]]:
    """Bands lie across the foot, unless there is nothing else. The others share what is left."""
    bands = [view for view in views if PAINTERS[view].band]
    main = [view for view in views if view not in bands] or [bands.pop(0)]
    placed = []
    wide = area.width() > _WIDE * area.height()
    if wide and bands == [View.MEMORY] and sum(PAINTERS[view].width for view in main) <= 2:
        main, bands = [View.MEMORY, *main], []  # Beside a few narrow views, it takes no height from them.
    for view in reversed(bands):
        placed.append((view, area.adjusted(0, area.height() - PAINTERS[view].band, 0, 0)))
        area = area.adjusted(0, 0, 0, -PAINTERS[view].band - _GAP / 2)
    if len(main) > 2 and not wide:
        placed.append((main.pop(), area.adjusted(0, 0.58 * area.height(), 0, 0)))
        area = area.adjusted(0, 0, 0, -0.42 * area.height())
    return [
        *zip(main, columns(area, [PAINTERS[view].width for view in main], 2 * _GAP), strict=True),
        *placed,
    ]


def _paint_views(painter: QPainter, area: QRectF, views: Sequence[View], frame: Frame) -> None:
    for view, place in view_places(area, views):
        if not frame.material.has(needs_of([view])):
            continue
        painter.save()
        painter.setFont(stage_font(USUAL))
        try:
            PAINTERS[view].paint(painter, place, frame)
        except InputError as error:
            paragraph(painter, place, error.cause)
        painter.restore()
        if frame.highlight.view in views and view != frame.highlight.view:
            painter.fillRect(place.adjusted(-2, -2, 2, 2), faded(theme().card, 1 - _FADED))


def _paint_heading(painter: QPainter, area: QRectF, heading: Heading) -> None:
    """The lesson's name stands over the title, unless that is so long as to need both lines."""
    lines = set_text(words_of(f"**{escaped(heading.title.strip())}**"), SMALL + 1, area.width())
    if 2 * SMALL < lines.height <= area.height() and lines.width <= area.width():
        lines.paint(painter, area.topLeft(), theme().accent)
        return
    box = area.adjusted(0, _LESSON_HEIGHT, 0, 0)
    if heading.title != heading.lesson:
        painter.setFont(stage_font(SMALL))
        write_fitted(painter, QRectF(area.topLeft(), box.topRight()), heading.lesson, theme().muted, LEFT)
    painter.setFont(stage_font(_TITLE, bold=True))
    write_fitted(painter, box, heading.title, theme().accent, LEFT)
