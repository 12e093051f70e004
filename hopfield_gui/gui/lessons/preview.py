"""A small, still picture of the beat that is being written."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QPainter

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.lessons.slide import Heading, Slide, in_slide_units, paint_slide, still_slide
from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.gui.widgets.writing import write_wrapped
from hopfield_gui.lessons.lesson import Lesson
from hopfield_gui.lessons.script import Shot, shots_of

_SHAPE = QSizeF(16, 9)


class Preview(PaintedView):
    turned = Signal()

    def __init__(self) -> None:
        super().__init__(tr("How the beat will look"))
        self.slide: Slide | None = None
        self.job = Job(self)
        self.pages: list[Shot] = []
        """A long text takes several clicks."""
        self.page = 0
        self._shots: list[Shot] = []
        self._heading, self._beat = Heading("", ""), (0, 0)
        self._problem = ""

    def show_beat(self, lesson: Lesson, place: int, beat: int) -> None:
        """While the same beat is being written, it stays on its page."""
        scene = lesson.scenes[place]
        self._shots = shots_of(scene, [shot.material for shot in self._shots])
        self.pages = [
            each for each in self._shots if (each.beat, each.kind) == (beat, scene.beats[beat].kind)
        ]
        self.page *= self._beat == (place, beat)
        self._heading, self._beat = Heading(lesson.title, scene.title), (place, beat)
        self.turn(0)

    def turn(self, step: int) -> None:
        self.page = max(min(self.page + step, len(self.pages) - 1), 0)
        self.job.start(
            partial(still_slide, self._heading, self._shots, self.pages[self.page]),
            self._show,
            lambda error: self._show(None, error.cause),
        )
        self.turned.emit()

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 90)

    def paint(self, painter: QPainter) -> None:
        size = _SHAPE.scaled(QSizeF(self.size()) - QSizeF(1, 1), Qt.AspectRatioMode.KeepAspectRatio)
        painter.translate((self.width() - size.width()) // 2, 0)
        with in_slide_units(painter, size) as page:
            if self.slide:
                paint_slide(painter, page, self.slide)
        frame = QRectF(0, 0, size.width(), size.height())
        write_wrapped(painter, frame, self._problem, theme().warning)
        painter.setPen(QColor(theme().line))
        painter.drawRect(frame)

    def _show(self, slide: Slide | None, problem: str = "") -> None:
        self.slide, self._problem = slide, problem
        self.update()
