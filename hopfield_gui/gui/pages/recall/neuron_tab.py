"""One neuron's update, worked: weights × state, the sum, the threshold, the new value, the energy."""

import numpy as np
from PySide6.QtWidgets import QFormLayout

from hopfield_gui.core.language import tr
from hopfield_gui.core.numbers import number_text
from hopfield_gui.gui.charts.heat_picture import HeatPicture
from hopfield_gui.gui.pages.recall.network_picker import set_option
from hopfield_gui.gui.pages.recall.view_state import RecallViewState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import NumberBox
from hopfield_gui.gui.widgets.layouts import boxed, column, row
from hopfield_gui.gui.widgets.live import LiveWidget
from hopfield_gui.gui.widgets.text import Line, Paragraph, label
from hopfield_gui.networks.memory import Axis, NeuronWork
from hopfield_gui.networks.options import THRESHOLDS
from hopfield_gui.networks.trace import Trace


class NeuronTab(LiveWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._view_state = workspace, workspace.part(RecallViewState)
        self.heading = Line(role="title")
        self._pictures = [HeatPicture(name) for name in (tr("weights"), tr("state"), tr("products"))]
        self.total, self.threshold, self.value, self.energy = Line(), Line(), Line(), Line()
        self.extra_box = NumberBox(tr(THRESHOLDS.title), THRESHOLDS.low, THRESHOLDS.high, self._set_extra, 2)
        self.extra_box.expect("+888.88")
        self.extra_box.setToolTip(tr("Add to this neuron's threshold"))
        self._extra = boxed(row(label(tr("extra"), "muted"), self.extra_box))
        self.reason = Paragraph(lines=3)
        form = QFormLayout(verticalSpacing=2)
        form.addRow(label(tr("Sum"), "muted"), self.total)
        form.addRow(label(tr("Threshold"), "muted"), row((self.threshold, 1), self._extra))
        form.addRow(label(tr("New value"), "muted"), self.value)
        form.addRow(label(tr("Change in energy"), "muted"), self.energy)
        weights, state, products = ((picture, 1) for picture in self._pictures)
        self._working = boxed(
            column((row(weights, label("×"), state, label("="), products, spacing=2), 1), form)
        )
        self.setLayout(column(self.heading, (self._working, 1), self.reason, spacing=6))
        self.follow(workspace.playback.moved, self._view_state.neuron_changed)

    def refresh(self) -> None:
        playback, neuron = self._workspace.playback, self._view_state.neuron
        trace = playback.trace
        if trace is None or neuron is None:
            self._show_no_work("")
            return
        happened = neuron == playback.active_neuron
        work = trace.memory.work(trace, playback.step - happened, neuron)
        if work is None:
            self._show_no_work(
                tr("This network has a unit for each glyph, not for each pixel. Their competition is below.")
            )
            return
        self._working.show()
        row_number, column_number = divmod(neuron, trace.cue.shape[1])
        place = {"neuron": neuron + 1, "row": row_number + 1, "column": column_number + 1}
        self.heading.setText(tr("Neuron {neuron}: row {row}, column {column}", **place))
        self._show_pictures(trace, work, neuron)
        self._show_numbers(trace, work, neuron, playback.step if happened else None)
        self._show_extra(trace, neuron)

    def _show_no_work(self, reason: str) -> None:
        self._working.hide()
        self.heading.clear()
        self.reason.setText(reason)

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

    def _show_numbers(self, trace: Trace, work: NeuronWork, neuron: int, step: int | None) -> None:
        """`step` is the one in which this update happened; without it, the update is only supposed."""
        after, change = work.after, work.flip_energy if work.after != work.before else 0.0
        if step is not None and trace.energies is not None:
            after, change = (
                bool(trace.state_at(step).flat[neuron]),
                trace.energies[step] - trace.energies[step - 1],
            )
        old, new = (number_text(1 if on else trace.memory.off_value) for on in (work.before, after))
        self.total.setText(number_text(work.total, 4))
        self.threshold.setText(number_text(work.threshold, 4))
        self.value.setText(
            tr("{new}, as before", new=new) if old == new else tr("{new}, from {old}", new=new, old=old)
        )
        self.energy.setText(number_text(change, 4))
        if work.tied:
            reason = tr("The sum is exactly at the threshold, so the rule for ties decides.")
        elif work.after:
            reason = tr("The sum is above the threshold, which means ink.")
        else:
            reason = tr("The sum is below the threshold, which means paper.")
        if after != work.after:
            reason += " " + tr("But by chance the temperature sent it the other way.")
        if step is None:
            reason += " " + tr("This is what it would do if its turn came now.")
        self.reason.setText(reason)

    def _show_extra(self, trace: Trace, neuron: int) -> None:
        run = self._workspace.simulation.run
        extras = run.setup.values.get(THRESHOLDS.name) if run else None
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
