"""Every network as an item of a menu."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from hopfield_gui.core.language import tr
from hopfield_gui.gui.widgets.controls import action
from hopfield_gui.networks.catalogue import NETWORKS


def add_network_items(menu: QMenu, choose: Callable[[str], object]) -> dict[str, QAction]:
    """Every network in its group, with what it is good for."""
    items = {}
    for group, networks in groupby(NETWORKS.values(), lambda network: network.group):
        heading = menu.addAction(tr(group))
        heading.setEnabled(False)
        font = heading.font()
        font.setBold(True)
        heading.setFont(font)
        for network in networks:
            item = action(
                menu, f"{tr(network.title)}  —  {tr(network.summary)}", partial(choose, network.name)
            )
            item.setCheckable(True)
            menu.addAction(item)
            items[network.name] = item
        menu.addSeparator()
    return items
