"""The Read text page's layout."""

from PySide6.QtCore import QMimeData, Qt

from hopfield_gui.analysis.captions import option_texts
from hopfield_gui.core.language import tr, trn
from hopfield_gui.gui.pages.common.page import Page
from hopfield_gui.gui.pages.read_text.image_input import ImageInput
from hopfield_gui.gui.pages.read_text.memory_controls import MemoryControls
from hopfield_gui.gui.pages.read_text.pictures import Pictures
from hopfield_gui.gui.pages.read_text.replay_panel import ReplayPanel
from hopfield_gui.gui.pages.read_text.source_bar import SourceBar
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.pages.read_text.text_panel import TextPanel
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.layouts import column, split
from hopfield_gui.networks.catalogue import find_network
from hopfield_gui.ocr.text.rendering import TYPEFACES


class ReadTextPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.state = workspace.part(ReadingState)
        self.state.follow_document()  # The sample sentence changes with the language.
        self.image_input = ImageInput(workspace, self)
        self.corner = self.memory = MemoryControls(workspace)
        self.source = SourceBar(workspace, self.image_input)
        self.pictures = Pictures(workspace)
        self.text = TextPanel(workspace)
        self.replay = ReplayPanel(workspace)
        reading = split(Qt.Orientation.Vertical, (self.pictures, 72), (self.text, 28))
        stage = split(Qt.Orientation.Horizontal, (reading, 70), (self.replay, 30))
        self.setLayout(column(self.source, (stage, 1)))
        self.first_focus = self.pictures.boxed
        self.state.changed.connect(self.caption_changed)

    def settle(self) -> None:
        if self.state.revealing:
            self.state.skip()

    def take(self, data: QMimeData) -> bool:
        return self.image_input.take(data)

    def caption(self) -> str:
        state, document = self.state, self.workspace.store.document
        parts = []
        if reading := state.reading:
            parts.append(tr("Network: {name}", name=tr(find_network(reading.network).title)))
            if state.takes_network and state.result:
                parts += option_texts(reading.choices.setup, None)
        parts.append(tr("my stored glyphs") if state.source.own_alphabet else tr("built-in alphabet"))
        if document.taught:
            parts.append(trn("{n} taught example", "{n} taught examples", len(document.taught)))
        if state.source.typed:
            if not state.source.own_alphabet:
                parts.append(tr(TYPEFACES[state.source.typeface]))
            parts.append(tr("{percent}% of the pixels flipped", percent=round(100 * state.source.noise)))
        elif state.source.scan:
            parts.append(state.source.scan.name)
        if state.source.typed or state.takes_network:
            parts.append(tr("seed {seed}", seed=document.seed))
        return " · ".join(parts)
