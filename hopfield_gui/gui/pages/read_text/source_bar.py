"""What is read: a typed sentence with its noise, a scan, or writing on the pad."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu

from hopfield_gui.core.language import tr
from hopfield_gui.gui.pages.common.seed_control import SeedControl
from hopfield_gui.gui.pages.read_text.image_input import ImageInput
from hopfield_gui.gui.pages.read_text.scan_view import ScanView
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets import controls
from hopfield_gui.gui.widgets.controls import NumberBox, Picker, button
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.text import Line, label
from hopfield_gui.gui.widgets.typing_steps import Typing
from hopfield_gui.ocr.samples import SAMPLES
from hopfield_gui.ocr.source import Tab, Writing
from hopfield_gui.ocr.text.rendering import TYPEFACES


class SourceBar(QFrame):
    def __init__(self, workspace: Workspace, image_input: ImageInput, scan_view: ScanView) -> None:
        super().__init__()
        self.setProperty("role", "card")
        state = self._state = workspace.part(ReadingState)
        self._scan_view = scan_view
        tabs = tr("Typed sentence"), tr("Scan or photo"), tr("Write by mouse"), tr("Compare networks")
        self.tabs = controls.tab_bar(tr("What to read"), tabs)
        self.tabs.currentChanged.connect(self._set_source)
        self.sentence = controls.configured(QLineEdit(), accessibleName=tr("Sentence"), acceptDrops=False)
        self.sentence.setPlaceholderText(tr("Type in Latin, Polish or Russian letters"))
        self._sentence = Typing(self.sentence, state.set_sentence)
        self.sentence.installEventFilter(image_input)
        titles = {name: tr(title) for name, title in TYPEFACES.items()}
        self.typeface = Picker(
            tr("Typeface"), titles, lambda name: state.change(tr("Typeface"), typeface=name)
        )
        self.noise_slider = controls.slider(tr("Noise"), 0, 100, self._set_noise)
        self.noise_slider.setPageStep(5)
        self.noise_box = NumberBox(tr("Noise"), 0, 100, self._set_noise)
        self.noise_box.setSuffix("%")
        self.seed = SeedControl(workspace.store)
        self.open_button = button(
            tr("Open a picture…"), image_input.choose, tr("A scan or a photo of some text")
        )
        self.paste_button = button(
            tr("Paste"), image_input.paste, tr("Read the picture or the text on the clipboard")
        )
        self.sample_menu = QMenu(self)
        for sample in SAMPLES:
            self.sample_menu.addAction(
                controls.action(self, tr(sample.title), partial(state.open_sample, sample))
            )
        self.name = Line()
        self.part_button = button(tr("Select a part"), self._select_part, tr("Drag over the part to read"))
        self.part_button.setCheckable(True)
        self.whole_button = button(tr("Read the whole picture"), self._read_whole)
        self.clear_button = button(tr("Clear"), self._clear_pad)
        kinds = {
            Writing.EITHER.value: tr("Print or handwriting"),
            Writing.PRINT.value: tr("Print"),
            Writing.HAND.value: tr("Separate handwritten characters"),
        }
        self.writing = Picker(
            tr("Kind of writing"),
            kinds,
            lambda name: state.change(tr("Kind of writing"), writing=Writing(name)),
        )
        typing = boxed(
            row(
                (self.sentence, 5),
                self.typeface,
                label(tr("Noise")),
                (self.noise_slider, 2),
                self.noise_box,
                self.seed,
            )
        )
        self.sample_button = button(tr("Sample pictures"), self.sample_menu)
        scanning = row(
            label(tr("Read as")),
            self.writing,
            (self.name, 1),
            self.whole_button,
            self.part_button,
            self.sample_button,
        )
        advice = Line(tr("Keep the characters apart. The right button erases a stroke."), "muted")
        self._rows = {
            Tab.SENTENCE: typing,
            Tab.SCAN: boxed(scanning),
            Tab.PAD: boxed(row((advice, 1), self.clear_button)),
            Tab.COMPARISON: typing,
        }
        self._invitation = boxed(row(Line(tr("Drop a scan or a photo here, or try a sample"), "title")))
        self._all_rows = [*dict.fromkeys(self._rows.values()), self._invitation]
        top = row(self.tabs, STRETCH, self.open_button, self.paste_button)
        layout = column(top, *self._all_rows, spacing=4)
        layout.setContentsMargins(8, 4, 8, 6)
        self.setLayout(layout)
        state.changed.connect(self._refresh)
        scan_view.selecting_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        state, source = self._state, self._state.source
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(Tab).index(source.tab))
        shown = self._invitation if source.awaits_scan else self._rows[source.tab]
        for each in self._all_rows:
            if each is not shown:
                each.hide()
        shown.setMinimumHeight(max(each.sizeHint().height() for each in self._all_rows))  # or it jumps
        shown.show()
        self._sentence.show_text(state.sentence)
        self.typeface.show_value(source.typeface)
        self.typeface.setVisible(not (source.own_alphabet or source.compared))
        controls.show_value(self.noise_slider, round(100 * source.shown_noise))
        self.noise_box.show_value(round(100 * source.shown_noise))
        self.writing.show_value(source.writing)
        self.part_button.setChecked(self._scan_view.selecting)
        self.whole_button.setVisible(source.region is not None)
        self.clear_button.setEnabled(bool(source.strokes))
        self.name.setText(self._about_the_scan())
        self.name.short = self._how_it_was_read()

    def _about_the_scan(self) -> str:
        scan, result = self._state.source.scan, self._state.result
        if scan is None or not (result and result.reading.text):
            return scan.name if scan else ""
        if result.handwritten:
            return tr("{name}, read as handwriting", name=scan.name)
        return tr("{name}, read as print", name=scan.name)

    def _how_it_was_read(self) -> str:
        if not ((result := self._state.result) and result.reading.text):
            return ""
        return tr("Read as handwriting") if result.handwritten else tr("Read as print")

    def _set_source(self, tab: int) -> None:
        self._state.show_tab(list(Tab)[tab])

    def _set_noise(self, percent: float) -> None:
        field = "compared_noise" if self._state.source.compared else "noise"
        self._state.change(tr("Noise"), field, **{field: percent / 100})

    def _select_part(self) -> None:
        self._scan_view.set_selecting(self.part_button.isChecked())

    def _read_whole(self) -> None:
        self._state.change(tr("Read the whole picture"), region=None)

    def _clear_pad(self) -> None:
        self._state.change(tr("Clear"), strokes=())
