"""One neuron's update: as wires and a balance, or worked as weights × state = products."""

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QStackedWidget

from hopfield_gui.analysis.study import Run
from hopfield_gui.analysis.votes import Tally, Update, update_at
from hopfield_gui.core.kinds import INK, SOUND
from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.charts.heat_picture import HeatPicture
from hopfield_gui.gui.charts.wires import WiresView
from hopfield_gui.gui.pages.recall.network_picker import set_option
from hopfield_gui.gui.pages.recall.pixel_neurons import PixelNeurons
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import NumberBox, tab_bar
from hopfield_gui.gui.widgets.layouts import boxed, column, row
from hopfield_gui.gui.widgets.live import LiveWidget
from hopfield_gui.gui.widgets.on_paper import SCREEN_ONLY
from hopfield_gui.gui.widgets.text import Line, Paragraph, label
from hopfield_gui.networks.memory import Axis, NeuronWork
from hopfield_gui.networks.options import THRESHOLDS
from hopfield_gui.networks.trace import Trace

NEURON_VIEWS = ("wires", "products")
"""What `RecallView.neuron_view` may name. Anything else shows the first."""


class NeuronTab(LiveWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._view_state = workspace, workspace.part(RecallViewState)
        self._shown: tuple[object, ...] = ()
        self.heading = Line(role="title")
        self.tabs = tab_bar(tr("Neuron"), (tr("Wires"), tr("Products")))
        self.tabs.currentChanged.connect(self._choose_view)
        self.pixel = PixelNeurons()
        self.pixel.picked.connect(self._view_state.pin)
        self.wires = WiresView()
        self.wires.hovered.connect(self._view_state.hover)
        self.wires.picked.connect(self._view_state.pin)
        self._pictures = [HeatPicture(name) for name in (tr("weights"), tr("state"), tr("products"))]
        self.total, self.threshold, self.value, self.energy = Line(), Line(), Line(), Line()
        self.extra_box = NumberBox(tr(THRESHOLDS.title), THRESHOLDS.low, THRESHOLDS.high, self._set_extra, 2)
        self.extra_box.expect("+888.88")
        self.extra_box.setToolTip(tr("Add to this neuron's threshold"))
        self._extra = boxed(row(label(tr("extra"), "muted"), self.extra_box))
        self.reason, self.summary = Paragraph(lines=2), Line(role="muted")
        self._extra.setProperty(SCREEN_ONLY, True)
        form = QFormLayout(verticalSpacing=2)
        form.addRow(label(tr("Sum"), "muted"), self.total)
        form.addRow(label(tr("Threshold"), "muted"), self.threshold)
        form.addRow(label(tr("New value"), "muted"), self.value)
        form.addRow(label(tr("Change in energy"), "muted"), self.energy)
        weights, state, products = ((picture, 1) for picture in self._pictures)
        self._working = boxed(
            column((row(weights, label("×"), state, label("="), products, spacing=2), 1), form, self.reason)
        )
        self.figure = self._stack = QStackedWidget()
        self._stack.addWidget(self.wires)
        self._stack.addWidget(self._working)
        self.setLayout(
            column(
                row((self.heading, 1), self.tabs),
                self.pixel,
                (self._stack, 1),
                row((self.summary, 1), self._extra),
                spacing=3,
            )
        )
        self.follow(workspace.playback.moved, self._view_state.neuron_changed, self._view_state.view_changed)

        self.about = tr(
            "Each wire into the ringed neuron carries a vote, weight × input, for ink (a dark arrowhead) or "
            "for paper (a light one); solid green weights are positive, and dashed purple ones negative. "
            "Only the strongest wires are drawn, but the balance weighs every vote, and the threshold too."
        )

    def refresh(self) -> None:
        run, neuron = self._workspace.simulation.run, self._view_state.neuron
        step, worked = self._workspace.playback.step, self._view_state.kept.neuron_view == NEURON_VIEWS[1]
        # Playback dwells on a step for many frames.
        if self._shown == (run, step, neuron, worked):
            return
        self._shown = run, step, neuron, worked
        update = (
            update_at(run.trace, min(step, run.trace.steps), neuron) if run and neuron is not None else None
        )
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(worked)
        self.tabs.setVisible(update is not None)
        self._stack.setCurrentWidget(self._working if worked and update else self.wires)
        self.wires.show_update(run.trained if run else None, update)
        if run is None or update is None:
            self.heading.clear()
            self.summary.clear()
            self.pixel.hide()
            self._extra.hide()
            return
        row_number, column_number = run.cue.kind.cell_of(update.neuron, run.cue.drawing.shape[:2])
        place = {"neuron": update.neuron + 1, "row": row_number + 1, "column": column_number + 1}
        self.heading.setText(tr("Neuron {neuron}: row {row}, column {column}", **place))
        self.heading.short = tr("Neuron {neuron}", neuron=update.neuron + 1)
        if run.cue.kind is SOUND:
            self.heading.setText(tr("Neuron {neuron}: sample {column}", **place))
        self.pixel.show_neuron(update.state, update.neuron)
        if worked:
            self._show_pictures(run.trace, update.tally.work, update.neuron)
        self._show_numbers(run.trace, update)
        self._show_reason(update.tally, is_ink=run.cue.kind is INK)
        sums = {"sum": self.total.text(), "threshold": self.threshold.text()}
        self.summary.setText("" if worked else tr("Sum {sum}, threshold {threshold}", **sums))
        self.summary.short = "Σ = {sum}, θ = {threshold}".format(**sums)
        self._show_extra(run, update.neuron)

    def _choose_view(self, index: int) -> None:
        self._view_state.kept.neuron_view = NEURON_VIEWS[index]
        self.refresh()

    def _show_pictures(self, trace: Trace, work: NeuronWork, neuron: int) -> None:
        rows, columns = trace.memory.axes
        captions = (
            (tr("glyphs' pixels"), tr("their shares")) if rows == Axis.GLYPH else (tr("weights"), tr("state"))
        )
        ring = neuron if rows == columns else None
        shown = zip(
            (work.weights, work.inputs, work.weights * work.inputs), (*captions, tr("products")), strict=True
        )
        for picture, (values, caption) in zip(self._pictures, shown, strict=True):
            picture.show_values(values, ring, caption, as_ink=values is work.inputs and rows == Axis.NEURON)

    def _show_numbers(self, trace: Trace, update: Update) -> None:
        work, after = update.tally.work, update.tally.outcome
        old, new = (number_text(1 if on else trace.memory.off_value) for on in (work.before, after))
        self.total.setText(number_text(work.total, 4))
        self.threshold.setText(number_text(work.threshold, 4))
        self.value.setText(
            tr("{new}, as before", new=new) if old == new else tr("{new}, from {old}", new=new, old=old)
        )
        self.energy.setText(number_text(update.energy_change, 4))

    def _show_reason(self, tally: Tally, *, is_ink: bool) -> None:
        work = tally.work
        if work.tied:
            reason = tr("The sum is exactly at the threshold, so the rule for ties decides.")
        elif work.after and not is_ink:
            reason = tr("The sum is above the threshold, which means on.")
        elif not is_ink:
            reason = tr("The sum is below the threshold, which means off.")
        elif work.after:
            reason = tr("The sum is above the threshold, which means ink.")
        else:
            reason = tr("The sum is below the threshold, which means paper.")
        if tally.outcome != work.after:
            reason += " " + tr("But by chance the temperature sent it the other way.")
        elif not tally.happened:
            reason += " " + tr("This is what it would do if its turn came now.")
        self.reason.setText(reason)

    def _show_extra(self, run: Run, neuron: int) -> None:
        extras = run.setup.values.get(THRESHOLDS.name)
        self._extra.setVisible(extras is not None)
        if extras is not None:
            self.extra_box.show_value(extras[neuron] if isinstance(extras, tuple) else extras)

    def _set_extra(self, value: float) -> None:
        run, neuron = self._workspace.simulation.run, self._view_state.neuron
        if run and neuron is not None:
            extras = np.zeros(run.trace.cue.size) + run.setup.values[THRESHOLDS.name]
            extras[neuron] = value
            self._view_state.pin(neuron)
            set_option(self._workspace, THRESHOLDS.name, extras if np.ptp(extras) else value)
