"""The row over the pages. As the window narrows it drops its offers, draws closer, then takes two rows."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from hopfield_gui.gui.base.theme import TAB_TIGHTENING
from hopfield_gui.gui.widgets.layouts import GAP, STRETCH, boxed, column, row


class TopBar(QWidget):
    def __init__(self, tabs: QTabBar, buttons: Sequence[QWidget], tour: QWidget, reopen: QWidget) -> None:
        """`tour` and `reopen` are offers, which the menus have too."""
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._tabs, self._buttons, self._tour = tabs, buttons, tour
        self._reopen, self._offers_reopening = reopen, False
        self._offers_tour = not tour.isHidden()
        self.corners = row()
        """Each page's own controls."""
        self._corner = boxed(self.corners)
        self._rows = row(tabs, *buttons, reopen, tour, STRETCH, self._corner), row(STRETCH)
        self.setLayout(column(*self._rows, spacing=2))

    def offer_reopening(self, wanted: bool) -> None:
        self._offers_reopening = wanted
        self._fit()

    def withdraw_tour(self) -> None:
        self._offers_tour = False
        self._tour.hide()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        tabs, was_tight = self._tabs, bool(self._tabs.property("tight"))
        saving = 2 * tabs.count() * TAB_TIGHTENING
        parts = (each for each in (*self._buttons, self._corner) if not each.isHidden())
        spare = self.width() - sum(each.sizeHint().width() + GAP for each in parts)
        spare -= tabs.sizeHint().width() + saving * was_tight
        offer = self._reopen.sizeHint().width() + GAP
        # An offer is never the reason for a second row.
        self._reopen.setVisible(self._offers_reopening and not 0 <= spare + saving < offer)
        spare -= 0 if self._reopen.isHidden() else offer
        self._tour.setVisible(self._offers_tour and spare >= self._tour.sizeHint().width() + GAP)
        if was_tight != (spare < 0):
            tabs.setProperty("tight", spare < 0)
            tabs.style().polish(tabs)
            tabs.setIconSize(tabs.iconSize())  # which makes it measure its tabs again
        home = self._rows[spare + saving < 0]
        if home.indexOf(self._corner) < 0:
            home.addWidget(self._corner)
