"""Short ways to set up and read the Recall page."""

import numpy as np

from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.document import edits
from hopfield_gui.formats.builtin import builtin_glyphs
from hopfield_gui.gui.state.open_file import Project


def letters(text, shape=(16, 16)):
    latin = builtin_glyphs("latin", shape)
    return Glyphs(latin.pixels[[latin.labels.index(letter) for letter in text]], text)


def vectors(*bits):
    return Glyphs([[[int(bit) for bit in vector]] for vector in bits], bits)


def open_glyphs(user, glyphs, cue=None, noise=0.2):
    document = edits.document_of(glyphs, noise)
    if cue is not None:
        document = edits.draw_cue(document, np.array([[bit == "1" for bit in cue]]))
    user.window.workspace.store.open(Project(document))
    user.wait()


def choose_network(user, recall, title):
    user.choose(recall.picker.more_button.menu(), title)


def option(user, recall, name):
    """Its control, with the dialog and its group opened."""
    if not (recall.picker.dialog and recall.picker.dialog.isVisible()):
        user.click(recall.picker.options_button)
    form = recall.picker.dialog.form
    for group in form.groups.values():
        if name in group.form.controls and not group.form.isVisible():
            user.click(group.header)
    return form.controls[name]


def verdict(user, recall):
    user.click(recall.transport.end_button)
    return recall.verdict.headline.text()


def tile(recall, row):
    view = recall.memory.view
    view.scrollTo(view.model().index(row))
    return view.visualRect(view.model().index(row))


def click_tile(user, recall, row):
    user.click(recall.memory.view.viewport(), tile(recall, row).center())


def stored_labels(recall):
    model = recall.memory.view.model()
    return [model.index(row).data() for row in range(model.rowCount())]


def show_tab(user, recall, index):
    user.click(recall.inspector.tabs, recall.inspector.tabs.tabRect(index).center())
