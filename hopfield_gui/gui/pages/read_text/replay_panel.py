"""One character's recall, played again: its cue, the network's state, the rivals, and its correction."""

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import quoted
from hopfield_gui.gui.base.speech import Announcer
from hopfield_gui.gui.charts.bars import CandidateBars
from hopfield_gui.gui.pages.common.panel import Panel
from hopfield_gui.gui.pages.read_text.selection import Selection
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.pages.read_text.teaching import Teaching
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import button
from hopfield_gui.gui.widgets.dialogs import show_error
from hopfield_gui.gui.widgets.layouts import boxed, column, row, width_unit
from hopfield_gui.gui.widgets.pixel_view import PixelView
from hopfield_gui.gui.widgets.scrolling import scrolled
from hopfield_gui.gui.widgets.text import Line, Paragraph, set_tone
from hopfield_gui.gui.widgets.transport import Transport
from hopfield_gui.networks.continuous import AttentionTrace
from hopfield_gui.networks.hamming import CompetitionTrace
from hopfield_gui.networks.trace import Trace
from hopfield_gui.ocr.handwriting.mosaic import MIDDLE
from hopfield_gui.ocr.result import NO_GLYPH, Character, Rival
from hopfield_gui.ocr.source import Tab

_NAMED_GLYPHS = 3
_LEAST_BAR_LINES = 9
_LEAST_LINES = 23
"""The width that the buttons need in the wordiest language."""


class ReplayPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("One character's recall"))
        self._state, self._selection = workspace.part(ReadingState), workspace.part(Selection)
        self._playback = self._selection.playback
        self.cue, self.network = PixelView(tr("Cue")), PixelView(tr("The network's state"))
        self._captions = Line(tr("Cue"), "muted"), Line(tr("The network's state"), "muted")
        self._captions[1].short = tr("Network")
        for caption in self._captions:
            caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.candidate_bars = CandidateBars(self._playback)
        self.candidate_bars.setMinimumWidth(_LEAST_BAR_LINES * width_unit(self))
        self.legend = Paragraph(lines=2, role="muted")
        self.headline, self.likeness = Line(role="headline"), Line()
        self.transport = Transport(self._playback, self._play)
        self.transport.stride_picker.hide()
        self.corrections = Teaching()
        self.corrections.corrected.connect(self._correct)
        self.open_button = button(
            tr("Open on the Recall page"),
            self._selection.open_on_recall_page,
            tr("This character's network, glyphs and cue, as a project of its own"),
        )
        views = row(
            (column(self._captions[0], (self.cue, 1), spacing=0), 1),
            (column(self._captions[1], (self.network, 1), spacing=0), 1),
        )
        words = column(self.headline, self.likeness, spacing=0)
        self._stages = column((views, 1), (self.candidate_bars, 1), spacing=4)
        figure = boxed(column(words, (self._stages, 1), self.legend, spacing=4))
        self._body = column((figure, 1), self.transport, self.open_button, self.corrections, spacing=4)
        self._compact = False
        self.set_body(scrolled(boxed(self._body), across=False), figure)
        self._selection.changed.connect(self._show_character)
        self._selection.chosen.connect(Announcer(self, self.headline.text).changed)
        self._playback.moved.connect(self._show_step)
        self._show_character()

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().expandedTo(QSize(_LEAST_LINES * width_unit(self), 0))

    def set_compact(self, compact: bool) -> None:
        """For a low window: the bars stand beside the pictures, and the buttons take fewer rows."""
        if compact == self._compact:
            return
        self._compact = compact
        self._stages.setDirection(
            QBoxLayout.Direction.LeftToRight if compact else QBoxLayout.Direction.TopToBottom
        )
        self.corrections.set_one_line(compact)
        self.open_button.setText(tr("Open in Recall") if compact else tr("Open on the Recall page"))
        if compact:
            self.add_to_header(self.open_button)
        else:
            self._body.insertWidget(self._body.indexOf(self.corrections), self.open_button)

    def _show_character(self) -> None:
        character = self._selection.character
        self.candidate_bars.show_glyphs(character.stored if character else None)
        self.cue.show_pixels(character.cue[self._shown_part()] if character else None)
        self.corrections.show_character(character)
        for widget in (self.corrections, self.transport, self.open_button):
            widget.setEnabled(character is not None)
        for caption in self._captions:
            caption.setVisible(character is not None)
        self.corrections.setVisible(self._state.source.tab is not Tab.COMPARISON)
        self._show_step()
        if character is None:
            self.title.setText(self.accessibleName())
            self.title.short = tr("Network")
            self.headline.clear()
            self.likeness.clear()
            return
        self.title.short = tr(character.setup.network.title)
        self.title.setText(tr("Network: {name}", name=self.title.short))
        self.headline.setText(_headline(character))
        set_tone(self.headline, "warning" if character.doubtful else "")
        self.likeness.setText(_likeness(character, _NAMED_GLYPHS))
        self.likeness.short = _likeness(character, _NAMED_GLYPHS - 1)

    def _handwritten(self) -> bool:
        return bool(self._selection.result and self._selection.result.handwritten)

    def _shown_part(self) -> tuple[slice, slice]:
        """Around a drawing are tiles of its edges, which at this size would look like a fault."""
        return MIDDLE if self._handwritten() else np.s_[:, :]

    def _show_step(self) -> None:
        playback = self._playback
        if (trace := playback.trace) is None:
            self.network.show_pixels(None)
            self.legend.setText(
                ""
                if self._selection.character
                else tr("Each character that is read is one recall, which is replayed here.")
            )
            return
        state, part = trace.state_at(playback.step), self._shown_part()
        places = np.full(state.shape, -1)
        places[part] = np.arange(state[part].size).reshape(state[part].shape)
        flips = places.ravel()[playback.recent_flips()]
        self.network.show_pixels(state[part], None, flips[flips >= 0], fading=playback.playing)
        self.legend.setText(self._legend(trace))

    def _legend(self, trace: Trace) -> str:
        if self._handwritten():
            return tr(
                "Bars: how like each glyph the state is now. "
                "The strokes' directions count too, but are not drawn."
            )
        if isinstance(trace, CompetitionTrace):
            return tr("Bars: the glyphs compete until one is left, and it replaces the cue.")
        if isinstance(trace, AttentionTrace):
            return tr("Bars: {what}", what=tr(trace.matches_at(0).title))
        return tr("Bars: how like each glyph the network's state is now.")

    def _play(self) -> None:
        if self._state.revealing:
            self._state.skip()
        self._playback.play()

    def _correct(self, label: str) -> None:
        try:
            self._selection.correct(label)
        except InputError as error:
            show_error(self, tr("The example was not stored."), error)


def _headline(character: Character) -> str:
    if character.label == NO_GLYPH:
        return tr("Ends in no stored glyph")
    if not character.recognised:
        return tr("Not recognised")
    if character.doubtful:
        return tr("Perhaps {glyph}", glyph=quoted(character.label))
    return tr("Read as {glyph}", glyph=quoted(character.label))


def _likeness(character: Character, count: int) -> str:
    """Of the cue to the answer and its nearest rivals. It is rounded down, so that 100 is the very same."""
    answer = [Rival(character.label, character.similarity)] if character.recognised else []
    named = sorted([*answer, *character.runners_up][:count], key=lambda each: -each.similarity)
    scores = " · ".join(f"{quoted(each.label)} {int(100 * each.similarity)}%" for each in named)
    return tr("The cue is like {glyphs}", glyphs=scores) if named else ""
