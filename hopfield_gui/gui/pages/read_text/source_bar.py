"""What is read: a typed sentence with its noise, or a scan."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame, QLineEdit

from hopfield_gui.core.language import tr
from hopfield_gui.gui.pages.common.seed_control import SeedControl
from hopfield_gui.gui.pages.read_text.image_input import ImageInput
from hopfield_gui.gui.pages.read_text.state import ReadingState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets import controls
from hopfield_gui.gui.widgets.controls import NumberBox, Picker, button
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.text import Line, label
from hopfield_gui.gui.widgets.typing_steps import Typing
from hopfield_gui.ocr.source import Writing
from hopfield_gui.ocr.text.rendering import TYPEFACES


class SourceBar(QFrame):
    def __init__(self, workspace: Workspace, image_input: ImageInput) -> None:
        super().__init__()
        self.setProperty("role", "card")
        state = self._state = workspace.part(ReadingState)
        self.tabs = controls.tab_bar(tr("What to read"), [tr("Typed sentence"), tr("Scan or photo")])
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
        self.name = Line()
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
        self._typing = boxed(
            row(
                (self.sentence, 5),
                self.typeface,
                label(tr("Noise")),
                (self.noise_slider, 2),
                self.noise_box,
                self.seed,
            )
        )
        self._scanning = boxed(row(label(tr("Read as")), self.writing, (self.name, 1)))
        top = row(self.tabs, STRETCH, self.open_button, self.paste_button)
        layout = column(top, self._typing, self._scanning, spacing=4)
        layout.setContentsMargins(8, 4, 8, 6)
        self.setLayout(layout)
        state.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        state = self._state
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(0 if state.source.typed else 1)
        self._scanning.setMinimumHeight(self._typing.sizeHint().height())  # or the page would jump
        (self._scanning if state.source.typed else self._typing).hide()
        (self._typing if state.source.typed else self._scanning).show()
        self._sentence.show_text(state.sentence)
        self.typeface.show_value(state.source.typeface)
        self.typeface.setVisible(not state.source.own_alphabet)
        controls.show_value(self.noise_slider, round(100 * state.source.noise))
        self.noise_box.show_value(round(100 * state.source.noise))
        self.writing.show_value(state.source.writing)
        self.name.setText(self._about_the_scan())

    def _about_the_scan(self) -> str:
        scan, result = self._state.source.scan, self._state.result
        if scan is None or not (result and result.reading.text):
            return scan.name if scan else ""
        if result.handwritten:
            return tr("{name}, read as handwriting", name=scan.name)
        return tr("{name}, read as print", name=scan.name)

    def _set_source(self, tab: int) -> None:
        self._state.change(self.tabs.tabText(tab), typed=tab == 0)

    def _set_noise(self, percent: float) -> None:
        self._state.change(tr("Noise"), True, noise=percent / 100)
