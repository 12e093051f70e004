"""The weights being learned: one glyph's step, and a replay of them all."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QAbstractAnimation, QRectF, QSignalBlocker, QSize, QVariantAnimation
from PySide6.QtGui import QHideEvent, QPainter

from hopfield_gui.analysis.learning import LearningReplay, LearningStep, describe_step, newly_stored
from hopfield_gui.analysis.study import Trained
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.icons import set_icon
from hopfield_gui.gui.base.jobs import Job
from hopfield_gui.gui.charts.weight_sum import SumPlaces, paint_weight_sum
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, slider, tool
from hopfield_gui.gui.widgets.layouts import column, row
from hopfield_gui.gui.widgets.live import LiveWidget
from hopfield_gui.gui.widgets.painted import PaintedView
from hopfield_gui.gui.widgets.text import Paragraph, label

# In milliseconds. A long replay hurries, and its contributions stop sliding once the eye cannot follow.
_STEP, _WHOLE_REPLAY, _QUICKEST_STEP, _QUICKEST_SLIDE = 1600, 20_000, 30, 400
_REST = 0.3
"""The share of a step for which its result stands still."""


@dataclass
class LearningPlace:
    """Each project has its own."""

    count: int | None = None
    """The step on show, from 1. None is that of the last glyph."""


class WeightSum(PaintedView):
    def __init__(self) -> None:
        super().__init__(tr("The weights before and after a glyph is stored"))
        self.step: LearningStep | None = None
        self.phase = 1.0
        self.places: SumPlaces | None = None

    def show_step(self, step: LearningStep | None, phase: float = 1) -> None:
        self.step, self.phase = step, phase
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 6 * self.fontMetrics().height())

    def paint(self, painter: QPainter) -> None:
        self.places = (
            paint_weight_sum(painter, QRectF(self.rect()), self.step, self.phase) if self.step else None
        )


class LearningView(LiveWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._simulation, self._store = workspace.simulation, workspace.store
        self._replay: LearningReplay | None = None
        self._seen: tuple[object, Trained] | None = None
        """The project and its network, as last shown since this view was opened."""
        self._playing = self._animating = False
        self.job = Job(self)
        self.about = tr(
            "Storing a glyph changes the weights once, and nothing else is kept. Each step is the network "
            "really trained on the glyphs so far. The three pictures share one colour scale, "
            "which shades small weights more strongly than the Matrix view does."
        )
        self.picture = WeightSum()
        self.note = Paragraph(lines=2, role="muted")
        self._toggle = action(self, tr("Replay the learning, or pause"), self._toggle_play, icon="play")
        self.play_button = tool(self._toggle)
        self.slider = slider(tr("Glyphs stored so far"), 1, 1, self.seek)
        self.counter = label(role="muted")
        self.animation = QVariantAnimation(self)
        self.animation.setStartValue(0.0)
        self.animation.setEndValue(1 / (1 - _REST))
        self.animation.valueChanged.connect(self._show_phase)
        self.animation.finished.connect(self._go_on)
        controls = row(self.play_button, (self.slider, 1), self.counter)
        self.setLayout(column((self.picture, 1), self.note, controls, spacing=2))
        self.follow(self._simulation.changed)

    @property
    def count(self) -> int:
        """The step that is shown, or being worked out."""
        last = len(self._store.document.stored)
        return min(self._place.count or last, self._replay.steps if self._replay else last)

    def seek(self, count: int) -> None:
        self._stop()
        self._go_to(count)

    def play(self) -> None:
        """Go on from the step on show, or start again if that is the last."""
        if self._replay:
            self._stop()
            self._set_playing(True)
            at_end = self._place.count is None or self.count == self._replay.steps
            self._go_to(1 if at_end else self.count + 1, animated=True)

    def refresh(self) -> None:
        trained, project = self._simulation.trained, self._store.project
        if self._replay and self._replay.trained is trained:
            self._go_to(self._place.count, animated=self._animating)
            return
        self._stop()
        swapped = project.value.layers_swapped and not project.value.random_memories
        self._replay = LearningReplay(trained, swapped=swapped) if trained else None
        for control in (self.play_button, self.slider):
            control.setEnabled(trained is not None)
        self.picture.show_step(None)
        self.note.clear()
        if trained is None:
            self.job.drop()
            self.counter.clear()
            return
        seen, self._seen = self._seen, (project, trained)
        stored = newly_stored(seen[1], trained) if seen and seen[0] is project else None
        if stored is None or stored >= trained.glyph_count:
            self._go_to(self._place.count)
        else:
            self._go_to(None if stored + 1 == len(project.value.stored) else stored + 1, animated=True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()
        self.job.drop()
        self._seen = self._replay = None
        self.picture.show_step(None)  # or it would keep a network that has long been replaced

    @property
    def _place(self) -> LearningPlace:
        return self._store.project.part(LearningPlace)

    def _go_to(self, count: int | None, *, animated: bool = False) -> None:
        self._place.count = count
        if not self._replay:
            return
        count, steps, shown = self.count, self._replay.steps, self.picture.step
        self._seen = self._store.project, self._replay.trained
        with QSignalBlocker(self.slider):
            self.slider.setRange(1, steps)
            self.slider.setPageStep(max(steps // 10, 1))
            self.slider.setValue(count)
        self.counter.setText(tr("{count} of {total}", count=count, total=steps))
        widest = tr("{count} of {total}", count=steps, total=steps)
        self.counter.setMinimumWidth(self.counter.fontMetrics().horizontalAdvance(widest))
        self._animating = animated
        if not shown or shown.count != count:
            self.job.start(partial(self._replay.step, count), self._show, self._fail)
        else:
            self.job.drop()
            if animated and self.animation.state() != QAbstractAnimation.State.Running:
                self._show(shown)

    def _show(self, step: LearningStep) -> None:
        self.picture.show_step(step)
        self.note.setText(describe_step(step))
        self.picture.setAccessibleDescription(self.note.text())
        if self._animating:
            hurried = _WHOLE_REPLAY // self.slider.maximum() if self._playing else _STEP
            self.animation.setDuration(min(max(hurried, _QUICKEST_STEP), _STEP))
            self.animation.start()
            self._show_phase(0)

    def _fail(self, problem: InputError) -> None:
        self._stop()
        self.picture.show_step(None)
        self.note.setText(str(problem))

    def _show_phase(self, phase: float) -> None:
        if self._animating and self.animation.duration() >= _QUICKEST_SLIDE:
            self.picture.show_step(self.picture.step, min(phase, 1))

    def _go_on(self) -> None:
        if self._playing and self.count < self.slider.maximum():
            self._go_to(self.count + 1, animated=True)
        else:
            self._stop()

    def _toggle_play(self) -> None:
        if self._playing:
            self._stop()
        else:
            self.play()

    def _stop(self) -> None:
        self.animation.stop()
        self._animating = False
        self._set_playing(False)
        self.picture.show_step(self.picture.step)

    def _set_playing(self, playing: bool) -> None:
        self._playing = playing
        set_icon(self._toggle, "pause" if playing else "play")
