"""The glyphs of an import, with the test cues and partners that come with them."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from hopfield_gui.core.glyphs import Glyphs
from hopfield_gui.core.language import tr
from hopfield_gui.formats.collection.roles import Role
from hopfield_gui.gui.files.gallery import Gallery
from hopfield_gui.gui.files.import_preview import ImportPreview
from hopfield_gui.gui.files.use import Use
from hopfield_gui.gui.widgets.controls import action
from hopfield_gui.gui.widgets.layouts import boxed, column
from hopfield_gui.gui.widgets.text import label


class FoundGlyphs(QWidget):
    role_chosen = Signal(str, str)
    """A glyph's label, and the role that the user gives it."""

    def __init__(self) -> None:
        super().__init__()
        self.gallery, self.cues, self.partners = Gallery(), Gallery(tr("Test cues")), Gallery(tr("Partners"))
        self._cue_box = boxed(column(label(tr("Test cues"), "title"), (self.cues, 1), spacing=2))
        self._partner_box = boxed(column(label(tr("Partners"), "title"), (self.partners, 1), spacing=2))
        self.hint = label(tr("Click a glyph to make it a test cue, or to leave it out."), "muted", wrap=True)
        self.setLayout(column((self.gallery, 1), self.hint, (self._partner_box, 1), (self._cue_box, 1)))
        self.menu = QMenu(self)
        self.gallery.customContextMenuRequested.connect(self._offer_roles)
        self.gallery.clicked.connect(lambda index: self._offer_roles(self.gallery.visualRect(index).center()))
        self.show_proposal(None)

    def show_proposal(self, proposal: ImportPreview | None) -> None:
        stores = proposal is not None and proposal.use.stores
        cues, glyphs = (proposal.cues, proposal.glyphs) if proposal else ((), None)
        unknown = [cue.unknown for cue in cues]
        choosing = proposal is not None and proposal.use == Use.CUE and len(proposal.glyphs) > 1
        self.gallery.show_glyphs(glyphs, () if stores else unknown, choose_one=choosing)
        self._cue_box.setVisible(stores and bool(cues))
        own = (
            Glyphs(np.array([cue.pixels for cue in cues]), [cue.label for cue in cues])
            if stores and cues
            else None
        )
        self.cues.show_glyphs(own, unknown)
        self.partners.show_glyphs(proposal.partners if proposal else None)
        self._partner_box.setVisible(self.partners.glyphs is not None)
        several = stores and len(set(glyphs.labels if glyphs else ())) > 1
        policies = Qt.ContextMenuPolicy
        self.gallery.setContextMenuPolicy(policies.CustomContextMenu if several else policies.NoContextMenu)
        self.gallery.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if several else Qt.CursorShape.ArrowCursor
        )
        self.hint.setVisible(several)

    def _offer_roles(self, place: QPoint) -> None:
        index = (
            self.gallery.indexAt(place)
            if self.gallery.indexAt(place).isValid()
            else self.gallery.currentIndex()
        )
        if not index.isValid() or self.hint.isHidden():
            return
        self.menu.clear()
        for role, title in ((Role.CUE, tr("Use as a test cue")), (Role.LEAVE_OUT, tr("Leave out"))):
            self.menu.addAction(
                action(self.menu, title, partial(self.role_chosen.emit, index.data(), role.value))
            )
        self.menu.popup(self.gallery.viewport().mapToGlobal(place))
