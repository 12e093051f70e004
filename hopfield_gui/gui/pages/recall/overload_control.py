"""The slider that stores random memories with the glyphs, and shows at once what is then recalled."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QSizePolicy, QSlider, QStyle, QStyleOptionSlider, QWidget

from hopfield_gui.analysis.overload import HEBB_CAPACITY, load_text, random_count_text, slider_counts, times_n
from hopfield_gui.core.glyphs import Indices
from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, slider, tool
from hopfield_gui.gui.widgets.layouts import column, row
from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.gui.widgets.text import Line, Paragraph
from hopfield_gui.gui.widgets.writing import CENTRE, TOP, write

_SHOWN_MILLISECONDS = 120
"""During a drag, a result that took a while stays up for so long before the next count is tried."""
_TICK = 5


@dataclass
class OverloadView:
    """Each project has its own."""

    opened: bool = False
    """The slider stays in sight even at 0."""


class TrackMarks(PaintedView):
    """Named ticks under a slider, at positions that may lie between its stops."""

    def __init__(self, track: QSlider) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._track = track
        self.marks: dict[str, float] = {}

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 2 * _TICK)

    def x_of(self, position: float) -> float:
        """Of the middle of the handle, when it is there."""
        track, option = self._track, QStyleOptionSlider()
        track.initStyleOption(option)
        handle = track.style().subControlRect(
            QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, track
        )
        return handle.width() / 2 + (track.width() - handle.width()) * position / (track.maximum() or 1)

    def paint(self, painter: QPainter) -> None:
        taken = -1.0
        for (name, position), colour in zip(self.marks.items(), (theme().text, theme().muted), strict=False):
            x, width = round(self.x_of(position)), self.fontMetrics().horizontalAdvance(name)
            box = QRectF(min(max(x - width / 2, 0), self.width() - width), _TICK, width, self.height())
            if box.left() > taken:
                painter.setPen(QPen(QColor(colour), 2))
                painter.drawLine(QLineF(x, 0, x, _TICK - 1))
                write(painter, box, name, colour, CENTRE | TOP, cut=False)
                taken = box.right() + _TICK


class OverloadControl(QWidget):
    """It hides itself while there are no random memories, until it is opened."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._store = workspace, workspace.store
        self._counts: Indices = np.zeros(1, np.intp)
        self._wanted: int | None = None
        """A count that was dragged to while the network was busy with an earlier one."""
        self._pause = QTimer(self, singleShot=True, interval=_SHOWN_MILLISECONDS)
        self._pause.timeout.connect(self._apply)
        self.count = Line(role="title")
        self.close_button = tool(action(self, tr("Remove the random memories"), self._remove, icon="close"))
        self.close_button.setProperty("role", "slim")
        self.slider = slider(tr("Random memories"), 0, 1, self._move)
        self.slider.sliderReleased.connect(self._apply)
        self.marks = TrackMarks(self.slider)
        self.load = Paragraph(lines=2)
        self.note = Paragraph(lines=3, role="muted")
        heading = row((self.count, 1), self.close_button, spacing=0)
        self.setLayout(column(heading, self.slider, self.marks, self.load, self.note, spacing=0))
        self._store.changed.connect(self._refresh)
        self._store.switched.connect(self._forget_drag)
        workspace.simulation.changed.connect(self._catch_up)
        self._refresh()

    def open(self) -> None:
        self._store.project.part(OverloadView).opened = True
        self._refresh()
        self.slider.setFocus(Qt.FocusReason.OtherFocusReason)

    def _refresh(self) -> None:
        document = self._store.document
        count, glyphs, neurons = document.random_memories, len(document.stored), document.cue.drawing.size
        self.setVisible(count > 0 or self._store.project.part(OverloadView).opened)
        self._counts = counts = slider_counts(neurons, glyphs)
        if count > counts[-1]:  # The grid has grown, or the file was written by hand.
            self._counts = counts = np.append(counts, count)
        if not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(len(counts) - 1)
                self.slider.setValue(int(np.abs(counts - count).argmin()))
        loads = {times_n(HEBB_CAPACITY): HEBB_CAPACITY * neurons - glyphs, "N": neurons - glyphs}
        self.marks.marks = {
            name: float(np.interp(at, counts, range(len(counts))))
            for name, at in loads.items()
            if 0 <= at <= counts[-1]
        }
        self.marks.update()
        self.count.setText(random_count_text(count))
        self.count.short = tr("{count} random", count=count)
        empty = tr("Store a glyph in the memory, or switch one on.")
        self.load.setText(load_text(glyphs + count, neurons) if glyphs else empty)
        self.slider.setAccessibleDescription(f"{self.count.text()}. {self.load.text()}")
        self.note.setText(
            tr("Hebb's rule fails near {load}. A small network blurs that edge.", load=times_n(HEBB_CAPACITY))
        )

    def _move(self, position: int) -> None:
        self._wanted = int(self._counts[min(position, len(self._counts) - 1)])
        # Starting afresh at every move, a slow network would show nothing until the hand stopped.
        waits = self._workspace.simulation.job.busy or self._pause.isActive()
        if not (waits and self.slider.isSliderDown()):
            self._apply()

    def _catch_up(self) -> None:
        if self._wanted is not None and not self._workspace.simulation.job.busy:
            self._pause.start()

    def _apply(self) -> None:
        count = self._wanted
        self._forget_drag()
        if count is not None:
            self._store.project.part(OverloadView).opened = True
            loaded = replace(self._store.document, random_memories=count)
            self._workspace.show_result_of(lambda: self._store.edit(tr("Random memories"), loaded, run=True))

    def _forget_drag(self) -> None:
        self._wanted = None
        self._pause.stop()

    def _remove(self) -> None:
        self._store.project.part(OverloadView).opened = False
        self._store.edit(tr("Remove the random memories"), replace(self._store.document, random_memories=0))
        self._refresh()
