"""The sentence, the Run button, and the other settings folded away under them."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QToolButton

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.icons import set_icon
from hopfield_gui.gui.pages.experiments.other_settings import OtherSettings
from hopfield_gui.gui.pages.experiments.sentence import Sentence
from hopfield_gui.gui.pages.experiments.state import ExperimentState
from hopfield_gui.gui.pages.experiments.wheel import WheelGuard
from hopfield_gui.gui.widgets.controls import button, configured
from hopfield_gui.gui.widgets.job_bar import JobBar
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row, width_unit
from hopfield_gui.gui.widgets.scrolling import scrolled
from hopfield_gui.gui.widgets.text import label, set_tone

_WIDTH_IN_LINES = 20


class SettingsCard(QFrame):
    def __init__(self, state: ExperimentState, run: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._state = state
        self._shown: object = None
        self._wheel = WheelGuard(self)
        self.question = label(role="title", wrap=True)
        self.sentence = Sentence(state)
        self.problem = label(wrap=True)
        set_tone(self.problem, "warning")
        self.run_button = button(tr("Run"), run, icon="play", primary=True)
        self.job_bar = JobBar(state.job)
        self.more_button = configured(
            QToolButton(),
            text=tr("More settings"),
            checkable=True,
            toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon,
            focusPolicy=Qt.FocusPolicy.TabFocus,
        )
        self.more_button.toggled.connect(self._unfold)
        self.others = OtherSettings(state)
        body = column(self.question, self.sentence, row(self.more_button, STRETCH), self.others, STRETCH)
        body.setContentsMargins(0, 0, 4, 0)
        self.scroll_area = scrolled(boxed(body))
        layout = column(
            (self.scroll_area, 1), self.problem, self.job_bar, JobBar(self.sentence.sets.job), self.run_button
        )
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)
        self._unfold(False)

    def sizeHint(self) -> QSize:
        """The same for every experiment, so that the plot stays where it is."""
        return QSize(_WIDTH_IN_LINES * width_unit(self), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width(), super().minimumSizeHint().height())

    def refresh(self) -> None:
        state = self._state
        problem, sweep = state.problem, state.sweep
        self.problem.setText(problem.cause if problem else "")
        self.problem.setVisible(bool(problem))
        # Or each new point would wipe out what is being typed, and a refusal what has to be put right.
        shown = sweep, state.document.lab.named_sets, state.document.kind, self.others.isHidden()
        if state.refusal:
            self._shown = None
        elif shown != self._shown:
            self._shown = shown
            self.question.setText(tr(state.experiment.question))
            self.sentence.show_sweep(sweep)
            if not self.others.isHidden():
                self.others.show_sweep(sweep)
            self._wheel.guard(self)

    def _unfold(self, unfolded: bool) -> None:
        set_icon(self.more_button, "down" if unfolded else "forward")
        self.others.setVisible(unfolded)
        if self.isVisible():
            self.refresh()
