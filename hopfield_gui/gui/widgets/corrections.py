"""Putting a wrong answer right in one click: the runners-up, and a box for any other label."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import quoted
from hopfield_gui.gui.widgets.controls import button, configured
from hopfield_gui.gui.widgets.layouts import STRETCH, column, row
from hopfield_gui.gui.widgets.text import label, menu_text, plain_tip

_RUNNERS_UP = 4


class Corrections(QWidget):
    corrected = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._labels: Sequence[str] = ()
        self.buttons = [button("", partial(self._choose, place)) for place in range(_RUNNERS_UP)]
        self.other = configured(
            QLineEdit(), placeholderText=tr("other"), accessibleName=tr("The right label")
        )
        self.other.setToolTip(tr("Type the right label and press Enter"))
        self.other.setFixedWidth(4 * self.fontMetrics().height())
        self.other.returnPressed.connect(self._take_typed)
        self.prompt = label(tr("Wrong? Teach it:"), "muted")
        self.choices = row(*self.buttons, self.other, STRETCH, spacing=3)
        self.rows = column(self.prompt, self.choices, spacing=2)
        self.setLayout(column(STRETCH, self.rows, STRETCH, spacing=0))

    def offer(self, labels: Sequence[str]) -> None:
        self._labels = labels
        metrics = self.fontMetrics()
        for place, each in enumerate(self.buttons):
            each.setVisible(place < len(labels))
            if place < len(labels):
                shown = metrics.elidedText(labels[place], Qt.TextElideMode.ElideRight, 2 * metrics.height())
                each.setText(menu_text(shown))
                each.setToolTip(
                    plain_tip(tr("Store this as an example of {glyph}", glyph=quoted(labels[place])))
                )

    def _choose(self, place: int) -> None:
        self.corrected.emit(self._labels[place])

    def _take_typed(self) -> None:
        if typed := self.other.text().strip():
            self.other.clear()
            self.other.clearFocus()
            self.corrected.emit(typed)
