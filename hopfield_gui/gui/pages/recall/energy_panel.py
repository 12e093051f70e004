"""The panel that follows the recall step by step: as its energy, its overlaps or a filmstrip."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QStackedWidget

from hopfield_gui.analysis.filmstrip import SPACINGS, Interval
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.charts.filmstrip_view import FilmstripView
from hopfield_gui.gui.charts.overlap_chart import OverlapView
from hopfield_gui.gui.charts.timeline import Timeline, last_eventful_step, timeline_title
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import NumberBox, Picker, tab_bar
from hopfield_gui.gui.widgets.figures import WidgetPicture
from hopfield_gui.gui.widgets.layouts import boxed, row

CHARTS = ("energy", "overlaps", "filmstrip")
"""What `RecallView.chart` may name. Anything else shows the first."""
_LONGEST_INTERVAL = 1_000_000


class EnergyPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        tabs = tab_bar(tr("The recall step by step"), (tr("Energy"), tr("Overlaps"), tr("Filmstrip")))
        super().__init__(tr("Energy"), tabs)
        self.tabs, self._view_state = tabs, workspace.part(RecallViewState)
        self._simulation, self._playback = workspace.simulation, workspace.playback
        self.timeline, self.overlaps = Timeline(self._playback), OverlapView(self._playback)
        self.filmstrip = FilmstripView(self._playback)
        self._stack = QStackedWidget()
        for view in (self.timeline, self.overlaps, self.filmstrip):
            self._stack.addWidget(view)
        self.set_body(self._stack)
        titles = {name: tr(spacing.title) for name, spacing in SPACINGS.items()}
        self.spacing_picker = Picker(tr("Interval between frames"), titles, self._set_spacing)
        self.n_box = NumberBox(tr("Interval between frames"), 1, _LONGEST_INTERVAL, self._set_n)
        self.n_box.setPrefix("n = ")
        self.n_box.expect("n = 888")
        self._interval_controls = boxed(row(self.spacing_picker, self.n_box, spacing=3))
        self.add_to_header(self._interval_controls)
        self.header.setStretchFactor(tabs, 0)
        self.title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.title.show()
        tabs.currentChanged.connect(self._choose_chart)
        self._view_state.view_changed.connect(self._show_chart)
        self._playback.moved.connect(self._refresh)
        self._show_chart()

    def picture(self) -> WidgetPicture:
        picture = super().picture()
        if self._stack.currentWidget() is self.filmstrip:
            return WidgetPicture(self.filmstrip.whole(), picture.title, picture.caption)
        return picture

    def figure_notes(self) -> list[str]:
        if not (self.title.text() and (trace := self._playback.trace)):
            return []
        step = min(self._playback.step, last_eventful_step(trace))
        reading = " · ".join([tr("step {step}", step=step), self.title.text()])
        levels = "" if trace.curves.glyphs else tr("A green dashed line is the energy of a stored glyph.")
        return [levels, reading]

    def _choose_chart(self, index: int) -> None:
        self._view_state.kept.chart = CHARTS[index]
        self._show_chart()

    def _set_spacing(self, spacing: str) -> None:
        if spacing != self._view_state.kept.interval.spacing:
            self._view_state.kept.interval = Interval(spacing, SPACINGS[spacing].usual)
            self._show_chart()

    def _set_n(self, n: float) -> None:
        self._view_state.kept.interval = Interval(self._view_state.kept.interval.spacing, round(n))
        self._show_chart()

    def _show_chart(self) -> None:
        kept = self._view_state.kept
        index = CHARTS.index(kept.chart) if kept.chart in CHARTS else 0
        with QSignalBlocker(self.tabs), QSignalBlocker(self.n_box):
            self.tabs.setCurrentIndex(index)
            self.n_box.setMinimum(SPACINGS[kept.interval.spacing].least)
        self.spacing_picker.show_value(kept.interval.spacing)
        self.n_box.show_value(kept.interval.n)
        self.filmstrip.show_interval(kept.interval)
        self._stack.setCurrentIndex(index)
        self._interval_controls.setVisible(self._stack.currentWidget() is self.filmstrip)
        self._refresh()

    def _refresh(self) -> None:
        run, step, view = self._simulation.run, self._playback.step, self._stack.currentWidget()
        self.timeline.show_run(run)
        self.overlaps.show_run(run)
        competing = bool(run and run.trace.curves.glyphs)
        first_tab = tr("Scores") if competing else tr("Energy")
        if self.tabs.tabText(0) != first_tab:
            self.tabs.setTabText(0, first_tab)
        if run and view is self.timeline and not self._playback.unfilled:
            self.title.setText(timeline_title(run.trace, step))
            self.title.short = first_tab if competing else number_text(run.trace.curves.values[step, 0], 4)
        else:
            self.title.clear()
        if not self._playback.playing:
            self.timeline.setAccessibleDescription(self.title.text())
        scores = competing and view is self.timeline
        self.figure_title = tr("Scores by step") if scores else (view or self).accessibleName()
        self.about = self._about_text(competing)

    def _about_text(self, competing: bool) -> str:
        if self._stack.currentWidget() is self.overlaps:
            return tr(
                "Each curve is the state's overlap with one stored glyph: 1 for the glyph itself, "
                "about 0 for an unrelated picture, and −1 for its negative. "
                "One curve reaches 1 in a true recall, and none does in a false memory."
            )
        if self._stack.currentWidget() is self.filmstrip:
            return tr(
                "The frames are the network's state from the cue to the end, each with its step and its "
                "energy E. Click one to go to its step, or save the picture to get the whole strip."
            )
        if competing:
            return tr(
                "This network has no energy, so each curve is one stored glyph's score. "
                "The scores push each other down until only the best is left."
            )
        return tr(
            "The curve is the network's energy at each step, and the dashed lines are the stored "
            "glyphs' energies. Every agreement with the memory subtracts from the energy, so it is "
            "usually negative, and the lower it is the better the state fits."
        )
