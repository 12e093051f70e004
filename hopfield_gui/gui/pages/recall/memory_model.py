"""The document's glyphs as a list for Qt, each with whether it is stable."""

from itertools import accumulate
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, Qt, Signal

from hopfield_gui.analysis.survival import Survival
from hopfield_gui.core.language import tr
from hopfield_gui.core.phrases import quoted
from hopfield_gui.document import edits
from hopfield_gui.gui.charts.bars import match_text
from hopfield_gui.gui.pages.recall.survival_state import SurvivalState
from hopfield_gui.gui.state.workspace import Workspace
from hopfield_gui.gui.widgets.text import plain_tip
from hopfield_gui.gui.widgets.tile_view import Index
from hopfield_gui.networks.continuous import BETA

_ROLE = Qt.ItemDataRole


class MemoryModel(QAbstractListModel):
    matches_changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._store = workspace.store
        self.entries = self._store.document.entries
        self._counted = list(accumulate(entry.enabled for entry in self.entries))
        self._store.changed.connect(self._follow)
        self._survival = workspace.part(SurvivalState)
        self._survival.changed.connect(self._follow)
        self._playback = workspace.playback
        self._playback.moved.connect(self._follow_playback)
        self._follow_playback()

    def survival_of(self, row: int) -> Survival | None:
        """None if the glyph is switched off, or that is not known yet."""
        results, stored = self._survival.results, self._counted[row] - 1
        return results[stored] if self.entries[row].enabled and stored < len(results) else None

    def match_of(self, row: int) -> tuple[float, float] | None:
        """How well the glyph matches the state being played: the number, and its share of a full bar."""
        matches, stored = self._matches, self._counted[row] - 1
        return (
            (matches.values[stored], matches.shares[stored])
            if matches and self.entries[row].enabled
            else None
        )

    @property
    def shows_attention(self) -> bool:
        """The matches are then shares, which add up to 100%."""
        return BETA in self._store.document.setup.network.parameters

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.entries)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role in (_ROLE.DisplayRole, _ROLE.EditRole):
            return self.entries[index.row()].label
        if role == _ROLE.AccessibleTextRole:
            return self._describe(index.row())
        if role == _ROLE.ToolTipRole:
            hint = tr("Click to use it as the cue, and double-click to edit it.")
            lines = [self._describe(index.row()), hint]
            if self._matches and (match := self.match_of(index.row())):
                lines.insert(1, f"{tr(self._matches.title)}: {match_text(match[0])}")
            return plain_tip("\n".join(lines))
        return None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        if name := str(value).strip():
            self._store.edit(
                tr("Rename"), edits.change_entries(self._store.document, [index.row()], label=name)
            )
        return bool(name)

    def _describe(self, row: int) -> str:
        glyph, survival = quoted(self.entries[row].label), self.survival_of(row)
        if not self.entries[row].enabled:
            return tr("{glyph} is switched off.", glyph=glyph)
        return survival.text(self.entries[row].label) if survival else glyph

    def _follow_playback(self) -> None:
        trace = self._playback.trace
        self._matches = (
            trace.matches_at(self._playback.step) if trace and not self._playback.unfilled else None
        )
        self.matches_changed.emit()

    def _follow(self) -> None:
        entries = self._store.document.entries
        resized = len(entries) != len(self.entries)
        if resized:
            self.beginResetModel()
        self.entries = entries
        self._counted = list(accumulate(entry.enabled for entry in entries))
        if resized:
            self.endResetModel()
        elif entries:
            self.dataChanged.emit(self.index(0), self.index(len(entries) - 1))
