"""The Landscape panel: the valleys of the network that runs, and the recall as a ball."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QPaintEvent, QShowEvent

from hopfield_gui.analysis.task import Cue
from hopfield_gui.core.language import tr
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.recall.network_picker import choose_network
from hopfield_gui.gui.state.landscape import LandscapeState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import action, button
from hopfield_gui.gui.widgets.figures import WidgetPicture
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.text import Line, Paragraph, label
from hopfield_gui.networks.catalogue import find_network

if TYPE_CHECKING:
    from hopfield_gui.gui.charts.landscape_view import LandscapeView, Probe

# An old map that is replaced sooner than this is not worth veiling.
_PATIENCE_MILLISECONDS = 400
# Past this many glyphs for each neuron, the projection rule's valleys have almost no basins.
_PROJECTION_LOAD = 0.5


class LandscapePanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Energy landscape"))
        self._workspace, self._painted = workspace, False
        self.state = workspace.part(LandscapeState)
        self.caption = Line(tr("Heights are true; areas and distances mean little."), "muted")
        self.caption.short = tr("Only the heights are to scale.")
        self.note = Paragraph(lines=2, role="muted")
        self.note.hide()
        self.caption.hide()
        why = label(tr("This network has no energy, so it has no landscape."), "muted", wrap=True)
        why.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.offer_button = button(
            "",
            self._take_offer,
            tr("The same glyphs and cue, in a network that has an energy and a landscape"),
            primary=True,
        )
        self._offer = boxed(column(STRETCH, why, row(STRETCH, self.offer_button, STRETCH), STRETCH))
        self._offer.hide()
        self._body = column((self._offer, 1), self.note, self.caption, spacing=2)
        self.set_body(self._body)
        self.about = tr(
            "Each valley is a stable state at its true energy. Between them, the height is the mean energy "
            "of blends and noise: point to see one, and click to make it the cue. A valley's area is not "
            "the size of its basin, a pass is only one way across, and the false memories are a sample. "
            "The ball is fitted to the recall's true energy, and hops where the map has no path for it."
        )
        self.whole_action = action(self, tr("Always show the whole map"), self._toggle_whole)
        self.whole_action.setCheckable(True)
        self.whole_action.setChecked(self.state.whole)
        self.menu.addActions([self.menu.addSeparator(), self.whole_action])
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(self._veil)
        workspace.simulation.changed.connect(self._catch_up)
        self.state.changed.connect(self._catch_up)
        workspace.playback.moved.connect(self._refresh)

    @cached_property
    def view(self) -> "LandscapeView":
        """Made after the first paint, so that the launch does not even wait for its imports."""
        from hopfield_gui.gui.charts.landscape_view import LandscapeView

        view = LandscapeView()
        view.picked.connect(self._use_as_cue)
        self._body.insertWidget(0, view, 1)
        view.show()
        self._body.activate()
        return view

    def picture(self) -> WidgetPicture:
        """Of the map as it is about to be, not of one that is out of date or still moving."""
        self.state.job.wait()
        self.state.catch_up()
        self.state.job.wait()
        self._show()
        self.view.probe = None
        self.view.settle()
        return super().picture()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._catch_up)

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def hideEvent(self, event: QHideEvent) -> None:
        self.state.rest()

    def _catch_up(self) -> None:
        if self._painted and self.isVisible():
            self.state.catch_up()
            self._show()

    def _refresh(self) -> None:
        if self._painted and self.isVisible():
            self._show()

    def _show(self) -> None:
        state, view, run = self.state, self.view, self._workspace.simulation.run
        land, step = state.land, self._workspace.playback.step if state.current else 0
        if state.current or land is None:
            self._patience.stop()
            view.veiled = False
        elif not self._patience.isActive():
            self._patience.start()
        notes = land.notes if land else []
        unbroken = self.caption.short.replace(" ", "\N{NO-BREAK SPACE}")
        self.note.setText(" ".join([*notes, unbroken] if len(notes) == 1 else notes))
        self.note.setVisible(bool(notes))
        self.caption.setVisible(land is not None and not notes)
        empty = (
            "" if self._workspace.store.document.entries else tr("Store a glyph, and it digs a valley here.")
        )
        view.message = state.problem.cause if state.problem else empty
        no_energy = bool(state.problem and run and run.trace.energies is None)
        if no_energy:
            title = tr(find_network(self._offered()).title)
            self.offer_button.setText(tr("Recall with {network}", network=title))
        view.setVisible(not no_energy)
        self._offer.setVisible(no_energy)
        # A drawing is read on a grid of its own, whose states are no cues.
        view.pickable = state.current and run is not None
        view.show_moment(land, step, whole=state.whole, unfilled=self._workspace.playback.unfilled)

    def _offered(self) -> str:
        run = self._workspace.simulation.run
        count, neurons = run.trace.memory.patterns.shape if run else (0, 1)
        return "projection" if count <= _PROJECTION_LOAD * neurons else "dense"

    def _take_offer(self) -> None:
        self.state.problem = None
        choose_network(self._workspace, self._offered())
        self._workspace.play()

    def _veil(self) -> None:
        self.view.veiled = True
        self.view.update()

    def _toggle_whole(self) -> None:
        self.state.whole = self.whole_action.isChecked()
        self._show()

    def _use_as_cue(self, probe: "Probe") -> None:
        store = self._workspace.store
        self.state.picked = probe.state, probe.position
        origin = None if store.document.index_of(probe.state) is None else probe.state
        cue = Cue(probe.state, origin=origin)
        store.edit(tr("Cue from the landscape"), replace(store.document, cue=cue))
