"""Choosing the network and its options."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QDialog, QLayout, QMenu, QPushButton, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.document import edits
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import button
from hopfield_gui.gui.widgets.layouts import STRETCH, column, row
from hopfield_gui.gui.widgets.network_menu import add_network_items
from hopfield_gui.gui.widgets.option_form import OptionForm
from hopfield_gui.gui.widgets.text import label
from hopfield_gui.networks.catalogue import CLASSICAL, NETWORKS
from hopfield_gui.networks.setup import Setup


def choose_network(workspace: Workspace, name: str) -> None:
    document = workspace.store.document
    workspace.store.edit(tr("Network"), edits.choose_network(document, document.setup.switched_to(name)))


def set_option(workspace: Workspace, name: str, value: object) -> None:
    setup = workspace.simulation.setup.with_options(**{name: value})
    title = next(tr(each.title) for each in setup.network.parameters if each.name == name)
    workspace.store.edit(
        title, edits.choose_network(workspace.store.document, setup), run=not isinstance(value, str)
    )


class NetworkPicker(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.buttons: dict[str, QPushButton] = {}
        for name, network in NETWORKS.items():
            if network.group == CLASSICAL:
                self.buttons[name] = button(
                    tr(network.title), partial(self._choose, name), tr(network.summary)
                )
                self.buttons[name].setCheckable(True)
        menu = QMenu(self)
        self.items = add_network_items(menu, self._choose)
        one_of = QActionGroup(menu)
        for item in self.items.values():
            one_of.addAction(item)
        self.more_button = button("", menu)
        self.more_button.setCheckable(True)
        self.options_button = button(tr("Options"), self._show_options, icon="options")
        self.dialog: OptionsDialog | None = None
        self.setLayout(
            row(
                label(tr("Network")), *self.buttons.values(), self.more_button, self.options_button, spacing=4
            )
        )
        workspace.simulation.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        network = self._workspace.simulation.setup.network
        for name, each in self.buttons.items():
            each.setChecked(name == network.name)
        for name, item in self.items.items():
            item.setChecked(name == network.name)
        self.more_button.setChecked(network.name not in self.buttons)
        self.more_button.setText(tr("More") if network.name in self.buttons else tr(network.title))

    def _choose(self, name: str) -> None:
        choose_network(self._workspace, name)
        self._refresh()

    def _show_options(self) -> None:
        self.dialog = self.dialog or OptionsDialog(self._workspace, self)
        self.dialog.adjustSize()
        self.dialog.move(self.mapToGlobal(QPoint(self.width() - self.dialog.width(), self.height() + 2)))
        self.dialog.show()
        self.dialog.activateWindow()


class OptionsDialog(QDialog):
    """It stays open beside the page, and every change takes effect at once."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Options"))
        self._workspace = workspace
        self.form = OptionForm()
        self.form.changed.connect(partial(set_option, workspace))
        self._name, self._summary = label(role="title"), label(role="muted", wrap=True)
        self.reset_button = button(tr("Restore the defaults"), self._reset)
        layout = column(
            self._name,
            self._summary,
            self.form,
            row(self.reset_button, STRETCH, button(tr("Close"), self.close)),
        )
        layout.setContentsMargins(10, 10, 10, 10)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        workspace.simulation.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        setup = self._workspace.simulation.setup
        self._name.setText(tr(setup.network.title))
        self._summary.setText(tr(setup.network.summary))
        self.form.show_options(setup.network.parameters, setup.values)
        self.reset_button.setEnabled(bool(setup.options))

    def _reset(self) -> None:
        store, name = self._workspace.store, self._workspace.simulation.setup.name
        store.edit(tr("Restore the defaults"), edits.choose_network(store.document, Setup(name)))
