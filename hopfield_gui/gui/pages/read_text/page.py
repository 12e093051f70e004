"""The Read text page's layout."""

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtWidgets import QWidget

from hopfield_gui.analysis.captions import option_texts
from hopfield_gui.core.language import tr, trn
from hopfield_gui.gui.pages.common.page import Page
from hopfield_gui.gui.pages.read_text.comparison_panel import ComparisonPanel
from hopfield_gui.gui.pages.read_text.image_input import ImageInput
from hopfield_gui.gui.pages.read_text.memory_controls import MemoryControls
from hopfield_gui.gui.pages.read_text.pictures import Pictures
from hopfield_gui.gui.pages.read_text.replay_panel import ReplayPanel
from hopfield_gui.gui.pages.read_text.sample_gallery import SampleGallery
from hopfield_gui.gui.pages.read_text.source_bar import SourceBar
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.pages.read_text.text_panel import TextPanel
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.layouts import boxed, column, split
from hopfield_gui.networks.catalogue import find_network
from hopfield_gui.ocr.comparison import COMPARED
from hopfield_gui.ocr.source import Tab
from hopfield_gui.ocr.text.rendering import TYPEFACES

_TEXT_SHARES = 0.28, 0.48
"""Of the height that it shares with the pictures: for a short text, and the most for a long one."""
_SHORT_LINES = 33
"""A page that is lower than this many lines of text has its replay laid out to save height."""


class ReadTextPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.state = workspace.part(ReadingState)
        self.state.follow_document()  # The sample sentence changes with the language.
        self.image_input = ImageInput(workspace, self)
        self.corner = self.memory = MemoryControls(workspace)
        self.pictures = Pictures(workspace)
        self.source = SourceBar(workspace, self.image_input, self.pictures.scan)
        self.text = TextPanel(workspace)
        self.comparison = ComparisonPanel(workspace)
        self.replay = ReplayPanel(workspace)
        self.gallery = SampleGallery(workspace)
        self._reading = split(Qt.Orientation.Vertical, (self.pictures, 72), (self.text, 28))
        left = boxed(column(self._reading, self.comparison))
        self._stage = split(Qt.Orientation.Horizontal, (left, 70), (self.replay, 30))
        self.setLayout(column(self.source, (self._stage, 1), (self.gallery, 1)))
        self._shown: list[QWidget] = []
        self._tab = self.state.source.tab
        self._sharing = QTimer(self, singleShot=True)
        self._sharing.timeout.connect(self._share_height)
        self._dragged = False
        self._reading.splitterMoved.connect(self._leave_to_user)
        self.state.changed.connect(self._arrange)
        self.state.changed.connect(self.caption_changed)
        self.text.view.resized.connect(self._sharing.start)
        self._arrange()

    def fit(self, room: QSize) -> None:
        self.ensurePolished()
        self.replay.set_compact(room.height() < _SHORT_LINES * self.fontMetrics().height())
        self._sharing.start()

    def settle(self) -> None:
        if self.state.revealing:
            self.state.skip()

    def take(self, data: QMimeData) -> bool:
        return self.image_input.take(data)

    def caption(self) -> str:
        state, source, document = self.state, self.state.source, self.workspace.store.document
        comparing, parts = source.tab is Tab.COMPARISON, []
        if comparing:
            parts.append(", ".join(tr(setup.network.title) for setup in COMPARED))
        elif reading := state.reading:
            parts.append(tr("Network: {name}", name=tr(find_network(reading.network).title)))
            if state.takes_network and state.result:
                parts += option_texts(reading.choices.setup, None)
        builtin = tr("built-in capitals") if comparing else tr("built-in alphabet")
        parts.append(tr("my stored glyphs") if source.own_alphabet else builtin)
        if document.taught and not comparing:
            parts.append(trn("{n} taught example", "{n} taught examples", len(document.taught)))
        if source.typed:
            if not (source.own_alphabet or comparing):
                parts.append(tr(TYPEFACES[source.typeface]))
            parts.append(tr("{percent}% of the pixels flipped", percent=round(100 * source.shown_noise)))
        elif source.tab is Tab.SCAN and source.scan:
            parts.append(source.scan.name)
            if source.region:
                left, top, width, height = source.region
                parts.append(
                    tr(
                        "{width}×{height} pixels from ({left}, {top})",
                        width=width,
                        height=height,
                        left=left,
                        top=top,
                    )
                )
        if source.typed or state.takes_network:
            parts.append(tr("seed {seed}", seed=document.seed))
        return " · ".join(parts)

    def _arrange(self) -> None:
        source = self.state.source
        shown: list[QWidget]
        if source.tab is Tab.COMPARISON:
            shown, self.first_focus = [self._stage, self.comparison], self.comparison.view
        elif source.awaits_scan:
            shown, self.first_focus = [self.gallery], self.gallery
        else:
            shown = [self._stage, self._reading]
            self.first_focus = self.pictures.pad if source.tab is Tab.PAD else self.pictures.scan
        if shown != self._shown:
            self._shown = shown
            self.show_all_panels()
            # The others are hidden first, or the window would grow to hold both at once.
            for each in sorted(
                (self._stage, self._reading, self.comparison, self.gallery), key=shown.__contains__
            ):
                each.setVisible(each in shown)
        if source.tab is not self._tab and not self.source.tabs.hasFocus():
            self.first_focus.setFocus()
        self._tab = source.tab
        self._sharing.start()

    def _share_height(self) -> None:
        if not (self.text.isVisible() and self.pictures.isVisible()):
            return
        total = sum(self._reading.sizes())
        least, most = (round(share * total) for share in _TEXT_SHARES)
        wanted = self.text.fit_within(self.text.height() if self._dragged else most)
        if not self._dragged:
            height = min(max(wanted, least), most)
            self._reading.setSizes([total - height, height])

    def _leave_to_user(self) -> None:
        self._dragged = True
