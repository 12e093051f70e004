"""Choosing the network and its options."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QDialog, QMenu, QPushButton, QWidget

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.language import tr
from hopfield_gui.document import edits
from hopfield_gui.gui.files.weights_import import WeightsImporter
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.controls import button
from hopfield_gui.gui.widgets.dialogs import show_error
from hopfield_gui.gui.widgets.folded_options import FoldedOptions
from hopfield_gui.gui.widgets.layouts import STRETCH, boxed, column, row
from hopfield_gui.gui.widgets.network_menu import add_network_items
from hopfield_gui.gui.widgets.screens import keep_on_screen
from hopfield_gui.gui.widgets.scrolling import scrolled
from hopfield_gui.gui.widgets.text import label
from hopfield_gui.networks.catalogue import CLASSICAL, NETWORKS, every_network
from hopfield_gui.networks.options import WEIGHTS
from hopfield_gui.networks.setup import Setup

_WIDTH_IN_LETTERS = 58


def choose_network(workspace: Workspace, name: str) -> None:
    workspace.store.edit(tr("Network"), edits.switch_network(workspace.store.document, name))


def set_option(workspace: Workspace, name: str, value: object) -> None:
    setup = workspace.simulation.setup.with_options(**{name: value})
    parameter = next(each for each in setup.network.parameters if each.name == name)
    dragged = not (isinstance(value, str) or parameter.summary(setup.values[name]))
    workspace.store.edit(
        tr(parameter.title), edits.choose_network(workspace.store.document, setup), run=dragged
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
        self.items = add_network_items(menu, self._choose, every_network())
        one_of = QActionGroup(menu)
        for item in self.items.values():
            one_of.addAction(item)
        self.more_button = button("", menu)
        self.more_button.setCheckable(True)
        self.options_button = button(tr("Options"), self._show_options, tr("Options"), "options")
        self.dialog: OptionsDialog | None = None
        self.options_button.setAccessibleName(tr("Options"))
        self._title = label(tr("Network"))
        self.setLayout(
            row(self._title, *self.buttons.values(), self.more_button, self.options_button, spacing=4)
        )
        workspace.simulation.changed.connect(self._refresh)
        self._refresh()

    def shorten(self, short: bool) -> None:
        self._title.setVisible(not short)
        self.options_button.setText("" if short else tr("Options"))

    def _refresh(self) -> None:
        network = self._workspace.simulation.setup.network
        for name, each in self.buttons.items():
            each.setChecked(name == network.name)
        for name, item in self.items.items():
            item.setChecked(name == network.name)
        self.more_button.setChecked(network.name not in self.buttons)
        self.more_button.setText(tr("Others") if network.name in self.buttons else tr(network.title))

    def _choose(self, name: str) -> None:
        choose_network(self._workspace, name)
        self._refresh()
        if name not in NETWORKS:  # Its weights are chosen there.
            self._show_options()

    def _show_options(self) -> None:
        self.dialog = self.dialog or OptionsDialog(self._workspace, self)
        self.dialog.fit()
        self.dialog.move(self.mapToGlobal(QPoint(self.width() - self.dialog.width(), self.height() + 2)))
        self.dialog.show()
        self.dialog.fit()
        self.dialog.activateWindow()


class OptionsDialog(QDialog):
    """It stays open beside the page, and every change takes effect at once."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Options"))
        self._workspace = workspace
        self.form = FoldedOptions()
        self.form.changed.connect(self._set)
        self._name, self._summary = label(role="title"), label(role="muted", wrap=True)
        self._name.setMinimumWidth(_WIDTH_IN_LETTERS * self.fontMetrics().averageCharWidth())
        importer = workspace.part(WeightsImporter)
        self.import_button = button(tr("Import weights…"), importer.choose_file)
        self.random_button = button(tr("Use random weights"), partial(self._set, WEIGHTS.name, ""))
        self._sources = boxed(row(self.import_button, self.random_button, STRETCH))
        self.reset_button = button(tr("Restore the defaults"), self._reset)
        layout = column(
            self._name,
            self._summary,
            self._sources,
            (scrolled(self.form, across=False), 1),
            row(self.reset_button, STRETCH, button(tr("Close"), self.close)),
        )
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        workspace.simulation.changed.connect(self._refresh)
        self._refresh()

    def fit(self) -> None:
        """As high as its open groups need, or as the screen is."""
        width = self.sizeHint().width()
        self.resize(width, max(self.sizeHint().height(), self.heightForWidth(width)))
        keep_on_screen(self, self.screen())

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:
            self.fit()
        return handled

    def _refresh(self) -> None:
        setup = self._workspace.simulation.setup
        self._name.setText(tr(setup.network.title))
        self._summary.setText(tr(setup.network.summary))
        self.form.show_options(setup.network.parameters, setup.values)
        self._sources.setVisible(WEIGHTS.name in setup.values)
        self.random_button.setEnabled(WEIGHTS.name in setup.options)
        self.reset_button.setEnabled(bool(setup.options))

    def _set(self, name: str, value: object) -> None:
        try:
            set_option(self._workspace, name, value)
        except InputError as error:
            show_error(self, tr("The option was not changed."), error)

    def _reset(self) -> None:
        store, name = self._workspace.store, self._workspace.simulation.setup.name
        store.edit(tr("Restore the defaults"), edits.choose_network(store.document, Setup(name)))
