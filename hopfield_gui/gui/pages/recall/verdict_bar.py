"""The verdict, once the playback gets there; until then, what to do next."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hopfield_gui.analysis.describe import describe
from hopfield_gui.analysis.study import Run
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import quoted
from hopfield_gui.document import edits
from hopfield_gui.gui.pages.recall.network_picker import choose_network
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import button
from hopfield_gui.gui.widgets.corrections import Corrections
from hopfield_gui.gui.widgets.dialogs import show_error
from hopfield_gui.gui.widgets.layouts import column, row
from hopfield_gui.gui.widgets.pixel_view import PixelView
from hopfield_gui.gui.widgets.text import Line, Paragraph, set_tone
from hopfield_gui.networks.catalogue import NETWORKS, TooLarge


class VerdictBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.headline = Line(role="headline")
        self.detail = Paragraph(lines=2)
        offer = tr("Use {network}", network=tr(NETWORKS[TooLarge.offer].title))
        self.offer_button = button(offer, partial(choose_network, workspace, TooLarge.offer))
        self.corrections = Corrections()
        self.corrections.corrected.connect(self._learn)
        words = column(self.headline, self.detail, spacing=0)
        self.glyph = PixelView(tr("The stored glyph"))
        self.setLayout(row(self.glyph, (words, 1), self.offer_button, self.corrections))
        workspace.playback.moved.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        simulation, playback = self._workspace.simulation, self._workspace.playback
        run = simulation.run
        headline, detail, tone = self._words()
        self.headline.setText(headline)
        self.detail.setText(detail)
        set_tone(self.headline, tone)
        blank = run is not None and run.trace.memory.is_blank and run.setup.name != TooLarge.offer
        self.offer_button.setVisible(blank or isinstance(simulation.problem, TooLarge))
        answer = run.answer if run and playback.finished else None
        recognised = (
            run.trained.entries[answer.index] if run and answer and answer.index is not None else None
        )
        self.glyph.setVisible(recognised is not None)
        if recognised:
            self.glyph.setFixedWidth(self.height())
            self.glyph.show_pixels(recognised.pixels)
        self.corrections.setVisible(answer is not None)
        if answer:
            self.corrections.offer([candidate.label for candidate in answer.runners_up])

    def _words(self) -> tuple[str, str, str]:
        simulation, playback = self._workspace.simulation, self._workspace.playback
        run = simulation.run
        if simulation.problem:
            return tr("The network cannot run"), simulation.problem.cause, "warning"
        if simulation.job.busy:
            return tr("Working…"), "", "muted"
        if not self._workspace.store.document.stored:
            return tr("Nothing to recall yet"), tr("Store a glyph in the memory, or switch one on."), "muted"
        if run is None:
            return tr("Cancelled"), tr("Press Recall to try again, or choose another network."), "muted"
        if playback.finished:
            summary = describe(run)
            return summary.headline, summary.detail, "good" if summary.success else "warning"
        if run.trace.memory.is_blank:
            return tr("This memory is full"), describe(run).detail, "warning"
        if playback.step == 0 and run.blank:
            hint = tr("Then press Space to have it recognised, or Store to add it to the memory.")
            return tr("Draw a glyph"), hint, "muted"
        if playback.step == 0:
            return tr("Press Space to recall"), self._about_the_choice(run), "muted"
        return tr("Recalling…") if playback.playing else tr("Paused"), tr(run.trace.legend), "muted"

    def _about_the_choice(self, run: Run) -> str:
        if run.setup.name == self._workspace.store.document.setup.name:
            return tr("Or click a stored glyph to make it the cue, or press Clear and draw your own.")
        if run.freehand:
            return tr("This is a freehand drawing, so the dense network will read it.")
        return tr("Some labels have several examples, so the dense network will run.")

    def _learn(self, label: str) -> None:
        store = self._workspace.store
        try:
            store.edit(tr("Learn an example"), edits.store_cue(store.document, label))
        except InputError as error:
            show_error(self, tr("The glyphs were not added."), error)
            return
        self._workspace.notice.emit(
            tr("The drawing is now stored as an example of {glyph}.", glyph=quoted(label))
        )
        self._workspace.play()
