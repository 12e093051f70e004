"""Every network as an item of a menu."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.widgets.controls import action
from hopfield_gui.networks.catalogue import NETWORKS, Network


def add_network_items(
    menu: QMenu, choose: Callable[[str], object], networks: Mapping[str, Network] = NETWORKS
) -> dict[str, QAction]:
    """Every network in its group, with what it is good for."""
    items = {}
    for group, members in groupby(networks.values(), lambda network: network.group):
        menu.addSeparator()
        heading = menu.addAction(tr(group))
        heading.setEnabled(False)
        font = heading.font()
        font.setBold(True)
        heading.setFont(font)
        for network in members:
            item = items[network.name] = action(menu, tr(network.title), partial(choose, network.name))
            item.setCheckable(True)
            item.setToolTip(tr(network.summary))
            menu.addAction(item)
    _Summaries(menu, list(items.values()))
    return items


class _Summaries(QWidget):
    """Writes each item's tooltip beside it, in a column, so that the names can be scanned by themselves."""

    def __init__(self, menu: QMenu, items: list[QAction]) -> None:
        super().__init__(menu)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._menu, self._items = menu, items
        menu.aboutToShow.connect(self._make_room)

    def _make_room(self) -> None:
        metrics, screen = self.fontMetrics(), self.screen().availableGeometry()
        left = max(metrics.horizontalAdvance(item.text()) for item in self._items) + 3 * metrics.height()
        width = max(metrics.horizontalAdvance(item.toolTip()) for item in self._items) + metrics.height()
        self._menu.setMinimumWidth(min(left + width, screen.width()))
        self.setGeometry(left, 0, self._menu.minimumWidth() - left, screen.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for item in self._items:
                place, lit = self._menu.actionGeometry(item), item is self._menu.activeAction()
                painter.setPen(self.palette().highlightedText().color() if lit else QColor(theme().muted))
                text = self.fontMetrics().elidedText(
                    item.toolTip(), Qt.TextElideMode.ElideRight, self.width()
                )
                painter.drawText(
                    0, place.top(), self.width(), place.height(), Qt.AlignmentFlag.AlignVCenter, text
                )
