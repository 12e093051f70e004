"""Where the panels of Restore stand. With less room, some of them take turns under a row of tabs."""

from enum import Enum, auto

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.widgets.controls import tab_bar
from hopfield_gui.gui.widgets.layouts import boxed, column, split

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
# The page's size, in lines of text, that three full columns need in the wordiest language.
_WIDE_LINES, _TALL_LINES = 62, 34


class Room(Enum):
    AMPLE = auto()
    """Every panel is in sight."""
    SNUG = auto()
    """The explanations, the landscape and the energy share the right column."""
    NARROW = auto()
    """They share one place with the cue and the network, too."""


def room_in(page: QSize, width_unit: int, line: int) -> Room:
    if page.width() < _WIDE_LINES * width_unit:
        return Room.NARROW
    return Room.AMPLE if page.height() >= _TALL_LINES * line else Room.SNUG


class Arrangement(QWidget):
    def __init__(
        self,
        pair: QWidget,
        bar: QWidget,
        inspector: QWidget,
        landscape: QWidget,
        energy: QWidget,
        tests: QWidget,
    ) -> None:
        """`pair` is the cue with the network, and `bar` is always under it. `tests` can replace the rest."""
        super().__init__()
        self.room, self._testing = Room.AMPLE, False
        self._pair, self._energy, self._tests = pair, energy, tests
        self._turns = pair, inspector, landscape, energy
        self.tabs = tab_bar(tr("Panels"), (tr("Cue"), tr("Explanations"), tr("Landscape"), tr("Energy")))
        self.tabs.setCurrentIndex(self._turns.index(landscape))
        self.tabs.currentChanged.connect(self._show)
        self._explanations = split(_DOWN, (inspector, 52), (landscape, 48))
        self._middle = column((pair, 7), bar, (energy, 3))
        self._side = column(self.tabs, (self._explanations, 1), (tests, 1), spacing=3)
        self._right = boxed(self._side)
        self._columns = split(_ACROSS, (boxed(self._middle), 52), (self._right, 33))
        self.setLayout(column(self._columns))
        self._show()

    def arrange(self, room: Room) -> None:
        was, self.room = self.room, room
        if room == Room.AMPLE:
            self._middle.addWidget(self._energy, 3)
        else:
            self._side.addWidget(self._energy, 1)
        self.tabs.setTabVisible(0, room == Room.NARROW)
        if room == Room.NARROW:
            self._middle.insertWidget(0, self.tabs)
            self._middle.insertWidget(1, self._right, 7)
            self.bring(self._pair)
        elif was == Room.NARROW:
            self._side.insertWidget(0, self.tabs)
            self._columns.addWidget(self._right)
        self._columns.setSizes([52_000, 33_000 if room == Room.AMPLE else 38_000])
        self._show()

    def bring(self, panel: QWidget) -> None:
        """Give it its turn, if it has to wait for one."""
        for place, each in enumerate(self._turns):
            if (each is panel or each.isAncestorOf(panel)) and (place or self.room == Room.NARROW):
                self.tabs.setCurrentIndex(place)

    def show_tests(self, shown: bool) -> None:
        self._testing = shown
        self._show()

    def _show(self) -> None:
        ample, narrow = self.room == Room.AMPLE, self.room == Room.NARROW
        turn = self._tests if self._testing else self._turns[self.tabs.currentIndex()]
        shown = {each: ample or each is turn for each in self._turns}
        shown[self._pair] |= not narrow
        shown[self._explanations] = not self._testing and (ample or turn in self._turns[1:3])
        shown[self._tests], shown[self.tabs] = self._testing, not (ample or self._testing)
        shown[self._right] = not narrow or turn is not self._pair
        for widget in sorted(shown, key=shown.__getitem__):  # Hiding comes first, or the page would grow.
            widget.setVisible(shown[widget])
