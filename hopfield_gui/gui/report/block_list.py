"""The notebook's blocks as a column of cards, which are chosen, typed in, moved and deleted."""

from collections.abc import Hashable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from hopfield_gui.core.language import tr
from hopfield_gui.gui.base.theme import theme
from hopfield_gui.gui.report.cards import Card
from hopfield_gui.gui.state.notebook import NotebookState
from hopfield_gui.gui.widgets.controls import action
from hopfield_gui.gui.widgets.layouts import column
from hopfield_gui.report.notebook import Block, Notebook
from hopfield_gui.report.printed import labels

_GAP = 6
_SCROLL_MILLISECONDS, _SCROLL_STEP = 30, 14


class BlockList(QWidget):
    wanted_in_view = Signal(QPoint)

    def __init__(self, state: NotebookState) -> None:
        super().__init__()
        self._state = state
        self.cards: list[Card] = []
        self.chosen: int | None = None
        self._drop: int | None = None
        """The card before which the dragged one would land."""
        self._pointer = QPoint()
        self._scrolling = QTimer(self, interval=_SCROLL_MILLISECONDS)
        self._scrolling.timeout.connect(self._follow_drag)
        self._layout = column(spacing=_GAP)
        self._layout.setContentsMargins(0, _GAP, 0, _GAP)
        self.setLayout(self._layout)
        self.up = action(self, tr("Move the block up"), partial(self._shift, -1), "Ctrl+Up", "up", local=True)
        self.down = action(
            self, tr("Move the block down"), partial(self._shift, 1), "Ctrl+Down", "down", local=True
        )
        delete = QKeySequence.StandardKey.Delete
        self.delete = action(self, tr("Delete the block"), self._delete, delete, "clear", local=True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        QApplication.instance().focusChanged.connect(self._follow_focus)  # type: ignore[union-attr]

    @property
    def after_chosen(self) -> int:
        return len(self.cards) if self.chosen is None else self.chosen + 1

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        """Cards are kept where they can be, and so are the text cursor and the painted figures."""
        spare = list(self.cards)

        def take(cards: Sequence[Card]) -> Card | None:
            if card := next(iter(cards), None):
                spare.remove(card)
            return card

        same = [take([card for card in spare if card.block is block]) for block in blocks]
        cards = [
            card or take([each for each in spare if each.can_show(block)]) or self._new_card(block)
            for card, block in zip(same, blocks, strict=True)
        ]
        reordered, self.cards = cards != self.cards, cards
        for place, (card, block, number) in enumerate(zip(cards, blocks, labels(blocks), strict=True)):
            if reordered:
                self._layout.insertWidget(place, card)
                card.show()
            card.show_block(block, number)
        for card in spare:
            self._layout.removeWidget(card)
            card.hide()
            card.deleteLater()
        self.choose(self.chosen)

    def choose(self, place: int | None) -> Card | None:
        self.chosen = None if place is None or not self.cards else min(place, len(self.cards) - 1)
        for k, card in enumerate(self.cards):
            if card.chosen != (k == self.chosen):
                card.chosen = k == self.chosen
                card.update()
        self.up.setEnabled(bool(self.chosen))
        self.down.setEnabled(self.after_chosen < len(self.cards))
        self.delete.setEnabled(self.chosen is not None)
        return None if self.chosen is None else self.cards[self.chosen]

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drop is not None:
            top = self.cards[self._drop].y() if self._drop < len(self.cards) else self.height()
            with QPainter(self) as painter:
                painter.fillRect(0, top - _GAP + 1, self.width(), _GAP - 2, QColor(theme().accent))

    def _new_card(self, block: Block) -> Card:
        card = Card(block, self._type)
        card.dragged.connect(self._drag)
        card.dropped.connect(self._land)
        return card

    def _follow_focus(self, _: QWidget | None, focus: QWidget | None) -> None:
        for place, card in enumerate(self.cards):
            if focus and (focus is card or card.isAncestorOf(focus)):
                self.choose(place)

    def _type(self, card: Card, text: str, run: Hashable) -> None:
        place, notebook = self.cards.index(card), self._state.notebook

        def typed() -> Notebook:
            return notebook.spliced(place, place + 1, [replace(card.block, text=text)])

        self._state.edit(tr("Typing in the report"), typed, place, run)

    def _shift(self, step: int) -> None:
        if self.chosen is not None:
            self._move(self.chosen + step)

    def _move(self, target: int) -> None:
        if self.chosen is not None and target != self.chosen:
            self._state.edit(
                tr("Move a block"), partial(self._state.notebook.moved, self.chosen, target), target
            )
            self._state.pointed.emit(target)

    def _delete(self) -> None:
        if (place := self.chosen) is not None:
            self._state.edit(
                tr("Delete the block"), partial(self._state.notebook.spliced, place, place + 1), place
            )
            if card := self.choose(place):
                card.setFocus()

    def _drag(self, pointer: QPoint) -> None:
        self._pointer = pointer
        if not self._scrolling.isActive():
            self._scrolling.start()
        height = self.mapFromGlobal(pointer).y()
        self._drop = sum(card.geometry().center().y() < height for card in self.cards)
        self.update()

    def _follow_drag(self) -> None:
        """Past either end of the view, it scrolls on while the pointer rests."""
        seen, place = self.visibleRegion().boundingRect(), self.mapFromGlobal(self._pointer)
        place.setY(min(max(place.y(), seen.top() - _SCROLL_STEP), seen.bottom() + _SCROLL_STEP))
        self.wanted_in_view.emit(place)
        self._drag(self._pointer)

    def _land(self) -> None:
        drop, self._drop = self._drop, None
        self._scrolling.stop()
        self.update()
        if drop is not None and self.chosen is not None:
            self._move(drop - (drop > self.chosen))
